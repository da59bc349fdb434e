"""What an action is really charged, found by playing on until its postings are made."""

from msgspec.structs import replace

from domain.campaign.dice.rolls import Dice
from domain.campaign.dice.source import DiceSource
from domain.campaign.ruleset.play import Pass
from domain.campaign.ruleset.postings import Posted
from domain.campaign.types import REFEREE
from domain.games.jump import events as ev
from domain.games.jump.actions import LayDown, Orders
from domain.games.jump.rules import RULES

PLENTY = 1_000_000


class KindDice(DiceSource, frozen=True):
    """A stated cost counts an unknown price at its least, and a new system as empty."""

    def draw(self, die, number, subject, purpose, turn, count):
        if purpose in ("colony cost", "alien presence"):
            return (1,) * number
        return super().draw(die, number, subject, purpose, turn, count)


def taken(events, seat):
    """Upkeep is charged whatever the orders are."""
    postings = (e for e in events if isinstance(e, Posted) and e.source == f"treasury:{seat}")
    return {
        "points": sum(each.amount for each in postings if each.reason not in ("upkeep", "gift"))
    }


def paid(sandbox, applied):
    action, before = applied.record.action, applied.before.position.game
    seat = applied.record.actor if isinstance(applied.record.actor, int) else REFEREE
    if (
        isinstance(action, Pass | LayDown)
        and any(isinstance(e, ev.OrderFailed) for e in applied.record.events)
        and before.stage == "building"
    ):
        return None
    if isinstance(action, Orders):
        return _for_orders(before, seat, action)
    if seat == REFEREE or (before.stage == "resolving" and before.empires[seat].race):
        # It may let the turn finish, but what that charges is for orders sealed before.
        return {}
    return taken(applied.record.events, seat)


def _for_orders(state, seat, orders):
    """The seat can pay, the others pass, and no neutrals are in the way."""
    empire = state.empires[seat]
    prices = {n: page.colony_cost for n, page in empire.notebook.items()}
    cards = {
        n: replace(c, colony_cost=prices.get(n), neutrals=None) for n, c in state.cards.items()
    }
    empires = {
        n: replace(each, race=each.race or "Swarm", orders=Orders(), treasury=PLENTY)
        for n, each in state.empires.items()
    }
    settings = replace(state.settings, battles="auto")
    state = replace(state, settings=settings, cards=cards, empires=empires)
    dice = Dice(KindDice("00", "00", 0), {}, declared=None)
    events = list(RULES.decide(state, seat, orders, dice))
    return None if _surprised(state, empire, orders, events) else taken(events, seat)


def _surprised(state, empire, orders, events):
    """Whether something that the notebook does not show changed what could be bought."""
    own = [each for each in events if getattr(each, "seat", None) == empire.seat]
    settlers = {ship for order in orders.fleets if order.colonize for ship in order.ships}
    ends = {}
    for event in own:
        failed = isinstance(event, ev.OrderFailed) and event.cause != "already_settled"
        if failed and (event.order != "jump" or settlers):
            return True
        if isinstance(event, ev.Jumped) and settlers & {*event.ships}:
            explored = (event.system, event.exit) not in empire.routes
            met = event.to in empire.notebook or event.to in ends.values()
            owned = event.to in state.cards and state.cards[event.to].owner
            if event.retreating or (explored and (met or owned)):
                return True
            ends[event.ships] = event.to
    places = {*ends.values(), *(empire.ships[ship].system for ship in settlers)}
    return any(
        state.cards[n].owner != empire.notebook[n].owner for n in places if n in empire.notebook
    )

"""What an action is really charged, found by playing on until its postings are made."""

from msgspec.structs import replace

from domain.campaign.dice.rolls import Dice
from domain.campaign.dice.source import DiceSource
from domain.campaign.ruleset.postings import Posted
from domain.campaign.types import REFEREE
from domain.games.jump import events as ev
from domain.games.jump.actions import Orders
from domain.games.jump.rules import RULES


class CheapColonies(DiceSource, frozen=True):
    """A stated cost counts an unknown price at its least."""

    def draw(self, *roll):
        faces = super().draw(*roll)
        return (1,) if "colony cost" in roll else faces


def taken(events, seat):
    """Upkeep is charged whatever the orders are."""
    postings = (e for e in events if isinstance(e, Posted) and e.source == f"treasury:{seat}")
    return {"points": sum(each.amount for each in postings if each.reason != "upkeep")}


def paid(sandbox, applied):
    action, before = applied.record.action, applied.before.position.game
    seat = applied.record.actor if isinstance(applied.record.actor, int) else REFEREE
    if isinstance(action, Orders):
        return _for_orders(before, seat, action)
    if seat == REFEREE or (before.stage == "resolving" and before.empires[seat].race):
        # It may let the turn finish, but what that charges is for orders sealed before.
        return {}
    return taken(applied.record.events, seat)


def _for_orders(state, seat, orders):
    """The others pass, and the dice settle any battle."""
    empire = state.empires[seat]
    priced = {n for n, page in empire.notebook.items() if page.colony_cost}
    state = replace(
        state,
        settings=replace(state.settings, battles="auto"),
        cards={
            n: c if n in priced else replace(c, colony_cost=None) for n, c in state.cards.items()
        },
        empires={
            n: replace(each, race=each.race or "Swarm", orders=None if n == seat else Orders())
            for n, each in state.empires.items()
        },
    )
    dice = Dice(CheapColonies("00", "00", 0), {}, declared=None)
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
            card = state.cards.get(event.to)
            if event.retreating or (explored and (card or event.to in ends.values())):
                return True
            ends[event.ships] = event.to
    places = {*ends.values(), *(empire.ships[ship].system for ship in settlers)}
    return any(
        state.cards[n].owner != empire.notebook[n].owner for n in places if n in empire.notebook
    )

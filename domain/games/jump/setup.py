"""Homeworlds and first fleets, at the start or for a late joiner."""

from collections.abc import Iterator

from domain.campaign.dice.rolls import Dice
from domain.campaign.errors import Faults, require
from domain.campaign.ruleset.play import TurnStarted
from domain.campaign.ruleset.postings import Posted
from domain.campaign.types import Seat
from domain.games.jump import events as ev
from domain.games.jump import tables
from domain.games.jump.actions import Found, Purchase
from domain.games.jump.errors import RuleError
from domain.games.jump.evolve import then
from domain.games.jump.exploring import percentile
from domain.games.jump.notebook import survey
from domain.games.jump.settings import Settings
from domain.games.jump.ships import hulls, price, require_designs, require_race
from domain.games.jump.state import Card, Empire, Galaxy, Ship


def room(state: Galaxy) -> int:
    """A late joiner needs a system that nothing leads to yet."""
    return min(tables.MAX_SEATS, len(state.empires) + tables.SYSTEMS - len(state.cards))


def start(state: Galaxy, seats: tuple[Seat, ...], dice: Dice) -> Iterator[ev.Event]:
    for seat in seats:
        state = yield from then(state, admit(state, seat, dice))
    yield TurnStarted(turn=0, round=0)


def admit(state: Galaxy, seat: Seat, dice: Dice) -> Iterator[ev.Event]:
    home = percentile(dice, "homeworld", f"seat:{seat}", barred=state.cards)
    card = Card(
        system=home,
        discoverer=seat,
        eu=tables.HOMEWORLD_VALUE,
        exits=(None,) * tables.HOMEWORLD_JUMP_POINTS,
        homeworld_of=seat,
        owner=seat,
    )
    first_turn = state.turn if state.stage == "orders" else state.turn + 1
    state = yield from then(state, [ev.CardWritten(card), ev.EmpirePlaced(seat, home, first_turn)])
    yield Posted(
        "source:setup", state.empires[seat].account, "points", tables.STARTING_MONEY, "setup"
    )
    yield from survey(state)


def default_founding(settings: Settings, money: int) -> Found:
    """One of the cheapest ships for each of the homeworld's jump points."""
    scouts = tables.HOMEWORLD_JUMP_POINTS
    cheap = [d for d in settings.ships if d.jumps and d.points * scouts <= money]
    cheapest = sorted(cheap, key=lambda design: design.points)[:1]
    return Found(settings.races[0], tuple(Purchase(design.kind, scouts) for design in cheapest))


def found(state: Galaxy, empire: Empire, action: Found) -> Iterator[ev.Event]:
    with Faults() as faults:
        with faults.about("race"):
            require_race(state.settings, action.race)
        with faults.about("ships"):
            require_designs(state.settings, action.ships)
            cost = price(state.settings, action.ships)
            require(
                cost <= empire.treasury,
                RuleError.OVERSPEND,
                f"Those ships cost {tables.in_eu(cost)}, and you have "
                f"{tables.in_eu(empire.treasury)}. Buy fewer or cheaper ones.",
            )

    yield ev.RaceDeclared(empire.seat, action.race)
    if cost:
        fleet = hulls(state.settings, action.ships, empire.hulls_made)
        yield Posted(empire.account, "sink:shipbuilding", "points", cost, "shipbuilding")
        yield ev.Commissioned(empire.seat, tuple(Ship(hull, empire.homeworld) for hull in fleet))

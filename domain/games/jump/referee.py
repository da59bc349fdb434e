"""The referee's notes and corrections."""

from collections.abc import Iterator
from typing import assert_never

from msgspec.structs import replace

from domain.campaign.errors import require
from domain.campaign.ruleset.postings import Posted
from domain.campaign.types import Seat
from domain.games.jump import actions as act
from domain.games.jump import events as ev
from domain.games.jump.errors import RuleError
from domain.games.jump.orders import own_ship
from domain.games.jump.ships import hulls, require_race
from domain.games.jump.state import Card, Empire, Galaxy, Neutrals, Ship
from domain.games.jump.tables import in_eu

MOST_NOTES = 20


def _card(state: Galaxy, system: int) -> Card:
    require(
        system in state.cards,
        RuleError.UNKNOWN_SYSTEM,
        f"Nobody has discovered system {system} yet.",
    )
    return state.cards[system]


def _empire(state: Galaxy, seat: Seat) -> Empire:
    in_play = seat in state.empires and not state.empires[seat].out
    require(in_play, RuleError.UNKNOWN_SEAT, f"Seat {seat} is not in the game.")
    return state.empires[seat]


def _require_quiet(state: Galaxy, system: int) -> None:
    require(
        all(battle.system != system for battle in state.battles),
        RuleError.BAD_CORRECTION,
        f"The battle in system {system} must be settled first.",
    )


def add_note(state: Galaxy, action: act.AddNote) -> Iterator[ev.Event]:
    require(
        len(_card(state, action.system).notes) < MOST_NOTES,
        RuleError.BAD_CORRECTION,
        f"A card holds {MOST_NOTES} notes.",
    )
    yield ev.NoteAdded(action.system, action.text)


def correct(state: Galaxy, action: act.Correct) -> Iterator[ev.Event]:
    change, touched = action.correction, set[Seat | None]()
    events = list(_change(state, change))
    if isinstance(change, act.AdjustTreasury | act.GrantShip | act.MoveShip):
        touched.add(change.seat)
    else:
        touched.add(state.cards[change.system].owner)
    if isinstance(change, act.SetColony):
        touched.add(change.owner)
    yield ev.Corrected(action.reason, tuple(sorted(seat for seat in touched if seat)))
    yield from events


def _change(state: Galaxy, change: act.Correction) -> Iterator[ev.Event]:
    match change:
        case act.SetValue():
            yield ev.CardAmended(change.system, change.eu, _card(state, change.system).neutrals)
        case act.SetNeutrals():
            card = _card(state, change.system)
            require_race(state.settings, change.race)
            _require_quiet(state, change.system)
            ships = hulls(state.settings, change.ships, made=0)
            yield ev.CardAmended(
                card.system, card.eu, Neutrals(change.race, ships) if ships else None
            )
        case act.SetColony():
            _card(state, change.system)
            require(
                not change.starport if change.owner is None else _empire(state, change.owner),
                RuleError.BAD_CORRECTION,
                "A starport needs a colony.",
            )
            yield ev.ColonyChanged(change.system, change.owner, change.starport, "corrected")
        case act.AdjustTreasury():
            yield _adjustment(_empire(state, change.seat), change.points)
        case act.GrantShip():
            empire, card = _empire(state, change.seat), _card(state, change.system)
            (hull,) = hulls(state.settings, [act.Purchase(change.kind)], empire.hulls_made)
            yield ev.Commissioned(empire.seat, (Ship(hull, card.system),))
        case act.MoveShip():
            empire = _empire(state, change.seat)
            ship = own_ship(empire, change.ship)
            _require_quiet(state, ship.system)
            yield from _stand_down(empire, change.ship)
            if change.system is None:
                yield ev.Decommissioned(change.seat, (change.ship,))
            else:
                yield ev.Commissioned(
                    change.seat, (Ship(ship.hull, _card(state, change.system).system),)
                )
        case _:
            assert_never(change)


def _stand_down(empire: Empire, ship: int) -> Iterator[ev.Event]:
    """The ship's orders were for another system. The rest of its fleet keeps them."""
    if empire.orders and any(ship in order.ships for order in empire.orders.fleets):
        fleets = (
            replace(order, ships=tuple(each for each in order.ships if each != ship))
            for order in empire.orders.fleets
        )
        kept = tuple(order for order in fleets if order.ships)
        yield ev.OrdersSealed(empire.seat, replace(empire.orders, fleets=kept))


def _adjustment(empire: Empire, points: int) -> Posted:
    require(points, RuleError.BAD_CORRECTION, "An adjustment of 0 points changes nothing.")
    require(
        empire.treasury + points >= 0,
        RuleError.BAD_CORRECTION,
        f"Seat {empire.seat} has only {empire.treasury} points ({in_eu(empire.treasury)}).",
    )
    if points > 0:
        return Posted("source:referee", empire.account, "points", points, "correction")
    return Posted(empire.account, "sink:referee", "points", -points, "correction")

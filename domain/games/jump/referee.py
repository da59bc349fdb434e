"""The referee's notes and corrections."""

from collections.abc import Iterator
from functools import reduce
from typing import assert_never

from domain.campaign.errors import Faults, Refusal, about, player, require
from domain.campaign.ruleset.postings import Posted
from domain.campaign.types import Seat
from domain.games.jump import actions as act
from domain.games.jump import events as ev
from domain.games.jump.errors import RuleError
from domain.games.jump.evolve import evolve, then
from domain.games.jump.names import system_name
from domain.games.jump.orders import stand_down
from domain.games.jump.ships import design_of, hulls, require_designs, require_race
from domain.games.jump.state import Card, Empire, Galaxy, Neutrals, Ship
from domain.games.jump.tables import in_eu

MOST_NOTES = 20


def _card(state: Galaxy, system: int, at: str = "system") -> Card:
    require(
        system in state.cards,
        RuleError.UNKNOWN_SYSTEM,
        f"Nobody has discovered System {system} yet. Choose one that is on the map.",
        at=at,
    )
    return state.cards[system]


def _empire(state: Galaxy, seat: Seat, at: str = "seat") -> Empire:
    require(
        seat in state.empires and not state.empires[seat].out,
        RuleError.UNKNOWN_SEAT,
        f"{player(seat)} is not in the game. Choose a player who is.",
        at=at,
    )
    return state.empires[seat]


def _require_quiet(state: Galaxy, system: int, at: str) -> None:
    if any(battle.system == system for battle in state.battles):
        raise Refusal(
            RuleError.BAD_CORRECTION,
            f"There is a battle in {system_name(state.cards[system])}. Settle it first.",
            at=at,
        )


def add_note(state: Galaxy, action: act.AddNote) -> Iterator[ev.Event]:
    require(
        len(_card(state, action.system).notes) < MOST_NOTES,
        RuleError.BAD_CORRECTION,
        f"That card is full, with {MOST_NOTES} notes. Send a message instead.",
        at="system",
    )
    yield ev.NoteAdded(action.system, action.text)


def correct(state: Galaxy, action: act.Correct) -> Iterator[ev.Event]:
    change, touched = action.correction, set[Seat | None]()
    with about("correction"):
        _check(state, change)
    if isinstance(change, act.AdjustTreasury | act.GrantShip | act.MoveShip):
        touched.add(change.seat)
    else:
        touched.add(state.cards[change.system].owner)
    if isinstance(change, act.SetLink):
        point = change.system, change.exit
        touched.update(each.seat for each in state.survivors if point in each.routes)
    if isinstance(change, act.SetColony):
        touched.add(change.owner)
    yield ev.Corrected(action.reason, tuple(sorted(seat for seat in touched if seat)))
    yield from _change(state, change)


def _check(state: Galaxy, change: act.Correction) -> None:
    with Faults() as faults:
        if isinstance(change, act.AdjustTreasury | act.GrantShip | act.MoveShip):
            with faults.about():
                empire = _empire(state, change.seat)
                if isinstance(change, act.AdjustTreasury):
                    _check_adjustment(empire, change.points)
                if isinstance(change, act.MoveShip):
                    _check_movable(state, empire, change.ship)
        if not isinstance(change, act.AdjustTreasury) and change.system:
            with faults.about():
                _card(state, change.system)
        match change:
            case act.SetNeutrals():
                with faults.about("race"):
                    require_race(state.settings, change.race)
                with faults.about():
                    _require_quiet(state, change.system, at="system")
                with faults.about("ships"):
                    require_designs(state.settings, change.ships)
            case act.SetColony(owner=None):
                require(
                    not change.starport,
                    RuleError.BAD_CORRECTION,
                    "A starport needs a colony. Choose an owner, or leave the starport out.",
                    at="starport",
                )
            case act.SetColony(owner=int(owner)):
                _empire(state, owner, at="owner")
            case act.GrantShip():
                with faults.about("kind"):
                    design_of(state.settings, change.kind)
            case act.SetLink() if change.system in state.cards:
                _check_link(state, change)


def _old_link(state: Galaxy, change: act.SetLink) -> list[ev.Unlinked]:
    to = state.cards[change.system].exits[change.exit - 1]
    if to is None:
        return []
    far_end = state.cards[to].exits
    back = far_end.index(change.system) + 1 if change.system in far_end else None
    return [ev.Unlinked(change.system, change.exit, to, back)]


def _check_link(state: Galaxy, change: act.SetLink) -> None:
    card, bad = state.cards[change.system], RuleError.BAD_CORRECTION
    here, points = system_name(card), len(card.exits)
    require(change.exit <= points, bad, f"{here} has jump points 1 to {points}.", at="exit")
    old = _old_link(state, change)
    require(old or change.to, bad, "That jump point is unexplored already.", at="to")
    for system in (change.system, *(each.to for each in old)):
        _require_quiet(state, system, at="system")
    if change.to is None:
        return
    state = reduce(evolve, old, state)
    far = _card(state, change.to, at="to")
    card, there = state.cards[change.system], system_name(far)
    require(
        change.to not in (change.system, *card.exits, *card.one_way_from),
        bad,
        f"{here} is {there}, or is linked to it already. Choose another system.",
        at="to",
    )
    require(
        None in far.exits or not change.two_way,
        bad,
        f"{there} has no unexplored jump point to lead back. Make the link one-way.",
        at="two_way",
    )


def _check_movable(state: Galaxy, empire: Empire, number: int) -> None:
    require(
        number in empire.ships,
        RuleError.UNKNOWN_SHIP,
        f"{player(empire.seat)} has no ship numbered {number}. Choose one that is in service.",
        at="ship",
    )
    _require_quiet(state, empire.ships[number].system, at="ship")


def _check_adjustment(empire: Empire, points: int) -> None:
    require(
        points,
        RuleError.BAD_CORRECTION,
        "An adjustment of 0 points changes nothing. Give an amount to add or to take away.",
        at="points",
    )
    require(
        empire.treasury + points >= 0,
        RuleError.BAD_CORRECTION,
        f"{player(empire.seat)} has only {empire.treasury} points ({in_eu(empire.treasury)}). "
        "Take no more than that.",
        at="points",
    )


def _change(state: Galaxy, change: act.Correction) -> Iterator[ev.Event]:
    match change:
        case act.SetValue():
            yield ev.CardAmended(change.system, change.eu, state.cards[change.system].neutrals)
        case act.SetNeutrals():
            card, ships = state.cards[change.system], hulls(state.settings, change.ships, made=0)
            yield ev.CardAmended(
                card.system, card.eu, Neutrals(change.race, ships) if ships else None
            )
        case act.SetColony():
            yield ev.ColonyChanged(change.system, change.owner, change.starport, "corrected")
        case act.AdjustTreasury():
            yield _adjustment(state.empires[change.seat], change.points)
        case act.GrantShip():
            empire = state.empires[change.seat]
            (hull,) = hulls(state.settings, [act.Purchase(change.kind)], empire.hulls_made)
            yield ev.Commissioned(empire.seat, (Ship(hull, change.system),))
        case act.MoveShip():
            empire = state.empires[change.seat]
            yield from stand_down(empire, [change.ship])
            if change.system is None:
                yield ev.Decommissioned(change.seat, (change.ship,))
            else:
                moved = Ship(empire.ships[change.ship].hull, change.system)
                yield ev.Commissioned(change.seat, (moved,))
        case act.SetLink():
            state = yield from then(state, _old_link(state, change))
            if change.to:
                back = state.cards[change.to].exits.index(None) + 1 if change.two_way else None
                yield ev.Linked(change.system, change.exit, change.to, back)
        case _:
            assert_never(change)


def _adjustment(empire: Empire, points: int) -> Posted:
    if points > 0:
        return Posted("source:referee", empire.account, "points", points, "correction")
    return Posted(empire.account, "sink:referee", "points", -points, "correction")

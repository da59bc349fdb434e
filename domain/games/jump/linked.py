"""Battles fought as a campaign of another game."""

from collections.abc import Iterator
from typing import Final

from domain.campaign.battles.types import (
    MOST_SHIPS_A_SIDE,
    BattleReturned,
    Commander,
    PendingBattle,
    Squadron,
    Weight,
)
from domain.campaign.types import REFEREE, Seat
from domain.games.jump import events as ev
from domain.games.jump.battles import Field, can_leave, conclude
from domain.games.jump.settings import Category
from domain.games.jump.state import Battle, Force, Galaxy, Hull

WEIGHTS: Final[dict[Category, Weight]] = {
    "destroyer": "light",
    "cruiser": "medium",
    "capital": "heavy",
}


def can_be_linked(state: Galaxy, battle: Battle) -> bool:
    fits = all(len(force.ships) <= MOST_SHIPS_A_SIDE for force in battle.forces)
    return state.settings.battles not in ("auto", "reported") and len(battle.forces) == 2 and fits


def pending_battles(state: Galaxy) -> tuple[PendingBattle, ...]:
    return tuple(
        PendingBattle(
            battle.id,
            state.settings.battles,
            place=f"{state.turn}\n{battle.system}",
            sides=tuple(_squadron(state, battle, force) for force in battle.forces),
        )
        for battle in state.battles
        if can_be_linked(state, battle)
    )


def _squadron(state: Galaxy, battle: Battle, force: Force) -> Squadron:
    otherwise: Commander = REFEREE if state.settings.neutrals_run_by == "referee" else "bot"
    ships = tuple(WEIGHTS[hull.category] for hull in force.ships)
    return Squadron(force.seat or battle.stand_in or otherwise, ships, neutral=force.seat is None)


def take_losses(state: Galaxy, result: BattleReturned) -> Iterator[ev.Event]:
    """A side that did not hold the field leaves it. If it conceded, what cannot leave is lost."""
    (battle,) = (each for each in state.battles if each.id == result.battle)
    field: Field = {}
    fled: dict[Seat, list[Hull]] = {}
    for force, fate in zip(battle.forces, result.fates, strict=True):
        seat = force.seat
        left = [hull for n, hull in enumerate(force.ships, start=1) if n not in fate.lost]
        leaving = []
        if seat and fate.standing != "held":
            leaving = [hull for hull in left if can_leave(state, seat, hull)]
        if seat and leaving:
            fled[seat] = leaving
        field[seat] = [] if fate.standing == "conceded" else [h for h in left if h not in leaving]
        if lost := tuple(h.id for h in force.ships if h not in (*leaving, *field[seat])):
            yield ev.ShipsDestroyed(battle.id, battle.system, seat, lost)
    yield from conclude(state, battle, field, fled)

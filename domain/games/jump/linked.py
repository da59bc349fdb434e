"""Battles fought as a campaign of another game."""

from collections.abc import Iterator, Sequence
from typing import Final

from msgspec.structs import replace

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
from domain.games.jump.actions import Purchase
from domain.games.jump.battles import Field, can_leave, conclude
from domain.games.jump.names import kind_name
from domain.games.jump.settings import Settings
from domain.games.jump.ships import hulls
from domain.games.jump.state import Battle, Force, Galaxy, Hull
from domain.games.jump.tables import Category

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
            house_rules=state.settings.battle_rules,
        )
        for battle in state.battles
        if can_be_linked(state, battle)
    )


def _squadron(state: Galaxy, battle: Battle, force: Force) -> Squadron:
    otherwise: Commander = REFEREE if state.settings.neutrals_run_by == "referee" else "bot"
    everyone = [hull for each in battle.forces for hull in each.ships]
    side = _measured(force.seat or battle.stand_in or otherwise, force.ships, everyone)
    return replace(side, neutral=force.seat is None)


def _measured(commander: Commander, ships: Sequence[Hull], everyone: Sequence[Hull]) -> Squadron:
    def name(hull: Hull) -> str:
        """A price can be amended, and two ships of a name must be alike."""
        kind = kind_name(hull.kind)
        alike = all(each.points == hull.points for each in everyone if kind_name(each.kind) == kind)
        return kind if alike else f"{kind[:60]} ({hull.points})"

    weights = tuple(WEIGHTS[hull.category] for hull in ships)
    points = tuple(hull.points for hull in ships)
    return Squadron(commander, weights, points=points, kinds=tuple(map(name, ships)))


def largest_battle(settings: Settings) -> PendingBattle | None:
    if settings.battles in ("auto", "reported"):
        return None
    by_price = sorted(settings.ships, key=lambda design: design.points)
    fleets = [
        hulls(settings, [Purchase(each.kind, MOST_SHIPS_A_SIDE)], made=0)
        for each in (by_price[0], by_price[-1])
    ]
    sides = tuple(_measured("bot", each, fleets[0] + fleets[1]) for each in fleets)
    return PendingBattle("", settings.battles, "", sides, settings.battle_rules)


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

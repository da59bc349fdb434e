"""Who fights, and the house rule that settles a battle by dice."""

from collections.abc import Collection, Iterator, Mapping
from typing import TypeAlias

from domain.campaign.dice.rolls import Dice
from domain.campaign.types import Seat
from domain.games.jump import events as ev
from domain.games.jump.movement import through
from domain.games.jump.notebook import debrief
from domain.games.jump.state import Battle, Empire, Force, Galaxy, Hull, Ship, points
from domain.games.jump.tables import DAMAGE_DIVISOR, DIE

Side: TypeAlias = Seat | None
Field: TypeAlias = dict[Side, list[Hull]]


def declare_battles(state: Galaxy) -> Iterator[ev.Event]:
    for system, present in sorted(state.forces().items()):
        forces = tuple(force for force in present if state.hostile_to(force.seat, present))
        if forces:
            battle, stand_in = f"system-{system}", _stand_in(state, forces)
            if stand_in:
                # The system's number is not for a stand-in to know.
                battle = f"fleet-{forces[1].seat}-{forces[1].ships[0].id}"
            yield ev.BattleJoined(battle, system, forces, stand_in)


def _stand_in(state: Galaxy, forces: tuple[Force, ...]) -> Seat | None:
    settings = state.settings
    if settings.battles == "auto" or settings.neutrals_run_by != "seat" or forces[0].seat:
        return None
    fighters = [state.empires[force.seat] for force in forces if force.seat]
    # Only what the explorer knows counts as contact, or the choice would tell it something.
    known = {seat for each in fighters for seat in (each.seat, *each.met, *each.peace_with)}
    strangers = (
        other.seat
        for other in state.survivors
        if other.race
        and other.seat not in known
        and not any(each.seat in other.peace_with for each in fighters)
    )
    return next(strangers, None)


def way_out(state: Galaxy, empire: Empire, ship: Ship) -> int | None:
    """A ship that has just arrived can only go back. A defender makes for a colony if it can."""
    if not ship.hull.jumps:
        return None
    if ship.arrived_turn == state.turn:
        return ship.way_back
    routes = [route for route in empire.routes.values() if route.system == ship.system]
    routes.sort(key=lambda route: (empire.notebook[route.to].owner != empire.seat, route.exit))
    return routes[0].exit if routes else None


def can_leave(state: Galaxy, seat: Seat, hull: Hull) -> bool:
    empire = state.empires[seat]
    return way_out(state, empire, empire.ships[hull.id]) is not None


def field_of(state: Galaxy, battle: Battle) -> Field:
    """The ships still there: a seat may have resigned since the battle was joined."""
    return {
        force.seat: list(force.ships)
        for force in battle.forces
        if force.seat is None or not state.empires[force.seat].out
    }


def enemies(state: Galaxy, side: Side, field: Field) -> list[Side]:
    return [other for other, ships in field.items() if ships and state.at_war(side, other)]


def fight(state: Galaxy, battle: Battle, dice: Dice) -> Iterator[ev.Event]:
    """Each round, every side fires at its strongest enemy. Damage is kept in tenths of a point."""
    field = field_of(state, battle)
    damage = dict.fromkeys(field, 0)
    fled: dict[Seat, list[Hull]] = {}
    while firing := [
        side for side, ships in field.items() if ships and enemies(state, side, field)
    ]:
        for side in firing:
            subject = f"system:{battle.system}/{f'seat:{side}' if side else 'neutrals'}"
            (face,) = dice.roll(
                DIE, "battle", seat=side, subject=subject, turn=state.turn, seen_by=battle.fighters
            )
            target = max(enemies(state, side, field), key=lambda enemy: points(field[enemy]))
            damage[target] += points(field[side]) * face
        for side in firing:
            lost = []
            for hull in sorted(field[side], key=lambda hull: (hull.points, hull.id)):
                if damage[side] < hull.points * DAMAGE_DIVISOR:
                    break
                damage[side] -= hull.points * DAMAGE_DIVISOR
                lost.append(hull)
            field[side] = [hull for hull in field[side] if hull not in lost]
            if lost:
                yield ev.ShipsDestroyed(battle.id, battle.system, side, tuple(h.id for h in lost))
        for seat in [side for side in firing if side and _would_retreat(state, side, field)]:
            if leaving := [hull for hull in field[seat] if can_leave(state, seat, hull)]:
                fled[seat] = leaving
                field[seat] = [hull for hull in field[seat] if hull not in leaving]
    yield from conclude(state, battle, field, fled)


def _would_retreat(state: Galaxy, seat: Seat, field: Field) -> bool:
    against = sum(points(field[enemy]) for enemy in enemies(state, seat, field))
    standing_order = state.empires[seat].retreat
    outgunned = standing_order == "outgunned" and against > points(field[seat])
    return against > 0 and (outgunned or standing_order == "always")


def conclude(
    state: Galaxy, battle: Battle, field: Field, fled: Mapping[Seat, Collection[Hull]]
) -> Iterator[ev.Event]:
    for seat, hulls in fled.items():
        empire, by_exit = state.empires[seat], dict[int, list[int]]()
        for hull in hulls:
            if number := way_out(state, empire, empire.ships[hull.id]):
                by_exit.setdefault(number, []).append(hull.id)
        for number, ships in by_exit.items():
            yield through(state, seat, tuple(ships), (battle.system, number), retreating=True)
    yield debrief(state, battle, field)
    yield ev.BattleEnded(battle.id, tuple(fled))

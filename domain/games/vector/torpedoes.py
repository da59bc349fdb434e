"""Torpedoes on the board, and the point defence that meets them."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.campaign.dice.rolls import Dice
from domain.games.vector import events as ev
from domain.games.vector import tables
from domain.games.vector.damage import added_by, discharge, roll, struck, wrecks
from domain.games.vector.evolve import then
from domain.games.vector.movement import heated
from domain.games.vector.state import Engagement, Ship, Torpedo, other
from domain.geometry.bearings import line, quadrant, steered
from domain.geometry.hexes import DIRECTIONS, Hex


def launch(state: Engagement, ship: Ship, damage: int, piercing: bool) -> ev.TorpedoFlew:
    ahead, vector = DIRECTIONS[ship.heading], ship.velocity
    for _ in range(tables.TORPEDO_BOOST):
        vector += ahead
    torpedo = Torpedo(
        id=state.launched + 1,
        seat=ship.seat,
        at=ship.at + ahead,
        course=vector if vector.length else ahead,
        speed=max(tables.TORPEDO_BOOST, vector.length),
        fuel=tables.TORPEDO_FUEL,
        damage=damage,
        piercing=piercing,
    )
    return ev.TorpedoFlew(torpedo)


def _homed(torpedo: Torpedo, enemies: Sequence[Ship]) -> Hex:
    if not enemies:
        return torpedo.course
    prey = min(enemies, key=lambda ship: (ship.at.distance(torpedo.at), ship.number))
    return (
        torpedo.course if prey.at == torpedo.at else steered(torpedo.course, prey.at - torpedo.at)
    )


def flight(
    torpedo: Torpedo, enemies: Sequence[Ship]
) -> Iterator[tuple[Hex, list[tuple[Ship, int]]]]:
    """Each cell on its way, with the arrays that first get a shot at it there.

    It is met where it starts too, since ships have moved since it last did.
    """
    waiting = [
        (ship, number)
        for ship in enemies
        for number, weapon in enumerate(ship.weapons, start=1)
        if weapon.overwatch
    ]
    for cell in (torpedo.at, *line(torpedo.at, _homed(torpedo, enemies), torpedo.speed)):
        guards = [each for each in waiting if _covers(*each, enemies, cell)]
        waiting = [each for each in waiting if each not in guards]
        yield cell, guards


def _covers(ship: Ship, number: int, fleet: Sequence[Ship], cell: Hex) -> bool:
    covered = [ship]
    if "escort" in ship.weapons[number - 1].mount.traits:
        covered = [each for each in fleet if each.at.distance(ship.at) <= tables.ESCORT_RANGE]
    return any(each.at.distance(cell) <= tables.INTERCEPT_RANGE for each in covered)


def fly(state: Engagement, torpedo: Torpedo, dice: Dice) -> Iterator[ev.Event]:
    enemies = state.fleet(other(torpedo.seat))
    (came_from,) = line(torpedo.at, Hex(0, 0) - torpedo.course, 1)

    for cell, guards in flight(torpedo, enemies):
        for ship, number in guards:
            heat = ship.weapons[number - 1].profile.heat
            state = yield from then(state, heated(state.ships[ship.key], heat, "weapons"))
            if roll(dice, ship.seat, "interception") >= tables.INTERCEPT_ON:
                yield ev.TorpedoGone(torpedo.id, cell, "intercepted")
                return
        if target := next((ship for ship in enemies if ship.at == cell), None):
            yield ev.TorpedoGone(torpedo.id, cell, "detonated")
            yield from _detonate(state, torpedo, target, came_from)
            return
        came_from = cell
    if torpedo.fuel == 1:
        yield ev.TorpedoGone(torpedo.id, came_from, "spent")
    else:
        course = _homed(torpedo, enemies)
        yield ev.TorpedoFlew(replace(torpedo, at=came_from, course=course, fuel=torpedo.fuel - 1))


def _detonate(
    state: Engagement, torpedo: Torpedo, target: Ship, came_from: Hex
) -> Iterator[ev.Event]:
    side = quadrant(target.heading, came_from - target.at)
    damage = torpedo.damage + added_by(state.settings, side)
    hit = struck(target, side, "torpedo", damage, torpedo.piercing)
    state = yield from then(state, [hit])
    if hit.hull_lost:
        state = yield from then(state, discharge(target, charged_since=state.round))
    yield from wrecks(state)

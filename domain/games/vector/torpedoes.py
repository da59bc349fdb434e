"""Torpedoes on the board, and the point defence that meets them."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.campaign.dice.rolls import Dice
from domain.games.vector import events as ev
from domain.games.vector import tables
from domain.games.vector.damage import discharge, roll, struck, wrecks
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


def fly(state: Engagement, torpedo: Torpedo, dice: Dice) -> Iterator[ev.Event]:
    """It is met where it starts too, since ships have moved since it last did."""
    enemies, course = state.fleet(other(torpedo.seat)), torpedo.course
    if enemies:
        prey = min(enemies, key=lambda ship: (ship.at.distance(torpedo.at), ship.number))
        course = steered(course, prey.at - torpedo.at) if prey.at != torpedo.at else course
    (came_from,) = line(torpedo.at, Hex(0, 0) - torpedo.course, 1)
    guards = [(ship, weapon) for ship in enemies for weapon in ship.weapons if weapon.overwatch]

    for cell in (torpedo.at, *line(torpedo.at, course, torpedo.speed)):
        for ship, weapon in list(guards):
            covered = [ship]
            if "escort" in weapon.mount.traits:
                covered = [each for each in enemies if each.at.distance(ship.at) <= 1]
            if any(each.at.distance(cell) <= 1 for each in covered):
                guards.remove((ship, weapon))
                heat = tables.profile(weapon.mount).heat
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
        yield ev.TorpedoFlew(replace(torpedo, at=came_from, course=course, fuel=torpedo.fuel - 1))


def _detonate(
    state: Engagement, torpedo: Torpedo, target: Ship, came_from: Hex
) -> Iterator[ev.Event]:
    side = quadrant(target.heading, came_from - target.at)
    hit = struck(target, side, "torpedo", torpedo.damage, torpedo.piercing)
    state = yield from then(state, [hit])
    if hit.hull_lost:
        state = yield from then(state, discharge(target, charged_since=state.round))
    yield from wrecks(state)

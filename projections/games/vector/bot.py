"""A bot that closes at a speed it can shed, brings its bow round, and spends Heat with care."""

from collections.abc import Iterator
from math import inf
from random import Random

from msgspec.structs import replace

from domain.campaign.ruleset.play import Pass
from domain.games.vector import actions as act
from domain.games.vector import tables
from domain.games.vector.fleets import cost, hull_class, in_line
from domain.games.vector.settings import HullClass, Settings
from domain.games.vector.state import Ship
from domain.games.vector.weapons import WeaponClass
from domain.geometry.bearings import quadrant
from domain.geometry.hexes import Hex
from projections.games.vector.legal import Course, Shot, courses, shots, unmoved, weapon_choices
from projections.games.vector.view import View

LIKED_RANGE = 4
TORPEDO_REACH = 6
POOR_CHANCE = 0.34
ARMAMENTS: tuple[list[act.WeaponKind], ...] = (
    ["railgun", "plasma"],
    ["plasma", "railgun", "torpedo"],
    ["railgun", "torpedo", "plasma"],
)


def bot(view: View, rng: Random) -> act.Action:
    if view.you is None or view.phase == "initiative":
        return Pass()
    if view.phase == "setup":
        return act.BuildFleet(tuple(_fleet(view, view.you, rng)))
    if view.phase == "combat":
        return act.Fire(tuple(_fire(view)))
    ship = max(unmoved(view), key=lambda each: each.design.points)
    enemies = [
        each if each.moved else replace(each, at=each.at + each.velocity)
        for each in view.ships
        if each.seat != view.you
    ]
    best = max(courses(view, ship), key=lambda course: _merit(view, ship, course, enemies))
    return act.Move(ship.number, best.manoeuvres)


def _arms(settings: Settings, hull: HullClass, rng: Random, spare: float) -> list[WeaponClass]:
    """`spare` is what it can spend on them. The standard ones are always within that."""
    arms = [
        rng.choice(alike) if len(alike) > 1 else each
        for each in settings.arms(hull, rng.choice(ARMAMENTS))
        for alike in [[other for other in settings.weapons if other.kind == each.kind]]
    ]
    return arms if sum(each.points for each in arms) <= spare else settings.arms(hull)


def _fleet(view: View, seat: int, rng: Random) -> Iterator[act.Blueprint]:
    settings, left, ships = view.settings, view.settings.budget, list[act.Blueprint]()
    given = settings.given_hulls(seat) or ()
    for n, hull in enumerate(hull_class(settings, name) for name in given):
        ships.append(in_line(settings, seat, n, hull, _arms(settings, hull, rng, inf)))
    while (
        not given
        and len(ships) < act.MOST_SHIPS
        and (hulls := [h for h in settings.hulls if settings.armed_price(h) <= left])
    ):
        hull = rng.choice(hulls)
        arms = _arms(settings, hull, rng, left - hull.points)
        ships.append(in_line(settings, seat, len(ships), hull, arms))
        left -= cost(settings, ships[-1])
    takes_traits = {hull.name for hull in settings.hulls if hull.primaries and hull.traits_a_weapon}
    for ship in ships:
        if (
            ship.weapons
            and ship.hull in takes_traits
            and left >= tables.TRAIT_POINTS["overclocked"]
        ):
            left -= tables.TRAIT_POINTS["overclocked"]
            first = replace(ship.weapons[0], traits=("overclocked",))
            ship = replace(ship, weapons=(first, *ship.weapons[1:]))
        yield ship


def _expected(shot: Shot) -> float:
    chance = 0.5 * (shot.range <= TORPEDO_REACH) if shot.hit_chance is None else shot.hit_chance
    return chance * (shot.damage + shot.aft_damage)


def _merit(view: View, ship: Ship, course: Course, enemies: list[Ship]) -> float:
    if course.leaves_the_map:
        return -1000
    at, speed = course.ends_at, course.velocity.length
    prey = min(enemies, key=lambda enemy: enemy.at.distance(at))
    there = replace(ship, at=at, heading=course.heading, pivots=course.pivots)
    damage = sum(
        max(map(_expected, shots(view, there, number, [prey])), default=0)
        for number in range(1, len(ship.weapons) + 1)
        if not ship.is_offline(number)
    )
    # How far it would still drift while its retro thrusters stopped it.
    braking = speed // max(1, ship.engine_points // tables.DECELERATE_EP) // 2 + 1
    stops_at = at + Hex(course.velocity.q * braking, course.velocity.r * braking)
    off_range = abs(at.distance(prey.at) - LIKED_RANGE) + abs(
        stops_at.distance(prey.at) - LIKED_RANGE
    )
    facing = at != prey.at and quadrant(course.heading, prey.at - at) == "fore"
    overheats = course.heat and ship.heat == tables.OVERHEATING - 1
    return (
        2 * damage
        + 2 * facing
        - 0.4 * off_range
        - 0.5 * speed
        - 0.5 * course.heat
        - 2 * overheats
        - 50 * (not view.settings.on_map(stops_at))
    )


def _fire(view: View) -> Iterator[act.FireOrder]:
    ships = {ship.key: ship for ship in view.ships}
    threatened = any(torpedo.seat != view.you for torpedo in view.torpedoes)
    heat = {ship.number: ship.heat for ship in view.ships if ship.seat == view.you}

    def share(shot: Shot) -> float:
        (target,) = (s for s in ships.values() if s.seat != view.you and s.number == shot.target)
        return _expected(shot) / (target.hull + target.shields[shot.quadrant])

    for choice in weapon_choices(view):
        best = max(choice.shots, key=share, default=None)
        if choice.can_overwatch and (threatened or best is None):
            yield act.Overwatch(choice.ship, choice.weapon)
        elif best and _expected(best):
            # Once overheating, a ship fires everything, to reach venting and be rid of it.
            overheats = heat[choice.ship] < tables.OVERHEATING <= heat[choice.ship] + choice.heat
            if not (overheats and (best.hit_chance or 1) < POOR_CHANCE):
                heat[choice.ship] += choice.heat
                yield act.Shoot(choice.ship, choice.weapon, best.target)

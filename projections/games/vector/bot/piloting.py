"""Weighing a ship's courses: the fire that it would give and take, and where it would drift."""

from functools import lru_cache
from typing import Final, NamedTuple

from domain.campaign.types import Seat
from domain.games.vector import actions as act
from domain.games.vector import tables
from domain.games.vector.movement import Helm
from domain.games.vector.names import ship_name
from domain.games.vector.state import Engagement, Ship, Weapon, other
from domain.games.vector.weapons import attack_dice
from domain.geometry.bearings import Quadrant, quadrant, within_30_degrees
from domain.geometry.hexes import Hex
from projections.bots.advice import Advice
from projections.games.vector.bot.gunnery import torpedo_chance, worth
from projections.games.vector.legal import hit_chance, reachable

HEADINGS: Final = range(6)
NEAREST: Final = 4
"""The enemies that a ship takes notice of."""
CAUTION: Final = 0.5
UNMOVED_THREAT: Final = 0.6
"""An enemy that has yet to move will come nearer, but may choose another target."""
OFF_THE_MAP: Final = 1000


class Bearing(NamedTuple):
    """Of a cell, for each heading."""

    distance: int
    quadrants: tuple[Quadrant, ...]
    dead_ahead: tuple[bool, ...]


@lru_cache(maxsize=16384)
def _bearing(q: int, r: int) -> Bearing:
    step = Hex(q, r)
    return Bearing(
        step.length,
        tuple(quadrant(heading, step) for heading in HEADINGS),
        tuple(within_30_degrees(heading, step) for heading in HEADINGS),
    )


Firepower = tuple[dict[int, float], ...]
"""Average damage by range: off the bow and dead ahead, and then the same with Railguns locked."""


@lru_cache(maxsize=1024)
def _firepower(weapons: tuple[Weapon, ...], round_now: int) -> Firepower:
    found: Firepower = ({}, {}, {}, {})
    for weapon in weapons:
        made, mount = weapon.profile, weapon.mount
        damage = made.damage * (tables.CHARGE_FACTOR if weapon.is_charged(round_now) else 1)
        for distance in range(made.nearest, made.long + 1) if mount.kind != "point_defence" else ():
            is_long = distance > made.medium
            if made.target_number is None:
                average = damage * torpedo_chance(distance)
            else:
                needed = made.target_number - (distance <= made.short) + is_long
                average = (damage - is_long) * hit_chance(needed, attack_dice(mount))
            for n, table in enumerate(found):
                if (n % 2 or "spinal" not in mount.traits) and (n < 2 or mount.kind != "railgun"):
                    table[distance] = table.get(distance, 0) + average
    return found


def firepower(ship: Ship, round_now: int) -> Firepower:
    working = tuple(w for n, w in enumerate(ship.weapons, start=1) if not ship.is_offline(n))
    return _firepower(working, round_now if any(w.charged_in for w in working) else 0)


def _bears(guns: Firepower, bearing: Bearing, heading: int, *, locked: bool) -> float:
    if bearing.quadrants[heading] != "fore":
        return 0
    return guns[2 * locked + bearing.dead_ahead[heading]].get(bearing.distance, 0)


def _softness(ship: Ship, side: Quadrant) -> float:
    return 1.25 if side == "aft" else 1 / (1 + ship.shields[side] / 8)


class Course(NamedTuple):
    merit: float
    outlook: float
    """The part of the merit that is about later rounds."""
    helm: Helm
    manoeuvres: tuple[act.Manoeuvre, ...]
    target: Ship | None


class Cell(NamedTuple):
    """What ending a move there comes to. The lists are by heading."""

    outlook: float
    facing: Bearing
    taken: list[float]
    in_range: list[tuple[Ship, Bearing, float]]


def next_to_move(state: Engagement, seat: Seat) -> Ship:
    """Those that matter most wait, to see where the enemy goes."""
    enemies = state.fleet(other(seat))
    return min(
        (each for each in state.fleet(seat) if not each.moved),
        key=lambda ship: (ship.design.points, -min(ship.at.distance(e.at) for e in enemies)),
    )


class Pilot:
    def __init__(self, state: Engagement, ship: Ship, *, is_wary: bool = True) -> None:
        self.state, self.ship, self.is_wary = state, ship, is_wary
        self.guns = firepower(ship, state.round)
        drifted = ship.at + ship.velocity
        ends = ((e, e.at if e.moved else e.at + e.velocity) for e in state.fleet(other(ship.seat)))
        self.enemies = [
            (enemy, at, firepower(enemy, state.round))
            for enemy, at in sorted(ends, key=lambda each: each[1].distance(drifted))[:NEAREST]
        ]
        ours, theirs = self.guns[1], self.enemies[0][2][1]
        # Against shorter weapons, it stays where it can hit and they cannot.
        edge = CAUTION * is_wary * worth(ship) / worth(self.enemies[0][0])
        self.liked_range = max(
            ours, key=lambda n: (ours[n] - edge * theirs.get(n - 1, 0), n), default=1
        )

    def _cell(self, velocity: Hex) -> Cell:
        ship, settings, at = self.ship, self.state.settings, self.ship.at + velocity
        taken, in_range, own_worth = [0.0] * len(HEADINGS), [], worth(ship)
        for enemy, there, guns in self.enemies:
            to, back = (
                _bearing(there.q - at.q, there.r - at.r),
                _bearing(at.q - there.q, at.r - there.r),
            )
            if to.distance in self.guns[1]:
                side = back.quadrants[enemy.heading] if enemy.moved else "fore"
                softness = _softness(enemy, side)
                in_range.append((enemy, to, softness * worth(enemy) * (1 if enemy.moved else 0.7)))
            if enemy.moved:
                locked = enemy.pivots >= tables.PIVOTS_THAT_LOCK
                threat = _bears(guns, back, enemy.heading, locked=locked)
            else:
                threat = UNMOVED_THREAT * guns[1].get(max(2, to.distance - 1), 0)
            for heading, side in enumerate(to.quadrants) if threat and self.is_wary else ():
                softness = _softness(ship, side)
                taken[heading] += threat * softness * own_worth
        prey, there, _ = self.enemies[0]
        facing, speed = _bearing(there.q - at.q, there.r - at.r), velocity.length
        later = (at + velocity).distance(there + prey.velocity)
        off_range = abs(facing.distance - self.liked_range) + abs(later - self.liked_range)
        # How many more times it would drift while its retro thrusters stopped it.
        braking = speed // max(1, ship.engine_points // tables.DECELERATE_EP) // 2 + 1
        stops_at = at + Hex(velocity.q * braking, velocity.r * braking)
        danger = 0 if settings.on_map(stops_at) else 10 + speed
        outlook = -0.3 * off_range - 0.35 * speed - danger - OFF_THE_MAP * (not settings.on_map(at))
        return Cell(outlook * own_worth, facing, taken, in_range)

    def courses(self) -> list[Course]:
        ship, found, cells = self.ship, [], dict[Hex, Cell]()
        start, own_worth = Helm(ship.heading, ship.velocity), worth(ship)
        volley_heat = ship.heat + sum(each.profile.heat for each in ship.weapons)
        heat_cost = (1.5 if volley_heat >= tables.CRITICAL_HEAT - 1 else 0.1) * own_worth
        for helm, manoeuvres in reachable(
            start, ship.engine_points, self.state.settings.mixed_manoeuvres
        ):
            if (cell := cells.get(helm.velocity)) is None:
                cell = cells[helm.velocity] = self._cell(helm.velocity)
            heading, locked = helm.heading, helm.pivots >= tables.PIVOTS_THAT_LOCK
            dealt, target = 0.0, None
            for enemy, bearing, value in cell.in_range:
                if (harm := _bears(self.guns, bearing, heading, locked=locked) * value) > dealt:
                    dealt, target = harm, enemy
            faces = (cell.facing.quadrants[heading] == "fore") + cell.facing.dead_ahead[heading]
            outlook = cell.outlook + 0.5 * faces * own_worth - heat_cost * helm.heat(ship)
            merit = outlook + dealt - CAUTION * cell.taken[heading]
            found.append(Course(merit, outlook, helm, manoeuvres, target))
        return found

    def advice(self, course: Course) -> Advice[act.Action]:
        name, (prey, there, _) = ship_name(self.ship), self.enemies[0]
        at = self.ship.at + course.helm.velocity
        moves = "manoeuvres" if course.manoeuvres else "drifts"
        if course.target:
            target = ship_name(course.target)
            why = f"{name} {moves} so as to have the enemy's {target} in its fore arc and range."
        elif at.distance(there) < self.ship.at.distance(there):
            why = (
                f"{name} has no shot yet, so it {moves} to close on the enemy's {ship_name(prey)}."
            )
        else:
            why = f"{name} has no good shot, so it {moves} to be better placed next round."
        return Advice(act.Move(self.ship.number, course.manoeuvres), why)

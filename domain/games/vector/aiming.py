"""Arcs, sight and range bands: whether a weapon can fire, and what it needs."""

from typing import NamedTuple

from domain.campaign.errors import Refusal, naming_order, require
from domain.campaign.types import Seat
from domain.games.vector import tables
from domain.games.vector.actions import Charge, FireOrder, Overwatch, Shoot
from domain.games.vector.errors import RuleError
from domain.games.vector.movement import own_ship
from domain.games.vector.settings import Settings
from domain.games.vector.state import Engagement, Ship, other
from domain.geometry.bearings import line, quadrant, within_30_degrees
from domain.geometry.hexes import Hex


class Solution(NamedTuple):
    """`needed` is None for a torpedo, which is not rolled for."""

    needed: int | None
    damage: int


def hindrance(settings: Settings, ship: Ship, number: int, at: Hex) -> Refusal | None:
    """Why this weapon cannot fire on that cell, if it cannot."""
    mount = ship.weapons[number - 1].mount
    made, bearing = tables.profile(mount), at - ship.at
    if "escort" in mount.traits:
        return Refusal(RuleError.WRONG_WEAPON, f"An escort {made.name} only intercepts.")
    if mount.kind == "railgun" and ship.pivots >= tables.PIVOTS_THAT_LOCK:
        return Refusal(RuleError.INERTIAL_LOCK, f"The Railgun is locked by {ship.pivots} pivots.")
    if bearing.length > made.long:
        return Refusal(
            RuleError.OUT_OF_RANGE,
            f"Range {bearing.length} is beyond the {made.name}'s {made.long}.",
        )
    if bearing.length < made.nearest:
        detail = f"Range {bearing.length} is inside the {made.name}'s least, {made.nearest}."
        return Refusal(RuleError.OUT_OF_RANGE, detail)
    lies = quadrant(ship.heading, bearing)
    if "spinal" in mount.traits:
        arc, covered = "within 30 degrees of dead ahead", within_30_degrees(ship.heading, bearing)
    elif mount.kind == "point_defence":
        arc, covered = "to port and starboard", lies in ("port", "starboard")
    else:
        arc, covered = "in the fore arc", lies == "fore"
    if not covered:
        return Refusal(
            RuleError.OUT_OF_ARC, f"The target lies {lies}, and this {made.name} fires {arc}."
        )
    if settings.asteroids and not any(
        set(line(ship.at, bearing, bearing.length - 1, lean)).isdisjoint(settings.asteroids)
        for lean in (1, -1)
    ):
        return Refusal(RuleError.NO_LINE_OF_SIGHT, f"An asteroid hides {at} from {ship.at}.")
    return None


def solution(settings: Settings, round_now: int, ship: Ship, number: int, target: Ship) -> Solution:
    weapon = ship.weapons[number - 1]
    made, distance = tables.profile(weapon.mount), ship.at.distance(target.at)
    damage = made.damage * (2 if weapon.charged_in == round_now - 1 else 1)
    if made.target_number is None:
        return Solution(None, damage)
    band = 0
    if weapon.mount.kind != "point_defence":
        band = 1 if distance <= made.short else -1 if distance > made.medium else 0
    tracked = "tracking" in weapon.mount.traits and target.velocity.length >= settings.fast_from
    bonus = band + tracked - (ship.heat >= tables.OVERHEATING) - ship.suffers("sensors")
    return Solution(made.target_number - bonus, damage - (band < 0))


def check_orders(state: Engagement, seat: Seat, orders: tuple[FireOrder, ...]) -> None:
    given: set[tuple[int, int]] = set()
    for n, order in enumerate(orders, start=1):
        with naming_order(f"Order {n}"):
            ship = own_ship(state, seat, order.ship)
            require(
                order.weapon <= len(ship.weapons) and (order.ship, order.weapon) not in given,
                RuleError.UNKNOWN_WEAPON,
                f"Ship {ship.number} has no weapon {order.weapon} without an order.",
            )
            given.add((order.ship, order.weapon))
            _check(state, ship, order)


def _check(state: Engagement, ship: Ship, order: FireOrder) -> None:
    mount = ship.weapons[order.weapon - 1].mount
    name = f"Ship {ship.number}'s {tables.PROFILES[mount.kind].name}"
    require(not ship.is_offline(order.weapon), RuleError.WEAPON_OFFLINE, f"{name} is offline.")
    if isinstance(order, Charge):
        require("capacitor" in mount.traits, RuleError.WRONG_WEAPON, f"{name} has no capacitor.")
    elif isinstance(order, Overwatch) or order.also or order.subsystem:
        require(
            mount.kind == "point_defence", RuleError.WRONG_WEAPON, f"{name} is not point defence."
        )
    if isinstance(order, Shoot):
        require(
            not (order.subsystem and "tracking" in mount.traits),
            RuleError.BAD_STRAFE,
            f"{name} is tracking, so it cannot give the critical that a subsystem takes.",
        )
        _check_shot(state, ship, order)


def _check_shot(state: Engagement, ship: Ship, order: Shoot) -> None:
    numbers, targets = (order.target, *order.also), []
    for number in numbers:
        target = state.ships.get((other(ship.seat), number))
        if target is None:
            raise Refusal(RuleError.NO_TARGET, f"The enemy has no ship {number}.")
        if refusal := hindrance(state.settings, ship, order.weapon, target.at):
            raise refusal
        targets.append(target)
    if order.also:
        damage = solution(state.settings, state.round, ship, order.weapon, targets[0]).damage
        require(
            len(set(numbers)) == len(numbers) <= damage,
            RuleError.BAD_STRAFE,
            f"{damage} damage cannot be split among {len(numbers)} targets, all different.",
        )
        require(
            all(target.design.light for target in targets) and not order.subsystem,
            RuleError.BAD_STRAFE,
            "Split fire goes only at light hulls, and not at a subsystem.",
        )

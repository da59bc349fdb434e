"""Arcs, sight and range bands: whether a weapon can fire, and what it needs."""

from typing import NamedTuple

from domain.campaign.errors import Faults, Refusal, require
from domain.campaign.text import listed
from domain.campaign.types import Seat
from domain.games.vector import tables
from domain.games.vector.actions import Charge, FireOrder, Overwatch, Shoot
from domain.games.vector.errors import RuleError
from domain.games.vector.movement import no_such_ship, one_of, own_ship
from domain.games.vector.names import ship_name, weapon_name
from domain.games.vector.settings import Settings
from domain.games.vector.state import Engagement, Ship, other
from domain.geometry.bearings import line, quadrant, within_30_degrees
from domain.geometry.hexes import Hex


class Solution(NamedTuple):
    """`needed` is None for a torpedo, which is not rolled for."""

    needed: int | None
    damage: int


def lock(ship: Ship, number: int) -> Refusal | None:
    """Why this weapon cannot fire at anything, if it cannot."""
    mount = ship.weapons[number - 1].mount
    if "escort" in mount.traits:
        detail = "an Escort array only intercepts torpedoes. Put it on Overwatch."
        return Refusal(RuleError.WRONG_WEAPON, detail)
    if mount.kind == "railgun" and ship.pivots >= tables.PIVOTS_THAT_LOCK:
        detail = (
            f"it is locked by the ship's {ship.pivots} pivots this round. To fire it next round, "
            f"make fewer than {tables.PIVOTS_THAT_LOCK}."
        )
        return Refusal(RuleError.INERTIAL_LOCK, detail)
    return None


def hindrance(settings: Settings, ship: Ship, number: int, at: Hex) -> Refusal | None:
    """Why this weapon cannot fire on that cell, if it cannot. The words follow a colon."""
    if refusal := lock(ship, number):
        return refusal
    mount = ship.weapons[number - 1].mount
    made, bearing = ship.weapons[number - 1].profile, at - ship.at
    if bearing.length > made.long:
        detail = f"the range is {bearing.length}, and it reaches only {made.long}. Get closer."
        return Refusal(RuleError.OUT_OF_RANGE, detail)
    if bearing.length < made.nearest:
        detail = (
            f"the range is {bearing.length}, and it needs at least {made.nearest}. "
            "Get farther away."
        )
        return Refusal(RuleError.OUT_OF_RANGE, detail)
    lies = quadrant(ship.heading, bearing)
    if "spinal" in mount.traits:
        arc, covered = "within 30 degrees of dead ahead", within_30_degrees(ship.heading, bearing)
    elif mount.kind == "point_defence":
        arc, covered = "to port and starboard", lies in ("port", "starboard")
    else:
        arc, covered = "in the fore arc", lies == "fore"
    if not covered:
        detail = (
            f"the target is in the {lies} arc, and this weapon fires only {arc}. "
            "Pivot when the ship next moves."
        )
        return Refusal(RuleError.OUT_OF_ARC, detail)
    if settings.asteroids and not any(
        set(line(ship.at, bearing, bearing.length - 1, lean)).isdisjoint(settings.asteroids)
        for lean in (1, -1)
    ):
        detail = "an asteroid is in the way. Move to where the line is clear."
        return Refusal(RuleError.NO_LINE_OF_SIGHT, detail)
    return None


def modifiers(settings: Settings, ship: Ship, number: int, target: Ship) -> dict[str, int]:
    """What helps or hinders the roll to hit, by its name in the rules."""
    mount, found = ship.weapons[number - 1].mount, {}
    made, distance = ship.weapons[number - 1].profile, ship.at.distance(target.at)
    if mount.kind != "point_defence":
        if distance <= made.short:
            found["short range"] = tables.SHORT_RANGE_BONUS
        elif distance > made.medium:
            found["long range"] = -tables.LONG_RANGE_PENALTY
    if "tracking" in mount.traits and target.velocity.length >= settings.fast_from:
        found["tracking a fast target"] = tables.TRACKING_BONUS
    if ship.heat >= tables.OVERHEATING:
        found["overheating"] = -tables.OVERHEATING_PENALTY
    if ship.vented and settings.venting_penalty:
        found["venting"] = -settings.venting_penalty
    if ship.suffers("sensors"):
        found["disabled sensors"] = -tables.SENSORS_PENALTY
    return found


def solution(settings: Settings, round_now: int, ship: Ship, number: int, target: Ship) -> Solution:
    weapon = ship.weapons[number - 1]
    made = weapon.profile
    damage = made.damage * (tables.CHARGE_FACTOR if weapon.is_charged(round_now) else 1)
    if made.target_number is None:
        return Solution(None, damage)
    found = modifiers(settings, ship, number, target)
    loss = tables.LONG_RANGE_DAMAGE_LOSS if "long range" in found else 0
    return Solution(made.target_number - sum(found.values()), damage - loss)


def check_orders(state: Engagement, seat: Seat, orders: tuple[FireOrder, ...]) -> None:
    given: set[tuple[int, int]] = set()
    with Faults() as faults:
        for n, order in enumerate(orders):
            with faults.about("orders", n):
                ship = own_ship(state, seat, order.ship)
                _require_weapon(ship, order.weapon)
                name = f"{ship_name(ship)}'s {weapon_name(ship, order.weapon)}"
                require(
                    (order.ship, order.weapon) not in given,
                    RuleError.UNKNOWN_WEAPON,
                    f"{name} already has an order, and takes one a round. Remove one of them.",
                    at="weapon",
                )
                given.add((order.ship, order.weapon))
                _require_able(ship, order, name)
                if isinstance(order, Shoot):
                    _check_shot(state, ship, order, name)


def _require_weapon(ship: Ship, number: int) -> None:
    if number > len(ship.weapons):
        fitted = [f"{n} for its {weapon_name(ship, n)}" for n in range(1, len(ship.weapons) + 1)]
        remedy = f"Choose {listed(fitted, 'or')}" if fitted else "It is unarmed, so leave it out"
        detail = f"{ship_name(ship)} has no weapon numbered {number}. {remedy}."
        raise Refusal(RuleError.UNKNOWN_WEAPON, detail, at="weapon")


def _require_able(ship: Ship, order: FireOrder, name: str) -> None:
    mount = ship.weapons[order.weapon - 1].mount
    require(
        not ship.is_offline(order.weapon),
        RuleError.WEAPON_OFFLINE,
        f"{name} is offline after a critical. Give it no order until it is repaired.",
        at="weapon",
    )
    if isinstance(order, Charge):
        require(
            "capacitor" in mount.traits,
            RuleError.WRONG_WEAPON,
            f"{name} has no Capacitor, so it cannot charge. Give it another order, or none.",
            at="weapon",
        )
    elif isinstance(order, Overwatch):
        require(
            mount.kind == "point_defence",
            RuleError.WRONG_WEAPON,
            f"{name} cannot go on Overwatch. Choose a Point-Defense Array.",
            at="weapon",
        )
    elif order.also or order.subsystem:
        require(
            mount.kind == "point_defence",
            RuleError.WRONG_WEAPON,
            f"{name} is not point defence, so it cannot split its fire or aim at a system. "
            "Give it one target and nothing more.",
            at="also" if order.also else "subsystem",
        )
        require(
            not (order.subsystem and "tracking" in mount.traits),
            RuleError.BAD_STRAFE,
            f"{name} cannot aim at a system, since a Tracking weapon gives no criticals. "
            "Aim at the ship itself.",
            at="subsystem",
        )


def _check_shot(state: Engagement, ship: Ship, order: Shoot, name: str) -> None:
    enemy, numbers, targets = other(ship.seat), (order.target, *order.also), []
    with Faults() as faults:
        for n, number in enumerate(numbers):
            at = f"also/{n - 1}" if n else "target"
            target = state.ships.get((enemy, number))
            if target is None:
                detail = (
                    f"{name} has no target: in the enemy's fleet, "
                    f"{no_such_ship(state, enemy, number)}. Choose {one_of(state.fleet(enemy))}."
                )
                faults.found.append(Refusal(RuleError.NO_TARGET, detail, at=at))
            elif refusal := lock(ship, order.weapon):
                raise refusal.within("weapon", order=f"{name} cannot fire")
            elif refusal := hindrance(state.settings, ship, order.weapon, target.at):
                shot = f"{name} cannot fire at the enemy's {ship_name(target)}"
                faults.found.append(refusal.within(at, order=shot))
            else:
                targets.append(target)
    if order.also:
        damage = solution(state.settings, state.round, ship, order.weapon, targets[0]).damage
        require(
            len(set(numbers)) == len(numbers),
            RuleError.BAD_STRAFE,
            f"{name} has the same target twice. Name each one once.",
            at="also",
        )
        require(
            len(numbers) * tables.STRAFE_DAMAGE <= damage,
            RuleError.BAD_STRAFE,
            f"{name} does {damage} damage, which cannot be split among {len(numbers)} targets. "
            "Name fewer.",
            at="also",
        )
        require(
            all(target.design.light for target in targets) and not order.subsystem,
            RuleError.BAD_STRAFE,
            f"{name} can split its fire only among light hulls, and not while it aims at a "
            "system. Give it one target.",
            at="also",
        )

"""Shields, hull and criticals."""

from collections.abc import Iterator
from typing import NamedTuple

from domain.campaign.dice.rolls import EVERYONE, Dice
from domain.campaign.types import Seat
from domain.games.vector import events as ev
from domain.games.vector import tables
from domain.games.vector.actions import System, WeaponKind
from domain.games.vector.settings import Settings
from domain.games.vector.state import Critical, Engagement, Ship
from domain.geometry.bearings import Quadrant


def roll(dice: Dice, seat: Seat, purpose: str, die: int = tables.DIE, number: int = 1) -> int:
    """The highest of the dice. Every roll here follows from both sides' sealed orders."""
    return max(dice.roll(die, purpose, seat=seat, number=number, seen_by=EVERYONE, joint=True))


class Impact(NamedTuple):
    """What became of a hit's damage. `overshot` is what piercing shot wastes on a light hull."""

    overshot: int
    shield_lost: int
    stopped_by_armor: int
    hull_lost: int


def impact(target: Ship, side: Quadrant, kind: WeaponKind, damage: int, piercing: bool) -> Impact:
    shield, armor = target.shields[side], target.design.armor
    overshoots = piercing and target.design.light and not armor and not shield
    overshot = min(damage, tables.PIERCING_OVERSHOOT * overshoots)
    damage -= overshot
    if kind == "plasma":
        absorbed = min(damage, -(-shield // tables.PLASMA_STRIPS))
        shield_lost = min(shield, tables.PLASMA_STRIPS * absorbed)
    else:
        bleeds = tables.RAILGUN_BLEED if kind == "railgun" else 0
        absorbed = shield_lost = min(shield, max(0, damage - bleeds))
    through, armor = damage - absorbed, max(0, armor - tables.PIERCED_ARMOR * piercing)
    hull_lost = max(tables.LEAST_HULL_DAMAGE, through - armor) if through > 0 else 0
    return Impact(overshot, shield_lost, through - hull_lost, hull_lost)


def added_by(settings: Settings, side: Quadrant) -> int:
    return settings.aft_damage if side == "aft" else 0


def struck(
    target: Ship, side: Quadrant, kind: WeaponKind, damage: int, piercing: bool
) -> ev.Damaged:
    hit = impact(target, side, kind, damage, piercing)
    return ev.Damaged(target.seat, target.number, side, hit.shield_lost, hit.hull_lost)


def discharge(ship: Ship, charged_since: int) -> Iterator[ev.Event]:
    """Follows hull damage: every capacitor that still holds its charge goes off inside the ship."""
    for number, weapon in enumerate(ship.weapons, start=1):
        if weapon.charged_in is not None and weapon.charged_in >= charged_since:
            yield ev.WeaponSet(ship.seat, ship.number, number, weapon.overwatch, None)
            yield ev.Damaged(ship.seat, ship.number, None, 0, weapon.profile.damage)


def critical(ship: Ship, system: System, dice: Dice) -> Iterator[ev.Event]:
    if system == "weapons":
        working = [
            number
            for number, weapon in enumerate(ship.weapons, start=1)
            if weapon.mount.kind != "point_defence" and not ship.is_offline(number)
        ]
        if working:
            face = roll(dice, ship.seat, "weapon offline", len(working)) if len(working) > 1 else 1
            yield ev.CriticalSuffered(ship.seat, ship.number, Critical(system, working[face - 1]))
    elif ship.engine_points if system == "engine" else not ship.suffers(system):
        yield ev.CriticalSuffered(ship.seat, ship.number, Critical(system))


def wrecks(state: Engagement) -> Iterator[ev.Event]:
    for ship in state.ships.values():
        if ship.hull == 0:
            yield ev.ShipLost(ship.seat, ship.number, "destroyed")

"""Shields, hull and criticals."""

from collections.abc import Iterator

from domain.campaign.dice.rolls import EVERYONE, Dice
from domain.campaign.types import Seat
from domain.games.vector import events as ev
from domain.games.vector import tables
from domain.games.vector.actions import System, WeaponKind
from domain.games.vector.state import Critical, Engagement, Ship
from domain.geometry.bearings import Quadrant


def roll(dice: Dice, seat: Seat, purpose: str, die: int = 6, number: int = 1) -> int:
    """The highest of the dice. Every roll here follows from both sides' sealed orders."""
    return max(dice.roll(die, purpose, seat=seat, number=number, seen_by=EVERYONE, joint=True))


def struck(
    target: Ship, side: Quadrant, kind: WeaponKind, damage: int, piercing: bool
) -> ev.Damaged:
    shield, armor = target.shields[side], target.design.armor
    if piercing and target.design.light and not armor and not shield:
        damage -= 1
    if kind == "plasma":
        absorbed = min(damage, (shield + 1) // 2)
        shield_lost = min(shield, 2 * absorbed)
    else:
        bleeds = 1 if kind == "railgun" else 0
        absorbed = shield_lost = min(shield, max(0, damage - bleeds))
    through = damage - absorbed
    hull_lost = max(1, through - max(0, armor - piercing)) if through > 0 else 0
    return ev.Damaged(target.seat, target.number, side, shield_lost, hull_lost)


def discharge(ship: Ship, charged_since: int) -> Iterator[ev.Event]:
    """Follows hull damage: every capacitor that still holds its charge goes off inside the ship."""
    for number, weapon in enumerate(ship.weapons, start=1):
        if weapon.charged_in is not None and weapon.charged_in >= charged_since:
            yield ev.WeaponSet(ship.seat, ship.number, number, weapon.overwatch, None)
            yield ev.Damaged(ship.seat, ship.number, None, 0, tables.profile(weapon.mount).damage)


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

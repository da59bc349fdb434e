"""The Combat Phase. Every shot is aimed from the board as it was when the phase began."""

from collections.abc import Iterator

from domain.campaign.dice.rolls import Dice
from domain.campaign.types import Seat
from domain.games.vector import events as ev
from domain.games.vector import tables, torpedoes
from domain.games.vector.actions import Charge, FireOrder, Overwatch, Shoot, System
from domain.games.vector.aiming import solution
from domain.games.vector.damage import added_by, critical, discharge, roll, struck, wrecks
from domain.games.vector.evolve import then
from domain.games.vector.movement import heated
from domain.games.vector.state import SIDES, Engagement, Ship, other
from domain.games.vector.weapons import attack_dice
from domain.geometry.bearings import quadrant

Owed = list[tuple[tuple[Seat, int], System]]
"""Criticals, which wait for the phase's end."""


def resolve(opening: Engagement, dice: Dice) -> Iterator[ev.Event]:
    state = opening
    orders = [(seat, order) for seat in SIDES for order in opening.fire_orders[seat]]
    for seat, order in orders:
        state = yield from then(state, _ready(state, state.ships[seat, order.ship], order))

    owed: Owed = []
    for seat, order in orders:
        if isinstance(order, Shoot):
            for number in (order.target, *order.also):
                shot = _shoot(state, opening.ships[seat, order.ship], order, number, dice, owed)
                state = yield from then(state, shot)

    state = yield from then(state, wrecks(state))
    for key, system in owed:
        if key in state.ships:
            state = yield from then(state, critical(state.ships[key], system, dice))


def share_of(damage: int, others: int, *, is_main: bool) -> int:
    """One target's part of a shot that is split with `others` beside its main target."""
    return damage - others * tables.STRAFE_DAMAGE if is_main else tables.STRAFE_DAMAGE


def _ready(state: Engagement, ship: Ship, order: FireOrder) -> Iterator[ev.Event]:
    weapon = ship.weapons[order.weapon - 1]
    if isinstance(order, Charge):
        yield ev.WeaponSet(ship.seat, ship.number, order.weapon, False, state.round)
        return
    if isinstance(order, Overwatch):
        yield ev.WeaponSet(ship.seat, ship.number, order.weapon, True, weapon.charged_in)
        return
    if weapon.charged_in is not None:
        yield ev.WeaponSet(ship.seat, ship.number, order.weapon, False, None)
    yield from heated(ship, weapon.profile.heat, "weapons")


def _shoot(
    state: Engagement, ship: Ship, order: Shoot, number: int, dice: Dice, owed: Owed
) -> Iterator[ev.Event]:
    mount, target = ship.weapons[order.weapon - 1].mount, state.ships[other(ship.seat), number]
    needed, damage = solution(state.settings, state.round, ship, order.weapon, target)
    piercing = "armor_piercing" in mount.traits
    if needed is None:
        yield torpedoes.launch(state, ship, damage, piercing)
        return

    face = roll(dice, ship.seat, "attack", number=attack_dice(mount))
    yield ev.ShotFired(ship.seat, ship.number, order.weapon, number, needed, face >= needed)
    if face < needed:
        return
    side = quadrant(target.heading, ship.at - target.at)
    if order.subsystem and not target.shields[side]:
        owed.append((target.key, order.subsystem))
        return
    share = share_of(damage, len(order.also), is_main=number == order.target)
    hit = struck(target, side, mount.kind, share + added_by(state.settings, side), piercing)
    yield hit
    if hit.hull_lost:
        if mount.kind == "plasma":
            yield from heated(target, tables.PLASMA_HEAT, "plasma")
        if face == tables.CRITICAL_FACE and "tracking" not in mount.traits:
            owed.append((target.key, tables.CRITICALS[roll(dice, ship.seat, "critical") - 1]))
        yield from discharge(target, charged_since=state.round - 1)

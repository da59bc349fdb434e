"""What a shot needs and what it does. The rules roll against these, and the bot weighs them."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.games.builder import tables
from domain.games.builder.parts import EcmMode, Stats, Target
from domain.games.builder.settings import Settings
from domain.games.builder.state import Battle, Modifier, Role, Side, Unit, Wing, other
from domain.games.builder.tables import Gun


def total(items: Sequence[Modifier]) -> int:
    return sum(item.amount for item in items)


def ecm_systems(side: Side) -> int:
    return sum(unit.ship.defences.count("ecm") for unit in side.engaged)


def working_ecm(battle: Battle, role: Role) -> Sequence[EcmMode]:
    """Each enemy `break` cancels one system, screens first."""
    ours, theirs = (
        side.ecm[: ecm_systems(side)] for side in map(battle.sides.__getitem__, (role, other(role)))
    )
    active = sorted((mode for mode in ours if mode != "break"), key=lambda mode: mode != "screen")
    return active[theirs.count("break") :]


def to_hit(battle: Battle, role: Role, wing: Wing | None = None) -> tuple[Modifier, ...]:
    screened = "screen" in working_ecm(battle, other(role))
    return (
        *battle.sides[role].to_hit,
        *pilots(wing),
        *([Modifier("Enemy ECM", tables.ECM_SCREEN)] if screened else ()),
    )


def pilots(wing: Wing | None) -> tuple[Modifier, ...]:
    skill = tables.SKILL[wing.skill] if wing else 0
    return (Modifier(f"{wing.skill.title()} pilots", skill),) if wing and skill else ()


def stats(side: Side, target: Target) -> Stats:
    if wing := side.wing(target):
        return tables.CRAFT[wing.kind].stats
    unit = side.unit(target.ship)
    assert unit, "the target has been checked"
    return unit.stats


def dc(gun: Gun, side: Side, target: Target) -> int:
    return gun.dc + (stats(side, target).mobility if gun.tracks and not side.evades_damage else 0)


def ready_slots(unit: Unit, battle_round: int) -> list[int]:
    """A heavy weapon fires every other turn."""
    return [
        slot
        for slot, (gun, last) in enumerate(zip(unit.ship.guns, unit.fired_in, strict=True), 1)
        if not gun.cooldown or battle_round - last > 1
    ]


def offense(unit: Unit, target: Target) -> tuple[Modifier, ...]:
    flanked = target.wing is None and target.ship in unit.flanking
    own = unit.stats.offense
    return (Modifier("Offense", own), *([Modifier("Flank", own)] if flanked else ()))


def protection(gun: Gun, side: Side, target: Target) -> tuple[Modifier, ...]:
    unit = None if target.wing else side.unit(target.ship)
    armored = unit is not None and gun.armor in unit.ship.defences
    armor = [Modifier(gun.armor.replace("_", " ").capitalize(), -tables.ARMOR)] if armored else []
    rated = stats(side, target)
    evasion = [Modifier("Mobility", -rated.mobility)] if gun.tracks and side.evades_damage else []
    return (Modifier("Defense", -rated.defense), *evasion, *armor)


def shield_against(gun: Gun, side: Side, target: Target) -> int:
    """Shields stop only lasers."""
    unit = None if target.wing else side.unit(target.ship)
    return unit.shield if unit and gun.armor == "energy_armor" else 0


def can_strike(wing: Wing, side: Side, target: Target) -> bool:
    return (
        wing.kind != "bomber"
        or stats(side, target).mobility <= tables.CRAFT["bomber"].stats.mobility
    )


def speed(mobility: int) -> Modifier:
    """What is added to a roll to flank or retreat, or to stop another from doing so."""
    return Modifier("Mobility", tables.MOBILITY_CHECK * mobility)


class Pursuer(NamedTuple):
    at: Target
    mobility: int


def pursuer(settings: Settings, enemy: Side, ship: int) -> Pursuer | None:
    """The fastest of the enemies that went for this ship last turn."""
    chasing = [Target(each.ship.id) for each in enemy.engaged if ship in each.aimed_at]
    if settings.craft_oppose_retreat:
        chasing += (c.wing for c in enemy.chases or () if c.ship == ship and enemy.has(c.wing))
    pursuers = (Pursuer(at, stats(enemy, at).mobility) for at in chasing)
    return max(pursuers, key=lambda each: each.mobility, default=None)

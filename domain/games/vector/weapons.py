"""Weapons' figures, and what traits do to them."""

from functools import lru_cache
from typing import Annotated, Final

from msgspec import Meta
from msgspec.structs import replace

from domain.campaign.types import Input, Name
from domain.games.vector import tables
from domain.games.vector.actions import Mount, Trait, WeaponKind

Range = Annotated[int, Meta(ge=1, le=100)]


class WeaponClass(Input, frozen=True):
    """A weapon that ships can carry, and its figures before any trait."""

    name: Name
    """What the players call it. No two weapons share one."""
    kind: WeaponKind
    """The printed weapon whose special rules and arc it has."""
    nearest: Range
    """The least range at which it fires, in cells."""
    short: Range
    """The last cell of short range."""
    medium: Range
    """The last cell of medium range."""
    long: Range
    """The furthest that it fires."""
    damage: Annotated[int, Meta(ge=1, le=100)]
    """What a hit deals, before shields and Armor."""
    heat: Annotated[int, Meta(ge=0, le=tables.CRITICAL_HEAT)] = 0
    """What its ship gains when it fires."""
    target_number: Annotated[int, Meta(ge=1, le=tables.DIE)] | None = None
    """The least roll that hits. A torpedo has none, and every other weapon has one."""
    points: Annotated[int, Meta(ge=0, le=10_000)] = 0
    """Its price out of the `budget`."""


WEAPONS: Final = (
    WeaponClass("Railgun", "railgun", 2, 4, 10, 16, damage=3, heat=1, target_number=4),
    WeaponClass("Plasma Beam", "plasma", 1, 2, 5, 8, damage=4, heat=2, target_number=3),
    WeaponClass("Torpedo Launcher", "torpedo", 2, 3, 8, 15, damage=5),
    WeaponClass("Point-Defense Array", "point_defence", 1, 1, 1, 1, damage=1, target_number=2),
)
PRINTED: Final = {each.kind: each for each in WEAPONS}


def _half_again(number: int) -> int:
    return (3 * number + 1) // 2


@lru_cache(maxsize=1024)
def with_traits(made: WeaponClass, traits: tuple[Trait, ...]) -> WeaponClass:
    if "overclocked" in traits:
        damage, heat = made.damage + tables.OVERCLOCK_DAMAGE, made.heat + tables.OVERCLOCK_HEAT
        made = replace(made, damage=damage, heat=heat)
    if "twin_linked" in traits:
        made = replace(made, heat=_half_again(made.heat))
    if "spinal" in traits:
        ends = ("nearest", "short", "medium", "long")
        made = replace(made, **{end: _half_again(getattr(made, end)) for end in ends})
    return made


def attack_dice(mount: Mount) -> int:
    return tables.TWIN_DICE if "twin_linked" in mount.traits else 1


def fits(trait: Trait, kind: WeaponKind) -> bool:
    if trait == "escort":
        return kind == "point_defence"
    return not (trait == "twin_linked" and kind == "torpedo")

"""Every number that the rulebook prints."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from domain.games.vector.actions import Mount, System, Trait, WeaponKind


class Profile(Struct, frozen=True):
    """A weapon fires from `nearest`. Its bands end at `short`, `medium` and `long`."""

    name: str
    nearest: int
    short: int
    medium: int
    long: int
    target_number: int | None
    damage: int
    heat: int


PROFILES: dict[WeaponKind, Profile] = {
    "railgun": Profile("Railgun", 2, 4, 10, 16, target_number=4, damage=3, heat=1),
    "plasma": Profile("Plasma Beam", 1, 2, 5, 8, target_number=3, damage=4, heat=2),
    "torpedo": Profile("Torpedo", 2, 3, 8, 15, target_number=None, damage=5, heat=0),
    "point_defence": Profile("Point-Defense Array", 1, 1, 1, 1, target_number=2, damage=1, heat=0),
}

TRAIT_POINTS: dict[Trait, int] = {
    "overclocked": 10,
    "twin_linked": 15,
    "armor_piercing": 12,
    "spinal": 20,
    "tracking": 8,
    "capacitor": 10,
    "escort": 5,
}

CRITICALS: tuple[System, ...] = ("engine", "engine", "weapons", "weapons", "sensors", "reactor")

DECELERATE_EP = 2
PIVOTS_THAT_LOCK = 2
OVERHEATING = 4
CRITICAL_HEAT = 6
LEAK_HEAT = 2
INTERCEPT_ON = 3
TORPEDO_BOOST = 2
TORPEDO_FUEL = 3


def _half_again(number: int) -> int:
    return (3 * number + 1) // 2


@lru_cache(maxsize=1024)
def profile(mount: Mount) -> Profile:
    made = PROFILES[mount.kind]
    if "overclocked" in mount.traits:
        made = replace(made, damage=made.damage + 1, heat=made.heat + 1)
    if "twin_linked" in mount.traits:
        made = replace(made, heat=_half_again(made.heat))
    if "spinal" in mount.traits:
        ends = ("nearest", "short", "medium", "long")
        made = replace(made, **{end: _half_again(getattr(made, end)) for end in ends})
    return made


def fits(trait: Trait, kind: WeaponKind) -> bool:
    if trait == "escort":
        return kind == "point_defence"
    return not (trait == "twin_linked" and kind == "torpedo")

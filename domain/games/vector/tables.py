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
    "torpedo": Profile("Torpedo Launcher", 2, 3, 8, 15, target_number=None, damage=5, heat=0),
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

TRAIT_NAMES: dict[Trait, str] = {
    "overclocked": "Overclocked",
    "twin_linked": "Twin-Linked",
    "armor_piercing": "Armor-Piercing",
    "spinal": "Spinal",
    "tracking": "Tracking",
    "capacitor": "Capacitor",
    "escort": "Escort",
}

CRITICALS: tuple[System, ...] = ("engine", "engine", "weapons", "weapons", "sensors", "reactor")

DIE = 6
CRITICAL_FACE = 6

ACCELERATE_EP = 1
PIVOT_EP = 1
DECELERATE_EP = 2
PIVOTS_THAT_LOCK = 2

SHORT_RANGE_BONUS = 1
LONG_RANGE_PENALTY = 1
LONG_RANGE_DAMAGE_LOSS = 1
OVERHEATING_PENALTY = 1
SENSORS_PENALTY = 1
ENGINE_DAMAGE_EP = 1

RAILGUN_BLEED = 1
PLASMA_STRIPS = 2
LEAST_HULL_DAMAGE = 1
STRAFE_DAMAGE = 1

OVERHEATING = 4
CRITICAL_HEAT = 6
ENGINE_HEAT = 1
PLASMA_HEAT = 1
LEAK_HEAT = 2

OVERCLOCK_DAMAGE = 1
OVERCLOCK_HEAT = 1
TWIN_DICE = 2
PIERCED_ARMOR = 1
PIERCING_OVERSHOOT = 1
TRACKING_BONUS = 1
CHARGE_FACTOR = 2
ESCORT_RANGE = 1

INTERCEPT_ON = 3
INTERCEPT_RANGE = 1
TORPEDO_BOOST = 2
TORPEDO_FUEL = 3


def _half_again(number: int) -> int:
    return (3 * number + 1) // 2


@lru_cache(maxsize=1024)
def profile(mount: Mount) -> Profile:
    made = PROFILES[mount.kind]
    if "overclocked" in mount.traits:
        made = replace(made, damage=made.damage + OVERCLOCK_DAMAGE, heat=made.heat + OVERCLOCK_HEAT)
    if "twin_linked" in mount.traits:
        made = replace(made, heat=_half_again(made.heat))
    if "spinal" in mount.traits:
        ends = ("nearest", "short", "medium", "long")
        made = replace(made, **{end: _half_again(getattr(made, end)) for end in ends})
    return made


def attack_dice(mount: Mount) -> int:
    return TWIN_DICE if "twin_linked" in mount.traits else 1


def fits(trait: Trait, kind: WeaponKind) -> bool:
    if trait == "escort":
        return kind == "point_defence"
    return not (trait == "twin_linked" and kind == "torpedo")

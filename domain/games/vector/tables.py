"""Every number that the rulebook prints."""

from domain.games.vector.actions import System, Trait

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

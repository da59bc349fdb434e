"""Every number that the rulebook prints. The house's are settings."""

from typing import Final, NamedTuple, get_args

from msgspec import Struct

from domain.games.builder.parts import (
    CoreStat,
    Craft,
    Defence,
    Effect,
    HullKind,
    Resource,
    Skill,
    Stats,
    Weapon,
)

MIN_SEATS: Final = 1
MAX_SEATS: Final = 12
RESOURCES: Final[tuple[Resource, ...]] = get_args(Resource)
CORE_STATS: Final[tuple[CoreStat, ...]] = get_args(CoreStat)
STAT_DIE: Final = 10
SHIELD_DIE: Final = 100


class Hull(Struct, frozen=True):
    """A kind of ship, before any modules are fitted."""

    kind: HullKind
    """What a design's `hull` calls it."""
    name: str
    """For display. A ship is called by this and its `id`, as in `Frigate 3`."""
    bp: int
    """Build points: its price in a first fleet, and what it adds to a fleet's size."""
    hp: int
    """The hull points of an undamaged ship."""
    weapon_slots: int = 0
    """Its room for weapons. A heavy weapon takes several slots."""
    defence_slots: int = 0
    """How many defences it can fit."""
    wing_slots: int = 0
    """How many wings of strike craft it can carry."""
    offense: int = 0
    """Added to its fleet's Offense, for this ship alone."""
    defense: int = 0
    """Added to its fleet's Defense. A civilian or a Corvette has 0, and scales it instead."""
    mobility: int = 0
    """Added to its fleet's Mobility. A civilian or a Corvette has 0, and scales it instead."""
    storage: int = 0
    """The units of goods that it adds to the size of its nation's hold."""
    metal: int = 0
    """What building one costs in metal, before any craft. It applies only if `buildable`."""
    exotics: int = 0
    """What building one costs in exotics. It applies only if `buildable`."""
    turns: int = 0
    """The least time that a build spends in a Shipyard. It applies only if `buildable`."""
    civilian: bool = False
    """It is not a warship, and does not count for a raid or an escort."""
    buildable: bool = True
    """A Shipyard can make it. Otherwise a nation gets one only with starting BP, or by trade."""


def _civilian(
    kind: HullKind, name: str, bp: int, hp: int, storage: int, cost: tuple[int, int, int]
) -> Hull:
    metal, exotics, turns = cost
    buildable = kind not in ("colony", "shipyard")
    return Hull(
        kind, name, bp, hp, 0, 0, 0, 0, 0, 0, storage, metal, exotics, turns, True, buildable
    )


def _warship(
    kind: HullKind,
    name: str,
    bp: int,
    hp: int,
    slots: tuple[int, int, int],
    stats: tuple[int, int, int],
    cost: tuple[int, int, int] | None,
) -> Hull:
    return Hull(kind, name, bp, hp, *slots, *stats, 0, *cost or (0, 0, 0), False, cost is not None)


# fmt: off
HULLS: Final[dict[HullKind, Hull]] = {hull.kind: hull for hull in (
    #                                           BP  HP  storage  metal, exotics, turns
    _civilian("colony",    "Colony ship",       8,  20,  25,     (200, 20, 6)),
    _civilian("freighter", "Supply Freighter",  2,  10, 200,     (100,  5, 2)),
    _civilian("mining",    "Mining ship",       6,  15,  25,     (150,  5, 4)),
    _civilian("refinery",  "Refinery ship",     5,  15,  25,     (150,  5, 4)),
    _civilian("shipyard",  "Mobile Shipyard",   8,  20,   0,     (250, 25, 7)),
    _civilian("science",   "Science ship",      6,  15,   0,     (100, 20, 4)),
    #                                           BP   HP  slots      adjustments   cost
    _warship("corvette",      "Corvette",       1,    5, (1, 0, 0), (-1,  0,  0), (50,   5, 1)),
    _warship("frigate",       "Frigate",        3,   15, (1, 1, 0), (0,  -2,  2), (75,   5, 1)),
    _warship("destroyer",     "Destroyer",      4,   20, (2, 1, 0), (0,  -1,  1), (125, 10, 2)),
    _warship("light_carrier", "Light Carrier",  5,   20, (0, 1, 2), (0,  -1,  1), (125, 20, 2)),
    _warship("light_cruiser", "Light Cruiser",  6,   30, (2, 2, 0), (0,   0,  1), (150, 15, 3)),
    _warship("heavy_cruiser", "Heavy Cruiser",  8,   45, (3, 3, 0), (0,   0,  0), (200, 20, 4)),
    _warship("carrier",       "Carrier",        10,  45, (0, 3, 4), (0,   0,  0), (200, 40, 5)),
    _warship("dreadnought",   "Dreadnought",    12,  70, (5, 4, 0), (1,   1, -1), None),
    _warship("heavy_carrier", "Heavy Carrier",  14,  70, (1, 4, 6), (1,   1, -1), None),
    _warship("battleship",    "Battleship",     18, 100, (7, 5, 2), (2,   2, -2), None),
)}
# fmt: on
HULL_NAMES: Final[dict[HullKind, str]] = {k: h.name for k, h in HULLS.items()} | {"titan": "Titan"}
CORVETTE_TOP_MOBILITY: Final = 15


class Gun(NamedTuple):
    """`tracks` adds the target's Mobility to the DC."""

    die: int
    dice: int
    dc: int
    tracks: bool
    armor: Defence
    slots: int = 1
    cooldown: bool = False


GUNS: Final[dict[Weapon, Gun]] = {
    "laser": Gun(6, 1, 40, False, "energy_armor"),
    "missile": Gun(10, 1, 40, True, "explosive_armor"),
    "railgun": Gun(10, 1, 60, True, "kinetic_armor"),
    "heavy_laser": Gun(6, 2, 40, False, "energy_armor", slots=3, cooldown=True),
    "heavy_missile": Gun(10, 2, 40, True, "explosive_armor", slots=3, cooldown=True),
    "heavy_railgun": Gun(10, 2, 60, True, "kinetic_armor", slots=3, cooldown=True),
}
ARMOR: Final = 2
ANTI_MISSILE_DC: Final = 60
ECM_SCREEN: Final = -10
MOBILITY_CHECK: Final = 10
DOGFIGHT_CHECK: Final = 5
ANTI_MISSILE_SHARE: Final = 3


class CraftSpec(NamedTuple):
    stats: Stats
    hp: int
    gun: Gun
    metal: int


CRAFT: Final[dict[Craft, CraftSpec]] = {
    "fighter": CraftSpec(Stats(3, 0, 15, 0), 3, Gun(0, 0, 40, False, "kinetic_armor"), metal=1),
    "bomber": CraftSpec(Stats(4, 1, 10, 0), 4, Gun(3, 1, 50, False, "explosive_armor"), metal=2),
}
CRAFT_A_WING: Final = 5
SKILL: Final[dict[Skill, int]] = {"untrained": -10, "trained": 0, "veteran": 10, "ace": 25}


class Band(NamedTuple):
    lowest: int
    name: str


CHART: Final = (
    Band(1, "catastrophe"),
    Band(2, "disaster"),
    Band(5, "wasted"),
    Band(10, "fumbled"),
    Band(20, "slipshod"),
    Band(30, "middling"),
    Band(40, "sound"),
    Band(60, "good"),
    Band(80, "excellent"),
    Band(95, "brilliant"),
    Band(100, "legendary"),
)

LEAST_ACTION_DICE: Final = 2
LOWEST_TOTAL: Final = 2
HIGHEST_TOTAL: Final = 99

ROLL_BONUSES: Final[dict[Effect, HullKind]] = {
    "harvest_metal": "mining",
    "harvest_fuel": "refinery",
    "research": "science",
}
SHIP_BONUS: Final = 10
INCOME: Final[dict[HullKind, tuple[Resource, int]]] = {
    "mining": ("metal", 10),
    "refinery": ("fuel", 10),
}
BERTHS_A_YARD: Final = 2
MOST_BUILDS: Final = 12
LARGEST_FIGURE: Final = 100_000


def band_of(total: int) -> Band:
    return next(band for band in reversed(CHART) if total >= band.lowest)


def berths(kind: HullKind) -> int:
    """A yard turns out two corvettes at a time, or one of anything else."""
    return 1 if kind == "corvette" else BERTHS_A_YARD

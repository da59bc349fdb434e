"""Every number that the rulebook prints, but for the costs and victories, which are settings."""

import re
from typing import NamedTuple

from msgspec import Struct

from domain.games.lightyear.state import (
    Facility,
    Levels,
    Resource,
    ShipTechnology,
    ShipType,
    Technologies,
    Technology,
    Terrain,
)


class Weight(NamedTuple):
    """Multipliers are in halves, and the result is rounded up."""

    range_halves: int
    cargo_halves: int
    damage_halves: int
    max_hull: int
    military_points: int


SMALL = Weight(4, 1, 1, max_hull=10, military_points=1)
MEDIUM = Weight(2, 2, 2, max_hull=20, military_points=2)
LARGE = Weight(1, 2, 4, max_hull=30, military_points=3)


class Design(NamedTuple):
    name: str
    token: str
    weight: Weight
    logistics: int = 1
    shields: int = 0
    bombards: bool = False


DESIGNS: dict[ShipType, Design] = {
    "scout": Design("Scout", "S", SMALL),
    "light_fighter": Design("Light Fighter", "LF", SMALL, shields=1),
    "hauler": Design("Hauler", "H", MEDIUM, logistics=2),
    "heavy_fighter": Design("Heavy Fighter", "HF", MEDIUM, shields=2),
    "colony_ship": Design("Colony Ship", "C", LARGE),
    "assault_ship": Design("Assault Ship", "PA", LARGE, bombards=True),
}

TECHNOLOGY_NAMES: dict[Technology, str] = {
    "command": "Command Level",
    "warp": "Warp Speed",
    "cargo": "Cargo Capacity",
    "loading": "Loading Speed",
    "weapon": "Weapon Power",
    "shield_capacity": "Shield Capacity",
    "shield_regeneration": "Shield Regeneration",
    "bombardment": "Bombardment Effectiveness",
    "stellar_dominance": "Stellar Dominance",
}
FACILITY_NAMES: dict[Facility, str] = {
    "shipyard": "Shipyard",
    "research_facility": "Research Facility",
}
TERRAIN_NAMES: dict[Terrain, str] = {
    "empty": "empty space",
    "star": "star",
    "planet": "planet",
    "ore_field": "Ore field",
    "crystal_field": "Crystal field",
}
FIELD_YIELDS: dict[Terrain, Resource] = {"ore_field": "ore", "crystal_field": "crystal"}

STARTING_TECHNOLOGIES = Technologies(1, 1, 1, 1, 1, 1, 1, 1, 1)
STARTING_SCOUT = Levels(warp=1, cargo=1, loading=1, weapon=1)
NEW_SHIP = Levels(warp=1)
NEW_HULL = 5
GOODS_PER_CARGO = 10

DIE = 20
BORDERS_TO_EXPLORE = 2
DEPLETING_ROLL = 20
BOMBARD_THRESHOLD = 20

FACILITY_POINTS = 4
DEPOPULATION_POINTS = 5


class ChartRow(NamedTuple):
    up_to: int
    beside_a_star: Terrain
    elsewhere: Terrain

    def terrain(self, *, beside_a_star: bool) -> Terrain:
        return self.beside_a_star if beside_a_star else self.elsewhere


EXPLORATION_CHART = (
    ChartRow(4, "planet", "empty"),
    ChartRow(8, "empty", "star"),
    ChartRow(12, "empty", "ore_field"),
    ChartRow(16, "empty", "crystal_field"),
    ChartRow(20, "empty", "empty"),
)


class Ratings(Struct, frozen=True):
    """A ship's effective values: the numbers that are used in play."""

    range: int
    """The most cells that one move covers."""
    hold: int
    """The most units that it carries, of Ore and Crystal together."""
    loading: int
    """The most units that it mines or transfers in one action. At 0 it does neither."""
    damage: int
    """The most that one attack deals, whatever the roll. At 0 it cannot attack."""
    max_shields: int
    """The most charges that it holds. It is 0 for any ship but a fighter with shields fitted."""
    regeneration: int
    """The charges that one `lightyear.regenerate_shields` adds, up to `max_shields`."""
    max_hull: int
    """The most hull points that repairs can bring it to."""


def ratings(kind: ShipType, levels: Levels) -> Ratings:
    design = DESIGNS[kind]
    weight = design.weight
    return Ratings(
        range=_halves(levels.warp, weight.range_halves),
        hold=_halves(levels.cargo, weight.cargo_halves) * design.logistics * GOODS_PER_CARGO,
        loading=levels.loading * design.logistics,
        damage=_halves(levels.weapon, weight.damage_halves),
        max_shields=levels.shield_capacity * design.shields,
        regeneration=levels.shield_regeneration * design.shields,
        max_hull=weight.max_hull,
    )


def _halves(level: int, halves: int) -> int:
    return (level * halves + 1) // 2


def bombardment_needs(level: int) -> int:
    return max(1, BOMBARD_THRESHOLD - level)


def fittings(kind: ShipType) -> tuple[ShipTechnology, ...]:
    """The technologies that this type of ship can carry."""
    allowed: tuple[ShipTechnology, ...] = ("warp", "cargo", "loading", "weapon")
    if DESIGNS[kind].shields:
        allowed += ("shield_capacity", "shield_regeneration")
    if DESIGNS[kind].bombards:
        allowed += ("bombardment",)
    return allowed


def ship_label(kind: ShipType, ship: str) -> str:
    design = DESIGNS[kind]
    return f"{design.name} {ship.removeprefix(design.token)}"


_KINDS = {design.token: kind for kind, design in DESIGNS.items()}


def kind_of(ship: str) -> ShipType | None:
    """An id tells a ship's type, whether or not there is such a ship."""
    found = re.fullmatch("([A-Z]+)[1-9][0-9]*", ship)
    return _KINDS.get(found[1]) if found else None


def ship_name(ship: str) -> str:
    kind = kind_of(ship)
    return ship_label(kind, ship) if kind else f"ship {ship!r}"


def a_ship(kind: ShipType) -> str:
    name = DESIGNS[kind].name
    return f"{'an' if name[0] in 'AEIOU' else 'a'} {name}"

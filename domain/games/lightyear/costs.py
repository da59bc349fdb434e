"""What things cost under a campaign's settings."""

from domain.games.lightyear import tables
from domain.games.lightyear.settings import Settings
from domain.games.lightyear.state import Goods, ShipType


def ore_per_hull(settings: Settings, kind: ShipType) -> int:
    return {
        tables.SMALL: settings.small_hull_ore,
        tables.MEDIUM: settings.medium_hull_ore,
        tables.LARGE: settings.large_hull_ore,
    }[tables.DESIGNS[kind].weight]


def ship(settings: Settings, kind: ShipType) -> Goods:
    return Goods(tables.NEW_HULL * ore_per_hull(settings, kind), settings.ship_crystal)


def repair(settings: Settings, kind: ShipType, points: int) -> Goods:
    return Goods(ore=points * ore_per_hull(settings, kind))


def level(settings: Settings, number: int) -> Goods:
    """Of researching a level, and again of fitting it to a ship."""
    return Goods(crystal=number * settings.level_crystal)


def highest_level(settings: Settings, crystal: int) -> int:
    """The one that this much Crystal pays for."""
    return crystal // settings.level_crystal


def research(settings: Settings, known: int, wanted: int) -> int:
    """The Crystal for every level from the one after `known`."""
    return sum(level(settings, each).crystal for each in range(known + 1, wanted + 1))


def facility(settings: Settings) -> Goods:
    return Goods(settings.facility_ore, settings.facility_crystal)


def monument(settings: Settings) -> Goods:
    return Goods(ore=settings.monument_ore)

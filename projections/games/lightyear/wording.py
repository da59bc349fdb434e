"""Words that the rules, the options and the story share."""

from collections.abc import Iterator
from typing import Final

from domain.campaign.text import counted, listed
from domain.games.lightyear import tables
from domain.games.lightyear.state import (
    Facility,
    Levels,
    ShipTechnology,
    ShipType,
    Technology,
    Terrain,
)

FINDS: Final[dict[Terrain, str]] = {
    "empty": "empty space",
    "star": "a star",
    "planet": "a planet",
    "ore_field": "an Ore field",
    "crystal_field": "a Crystal field",
}
RESOURCE_NAMES: Final = {"ore": "Ore", "crystal": "Crystal"}

PURPOSES: Final[dict[Technology, str]] = {
    "command": "how many actions you have in a turn",
    "warp": "how far a ship moves",
    "cargo": "how much a ship holds",
    "loading": "how much a ship mines or transfers in one action",
    "weapon": "the most damage that a ship deals in one attack",
    "shield_capacity": "how many shield charges a Fighter holds",
    "shield_regeneration": "how many shield charges a Fighter regains in one action",
    "bombardment": "how often an Assault Ship hits a planet",
    "stellar_dominance": "your progress toward the technological victory",
}


def chance(faces: int) -> str:
    return f"{faces} in {tables.DIE}"


def chance_to_hit(level: int) -> str:
    return chance(tables.DIE + 1 - tables.bombardment_needs(level))


def chart_rows() -> Iterator[tuple[range, tables.ChartRow]]:
    """Each row of the exploration chart, with the faces that give it."""
    first = 1
    for row in tables.EXPLORATION_CHART:
        yield range(first, row.up_to + 1), row
        first = row.up_to + 1


def finding_faces(*, beside_a_star: bool) -> dict[Terrain, range]:
    found = {row.terrain(beside_a_star=beside_a_star): faces for faces, row in chart_rows()}
    return {terrain: faces for terrain, faces in found.items() if terrain != "empty"}


def prospects(*, beside_a_star: bool) -> str:
    finds = finding_faces(beside_a_star=beside_a_star).items()
    odds = listed([f"{FINDS[terrain]} ({chance(len(faces))})" for terrain, faces in finds], "or")
    return f"It may hold {odds}."


def aim(facility: Facility | None) -> str:
    return f"the {tables.FACILITY_NAMES[facility]}" if facility else "the population"


def rating(kind: ShipType, technology: ShipTechnology, level: int) -> str:
    """What one level of a technology comes to on one type of ship."""
    rated = tables.ratings(kind, Levels(**{technology: level}))
    return {
        "warp": f"a range of {counted(rated.range, 'cell')}",
        "cargo": f"a hold of {rated.hold}",
        "loading": f"a loading rate of {rated.loading}",
        "weapon": f"a damage limit of {rated.damage}",
        "shield_capacity": f"room for {counted(rated.max_shields, 'shield charge')}",
        "shield_regeneration": f"{counted(rated.regeneration, 'shield charge')} a recharge",
        "bombardment": f"a chance to hit of {chance_to_hit(level)}",
    }[technology]


def mining_cap(loading: int, room: int) -> str:
    return f"its loading rate of {loading}" if loading <= room else f"its free hold of {room}"

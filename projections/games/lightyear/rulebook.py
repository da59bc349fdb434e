"""The figures, tables and legend that go into rules.md."""

from collections.abc import Iterator
from fractions import Fraction

from domain.campaign.text import listed
from domain.games.lightyear import board, costs, tables
from domain.games.lightyear.guards import in_words
from domain.games.lightyear.settings import Settings
from domain.games.lightyear.state import Facility, Planet, ShipType, Terrain
from domain.games.lightyear.tables import DESIGNS, TECHNOLOGY_NAMES
from domain.geometry.hexes import Hex
from projections.explanations.rulebook import LegendEntry, RulebookSource, Table
from projections.games.lightyear import wording
from projections.games.lightyear.picture import (
    CELL,
    HALF,
    brick,
    planet_sign,
    terrain_sign,
    token_sign,
)
from projections.games.lightyear.view import Token
from projections.narrative.phrases import capital
from projections.svg.drawing import Box, Svg, sample

_WEIGHTS = {tables.SMALL: "Small", tables.MEDIUM: "Medium", tables.LARGE: "Large"}
_ROLES: dict[ShipType, str] = {
    "scout": "Explores",
    "light_fighter": "Fights, and can have shields",
    "hauler": "Mines and carries goods",
    "heavy_fighter": "Fights, and can have stronger shields",
    "colony_ship": "Colonizes planets",
    "assault_ship": "Bombards planets",
}


def _per_level(halves: int, times: int = 1) -> str:
    """What each level adds, or every second level where halves round up."""
    step = Fraction(halves, 2)
    amount = step.numerator * times
    if not amount:
        return "No shields"
    return f"{amount} a level" if step.denominator == 1 else f"{amount} each odd level"


def _tables(settings: Settings) -> Iterator[Table]:
    yield Table.of(
        "Ship types",
        ("Ship", "Token", "Job", "Size", "Price", "Most hull", "Ore a hull point", "Worth"),
        (
            (
                design.name,
                design.token,
                _ROLES[kind],
                _WEIGHTS[design.weight],
                in_words(costs.ship(settings, kind)),
                design.weight.max_hull,
                costs.ore_per_hull(settings, kind),
                design.weight.military_points,
            )
            for kind, design in DESIGNS.items()
        ),
    )
    yield Table.of(
        "Ship ratings",
        ("Ship", "Range", "Hold", "Loading rate", "Damage limit", "Shields and recharge"),
        (
            (
                design.name,
                _per_level(design.weight.range_halves),
                _per_level(design.weight.cargo_halves, design.logistics * tables.GOODS_PER_CARGO),
                _per_level(2, design.logistics),
                _per_level(design.weight.damage_halves),
                _per_level(2, design.shields),
            )
            for design in DESIGNS.values()
        ),
    )
    yield Table.of(
        "Exploration",
        ("Roll", "Beside a known star", "Elsewhere"),
        (
            (
                f"{faces[0]} to {faces[-1]}",
                capital(wording.FINDS[row.beside_a_star]),
                capital(wording.FINDS[row.elsewhere]),
            )
            for faces, row in wording.chart_rows()
        ),
    )
    yield Table.of(
        "Technologies",
        ("Technology", "What it sets", "Fitted to"),
        (
            (name, capital(wording.PURPOSES[technology]), _carriers(technology))
            for technology, name in TECHNOLOGY_NAMES.items()
        ),
    )
    yield Table.of(
        "Military points",
        ("Destroyed", "Points"),
        (
            *((f"A {size} ship", weight.military_points) for weight, size in _WEIGHTS.items()),
            ("A facility", tables.FACILITY_POINTS),
            ("A planet's population", tables.DEPOPULATION_POINTS),
        ),
    )


def _carriers(technology: str) -> str:
    able = [each.name for kind, each in DESIGNS.items() if technology in tables.fittings(kind)]
    return "Any ship" if len(able) == len(DESIGNS) else listed(able, "or") or "Needs no fitting"


def _legend(settings: Settings) -> Iterator[LegendEntry]:
    here = Hex(0, 0)

    def entry(label: str, meaning: str, *parts: Svg) -> LegendEntry:
        return LegendEntry(label, meaning, sample(Box(-HALF, -HALF, CELL, CELL), *parts))

    def terrain(label: str, meaning: str, kind: Terrain) -> LegendEntry:
        return entry(label, meaning, brick(here, *terrain_sign(here, kind)))

    def planet(owner: int | None, *facilities: Facility, is_home: bool = False) -> Svg:
        sign = planet_sign(
            Planet(3, here, owner, facilities), "A" if owner else "", is_home=is_home
        )
        return brick(here, sign)

    def ship(kind: ShipType, last_seen: int | None = None) -> Svg:
        return token_sign(Token(1, f"{DESIGNS[kind].token}1", kind, here, last_seen, None), "A")

    yield entry("Unexplored", "A dark cell. Only a Scout can enter it.", brick(here))
    yield terrain("Empty space", "A cross. Ships pass through freely.", "empty")
    yield terrain("Star", "A sun with rays. No ship enters it, and planets lie beside it.", "star")
    yield terrain("Ore field", "A square. A ship here can mine Ore.", "ore_field")
    yield terrain("Crystal field", "A triangle. A ship here can mine Crystal.", "crystal_field")
    yield entry("Unpopulated planet", "A grey ring, with its number at top right.", planet(None))
    yield entry("Colony", "A ring in its owner's colour, whose symbol is at top left.", planet(1))
    yield entry("Home planet", "A double ring. Lose it and you are out.", planet(1, is_home=True))
    yield entry("Shipyard", "An anchor on a planet.", planet(1, "shipyard"))
    yield entry("Research Facility", "A flask on a planet.", planet(1, "research_facility"))
    for kind, design in DESIGNS.items():
        meaning = (
            f"A token marked {design.token}, under its owner's symbol and its own number. "
            f"{_ROLES[kind]}."
        )
        yield entry(design.name, meaning, brick(here), ship(kind))
    if settings.fog == "sensors":
        meaning = "A dashed token: where a rival's ship was when you last saw it."
        yield entry("Last seen", meaning, brick(here), ship("scout", last_seen=1))
        dimmed = brick(here, *terrain_sign(here, "empty"), unwatched=True)
        yield entry("Out of sight", "A dimmed cell. A rival's ship could be here unseen.", dimmed)


RULEBOOK = RulebookSource(
    __package__,
    {
        "rule": tables,
        "board": board,
        "goods": in_words,
        "listed": listed,
        "rating": wording.rating,
        "scout": tables.ratings("scout", tables.STARTING_SCOUT),
        "costs": costs,
    },
    _tables,
    _legend,
)

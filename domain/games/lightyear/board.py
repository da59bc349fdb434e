"""The shape of the map, and where the homes go."""

from functools import lru_cache
from itertools import combinations

from domain.games.lightyear.settings import Settings
from domain.geometry.hexes import Hex, neighbours

MIN_SEATS = 2
MAX_SEATS = 6
# Home planets lie beside their stars, so this keeps any two of them from touching.
HOME_STARS_APART = 4


def row(settings: Settings, r: int) -> list[Hex]:
    return [Hex(column - r // 2, r) for column in range(settings.columns - r % 2)]


def on_map(settings: Settings, cell: Hex) -> bool:
    return 0 <= cell.r < settings.rows and 0 <= cell.column < settings.columns - cell.r % 2


def cell_count(settings: Settings) -> int:
    return settings.rows * settings.columns - settings.rows // 2


def centres(cells: list[Hex]) -> tuple[Hex, ...]:
    """The middle cell of a row, or the middle two."""
    return tuple(cells[(len(cells) - 1) // 2 : len(cells) // 2 + 1])


def home_stars(settings: Settings, seats: int) -> list[tuple[Hex, ...]]:
    """Each seat's choice of star, clockwise from the top."""
    rows = [row(settings, r) for r in range(settings.rows)]
    if seats == 2:
        return [centres(rows[0]), centres(rows[-1])]
    sides = rows[1:-1]
    edge = [*rows[0], *(r[-1] for r in sides), *rows[-1][::-1], *(r[0] for r in sides[::-1])]
    top = edge.index(centres(rows[0])[0])
    return [(edge[(top + round(n * len(edge) / seats)) % len(edge)],) for n in range(seats)]


@lru_cache(maxsize=256)
def room(settings: Settings) -> int:
    for seats in range(MIN_SEATS + 1, MAX_SEATS + 1):
        stars = [choices[0] for choices in home_stars(settings, seats)]
        if any(a.distance(b) < HOME_STARS_APART for a, b in combinations(stars, 2)):
            return seats - 1
    return MAX_SEATS


def home_cells(settings: Settings, star: Hex) -> list[Hex]:
    """Where a home planet may go, the cell nearest the middle of the map first."""
    middle = centres(row(settings, settings.rows // 2))[0]
    return sorted((c for c in neighbours(star) if on_map(settings, c)), key=middle.distance)

"""Finding things in a view, by names that may be wrong."""

from domain.campaign.types import Seat
from domain.games.lightyear.state import Planet, Terrain
from domain.geometry.hexes import Hex
from projections.games.lightyear.view import FactionView, Sheet, Token, View


def faction_of(seen: View, seat: Seat | None) -> FactionView | None:
    return next((each for each in seen.factions if each.seat == seat), None)


def token_of(seen: View, seat: Seat | None, ship: str) -> Token | None:
    return next((each for each in seen.ships if each.id == ship and each.seat == seat), None)


def sheet_of(seen: View, seat: Seat | None, ship: str) -> Sheet | None:
    token = token_of(seen, seat, ship)
    return token.sheet if token else None


def planet_numbered(seen: View, number: int) -> Planet | None:
    return next((each for each in seen.planets if each.id == number), None)


def planet_at(seen: View, cell: Hex) -> Planet | None:
    return next((each for each in seen.planets if each.cell == cell), None)


def terrain_at(seen: View, cell: Hex) -> Terrain | None:
    """None if it is unexplored."""
    kinds: dict[Terrain, list[Hex]] = {
        "ore_field": seen.map.ore_fields,
        "crystal_field": seen.map.crystal_fields,
        "star": seen.map.stars,
        "planet": [each.cell for each in seen.planets],
        "empty": seen.map.empty,
    }
    return next((terrain for terrain, cells in kinds.items() if cell in cells), None)


def is_beside_a_star(seen: View, cell: Hex) -> bool:
    return any(cell.distance(star) == 1 for star in seen.map.stars)


def is_own_shipyard(seen: View, planet: Planet | None) -> bool:
    return planet is not None and planet.owner == seen.you and "shipyard" in planet.facilities

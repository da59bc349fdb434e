"""The brick grid. A cell's centre is at 64 (q + r / 2), 64 r."""

from collections.abc import Iterator

from domain.campaign.types import Seat
from domain.games.lightyear import tables
from domain.games.lightyear.board import row
from domain.games.lightyear.state import Facility, Planet, Terrain, ship_account
from domain.geometry.hexes import Hex
from projections.games.lightyear.view import Token, View
from projections.svg import drawing as draw
from projections.svg.drawing import Box, Coordinates, Label, Part, Picture, Svg

CELL = 64
HALF = CELL // 2
UNEXPLORED = "#0e1422"
EXPLORED = "#1d2842"


def centre(cell: Hex) -> tuple[float, float]:
    return CELL * cell.q + HALF * cell.r, CELL * cell.r


def cell_key(cell: Hex) -> str:
    return f"cell:{cell.q},{cell.r}"


def planet_key(number: int) -> str:
    return f"planet:{number}"


def ship_key(seat: Seat, ship: str) -> str:
    return ship_account(seat, ship)


def chosen_symbols(view: View) -> dict[Seat, str]:
    return {each.seat: each.symbol for each in view.factions if each.symbol}


def picture(view: View) -> Picture:
    cells = [cell for r in range(view.settings.rows) for cell in row(view.settings, r)]
    symbols = chosen_symbols(view)
    # A ship that is in sight covers the memory of one that was there.
    tokens = sorted(view.ships, key=lambda token: token.last_seen_round is None)
    parts: list[Part] = [
        *_cells(view, cells, symbols),
        Coordinates(lambda n: (_label(c) for c in cells if c.q % n == c.r % n == 0), CELL, 10),
        *(token_sign(each, symbols[each.seat]) for each in tokens),
    ]
    box = Box.around(map(centre, cells), HALF, HALF)
    return Picture(box, parts, _focus(view), symbols, opens_whole=True)


def _label(cell: Hex) -> Label:
    """At bottom left, which planets and tokens leave free."""
    x, y = centre(cell)
    return x - 17, y + 25, f"{cell.q},{cell.r}"


def _focus(view: View) -> Box | None:
    """The ships that are in sight, or else the colonies."""
    cells = [each.cell for each in view.ships if each.last_seen_round is None]
    cells = cells or [each.cell for each in view.planets if each.owner]
    return Box.around(map(centre, cells), 2.5 * CELL, 2.5 * CELL) if cells else None


def _cells(view: View, cells: list[Hex], symbols: dict[int, str]) -> Iterator[Svg]:
    homes = {each.home for each in view.factions if not each.out}
    signs = {
        each.cell: [planet_sign(each, symbols.get(each.owner or 0, ""), is_home=each.id in homes)]
        for each in view.planets
    }
    terrains: dict[Terrain, list[Hex]] = {
        "empty": view.map.empty,
        "star": view.map.stars,
        "ore_field": view.map.ore_fields,
        "crystal_field": view.map.crystal_fields,
    }
    for terrain, found in terrains.items():
        signs |= {cell: terrain_sign(cell, terrain) for cell in found}

    eyes = [each.cell for each in view.ships if each.seat == view.you]
    eyes += [each.cell for each in view.planets if view.you and each.owner == view.you]
    fogged = view.settings.fog == "sensors" and view.you is not None
    for cell in cells:
        unwatched = fogged and all(cell.distance(eye) > view.settings.sensor_range for eye in eyes)
        yield brick(cell, *signs.get(cell, ()), unwatched=unwatched)


def brick(cell: Hex, *signs: Svg, unwatched: bool = False) -> Svg:
    """A cell with no sign is unexplored."""
    (x, y), fill = centre(cell), EXPLORED if signs else UNEXPLORED
    return draw.thing(
        cell_key(cell),
        draw.rect(x - HALF, y - HALF, CELL, CELL, fill, stroke=draw.LINE),
        *signs,
        title=str(cell),
        opacity=0.5 if unwatched else None,
    )


def terrain_sign(cell: Hex, terrain: Terrain) -> list[Svg]:
    x, y = centre(cell)
    match terrain:
        case "star":
            # The rays tell it from the dot that stands for a player.
            rays = "m -22 0 h 44 m -22 -22 v 44 m -15 -37 l 30 30 m 0 -30 l -30 30"
            return [
                draw.path("M", x, y, rays, stroke=draw.GOLD, stroke_width=2),
                draw.circle(x, y, 11, draw.GOLD, stroke=EXPLORED, stroke_width=3),
            ]
        case "ore_field":
            return [draw.rect(x - 14, y - 14, 28, 28, "none", stroke="#d9a273", stroke_width=3)]
        case "crystal_field":
            return [draw.path("M", x, y - 17, "l 17 30 h -34 z", stroke=draw.ICE, stroke_width=3)]
    cross = ("M", x - 22, y - 22, "l 44 44 m 0 -44 l -44 44")
    return [draw.path(*cross, stroke=draw.LINE, stroke_width=2)]


# An anchor and a flask, because letters stand for ships and factions.
_FACILITY_SIGNS: dict[Facility, str] = {
    "shipyard": "m -7 -15 v 12 m -3 -9 h 6 m -8 4 q 0 5 5 5 q 5 0 5 -5",
    "research_facility": "m 4 -15 h 6 m -4.5 0 v 4 l -3.5 8 h 10 l -3.5 -8 v -4",
}


def planet_sign(planet: Planet, symbol: str, *, is_home: bool) -> Svg:
    (x, y), colour = centre(planet.cell), draw.colour(planet.owner)
    radii = (21, 25) if is_home else (22,)
    return draw.thing(
        planet_key(planet.id),
        *(draw.circle(x, y + 1, r, "none", stroke=colour, stroke_width=2) for r in radii),
        *(
            draw.path("M", x, y, _FACILITY_SIGNS[each], stroke=draw.INK, stroke_width=1.6)
            for each in planet.facilities
        ),
        draw.text(x - 30, y - 20, symbol, 12, colour),
        draw.text(x + 30, y - 20, planet.id, 12, text_anchor="end"),
        title=f"{planet.label} at {planet.cell}",
    )


def token_sign(token: Token, symbol: str) -> Svg:
    (x, y), colour = centre(token.cell), draw.colour(token.seat)
    letters, remembered = tables.DESIGNS[token.kind].token, token.last_seen_round is not None
    left, top = x - 2, y - 2
    seen = f", last seen in round {token.last_seen_round}" if remembered else ""
    return draw.thing(
        ship_key(token.seat, token.id),
        draw.rect(
            left, top, 32, 32, draw.SPACE,
            stroke=colour, stroke_width=2, rx=3, stroke_dasharray="4 3" if remembered else None,
        ),
        draw.rect(left, top + 16, 32, 16, colour, rx=3),
        draw.text(left + 3, top + 13, symbol, 11, colour),
        draw.text(left + 29, top + 13, token.id.removeprefix(letters), 11, text_anchor="end"),
        draw.centred(left + 16, top + 24, letters, 13, draw.SPACE, font_weight="bold"),
        title=tables.ship_label(token.kind, token.id) + seen,
        opacity=0.55 if remembered else None,
    )  # fmt: skip

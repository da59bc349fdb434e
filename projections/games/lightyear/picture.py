"""The brick grid, in the rulebook's symbols. A cell's centre is at 64 (q + r / 2), 64 r."""

from collections.abc import Iterator

from domain.games.lightyear import tables
from domain.games.lightyear.board import row
from domain.games.lightyear.state import Planet
from domain.geometry.hexes import Hex
from projections.games.lightyear.view import Token, View
from projections.svg import drawing as draw
from projections.svg.drawing import Box, Picture, Svg

CELL = 64
HALF = CELL // 2
UNEXPLORED = "#0e1422"
EXPLORED = "#1d2842"


def centre(cell: Hex) -> tuple[float, float]:
    return CELL * cell.q + HALF * cell.r, CELL * cell.r


def picture(view: View) -> Picture:
    cells = [cell for r in range(view.settings.rows) for cell in row(view.settings, r)]
    symbols = {each.seat: each.symbol for each in view.factions if each.symbol}
    # A ship that is in sight covers the memory of one that was there.
    tokens = sorted(view.ships, key=lambda token: token.last_seen_round is None)
    parts = [*_cells(view, cells, symbols), *(_token(each, symbols[each.seat]) for each in tokens)]
    return Picture(Box.around(map(centre, cells), HALF, HALF), parts, symbols=symbols)


def _cells(view: View, cells: list[Hex], symbols: dict[int, str]) -> Iterator[Svg]:
    signs = {planet.cell: _planet(planet, symbols) for planet in view.planets}
    for x, y, cell in ((*centre(each), each) for each in view.map.empty):
        cross = ("M", x - 22, y - 22, "l 44 44 m 0 -44 l -44 44")
        signs[cell] = [draw.path(*cross, stroke=draw.LINE, stroke_width=2)]
    for x, y, cell in ((*centre(each), each) for each in view.map.stars):
        signs[cell] = [
            draw.circle(x, y, 20, draw.GOLD, opacity=0.18),
            draw.circle(x, y, 12, draw.GOLD),
        ]
    for x, y, cell in ((*centre(each), each) for each in view.map.ore_fields):
        signs[cell] = [draw.rect(x - 14, y - 14, 28, 28, "none", stroke="#d9a273", stroke_width=3)]
    for x, y, cell in ((*centre(each), each) for each in view.map.crystal_fields):
        signs[cell] = [
            draw.path("M", x, y - 17, "l 17 30 h -34 z", stroke=draw.ICE, stroke_width=3)
        ]

    eyes = [each.cell for each in view.ships if each.seat == view.you]
    eyes += [each.cell for each in view.planets if view.you and each.owner == view.you]
    fogged = view.settings.fog == "sensors" and view.you is not None
    for cell in cells:
        x, y = centre(cell)
        fill = EXPLORED if cell in signs else UNEXPLORED
        unwatched = fogged and all(cell.distance(eye) > view.settings.sensor_range for eye in eyes)
        yield draw.thing(
            f"cell:{cell.q},{cell.r}",
            draw.rect(x - HALF, y - HALF, CELL, CELL, fill, stroke=draw.LINE),
            *signs.get(cell, ()),
            title=str(cell),
            opacity=0.5 if unwatched else None,
        )


def _planet(planet: Planet, symbols: dict[int, str]) -> list[Svg]:
    (x, y), colour = centre(planet.cell), draw.colour(planet.owner)
    facilities = "".join(facility[0].upper() for facility in planet.facilities)
    return [
        draw.circle(x, y + 1, 22, "none", stroke=colour, stroke_width=2.5),
        draw.centred(x, y - 6, facilities, 15, font_weight="bold"),
        draw.text(x - 29, y - 19, symbols.get(planet.owner or 0, ""), 12, colour),
        draw.text(x + 29, y - 19, planet.id, 12, text_anchor="end"),
    ]


def _token(token: Token, symbol: str) -> Svg:
    (x, y), colour = centre(token.cell), draw.colour(token.seat)
    letters, remembered = tables.DESIGNS[token.kind].token, token.last_seen_round is not None
    left, top = x - 2, y - 2
    seen = f", last seen in round {token.last_seen_round}" if remembered else ""
    return draw.thing(
        f"ship:{token.seat}:{token.id}",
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

"""The hex map. A cell's centre is at 40 (q + r / 2), 20 √3 r."""

from collections.abc import Iterator
from math import atan2, degrees, hypot, sqrt

from domain.games.vector import tables
from domain.games.vector.fleets import launch
from domain.games.vector.state import SIDES, Ship, Torpedo
from domain.geometry.bearings import Quadrant
from domain.geometry.hexes import Hex
from projections.games.vector.view import View
from projections.svg import drawing as draw
from projections.svg.drawing import Box, Picture, Svg

CELL = 40
ROW = CELL * sqrt(3) / 2
SIDE = CELL / sqrt(3)
QUADRANTS: dict[Quadrant, int] = {"fore": 0, "starboard": 90, "aft": 180, "port": 270}
ARC_CELLS = 4


def centre(cell: Hex) -> tuple[float, float]:
    return CELL * (cell.q + cell.r / 2), ROW * cell.r


def picture(view: View) -> Picture:
    settings = view.settings
    box = Box(
        -CELL / 2, -SIDE, CELL * (settings.width + 0.5), ROW * (settings.height - 1) + 2 * SIDE
    )
    ships = view.ships + [
        launch(settings, sealed.seat, number, plan)
        for sealed in view.sealed
        for number, plan in enumerate(sealed.fleet or (), start=1)
    ]
    parts = [
        *_grid(view, box),
        *(
            draw.circle(*centre(cell), 16, "#5b5348", stroke="#8a7f6d")
            for cell in settings.asteroids
        ),
        *map(_arc_and_drift, ships),
        *(_ship(ship, [s.at for s in ships[:n]].count(ship.at)) for n, ship in enumerate(ships)),
        *map(_torpedo, view.torpedoes),
    ]
    places = [centre(at) for ship in view.ships for at in (ship.at, ship.at + ship.velocity)]
    return Picture(box, parts, Box.around(places, 4 * CELL, 4 * CELL) if places else None)


def _grid(view: View, box: Box) -> Iterator[Svg]:
    half = CELL / 2
    outline = draw.path(
        "M", 0, SIDE, "l", half, -SIDE / 2, "l", half, SIDE / 2,
        "M", half, SIDE / 2, "V", -SIDE / 2,
        "M", 0, SIDE, "v", SIDE, "l", half, SIDE / 2, "l", half, -SIDE / 2, "v", -SIDE,
        "M", half, 2.5 * SIDE, "V", 3 * SIDE,
        stroke=draw.LINE, stroke_width=0.8,
    )  # fmt: skip
    size = {"width": CELL, "height": f"{2 * ROW:.4f}"}
    yield draw.tag("pattern", outline, id="hexes", patternUnits="userSpaceOnUse", **size)
    yield draw.rect(*box, "#0e1422", stroke=draw.LINE, stroke_width=2)
    yield draw.rect(*box, "url(#hexes)")
    for seat in SIDES if view.phase == "setup" else ():
        zone = view.settings.zone(seat)
        left, width = CELL * (zone[0] - 0.5), CELL * (len(zone) + 0.5)
        yield draw.rect(left, box.y, width, box.height, draw.colour(seat), opacity=0.1)


def _arc_and_drift(ship: Ship) -> Svg:
    (x, y), colour, reach = centre(ship.at), draw.colour(ship.seat), ARC_CELLS * CELL
    edge = reach / sqrt(2)
    wedge = draw.path(
        "M 0 0 L",
        edge,
        -edge,
        "A",
        reach,
        reach,
        "0 0 1",
        edge,
        edge,
        "z",
        fill=colour,
        opacity=0.09,
    )
    parts = [draw.placed(x, y, 60 * ship.heading, wedge)]
    if ship.velocity.length:
        parts.append(_arrow(ship.at, ship.velocity, colour, hypot(*centre(ship.velocity))))
    return draw.tag("g", *parts)


def _arrow(at: Hex, course: Hex, colour: str, length: float) -> Svg:
    dx, dy = centre(course)
    shaft = draw.path("M 0 0 H", length - 6, stroke=colour, stroke_width=2, stroke_dasharray="5 4")
    head = draw.path("M", length, "0 l -10 -5 v 10 z", fill=colour)
    return draw.placed(*centre(at), degrees(atan2(dy, dx)), shaft, head)


def _torpedo(torpedo: Torpedo) -> Svg:
    return draw.thing(
        f"torpedo:{torpedo.id}",
        _arrow(torpedo.at, torpedo.course, draw.ALARM, torpedo.speed * CELL),
        draw.circle(*centre(torpedo.at), 9, draw.SPACE, stroke=draw.ALARM, stroke_width=2),
        draw.centred(*centre(torpedo.at), draw.symbol(torpedo.seat), 10, draw.colour(torpedo.seat)),
        title=f"Torpedo: speed {torpedo.speed}, {torpedo.fuel} more flights",
    )


def _ship(ship: Ship, sharing: int) -> Svg:
    (x, y), colour, design = centre(ship.at), draw.colour(ship.seat), ship.design
    x, y = x + 12 * sharing, y + 12 * sharing
    size = 11 + min(4, design.hull // 6)
    shields = [
        draw.placed(0, 0, angle, draw.path(
            "M 16.4 -11.5 A 20 20 0 0 1 16.4 11.5",
            stroke=draw.ICE if ship.shields[side] else draw.ALARM,
            stroke_width=1 + 3 * ship.shields[side] / max(1, design.shield),
            stroke_dasharray=None if ship.shields[side] else "2 3",
        ))
        for side, angle in QUADRANTS.items()
    ]  # fmt: skip
    body = draw.path(
        "M",
        size,
        "0 L",
        -size,
        -size * 0.75,
        "L",
        -size * 0.5,
        "0 L",
        -size,
        size * 0.75,
        "z",
        fill=colour,
    )
    hot = draw.ALARM if ship.heat >= tables.OVERHEATING else draw.GOLD
    strengths = ", ".join(f"{side} {ship.shields[side]}" for side in QUADRANTS)
    return draw.tag(
        "g",
        draw.thing(
            f"ship:{ship.seat}:{ship.number}",
            draw.circle(x, y, 22, draw.SPACE, opacity=0.6),
            draw.placed(x, y, 60 * ship.heading, body, *shields),
            title=(
                f"{design.name} {ship.number}: hull {ship.hull}, Heat {ship.heat}, shields "
                f"{strengths}"
            ),
        ),
        draw.text(
            x + 22, y - 14, f"{draw.symbol(ship.seat)}{ship.number}", 14, colour, font_weight="bold"
        ),
        draw.gauge(x + 24, y - 9, 28, ship.hull / design.hull, colour),
        *(draw.circle(x + 27 + 5 * n, y + 1, 2.2, hot) for n in range(ship.heat)),
    )

"""The table, at 20 units to the inch, with each ship's ranges and energy tracker."""

from collections.abc import Iterator
from math import atan2, cos, degrees, radians, sin

from domain.campaign.types import Seat
from domain.games.power.actions import Component
from domain.games.power.designs import Figures
from domain.games.power.energy import components
from domain.games.power.settings import Settings
from domain.games.power.state import Ship
from domain.geometry.measured import INCH, Area, Point
from projections.games.power.view import View
from projections.svg import drawing as draw
from projections.svg.drawing import Box, Coordinates, Label, Part, Picture, Svg, Window

UNITS = 20
RULED_EVERY = 6
TRACKER_WIDTH = 250
TRACK: dict[Component, str] = {
    "engine": "#6fdc9b",
    "weapons": draw.ALARM,
    "shields": draw.ICE,
    "radar": draw.GOLD,
    "stealth": "#b3a6ff",
}


def ship_key(seat: Seat, number: int) -> str:
    return f"ship:{seat}:{number}"


def zone_key(seat: Seat) -> str:
    return f"zone:{seat}"


def spot(point: Point) -> tuple[float, float]:
    return point.x * UNITS / INCH, point.y * UNITS / INCH


def picture(view: View) -> Picture:
    side = view.settings.table_size * UNITS
    ships = view.ships + [
        Ship(each.seat, n, placing.energy.total, placing.at, placing.facing, placing.energy)
        for each in view.commanders
        for n, placing in enumerate(each.sealed or (), start=1)
    ]
    settings, row = view.settings, tracker_height(view.settings)
    arcs = [ranges(ship.figures(settings), ship) for ship in ships if ship.seat == view.to_move]
    table = Box(0, 0, side, side)
    parts: list[Part] = [
        *ruled_table(settings.table_size),
        *(zone(each.seat, each.zone) for each in view.commanders if view.round == 0),
        Window("table", table, arcs),
        Coordinates(lambda n: _labels(settings.table_size, n), RULED_EVERY * UNITS, 12),
        *map(counter, ships),
        *(tracker(settings, ship, side + 24, n * row) for n, ship in enumerate(ships)),
    ]
    box = Box(0, 0, side + 24 + TRACKER_WIDTH, max(side, 16 + len(ships) * row))
    places, room = [spot(ship.at) for ship in ships], 10 * UNITS
    focus = None
    if places and side > 2 * room:
        focus = Box.around(places, room, room).inside(table.grown(draw.OVERHANG))
    return Picture(box, parts, focus, opens_whole=True)


def _labels(size: int, every: int) -> Iterator[Label]:
    """In inches, where the ruled lines cross."""
    inches = range(RULED_EVERY, size, RULED_EVERY * every)
    return ((x * UNITS, y * UNITS, f"{x},{y}") for y in inches for x in inches)


def ruled_table(size: int) -> Iterator[Svg]:
    side = size * UNITS
    yield draw.thing(
        "table", draw.rect(0, 0, side, side, "#0e1422", stroke=draw.DIM, stroke_width=2)
    )
    for inch in range(RULED_EVERY, size, RULED_EVERY):
        at = inch * UNITS
        yield draw.path("M", at, "0 V", side, "M 0", at, "H", side, stroke=draw.LINE, opacity=0.6)
        yield draw.text(at + 4, 16, f"{inch}″", 13, draw.DIM)
        yield draw.text(4, at - 4, f"{inch}″", 13, draw.DIM)


def zone(seat: Seat, area: Area) -> Svg:
    patch = draw.rect(
        *spot(area.near), *spot(area.far - area.near), draw.colour(seat), opacity=0.18
    )
    return draw.thing(zone_key(seat), patch)


def ranges(figures: Figures, ship: Ship) -> Svg:
    half, arcs = radians(min(figures.arc, 359.9) / 2), []
    for inches, dashes in ((figures.short_range, None), (figures.long_range, "6 8")):
        reach = inches * UNITS
        x, y = reach * cos(half), reach * sin(half)
        arcs.append(draw.path(
            "M 0 0 L", x, -y, "A", reach, reach, 0, int(figures.arc > 180), 1, x, y, "z",
            fill=draw.colour(ship.seat), fill_opacity=0.03, stroke_opacity=0.35,
            stroke=draw.colour(ship.seat), stroke_dasharray=dashes,
        ))  # fmt: skip
    return draw.placed(*spot(ship.at), _angle(ship), *arcs)


def _angle(ship: Ship) -> float:
    return degrees(atan2(ship.facing.y, ship.facing.x))


def counter(ship: Ship) -> Svg:
    (x, y), colour = spot(ship.at), draw.colour(ship.seat)
    return draw.tag(
        "g",
        draw.placed(x, y, _angle(ship), draw.path("M 20 0 L 6 -8 V 8 z", fill=colour)),
        draw.thing(
            ship_key(ship.seat, ship.number),
            draw.circle(x, y, 10, draw.SPACE, stroke=colour, stroke_width=1.5),
            draw.centred(
                x, y, f"{draw.symbol(ship.seat)}{ship.number}", 11, colour, font_weight="bold"
            ),
            title=f"Ship {ship.number}: {ship.energy.total} of {ship.generator} energy",
        ),
    )


def tracker_height(settings: Settings) -> int:
    return 34 + 17 * len(components(*settings.kinds))


def tracker(settings: Settings, ship: Ship, left: int, top: int) -> Svg:
    """Points are bars, since a dot or a square would be a player's symbol."""
    name = f"{draw.symbol(ship.seat)} Ship {ship.number} · {ship.energy.total} of {ship.generator}"
    parts = [
        draw.rect(left, top, TRACKER_WIDTH, tracker_height(settings) - 6, draw.PANEL, rx=6),
        draw.text(left + 10, top + 19, name, 16, draw.colour(ship.seat), font_weight="bold"),
    ]
    figures = ship.figures(settings)
    cap = figures.cap(ship.generator)
    step = min(18.0, 160 / cap)
    for row, component in enumerate(each for each in TRACK if each in components(figures)):
        y = top + 33 + 17 * row
        parts.append(draw.text(left + 10, y + 4, component, 14, draw.DIM))
        for point in range(cap):
            fill = TRACK[component] if point < ship.energy[component] else "none"
            x, width = left + 87 + step * point, min(6.0, step)
            parts.append(draw.rect(x, y - 7, width, 14, fill, stroke=draw.LINE))
    return draw.tag("g", *parts)

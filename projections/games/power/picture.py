"""The table, at 20 units to the inch, with each ship's ranges and energy tracker."""

from collections.abc import Iterator
from math import atan2, cos, degrees, radians, sin

from domain.games.power.actions import Component
from domain.games.power.energy import components
from domain.games.power.state import Ship
from domain.geometry.measured import INCH, Point
from projections.games.power.view import View
from projections.svg import drawing as draw
from projections.svg.drawing import Box, Picture, Svg

UNITS = 20
RULED_EVERY = 6
TRACK: dict[Component, str] = {
    "engine": "#6fdc9b",
    "weapons": draw.ALARM,
    "shields": draw.ICE,
    "radar": draw.GOLD,
    "stealth": "#b3a6ff",
}


def spot(point: Point) -> tuple[float, float]:
    return point.x * UNITS / INCH, point.y * UNITS / INCH


def picture(view: View) -> Picture:
    side = view.settings.table_size * UNITS
    ships = view.ships + [
        Ship(each.seat, n, placing.energy.total, placing.at, placing.facing, placing.energy)
        for each in view.commanders
        for n, placing in enumerate(each.sealed or (), start=1)
    ]
    ranges = (_ranges(view, ship) for ship in ships if ship.seat == view.to_move)
    parts = [
        *_table(view, side),
        draw.tag("clipPath", draw.rect(0, 0, side, side, "none"), id="table"),
        draw.tag("g", *ranges, clip_path="url(#table)"),
        *(_ship(ship) for ship in ships),
        *_trackers(view, ships, side + 24),
    ]
    height = max(side, 16 + len(ships) * _tracker_height(view))
    return Picture(Box(0, 0, side + 24 + 250, height), parts)


def _table(view: View, side: int) -> Iterator[Svg]:
    yield draw.thing(
        "table", draw.rect(0, 0, side, side, "#0e1422", stroke=draw.DIM, stroke_width=2)
    )
    for inch in range(RULED_EVERY, view.settings.table_size, RULED_EVERY):
        at = inch * UNITS
        yield draw.path("M", at, "0 V", side, "M 0", at, "H", side, stroke=draw.LINE, opacity=0.6)
        yield draw.text(at + 4, 16, f"{inch}″", 13, draw.DIM)
    for each in view.commanders if view.round == 0 else ():
        size = spot(each.zone.far - each.zone.near)
        yield draw.rect(*spot(each.zone.near), *size, draw.colour(each.seat), opacity=0.18)


def _ranges(view: View, ship: Ship) -> Svg:
    settings, half, arcs = view.settings, radians(min(view.settings.arc, 359.9) / 2), []
    for inches, dashes in ((settings.short_range, None), (settings.long_range, "6 8")):
        reach = inches * UNITS
        x, y = reach * cos(half), reach * sin(half)
        arcs.append(draw.path(
            "M 0 0 L", x, -y, "A", reach, reach, 0, int(settings.arc > 180), 1, x, y, "z",
            fill=draw.colour(ship.seat), fill_opacity=0.03, stroke_opacity=0.35,
            stroke=draw.colour(ship.seat), stroke_dasharray=dashes,
        ))  # fmt: skip
    return draw.placed(*spot(ship.at), _angle(ship), *arcs)


def _angle(ship: Ship) -> float:
    return degrees(atan2(ship.facing.y, ship.facing.x))


def _ship(ship: Ship) -> Svg:
    (x, y), colour = spot(ship.at), draw.colour(ship.seat)
    return draw.tag(
        "g",
        draw.placed(x, y, _angle(ship), draw.path("M 26 0 L 8 -10 V 10 z", fill=colour)),
        draw.thing(
            f"ship:{ship.seat}:{ship.number}",
            draw.circle(x, y, 14, draw.SPACE, stroke=colour, stroke_width=2.5),
            draw.centred(
                x, y, f"{draw.symbol(ship.seat)}{ship.number}", 12, colour, font_weight="bold"
            ),
            title=f"Ship {ship.number}: {ship.energy.total} of {ship.generator} energy",
        ),
    )


def _tracker_height(view: View) -> int:
    return 34 + 17 * len(components(view.settings))


def _trackers(view: View, ships: list[Ship], left: int) -> Iterator[Svg]:
    fitted, height = [c for c in TRACK if c in components(view.settings)], _tracker_height(view)
    for n, ship in enumerate(ships):
        top, colour = n * height, draw.colour(ship.seat)
        name = (
            f"{draw.symbol(ship.seat)} Ship {ship.number} · {ship.energy.total} of {ship.generator}"
        )
        yield draw.rect(left, top, 250, height - 6, draw.PANEL, rx=6)
        yield draw.text(left + 10, top + 19, name, 16, colour, font_weight="bold")
        step = min(18.0, 160 / (ship.generator - 1))
        for row, component in enumerate(fitted):
            y = top + 33 + 17 * row
            yield draw.text(left + 10, y + 4, component, 14, draw.DIM)
            for point in range(ship.generator - 1):
                fill = TRACK[component] if point < ship.energy[component] else "none"
                yield draw.circle(left + 90 + step * point, y, step / 3, fill, stroke=draw.LINE)

"""The hex map. A cell's centre is at 40 (q + r / 2), 20 √3 r."""

from collections.abc import Iterator
from math import atan2, degrees, hypot, sqrt

from domain.campaign.text import counted
from domain.campaign.types import Seat
from domain.games.vector import tables
from domain.games.vector.fleets import launch
from domain.games.vector.names import hull_name
from domain.games.vector.state import SIDES, Ship, Torpedo
from domain.geometry.bearings import Quadrant
from domain.geometry.hexes import Hex
from projections.games.vector import wording
from projections.games.vector.view import View
from projections.svg import drawing as draw
from projections.svg.drawing import Box, Coordinates, Label, Part, Picture, Svg

CELL = 40
ROW = CELL * sqrt(3) / 2
SIDE = CELL / sqrt(3)
QUADRANTS: dict[Quadrant, int] = {"fore": 0, "starboard": 90, "aft": 180, "port": 270}
ARC_CELLS = 4
RING = 22
LABEL_HEIGHT = 30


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
    parts: list[Part] = [
        *_grid(view, box),
        *map(asteroid, settings.asteroids),
        Coordinates(lambda n: _labels(view, n), CELL, 10),
        *(part for ship in ships for part in (fore_arc(ship), drift(ship))),
        *_markers(ships, view.round),
        *map(torpedo_marker, view.torpedoes),
    ]
    places = [centre(at) for ship in view.ships for at in (ship.at, ship.at + ship.velocity)]
    places += [centre(torpedo.at) for torpedo in view.torpedoes]
    return Picture(box, parts, Box.around(places, 4 * CELL, 4 * CELL) if places else None)


def _labels(view: View, every: int) -> Iterator[Label]:
    """Low in each cell, clear of the arrows that run through its centre."""
    for r in range(0, view.settings.height, every):
        for q in range(-(r // 2), view.settings.width - r // 2):
            if q % every == 0:
                x, y = centre(Hex(q, r))
                yield x, y + 9, f"{q},{r}"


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
        yield zone_shade(seat, Box(left, box.y, width, box.height))


def zone_shade(seat: Seat, box: Box) -> Svg:
    return draw.rect(*box, draw.colour(seat), opacity=0.1)


def asteroid(cell: Hex) -> Svg:
    rock = draw.circle(*centre(cell), 16, "#5b5348", stroke="#8a7f6d")
    return draw.thing(f"asteroid:{cell.q}:{cell.r}", rock, title=f"Asteroid at {cell}")


def fore_arc(ship: Ship) -> Svg:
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
    return draw.placed(x, y, 60 * ship.heading, wedge)


def drift(ship: Ship) -> Svg:
    if not ship.velocity.length:
        return Svg("")
    length = hypot(*centre(ship.velocity))
    return _arrow(ship.at, ship.velocity, draw.colour(ship.seat), length, dashes="5 4")


def _angle(course: Hex) -> float:
    dx, dy = centre(course)
    return degrees(atan2(dy, dx))


def _arrow(at: Hex, course: Hex, colour: str, length: float, dashes: str) -> Svg:
    shaft = draw.path("M 0 0 H", length - 6, stroke=colour, stroke_width=2, stroke_dasharray=dashes)
    head = draw.path("M", length, "0 l -10 -5 v 10 z", fill=colour)
    return draw.placed(*centre(at), _angle(course), shaft, head)


def torpedo_marker(torpedo: Torpedo) -> Svg:
    """Fill and sign tell the sides apart too, for those who cannot tell their colours."""
    (x, y), colour = centre(torpedo.at), draw.colour(torpedo.seat)
    fill = colour if torpedo.seat == SIDES[0] else draw.SPACE
    body = draw.rect(-10, -4, 20, 8, fill, rx=4, stroke=colour, stroke_width=2)
    name = wording.torpedo_name(torpedo.id)
    return draw.thing(
        wording.torpedo_key(torpedo.id),
        _arrow(torpedo.at, torpedo.course, colour, torpedo.speed * CELL, dashes="1 4"),
        draw.placed(x, y, _angle(torpedo.course), body),
        draw.centred(x, y - 14, f"{draw.symbol(torpedo.seat)}T{torpedo.id}", 11, colour),
        title=(
            f"{name}: speed {torpedo.speed}, {torpedo.damage} damage, "
            f"{counted(torpedo.fuel, 'more flight')}"
        ),
    )


def _name(ship: Ship) -> str:
    return f"{draw.symbol(ship.seat)} {draw.clipped(hull_name(ship.design.name), 10)} {ship.number}"


def _label_places(ship: Ship, x: float, y: float) -> Iterator[Box]:
    """Beside the ship if there is room, and then further off."""
    width = 7.5 * len(_name(ship))
    for gap in (RING, RING + LABEL_HEIGHT, RING + 2 * LABEL_HEIGHT):
        for left, top in (
            (gap, -RING - 2),
            (-gap - width, -RING - 2),
            (-width / 2, gap),
            (-width / 2, -gap - LABEL_HEIGHT),
            (gap, RING / 2),
            (-gap - width, RING / 2),
        ):
            yield Box(x + left, y + top, width, LABEL_HEIGHT)


def _covered(box: Box, others: list[Box]) -> float:
    return sum(max(0, each.width) * max(0, each.height) for each in map(box.overlap, others))


def _markers(ships: list[Ship], round_now: int) -> Iterator[Svg]:
    """Ships in one cell are staggered, and each label goes where it covers least."""
    offsets = [12 * [each.at for each in ships[:n]].count(ship.at) for n, ship in enumerate(ships)]
    spots = [
        (x + by, y + by)
        for (x, y), by in zip((centre(ship.at) for ship in ships), offsets, strict=True)
    ]
    taken = [Box.around([spot], RING - 2, RING - 2) for spot in spots]
    for ship, spot in zip(ships, spots, strict=True):
        taken.append(min(_label_places(ship, *spot), key=lambda box: _covered(box, taken)))
        yield marker(ship, round_now, spot, taken[-1])


def marker(
    ship: Ship, round_now: int, spot: tuple[float, float] | None = None, label: Box | None = None
) -> Svg:
    (x, y), colour, design = spot or centre(ship.at), draw.colour(ship.seat), ship.design
    label = label or next(_label_places(ship, x, y))
    near = Box(x, y, 0, 0).inside(label)
    is_far = hypot(near.x - x, near.y - y) > 1.5 * RING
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
    return draw.tag(
        "g",
        *[draw.path("M", x, y, "L", near.x, near.y, stroke=colour, opacity=0.5)] * is_far,
        draw.thing(
            wording.key(ship),
            draw.circle(x, y, RING, draw.SPACE, opacity=0.6),
            draw.placed(x, y, 60 * ship.heading, body, *shields),
            title=f"{wording.name(ship)}. {wording.sheet(ship, round_now)}",
        ),
        draw.text(label.x, label.y + 11, _name(ship), 11, colour, font_weight="bold"),
        hull_bar(label.x + 2, label.y + 15, ship),
        heat_ticks(label.x + 2, label.y + 22, ship.heat),
        *[critical_sign(label.x + 39, label.y + 21)] * bool(ship.criticals),
        *[charge_sign(label.x + 50, label.y + 21)]
        * any(wording.holds_charge(w, round_now) for w in ship.weapons),
    )


def hull_bar(x: float, y: float, ship: Ship) -> Svg:
    return draw.gauge(x, y, 28, ship.hull / ship.design.hull, draw.colour(ship.seat))


def heat_ticks(x: float, y: float, heat: int) -> Svg:
    colour = draw.ALARM if heat >= tables.OVERHEATING else draw.GOLD
    return draw.tag("g", *(draw.rect(x + 5 * n, y, 2.5, 6, colour) for n in range(heat)))


def critical_sign(x: float, y: float) -> Svg:
    return draw.centred(x, y, "!", 13, draw.ALARM, font_weight="bold")


def charge_sign(x: float, y: float) -> Svg:
    return draw.path("M", x + 2, y - 6, "l -6 7 h 3 l -1 5 l 6 -7 h -3 z", fill=draw.ICE)

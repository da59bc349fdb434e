"""The network that a viewer knows, as cards joined by their links."""

from collections.abc import Container, Iterator, Mapping
from itertools import count
from math import atan2, degrees, hypot
from typing import NamedTuple

from domain.campaign.types import Seat
from domain.games.jump.state import Card, Page, Presence, Route
from domain.geometry.hexes import DIRECTIONS, Hex
from projections.games.jump import known
from projections.games.jump.plans import courses
from projections.games.jump.view import View
from projections.svg import drawing as draw
from projections.svg.drawing import Box, Picture, Svg

WIDTH, HEIGHT = 188, 112
ACROSS, DOWN = 250, 165
Spot = tuple[float, float]


class Chart(NamedTuple):
    cards: dict[int, Card | Page]
    routes: list[Route]
    ships: dict[int, list[Presence]]
    homes: Container[int] = ()
    battles: Container[int | None] = ()
    occupied: Container[int] = ()
    jumps: Mapping[tuple[int, int], Seat] = {}
    """The jump points that sealed orders use."""
    claims: Mapping[int, Seat] = {}
    """The systems that sealed orders colonize."""


def system_key(system: int) -> str:
    return f"system:{system}"


def exit_key(system: int, number: int) -> str:
    return f"exit:{system}:{number}"


def picture(view: View) -> Picture:
    chart = _chart(view)
    if not chart.cards:
        return draw.placeholder("Only the empires know the way between the stars.")
    spots = _lay_out(chart, [books.homeworld for books in view.books])
    links = [r for r in chart.routes if not r.two_way or r.system < r.to]
    parts = [
        *(draw_link(spots[route.system], spots[route.to], route.two_way) for route in links),
        *(draw_card(chart, system, spot) for system, spot in spots.items()),
    ]
    box = Box.around(spots.values(), WIDTH / 2 + 10, HEIGHT / 2 + 10)
    busy = [spots[each.system] for each in view.battles if each.system in spots]
    busy = busy or [spots[s.system] for b in view.books for s in b.ships if s.system in spots]
    focus = Box.around(busy, ACROSS + WIDTH / 2 + 10, DOWN + HEIGHT / 2 + 10) if busy else None
    return Picture(box, parts, focus, opens_whole=True)


def _chart(view: View) -> Chart:
    cards = known.cards(view)
    routes = [route for books in view.books for route in books.routes]
    ships: dict[int, list[Presence]] = {}
    for books in view.books:
        for system in dict.fromkeys(ship.system for ship in books.ships):
            hulls = (ship.hull for ship in books.ships if ship.system == system)
            ships.setdefault(system, []).append(Presence.of(books.seat, hulls))
    if view.index_box is not None:
        box = {card.system: card for card in view.index_box}
        links = {(route.system, route.exit): route for route in routes}
        for card in view.index_box:
            for number, to in enumerate(card.exits, start=1):
                if to:
                    two_way = card.system in box[to].exits
                    links.setdefault((card.system, number), Route(card.system, number, to, two_way))
        routes = list(links.values())
    for system, each in cards.items():
        others = list(each.rivals) if isinstance(each, Page) else []
        others += [Presence.of(None, each.neutrals.ships)] if each.neutrals else []
        ships[system] = ships.get(system, []) + others
    return Chart(
        cards,
        routes,
        ships,
        {books.homeworld for books in view.books},
        {battle.system for battle in view.battles},
        {page.system for books in view.books for page in books.notebook if page.occupied},
        *_ordered(view),
    )


def _ordered(view: View) -> tuple[dict[tuple[int, int], Seat], dict[int, Seat]]:
    jumps: dict[tuple[int, int], Seat] = {}
    claims: dict[int, Seat] = {}
    for books in view.books:
        if books.orders and view.stage == "orders":
            for course in courses(known.as_empire(books), books.orders):
                jumps |= {
                    (leg.start.system, leg.exit): books.seat for leg in course.legs if leg.start
                }
                if course.order.colonize and course.end:
                    claims[course.end.system] = books.seat
    return jumps, claims


def _lay_out(chart: Chart, homes: list[int]) -> dict[int, Spot]:
    """Each system goes beside the one that it was found from, so new ones move no others."""
    cells: dict[int, Hex] = {}

    def place(system: int, near: Hex) -> None:
        if system not in cells and system in chart.cards:
            taken = set(cells.values())
            free = next(
                ring for n in count() if (ring := [c for c in _ring(near, n) if c not in taken])
            )
            cells[system] = min(free, key=lambda c: sum(c + step in taken for step in DIRECTIONS))

    for n, home in enumerate(homes):
        place(home, Hex(4 * (n % 4) - 2 * (n // 4), 4 * (n // 4)))
    for route in chart.routes:
        place(route.system, cells.get(route.to, Hex(0, 0)))
        place(route.to, cells.get(route.system, Hex(0, 0)))
    for system in chart.cards:
        place(system, Hex(0, 0))
    return {system: (ACROSS * (c.q + c.r / 2), DOWN * c.r) for system, c in cells.items()}


def _ring(middle: Hex, radius: int) -> list[Hex]:
    span = range(-radius, radius + 1)
    return [middle + Hex(q, r) for r in span for q in span if Hex(q, r).length == radius]


def draw_link(start: Spot, end: Spot, two_way: bool) -> Svg:
    """A long link bows, so that it does not seem to stop at the cards between."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    bow = 0.3 if hypot(dx, dy) > 1.1 * ACROSS else 0
    bend = (start[0] + dx / 2 - dy * bow, start[1] + dy / 2 + dx * bow)
    colour = draw.DIM if two_way else draw.GOLD
    line = draw.path("M", *start, "Q", *bend, *end, stroke=colour, stroke_width=2.5, opacity=0.75)
    if two_way:
        return line
    dx, dy = end[0] - bend[0], end[1] - bend[1]
    back = 1 / max(abs(dx) / (WIDTH / 2 + 3), abs(dy) / (HEIGHT / 2 + 3))
    head = draw.path("M 0 0 l -18 -9 v 18 z", fill=colour)
    tip = draw.placed(end[0] - dx * back, end[1] - dy * back, degrees(atan2(dy, dx)), head)
    return draw.tag("g", line, tip, data_one_way="true")


def draw_card(chart: Chart, system: int, spot: Spot) -> Svg:
    card, left, top = chart.cards[system], spot[0] - WIDTH / 2, spot[1] - HEIGHT / 2
    seen_turn = card.seen_turn if isinstance(card, Page) else None
    facts = [
        "? EU" if card.eu is None else f"{card.eu} EU",
        *["home"] * (system in chart.homes),
        *["starport"] * bool(card.starport),
        *["battle"] * (system in chart.battles),
        *[f"seen turn {seen_turn}"] * (seen_turn is not None),
    ]
    owner = f"{draw.symbol(card.owner)} " if card.owner else ""
    heading = draw.clipped(
        f"{owner}{system} {card.name}" if card.name else f"{owner}System {system}", 19
    )
    colour = draw.colour(card.owner)
    ink = colour if card.owner else draw.INK
    face = draw.thing(
        system_key(system),
        draw.rect(
            left, top, WIDTH, HEIGHT, draw.PANEL,
            rx=8, stroke=colour, stroke_width=2, stroke_dasharray="6 4" if seen_turn else None,
        ),
        draw.text(left + 10, top + 22, heading, 15, ink, font_weight="bold"),
        draw.text(left + 10, top + 40, " · ".join(facts), 11, draw.DIM),
        *_forces(chart.ships[system], left + 10, top + 57),
        *_tags(chart, system, left, top),
        title=" ".join([card.name or f"System {system}", *card.notes]),
    )  # fmt: skip
    return draw.tag("g", face, *_exits(chart, card, left + 8, top + HEIGHT - 28))


def _tags(chart: Chart, system: int, left: float, top: float) -> Iterator[Svg]:
    """They sit on the card's top edge."""
    tags = [("occupied", draw.ALARM)] * (system in chart.occupied)
    if system in chart.claims:
        tags.append(("colonize", draw.colour(chart.claims[system])))
    for n, (word, colour) in enumerate(tags):
        x = left + WIDTH - 72 * (n + 1)
        yield draw.rect(x, top - 8, 66, 16, colour, rx=8)
        yield draw.centred(x + 33, top, word, 11, draw.SPACE, font_weight="bold")


def _forces(sides: list[Presence], x: float, y: float) -> Iterator[Svg]:
    for n, side in enumerate(sides[:4]):
        counts = (
            (side.capital, "capital"),
            (side.cruiser, "cruiser"),
            (side.destroyer, "destroyer"),
        )
        letters = 3 if all(number for number, _ in counts) else None
        ships = ", ".join(f"{number} {kind[:letters]}" for number, kind in counts if number)
        # Alone, "3 destroyer" would be taken for three ships of the kind called Destroyer.
        ships += "-class" * ("," not in ships)
        if len(sides) > 2:
            ships = f"{sum(number for number, _ in counts)} ships"
        colour = draw.colour(side.seat) if side.seat else draw.ALARM
        yield draw.text(
            x + 88 * (n // 2), y + 16 * (n % 2), f"{draw.symbol(side.seat)} {ships}", 12, colour
        )


def _exits(chart: Chart, card: Card | Page, x: float, y: float) -> Iterator[Svg]:
    ends = {route.exit: route.to for route in chart.routes if route.system == card.system}
    for number in range(1, 1 + (card.jump_points if isinstance(card, Page) else len(card.exits))):
        left, to = x + 35 * (number - 1), ends.get(number)
        seat = chart.jumps.get((card.system, number))
        fill, ink = (
            (draw.colour(seat), draw.SPACE) if seat else (draw.SPACE, draw.DIM if to else draw.GOLD)
        )
        yield draw.thing(
            exit_key(card.system, number),
            draw.rect(left, y, 32, 21, fill, rx=10, stroke=draw.LINE if to else draw.GOLD),
            draw.centred(left + 16, y + 10, to or f"?{number}", 12, ink),
            title=f"Jump point {number}, {f'to System {to}' if to else 'unexplored'}",
        )

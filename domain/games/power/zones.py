"""The table, and where on its edge each seat deploys."""

from functools import lru_cache
from itertools import combinations

from domain.games.power.settings import Settings
from domain.games.power.tables import MIN_SEATS
from domain.geometry.measured import INCH, Area, Point


def table(settings: Settings) -> Area:
    side = settings.table_size * INCH
    return Area(Point(0, 0), Point(side, side))


def _zone(settings: Settings, edge: int, left: int) -> Area:
    """Edges are counted clockwise from the top, and `left` is measured clockwise along one."""
    side, width = settings.table_size * INCH, settings.zone_width * INCH
    corners = [Point(left, 0), Point(left + width, settings.zone_depth * INCH)]
    for _ in range(edge):
        corners = [Point(side - corner.y, corner.x) for corner in corners]
    xs, ys = sorted(c.x for c in corners), sorted(c.y for c in corners)
    return Area(Point(xs[0], ys[0]), Point(xs[1], ys[1]))


def _evenly(settings: Settings, seats: int) -> tuple[Area, ...]:
    """Clockwise from the middle of the top edge."""
    side, width = settings.table_size * INCH, settings.zone_width * INCH
    places = (divmod(side // 2 + 4 * side * n // seats, side) for n in range(seats))
    return tuple(
        _zone(settings, edge, min(max(along - width // 2, 0), side - width))
        for edge, along in places
    )


def _side_by_side(settings: Settings, seats: int) -> tuple[Area, ...]:
    """In a row in the middle of each edge, which keeps them out of the corners."""
    side, gap = settings.table_size * INCH, settings.spacing * INCH
    step, found = settings.zone_width * INCH + gap, list[Area]()
    for edge in range(4):
        abreast = (seats + 3 - edge) // 4
        left = (side - abreast * step + gap) // 2
        found += (_zone(settings, edge, left + n * step) for n in range(abreast))
    return tuple(found)


def _fit(settings: Settings, zones: tuple[Area, ...]) -> bool:
    """Zones keep their distance, or one sealed deployment could rule out another."""
    whole, gap = table(settings), settings.spacing * INCH
    return all(each.near in whole and each.far in whole for each in zones) and all(
        one.clear_of(other, gap) for one, other in combinations(zones, 2)
    )


def zones(settings: Settings, seats: int) -> tuple[Area, ...]:
    even = _evenly(settings, seats)
    return even if seats <= MIN_SEATS or _fit(settings, even) else _side_by_side(settings, seats)


@lru_cache(maxsize=256)
def room(settings: Settings) -> int:
    most = settings.seats_with_ships
    too_many = (n for n in range(MIN_SEATS + 1, most + 1) if not _fit(settings, zones(settings, n)))
    return next(too_many, most + 1) - 1

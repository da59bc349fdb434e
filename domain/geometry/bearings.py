"""Angles and lines on the hex grid, in integers, so that a case on the edge has one answer."""

from typing import Literal, TypeAlias

from domain.geometry.hexes import Hex

Quadrant: TypeAlias = Literal["fore", "aft", "port", "starboard"]


def turned(vector: Hex, sixths: int) -> Hex:
    """Clockwise, 60 degrees at a time."""
    for _ in range(sixths % 6):
        vector = Hex(-vector.r, vector.q + vector.r)
    return vector


def _ahead_and_across(heading: int, bearing: Hex) -> tuple[int, int]:
    """Twice the distance ahead, and the rows to starboard, which are √3 / 2 apart."""
    local = turned(bearing, -heading)
    return 2 * local.q + local.r, local.r


def quadrant(heading: int, bearing: Hex) -> Quadrant:
    """No cell's centre lies exactly on a 45-degree line."""
    ahead, across = _ahead_and_across(heading, bearing)
    if 3 * across**2 < ahead**2:
        return "fore" if ahead > 0 else "aft"
    return "starboard" if across > 0 else "port"


def within_30_degrees(heading: int, bearing: Hex) -> bool:
    ahead, across = _ahead_and_across(heading, bearing)
    return 3 * abs(across) <= ahead


def _dot(a: Hex, b: Hex) -> int:
    """Twice the dot product."""
    return 2 * a.q * b.q + 2 * a.r * b.r + a.q * b.r + a.r * b.q


def steered(course: Hex, bearing: Hex) -> Hex:
    """The course after a turn of up to 60 degrees towards the bearing."""
    along = _dot(course, bearing)
    if along > 0 and 4 * along**2 >= _dot(course, course) * _dot(bearing, bearing):
        return bearing
    return max(turned(course, 1), turned(course, -1), key=lambda each: _dot(each, bearing))


def line(start: Hex, course: Hex, steps: int, lean: int = 1) -> list[Hex]:
    """The cells entered along a course. `lean`, 1 or -1, picks a side along an edge."""
    scale, cells = 1000 * course.length, []
    for step in range(1, steps + 1):
        q, r = 1000 * course.q * step + lean, 1000 * course.r * step + 2 * lean
        exact = (q, r, -q - r)
        near = [(2 * part + scale) // (2 * scale) for part in exact]
        worst = max(range(3), key=lambda axis: abs(near[axis] * scale - exact[axis]))
        near[worst] -= sum(near)
        cells.append(start + Hex(near[0], near[1]))
    return cells

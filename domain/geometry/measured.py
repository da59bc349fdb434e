"""A measured table, in whole hundredths of an inch, so no range depends on rounding."""

from functools import cache
from math import isqrt
from typing import Annotated, Final

from msgspec import Meta, Struct

INCH: Final = 100

Length = Annotated[int, Meta(ge=-100_000, le=100_000, description="In hundredths of an inch.")]
Arc = Annotated[int, Meta(ge=1, le=360)]

_ONE: Final = 10**20


class Point(Struct, frozen=True, forbid_unknown_fields=True):
    """A place, from the table's top left corner, or a direction."""

    x: Length
    """Grows to the right."""
    y: Length
    """Grows downwards."""

    def __sub__(self, other: "Point") -> "Point":
        return Point(self.x - other.x, self.y - other.y)

    @property
    def squared(self) -> int:
        return self.x**2 + self.y**2

    def within(self, other: "Point", length: int) -> bool:
        return (self - other).squared <= length**2

    def distance(self, other: "Point") -> int:
        """Rounded up, so that it is over a limit exactly when the true distance is."""
        squared = (self - other).squared
        return isqrt(squared - 1) + 1 if squared else 0

    def towards(self, goal: "Point", length: int) -> "Point":
        """No further than `length` along the way to `goal`."""
        whole, way = self.distance(goal), goal - self
        if whole <= length:
            return goal
        x, y = (abs(part) * length // whole * (1 if part > 0 else -1) for part in (way.x, way.y))
        return Point(self.x + x, self.y + y)


class Area(Struct, frozen=True):
    """A rectangle, edges included."""

    near: Point
    """The top left corner, with the least `x` and `y`."""
    far: Point
    """The bottom right corner, with the greatest `x` and `y`."""

    @property
    def middle(self) -> Point:
        return Point((self.near.x + self.far.x) // 2, (self.near.y + self.far.y) // 2)

    def __contains__(self, point: Point) -> bool:
        return self.near.x <= point.x <= self.far.x and self.near.y <= point.y <= self.far.y

    def clear_of(self, other: "Area", gap: int) -> bool:
        across = max(other.near.x - self.far.x, self.near.x - other.far.x, 0)
        down = max(other.near.y - self.far.y, self.near.y - other.far.y, 0)
        return Point(across, down).squared >= max(gap, 1) ** 2


@cache
def _cosine(degrees: int) -> int:
    """In parts of `_ONE`, by its series. A float's last digit could differ between machines."""
    fine = _ONE * 10**10
    angle = 3_141592653589793238462643383279 * degrees // 180
    term = total = fine
    for n in range(2, 80, 2):
        term = -term * angle**2 // (fine**2 * n * (n - 1))
        total += term
    return (total + 10**10 // 2) // 10**10


def in_arc(facing: Point, bearing: Point, arc: int) -> bool:
    """The arc's edges count."""
    dot = facing.x * bearing.x + facing.y * bearing.y
    # Each side is the signed square of a cosine: of the bearing's angle, and of half the arc.
    edge = (_ONE + _cosine(arc)) * (1 if arc <= 180 else -1)
    return 2 * _ONE * dot * abs(dot) >= edge * facing.squared * bearing.squared


def inches(length: int) -> str:
    return f"{length / INCH:.2f}".rstrip("0").rstrip(".")

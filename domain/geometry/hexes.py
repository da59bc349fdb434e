"""A hex grid in axial coordinates. A brick grid is the same thing drawn with squares."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct

Coordinate = Annotated[int, Meta(ge=-1000, le=1000)]


class Hex(Struct, frozen=True, order=True, forbid_unknown_fields=True):
    """A cell in axial coordinates, or a step from one cell to another."""

    q: Coordinate
    """Grows to the right, and can be negative. A cell is drawn `q + r / 2` cells from the left."""
    r: Coordinate
    """Grows downwards. A cell's row, from 0 at the top."""

    def __str__(self) -> str:
        return f"({self.q}, {self.r})"

    def __add__(self, step: "Hex") -> "Hex":
        return Hex(self.q + step.q, self.r + step.r)

    def __sub__(self, start: "Hex") -> "Hex":
        return Hex(self.q - start.q, self.r - start.r)

    @property
    def length(self) -> int:
        return (abs(self.q) + abs(self.r) + abs(self.q + self.r)) // 2

    @property
    def column(self) -> int:
        return self.q + self.r // 2

    def distance(self, other: "Hex") -> int:
        dq, dr = self.q - other.q, self.r - other.r
        return (abs(dq) + abs(dr) + abs(dq + dr)) // 2


DIRECTIONS = (Hex(1, 0), Hex(0, 1), Hex(-1, 1), Hex(-1, 0), Hex(0, -1), Hex(1, -1))
"""Clockwise from the right."""


@lru_cache(maxsize=4096)
def neighbours(cell: Hex) -> tuple[Hex, ...]:
    return tuple(cell + step for step in DIRECTIONS)


def ray(start: Hex, step: Hex, length: int) -> Iterator[Hex]:
    for _ in range(length):
        start += step
        yield start


def straight_path(start: Hex, end: Hex) -> list[Hex] | None:
    """The cells entered on the way, if `end` lies in one of the six directions."""
    length = start.distance(end)
    for step in DIRECTIONS:
        if length and (start.q + step.q * length, start.r + step.r * length) == (end.q, end.r):
            return list(ray(start, step, length))
    return None

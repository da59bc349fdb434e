"""Bounding the search for an action's faults."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Final, TypeVar

from domain.campaign.errors import Faults

MOST_FAULTS: Final = 20
_Part = TypeVar("_Part")


def until_full(faults: Faults, parts: Iterable[_Part]) -> Iterator[tuple[int, _Part]]:
    """Numbered from 0. One request can list 100,000 ships, and each fault takes time to make."""
    return takewhile(lambda _: len(faults.found) < MOST_FAULTS, enumerate(parts))

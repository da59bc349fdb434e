"""Bounding the memory that large bodies and unread answers hold."""

from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from api import limits
from domain.campaign.errors import require
from infra.errors import HostError
from infra.runtime.readers import Reader


class MemoryBudget:
    def __init__(self) -> None:
        self._held = Counter[Hashable]()

    @property
    def held(self) -> int:
        return self._held[True] + self._held[False]

    @contextmanager
    def holding(self, reader: Reader, size: int) -> Iterator[None]:
        """One thing of any size is let through, so that a large answer can always be had."""
        keys = reader, (reader.campaign, reader.is_player), reader.is_player
        own, campaigns, everyones = (self._held[key] for key in keys)
        require(
            not own or own + size <= limits.HELD_BYTES_A_CALLER * reader.share,
            HostError.TOO_MUCH_AT_ONCE,
            "Too many large requests or answers of yours are under way. Let those finish first.",
        )
        require(
            campaigns < limits.HELD_BYTES_A_CAMPAIGN and everyones < limits.HELD_BYTES,
            HostError.SERVER_BUSY,
            "Too many large answers are on their way to others. Try again in a moment.",
        )
        self._held.update(dict.fromkeys(keys, size))
        try:
            yield
        finally:
            for key in keys:
                self._held[key] -= size
                if not self._held[key]:
                    del self._held[key]

"""Bounding the memory that large bodies and unread answers hold."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from api import limits
from domain.campaign.errors import require
from infra.errors import HostError
from infra.runtime.readers import Reader


class MemoryBudget:
    def __init__(self) -> None:
        self._by_reader = Counter[Reader]()
        self._of_players_or_not = Counter[bool]()

    @property
    def held(self) -> int:
        return self._of_players_or_not.total()

    @contextmanager
    def holding(self, reader: Reader, size: int) -> Iterator[None]:
        """One thing of any size is let through, so that a large answer can always be had."""
        own, everyones = self._by_reader[reader], self._of_players_or_not[reader.is_player]
        require(
            not own or own + size <= limits.HELD_BYTES_A_CALLER * reader.share,
            HostError.TOO_MUCH_AT_ONCE,
            "Too many large answers are on their way to you. Read those first.",
        )
        require(
            everyones < limits.HELD_BYTES,
            HostError.SERVER_BUSY,
            "Too many large answers are on their way to others. Try again in a moment.",
        )
        self._by_reader[reader] += size
        self._of_players_or_not[reader.is_player] += size
        try:
            yield
        finally:
            self._by_reader -= Counter({reader: size})
            self._of_players_or_not[reader.is_player] -= size

"""Handing each new record to a campaign's sockets."""

from collections import deque
from collections.abc import Callable
from itertools import islice
from typing import Final, TypeAlias

from projections.log.applied import AppliedRecord

Listener: TypeAlias = Callable[[AppliedRecord], None]

_RECENT: Final = 8


class RecordFeed:
    """It keeps the last few records, so a socket that is a little behind needs no replay."""

    def __init__(self) -> None:
        self._listeners: set[Listener] = set()
        self._recent = deque[AppliedRecord](maxlen=_RECENT)

    @property
    def has_listeners(self) -> bool:
        return bool(self._listeners)

    def subscribe(self, listener: Listener) -> None:
        self._listeners.add(listener)

    def unsubscribe(self, listener: Listener) -> None:
        self._listeners.discard(listener)

    def publish(self, applied: AppliedRecord) -> None:
        self._recent.append(applied)
        for listener in self._listeners:
            listener(applied)

    def recent(self, after: int, up_to: int) -> list[AppliedRecord] | None:
        """None if they go back further than it has kept."""
        if not self._recent or (first := self._recent[0].seq) > after + 1:
            return None
        return list(islice(self._recent, after + 1 - first, up_to + 1 - first))

    def forget_recent(self) -> None:
        self._recent.clear()

"""Handing each new record to a campaign's sockets."""

from collections import deque
from typing import Final, Protocol

from domain.campaign.errors import Refusal
from domain.campaign.types import Viewer
from projections.log.applied import AppliedRecord

_RECENT: Final = 8


class Listener(Protocol):
    @property
    def viewer(self) -> Viewer: ...

    def on_record(self, applied: AppliedRecord) -> None: ...

    def on_change(self, ending: Refusal | None) -> None:
        """Tokens may have changed with no record. An `ending` says why the feed cannot go on."""


class RecordFeed:
    """It keeps the last few records, so a socket that is a little behind needs no replay."""

    def __init__(self) -> None:
        self._listeners: set[Listener] = set()
        self.recent = deque[AppliedRecord](maxlen=_RECENT)

    @property
    def has_listeners(self) -> bool:
        return bool(self._listeners)

    @property
    def viewers(self) -> set[Viewer]:
        return {listener.viewer for listener in self._listeners}

    def subscribe(self, listener: Listener) -> None:
        self._listeners.add(listener)

    def unsubscribe(self, listener: Listener) -> None:
        self._listeners.discard(listener)

    def publish(self, applied: AppliedRecord) -> None:
        if self.recent and self.recent[-1].seq != applied.seq - 1:
            self.recent.clear()
        self.recent.append(applied)
        for listener in self._listeners:
            listener.on_record(applied)

    def changed(self, ending: Refusal | None = None) -> None:
        if ending:
            self.recent.clear()
        for listener in self._listeners:
            listener.on_change(ending)

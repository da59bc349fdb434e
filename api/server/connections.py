"""How many connections a worker holds, and which gives way when there are too many."""

import asyncio
import logging
import math
import sys
import time
from contextlib import suppress
from typing import Final

from api import limits
from infra import metrics

log = logging.getLogger(__name__)

_FILES_FOR_THE_REST: Final = 160
"""For the database, webhooks and the log."""
_WARN_EVERY_SECONDS: Final = 60


def most_that_fit(wanted: int) -> int:
    """Raise the process's limit on open files as far as is needed and allowed."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    needed = wanted + _FILES_FOR_THE_REST
    if soft != resource.RLIM_INFINITY and soft < needed:
        with suppress(ValueError, OSError):
            raised = needed if hard == resource.RLIM_INFINITY else min(needed, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
            soft = raised
        return min(wanted, max(soft // 2, soft - _FILES_FOR_THE_REST))
    return wanted


class Connections:
    def __init__(self, most: int) -> None:
        self._most = most
        self._open: set[asyncio.BaseTransport] = set()
        self._idle: dict[asyncio.Transport, None] = {}
        """Those that wait for their client, the longest waiting first."""
        self._unfinished: dict[asyncio.Transport, int] = {}
        """The bytes of each head or frame that has partly arrived, the oldest first."""
        self._unfinished_bytes = 0
        self._warned_at = -math.inf

    def admit(self, transport: asyncio.Transport) -> bool:
        """When it is full, an idle connection gives way, so holding them open locks nobody out."""
        if len(self._open) >= self._most:
            self._note_full()
            if not self._idle:
                return False
            self._drop(next(iter(self._idle)))
        self._open.add(transport)
        self.set_idle(transport, True)
        return True

    def has_room(self) -> bool:
        return len(self._open) < self._most or bool(self._idle)

    def set_idle(self, transport: asyncio.Transport, is_idle: bool) -> None:
        if is_idle and transport in self._open:
            self._idle.setdefault(transport)
        else:
            self._idle.pop(transport, None)

    def set_unfinished(self, transport: asyncio.Transport, size: int) -> None:
        """When they hold too much in all, the connection that has dawdled longest is dropped."""
        self._unfinished_bytes += size - self._unfinished.get(transport, 0)
        if not size:
            self._unfinished.pop(transport, None)
            return
        self._unfinished[transport] = size
        while self._unfinished_bytes > limits.UNFINISHED_BYTES:
            metrics.CONNECTIONS_DROPPED.labels("unsent").inc()
            self._drop(next(iter(self._unfinished)))

    def _drop(self, transport: asyncio.Transport) -> None:
        self.forget(transport)
        transport.abort()

    def forget(self, transport: asyncio.Transport) -> None:
        self.set_unfinished(transport, 0)
        self._open.discard(transport)
        self._idle.pop(transport, None)

    def _note_full(self) -> None:
        metrics.CONNECTIONS_DROPPED.labels("full").inc()
        if time.monotonic() - self._warned_at > _WARN_EVERY_SECONDS:
            self._warned_at = time.monotonic()
            log.warning("All %d connections are in use, so some are being dropped", self._most)

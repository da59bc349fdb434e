"""The server's time. A log's times never go back, so one wrong reading would stay in it."""

import logging
import time
from collections.abc import Callable
from datetime import UTC, datetime
from threading import Lock
from typing import Final, TypeAlias

log = logging.getLogger(__name__)

Clock: TypeAlias = Callable[[], datetime]

SMALLEST_JUMP: Final = 2.0
PROBATION_SECONDS: Final = 60


class SteadyClock:
    """The machine's clock, except that it follows a jump only once the jump has lasted a minute."""

    def __init__(
        self,
        wall: Callable[[], float] = time.time,
        elapsed: Callable[[], float] = time.monotonic,
    ) -> None:
        self._wall, self._elapsed, self._lock = wall, elapsed, Lock()
        self._offset = self._seen = wall() - elapsed()
        self._seen_since = 0.0

    def __call__(self) -> datetime:
        with self._lock:
            elapsed = self._elapsed()
            offset = self._wall() - elapsed
            if abs(offset - self._seen) >= SMALLEST_JUMP:
                log.warning("The machine's clock jumped by %.0f seconds", offset - self._seen)
                self._seen_since = elapsed
            self._seen = offset
            is_small = abs(offset - self._offset) < SMALLEST_JUMP
            if is_small or elapsed - self._seen_since >= PROBATION_SECONDS:
                self._offset = offset
            return datetime.fromtimestamp(elapsed + self._offset, UTC)


system_clock: Final[Clock] = SteadyClock()

"""Keeping background work running, and knowing when it has failed."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Final

from infra import metrics

log = logging.getLogger(__name__)

RESTART_SECONDS: Final = 1
REMEMBERED_SECONDS: Final = 90


class Supervisor:
    def __init__(self) -> None:
        self._failed_at: dict[str, float] = {}

    @property
    def failing(self) -> list[str]:
        """The tasks that have failed lately."""
        since = time.monotonic() - REMEMBERED_SECONDS
        return sorted(name for name, at in self._failed_at.items() if at > since)

    def note_failure(self, name: str, what: str) -> None:
        """Call it while the exception is being handled."""
        log.exception("%s", what, extra={"fields": {"task": name}})
        metrics.BACKGROUND_FAILURES.labels(name).inc()
        self._failed_at[name] = time.monotonic()

    async def keep_running(self, name: str, run: Callable[[], Awaitable[object]]) -> None:
        """Until it is cancelled, or `run` returns."""
        metrics.BACKGROUND_FAILURES.labels(name)
        while True:
            try:
                await run()
            except Exception:
                self.note_failure(name, f"The background task {name} failed, and is restarted")
                await asyncio.sleep(RESTART_SECONDS)
            else:
                return

"""Letting many callers share one run of the same check."""

import asyncio
from collections.abc import Awaitable, Callable


class Coalescer:
    """A caller gets a run that began after it asked. At most one runs at a time."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._begun = self._finished = 0

    async def run(self, work: Callable[[], Awaitable[None]]) -> None:
        asked_after = self._begun
        async with self._lock:
            if self._finished <= asked_after:
                self._begun += 1
                await work()
                self._finished = self._begun

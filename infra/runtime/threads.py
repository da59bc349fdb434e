"""The threads that keep slow work off the event loop. Each kind has its own, so none queues behind
another. Short queries go on the loop's default threads, and commits on the writer's.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from time import perf_counter
from typing import Final, TypeVar

from infra.history.reader import History, SnapshotMissing
from infra.polling import cancel_all

log = logging.getLogger(__name__)

T = TypeVar("T")

SLICE_SECONDS: Final = 0.01


class Lane(ThreadPoolExecutor):
    async def run(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self, work)

    async def run_steps(self, steps: Iterator[object]) -> None:
        """Long work goes to the back of the queue after each slice of time."""
        while await self.run(lambda: _one_slice(steps)):
            pass


def _one_slice(steps: Iterator[object]) -> bool:
    """Whether there may be more."""
    ends = perf_counter() + SLICE_SECONDS
    return any(perf_counter() > ends for _ in steps)


class Threads:
    def __init__(self) -> None:
        # A campaign decides one request at a time, so with this many none waits for another.
        self.deciding = Lane(32, "deciding")
        self.loading = Lane(2, "loading")
        self.players = Lane(2, "players")
        self.spectators = Lane(1, "spectators")
        self.players_pngs = Lane(1, "players-pngs")
        self.spectators_pngs = Lane(1, "spectators-pngs")
        self.access = Lane(2, "access")
        """Writing keys, grants and webhooks, which can wait for the store's lock."""
        self.bots = Lane(2, "bots")
        self.hard_bots = Lane(1, "hard-bots")
        self.upkeep = Lane(1, "upkeep")
        """Rebuilds, notifications, and the operator's lists and deletions."""
        self._rebuilds: dict[str, asyncio.Task[None]] = {}

    async def with_snapshots(self, attempt: Callable[[], Awaitable[T]]) -> T:
        """If a snapshot turns out to be lost, wait for a rebuild and try once more."""
        try:
            return await attempt()
        except SnapshotMissing as missing:
            history = missing.history
        if history.id not in self._rebuilds:
            self._rebuilds[history.id] = asyncio.create_task(self._rebuild(history))
        await asyncio.shield(self._rebuilds[history.id])
        return await attempt()

    async def _rebuild(self, history: History) -> None:
        log.warning("Rebuilding the caches of campaign %s", history.id)
        try:
            await self.upkeep.run_steps(history.rebuild_steps())
        finally:
            del self._rebuilds[history.id]

    async def close(self) -> None:
        await cancel_all(self._rebuilds.values())
        lanes = self.deciding, self.loading, self.players, self.spectators, self.bots, self.upkeep
        for lane in (*lanes, self.hard_bots, self.access, self.players_pngs, self.spectators_pngs):
            await asyncio.to_thread(lane.shutdown, cancel_futures=True)

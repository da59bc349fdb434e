"""Committing records, off the event loop."""

import asyncio
from collections.abc import Sequence
from queue import SimpleQueue
from threading import Thread
from typing import Final, NamedTuple, TypeAlias

from infra.store.base import Store
from infra.store.errors import Busy, StoreDown
from infra.store.rows import Append

_Job: TypeAlias = tuple[Sequence[Append], asyncio.Future[None]]


_THREADS_IF_SHARED: Final = 4


class _Group(NamedTuple):
    jobs: list[_Job]
    is_apart: bool = False
    """Whether the next group need not wait for it."""


class _Commit(asyncio.Future[None]):
    def cancel(self, msg: object = None) -> bool:
        """A write cannot be called back, so a cancelled task first waits for its outcome."""
        return False


class Writer:
    """It commits whatever has queued up from all campaigns together, for one flush of the disk.

    If a group is refused, each of its commits is tried alone. A shared store has more threads for
    those, so that no campaign waits for another's lock.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._queue: SimpleQueue[_Group | None] = SimpleQueue()
        self._waiting: list[_Job] = []
        self._busy = False
        self._unfinished: set[asyncio.Future[None]] = set()
        threads = range(_THREADS_IF_SHARED if store.shared else 1)
        self._threads = [Thread(target=self._run, name="writer", daemon=True) for _ in threads]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def commit(self, *appends: Append, alone: bool = False) -> asyncio.Future[None]:
        """All or none. The future is done once the records are on disk."""
        self._unfinished.add(done := _Commit())
        if alone or (self._store.shared and any(each.waits_for_answers for each in appends)):
            self._queue.put(_Group([(appends, done)], is_apart=True))
        else:
            if not (self._waiting or self._busy):
                done.get_loop().call_soon(self._queue_waiting)
            self._waiting.append((appends, done))
        return done

    def _queue_waiting(self) -> None:
        jobs, self._waiting, self._busy = self._waiting, [], bool(self._waiting)
        if jobs:
            self._queue.put(_Group(jobs))

    async def close(self) -> None:
        if self._unfinished:
            await asyncio.wait(self._unfinished)
        for _ in self._threads:
            self._queue.put(None)
        for thread in self._threads:
            await asyncio.to_thread(thread.join)

    def _run(self) -> None:
        while group := self._queue.get():
            error: Exception | None = None
            try:
                self._store.append([append for appends, _ in group.jobs for append in appends])
            except Exception as failure:
                error = failure
            group.jobs[0][1].get_loop().call_soon_threadsafe(self._finish, group, error)

    def _finish(self, group: _Group, error: Exception | None) -> None:
        is_uncertain = isinstance(error, StoreDown) and not isinstance(error, Busy)
        for job in group.jobs:
            if not error:
                job[1].set_result(None)
            elif is_uncertain or len(group.jobs) == 1:
                job[1].set_exception(error)
            else:
                # One campaign's fault has rolled the group back, and the others must still commit.
                self._queue.put(_Group([job], is_apart=True))
                continue
            self._unfinished.remove(job[1])
        if not group.is_apart:
            self._queue_waiting()

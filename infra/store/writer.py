"""Committing records, off the event loop."""

import asyncio
from collections.abc import Sequence
from queue import SimpleQueue
from threading import Thread
from typing import Final, TypeAlias

from infra.store.base import Store
from infra.store.errors import StoreDown
from infra.store.rows import Append

_Job: TypeAlias = tuple[Sequence[Append], asyncio.Future[None]]


_THREADS_IF_SHARED: Final = 4


class _Commit(asyncio.Future[None]):
    def cancel(self, msg: object = None) -> bool:
        """A write cannot be called back, so a cancelled task first waits for its outcome."""
        return False


class Writer:
    """On SQLite, one thread commits whatever has queued up, for one flush of the disk.

    On a shared store each commit stands alone, so that no campaign waits for another's lock.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._queue: SimpleQueue[list[_Job] | None] = SimpleQueue()
        self._waiting: list[_Job] = []
        self._busy = False
        threads = range(_THREADS_IF_SHARED if store.shared else 1)
        self._threads = [Thread(target=self._run, name="writer", daemon=True) for _ in threads]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def commit(self, *appends: Append) -> asyncio.Future[None]:
        """All or none. The future is done once the records are on disk."""
        done = _Commit()
        if self._store.shared:
            self._queue.put([(appends, done)])
        else:
            if not (self._waiting or self._busy):
                done.get_loop().call_soon(self._queue_waiting)
            self._waiting.append((appends, done))
        return done

    def _queue_waiting(self) -> None:
        jobs, self._waiting, self._busy = self._waiting, [], bool(self._waiting)
        if jobs:
            self._queue.put(jobs)

    async def close(self) -> None:
        self._queue_waiting()
        for _ in self._threads:
            self._queue.put(None)
        for thread in self._threads:
            await asyncio.to_thread(thread.join)

    def _run(self) -> None:
        while jobs := self._queue.get():
            errors = self._write([appends for appends, _ in jobs])
            jobs[0][1].get_loop().call_soon_threadsafe(self._finish, jobs, errors)

    def _write(self, groups: list[Sequence[Append]]) -> list[Exception | None]:
        try:
            self._store.append([append for group in groups for append in group])
        except Exception as error:
            if not isinstance(error, StoreDown) and len(groups) > 1:
                # One campaign's fault has rolled the group back, and the others must still commit.
                return [self._write([group])[0] for group in groups]
            return [error] * len(groups)
        return [None] * len(groups)

    def _finish(self, jobs: list[_Job], errors: list[Exception | None]) -> None:
        self._queue_waiting()
        for (_, done), error in zip(jobs, errors, strict=True):
            if error:
                done.set_exception(error)
            else:
                done.set_result(None)

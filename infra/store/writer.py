"""Committing records, off the event loop."""

import asyncio
from collections.abc import Sequence
from queue import SimpleQueue
from threading import Thread
from typing import Final, TypeAlias

from infra.store.base import Store
from infra.store.rows import Append, Conflict

_Job: TypeAlias = tuple[Sequence[Append], asyncio.Future[None]]


_THREADS_IF_SHARED: Final = 4


class Writer:
    """On SQLite, one thread commits whatever has queued up, for one flush of the disk.

    On a shared store each commit stands alone, so that no campaign waits for another's lock.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._loop = asyncio.get_running_loop()
        self._queue: SimpleQueue[_Job | None] = SimpleQueue()
        threads = range(_THREADS_IF_SHARED if store.shared else 1)
        self._threads = [Thread(target=self._run, name="writer", daemon=True) for _ in threads]
        for thread in self._threads:
            thread.start()

    def commit(self, *appends: Append) -> asyncio.Future[None]:
        """All or none. The future is done once the records are on disk."""
        done: asyncio.Future[None] = self._loop.create_future()
        self._queue.put((appends, done))
        return done

    async def close(self) -> None:
        for _ in self._threads:
            self._queue.put(None)
        for thread in self._threads:
            await asyncio.to_thread(thread.join)

    def _run(self) -> None:
        closing = False
        while not closing:
            waiting = [self._queue.get()]
            while not (self._store.shared or self._queue.empty()):
                waiting.append(self._queue.get())
            closing = None in waiting
            if jobs := [job for job in waiting if job]:
                errors = self._write([appends for appends, _ in jobs])
                self._loop.call_soon_threadsafe(_announce, jobs, errors)

    def _write(self, groups: list[Sequence[Append]]) -> list[Exception | None]:
        try:
            self._store.append([[append for group in groups for append in group]])
        except Exception as error:
            if isinstance(error, Conflict) and len(groups) > 1:
                # One campaign's clash has rolled the group back, and the others must still commit.
                return [self._write([group])[0] for group in groups]
            return [error] * len(groups)
        return [None] * len(groups)


def _announce(jobs: list[_Job], errors: list[Exception | None]) -> None:
    for (_, done), error in zip(jobs, errors, strict=True):
        if done.cancelled():
            continue
        if error:
            done.set_exception(error)
        else:
            done.set_result(None)

"""Group commit: one thread writes whatever has queued up, for one flush of the disk."""

import asyncio
from collections.abc import Sequence
from queue import SimpleQueue
from threading import Thread
from typing import TypeAlias

from infra.store.base import Store
from infra.store.rows import Append, Conflict

_Job: TypeAlias = tuple[Sequence[Append], asyncio.Future[None]]


class Writer:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._loop = asyncio.get_running_loop()
        self._queue: SimpleQueue[_Job | None] = SimpleQueue()
        self._thread = Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def commit(self, *appends: Append) -> asyncio.Future[None]:
        """All or none. The future is done once the records are on disk."""
        done: asyncio.Future[None] = self._loop.create_future()
        self._queue.put((appends, done))
        return done

    async def close(self) -> None:
        self._queue.put(None)
        await asyncio.to_thread(self._thread.join)

    def _run(self) -> None:
        closing = False
        while not closing:
            waiting = [self._queue.get()]
            while not self._queue.empty():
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

"""Group commit: one thread writes whatever has queued up, for one flush of the disk."""

import asyncio
from queue import SimpleQueue
from threading import Thread
from typing import TypeAlias

from infra.store.rows import Append, Conflict
from infra.store.sqlite import Store

_Job: TypeAlias = tuple[Append, asyncio.Future[None]]


class Writer:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._loop = asyncio.get_running_loop()
        self._queue: SimpleQueue[_Job | None] = SimpleQueue()
        self._thread = Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def commit(self, append: Append) -> asyncio.Future[None]:
        """The future is done once the record is on disk."""
        done: asyncio.Future[None] = self._loop.create_future()
        self._queue.put((append, done))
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
                errors = self._write([append for append, _ in jobs])
                self._loop.call_soon_threadsafe(_announce, jobs, errors)

    def _write(self, appends: list[Append]) -> list[Exception | None]:
        try:
            self._store.append([appends])
        except Exception as error:
            if isinstance(error, Conflict) and len(appends) > 1:
                # One campaign's clash has rolled the group back, and the others must still commit.
                return [self._write([append])[0] for append in appends]
            return [error] * len(appends)
        return [None] * len(appends)


def _announce(jobs: list[_Job], errors: list[Exception | None]) -> None:
    for (_, done), error in zip(jobs, errors, strict=True):
        if done.cancelled():
            continue
        if error:
            done.set_exception(error)
        else:
            done.set_result(None)

"""Background work that the store says is due, with one task at a time for each job."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable, Iterable
from contextlib import suppress
from typing import Final, Generic, TypeVar

from infra.store.errors import Conflict, StoreDown

log = logging.getLogger(__name__)

JobT = TypeVar("JobT", bound=Hashable)

POLL_SECONDS: Final = 0.25
PAUSE_AFTER_FAULT: Final = 60


class PollingWorker(Generic[JobT]):
    """A job that is put in `wakeups` starts at once, without waiting for the next poll."""

    def __init__(
        self,
        due: Callable[[], Awaitable[Iterable[JobT]]],
        work: Callable[[JobT], Awaitable[None]],
        at_a_time: int,
        wakeups: asyncio.Queue[JobT] | None = None,
    ) -> None:
        self.wakeups = wakeups or asyncio.Queue[JobT]()
        self._due, self._work, self._at_a_time = due, work, at_a_time
        self._working: dict[JobT, asyncio.Task[None]] = {}
        self._paused: set[JobT] = set()

    async def run(self) -> None:
        """Until it is cancelled."""
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._poll())
                while True:
                    self._start(await self.wakeups.get())
        finally:
            await cancel_all(self._working.values())

    def _start(self, job: JobT) -> None:
        if job not in self._working and job not in self._paused:
            self._working[job] = asyncio.create_task(self._do(job))

    async def _poll(self) -> None:
        while True:
            with suppress(StoreDown, Conflict):
                for job in await self._due():
                    while len(self._working) >= self._at_a_time:
                        await asyncio.wait(
                            self._working.values(), return_when=asyncio.FIRST_COMPLETED
                        )
                    self._start(job)
            await asyncio.sleep(POLL_SECONDS)

    async def _do(self, job: JobT) -> None:
        try:
            await self._work(job)
        except (StoreDown, Conflict) as error:
            log.warning("Work on %s waits for the store: %s", job, error)
        except Exception:
            log.exception("Work on %s failed", job)
            self._paused.add(job)
            asyncio.get_running_loop().call_later(PAUSE_AFTER_FAULT, self._paused.discard, job)
        finally:
            del self._working[job]


async def cancel_all(tasks: Iterable[asyncio.Task[None]]) -> None:
    tasks = list(tasks)
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)

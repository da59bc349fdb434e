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
REST_AFTER_FAULT: Final = 60


class PollingWorker(Generic[JobT]):
    def __init__(
        self,
        due: Callable[[], Awaitable[Iterable[JobT]]],
        work: Callable[[JobT], Awaitable[None]],
        most: int,
    ) -> None:
        self._due, self._work, self._most = due, work, most
        self._working: dict[JobT, asyncio.Task[None]] = {}
        self._resting: set[JobT] = set()
        self._watch = asyncio.create_task(self._keep_watch())

    def start(self, job: JobT) -> None:
        if job not in self._working and job not in self._resting and not self._watch.cancelling():
            self._working[job] = asyncio.create_task(self._do(job))

    async def close(self) -> None:
        tasks = [self._watch, *self._working.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _keep_watch(self) -> None:
        while True:
            with suppress(StoreDown, Conflict):
                for job in await self._due():
                    while len(self._working) >= self._most:
                        await asyncio.wait(
                            self._working.values(), return_when=asyncio.FIRST_COMPLETED
                        )
                    self.start(job)
            await asyncio.sleep(POLL_SECONDS)

    async def _do(self, job: JobT) -> None:
        try:
            await self._work(job)
        except (StoreDown, Conflict) as error:
            log.warning("Work on %s waits for the store: %s", job, error)
        except Exception:
            log.exception("Work on %s failed", job)
            self._resting.add(job)
            asyncio.get_running_loop().call_later(REST_AFTER_FAULT, self._resting.discard, job)
        finally:
            del self._working[job]

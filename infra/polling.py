"""Background work that the store says is due, with one task at a time for each job."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Hashable, Iterable
from contextlib import suppress
from typing import Final, Generic, TypeVar

from domain.campaign.errors import Refusal
from infra.errors import HostError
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
        at_a_time: float = math.inf,
        wakeups: asyncio.Queue[JobT] | None = None,
    ) -> None:
        self.wakeups = wakeups or asyncio.Queue[JobT]()
        self._due, self._work, self._at_a_time = due, work, at_a_time
        self._poll_seconds = POLL_SECONDS
        self._working: dict[JobT, asyncio.Task[None]] = {}
        self._paused: set[JobT] = set()

    async def run(self, on_failure: Callable[[str], None]) -> None:
        """Until it is cancelled. A job that fails is reported, and tried again later."""
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._poll(on_failure))
                while True:
                    self._start(await self.wakeups.get(), on_failure)
        finally:
            await cancel_all(self._working.values())
            self._working.clear()

    def _start(self, job: JobT, on_failure: Callable[[str], None]) -> None:
        if job not in self._working and job not in self._paused:
            self._working[job] = asyncio.create_task(self._do(job, on_failure))

    async def _poll(self, on_failure: Callable[[str], None]) -> None:
        while True:
            with suppress(StoreDown, Conflict):
                for job in await self._due():
                    while len(self._working) >= self._at_a_time:
                        await asyncio.wait(
                            self._working.values(), return_when=asyncio.FIRST_COMPLETED
                        )
                    self._start(job, on_failure)
            await asyncio.sleep(self._poll_seconds)

    async def _do(self, job: JobT, on_failure: Callable[[str], None]) -> None:
        try:
            await self._work(job)
        except (StoreDown, Conflict) as error:
            log.warning("Work on %s waits for the store: %s", job, error)
        except Exception as error:
            reason = error.reason if isinstance(error, Refusal) else None
            if reason is HostError.UNKNOWN_CAMPAIGN:
                return  # It has been deleted meanwhile.
            if reason is HostError.GAME_NOT_INSTALLED:
                log.info("Work on %s waits for its game to be installed", job)
            else:
                on_failure(f"Work on {job} failed")
            self._paused.add(job)
            asyncio.get_running_loop().call_later(PAUSE_AFTER_FAULT, self._paused.discard, job)
        finally:
            del self._working[job]


async def cancel_all(tasks: Iterable[asyncio.Task[None]]) -> None:
    tasks = list(tasks)
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)

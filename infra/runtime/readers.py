"""Taking turns to read. Players and spectators have separate threads. On each, the campaigns take
turns, and within a campaign its callers do.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable, Hashable, Iterable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Final, NamedTuple, TypeAlias, TypeVar
from weakref import WeakValueDictionary

from domain.campaign.errors import Refusal, require
from infra.byte_cache import ByteCache
from infra.errors import HostError
from infra.history.log_view import LogView
from infra.runtime.session import CampaignSession
from infra.runtime.threads import Lane, Threads

T = TypeVar("T")

Read: TypeAlias = Callable[[LogView], Iterable[bytes]]
"""Yields its answer in pieces, which may be empty. Between pieces, others can have a turn."""

READS_A_CALLER: Final = 64
SPECTATORS_SHARE: Final = 4
"""One address can be a room full of spectators, so it gets this many callers' allowances."""
READS_A_LANE: Final = 2048
WAIT_SECONDS: Final = 5
PNG_WAIT_SECONDS: Final = 20
"""For the PNGs of others. It is longer than any one of them is given."""
_AT_ONCE_IN_A_CAMPAIGN: Final = 2
_SHARED_AT_ONCE: Final = 4
_CACHE_BYTES: Final = 16 * 1024**2


class Reader(NamedTuple):
    """Who a request counts against: a seat, an organiser, or the outsiders at one address."""

    campaign: str
    name: str
    is_player: bool

    @property
    def share(self) -> int:
        return SPECTATORS_SHARE if self.campaign and not self.is_player else 1

    def __str__(self) -> str:
        return f"{self.campaign}:{self.name}"


class Queue(NamedTuple):
    """A read that is not through it `seconds` after it was asked for is refused."""

    key: Hashable
    at_once: int
    seconds: float


class Readers:
    def __init__(self, threads: Threads) -> None:
        self._threads = threads
        self._queues = WeakValueDictionary[Hashable, asyncio.Semaphore]()
        self._waiting = Counter[Hashable]()
        self._answers = ByteCache(_CACHE_BYTES)

    async def run(self, reader: Reader, work: Callable[[], T]) -> T:
        async with self.turn(reader) as lane:
            return await lane.run(work)

    async def read(
        self,
        reader: Reader,
        session: CampaignSession,
        read: Read,
        question: Hashable,
        *,
        may_refuse: bool = True,
    ) -> bytes:
        """Spectators who ask the same `question` of the same log share one answer.

        A socket has one read at a time, so it waits however long the queue is.
        """
        is_shared = not reader.is_player

        def key() -> Hashable:
            return session.head_hash, session.campaign.closed, question

        async def attempt() -> bytes:
            async with self.turn(reader, may_refuse=may_refuse) as lane:
                if is_shared and (answer := self._answers.get(key())):
                    return answer
                asked, log, pieces = key(), session.log_view(), list[bytes]()

                def steps() -> Iterator[None]:
                    for piece in read(log):
                        pieces.append(piece)
                        yield

                await lane.run_steps(steps())
                answer = b"".join(pieces)
                if is_shared:
                    self._answers.put(asked, answer)
                return answer

        if is_shared and self._answers.get(key()):
            await self._pace(reader)
            if answer := self._answers.get(key()):
                return answer
        return await self._threads.with_snapshots(attempt)

    async def _pace(self, reader: Reader) -> None:
        """A shared answer needs no thread, but sending it to a whole crowd would stall the loop."""
        queue = self._queues.setdefault(reader.campaign, asyncio.Semaphore(_SHARED_AT_ONCE))
        async with queue:
            await asyncio.sleep(0)

    async def stream(
        self, reader: Reader, pieces: Iterator[bytes], chunk_bytes: int
    ) -> AsyncIterator[bytes]:
        """For an answer of any length. It gives up its turn while the client reads each chunk."""

        def fill(chunk: bytearray) -> Iterator[None]:
            for piece in pieces:
                chunk += piece
                if len(chunk) >= chunk_bytes:
                    return
                yield

        while True:
            # It has begun its answer, so it can no longer be refused.
            async with self.turn(reader, may_refuse=False) as lane:
                await lane.run_steps(fill(chunk := bytearray()))
            if not chunk:
                return
            yield bytes(chunk)

    def _lane_and_queues(self, reader: Reader) -> tuple[Lane, list[Queue]]:
        lane = self._threads.players if reader.is_player else self._threads.spectators
        return lane, [
            Queue(reader, 1, WAIT_SECONDS),
            Queue((reader.campaign, lane), _AT_ONCE_IN_A_CAMPAIGN, WAIT_SECONDS),
        ]

    @asynccontextmanager
    async def turn(self, reader: Reader, *, may_refuse: bool = True) -> AsyncIterator[Lane]:
        (lane, queues), began = self._lane_and_queues(reader), asyncio.get_running_loop().time()
        if may_refuse:
            self._require_room(reader, lane)
        self._waiting.update((reader, lane))
        try:
            async with AsyncExitStack() as held:
                try:
                    for key, at_once, seconds in queues:
                        queue = self._queues.setdefault(key, asyncio.Semaphore(at_once))
                        async with asyncio.timeout_at(began + seconds if may_refuse else None):
                            await held.enter_async_context(queue)
                except TimeoutError:
                    raise _busy() from None
                yield lane
        finally:
            self._waiting.subtract((reader, lane))
            if not self._waiting[reader]:
                del self._waiting[reader]

    def _require_room(self, reader: Reader, lane: Lane) -> None:
        most = READS_A_CALLER * reader.share
        require(
            self._waiting[reader] < most,
            HostError.TOO_MUCH_AT_ONCE,
            f"You have {most} reads waiting. Let those finish first.",
        )
        # Whoever has nothing waiting is let in, so that others' queues cannot shut them out.
        if self._waiting[lane] >= READS_A_LANE and self._waiting[reader]:
            raise _busy()


class PngReaders(Readers):
    """A PNG can take seconds, so it has queues and threads that no other read waits for."""

    def _lane_and_queues(self, reader: Reader) -> tuple[Lane, list[Queue]]:
        lane = self._threads.players_pngs if reader.is_player else self._threads.spectators_pngs
        return lane, [
            Queue(reader, 1, WAIT_SECONDS),
            Queue((reader.campaign, lane), 1, PNG_WAIT_SECONDS),
            Queue(lane, 1, PNG_WAIT_SECONDS),
        ]


def _busy() -> Refusal:
    return Refusal(HostError.SERVER_BUSY, "Too many reads are waiting. Try again in a moment.")

"""Everything that one server process holds. Tests wire it together here too."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from domain.campaign.errors import Refusal, require
from domain.campaign.text import counted
from infra import metrics
from infra.auth.credentials import NewCampaignTokens
from infra.auth.keys import PlayerKeys
from infra.auth.signing import Signer
from infra.clock import Clock
from infra.coordination.sync import SessionSync
from infra.errors import HostError
from infra.history.reader import unknown_campaign
from infra.links import Links
from infra.polling import PollingWorker, cancel_all
from infra.runtime.cache import SessionCache
from infra.runtime.caps import Caps
from infra.runtime.coalescing import Coalescer
from infra.runtime.creation import new_campaign
from infra.runtime.readers import PngReaders, Reader, Readers
from infra.runtime.session import Services
from infra.runtime.threads import Threads
from infra.scheduler.bots import Bots
from infra.scheduler.scheduler import Scheduler, no_lease
from infra.store.base import Store
from infra.store.deletion import begin_deletion, finish_deletion, unfinished_deletions
from infra.store.errors import StoreDown
from infra.store.rows import Append
from infra.store.writer import Writer
from infra.supervision import Supervisor
from infra.webhooks.dispatcher import WebhookDispatcher
from infra.webhooks.outbox import Outbox
from infra.webhooks.safe_client import SafeHttpClient
from projections.game import AnyGame

if TYPE_CHECKING:
    from infra.coordination.redis import RedisCoordinator


def _connect_redis(url: str, host_key: str) -> "RedisCoordinator":
    # Imported only now, to spare a lone server the client's start-up time and memory.
    from infra.coordination.redis import RedisCoordinator

    return RedisCoordinator(url, host_key)


class Runtime:
    def __init__(
        self,
        store: Store,
        games: Mapping[str, AnyGame],
        clock: Clock,
        http_client: SafeHttpClient | None = None,
        redis: str | None = None,
        caps: Caps | None = None,
        public_url: str | None = None,
    ) -> None:
        self.store, self.games, self.clock = store, games, clock
        self.caps, self.links = caps or Caps(), Links(public_url)
        self.signer = Signer(store.signing_key())
        self.coordinator = _connect_redis(redis, self.signer.public_key) if redis else None
        self.http_client = http_client or SafeHttpClient()
        self.outbox, self.keys = Outbox(store), PlayerKeys(store)

        self._writer = Writer(store)
        self.threads, self.supervisor = Threads(), Supervisor()
        self.readers, self._probes = Readers(self.threads), Coalescer()
        self.png_readers = PngReaders(self.threads)
        wakeups = asyncio.Queue[str]()
        self.wake_scheduler = wakeups.put_nowait
        services = Services(
            games, clock, self._writer, self.threads, self.caps, self.wake_scheduler, self._announce
        )
        self.sessions = SessionCache(store, services)
        lease = self.coordinator.lease if self.coordinator else no_lease
        bots = Bots(self.threads.bots, self.threads.hard_bots)
        self._scheduler = Scheduler(store, clock, self.sessions, bots, lease, wakeups)
        self._webhooks = WebhookDispatcher(
            self.outbox, self.http_client, clock, self.sessions.open, self.threads, self.links
        )
        self._sync = SessionSync(store, self.sessions)

    def _background_work(self) -> dict[str, Callable[[], Awaitable[None]]]:
        pollers: dict[str, PollingWorker[Any]] = {
            "scheduler": self._scheduler.worker,
            "webhooks": self._webhooks.worker,
            "sync": self._sync.worker,
        }
        work: dict[str, Callable[[], Awaitable[None]]] = {
            name: partial(poller.run, partial(self.supervisor.note_failure, name))
            for name, poller in pollers.items()
        }
        if self.coordinator:
            work["redis"] = partial(self.coordinator.run, self._sync.note_head)
        return work | {"deletions": self._finish_deletions}

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._writer.start()
        tasks = [
            asyncio.create_task(self.supervisor.keep_running(name, run))
            for name, run in self._background_work().items()
        ]
        try:
            yield
        finally:
            await cancel_all(tasks)
            with suppress(StoreDown):
                await self._scheduler.uptime.heartbeat(force=True)
            await self._writer.close()
            await self.threads.close()

    async def require_store(self) -> None:
        """Raises `StoreDown` if it does not answer."""

        async def probe() -> None:
            await asyncio.to_thread(self.store.signing_key)

        await self._probes.run(probe)

    def _announce(self, campaign: str, head: int) -> None:
        metrics.RECORDS.inc()
        if self.coordinator:
            self.coordinator.announce(campaign, head)

    async def create(
        self, reader: Reader, game: AnyGame, chosen: Mapping[str, Any]
    ) -> NewCampaignTokens:
        def prepared() -> tuple[NewCampaignTokens, Append]:
            require(
                self.store.count_parents() < self.caps.max_campaigns,
                HostError.SERVER_FULL,
                f"This server is at its cap of {counted(self.caps.max_campaigns, 'campaign')}. "
                "Its operator can raise that, or delete one.",
            )
            return new_campaign(game, chosen, self.signer.public_key, self.clock())

        tokens, first = await self.readers.run(reader, prepared)
        await self._writer.commit(first)
        return replace(tokens, invite_url=self.links.invite(tokens.id, tokens.invite))

    async def delete(self, campaign: str) -> None:
        if not await asyncio.to_thread(begin_deletion, self.store, campaign):
            raise unknown_campaign(campaign)
        for session in self.sessions.all_in_memory():
            if session.root.id == campaign:
                with suppress(Refusal):
                    await session.reread()
        await self.threads.upkeep.run_steps(finish_deletion(self.store, campaign))

    async def _finish_deletions(self) -> None:
        """Those that a crash interrupted."""
        for campaign in await asyncio.to_thread(unfinished_deletions, self.store):
            await self.threads.upkeep.run_steps(finish_deletion(self.store, campaign))

"""Everything that one server process holds. Tests wire it together here too."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING, Any, Final

from infra import metrics
from infra.auth.credentials import NewCampaignTokens
from infra.auth.signing import Signer
from infra.clock import Clock
from infra.coordination.sync import SessionSync
from infra.polling import cancel_all
from infra.runtime.cache import SessionCache
from infra.runtime.creation import new_campaign
from infra.runtime.session import Services
from infra.scheduler.scheduler import Scheduler, no_lease
from infra.store.base import Store
from infra.store.errors import StoreDown
from infra.store.writer import Writer
from infra.webhooks.dispatcher import WebhookDispatcher
from infra.webhooks.outbox import Outbox
from infra.webhooks.safe_client import SafeHttpClient
from projections.game import AnyGame

if TYPE_CHECKING:
    from infra.coordination.redis import RedisCoordinator

_READERS: Final = 2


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
    ) -> None:
        self.store, self.games, self.clock = store, games, clock
        self.signer = Signer(store.signing_key())
        self.coordinator = _connect_redis(redis, self.signer.public_key) if redis else None
        self.http_client = http_client or SafeHttpClient()
        self.outbox = Outbox(store)

        self._writer = Writer(store)
        self._readers = ThreadPoolExecutor(_READERS, "reader")
        wakeups = asyncio.Queue[str]()
        self.sessions = SessionCache(
            store,
            Services(games, clock, self._writer, self._readers, wakeups.put_nowait, self._announce),
        )
        lease = self.coordinator.lease if self.coordinator else no_lease
        self._scheduler = Scheduler(store, clock, self.sessions.open, lease, wakeups)
        self._webhooks = WebhookDispatcher(self.outbox, self.http_client, clock, self.sessions.open)
        self._sync = SessionSync(store, self.sessions)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._writer.start()
        work = [self._scheduler.worker.run(), self._webhooks.worker.run()]
        if self.store.shared:
            work.append(self._sync.worker.run())
        if self.coordinator:
            work.append(self.coordinator.run(self._sync.note_head))
        tasks = [asyncio.create_task(each) for each in work]
        try:
            yield
        finally:
            await cancel_all(tasks)
            with suppress(StoreDown):
                await self._scheduler.uptime.heartbeat(force=True)
            await self._writer.close()
            await asyncio.to_thread(self._readers.shutdown, cancel_futures=True)

    def _announce(self, campaign: str, head: int) -> None:
        metrics.RECORDS.inc()
        if self.coordinator:
            self.coordinator.announce(campaign, head)

    async def create(self, game: AnyGame, chosen: Mapping[str, Any]) -> NewCampaignTokens:
        tokens, first = new_campaign(game, chosen, self.signer.public_key, self.clock())
        await self._writer.commit(first)
        return tokens

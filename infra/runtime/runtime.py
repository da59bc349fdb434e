"""Everything that one server process holds, wired together the same way for tests."""

import asyncio
import secrets
from collections import OrderedDict
from collections.abc import AsyncIterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import Any, Final
from weakref import WeakValueDictionary

from msgspec import Struct
from msgspec.structs import replace

from domain.campaign.battles.types import parent_id
from domain.campaign.dice.source import LAST_SECRET, Secret, seeded_chain
from domain.campaign.events import CampaignCreated
from infra import metrics
from infra.auth import credentials
from infra.auth.credentials import Holder, hashed
from infra.auth.signing import Signer
from infra.clock import Clock
from infra.history.reader import History
from infra.polling import PollingWorker
from infra.runtime.appends import first_records
from infra.runtime.session import CampaignSession, Wiring
from infra.scheduler.scheduler import Scheduler, unleased
from infra.store.base import Store
from infra.store.errors import StoreDown
from infra.store.rows import CampaignSecrets
from infra.store.writer import Writer
from infra.webhooks.dispatcher import WebhookDispatcher
from infra.webhooks.outbox import Outbox
from infra.webhooks.safe_client import SafeHttpClient
from projections.game import AnyGame

_READERS: Final = 2
_CATCHING_UP: Final = 64
SESSIONS_KEPT: Final = 256
"""The campaigns last used stay in memory. Any other keeps only its position, if it has sockets."""


class NewCampaignTokens(Struct, frozen=True):
    """Keep these: the host stores only their hashes."""

    id: str
    organiser_token: str
    spectator_token: str
    invite: str

    @classmethod
    def afresh(cls, campaign: str) -> "NewCampaignTokens":
        return cls(
            campaign, credentials.new_token(), credentials.new_token(), credentials.new_invite()
        )

    def hashes(self) -> dict[str, Holder]:
        return {
            hashed(self.organiser_token): "organiser",
            hashed(self.spectator_token): "spectator",
            hashed(credentials.as_issued(self.invite)): "invite",
        }


class Runtime:
    def __init__(
        self,
        store: Store,
        games: Mapping[str, AnyGame],
        clock: Clock,
        http_client: SafeHttpClient | None = None,
        redis: str | None = None,
    ) -> None:
        self.http_client = http_client or SafeHttpClient()
        self.outbox = Outbox(store)
        self.store = store
        self.games = games
        self.clock = clock
        self.signer = Signer(store.signing_key())
        self.coordinator = None
        if redis:
            # Imported only now, to spare a lone server the client's start-up time and memory.
            from infra.coordination.redis import RedisCoordinator

            self.coordinator = RedisCoordinator(redis, self.signer.public_key)
        self._heard: dict[str, int] = {}
        # A table that a socket or a request still holds is found here, so there is never a second.
        self._sessions: WeakValueDictionary[str, CampaignSession] = WeakValueDictionary()
        self._kept: OrderedDict[str, CampaignSession] = OrderedDict()
        self._opening: dict[str, asyncio.Task[CampaignSession]] = {}

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        writer = Writer(self.store)
        readers = ThreadPoolExecutor(_READERS, "reader")
        steward = Scheduler(
            self.store,
            self.clock,
            self.session,
            self.coordinator.lease if self.coordinator else unleased,
        )
        self._wiring = Wiring(
            writer, readers, self.clock, self.games, steward.crew.start, self._announce, self._keep
        )
        courier = WebhookDispatcher(self.outbox, self.http_client, self.clock, self.session)
        crews: list[PollingWorker[Any]] = [steward.crew, courier.crew]
        if self.store.shared:
            self._lookout = PollingWorker(self._sweep, self._catch_up, _CATCHING_UP)
            crews.append(self._lookout)
        relaying = (
            [asyncio.create_task(self.coordinator.run(self._hear))] if self.coordinator else []
        )
        try:
            yield
        finally:
            for task in relaying:
                task.cancel()
            await asyncio.gather(
                *relaying, *(each.close() for each in crews), return_exceptions=True
            )
            with suppress(StoreDown):
                await steward.uptime.heartbeat(now=True)
            await writer.close()
            await asyncio.to_thread(readers.shutdown, cancel_futures=True)

    def _announce(self, campaign: str, head: int) -> None:
        metrics.RECORDS.inc()
        if self.coordinator:
            self.coordinator.announce(campaign, head)

    def _hear(self, campaign: str, head: int) -> None:
        """Only a table with sockets has to keep up. Any other is refreshed when it is asked for."""
        session = self._sessions.get(campaign)
        if session and session.is_watched and head > session.campaign.seq:
            self._heard[campaign] = max(head, self._heard.get(campaign, 0))
            self._lookout.start(campaign)

    async def _sweep(self) -> list[str]:
        """Finds what Redis has failed to tell, or everything if there is no Redis."""
        watched = [session.id for session in self._sessions.values() if session.is_watched]
        for campaign, head in (await asyncio.to_thread(self.store.heads, watched)).items():
            self._hear(campaign, head)
        return []

    async def _catch_up(self, campaign: str) -> None:
        while (head := self._heard.pop(campaign, 0)) and (session := self._sessions.get(campaign)):
            await session.reach(head)

    async def create(self, game: AnyGame, chosen: Mapping[str, Any]) -> NewCampaignTokens:
        """`terms` are the fields of the charter that the organiser chooses."""
        created = NewCampaignTokens.afresh(credentials.new_campaign_id())
        seed = chosen.get("seed")
        dice = Secret(LAST_SECRET, secrets.token_hex(32)) if seed is None else seeded_chain(seed)
        terms = CampaignCreated(
            id=created.id,
            dice_commitment=dice.commitment,
            signing_key=self.signer.public_key,
            **chosen,
        )
        (first,) = first_records(
            game, terms, CampaignSecrets(dice, secrets.token_hex(32)), self.clock()
        )
        await self._wiring.writer.commit(replace(first, tokens=created.hashes()))
        return created

    async def session(self, campaign: str) -> CampaignSession:
        session = self._sessions.get(campaign)
        if session is None:
            if campaign not in self._opening:
                self._opening[campaign] = asyncio.create_task(self._open(campaign))
            session = await asyncio.shield(self._opening[campaign])
        self._keep(session)
        return session

    def _keep(self, session: CampaignSession) -> None:
        self._kept[session.id] = session
        self._kept.move_to_end(session.id)
        if len(self._kept) > SESSIONS_KEPT:
            self._kept.popitem(last=False)[1].rest()

    async def _open(self, campaign: str) -> CampaignSession:
        def load(parent: CampaignSession | None) -> CampaignSession:
            return CampaignSession(
                History.open(self.store, self.games, campaign), self._wiring, parent
            )

        try:
            parent = await self.session(parent_id(campaign)) if "-" in campaign else None
            session = self._sessions[campaign] = await asyncio.to_thread(load, parent)
            return session
        finally:
            del self._opening[campaign]

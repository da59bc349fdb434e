"""Everything that one server process holds, wired together the same way for tests."""

import asyncio
import secrets
from collections import OrderedDict
from collections.abc import AsyncIterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING, Any, Final
from weakref import WeakValueDictionary

from msgspec import Struct
from msgspec.structs import replace

from domain.campaign.battles import parent_id
from domain.campaign.draws import LAST_SECRET, Secret, seeded_chain
from domain.campaign.events import CampaignCreated
from infra import credentials, metrics
from infra.clock import Clock
from infra.credentials import Holder, hashed
from infra.crew import Crew
from infra.founding import first_records
from infra.history import History
from infra.signing import Signer
from infra.steward import Steward, unleased
from infra.store.base import Store
from infra.store.rows import StoreDown, Vault
from infra.store.writer import Writer
from infra.table import Table, Wiring
from infra.webhooks.courier import Courier
from infra.webhooks.dialling import Dialler
from infra.webhooks.outbox import Outbox
from projections.game import AnyGame

if TYPE_CHECKING:
    from infra.relay import Relay

_READERS: Final = 2
_CATCHING_UP: Final = 64
TABLES_KEPT: Final = 256
"""The campaigns last used stay in memory. Any other keeps only its position, if it has sockets."""


class Founded(Struct, frozen=True):
    """Keep these: the host stores only their hashes."""

    id: str
    organiser_token: str
    spectator_token: str
    invite: str

    @classmethod
    def afresh(cls, campaign: str) -> "Founded":
        return cls(
            campaign, credentials.new_token(), credentials.new_token(), credentials.new_invite()
        )

    def hashes(self) -> dict[str, Holder]:
        return {
            hashed(self.organiser_token): "organiser",
            hashed(self.spectator_token): "spectator",
            hashed(credentials.as_issued(self.invite)): "invite",
        }


class Host:
    def __init__(
        self,
        store: Store,
        games: Mapping[str, AnyGame],
        clock: Clock,
        dialler: Dialler | None = None,
        redis: str | None = None,
    ) -> None:
        self.dialler = dialler or Dialler()
        self.outbox = Outbox(store)
        self.store = store
        self.games = games
        self.clock = clock
        self.signer = Signer(store.signing_key())
        self.relay: Relay | None = None
        if redis:
            # Imported only now, to spare a lone server the client's start-up time and memory.
            from infra import relay

            self.relay = relay.Relay(redis, self.signer.public_key)
        self._heard: dict[str, int] = {}
        # A table that a socket or a request still holds is found here, so there is never a second.
        self._tables: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._kept: OrderedDict[str, Table] = OrderedDict()
        self._opening: dict[str, asyncio.Task[Table]] = {}

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        writer = Writer(self.store)
        readers = ThreadPoolExecutor(_READERS, "reader")
        steward = Steward(
            self.store, self.clock, self.table, self.relay.lease if self.relay else unleased
        )
        self._wiring = Wiring(
            writer, readers, self.clock, self.games, steward.crew.start, self._announce, self._keep
        )
        courier = Courier(self.outbox, self.dialler, self.clock, self.table)
        crews: list[Crew[Any]] = [steward.crew, courier.crew]
        if self.store.shared:
            self._lookout = Crew(self._sweep, self._catch_up, _CATCHING_UP)
            crews.append(self._lookout)
        relaying = [asyncio.create_task(self.relay.run(self._hear))] if self.relay else []
        try:
            yield
        finally:
            for task in relaying:
                task.cancel()
            await asyncio.gather(
                *relaying, *(each.close() for each in crews), return_exceptions=True
            )
            with suppress(StoreDown):
                await steward.uptime.pulse(now=True)
            await writer.close()
            await asyncio.to_thread(readers.shutdown, cancel_futures=True)

    def _announce(self, campaign: str, head: int) -> None:
        metrics.RECORDS.inc()
        if self.relay:
            self.relay.announce(campaign, head)

    def _hear(self, campaign: str, head: int) -> None:
        """Only a table with sockets has to keep up. Any other is refreshed when it is asked for."""
        table = self._tables.get(campaign)
        if table and table.is_watched and head > table.campaign.seq:
            self._heard[campaign] = max(head, self._heard.get(campaign, 0))
            self._lookout.start(campaign)

    async def _sweep(self) -> list[str]:
        """Finds what Redis has failed to tell, or everything if there is no Redis."""
        watched = [table.id for table in self._tables.values() if table.is_watched]
        for campaign, head in (await asyncio.to_thread(self.store.heads, watched)).items():
            self._hear(campaign, head)
        return []

    async def _catch_up(self, campaign: str) -> None:
        while (head := self._heard.pop(campaign, 0)) and (table := self._tables.get(campaign)):
            await table.reach(head)

    async def create(self, game: AnyGame, terms: Mapping[str, Any]) -> Founded:
        """`terms` are the fields of the charter that the organiser chooses."""
        founded = Founded.afresh(credentials.new_campaign_id())
        seed = terms.get("seed")
        dice = Secret(LAST_SECRET, secrets.token_hex(32)) if seed is None else seeded_chain(seed)
        charter = CampaignCreated(
            id=founded.id,
            dice_commitment=dice.commitment,
            signing_key=self.signer.public_key,
            **terms,
        )
        (first,) = first_records(game, charter, Vault(dice, secrets.token_hex(32)), self.clock())
        await self._wiring.writer.commit(replace(first, tokens=founded.hashes()))
        return founded

    async def table(self, campaign: str) -> Table:
        table = self._tables.get(campaign)
        if table is None:
            if campaign not in self._opening:
                self._opening[campaign] = asyncio.create_task(self._open(campaign))
            table = await asyncio.shield(self._opening[campaign])
        self._keep(table)
        return table

    def _keep(self, table: Table) -> None:
        self._kept[table.id] = table
        self._kept.move_to_end(table.id)
        if len(self._kept) > TABLES_KEPT:
            self._kept.popitem(last=False)[1].rest()

    async def _open(self, campaign: str) -> Table:
        def load(parent: Table | None) -> Table:
            return Table(History.open(self.store, self.games, campaign), self._wiring, parent)

        try:
            parent = await self.table(parent_id(campaign)) if "-" in campaign else None
            table = self._tables[campaign] = await asyncio.to_thread(load, parent)
            return table
        finally:
            del self._opening[campaign]

"""Doing the host's chores: bots' turns, and proposals that have lapsed."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Final

from domain.campaign.hearing import Request
from domain.campaign.play import Pass
from domain.campaign.refusal import Refusal
from infra.chores import next_chore
from infra.clock import Clock
from infra.credentials import hashed
from infra.store.rows import StoreDown
from infra.store.sqlite import Store
from infra.table import Table

log = logging.getLogger(__name__)

POLL_SECONDS: Final = 0.25
REST_AFTER_FAULT: Final = 60


class Steward:
    """Alarms are committed with their records, so a restart forgets no chore."""

    def __init__(
        self, store: Store, clock: Clock, open_table: Callable[[str], Awaitable[Table]]
    ) -> None:
        self._store = store
        self._clock = clock
        self._open_table = open_table
        self._working: dict[str, asyncio.Task[None]] = {}
        self._watch = asyncio.create_task(self._watch_alarms())

    def attend(self, campaign: str) -> None:
        if campaign not in self._working and not self._watch.cancelling():
            self._working[campaign] = asyncio.create_task(self._work(campaign))

    async def close(self) -> None:
        tasks = [self._watch, *self._working.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _watch_alarms(self) -> None:
        while True:
            with suppress(StoreDown):
                now = self._clock().timestamp()
                for campaign in await asyncio.to_thread(self._store.ringing, now):
                    self.attend(campaign)
            await asyncio.sleep(POLL_SECONDS)

    async def _work(self, campaign: str) -> None:
        try:
            table = await self._open_table(campaign)
            while await self._do_one(table):
                pass
        except StoreDown as error:
            log.warning("Campaign %s waits for the store: %s", campaign, error)
        except Exception:
            log.exception("A chore failed in campaign %s", campaign)
            await asyncio.sleep(REST_AFTER_FAULT)
        finally:
            del self._working[campaign]

    async def _do_one(self, table: Table) -> bool:
        campaign = table.campaign
        # Hashed, so that nothing a bot does can say anything of the dice.
        whim = hashed(f"bots\n{table.vault.dice.value}")
        chore = await asyncio.to_thread(next_chore, table.game, campaign, self._clock(), whim)
        if chore is None:
            return table.campaign is not campaign
        try:
            await table.submit(chore)
        except Refusal as refusal:
            if table.campaign is not campaign:
                return True
            if not isinstance(chore.actor, int):
                raise
            log.error("A bot in campaign %s was refused, and passes: %s", table.id, refusal.detail)
            await table.submit(Request(chore.actor, Pass(), expected_seq=campaign.seq))
        return True

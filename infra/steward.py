"""Doing the host's chores: bots' turns, lapsed proposals, and news from linked battles."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Final

from domain.campaign.battles import battle_id
from domain.campaign.hearing import Request
from domain.campaign.linking import dispatch
from domain.campaign.play import Pass
from domain.campaign.refusal import Refusal
from infra.chores import next_chore, own_chore_due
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
        await table.follow_parent()
        await self._carry_news(table)
        campaign = table.campaign
        for each in campaign.battles:
            battle = await self._open_table(battle_id(table.id, each.opened.number))
            await battle.follow_parent()
            await self._carry_news(battle)
        # Hashed, so that nothing a bot does can say anything of the dice.
        whim = hashed(f"bots\n{table.vault.dice.value}")
        chore = await asyncio.to_thread(next_chore, table.game, campaign, self._clock(), whim)
        if chore is None:
            due = own_chore_due(table.game, campaign)
            await asyncio.to_thread(self._store.reset_alarm, table.id, campaign.seq, due)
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

    async def _carry_news(self, battle: Table) -> None:
        parent = battle.parent
        while parent and (
            news := dispatch(parent.campaign, battle.game.rules, battle.campaign, battle.head_hash)
        ):
            before = parent.campaign
            try:
                await parent.submit(news)
            except Refusal:
                if parent.campaign is before:
                    raise

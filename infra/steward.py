"""Doing the host's chores: bots' turns, deadlines, lapsed proposals and linked battles."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from datetime import timedelta
from typing import Final

from domain.campaign import clocks
from domain.campaign.battles import battle_id
from domain.campaign.commands import GiveBack, Lapse
from domain.campaign.hearing import Request
from domain.campaign.linking import dispatch
from domain.campaign.play import Pass
from domain.campaign.refusal import Refusal
from domain.campaign.state import AnyCampaign
from infra.chores import next_chore, own_chore_due
from infra.clock import Clock
from infra.credentials import hashed
from infra.crew import Crew
from infra.store.base import Store
from infra.table import Table
from infra.uptime import Uptime

log = logging.getLogger(__name__)

AT_A_TIME: Final = 64
INTERRUPTING_SHARE: Final = 0.1


def unleased(campaign: str) -> AbstractAsyncContextManager[bool]:
    return nullcontext(True)


class Steward:
    """Alarms are committed with their records, so a restart forgets no chore.

    A chore is submitted only at the record that it was worked out for, so it takes effect once
    however many stewards there are.
    """

    def __init__(
        self,
        store: Store,
        clock: Clock,
        open_table: Callable[[str], Awaitable[Table]],
        lease: Callable[[str], AbstractAsyncContextManager[bool]],
    ) -> None:
        self._lease = lease
        self._store = store
        self._clock = clock
        self._open_table = open_table
        self.uptime = Uptime(store, clock)
        self.crew = Crew(self._ringing, self._work, AT_A_TIME)

    async def _ringing(self) -> list[str]:
        await self.uptime.pulse()
        return await asyncio.to_thread(self._store.ringing, self._clock().timestamp())

    async def _work(self, campaign: str) -> None:
        async with self._lease(campaign) as ours:
            if ours:
                table = await self._open_table(campaign)
                await table.refresh(surely=True)
                while await self._do_one(table):
                    pass

    async def _do_one(self, table: Table) -> bool:
        await table.follow_parent()
        await self._carry_news(table)
        campaign = table.campaign
        for each in campaign.battles:
            battle = await self._open_table(battle_id(table.id, each.opened.number))
            await battle.refresh()
            await self._carry_news(battle)
        # Hashed, so that nothing a bot does can say anything of the dice.
        whim, now = hashed(f"bots\n{table.vault.dice.value}"), self._clock()
        chore = await self._time_owed(campaign) or await asyncio.to_thread(
            next_chore, table.game, campaign, now, whim
        )
        if chore is None:
            due = own_chore_due(table.game, campaign)
            await asyncio.to_thread(self._store.reset_alarm, table.id, campaign.seq, due)
            return table.campaign is not campaign
        if isinstance(chore.action, Lapse):
            chore = await self._lapse(campaign, chore.action.proposal)
        try:
            await table.submit_at(campaign, chore)
        except Refusal as refusal:
            if not isinstance(chore.actor, int):
                raise
            log.error(
                "A bot in campaign %s was refused, and passes: %s", table.id, refusal.reason.code
            )
            await table.submit_at(campaign, Request(chore.actor, Pass()))
        return True

    async def _lapse(self, campaign: AnyCampaign, number: int) -> Request:
        (ends,) = (p.opened.lapses_at for p in campaign.proposals if p.opened.proposal == number)
        period = campaign.charter.voting_seconds
        down = await self.uptime.seconds_down(ends - timedelta(seconds=period), ends)
        return Request("clock", Lapse(number, interrupted=down > period * INTERRUPTING_SHARE))

    async def _time_owed(self, campaign: AnyCampaign) -> Request | None:
        since = min((each.since for each in clocks.running(campaign)), default=None)
        outage = since and await self.uptime.first_outage_after(since)
        return Request("host", GiveBack(*outage)) if outage and outage[1] <= self._clock() else None

    async def _carry_news(self, battle: Table) -> None:
        parent = battle.parent
        while parent and (
            news := dispatch(parent.campaign, battle.game.rules, battle.campaign, battle.head_hash)
        ):
            await parent.submit_at(parent.campaign, news)

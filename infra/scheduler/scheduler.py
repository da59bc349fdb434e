"""Doing the host's chores: bots' turns, deadlines, lapsed proposals and linked battles."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from datetime import timedelta
from typing import Final

from domain.campaign.battles.linking import news_for_parent
from domain.campaign.battles.types import battle_id
from domain.campaign.commands import GiveBack, Lapse
from domain.campaign.context import Request
from domain.campaign.deadlines import clocks
from domain.campaign.errors import Refusal
from domain.campaign.ruleset.play import Pass
from domain.campaign.state import AnyCampaign
from infra.auth.credentials import hashed
from infra.clock import Clock
from infra.polling import PollingWorker
from infra.runtime.session import CampaignSession
from infra.scheduler.jobs import next_job, own_job_due
from infra.scheduler.uptime import Uptime
from infra.store.base import Store

log = logging.getLogger(__name__)

AT_A_TIME: Final = 64
INTERRUPTING_SHARE: Final = 0.1


def unleased(campaign: str) -> AbstractAsyncContextManager[bool]:
    return nullcontext(True)


class Scheduler:
    """Alarms are committed with their records, so a restart forgets no chore.

    A chore is submitted only at the record that it was worked out for, so it takes effect once
    however many stewards there are.
    """

    def __init__(
        self,
        store: Store,
        clock: Clock,
        open_session: Callable[[str], Awaitable[CampaignSession]],
        lease: Callable[[str], AbstractAsyncContextManager[bool]],
    ) -> None:
        self._lease = lease
        self._store = store
        self._clock = clock
        self._open_session = open_session
        self.uptime = Uptime(store, clock)
        self.crew = PollingWorker(self._ringing, self._work, AT_A_TIME)

    async def _ringing(self) -> list[str]:
        await self.uptime.heartbeat()
        return await asyncio.to_thread(self._store.due_campaigns, self._clock().timestamp())

    async def _work(self, campaign: str) -> None:
        async with self._lease(campaign) as ours:
            if ours:
                session = await self._open_session(campaign)
                await session.refresh(surely=True)
                while await self._do_one(session):
                    pass

    async def _do_one(self, session: CampaignSession) -> bool:
        await session.follow_parent()
        await self._carry_news(session)
        campaign = session.campaign
        for each in campaign.battles:
            battle = await self._open_session(battle_id(session.id, each.opened.number))
            await battle.refresh()
            await self._carry_news(battle)
        # Hashed, so that nothing a bot does can say anything of the dice.
        private_seed, now = hashed(f"bots\n{session.campaign_secrets.dice.value}"), self._clock()
        job = await self._time_owed(campaign) or await asyncio.to_thread(
            next_job, session.game, campaign, now, private_seed
        )
        if job is None:
            due = own_job_due(session.game, campaign)
            await asyncio.to_thread(self._store.reschedule, session.id, campaign.seq, due)
            return session.campaign is not campaign
        if isinstance(job.action, Lapse):
            job = await self._lapse(campaign, job.action.proposal)
        try:
            await session.submit_at(campaign, job)
        except Refusal as refusal:
            if not isinstance(job.actor, int):
                raise
            log.error(
                "A bot in campaign %s was refused, and passes: %s", session.id, refusal.reason.code
            )
            await session.submit_at(campaign, Request(job.actor, Pass()))
        return True

    async def _lapse(self, campaign: AnyCampaign, number: int) -> Request:
        (ends,) = (p.opened.lapses_at for p in campaign.proposals if p.opened.proposal == number)
        period = campaign.terms.voting_seconds
        down = await self.uptime.seconds_down(ends - timedelta(seconds=period), ends)
        return Request("clock", Lapse(number, interrupted=down > period * INTERRUPTING_SHARE))

    async def _time_owed(self, campaign: AnyCampaign) -> Request | None:
        since = min((each.since for each in clocks.running(campaign)), default=None)
        outage = since and await self.uptime.first_outage_after(since)
        return Request("host", GiveBack(*outage)) if outage and outage[1] <= self._clock() else None

    async def _carry_news(self, battle: CampaignSession) -> None:
        parent = battle.parent
        while parent and (
            news := news_for_parent(
                parent.campaign, battle.game.rules, battle.campaign, battle.head_hash
            )
        ):
            await parent.submit_at(parent.campaign, news)

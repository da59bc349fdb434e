"""Running each campaign's jobs as they fall due: deadlines, bots, lapsing votes and battles."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from datetime import timedelta
from typing import Final

from domain.campaign.commands import GiveBack, Lapse
from domain.campaign.context import Request
from domain.campaign.deadlines import clocks
from domain.campaign.errors import Refusal
from domain.campaign.ruleset.play import Pass
from domain.campaign.state import AnyCampaign
from infra.auth.credentials import hashed
from infra.clock import Clock
from infra.polling import PollingWorker
from infra.runtime.battles import BattleSession, OpenSession, open_battles
from infra.runtime.session import CampaignSession
from infra.scheduler.jobs import next_job, own_job_due
from infra.scheduler.uptime import Uptime
from infra.store.base import Store

log = logging.getLogger(__name__)

AT_A_TIME: Final = 64
INTERRUPTING_SHARE: Final = 0.1
"""A vote counts as interrupted if no server was up for this much of its period."""


def no_lease(campaign: str) -> AbstractAsyncContextManager[bool]:
    return nullcontext(True)


class Scheduler:
    """The time of a campaign's next job is committed with its records, so a restart forgets none.

    A job is submitted only after the record that it was worked out from, so it takes effect once
    however many workers there are.
    """

    def __init__(
        self,
        store: Store,
        clock: Clock,
        open_session: OpenSession,
        lease: Callable[[str], AbstractAsyncContextManager[bool]],
        wakeups: asyncio.Queue[str],
    ) -> None:
        self._store, self._clock = store, clock
        self._open_session, self._lease = open_session, lease
        self.uptime = Uptime(store, clock)
        self.worker = PollingWorker(self._due_campaigns, self._run_jobs, AT_A_TIME, wakeups)

    async def _due_campaigns(self) -> list[str]:
        await self.uptime.heartbeat()
        return await asyncio.to_thread(self._store.due_campaigns, self._clock().timestamp())

    async def _run_jobs(self, campaign: str) -> None:
        async with self._lease(campaign) as ours:
            if ours:
                session = await self._open_session(campaign)
                await session.refresh(force=True)
                while await self._run_next_job(session):
                    pass

    async def _run_next_job(self, session: CampaignSession) -> bool:
        """Returns whether there may be another."""
        if isinstance(session, BattleSession):
            await session.follow_parent()
            await session.report_to_parent()
        campaign = session.campaign
        async for battle in open_battles(campaign, self._open_session):
            await battle.report_to_parent()
        # Hashed, so that nothing a bot does can say anything of the dice.
        bot_seed, now = hashed(f"bots\n{session.secrets.dice.value}"), self._clock()
        job = await self._time_owed(campaign) or await asyncio.to_thread(
            next_job, session.game, campaign, now, bot_seed
        )
        if job is None:
            due = own_job_due(session.game, campaign)
            await asyncio.to_thread(self._store.reschedule, session.id, campaign.seq, due)
            return session.campaign is not campaign
        if isinstance(job.action, Lapse):
            job = await self._lapse(campaign, job.action.proposal)
        try:
            await session.submit_job(job, campaign)
        except Refusal as refusal:
            if not isinstance(job.actor, int):
                raise
            log.error(
                "A bot in campaign %s was refused, and passes: %s", session.id, refusal.reason.code
            )
            await session.submit_job(Request(job.actor, Pass()), campaign)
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

"""Running each campaign's jobs as they fall due: deadlines, plans, bots, votes and battles."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, nullcontext
from datetime import timedelta
from typing import Final

from domain.campaign.commands import GiveBack, Lapse, Pause
from domain.campaign.context import Request
from domain.campaign.deadlines import clocks
from domain.campaign.errors import Refusal
from domain.campaign.state import AnyCampaign
from infra.clock import SMALLEST_JUMP, Clock
from infra.errors import HostError
from infra.plans.runner import follow_one_plan
from infra.polling import PollingWorker
from infra.runtime.battles import BattleSession, open_battles
from infra.runtime.cache import SessionCache
from infra.runtime.caps import FULL_MESSAGE
from infra.runtime.session import CampaignSession
from infra.scheduler.bots import Bots
from infra.scheduler.jobs import awaited_bot, next_job, own_job_due
from infra.scheduler.uptime import Uptime
from infra.store.base import Store

_LOADED_AT_A_TIME: Final = 8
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
        sessions: SessionCache,
        bots: Bots,
        lease: Callable[[str], AbstractAsyncContextManager[bool]],
        wakeups: asyncio.Queue[str],
    ) -> None:
        self._store, self._clock = store, clock
        self._sessions, self._bots, self._lease = sessions, bots, lease
        # After an outage every campaign is due at once, and players' own must still load promptly.
        self._loading = asyncio.Semaphore(_LOADED_AT_A_TIME)
        self.uptime = Uptime(store, clock)
        self.worker = PollingWorker(self._due_campaigns, self._run_jobs, wakeups=wakeups)

    async def _due_campaigns(self) -> list[str]:
        await self.uptime.heartbeat()
        return await asyncio.to_thread(self._store.due_campaigns, self._clock().timestamp())

    async def _run_jobs(self, campaign: str) -> None:
        async with AsyncExitStack() as stack:
            async with nullcontext() if self._sessions.in_memory(campaign) else self._loading:
                if not await stack.enter_async_context(self._lease(campaign)):
                    return
                session = await self._open(campaign)
            await session.refresh(force=True)
            while await self._run_next_job(session):
                pass

    async def _open(self, campaign: str) -> CampaignSession:
        try:
            return await self._sessions.open(campaign)
        except Refusal as refusal:
            if refusal.reason is HostError.GAME_NOT_INSTALLED:
                # Its players are shut out too, so their clocks are owed this time.
                await self.uptime.note_unserved(campaign)
            raise

    async def _run_next_job(self, session: CampaignSession) -> bool:
        """Returns whether there may be another."""
        if session.is_full and (root := session.root.campaign).phase == "playing":
            # Nobody can act, so no clock may run.
            await session.root.announce(FULL_MESSAGE, f"full after {root.attended_at}")
            await session.root.submit_job(Request("host", Pause()), session.root.campaign)
            return True
        if isinstance(session, BattleSession):
            await session.follow_parent()
            await session.report_to_parent()
        game, campaign = session.game, session.campaign
        async for battle in open_battles(campaign, self._sessions.open):
            await battle.report_to_parent()
        now, due = self._clock(), own_job_due(game, campaign)
        if due and (campaign.at - now).total_seconds() >= SMALLEST_JUMP:
            now, due = await self.uptime.time_in_log(
                session.id, campaign.moved_at, campaign.at, due
            )
        if job := await self._time_owed(campaign) or next_job(
            game, campaign, max(now, campaign.at)
        ):
            if isinstance(job.action, Lapse):
                job = await self._lapse(campaign, job.action.proposal)
            await session.submit_job(job, campaign, not_before=now)
        elif await follow_one_plan(session, campaign, self._bots.lane, self._clock().timestamp()):
            pass
        elif awaited_bot(game, campaign):
            await self._bots.play_one_move(session, campaign)
        else:
            await asyncio.to_thread(self._store.reschedule, session.id, campaign.seq, due)
            return session.campaign is not campaign
        return True

    async def _lapse(self, campaign: AnyCampaign, number: int) -> Request:
        (ends,) = (p.opened.lapses_at for p in campaign.proposals if p.opened.proposal == number)
        period = campaign.terms.voting_seconds
        down = await self.uptime.seconds_down(
            campaign.terms.id, ends - timedelta(seconds=period), ends
        )
        return Request("clock", Lapse(number, interrupted=down > period * INTERRUPTING_SHARE))

    async def _time_owed(self, campaign: AnyCampaign) -> Request | None:
        since = min((each.since for each in clocks.running(campaign)), default=None)
        outage = since and await self.uptime.first_outage_after(campaign.terms.id, since)
        return Request("host", GiveBack(*outage)) if outage and outage[1] <= self._clock() else None

"""Bots' turns. Campaigns take them in rotation, and tables of bots alone have their own queue."""

import asyncio
import logging

from domain.campaign.context import Request
from domain.campaign.errors import Refusal
from domain.campaign.ruleset.play import Pass
from infra.auth.credentials import hashed
from infra.runtime.session import CampaignSession
from infra.runtime.threads import Lane
from infra.scheduler.jobs import awaited_bot
from projections.views import hint

log = logging.getLogger(__name__)


class Bots:
    def __init__(self, lane: Lane) -> None:
        self._lane = lane
        self._with_people, self._alone = asyncio.Semaphore(2), asyncio.Semaphore(1)

    async def play_one_move(self, session: CampaignSession) -> None:
        is_alone = all(player.bot for player in session.root.campaign.players)
        async with self._alone if is_alone else self._with_people:
            game, campaign = session.game, session.campaign
            seat = awaited_bot(game, campaign)
            if seat is None:
                return
            # Hashed, so that nothing a bot does can say anything of the dice.
            seed = hashed(f"bots\n{session.secrets.dice.value}")
            action = await self._lane.run(lambda: hint(game, campaign, seat, seed))
            try:
                await session.submit_job(Request(seat, action), campaign)
            except Refusal as refusal:
                code = refusal.reason.code
                log.error("A bot in campaign %s was refused, and passes: %s", session.id, code)
                await session.submit_job(Request(seat, Pass()), campaign)

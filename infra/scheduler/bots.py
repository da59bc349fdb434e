"""Bots' and stand-ins' turns. Campaigns take them in rotation, and bots alone queue apart."""

import asyncio
import logging

from msgspec.structs import replace

from domain.campaign.context import Request
from domain.campaign.deadlines.absence import stand_in_for
from domain.campaign.errors import Refusal
from domain.campaign.ruleset.play import Pass
from domain.campaign.state import AnyCampaign
from infra.auth.credentials import hashed
from infra.runtime.session import CampaignSession
from infra.runtime.threads import Lane
from infra.scheduler.jobs import awaited_bot
from projections.views import hint

log = logging.getLogger(__name__)


class Bots:
    def __init__(self, lane: Lane) -> None:
        self.lane = lane
        self._with_people, self._alone = asyncio.Semaphore(2), asyncio.Semaphore(1)

    async def play_one_move(self, session: CampaignSession, campaign: AnyCampaign) -> None:
        """Nothing happens if the session has moved on from `campaign`."""
        is_alone = all(player.bot for player in session.root.campaign.players)
        async with self._alone if is_alone else self._with_people:
            game, seat = session.game, awaited_bot(session.game, campaign)
            if seat is None or session.campaign is not campaign:
                return
            away = stand_in_for(campaign, seat)
            request = passing = Request(seat, Pass(), via="stand_in" if away else None)
            if away is None or away.stand_in == "bot":
                # Hashed, so that nothing a bot does can say anything of the dice.
                seed = hashed(f"bots\n{session.secrets.dice.value}")
                action = await self.lane.run(lambda: hint(game, campaign, seat, seed))
                request = replace(passing, action=action)
            try:
                await session.submit_job(request, campaign)
            except Refusal as refusal:
                code = refusal.reason.code
                log.error("A bot in campaign %s was refused, and passes: %s", session.id, code)
                await session.submit_job(passing, campaign)

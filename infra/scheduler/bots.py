"""Bots' and stand-ins' turns. Campaigns take them in rotation, one action at a time."""

import asyncio
import logging

from msgspec.structs import replace

from domain.campaign.context import Request
from domain.campaign.deadlines.absence import stand_in_for
from domain.campaign.errors import Refusal
from domain.campaign.ruleset.play import Pass
from domain.campaign.state import AnyCampaign
from infra.runtime.session import CampaignSession
from infra.runtime.threads import Lane
from infra.scheduler.jobs import awaited_bot
from projections.bots.choosing import advice

log = logging.getLogger(__name__)


class Bots:
    """Hard bots have a thread of their own, so that no other bot or plan waits while they think.

    Tables of bots alone queue apart, and so never put more than one action before a person's.
    """

    def __init__(self, lane: Lane, hard_lane: Lane) -> None:
        self.lane, self._hard_lane = lane, hard_lane
        self._queues = {
            (is_hard, is_alone): asyncio.Semaphore(1 if is_hard or is_alone else 2)
            for is_hard in (False, True)
            for is_alone in (False, True)
        }

    async def play_one_move(self, session: CampaignSession, campaign: AnyCampaign) -> None:
        """Nothing happens if the session has moved on from `campaign`."""
        game, seat = session.game, awaited_bot(session.game, campaign)
        if seat is None:
            return
        level, dice = campaign.player(seat).plays_at, session.secrets.dice
        is_alone = all(player.bot for player in session.root.campaign.players)
        async with self._queues[level == "hard", is_alone]:
            if session.campaign is not campaign:
                return
            away = stand_in_for(campaign, seat)
            request = passing = Request(seat, Pass(), via="stand_in" if away else None)
            if away is None or away.stand_in == "bot":
                lane = self._hard_lane if level == "hard" else self.lane
                chosen = await lane.run(lambda: advice(game, campaign, seat, level, dice))
                request = replace(passing, action=chosen.action)
            try:
                await session.submit_job(request, campaign)
            except Refusal as refusal:
                code = refusal.reason.code
                log.error("A bot in campaign %s was refused, and passes: %s", session.id, code)
                await session.submit_job(passing, campaign)

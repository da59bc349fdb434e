"""A campaign's next job, and when it is due."""

from datetime import datetime
from typing import Final

from domain.campaign.battles import linking
from domain.campaign.commands import ComeBack, Expire, Lapse, OpenLinkedBattle, Readmit
from domain.campaign.context import Request
from domain.campaign.deadlines import clocks
from domain.campaign.deadlines.absence import returns, stand_in_for
from domain.campaign.seats import awaiting_entry
from domain.campaign.state import AnyCampaign
from domain.campaign.types import Seat
from projections.game import AnyGame

AT_ONCE: Final = 0.0


def awaited_bot(game: AnyGame, campaign: AnyCampaign) -> Seat | None:
    """An awaited seat that a bot holds, or that has a stand-in."""
    has_any = campaign.away or any(player.bot for player in campaign.players)
    if campaign.phase != "playing" or not has_any or clocks.is_unattended(campaign):
        return None
    awaiting = game.rules.status(campaign.position.game).awaiting
    return next((s for s in awaiting if campaign.player(s).bot or stand_in_for(campaign, s)), None)


def next_due(game: AnyGame, campaign: AnyCampaign) -> float | None:
    """Whether there is news between a battle and its parent takes both to tell, so look at once."""
    position = campaign.position
    began_now = position.turn is not None and position.turn.began_at == campaign.seq
    if position.battles or (campaign.terms.link and (began_now or position.outcome)):
        return AT_ONCE
    return own_job_due(game, campaign)


def own_job_due(game: AnyGame, campaign: AnyCampaign) -> float | None:
    if campaign.phase == "playing" and (
        awaiting_entry(game.rules, campaign)
        or awaited_bot(game, campaign)
        or linking.unopened(game.rules, campaign)
    ):
        return AT_ONCE
    times = [each.opened.lapses_at for each in campaign.proposals]
    times += [each.ends for each in clocks.running(campaign)]
    times += [until for _, until in returns(campaign)] if campaign.away else ()
    return min(times).timestamp() if times else None


def next_job(game: AnyGame, campaign: AnyCampaign, now: datetime) -> Request | None:
    """Any job but a bot's turn, which comes after these."""
    for proposal in campaign.proposals:
        if proposal.opened.lapses_at <= now:
            return Request("clock", Lapse(proposal.opened.proposal))
    for seat, until in returns(campaign):
        if until <= now:
            return Request("clock", ComeBack(seat))
    if campaign.phase != "playing":
        return None
    if left_out := awaiting_entry(game.rules, campaign):
        return Request("host", Readmit(left_out))
    for deadline in clocks.running(campaign):
        if deadline.ends <= now:
            return Request("clock", Expire(deadline.seat))
    # Bots go first here, since they may agree to leave a battle to the dice.
    pending = () if awaited_bot(game, campaign) else linking.unopened(game.rules, campaign)
    return Request("host", OpenLinkedBattle(pending[0].battle)) if pending else None

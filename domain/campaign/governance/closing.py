"""Closing a campaign, which opens its whole log."""

from collections.abc import Iterator
from datetime import timedelta

from msgspec import Struct

from domain.campaign import events as ev
from domain.campaign.context import DecisionContext
from domain.campaign.errors import CampaignError, Refusal, require
from domain.campaign.seats import require_no_dispute
from domain.campaign.state import AnyCampaign


def close_after_grace(context: DecisionContext) -> Iterator[Struct]:
    """Close without a vote, once the loser has had time to dispute the ending."""
    campaign = context.campaign
    if campaign.finished_on is None:
        raise Refusal(
            CampaignError.TOO_EARLY_TO_CLOSE,
            "The game is not over. To end the campaign early, open a `close` proposal.",
        )
    opens = campaign.finished_on + timedelta(seconds=campaign.terms.grace_seconds)
    require(
        context.now >= opens,
        CampaignError.TOO_EARLY_TO_CLOSE,
        f"The ending can be disputed until {opens:%Y-%m-%d %H:%M} UTC. "
        "To close sooner, open a `close` proposal.",
    )
    yield from close_now(context)


def close_now(context: DecisionContext, but: int | None = None) -> Iterator[Struct]:
    require_no_dispute(context.campaign)
    yield from lapse_others(context.campaign, but)
    yield ev.DiceOpened(context.secret)
    yield ev.CampaignClosed()


def lapse_others(campaign: AnyCampaign, but: int | None) -> Iterator[Struct]:
    for other in campaign.proposals:
        if other.opened.proposal != but:
            yield ev.ProposalSettled(other.opened.proposal, "lapsed")

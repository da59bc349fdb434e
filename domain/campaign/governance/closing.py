"""Closing a campaign, which opens its whole log."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from msgspec import Struct

from domain.campaign import events as ev
from domain.campaign.context import DecisionContext
from domain.campaign.errors import CampaignError, Refusal, require
from domain.campaign.seats import require_no_dispute
from domain.campaign.state import AnyCampaign


def closable_at(campaign: AnyCampaign) -> datetime | None:
    grace = timedelta(seconds=campaign.terms.grace_seconds)
    return campaign.finished_on and campaign.finished_on + grace


def close_after_grace(context: DecisionContext) -> Iterator[Struct]:
    """Close without a vote, once the loser has had time to dispute the ending."""
    opens = closable_at(context.campaign)
    if opens is None:
        raise Refusal(
            CampaignError.TOO_EARLY_TO_CLOSE,
            "The game is not over. To end the campaign early, open a `close` proposal.",
        )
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

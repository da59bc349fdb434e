"""Which rewinds can be proposed, and what one undoes."""

from domain.campaign import events as ev
from domain.campaign.context import DecisionContext
from domain.campaign.errors import CampaignError, require
from domain.campaign.log.timeline import without
from domain.campaign.seats import require_no_dispute, require_started
from domain.campaign.state import AnyCampaign, StateAt
from domain.campaign.types import Seat

PERIODS_HELD_A_TURN = 1 / 3
PERIODS_HELD_IN_ALL = 3


def rewind_target(campaign: AnyCampaign, to: int, state_at: StateAt) -> AnyCampaign:
    require_started(campaign)
    require(
        to <= campaign.seq,
        CampaignError.NO_SUCH_RECORD,
        f"There is no record {to}: the newest is {campaign.seq}.",
    )
    target = state_at(to)
    require(
        target.started_at,
        CampaignError.BAD_TARGET,
        f"Play began at record {campaign.started_at}, and a rewind cannot go back before that.",
    )
    return target


def require_change(campaign: AnyCampaign, target: AnyCampaign) -> None:
    require(
        target.position.reached_at != campaign.position.reached_at,
        CampaignError.BAD_TARGET,
        f"The game has not changed since record {target.seq}. Choose an earlier moment.",
    )


def rewound(campaign: AnyCampaign, target: AnyCampaign) -> ev.Rewound:
    return ev.Rewound(
        target.seq,
        undone=without(campaign.spans, target.spans),
        restored=without(target.spans, campaign.spans),
    )


def require_disputable(context: DecisionContext, seat: Seat, to: int) -> int:
    """Return the record that began the disputed turn."""
    campaign = context.campaign
    require_no_dispute(campaign)
    target = rewind_target(campaign, to, context.state_at)
    require_change(campaign, target)
    turn = target.position.turn.began_at if target.position.turn else 0
    require(
        (seat, turn) not in campaign.failed_disputes,
        CampaignError.DISPUTE_FAILED,
        f"You have already disputed the turn of record {to}, and that dispute failed.",
    )
    period = campaign.terms.voting_seconds
    held = sum(failure.seconds_held for failure in campaign.failures if failure.seat == seat)
    require(
        held < period * PERIODS_HELD_A_TURN,
        CampaignError.DISPUTE_FAILED,
        "Your disputes have held up this turn long enough. You can raise another in the next turn.",
    )
    require(
        campaign.position.outcome
        or campaign.seconds_held.get(seat, 0) < period * PERIODS_HELD_IN_ALL,
        CampaignError.DISPUTE_FAILED,
        "Your disputes have held up this campaign long enough. You can still dispute its ending.",
    )
    return turn

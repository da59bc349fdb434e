"""Earlier versions of the rules that all campaigns share, by which the audit judges old records."""

import dataclasses
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from domain.campaign import commands as cmd
from domain.campaign.context import DecisionContext
from domain.campaign.decide import decide
from domain.campaign.governance.votes import count_votes, seat_to_replace


def decide_as_version_1(context: DecisionContext) -> Iterable[Struct]:
    """Seats that were out of the game voted on everything, and silence always counted against.

    Nobody was away for missing deadlines, and a new player had no say in sealed orders.
    """
    campaign, request = context.campaign, context.request
    if type(request.action) not in cmd.COMMANDS:
        return decide(context)
    if isinstance(lapse := request.action, cmd.Lapse) and not any(
        each.opened.proposal == lapse.proposal
        and seat_to_replace(each.opened.motion)
        and count_votes(each, campaign.terms.vote_policy) == "upheld"
        for each in campaign.proposals
    ):
        request = replace(request, action=replace(lapse, interrupted=True))
    return decide(
        replace(
            context,
            rules=dataclasses.replace(context.rules, reopen_orders=lambda state, seat: None),
            campaign=replace(campaign, misses={}, position=replace(campaign.position, out=())),
            request=request,
        )
    )

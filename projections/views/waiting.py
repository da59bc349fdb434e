"""What a campaign is waiting for, and from whom."""

from collections.abc import Iterator
from datetime import datetime
from typing import Literal, NamedTuple

from msgspec import Struct

from domain.campaign.deadlines import clocks
from domain.campaign.governance.votes import seat_to_replace
from domain.campaign.ruleset.rules import AnyRules
from domain.campaign.state import AnyCampaign, Proposal
from domain.campaign.types import REFEREE, Seat, Viewer


class Task(Struct, frozen=True):
    """Something that a campaign is waiting for you to do."""

    campaign: str
    """The id to send it to, which is a linked battle's own if it is wanted there."""
    kind: Literal["action", "vote", "ruling"]
    """A game action, a vote on an open proposal, or the referee's ruling on one."""
    deadline: datetime | None
    """When the clock will pass for you, or the proposal will lapse. Null if there is no limit."""


class Battle(NamedTuple):
    """A linked battle as it stands."""

    rules: AnyRules
    campaign: AnyCampaign


def awaited(rules: AnyRules, campaign: AnyCampaign) -> tuple[Seat, ...]:
    """Without fog. A seat may always know whether it is among them."""
    return rules.status(campaign.position.game).awaiting if campaign.phase == "playing" else ()


def awaits_referee(rules: AnyRules, campaign: AnyCampaign) -> bool:
    return campaign.phase == "playing" and rules.awaits_referee(campaign.position.game)


def deadline_of(campaign: AnyCampaign, seat: Viewer) -> datetime | None:
    deadlines = clocks.running(campaign)
    return next((each.ends for each in deadlines if (each.seat or REFEREE) == seat), None)


def for_ruling(campaign: AnyCampaign) -> tuple[Proposal, ...]:
    """The open proposals that only the referee can settle."""
    return campaign.proposals if campaign.terms.vote_policy == "referee" else ()


def tasks(rules: AnyRules, campaign: AnyCampaign, viewer: Viewer) -> Iterator[Task]:
    here = campaign.terms.id
    if viewer in awaited(rules, campaign) or (
        viewer == REFEREE and awaits_referee(rules, campaign)
    ):
        yield Task(here, "action", deadline_of(campaign, viewer))
    for proposal in campaign.proposals:
        opened = proposal.opened
        if proposal in for_ruling(campaign):
            if viewer == REFEREE:
                yield Task(here, "ruling", opened.lapses_at)
        elif viewer in {*opened.voters, seat_to_replace(opened.motion)} - {
            *proposal.ayes,
            *proposal.noes,
        }:
            yield Task(here, "vote", opened.lapses_at)

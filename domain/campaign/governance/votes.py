"""Counting the votes on a proposal."""

from msgspec.structs import replace

from domain.campaign import commands as cmd
from domain.campaign import events as ev
from domain.campaign.state import Proposal
from domain.campaign.types import Seat


def count_votes(proposal: Proposal, policy: ev.VotePolicy) -> ev.Verdict | None:
    if policy == "referee":
        return None
    voters = len(proposal.opened.voters)
    needed = voters if policy == "unanimous" else voters // 2 + 1
    if sum(seat in proposal.opened.voters for seat in proposal.ayes) >= needed:
        return "upheld"
    return "rejected" if voters - len(proposal.noes) < needed else None


def seat_to_replace(motion: cmd.Motion) -> Seat | None:
    return motion.seat if isinstance(motion, cmd.ReplaceMotion) else None


def with_vote(proposal: Proposal, vote: ev.VoteCast) -> Proposal:
    if proposal.opened.proposal != vote.proposal:
        return proposal
    if vote.agree:
        return replace(proposal, ayes=(*proposal.ayes, vote.seat))
    return replace(proposal, noes=(*proposal.noes, vote.seat))

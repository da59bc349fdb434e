"""Who votes on a proposal, and counting their votes."""

from msgspec.structs import replace

from domain.campaign import commands as cmd
from domain.campaign import events as ev
from domain.campaign.deadlines.absence import has_leave
from domain.campaign.state import AnyCampaign, Proposal, StateAt
from domain.campaign.types import Seat


def voters_on(campaign: AnyCampaign, motion: cmd.Motion, state_at: StateAt) -> tuple[Seat, ...]:
    """Once the game is over, or only bots play on, those who are out have a say again."""
    playing, out = campaign.people_in_the_game, set(campaign.position.out)
    if campaign.position.outcome or not playing:
        out = set()
    if out and isinstance(motion, cmd.RewindMotion):
        out &= set(state_at(motion.to).position.out)
    people = (player.seat for player in campaign.players if not player.bot)
    return tuple(seat for seat in people if seat not in out and seat != seat_to_replace(motion))


def carries_at_the_end(campaign: AnyCampaign, proposal: Proposal) -> bool:
    """Whether it is upheld if nobody else votes in its period."""
    opened, replaced = proposal.opened, seat_to_replace(proposal.opened.motion)
    if has_leave(campaign, replaced):
        return False
    silent = set(opened.voters) - {*proposal.ayes, *proposal.noes}
    out = silent & set(campaign.position.out)
    consenting = out if isinstance(opened.motion, cmd.RewindMotion) else set()
    # One player alone cannot change the game while the other is on holiday.
    away = silent & set(campaign.away) if len(proposal.ayes) > 1 else set()
    uncounted = (silent if replaced else out | away) - consenting
    counted = Proposal(
        replace(opened, voters=tuple(seat for seat in opened.voters if seat not in uncounted)),
        (*proposal.ayes, *consenting),
        proposal.noes,
    )
    return count_votes(counted, campaign.terms.vote_policy) == "upheld"


def count_votes(proposal: Proposal, policy: cmd.VotePolicy) -> ev.Verdict | None:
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

"""Motions, the votes on them, and what an upheld one does."""

from collections.abc import Iterator
from datetime import timedelta
from typing import assert_never

from msgspec import Struct

from domain.campaign import commands as cmd
from domain.campaign import events as ev
from domain.campaign.context import DecisionContext
from domain.campaign.deadlines.absence import has_leave
from domain.campaign.dice.source import LAST_SECRET
from domain.campaign.errors import CampaignError, Refusal, player, require
from domain.campaign.governance.amendments import amended
from domain.campaign.governance.closing import close_now, lapse_others
from domain.campaign.governance.rewinds import require_disputable, rewound
from domain.campaign.governance.votes import (
    carries_at_the_end,
    count_votes,
    seat_to_replace,
    voters_on,
    with_vote,
)
from domain.campaign.seats import require_no_dispute, require_seat, require_started
from domain.campaign.state import AnyCampaign, Proposal
from domain.campaign.types import Seat

FAILURES_A_TURN = 3


def decide(context: DecisionContext, command: cmd.ProposalCommand) -> Iterator[Struct]:
    if isinstance(command, cmd.Propose):
        yield from _propose(context, _seat(context), command.motion)
        return
    proposal = _find(context.campaign, command.proposal)
    lapses_at = proposal.opened.lapses_at
    require(
        (context.now >= lapses_at) == isinstance(command, cmd.Lapse),
        CampaignError.PROPOSAL_NOT_OPEN,
        f"Voting on proposal {command.proposal} ends at {lapses_at:%Y-%m-%d %H:%M} UTC.",
    )
    match command:
        case cmd.Vote():
            yield from _vote(context, proposal, _seat(context), command.agree)
        case cmd.Rule():
            yield ev.Ruled(command.proposal, command.uphold, command.reason)
            yield from _settle(context, proposal, "upheld" if command.uphold else "rejected")
        case cmd.Withdraw():
            require(
                _seat(context) == proposal.opened.seat,
                CampaignError.NOT_THE_PROPOSER,
                f"Only {player(proposal.opened.seat)} can withdraw proposal {command.proposal}.",
            )
            require(
                len(proposal.ayes) == 1,
                CampaignError.PROPOSAL_SECONDED,
                f"Another seat has voted for proposal {command.proposal}, so it stays open.",
            )
            yield from _settle(context, proposal, "withdrawn")
        case cmd.Lapse():
            carried = not command.interrupted and carries_at_the_end(context.campaign, proposal)
            yield from _settle(context, proposal, "upheld" if carried else "lapsed")
        case _:
            assert_never(command)


def _seat(context: DecisionContext) -> Seat:
    if not isinstance(context.request.actor, int):
        raise Refusal(CampaignError.WRONG_ROLE, "Only a seat can propose and vote.")
    return context.request.actor


def _find(campaign: AnyCampaign, number: int) -> Proposal:
    for proposal in campaign.proposals:
        if proposal.opened.proposal == number:
            return proposal
    raise Refusal(CampaignError.PROPOSAL_NOT_OPEN, f"There is no open proposal {number}.")


def _propose(context: DecisionContext, seat: Seat, motion: cmd.Motion) -> Iterator[Struct]:
    campaign = context.campaign
    require_started(campaign)
    if campaign.terms.link:
        # Against a bot, one vote would undo whatever went badly.
        require(
            isinstance(motion, cmd.RewindMotion) and not any(p.bot for p in campaign.players),
            CampaignError.FOR_THE_PARENT,
            "This is a linked battle, so propose that in its parent campaign.",
        )
    disputed_turn = None
    match motion:
        case cmd.RewindMotion():
            disputed_turn = require_disputable(context, seat, motion.to)
        case cmd.OpenDiceMotion():
            require(
                campaign.terms.dice != "proved",
                CampaignError.DICE_PROVED,
                "These dice are proved: every roll that you saw can be checked now, with no vote. "
                "Opening them would only foretell the rest.",
            )
            require(
                campaign.secret_index < LAST_SECRET,
                CampaignError.DICE_SPENT,
                f"The dice have been opened {LAST_SECRET} times, which is all that they can be.",
            )
        case cmd.CloseMotion():
            require_no_dispute(campaign)
        case cmd.AmendMotion():
            amended(context.rules, campaign, motion)
        case cmd.ReplaceMotion():
            require_seat(campaign, motion.seat)
            require(
                motion.seat != seat,
                CampaignError.NO_SUCH_SEAT,
                "Your own seat needs no vote to hand on.",
            )
            require(
                not has_leave(campaign, motion.seat),
                CampaignError.SEAT_AWAY,
                f"{player(motion.seat)} is away, and keeps the seat until they are due back.",
            )
    voters = voters_on(campaign, motion, context.state_at)
    require(
        seat in voters,
        CampaignError.NOT_A_VOTER,
        "You are out of the game, so you can propose only a rewind to before you went out.",
    )
    require(
        sum(failure.seat == seat for failure in campaign.failures) < FAILURES_A_TURN,
        CampaignError.TOO_MANY_PROPOSALS,
        f"{FAILURES_A_TURN} of your proposals have failed in this turn. Wait for the next turn.",
    )
    for other in campaign.proposals:
        require(
            type(other.opened.motion) is not type(motion),
            CampaignError.PROPOSAL_OPEN,
            f"Proposal {other.opened.proposal} already asks for this. Vote on that one.",
        )
    opened = ev.ProposalOpened(
        proposal=campaign.seq + 1,
        seat=seat,
        motion=motion,
        voters=voters,
        lapses_at=context.now + timedelta(seconds=campaign.terms.voting_seconds),
        disputed_turn=disputed_turn,
    )
    yield opened
    yield from _vote(context, Proposal(opened), seat, agree=True)


def _vote(
    context: DecisionContext, proposal: Proposal, seat: Seat, agree: bool
) -> Iterator[Struct]:
    number = proposal.opened.proposal
    require(
        seat in (*proposal.opened.voters, seat_to_replace(proposal.opened.motion)),
        CampaignError.NOT_A_VOTER,
        f"{player(seat)} had no vote when proposal {number} was opened.",
    )
    require(
        seat not in proposal.ayes + proposal.noes,
        CampaignError.ALREADY_VOTED,
        f"You have already voted on proposal {number}.",
    )
    vote = ev.VoteCast(number, seat, agree)
    yield vote
    proposal, replaced = with_vote(proposal, vote), seat_to_replace(proposal.opened.motion)
    verdict = count_votes(proposal, context.campaign.terms.vote_policy)
    if replaced in proposal.noes:
        verdict = "rejected"
    elif replaced and verdict == "upheld" and replaced not in proposal.ayes:
        # It has the whole voting period in which to object.
        verdict = verdict if context.campaign.player(replaced).bot else None
    if verdict:
        yield from _settle(context, proposal, verdict)


def _settle(context: DecisionContext, proposal: Proposal, verdict: ev.Verdict) -> Iterator[Struct]:
    yield ev.ProposalSettled(proposal.opened.proposal, verdict)
    if verdict == "upheld":
        yield from carry_out(context, proposal.opened.motion, proposal.opened.proposal)


def carry_out(
    context: DecisionContext, motion: cmd.Motion, proposal: int | None
) -> Iterator[Struct]:
    match motion:
        case cmd.RewindMotion():
            # Votes on anything else were cast for a game that no longer stands.
            yield from lapse_others(context.campaign, proposal)
            yield rewound(context.campaign, context.state_at(motion.to))
        case cmd.OpenDiceMotion():
            yield ev.DiceOpened(context.secret)
        case cmd.CloseMotion():
            yield from close_now(context, but=proposal)
        case cmd.AmendMotion():
            yield amended(context.rules, context.campaign, motion)
        case cmd.ReplaceMotion():
            yield ev.SeatVacated(motion.seat)
        case _:
            assert_never(motion)

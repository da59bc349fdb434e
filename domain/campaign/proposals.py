"""Motions, the votes on them, and what an upheld one does."""

from collections.abc import Iterator
from datetime import timedelta
from typing import assert_never

from msgspec import Struct

from domain.campaign import commands as cmd
from domain.campaign import events as ev
from domain.campaign.amendments import amended
from domain.campaign.draws import LAST_SECRET
from domain.campaign.evolve import with_vote
from domain.campaign.hearing import Hearing
from domain.campaign.refusal import Refusal, Why, require
from domain.campaign.seats import require_no_dispute, require_seat, require_started
from domain.campaign.state import AnyCampaign, Proposal, Recall
from domain.campaign.timeline import without
from domain.campaign.words import Seat

FAILURES_A_TURN = 3
PERIODS_HELD_A_TURN = 1 / 3
PERIODS_HELD_IN_ALL = 3


def decide(hearing: Hearing, command: cmd.ProposalCommand) -> Iterator[Struct]:
    if isinstance(command, cmd.Propose):
        yield from _propose(hearing, _seat(hearing), command.motion)
        return
    proposal = _find(hearing.campaign, command.proposal)
    lapses_at = proposal.opened.lapses_at
    require(
        (hearing.now >= lapses_at) == isinstance(command, cmd.Lapse),
        Why.PROPOSAL_NOT_OPEN,
        f"Voting on proposal {command.proposal} ends at {lapses_at:%Y-%m-%d %H:%M} UTC.",
    )
    match command:
        case cmd.Vote():
            yield from _vote(hearing, proposal, _seat(hearing), command.agree)
        case cmd.Rule():
            yield ev.Ruled(command.proposal, command.uphold, command.reason)
            yield from _settle(hearing, proposal, "upheld" if command.uphold else "rejected")
        case cmd.Withdraw():
            require(
                _seat(hearing) == proposal.opened.seat,
                Why.NOT_THE_PROPOSER,
                f"Only seat {proposal.opened.seat} can withdraw proposal {command.proposal}.",
            )
            require(
                len(proposal.ayes) == 1,
                Why.PROPOSAL_SECONDED,
                f"Another seat has voted for proposal {command.proposal}, so it stays open.",
            )
            yield from _settle(hearing, proposal, "withdrawn")
        case cmd.Lapse():
            unopposed = _accused(proposal.opened.motion) and not command.interrupted
            carried = (
                unopposed and _count(proposal, hearing.campaign.charter.vote_policy) == "upheld"
            )
            yield from _settle(hearing, proposal, "upheld" if carried else "lapsed")
        case _:
            assert_never(command)


def _seat(hearing: Hearing) -> Seat:
    if not isinstance(hearing.request.actor, int):
        raise Refusal(Why.WRONG_ROLE, "Only a seat can propose and vote.")
    return hearing.request.actor


def _find(campaign: AnyCampaign, number: int) -> Proposal:
    for proposal in campaign.proposals:
        if proposal.opened.proposal == number:
            return proposal
    raise Refusal(Why.PROPOSAL_NOT_OPEN, f"There is no open proposal {number}.")


def _propose(hearing: Hearing, seat: Seat, motion: cmd.Motion) -> Iterator[Struct]:
    campaign = hearing.campaign
    require_started(campaign)
    if campaign.charter.link:
        # Against a bot, one vote would undo whatever went badly.
        require(
            isinstance(motion, cmd.RewindMotion) and not any(p.bot for p in campaign.players),
            Why.FOR_THE_PARENT,
            "This is a linked battle, so propose that in its parent campaign.",
        )
    disputed_turn = None
    match motion:
        case cmd.RewindMotion():
            disputed_turn = _may_dispute(hearing, seat, motion.to)
        case cmd.OpenDiceMotion():
            require(
                campaign.secret_index < LAST_SECRET,
                Why.DICE_SPENT,
                f"The dice have been opened {LAST_SECRET} times, which is all that they can be.",
            )
        case cmd.CloseMotion():
            require_no_dispute(campaign)
        case cmd.AmendMotion():
            amended(hearing.rules, campaign, motion)
        case cmd.ReplaceMotion():
            require_seat(campaign, motion.seat)
            require(
                motion.seat != seat, Why.NO_SUCH_SEAT, "Your own seat needs no vote to hand on."
            )
    require(
        sum(failure.seat == seat for failure in campaign.failures) < FAILURES_A_TURN,
        Why.TOO_MANY_PROPOSALS,
        f"{FAILURES_A_TURN} of your proposals have failed in this turn. Wait for the next turn.",
    )
    for other in campaign.proposals:
        require(
            type(other.opened.motion) is not type(motion),
            Why.PROPOSAL_OPEN,
            f"Proposal {other.opened.proposal} already asks for this. Vote on that one.",
        )
    opened = ev.ProposalOpened(
        proposal=campaign.seq + 1,
        seat=seat,
        motion=motion,
        voters=tuple(
            player.seat
            for player in campaign.players
            if not player.bot and player.seat != _accused(motion)
        ),
        lapses_at=hearing.now + timedelta(seconds=campaign.charter.voting_seconds),
        disputed_turn=disputed_turn,
    )
    yield opened
    yield from _vote(hearing, Proposal(opened), seat, agree=True)


def rewind_target(campaign: AnyCampaign, to: int, recall: Recall) -> AnyCampaign:
    require_started(campaign)
    require(
        to <= campaign.seq,
        Why.NO_SUCH_RECORD,
        f"There is no record {to}: the newest is {campaign.seq}.",
    )
    target = recall(to)
    require(
        target.started_at,
        Why.BAD_TARGET,
        f"Play began at record {campaign.started_at}, and a rewind cannot go back before that.",
    )
    return target


def rewound(campaign: AnyCampaign, target: AnyCampaign) -> ev.Rewound:
    return ev.Rewound(
        target.seq,
        undone=without(campaign.spans, target.spans),
        restored=without(target.spans, campaign.spans),
    )


def _may_dispute(hearing: Hearing, seat: Seat, to: int) -> int:
    """Return the record that began the disputed turn."""
    campaign = hearing.campaign
    require_no_dispute(campaign)
    target = rewind_target(campaign, to, hearing.recall)
    require(
        target.position.reached_at != campaign.position.reached_at,
        Why.BAD_TARGET,
        f"The game already stands as it did after record {to}. Name an earlier record.",
    )
    turn = target.position.turn.began_at if target.position.turn else 0
    require(
        (seat, turn) not in campaign.failed_disputes,
        Why.DISPUTE_FAILED,
        f"You have already disputed the turn of record {to}, and that dispute failed.",
    )
    period = campaign.charter.voting_seconds
    held = sum(failure.seconds_held for failure in campaign.failures if failure.seat == seat)
    require(
        held < period * PERIODS_HELD_A_TURN,
        Why.DISPUTE_FAILED,
        "Your disputes have held up this turn long enough. You can raise another in the next turn.",
    )
    require(
        campaign.position.outcome
        or campaign.seconds_held.get(seat, 0) < period * PERIODS_HELD_IN_ALL,
        Why.DISPUTE_FAILED,
        "Your disputes have held up this campaign long enough. You can still dispute its ending.",
    )
    return turn


def _vote(hearing: Hearing, proposal: Proposal, seat: Seat, agree: bool) -> Iterator[Struct]:
    number = proposal.opened.proposal
    require(
        seat in (*proposal.opened.voters, _accused(proposal.opened.motion)),
        Why.NOT_A_VOTER,
        f"Seat {seat} had no vote when proposal {number} was opened.",
    )
    require(
        seat not in proposal.ayes + proposal.noes,
        Why.ALREADY_VOTED,
        f"You have already voted on proposal {number}.",
    )
    vote = ev.VoteCast(number, seat, agree)
    yield vote
    proposal, accused = with_vote(proposal, vote), _accused(proposal.opened.motion)
    verdict = _count(proposal, hearing.campaign.charter.vote_policy)
    if accused in proposal.noes:
        verdict = "rejected"
    elif accused and verdict == "upheld" and accused not in proposal.ayes:
        # It has the whole voting period in which to object.
        verdict = verdict if hearing.campaign.player(accused).bot else None
    if verdict:
        yield from _settle(hearing, proposal, verdict)


def _accused(motion: cmd.Motion) -> Seat | None:
    return motion.seat if isinstance(motion, cmd.ReplaceMotion) else None


def _count(proposal: Proposal, policy: ev.VotePolicy) -> ev.Verdict | None:
    if policy == "referee":
        return None
    voters = len(proposal.opened.voters)
    needed = voters if policy == "unanimous" else voters // 2 + 1
    if sum(seat in proposal.opened.voters for seat in proposal.ayes) >= needed:
        return "upheld"
    return "rejected" if voters - len(proposal.noes) < needed else None


def _settle(hearing: Hearing, proposal: Proposal, verdict: ev.Verdict) -> Iterator[Struct]:
    yield ev.ProposalSettled(proposal.opened.proposal, verdict)
    if verdict != "upheld":
        return
    match motion := proposal.opened.motion:
        case cmd.RewindMotion():
            # Votes on anything else were cast for a game that no longer stands.
            yield from _lapse_others(hearing.campaign, proposal.opened.proposal)
            yield rewound(hearing.campaign, hearing.recall(motion.to))
        case cmd.OpenDiceMotion():
            yield ev.DiceOpened(hearing.secret)
        case cmd.CloseMotion():
            yield from _shut(hearing, but=proposal.opened.proposal)
        case cmd.AmendMotion():
            yield amended(hearing.rules, hearing.campaign, motion)
        case cmd.ReplaceMotion():
            yield ev.SeatVacated(motion.seat)
        case _:
            assert_never(motion)


def close(hearing: Hearing) -> Iterator[Struct]:
    """Close without a vote, once the loser has had time to dispute the ending."""
    campaign = hearing.campaign
    if campaign.finished_on is None:
        raise Refusal(
            Why.TOO_EARLY_TO_CLOSE,
            "The game is not over. To end the campaign early, open a `close` proposal.",
        )
    opens = campaign.finished_on + timedelta(seconds=campaign.charter.grace_seconds)
    require(
        hearing.now >= opens,
        Why.TOO_EARLY_TO_CLOSE,
        f"The ending can be disputed until {opens:%Y-%m-%d %H:%M} UTC. "
        "To close sooner, open a `close` proposal.",
    )
    yield from _shut(hearing)


def _lapse_others(campaign: AnyCampaign, but: int | None) -> Iterator[Struct]:
    for other in campaign.proposals:
        if other.opened.proposal != but:
            yield ev.ProposalSettled(other.opened.proposal, "lapsed")


def _shut(hearing: Hearing, but: int | None = None) -> Iterator[Struct]:
    require_no_dispute(hearing.campaign)
    yield from _lapse_others(hearing.campaign, but)
    yield ev.DiceOpened(hearing.secret)
    yield ev.CampaignClosed()

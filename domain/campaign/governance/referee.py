"""What a referee does on their own authority, in any game."""

from collections.abc import Iterator

from msgspec import Struct

from domain.campaign import commands as cmd
from domain.campaign import events as ev
from domain.campaign.context import DecisionContext, with_rolls
from domain.campaign.dice.rolls import Dice
from domain.campaign.errors import CampaignError, require
from domain.campaign.governance.proposals import carry_out
from domain.campaign.governance.rewinds import require_change, rewind_target
from domain.campaign.ruleset.play import Pass, TurnStarted
from domain.campaign.seats import require_play, require_seat, require_started


def decide(context: DecisionContext, command: cmd.RefereeCommand) -> Iterator[Struct]:
    campaign = context.campaign
    require_started(campaign)
    match command:
        case cmd.Decree():
            yield from _decree(context, command.motion)
        case cmd.ResolveTurn():
            require_play(campaign)
            yield ev.TurnResolved(command.reason)
            dice = context.dice()
            yield from with_rolls(dice, _passes(context, dice))
        case cmd.PublishStandings():
            for each in command.seats:
                require_seat(campaign, each.seat)
            yield ev.StandingsPublished(command.seats, command.text)


def _decree(context: DecisionContext, motion: cmd.Decreeable) -> Iterator[Struct]:
    campaign = context.campaign
    require(
        motion.reason and motion.reason.strip(" \t\r\n"),
        CampaignError.REASON_NEEDED,
        "Give a `reason`, which everyone will read.",
        at="reason",
    )
    if isinstance(motion, cmd.RewindMotion):
        require_change(campaign, rewind_target(campaign, motion.to, context.state_at))
    else:
        require(
            not campaign.terms.link,
            CampaignError.FOR_THE_PARENT,
            "This is a linked battle, so do that in its parent campaign.",
        )
    yield ev.Decreed(motion)
    yield from carry_out(context, motion, proposal=None)


def _passes(context: DecisionContext, dice: Dice) -> Iterator[Struct]:
    """One for each seat that is awaited now. Whatever those bring on, such as a battle, waits."""
    rules, game = context.rules, context.campaign.position.game
    late = rules.status(game).awaiting
    require(late, CampaignError.NOT_YOUR_TURN, "The game is not waiting for any player.")
    for seat in late:
        if seat in rules.status(game).awaiting:
            events = []
            for event in rules.decide(game, seat, Pass(), dice):
                game = rules.evolve(game, event)
                events.append(type(event))
                yield event
            if TurnStarted in events:
                return

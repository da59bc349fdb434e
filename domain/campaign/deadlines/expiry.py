"""Running out of time, and being given more."""

from collections.abc import Iterator

from msgspec import Struct

from domain.campaign import commands as cmd
from domain.campaign import events as ev
from domain.campaign.context import DecisionContext, with_rolls
from domain.campaign.deadlines import clocks
from domain.campaign.errors import CampaignError, require
from domain.campaign.ruleset.play import Pass


def decide(context: DecisionContext, command: cmd.ClockCommand) -> Iterator[Struct]:
    campaign = context.campaign
    match command:
        case cmd.Expire():
            due = any(
                d.seat == command.seat and d.ends <= context.now for d in clocks.running(campaign)
            )
            require(due, CampaignError.NO_DEADLINE, f"Seat {command.seat} is not out of time.")
            dice = context.dice()
            yield ev.TimedOut(command.seat)
            yield from with_rolls(
                dice, context.rules.decide(campaign.position.game, command.seat, Pass(), dice)
            )
        case cmd.Extend():
            # Not whether any clock runs, which could give away a battle.
            timed = campaign.position.turn_seconds and campaign.phase in ("playing", "paused")
            require(timed, CampaignError.NO_DEADLINE, "This campaign has no deadline to extend.")
            yield ev.Extended(command.seconds)
        case cmd.GiveBack():
            owed = command.since < command.until <= context.now and clocks.is_owed(
                campaign, command.until
            )
            require(owed, CampaignError.NO_DEADLINE, "No clock was running then.")
            yield ev.TimeGivenBack(command.since, command.until)

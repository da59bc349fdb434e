"""Running out of time, and being given more."""

from collections.abc import Iterator

from msgspec import Struct

from domain.campaign import clocks
from domain.campaign import commands as cmd
from domain.campaign import events as ev
from domain.campaign.hearing import Hearing, with_rolls
from domain.campaign.play import Pass
from domain.campaign.refusal import Why, require


def decide(hearing: Hearing, command: cmd.ClockCommand) -> Iterator[Struct]:
    campaign = hearing.campaign
    match command:
        case cmd.Expire():
            due = any(
                d.seat == command.seat and d.ends <= hearing.now for d in clocks.running(campaign)
            )
            require(due, Why.NO_DEADLINE, f"Seat {command.seat} is not out of time.")
            dice = hearing.dice()
            yield ev.TimedOut(command.seat)
            yield from with_rolls(
                dice, hearing.rules.decide(campaign.position.game, command.seat, Pass(), dice)
            )
        case cmd.Extend():
            # Not whether any clock runs, which could give away a battle.
            timed = campaign.position.turn_seconds and campaign.phase in ("playing", "paused")
            require(timed, Why.NO_DEADLINE, "This campaign has no deadline to extend.")
            yield ev.Extended(command.seconds)
        case cmd.GiveBack():
            owed = command.since < command.until <= hearing.now and clocks.is_owed(
                campaign, command.until
            )
            require(owed, Why.NO_DEADLINE, "No clock was running then.")
            yield ev.TimeGivenBack(command.since, command.until)

"""Running out of time, and being given more."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from typing import Final

from msgspec import UNSET, Struct

from domain.campaign import commands as cmd
from domain.campaign import events as ev
from domain.campaign.context import DecisionContext, with_rolls
from domain.campaign.deadlines import absence, clocks
from domain.campaign.errors import CampaignError, require
from domain.campaign.ruleset.play import Pass
from domain.campaign.seats import require_person, require_started
from domain.campaign.types import LONGEST_PERIOD, REFEREE

LEAST_NOTICE_SECONDS: Final = 3600
"""From an organiser who is not the referee, and so may be playing."""


def decide(context: DecisionContext, command: cmd.ClockCommand) -> Iterator[Struct]:
    campaign = context.campaign
    match command:
        case cmd.Expire():
            due = any(
                d.seat == command.seat and d.ends <= context.now for d in clocks.running(campaign)
            )
            require(due, CampaignError.NO_DEADLINE, f"Seat {command.seat} is not out of time.")
            dice, game = context.dice(), campaign.position.game
            yield absence.timed_out(campaign, command.seat)
            if command.seat and (time_out := context.rules.time_out):
                yield from with_rolls(dice, time_out(game, command.seat, dice))
            else:
                passing = context.rules.decide(game, command.seat or REFEREE, Pass(), dice)
                yield from with_rolls(dice, passing)
        case cmd.Extend():
            # Not whether any clock runs, which could give away a battle.
            has_clock = campaign.position.is_timed or campaign.clocks.deadlines
            timed = has_clock and campaign.phase in ("playing", "paused")
            require(timed, CampaignError.NO_DEADLINE, "This campaign has no deadline to extend.")
            yield ev.Extended(command.seconds)
        case cmd.SetDeadline():
            yield _set_deadline(context, command)
        case cmd.GiveBack():
            owed = command.since < command.until <= context.now and clocks.is_owed(
                campaign, command.until
            )
            require(owed, CampaignError.NO_DEADLINE, "No clock was running then.")
            yield ev.TimeGivenBack(command.since, command.until)


def _set_deadline(context: DecisionContext, command: cmd.SetDeadline) -> ev.DeadlineSet:
    campaign, now = context.campaign, context.now
    require_started(campaign)
    require(not campaign.position.outcome, CampaignError.GAME_OVER, "The game is over.")
    if command.seat:
        require_person(campaign, command.seat)
    ends = absence.require_date(command.ends, now, timedelta(seconds=LONGEST_PERIOD), "ends")
    notice = min(LEAST_NOTICE_SECONDS, campaign.position.turn_seconds or LEAST_NOTICE_SECONDS)
    require(
        campaign.terms.refereed or ends - now >= timedelta(seconds=notice),
        CampaignError.BAD_DATE,
        "Only a referee can set `ends` less than an hour ahead, or less than a turn if that is "
        "shorter.",
        at="ends",
    )
    return ev.DeadlineSet(ends, command.seat)


def next_date(context: DecisionContext, events: Iterable[Struct]) -> datetime | None:
    """Under the schedule that these events leave in force, when a clock that starts now ends."""
    schedule = context.campaign.position.schedule
    if type(context.request.action) in cmd.COMMANDS:
        for event in events:
            if isinstance(event, ev.Rewound):
                schedule = context.state_at(event.to).position.schedule
            elif isinstance(event, ev.Amended) and event.schedule is not UNSET:
                schedule = event.schedule
    if schedule is None:
        return None
    assert context.calendar, "a schedule needs a calendar"
    earliest = context.now + timedelta(seconds=schedule.least_seconds)
    date = context.calendar(schedule, earliest)
    require(
        date.tzinfo and earliest <= date <= earliest + timedelta(days=8),
        CampaignError.BAD_DATE,
        "That is not the schedule's next date.",
    )
    return date

"""Turn deadlines. They follow from the records' times, so a restart or an audit finds the same."""

from datetime import datetime, timedelta
from typing import Final

from msgspec.structs import replace

from domain.campaign import events as ev
from domain.campaign.log.records import AnyRecord
from domain.campaign.ruleset.rules import AnyRules
from domain.campaign.state import AnyCampaign, Clocks, Deadline

MISSES_BEFORE_REST: Final = 3
"""For each person at the table. With no word from any of them, the clocks then stop."""
UNATTENDED_RECORDS: Final = 20_000
"""After this many records with no person's among them, bots stop too."""


def is_resting(campaign: AnyCampaign) -> bool:
    people = sum(not player.bot for player in campaign.players)
    unattended = campaign.seq - campaign.attended_at >= UNATTENDED_RECORDS
    return unattended or campaign.clocks.missed >= MISSES_BEFORE_REST * max(1, people)


def running(campaign: AnyCampaign) -> tuple[Deadline, ...]:
    return campaign.clocks.deadlines if campaign.phase == "playing" else ()


def after_record(
    rules: AnyRules, before: AnyCampaign, after: AnyCampaign, record: AnyRecord
) -> Clocks:
    """The clocks after a record."""
    seconds, now, clocks = after.position.turn_seconds, record.at, before.clocks
    if seconds is None or after.phase not in ("playing", "paused"):
        return Clocks()
    deadlines, absent, missed = (
        {each.seat: each for each in clocks.deadlines},
        {*clocks.absent},
        clocks.missed,
    )
    if clocks.held_since:
        held = now - clocks.held_since
        deadlines = {seat: replace(each, ends=each.ends + held) for seat, each in deadlines.items()}
    for event in record.events:
        if isinstance(event, ev.TimedOut):
            missed += event.seat not in absent
            absent.add(event.seat)
        elif isinstance(event, ev.SeatReplaced) and event.by != event.seat:
            absent.discard(event.seat)
            deadlines.pop(event.seat, None)
        elif isinstance(event, ev.Extended | ev.TimeGivenBack):
            deadlines = {seat: _later(each, event) for seat, each in deadlines.items()}
    if before.is_person(record.actor):
        missed = 0
        if record.actor in absent:
            absent = {seat for seat in absent if seat != record.actor}
            deadlines = {seat: each for seat, each in deadlines.items() if seat != record.actor}
    if (after.position.turn, after.line) != (before.position.turn, before.line):
        deadlines, absent = {}, set()

    clocks = Clocks((), tuple(sorted(absent)), missed, now if after.phase == "paused" else None)
    if is_resting(replace(after, clocks=clocks)):
        return replace(clocks, absent=())
    # A seat that has run out of time is not waited for again in the same turn.
    return replace(
        clocks,
        deadlines=tuple(
            deadlines.get(seat)
            or Deadline(seat, now, now + timedelta(seconds=seconds * (seat not in absent)))
            for seat in rules.status(after.position.game).awaiting
            if not after.player(seat).bot
        ),
    )


def _later(deadline: Deadline, event: ev.Extended | ev.TimeGivenBack) -> Deadline:
    if isinstance(event, ev.Extended):
        return replace(deadline, ends=deadline.ends + timedelta(seconds=event.seconds))
    if deadline.since >= event.until:
        return deadline
    lost = event.until - max(event.since, deadline.since)
    return Deadline(deadline.seat, event.until, deadline.ends + lost)


def is_owed(campaign: AnyCampaign, until: datetime) -> bool:
    """Whether a clock that is running was already running before then."""
    return any(each.since < until for each in running(campaign))

"""Turn deadlines. They follow from the records' times, so a restart or an audit finds the same."""

from datetime import datetime, timedelta
from typing import Final

from msgspec.structs import replace

from domain.campaign import events as ev
from domain.campaign.commands import SetDeadline, TakeBack
from domain.campaign.deadlines.absence import SECONDS_WHILE_MISSING, has_leave, is_covered
from domain.campaign.log.records import AnyRecord
from domain.campaign.ruleset.rules import AnyRules
from domain.campaign.state import AnyCampaign, Clocks, Deadline
from domain.campaign.types import REFEREES_SEAT, Seat

MISSES_BEFORE_REST: Final = 3
"""For each person at the table. With no word from any of them, the clocks then stop."""
UNATTENDED_RECORDS: Final = 20_000
"""After this many records with no person's among them, bots, plans and stand-ins stop too."""


def is_unattended(campaign: AnyCampaign) -> bool:
    return campaign.seq - campaign.attended_at >= UNATTENDED_RECORDS


def is_resting(campaign: AnyCampaign) -> bool:
    people = sum(not player.bot for player in campaign.players)
    return is_unattended(campaign) or campaign.clocks.missed >= MISSES_BEFORE_REST * max(1, people)


def running(campaign: AnyCampaign) -> tuple[Deadline, ...]:
    return campaign.clocks.deadlines if campaign.phase == "playing" else ()


def may_change(before: AnyCampaign, after: AnyCampaign, record: AnyRecord) -> bool:
    return bool(
        after.position.is_timed
        or before.position.is_timed
        or after.clocks.deadlines
        or type(record.action) is SetDeadline
    )


def after_record(
    rules: AnyRules, before: AnyCampaign, after: AnyCampaign, record: AnyRecord
) -> Clocks:
    """The clocks after a record. `after` still has those that the record began with."""
    position, now, clocks = after.position, record.at, after.clocks
    if after.phase not in ("playing", "paused"):
        return Clocks()
    deadlines = {each.seat: each for each in clocks.deadlines if position.is_timed or each.by_hand}
    absent, missed = {*clocks.absent}, clocks.missed
    if clocks.held_since:
        deadlines = _after_hold(after, deadlines, clocks.held_since, now)
    awaiting = rules.status(position.game).awaiting
    for event in record.events:
        if isinstance(event, ev.TimedOut):
            missed += event.seat not in absent
            absent.add(event.seat)
            if not position.is_timed:
                deadlines.pop(event.seat, None)
        elif isinstance(event, ev.SeatReplaced) and event.by != event.seat:
            absent.discard(event.seat)
            deadlines.pop(event.seat, None)
        elif isinstance(event, ev.Extended | ev.TimeGivenBack):
            deadlines = {seat: _later(after, each, event) for seat, each in deadlines.items()}
        elif isinstance(event, ev.DeadlineSet):
            chosen = (seat for seat in awaiting if event.seat in (None, seat))
            deadlines |= {seat: Deadline(seat, now, event.ends, by_hand=True) for seat in chosen}
    if before.is_in_person(record):
        missed = 0
        if record.actor == "organiser":
            absent.discard(REFEREES_SEAT)
        if record.actor in absent or (record.actor in before.away) > (record.actor in after.away):
            absent = {seat for seat in absent if seat != record.actor}
            deadlines = {seat: each for seat, each in deadlines.items() if seat != record.actor}
    is_new_turn = (position.turn, after.line) != (before.position.turn, before.line)
    if is_new_turn and type(record.action) is not TakeBack:
        deadlines, absent = {}, set()
    if not position.is_timed:
        absent, missed = set(), 0

    clocks = Clocks((), tuple(sorted(absent)), missed, now if after.phase == "paused" else None)
    if is_resting(replace(after, clocks=clocks)):
        return replace(clocks, absent=())
    referee = [REFEREES_SEAT] * rules.awaits_referee(position.game)
    fighting = (*rules.in_battle(position.game), *referee) if position.battle_seconds else ()

    def deadline(seat: Seat) -> Deadline | None:
        kept, in_battle = deadlines.get(seat), seat in fighting
        if kept and (kept.by_hand or kept.in_battle == in_battle):
            return kept
        # A seat that has run out of time is not waited for again in the same turn.
        ends = now if seat in absent else _ends(after, seat, record, in_battle)
        return Deadline(seat, now, ends, in_battle=in_battle) if ends else None

    timed = (seat for seat in awaiting if not (after.player(seat).bot or has_leave(after, seat)))
    return replace(clocks, deadlines=tuple(filter(None, map(deadline, (*timed, *referee)))))


def _ends(campaign: AnyCampaign, seat: Seat, record: AnyRecord, in_battle: bool) -> datetime | None:
    seconds = campaign.position.battle_seconds if in_battle else campaign.position.turn_seconds
    ends = record.at + timedelta(seconds=seconds) if seconds else record.next_date
    if ends and is_covered(campaign, seat):
        return min(ends, record.at + timedelta(seconds=SECONDS_WHILE_MISSING))
    return ends


def _after_hold(
    campaign: AnyCampaign, deadlines: dict[Seat, Deadline], since: datetime, now: datetime
) -> dict[Seat, Deadline]:
    """A calendar's date that went by meanwhile is dropped, so that the next takes its place."""
    return {
        seat: _with_time_back(campaign, each, now - since, now)
        for seat, each in deadlines.items()
        if each.ends > now or not _is_by_calendar(campaign, each)
    }


def _is_by_calendar(campaign: AnyCampaign, deadline: Deadline) -> bool:
    return campaign.position.schedule is not None and not (deadline.in_battle or deadline.by_hand)


def _with_time_back(
    campaign: AnyCampaign, deadline: Deadline, lost: timedelta, now: datetime
) -> Deadline:
    """A calendar's date moves only as far as it must to leave the least time."""
    ends, schedule = deadline.ends + lost, campaign.position.schedule
    if schedule and _is_by_calendar(campaign, deadline):
        ends = max(deadline.ends, min(ends, now + timedelta(seconds=schedule.least_seconds)))
    return replace(deadline, ends=ends)


def _later(
    campaign: AnyCampaign, deadline: Deadline, event: ev.Extended | ev.TimeGivenBack
) -> Deadline:
    if isinstance(event, ev.Extended):
        return replace(deadline, ends=deadline.ends + timedelta(seconds=event.seconds))
    if deadline.since >= event.until:
        return deadline
    lost = event.until - max(event.since, deadline.since)
    return replace(_with_time_back(campaign, deadline, lost, event.until), since=event.until)


def is_owed(campaign: AnyCampaign, until: datetime) -> bool:
    """Whether a clock that is running was already running before then."""
    return any(each.since < until for each in running(campaign))

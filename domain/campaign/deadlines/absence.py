"""Players who are away, by their own word or by missing deadlines, and who stands in for them."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from domain.campaign import commands as cmd
from domain.campaign import events as ev
from domain.campaign.context import DecisionContext
from domain.campaign.errors import CampaignError, require
from domain.campaign.seats import require_started
from domain.campaign.state import Absence, AnyCampaign
from domain.campaign.types import REFEREES_SEAT, Seat

LONGEST_ABSENCE: Final = timedelta(days=90)
MISSES_BEFORE_AWAY: Final = 2
SECONDS_WHILE_MISSING: Final = 60
"""Not none, or a program that knows nothing of absence could never act again."""


def require_date(when: datetime, now: datetime, furthest: timedelta, field: str) -> datetime:
    require(when > now, CampaignError.BAD_DATE, f"`{field}` is in the past.", at=field)
    require(
        when - now <= furthest,
        CampaignError.BAD_DATE,
        f"`{field}` can be at most {furthest.days} days from now.",
        at=field,
    )
    return when.astimezone(UTC)


def decide(context: DecisionContext, command: cmd.GoAway | cmd.ComeBack) -> Iterator[Struct]:
    campaign, actor = context.campaign, context.request.actor
    require_started(campaign)
    if isinstance(command, cmd.GoAway):
        require(not campaign.position.outcome, CampaignError.GAME_OVER, "The game is over.")
        until = command.until
        if actor != "host":
            until = require_date(until, context.now, LONGEST_ABSENCE, "until")
        yield ev.SeatAway(command.seat, until, command.stand_in)
        return
    require(command.seat in campaign.away, CampaignError.NOT_AWAY, "That seat is not away.")
    is_due = command.seat in (seat for seat, until in returns(campaign) if until <= context.now)
    require(is_due or actor != "clock", CampaignError.NOT_AWAY, "That seat is not due back yet.")
    yield ev.SeatReturned(command.seat)


def returns(campaign: AnyCampaign) -> list[tuple[Seat, datetime]]:
    """Who is due back, and when. A linked battle hears of that from its parent."""
    if campaign.closed or campaign.terms.link:
        return []
    return [(seat, each.until) for seat, each in campaign.away.items() if each.until]


def has_leave(campaign: AnyCampaign, seat: Seat | None) -> bool:
    """Whether its player has said that they are away."""
    return seat in campaign.away and campaign.away[seat].until is not None


def is_covered(campaign: AnyCampaign, seat: Seat) -> bool:
    """Whether play goes on without it. With nobody left to watch, the game waits instead."""
    return seat in campaign.away and (
        campaign.terms.link is not None
        or any(other not in campaign.away for other in campaign.people_in_the_game)
    )


def stand_in_for(campaign: AnyCampaign, seat: Seat) -> Absence | None:
    return campaign.away[seat] if has_leave(campaign, seat) and is_covered(campaign, seat) else None


def misses_with(campaign: AnyCampaign, seat: Seat) -> int:
    """How many turns in a row it will have missed, if it runs out of time now.

    Only a whole turn counts, since a wait for it later in one may be a secret.
    """
    turn = campaign.position.turn
    has_played = turn and campaign.played_at.get(seat, 0) > turn.began_at
    return campaign.misses.get(seat, 0) + (not has_played and seat not in campaign.clocks.absent)


def timed_out(campaign: AnyCampaign, seat: Seat) -> ev.TimedOut:
    if seat == REFEREES_SEAT:
        return ev.TimedOut(seat)
    earlier, misses = campaign.misses.get(seat, 0), misses_with(campaign, seat)
    goes_away = earlier < misses >= MISSES_BEFORE_AWAY and seat not in campaign.away
    return ev.TimedOut(seat, away=goes_away)


def after_time_out(campaign: AnyCampaign, event: ev.TimedOut) -> AnyCampaign:
    if event.seat == REFEREES_SEAT:
        return campaign
    away = {event.seat: Absence(None, "pass")} if event.away else {}
    misses = {event.seat: misses_with(campaign, event.seat)}
    return replace(campaign, away=campaign.away | away, misses=campaign.misses | misses)


def back(campaign: AnyCampaign, seat: Seat) -> AnyCampaign:
    return replace(
        campaign,
        away={other: each for other, each in campaign.away.items() if other != seat},
        misses={other: each for other, each in campaign.misses.items() if other != seat},
    )

"""A schedule's dates, by the time zone database."""

from datetime import UTC, datetime, time, timedelta
from functools import cache
from typing import get_args
from zoneinfo import ZoneInfo, available_timezones

from domain.campaign.deadlines.schedule import Day, Schedule
from domain.campaign.errors import require
from infra.errors import HostError


@cache
def _zones() -> frozenset[str]:
    """`localtime` is whatever this machine is set to, and so would change with the host."""
    return frozenset(available_timezones() - {"localtime"})


def require_zone(schedule: Schedule) -> None:
    require(
        schedule.zone in _zones(),
        HostError.UNKNOWN_ZONE,
        f"There is no time zone {schedule.zone!r}. Use a name such as `Europe/London`.",
        at="schedule/zone",
    )


def first_date(schedule: Schedule, earliest: datetime) -> datetime:
    """A time that the clocks skip falls an hour later. Of one they repeat, the first counts."""
    zone, hour = ZoneInfo(schedule.zone), time.fromisoformat(schedule.time)
    today = earliest.astimezone(zone).date()
    days = (today + timedelta(days=n) for n in range(-1, 9))
    dates = (
        datetime.combine(day, hour, zone).astimezone(UTC)
        for day in days
        if get_args(Day)[day.weekday()] in schedule.days
    )
    return next(date for date in dates if date >= earliest)

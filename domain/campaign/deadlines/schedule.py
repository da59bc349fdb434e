"""Deadlines that fall on a calendar."""

from collections.abc import Callable
from datetime import datetime
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from domain.campaign.types import Input, Period

Day: TypeAlias = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]


class Schedule(Input, frozen=True):
    """When turns fall due, such as on Sundays at 19:00 in London."""

    days: Annotated[tuple[Day, ...], Meta(min_length=1, max_length=7)]
    """The days of the week."""
    time: Annotated[str, Meta(pattern="^([01][0-9]|2[0-3]):[0-5][0-9]$", max_length=5)]
    """On the zone's clocks, whatever the season, as `HH:MM`."""
    zone: Annotated[str, Meta(min_length=1, max_length=64)]
    """A name from the IANA time zone database, such as `Europe/London`."""
    least_seconds: Period = 12 * 3600
    """A turn that would get less time than this is due at the next date instead."""


Calendar: TypeAlias = Callable[[Schedule, datetime], datetime]
"""A schedule's first date at or after a moment. Zones' rules change, so this is handed in, and each
record keeps its answer for the audit."""

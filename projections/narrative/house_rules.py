"""Settings, and changes to them, in words."""

import re
from collections.abc import Iterator

from msgspec import to_builtins

from domain.campaign.state import AnyCampaign
from projections.narrative.phrases import capital, duration, spoken
from projections.narrative.quoting import named


def value_in_words(value: object) -> str:
    match value:
        case None | [] | () | "":
            return "none"
        case bool():
            return "on" if value else "off"
        case dict():
            parts = (f"{spoken(str(name))} {value_in_words(each)}" for name, each in value.items())
            return f"({', '.join(parts)})"
        case [list() | tuple(), *_]:
            return "; ".join(map(value_in_words, value))
        case list() | tuple():
            return ", ".join(map(value_in_words, value))
        case str():
            return spoken(value) if re.fullmatch("[a-z_]+", value) else named(value)
    return str(value)


def time_limit(seconds: int | None) -> str:
    return duration(seconds) if seconds else "no limit"


def changes(before: AnyCampaign, after: AnyCampaign) -> Iterator[str]:
    old, new = to_builtins(before.settings), to_builtins(after.settings)
    for name in (name for name in new if old[name] != new[name]):
        first, then = value_in_words(old[name]), value_in_words(new[name])
        yield f"{capital(spoken(name))} goes from {first} to {then}."
    if before.position.turn_seconds != after.position.turn_seconds:
        first, then = (time_limit(each.position.turn_seconds) for each in (before, after))
        yield f"The time for a turn goes from {first} to {then}."

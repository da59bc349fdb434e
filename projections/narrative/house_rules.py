"""Settings, and changes to them, in words."""

import re
from collections.abc import Iterator

from msgspec import UNSET, to_builtins

from domain.campaign.commands import Changes
from domain.campaign.deadlines.schedule import Schedule
from domain.campaign.ruleset.rules import AnyRules
from domain.campaign.state import AnyCampaign
from domain.campaign.text import listed
from projections.narrative.phrases import capital, duration, spoken
from projections.narrative.quoting import named

_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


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


def changes(rules: AnyRules, before: AnyCampaign, after: AnyCampaign) -> Iterator[str]:
    old, new = to_builtins(before.settings(rules)), to_builtins(after.settings(rules))
    for name in (name for name in new if old[name] != new[name]):
        yield f"{capital(spoken(name))} {_change(old[name], new[name])}."
    for (name, first), (_, then) in zip(_terms(before), _terms(after), strict=True):
        if first != then:
            yield f"{capital(name)} goes from {first} to {then}."


def _change(old: object, new: object) -> str:
    """Of a list of ships or the like, only the lines that differ."""
    if (
        isinstance(old, list | tuple)
        and isinstance(new, list | tuple)
        and any(isinstance(each, dict) for each in (*old, *new))
    ):
        gone, added = ([each for each in a if each not in b] for a, b in ((old, new), (new, old)))
        parts = (
            f"{verb} {value_in_words(lines)}"
            for verb, lines in (("loses", gone), ("gains", added))
            if lines
        )
        return ", and ".join(parts) or "is put in another order"
    return f"goes from {value_in_words(old)} to {value_in_words(new)}"


def _terms(campaign: AnyCampaign) -> Iterator[tuple[str, str]]:
    position, terms = campaign.position, campaign.terms
    turn = in_a_calendar(position.schedule) if position.schedule else None
    yield "the time for a turn", turn or time_limit(position.turn_seconds)
    yield "the time for a step of a battle", _battle_time(position.battle_seconds)
    yield "taking back", value_in_words(position.take_back)
    yield "the vote policy", terms.vote_policy
    yield "the time for a vote", duration(terms.voting_seconds)
    yield "the time to dispute an ending", duration(terms.grace_seconds)


def _battle_time(seconds: int | None) -> str:
    return duration(seconds) if seconds else "that of a turn"


def in_a_calendar(schedule: Schedule) -> str:
    days = listed([f"{name}s" for name in _DAYS if name[:3].lower() in schedule.days])
    least = duration(schedule.least_seconds)
    return f"{days} at {schedule.time} ({named(schedule.zone)} time, at least {least})"


def asked_for(changes: Changes) -> Iterator[str]:
    """Each as it follows the word "set"."""
    for name, value in to_builtins(changes.settings or {}).items():
        if name != "ruleset":
            yield f"{spoken(name)} to {value_in_words(value)}"
    if changes.schedule:
        yield f"the time for a turn to {in_a_calendar(changes.schedule)}"
    elif changes.turn_seconds is not UNSET:
        yield f"the time for a turn to {time_limit(changes.turn_seconds)}"
    elif changes.schedule is None:
        yield "the calendar deadlines to none"
    if changes.battle_seconds is not UNSET:
        yield f"the time for a step of a battle to {_battle_time(changes.battle_seconds)}"
    if changes.take_back is not UNSET:
        yield f"taking back to {value_in_words(changes.take_back)}"

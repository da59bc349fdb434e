"""Turns of phrase that every game's sentences share."""

from collections.abc import Callable, Mapping

from domain.campaign.ruleset.postings import Posted, holds_stock
from domain.campaign.text import counted
from domain.campaign.types import Actor, Seat
from projections.narrative.quoting import named


class Names:
    def __init__(self, players: Mapping[Seat, str]) -> None:
        self._players = players

    def __call__(self, seat: Seat) -> str:
        return named(self._players.get(seat, f"Seat {seat}"))

    def actor(self, actor: Actor) -> str:
        return self(actor) if isinstance(actor, int) else f"The {actor}"

    def of(self, seat: Seat) -> str:
        return f"{self(seat)}'s"


def spoken(name: str) -> str:
    return name.replace("_", " ")


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def duration(seconds: int) -> str:
    units = ((86400, "day"), (3600, "hour"), (60, "minute"), (1, "second"))
    return next(counted(seconds // size, unit) for size, unit in units if seconds % size == 0)


def posting(event: Posted, holder: Callable[[str], str], amount: str | None = None) -> str:
    amount, reason = amount or f"{event.amount} {event.resource}", spoken(event.reason)
    if not holds_stock(event.source):
        return f"{holder(event.target)} gains {amount} ({reason})."
    if not holds_stock(event.target):
        return f"{holder(event.source)} gives up {amount} ({reason})."
    return f"{holder(event.source)} passes {amount} to {holder(event.target)} ({reason})."

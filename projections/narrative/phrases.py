"""Turns of phrase that every game's sentences share."""

from collections.abc import Callable, Iterable, Mapping
from typing import Final

from domain.campaign.ruleset.postings import Posted, holds_stock
from domain.campaign.state import AnyCampaign
from domain.campaign.text import counted, listed
from domain.campaign.types import Actor, Seat
from projections.narrative.quoting import named

_INITIALS: Final = ("bp", "eu", "npc")
_SINGULAR: Final = {"points": "point", "Points": "Point", "dice": "die"}


class Names:
    """The players' names, made safe to put in a sentence."""

    def __init__(self, players: Mapping[Seat, str]) -> None:
        self._players = players

    @staticmethod
    def at(campaign: AnyCampaign) -> "Names":
        return Names(campaign.names)

    def __call__(self, seat: Seat) -> str:
        """A seat's name."""
        return named(self._players.get(seat, f"Seat {seat}"))

    def actor(self, actor: Actor) -> str:
        return self(actor) if isinstance(actor, int) else f"The {actor}"

    def of(self, seat: Seat) -> str:
        """Such as `Ada's`."""
        return possessive(self(seat))

    def all(self, seats: Iterable[Seat]) -> str:
        """Such as `Ada, Bo and Cy`."""
        return listed([self(seat) for seat in seats])


def possessive(name: str) -> str:
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def spoken(name: str) -> str:
    return " ".join(word.upper() if word in _INITIALS else word for word in name.split("_"))


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def duration(seconds: int) -> str:
    units = ((86400, "day"), (3600, "hour"), (60, "minute"), (1, "second"))
    return next(counted(seconds // size, unit) for size, unit in units if seconds % size == 0)


def amounts(held: Mapping[str, int], names: Mapping[str, str] = {}) -> str:
    """Such as `10 Ore, 1 Crystal`."""
    return ", ".join(_amount(n, names.get(what, spoken(what))) for what, n in held.items() if n)


def _amount(number: int, name: str) -> str:
    words = (_SINGULAR.get(word, word) if number == 1 else word for word in name.split(" "))
    return f"{number:,} {' '.join(words)}"


def posting(event: Posted, holder: Callable[[str], str], amount: str | None = None) -> str:
    amount, reason = amount or f"{event.amount} {event.resource}", spoken(event.reason)
    if not holds_stock(event.source):
        return f"{holder(event.target)} gains {amount} ({reason})."
    if not holds_stock(event.target):
        return f"{holder(event.source)} gives up {amount} ({reason})."
    return f"{holder(event.source)} passes {amount} to {holder(event.target)} ({reason})."

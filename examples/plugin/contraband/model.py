"""The house rules, what players send, what happens, and the position that results."""

from typing import Annotated

from msgspec import Meta, Struct

from starledger.sdk import GameEnded, Input, Pass, Posted, Resign, Seat, TurnStarted

WILD, TOP = 1, 6
GRADES = range(WILD + 1, TOP + 1)


class Settings(Input, frozen=True, tag_field="ruleset", tag="contraband"):
    """How much there is to carry and to lose."""

    crates: Annotated[int, Meta(ge=1, le=6, description="How many dice each captain rolls.")] = 4
    credits: Annotated[int, Meta(ge=1, le=99, description="What each captain starts with.")] = 6
    rounds: Annotated[int, Meta(ge=1, le=50, description="The game ends after this many.")] = 8


class Claim(Input, frozen=True, tag="contraband.claim"):
    """Say that all the holds together have at least `count` crates of this `grade`."""

    count: Annotated[int, Meta(ge=1, le=99)]
    grade: Annotated[int, Meta(ge=WILD + 1, le=TOP)]


class Inspect(Input, frozen=True, tag="contraband.inspect"):
    """Doubt the last claim, and have every hold opened."""


Action = Claim | Inspect | Pass | Resign


class Docked(Struct, frozen=True, tag="contraband.docked"):
    """These captains are in the game, in their order of play."""

    seats: tuple[Seat, ...]


class Loaded(Struct, frozen=True, tag="contraband.loaded"):
    """A captain has a new cargo."""

    seat: Seat
    crates: tuple[int, ...]


class Claimed(Struct, frozen=True, tag="contraband.claimed"):
    """A captain has made a claim."""

    seat: Seat
    count: int
    grade: int


class Inspected(Struct, frozen=True, tag="contraband.inspected"):
    """A captain has doubted a claim, and every hold is opened."""

    seat: Seat
    claim: Claimed
    holds: tuple[Loaded, ...]
    found: int
    """How many crates bear the claim out."""


Event = Docked | Loaded | Claimed | Inspected | Posted | TurnStarted | GameEnded


class Port(Struct, frozen=True):
    """The whole position. No player ever gets this."""

    settings: Settings
    seats: tuple[Seat, ...] = ()
    gone: tuple[Seat, ...] = ()
    holds: dict[Seat, Loaded] = {}
    credits: dict[str, int] = {}
    claim: Claimed | None = None
    inspection: Inspected | None = None
    turn: TurnStarted = TurnStarted(0, 0)
    outcome: GameEnded | None = None


def purse(seat: Seat) -> str:
    return f"seat:{seat}"

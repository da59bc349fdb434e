"""The actions and events that every game has in common."""

from collections.abc import Container, Sequence

from msgspec import Struct

from domain.campaign.types import Input, Seat


class Pass(Input, frozen=True, tag="pass"):
    """Do nothing more for now. During set-up, take the defaults."""


class Resign(Input, frozen=True, tag="resign"):
    """Leave the game for good. It need not be the seat's turn."""


class TurnStarted(Struct, frozen=True, omit_defaults=True, tag="turn_started"):
    """A turn begins: `seat`'s, or everyone's. Rewinding to this record replays the turn."""

    turn: int
    round: int
    seat: Seat | None = None


class Committed(Struct, frozen=True, tag="committed"):
    """A seat has sealed its orders, or replaced them."""

    seat: Seat


class GameEnded(Struct, frozen=True, tag="game_ended"):
    """`ending` is one of the ruleset's `endings`."""

    ending: str
    winners: tuple[Seat, ...]


class Status(Struct, frozen=True):
    awaiting: tuple[Seat, ...] = ()
    outcome: GameEnded | None = None


def next_in_order(
    order: Sequence[Seat], last: Seat | None, playing: Container[Seat]
) -> tuple[Seat, bool]:
    """The seat whose turn follows, and whether it begins a new round."""
    played = order.index(last) + 1 if last else len(order)
    turns = [(seat, False) for seat in order[played:]] + [(seat, True) for seat in order]
    return next(turn for turn in turns if turn[0] in playing)

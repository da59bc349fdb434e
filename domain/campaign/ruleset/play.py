"""The actions and events that every game has in common."""

from collections.abc import Container, Sequence

from msgspec import Struct

from domain.campaign.types import Input, Seat


class Pass(Input, frozen=True, tag="pass"):
    """Do nothing more for now. During set-up, take the defaults."""


class Resign(Input, frozen=True, tag="resign"):
    """Leave the game for good. It need not be the seat's turn."""


class TurnStarted(Struct, frozen=True, omit_defaults=True, tag="turn_started"):
    """A turn begins. Rewinding to this record replays the turn."""

    turn: int
    """Counted from 1 through the whole game, not within the round. 0 is set-up."""
    round: int
    """From 1, and 0 is set-up. Where all seats act in each turn, it equals `turn`."""
    seat: Seat | None = None
    """Whose turn it is. Absent if it is everyone's."""


class Committed(Struct, frozen=True, tag="committed"):
    """A seat has sealed its orders, or replaced them."""

    seat: Seat
    """Everyone learns that it is ready, though not what it ordered."""


class GameEnded(Struct, frozen=True, tag="game_ended"):
    """How the game ended. A rewind can still undo it, until the campaign is closed."""

    ending: str
    """One of the ruleset's `endings`."""
    winners: tuple[Seat, ...]
    """Several seats if they tied, and none if nobody won."""


class Status(Struct, frozen=True):
    """Where play stands."""

    awaiting: tuple[Seat, ...] = ()
    """The seats that must act now. There are none in the lobby, or after the end."""
    outcome: GameEnded | None = None
    """The `GameEnded` event, once there has been one."""


def next_in_order(
    order: Sequence[Seat], last: Seat | None, playing: Container[Seat]
) -> tuple[Seat, bool]:
    """The seat whose turn follows `last`'s, and whether it begins a new round.

    `order` has every seat, and `playing` those that are still in the game.
    """
    played = order.index(last) + 1 if last else len(order)
    turns = [(seat, False) for seat in order[played:]] + [(seat, True) for seat in order]
    return next(turn for turn in turns if turn[0] in playing)

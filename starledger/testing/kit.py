"""What the conformance suite needs to be told about a game."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from msgspec import Struct

from domain.campaign.types import Actor, Viewer
from projections.game import AnyGame
from projections.log.applied import AppliedRecord
from projections.simulation.sandbox import Sandbox


class Twin(NamedTuple):
    """A position that differs from another in one secret."""

    state: Any
    """The changed state. The referee's view must show the change."""
    outsiders: tuple[Viewer, ...]
    """The viewers who may not know the secret: seats, and `"spectator"`."""
    reveals: Callable[[Any], bool]
    """Whether an event is one by which a rule gives the secret away."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Kit:
    """What the conformance suite needs to be told about a game."""

    game: AnyGame
    """The one that its entry point names."""
    setups: Sequence[tuple[int, Mapping[str, Any]]]
    """The numbers of seats to try, each with its settings as JSON would have them."""
    vary_secret: Callable[[Any, Random], Twin | None] | None
    """Changes one secret of a state, or gives None if it has none just now. For a game that never
    hides anything, this is itself None, and the suite checks that everyone sees everything.
    """
    games: int = 3
    """How many are played for each set-up, by bots and again partly at random."""
    rare: Collection[type | str] = ()
    """The actions, events and endings that those games may miss. Test these yourself."""
    fleeting: Collection[type] = ()
    """The notices and actions that are meant to tell a viewer something which its view does not
    then hold, such as a card that is drawn in the open and then hidden.
    """

    fill: Callable[[Any, Random], Struct] | None = None
    """Internal: an action within the bounds of one of the game's `forms`."""
    paid: Callable[[Sandbox, AppliedRecord], Mapping[str, int] | None] | None = None
    """Internal: what a record's action is charged, playing on if need be, if that can be told."""
    unasked: Callable[[Sandbox, Random], Iterable[tuple[Actor, Struct]]] = lambda table, rng: ()
    """Internal: actions to try that none of its `forms` offers."""
    correction: Struct | None = None
    """Internal: one for the referee to make."""
    recorded: Callable[[], Iterable[Sequence[AppliedRecord]]] = tuple
    """Internal: more games to examine."""

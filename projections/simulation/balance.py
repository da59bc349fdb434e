"""What a game tells `simulate`, so that its report can speak in the game's own terms."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar

from domain.campaign.ruleset.rules import ActionT
from domain.campaign.types import Seat

ViewT = TypeVar("ViewT")

Choice: TypeAlias = tuple[str, str]
"""A kind of thing that a player can choose, and one of them: `("Hulls", "Frigate")`."""


@dataclass(frozen=True, kw_only=True)
class Balance(Generic[ViewT, ActionT]):
    choices: Callable[[Any], Iterable[Choice]] = lambda settings: ()
    """All that some settings offer."""
    chosen: Callable[[Any, ActionT], Iterable[Choice]] = lambda settings, action: ()
    """Those that an action uses."""
    turn_order: Callable[[ViewT], tuple[Seat, ...]] | None = None
    """The seats as they first move, once that is settled. None if they all move at once."""
    obstacle: Callable[[Any], str | None] = lambda settings: None
    """Why bots cannot play a game with these settings by themselves, in sentences."""

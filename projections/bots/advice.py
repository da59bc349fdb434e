"""What a bot answers."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from msgspec import Struct

ActionT_co = TypeVar("ActionT_co", bound=Struct, covariant=True)


@dataclass(frozen=True, slots=True)
class Advice(Generic[ActionT_co]):
    """A bot's choice, and the reason that a hint gives for it."""

    action: ActionT_co
    """One that the rules will accept."""
    why: str
    """One sentence, said to the seat. `player(seat)` in it stands for that player's name."""

"""A plan, and what a game supplies for its standing orders."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, Final, Literal, NamedTuple, TypeAlias

from msgspec import Struct

from domain.campaign.types import Input
from projections.narrative.phrases import Names

MOST_STEPS: Final = 50

Status: TypeAlias = Literal["running", "stopped", "done"]


class Stop(Input, frozen=True, tag="stop"):
    """Stop the plan and tell the player, once the steps before this one are done."""


class Watch(Struct, frozen=True):
    """What a seat had and could see when its plan last looked."""

    holdings: dict[str, int] = {}
    """The strength of each ship or colony, by its name in a sentence."""
    contacts: dict[str, str] = {}
    """A sentence for each rival force that is near, or was when the plan was set."""


class Plan(Struct, frozen=True, kw_only=True):
    """As it is stored. Its steps are plain JSON, since their types are their game's."""

    steps: tuple[Any, ...]
    ends_turns: bool
    until_round: int | None
    set_at: int
    watch: Watch
    status: Status = "running"
    reason: str | None = None
    rotation: int = 0
    """How many actions the orders without an end have had. They take turns."""


class Send(NamedTuple):
    """A standing order's next action, and the order as it then stands, if it has changed."""

    action: Struct
    order: Struct | None = None


class Wait(NamedTuple):
    """It can do nothing in this turn."""

    reason: str


class Stuck(NamedTuple):
    """It can never go on."""

    reason: str


class Done(NamedTuple):
    pass


Progress: TypeAlias = Send | Wait | Stuck | Done


class StepLine(Struct, frozen=True):
    """A plan's step, for showing."""

    text: str
    """What it does, as a short command with no full stop."""
    path: Sequence[str] = ()
    """The `data-key` in the picture of where it starts, and of each stop on its way."""
    endless: bool = False
    """It goes on until the player says otherwise, so no other step waits for it."""


@dataclass(frozen=True, kw_only=True)
class StandingOrders:
    """A game's orders that last for many turns. Every function gets only the seat's view."""

    kinds: tuple[type[Struct], ...]
    endless: tuple[type[Struct], ...] = ()
    """Those that go on until the player says otherwise, so that no step waits for them."""
    follow: Callable[[Any, Any], Progress]
    describe: Callable[[Any, Any, Names], StepLine]
    subjects: Callable[[Any], Collection[object]]
    """What an action or an order commands. Steps with a subject in common go one after another."""
    merge: Callable[[Struct, Struct], Struct | None] | None = None
    """For a game of sealed orders: two actions as one, if they can be. The first prevails."""

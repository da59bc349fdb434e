"""Kinds of ship, for a game in which ships differ."""

from typing import Annotated

from msgspec import Meta, Struct

from domain.campaign.types import Input, Name
from domain.games.power.tables import LARGEST_GENERATOR, MAX_SEATS, MOST_SHIPS, PRINTED_GENERATOR
from domain.geometry.measured import Arc

Count = Annotated[int, Meta(ge=0, le=10)]
Inches = Annotated[int, Meta(ge=0, le=240)]
Generator = Annotated[int, Meta(ge=2, le=LARGEST_GENERATOR)]
Cap = Annotated[int, Meta(ge=1, le=LARGEST_GENERATOR)]


class Design(Input, frozen=True, omit_defaults=True):
    """A line of the ship list. A figure that is null is the campaign's setting of that name."""

    name: Name
    """What the players call this kind of ship."""
    generator: Generator = PRINTED_GENERATOR
    """The energy points that it starts with."""
    count: Annotated[int, Meta(ge=1, le=MOST_SHIPS)] = 1
    """How many of it a player has."""
    seat: Annotated[int, Meta(ge=1, le=MAX_SEATS)] | None = None
    """The only seat that has it. With none, every player does."""
    radar: bool | None = None
    """Whether it has the component that makes hitting easier."""
    stealth: bool | None = None
    """Whether it has the component that makes being hit harder."""
    component_cap: Cap | None = None
    """The most points in any one of its components."""
    shift_size: Count | None = None
    """The points that it can shift in a turn."""
    base_move: Inches | None = None
    """The inches that it moves with no points in the engine."""
    move_per_point: Inches | None = None
    """The inches that each of its engine points adds."""
    base_shots: Count | None = None
    """The shots that it fires with no points in weapons."""
    shots_per_point: Count | None = None
    """The shots that each of its weapons points adds."""
    base_deflections: Count | None = None
    """Its tries to deflect with no points in shields."""
    deflections_per_point: Count | None = None
    """The tries that each of its shields points adds."""
    short_range: Inches | None = None
    """Up to this many inches is short range for its shots."""
    long_range: Inches | None = None
    """The furthest that it fires, in inches."""
    arc: Arc | None = None
    """The width of its firing arc, in degrees."""


class Figures(Struct, frozen=True):
    """What one ship goes by: its design's figures, and the campaign's where that gives none."""

    name: str | None
    """Its design's. Null if the campaign has no ship list."""
    radar: bool
    """It can put points into radar."""
    stealth: bool
    """It can put points into stealth."""
    component_cap: int | None
    """The most points in one component. Null is one fewer than its `generator`."""
    shift_size: int
    """The points that it can shift in a turn."""
    base_move: int
    """The inches that it moves with no points in the engine."""
    move_per_point: int
    """The inches that each engine point adds."""
    base_shots: int
    """The shots that it fires with no points in weapons."""
    shots_per_point: int
    """The shots that each weapons point adds."""
    base_deflections: int
    """Its tries to deflect with no points in shields."""
    deflections_per_point: int
    """The tries that each shields point adds."""
    short_range: int
    """Up to this many inches is short range for its shots."""
    long_range: int
    """The furthest that it fires, in inches."""
    arc: int
    """The width of its firing arc, in degrees."""

    def cap(self, generator: int) -> int:
        return min(self.component_cap, generator) if self.component_cap else generator - 1

from typing import Annotated, Literal

from msgspec import Meta

from domain.campaign.errors import CampaignError, require
from domain.campaign.types import Input
from domain.games.power.tables import (
    BASE_ROUNDS,
    DIE,
    EASIEST_ROLL,
    HARDEST_ROLL,
    PRINTED_GENERATOR,
    ROUNDS_PER_SEAT,
)
from domain.geometry.measured import Arc

Count = Annotated[int, Meta(ge=0, le=10)]
Inches = Annotated[int, Meta(ge=0, le=240)]
Needed = Annotated[int, Meta(ge=EASIEST_ROLL, le=HARDEST_ROLL)]
Generator = Annotated[int, Meta(ge=2, le=20)]
Fleet = Annotated[tuple[Generator, ...], Meta(min_length=1, max_length=12)]


class Settings(Input, frozen=True, tag_field="ruleset", tag="power"):
    """The game's author meant every value to be changed."""

    generators: Annotated[
        Fleet, Meta(description="Each player's ships, by the energy points that each starts with.")
    ] = (PRINTED_GENERATOR,) * 3
    fleets: Annotated[
        Annotated[tuple[Fleet, ...], Meta(min_length=2, max_length=8)] | None,
        Meta(description="For unequal sides: each player's own generators, in order of seat."),
    ] = None
    radar: Annotated[bool, Meta(description="A component that makes hitting easier.")] = False
    stealth: Annotated[bool, Meta(description="A component that makes being hit harder.")] = False

    base_move: Annotated[
        Inches, Meta(description="The inches moved with no points in the engine.")
    ] = 6
    move_per_point: Annotated[
        Inches, Meta(description="The inches that each engine point adds.")
    ] = 2
    base_shots: Annotated[Count, Meta(description="The shots fired with no points in weapons.")] = 1
    shots_per_point: Annotated[
        Count, Meta(description="The shots that each weapons point adds.")
    ] = 1
    base_deflections: Annotated[
        Count, Meta(description="The tries to deflect a volley's hits with no points in shields.")
    ] = 1
    deflections_per_point: Annotated[
        Count, Meta(description="The tries that each shields point adds.")
    ] = 1
    short_range: Annotated[Inches, Meta(description="Up to this many inches is short range.")] = 12
    long_range: Annotated[
        Inches, Meta(description="The furthest that a ship fires, in inches.")
    ] = 24
    hit_at_short: Annotated[
        Needed, Meta(description=f"The lowest d{DIE} that hits at short range.")
    ] = 4
    hit_at_long: Annotated[
        Needed, Meta(description=f"The lowest d{DIE} that hits at long range.")
    ] = 5
    deflect_on: Annotated[Needed, Meta(description=f"The lowest d{DIE} that deflects a hit.")] = 3
    arc: Annotated[Arc, Meta(description="The width of the firing arc, in degrees.")] = 180

    table_size: Annotated[
        int, Meta(ge=12, le=240, description="Each side of the square table, in inches.")
    ] = 48
    zone_depth: Annotated[
        Inches, Meta(description="How far a zone reaches from the edge, in inches.")
    ] = 4
    zone_width: Annotated[
        Inches, Meta(description="How far a zone runs along the edge, in inches.")
    ] = 12
    spacing: Annotated[int, Meta(ge=1, le=12, description="The inches kept between ships.")] = 1
    round_limit: Annotated[
        Annotated[int, Meta(ge=1, le=1_000_000)] | Literal["by_seats"] | None,
        Meta(
            description=f"The last round. `by_seats` is {BASE_ROUNDS}, "
            f"and {ROUNDS_PER_SEAT} more for each seat."
        ),
    ] = "by_seats"

    def fleet_of(self, seat: int) -> tuple[int, ...]:
        return self.fleets[seat - 1] if self.fleets else self.generators

    def last_round(self, seats: int) -> int | None:
        if self.round_limit == "by_seats":
            return BASE_ROUNDS + ROUNDS_PER_SEAT * seats
        return self.round_limit


def check_settings(settings: Settings, refereed: bool) -> None:
    most_ships = max(map(len, settings.fleets or [settings.generators]))
    for holds, sentence in (
        (settings.short_range <= settings.long_range, "`short_range` is beyond `long_range`."),
        (settings.zone_width <= settings.table_size, "`zone_width` is wider than the table."),
        (
            2 * settings.zone_depth + settings.spacing <= settings.table_size,
            "`zone_depth` leaves no room between opposite zones.",
        ),
        (
            (most_ships - 1) * settings.spacing <= settings.zone_width,
            "`zone_width` cannot hold that many ships at that `spacing`.",
        ),
    ):
        require(holds, CampaignError.BAD_SETTINGS, sentence)


AMENDABLE: tuple[str, ...] = (
    "base_move",
    "move_per_point",
    "base_shots",
    "shots_per_point",
    "base_deflections",
    "deflections_per_point",
    "short_range",
    "long_range",
    "hit_at_short",
    "hit_at_long",
    "deflect_on",
    "arc",
    "round_limit",
)

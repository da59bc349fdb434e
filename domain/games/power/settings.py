from typing import Annotated, Literal

from msgspec import Meta

from domain.campaign.errors import CampaignError, require
from domain.campaign.types import Input
from domain.geometry.measured import Arc

Count = Annotated[int, Meta(ge=0, le=10)]
Inches = Annotated[int, Meta(ge=0, le=240, description="In inches.")]
Needed = Annotated[int, Meta(ge=2, le=6, description="The lowest d6 that succeeds.")]
Generator = Annotated[int, Meta(ge=2, le=20)]
Fleet = Annotated[tuple[Generator, ...], Meta(min_length=1, max_length=12)]


class Settings(Input, frozen=True, tag_field="ruleset", tag="power"):
    """The game's author meant every value to be changed."""

    generators: Annotated[Fleet, Meta(description="Each seat's ships, by their energy.")] = (
        6,
        6,
        6,
    )
    fleets: Annotated[
        Annotated[tuple[Fleet, ...], Meta(min_length=2, max_length=8)] | None,
        Meta(description="For unequal sides: the generators of seat 1, of seat 2, and so on."),
    ] = None
    radar: Annotated[bool, Meta(description="A component that makes hitting easier.")] = False
    stealth: Annotated[bool, Meta(description="A component that makes being hit harder.")] = False

    base_move: Inches = 6
    move_per_point: Inches = 2
    base_shots: Count = 1
    shots_per_point: Count = 1
    base_deflections: Count = 1
    deflections_per_point: Count = 1
    short_range: Inches = 12
    long_range: Inches = 24
    hit_at_short: Needed = 4
    hit_at_long: Needed = 5
    deflect_on: Needed = 3
    arc: Annotated[Arc, Meta(description="The width of the firing arc, in degrees.")] = 180

    table_size: Annotated[int, Meta(ge=12, le=240, description="Each side, in inches.")] = 48
    zone_depth: Inches = 4
    zone_width: Inches = 12
    spacing: Annotated[int, Meta(ge=1, le=12, description="The inches kept between ships.")] = 1
    round_limit: Annotated[
        Annotated[int, Meta(ge=1, le=1_000_000)] | Literal["by_seats"] | None,
        Meta(description="The last round. `by_seats` is 20, and 5 more for each seat."),
    ] = "by_seats"

    def fleet_of(self, seat: int) -> tuple[int, ...]:
        return self.fleets[seat - 1] if self.fleets else self.generators

    def last_round(self, seats: int) -> int | None:
        return 20 + 5 * seats if self.round_limit == "by_seats" else self.round_limit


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

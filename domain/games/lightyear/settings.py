from typing import Annotated, Final, Literal

from msgspec import Meta

from domain.campaign.ruleset.settings import figure, section
from domain.campaign.types import Input

Side = Annotated[int, Meta(ge=5, le=41)]


class Settings(Input, frozen=True, tag_field="ruleset", tag="lightyear"):
    """The map, the fog, the victories and the costs that the players have agreed on."""

    rows: Annotated[Side, Meta(description="The map's height, in cells.")] = 11
    columns: Annotated[
        Side, Meta(description="The top row's width. Every other row is one cell narrower.")
    ] = 11
    fog: Annotated[
        Literal["ledgers", "sensors", "none"],
        Meta(
            description="What rivals hide. With `ledgers`, their technologies and their ships' "
            "figures. With `sensors`, their distant ships too. With `none`, nothing."
        ),
    ] = "ledgers"
    sensor_range: Annotated[
        int,
        Meta(
            ge=1,
            le=40,
            description="How many cells ships and planets see, if the fog is `sensors`.",
        ),
    ] = 2
    industrial_victory: Annotated[
        bool, Meta(description="Whether a faction can win by building the Victory Monument.")
    ] = True
    technological_victory: Annotated[
        bool, Meta(description="Whether a faction can win by researching Stellar Dominance.")
    ] = True
    military_victory: Annotated[
        bool, Meta(description="Whether a faction can win by scoring military points.")
    ] = True
    draw_rounds: Annotated[
        int, Meta(ge=1, le=100, description="Rounds of nothing but passing that make a draw.")
    ] = 3
    round_limit: Annotated[
        Annotated[int, Meta(ge=1, le=1_000_000)] | None,
        Meta(description="The last round. After it, military points, planets and goods decide."),
    ] = None
    stranded_are_out: Annotated[
        bool,
        Meta(description="Whether a faction is out once it has no ship, and can never build one."),
    ] = True
    armed_scouts: Annotated[
        bool, Meta(description="Whether Scouts can attack, as printed. Turn it off to stop rushes.")
    ] = True

    monument_ore: Annotated[
        int,
        figure(1, 100_000, "The Ore for the Victory Monument."),
        section("What it takes to win"),
    ] = 500
    dominance_to_win: Annotated[int, figure(2, 200, "The Stellar Dominance that wins.")] = 30
    points_to_win: Annotated[int, figure(1, 10_000, "The military points that win.")] = 50

    starting_goods: Annotated[
        int, figure(0, 1000, "The Ore and Crystal that a home starts with."), section("Costs")
    ] = 20
    small_hull_ore: Annotated[int, figure(1, 100, "The Ore for a Small ship's hull point.")] = 1
    medium_hull_ore: Annotated[int, figure(1, 100, "The Ore for a Medium ship's hull point.")] = 2
    large_hull_ore: Annotated[int, figure(1, 100, "The Ore for a Large ship's hull point.")] = 3
    ship_crystal: Annotated[int, figure(0, 100, "The Crystal for a new ship.")] = 1
    level_crystal: Annotated[
        int,
        figure(1, 100, "The Crystal for each level of a technology that is researched or fitted."),
    ] = 1
    facility_ore: Annotated[int, figure(0, 10_000, "The Ore to build either facility.")] = 10
    facility_crystal: Annotated[int, figure(0, 10_000, "The Crystal to build either one.")] = 10


EARLIER: Final = {"stranded_are_out": False}

_FIXED: Final = ("rows", "columns", "fog", "sensor_range", "starting_goods")
AMENDABLE: Final = tuple(name for name in Settings.__struct_fields__ if name not in _FIXED)

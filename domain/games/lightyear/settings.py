from typing import Annotated, Literal

from msgspec import Meta

from domain.campaign.types import Input

Side = Annotated[int, Meta(ge=5, le=41)]


class Settings(Input, frozen=True, tag_field="ruleset", tag="lightyear"):
    """The map, the fog and the victories that the players have agreed on."""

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


AMENDABLE: tuple[str, ...] = (
    "industrial_victory",
    "technological_victory",
    "military_victory",
    "draw_rounds",
    "round_limit",
)

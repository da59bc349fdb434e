from typing import Annotated

from msgspec import Meta

from domain.campaign.battles.types import MOST_SHIPS_A_SIDE
from domain.campaign.errors import CampaignError, require
from domain.campaign.types import Input, Name
from domain.geometry.hexes import Hex

Small = Annotated[int, Meta(ge=0, le=8)]

Fleet = Annotated[tuple[Name, ...], Meta(min_length=1, max_length=MOST_SHIPS_A_SIDE)]

FLEETS_APART = 25


class HullClass(Input, frozen=True):
    """A kind of ship, and its figures when it is undamaged."""

    name: Name
    """What a blueprint gives as its `hull`. No two kinds share one."""
    points: Annotated[int, Meta(ge=1, le=10_000)]
    """Its price out of the `budget`, with weapons but without their traits."""
    engine_points: Small
    """What it can spend on manoeuvres in each round."""
    hull: Annotated[int, Meta(ge=1, le=1000)]
    """The damage that destroys it, once past shields and Armor."""
    shield: Annotated[int, Meta(ge=0, le=1000)]
    """What each of its four quadrants starts with, and can regenerate to."""
    armor: Small
    """Taken off each hit that reaches the hull, though it never stops one wholly."""
    primaries: Small
    """How many Railguns, Plasma Beams and Torpedo Launchers it can carry, in all."""
    point_defence: Small
    """How many Point-Defense Arrays it can carry."""
    traits_a_weapon: Small = 1
    """The most traits that any one of its weapons can have."""
    light: bool = False
    """Point defence can split its fire among such hulls, and piercing shot overshoots them."""


HULLS = (
    HullClass("light", 40, 5, hull=6, shield=2, armor=0, primaries=1, point_defence=1, light=True),
    HullClass("medium", 80, 4, hull=12, shield=4, armor=0, primaries=2, point_defence=1),
    HullClass("heavy", 140, 3, hull=26, shield=8, armor=1, primaries=3, point_defence=2),
)


class Settings(Input, frozen=True, tag_field="ruleset", tag="vector"):
    """All of these are house rules."""

    hulls: Annotated[
        tuple[HullClass, ...],
        Meta(min_length=1, max_length=12, description="The kinds of ship, and their figures."),
    ] = HULLS
    budget: Annotated[
        int,
        Meta(
            ge=1,
            le=100_000,
            description="Points for each side to spend on hulls and traits, unless it is given a "
            "fleet.",
        ),
    ] = 250
    fleets: Annotated[
        Annotated[tuple[Fleet, ...], Meta(min_length=2, max_length=2)] | None,
        Meta(
            description="Each side's hulls, in order, in place of a budget. Traits are then free."
        ),
    ] = None
    width: Annotated[int, Meta(ge=28, le=100, description="Cells in a row of the map.")] = 40
    height: Annotated[int, Meta(ge=5, le=100, description="Rows of the map.")] = 30
    asteroids: Annotated[
        tuple[Hex, ...], Meta(max_length=500, description="Cells that block sight, not movement.")
    ] = ()
    cooling: Annotated[Small, Meta(description="Heat that a ship loses in each End Phase.")] = 0
    shield_regeneration: Annotated[
        Small, Meta(description="Shield that each quadrant regains in each End Phase.")
    ] = 0
    repair_on: Annotated[
        int,
        Meta(
            ge=1,
            le=7,
            description="The least d6 that clears a ship's oldest critical in an End Phase. 7 is "
            "never.",
        ),
    ] = 5
    fast_from: Annotated[
        int,
        Meta(ge=0, le=99, description="The least speed that a Tracking weapon counts as fast."),
    ] = 4
    round_limit: Annotated[
        Annotated[int, Meta(ge=1, le=1_000_000)] | None,
        Meta(description="The last round, after which the larger share of hull wins."),
    ] = 30

    def given_hulls(self, seat: int) -> tuple[str, ...] | None:
        return self.fleets[seat - 1] if self.fleets else None

    def on_map(self, cell: Hex) -> bool:
        return 0 <= cell.r < self.height and 0 <= cell.column < self.width

    def zone(self, seat: int) -> range:
        """The columns in which a side deploys."""
        depth = (self.width - FLEETS_APART - 1) // 2
        return range(depth) if seat == 1 else range(self.width - depth, self.width)


def check_settings(settings: Settings, refereed: bool) -> None:
    names = [hull.name for hull in settings.hulls]
    require(
        len(set(names)) == len(names), CampaignError.BAD_SETTINGS, "Two `hulls` have the same name."
    )
    require(
        settings.fleets or any(hull.points <= settings.budget for hull in settings.hulls),
        CampaignError.BAD_SETTINGS,
        "The `budget` buys none of the `hulls`.",
    )
    for name in (name for fleet in settings.fleets or () for name in fleet):
        require(
            name in names,
            CampaignError.BAD_SETTINGS,
            f"`fleets` has {name!r}, which `hulls` lacks.",
        )
    for cell in settings.asteroids:
        require(
            settings.on_map(cell),
            CampaignError.BAD_SETTINGS,
            f"The asteroid at {cell} is off the map.",
        )


AMENDABLE: tuple[str, ...] = (
    "cooling",
    "shield_regeneration",
    "repair_on",
    "fast_from",
    "round_limit",
)

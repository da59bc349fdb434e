from typing import Annotated

from msgspec import Meta

from domain.campaign.types import Input


class Settings(Input, frozen=True, tag_field="ruleset", tag="builder"):
    """The rulebook gives `starting_bp`. The rest are house rules."""

    starting_bp: Annotated[
        int,
        Meta(
            ge=0,
            le=99,
            description="The build points (BP) that a nation spends on its first fleet, "
            "besides its free Colony ship.",
        ),
    ] = 20
    pirate_risk: Annotated[
        int,
        Meta(
            ge=0,
            le=100,
            description="The chance in 100 that pirates attack a nation in a turn when it rolls "
            "for a task with no escort.",
        ),
    ] = 10
    round_limit: Annotated[
        Annotated[int, Meta(ge=1, le=1_000_000)] | None,
        Meta(
            description="The last turn, after which the largest fleet claims a colony and wins. "
            "Without one, play goes on."
        ),
    ] = 30

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from domain.campaign.errors import CampaignError, require
from domain.campaign.types import Input, Name

Category: TypeAlias = Literal["destroyer", "cruiser", "capital"]


class Design(Input, frozen=True):
    """A line of the ship list."""

    kind: Name
    """What purchases and builds call it, unique within the list."""
    category: Category
    """What the rules call its class. It sets the upkeep, and is what rivals see of the ship."""
    points: Annotated[int, Meta(ge=10, le=100_000)]
    """Its price. When dice settle a battle, also its firepower and the damage that destroys it."""
    jumps: bool = True
    """A ship that does not jump can neither leave its system nor retreat."""


SHIP_LIST = (
    Design("escort", "destroyer", 30),
    Design("destroyer", "destroyer", 30),
    Design("frigate", "destroyer", 35),
    Design("light_cruiser", "cruiser", 110),
    Design("cruiser", "cruiser", 180),
    Design("heavy_cruiser", "capital", 200),
    Design("battlecruiser", "capital", 250),
    Design("dreadnought", "capital", 350),
    Design("base", "capital", 150, jumps=False),
)


class Settings(Input, frozen=True, tag_field="ruleset", tag="jump"):
    """All of these are house rules."""

    battles: Annotated[
        Literal["auto", "reported", "vector", "power"],
        Meta(
            description="What settles a battle. With `auto`, dice do. With `reported`, players "
            "fight it on a real table. With `vector` or `power`, they fight it here in that game."
        ),
    ] = "auto"
    neutrals_run_by: Annotated[
        Literal["bot", "referee", "seat"],
        Meta(description="Who answers for the neutrals in a battle that dice do not settle."),
    ] = "bot"
    ships: Annotated[
        tuple[Design, ...],
        Meta(min_length=1, max_length=40, description="The ships that can be bought and built."),
    ] = SHIP_LIST
    neutral_points: Annotated[
        int, Meta(ge=1, le=200, description="Neutrals have (1d6 + EU) times this many points.")
    ] = 25
    neutral_ships: Annotated[
        tuple[Name, ...],
        Meta(min_length=1, max_length=40, description="What neutrals buy, in this order."),
    ] = ("cruiser", "light_cruiser", "escort")
    races: Annotated[
        tuple[Name, ...],
        Meta(min_length=6, max_length=6, description="The races of empires and of neutrals."),
    ] = ("Imperial", "Corsair", "Swarm", "Synod", "Machine", "Nomad")
    truce_turns: Annotated[
        int, Meta(ge=0, le=1000, description="The turns for which a new homeworld is safe.")
    ] = 8
    round_limit: Annotated[
        Annotated[int, Meta(ge=1, le=1_000_000)] | None,
        Meta(description="The last turn, after which the most valuable colonies win."),
    ] = 40

    def design(self, kind: str) -> Design | None:
        return next((design for design in self.ships if design.kind == kind), None)


def check_settings(settings: Settings, refereed: bool) -> None:
    kinds = [design.kind for design in settings.ships]
    for kind in kinds:
        require(
            kinds.count(kind) == 1, CampaignError.BAD_SETTINGS, f"`ships` lists {kind!r} twice."
        )
    for kind in settings.neutral_ships:
        require(
            kind in kinds,
            CampaignError.BAD_SETTINGS,
            f"`neutral_ships` has {kind!r}, which `ships` lacks.",
        )
    require(
        refereed or settings.neutrals_run_by != "referee",
        CampaignError.BAD_SETTINGS,
        'With `neutrals_run_by: "referee"`, the campaign must be `refereed`.',
    )


AMENDABLE: tuple[str, ...] = ("neutral_points", "neutral_ships", "round_limit")

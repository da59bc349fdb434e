from collections.abc import Iterator
from typing import Annotated, Final, Literal

from msgspec import Meta, field

from domain.campaign.ruleset.settings import Clash, refuse_clashes, repeats, section
from domain.campaign.types import AnyJson, Input, Name
from domain.games.jump.tables import EU, UPKEEP, Category

MOST_DESIGNS: Final = 200
MOST_NEUTRALS: Final = 200
NEUTRAL_SHIPS: Final = ("cruiser", "light_cruiser", "escort")


class Design(Input, frozen=True):
    """A line of the ship list."""

    kind: Name
    """What purchases and builds call it, unique within the list."""
    category: Category
    """What the rules call its class. It sets the usual upkeep, and is what rivals see."""
    points: Annotated[int, Meta(ge=10, le=100_000)]
    """Its price. When dice settle a battle, also its firepower and the damage that destroys it."""
    jumps: bool = True
    """A ship that does not jump can neither leave its system nor retreat."""
    upkeep: Annotated[float, Meta(ge=0, le=1000)] | None = None
    """In EU, to the nearest fiftieth, on each economic turn. With none, that of its class."""

    @property
    def upkeep_points(self) -> int:
        return UPKEEP[self.category] if self.upkeep is None else round(self.upkeep * EU)


class ChartLine(Input, frozen=True):
    """A line of the neutral forces chart. Lines with the same `total` make up one fleet."""

    total: Annotated[int, Meta(ge=0, le=200)]
    """The least total of 1d6 and the system's EU that gives it, up to the next `total`."""
    kind: Name
    """The `kind` of one of the `ships`."""
    number: Annotated[int, Meta(ge=0, le=50)] = 1
    """How many of them."""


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
    battle_rules: Annotated[
        dict[str, AnyJson] | None,
        Meta(
            description="With `vector` or `power` battles: house rules of that game. With none at "
            "all, it has those of release 0.1.0.",
            extra_json_schema={"x-settings-of": "battles"},
        ),
    ] = field(default_factory=dict)
    neutrals_run_by: Annotated[
        Literal["bot", "referee", "seat"],
        Meta(description="Who answers for the neutrals in a battle that dice do not settle."),
    ] = "bot"
    ships: Annotated[
        tuple[Design, ...],
        Meta(
            min_length=1,
            max_length=MOST_DESIGNS,
            description="The ships that can be bought and built. Kinds can be added during play.",
        ),
        section("The ship list"),
    ] = SHIP_LIST
    neutral_points: Annotated[
        int,
        Meta(ge=1, le=200, description="Neutrals have (1d6 + EU) times this many points."),
        section("Neutrals and races"),
    ] = 25
    neutral_ships: Annotated[
        tuple[Name, ...],
        Meta(
            min_length=1,
            max_length=40,
            description="What neutrals buy, in this order. If it is left as it is and `ships` "
            "lacks any of them, they buy from the whole list, dearest first.",
        ),
    ] = NEUTRAL_SHIPS
    neutral_chart: Annotated[
        tuple[ChartLine, ...],
        Meta(
            max_length=120,
            description="A neutral forces chart, in place of `neutral_points` and `neutral_ships`.",
        ),
    ] = ()
    races: Annotated[
        tuple[Name, ...],
        Meta(min_length=1, max_length=100, description="The races of empires and of neutrals."),
    ] = ("Imperial", "Corsair", "Swarm", "Synod", "Machine", "Nomad")
    truce_turns: Annotated[
        int,
        Meta(ge=0, le=1000, description="The turns for which a new homeworld is safe."),
        section("Readings of the rules, and the end"),
    ] = 0
    colonize: Annotated[
        Literal["as_ordered", "wherever"],
        Meta(
            description="Where an order to colonize holds. With `as_ordered`, only where the fleet "
            "was sent. With `wherever`, also where it was stopped or retreated to."
        ),
    ] = "as_ordered"
    decommission: Annotated[
        Literal["keep_what_can_be_paid", "strictly_in_order"],
        Meta(
            description="When upkeep cannot be paid, ships go in order until it can. Any that can "
            "then be paid for after all are kept, unless this is `strictly_in_order`."
        ),
    ] = "keep_what_can_be_paid"
    disclose: Annotated[
        Literal["owner_only", "anyone"],
        Meta(description="Who can show another player the card of a colony."),
    ] = "owner_only"
    round_limit: Annotated[
        Annotated[int, Meta(ge=1, le=1_000_000)] | None,
        Meta(description="The last turn, after which the most valuable colonies win."),
    ] = 40

    def design(self, kind: str) -> Design | None:
        return next((design for design in self.ships if design.kind == kind), None)

    @property
    def neutral_kinds(self) -> list[Design]:
        named = [design for kind in self.neutral_ships if (design := self.design(kind))]
        if len(named) == len(self.neutral_ships):
            return named
        return sorted(self.ships, key=lambda design: -design.points)


def check_settings(settings: Settings, refereed: bool) -> None:
    refuse_clashes(_clashes(settings, refereed))


def _clashes(settings: Settings, refereed: bool) -> Iterator[Clash]:
    kinds = [design.kind for design in settings.ships]
    yield from repeats("ships", "kind", kinds)
    for n, kind in enumerate(settings.neutral_ships):
        if kind not in kinds and settings.neutral_ships != NEUTRAL_SHIPS:
            yield f"neutral_ships/{n}", f"`neutral_ships` has {kind!r}, which `ships` lacks."
    for n, line in enumerate(settings.neutral_chart):
        if line.kind not in kinds:
            yield f"neutral_chart/{n}/kind", f"The chart has {line.kind!r}, which `ships` lacks."
        fleet = sum(
            each.number for each in settings.neutral_chart[: n + 1] if each.total == line.total
        )
        if fleet - line.number <= MOST_NEUTRALS < fleet:
            yield f"neutral_chart/{n}/number", f"A neutral fleet has at most {MOST_NEUTRALS} ships."
    if settings.neutrals_run_by == "referee" and not refereed:
        yield (
            "neutrals_run_by",
            'With `neutrals_run_by: "referee"`, the campaign must be `refereed`.',
        )


EARLIER: Final = {"battle_rules": None, "colonize": "wherever", "disclose": "anyone"}

AMENDABLE: Final = (
    *("ships", "races", "neutral_points", "neutral_ships", "neutral_chart"),
    *("truce_turns", "colonize", "decommission", "disclose", "round_limit"),
)
BETWEEN_BATTLES: Final = ("battles", "battle_rules", "neutrals_run_by")

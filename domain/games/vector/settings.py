from collections.abc import Iterator, Sequence
from typing import Annotated, Final

from msgspec import UNSET, Meta, to_builtins
from msgspec.structs import replace

from domain.campaign.battles.types import MOST_SHIPS_A_SIDE
from domain.campaign.ruleset.settings import FROM_FLEETS, Clash, refuse_clashes, repeats, section
from domain.campaign.types import Input, Name
from domain.games.vector.actions import Mount, WeaponKind
from domain.games.vector.weapons import WEAPONS, WeaponClass
from domain.geometry.hexes import Hex

Small = Annotated[int, Meta(ge=0, le=8)]

Fleet = Annotated[tuple[Name, ...], Meta(min_length=1, max_length=MOST_SHIPS_A_SIDE)]

FLEETS_APART = 25
STANDARD_ARMS: Final[tuple[WeaponKind, ...]] = ("railgun", "plasma")


class HullClass(Input, frozen=True):
    """A kind of ship, and its figures when it is undamaged."""

    name: Name
    """What a blueprint gives as its `hull`. No two kinds share one."""
    points: Annotated[int, Meta(ge=1, le=10_000)]
    """Its price out of the `budget`, without its weapons and their traits."""
    engine_points: Small
    """What it can spend on manoeuvres in each round."""
    hull: Annotated[int, Meta(ge=1, le=1000)]
    """The damage that destroys it, once past shields and Armor."""
    shield: Annotated[int, Meta(ge=0, le=1000)]
    """What each of its four quadrants starts with, and can regenerate to."""
    armor: Small
    """Taken off each hit that reaches the hull, though it never stops one wholly."""
    primaries: Small
    """How many weapons it can carry that are not point defence."""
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

PLASMA_POINTS: Final = 15
PRICED_WEAPONS: Final = tuple(
    replace(each, points=PLASMA_POINTS * (each.kind == "plasma")) for each in WEAPONS
)


class Settings(Input, frozen=True, tag_field="ruleset", tag="vector"):
    """All of these are house rules."""

    hulls: Annotated[
        tuple[HullClass, ...],
        Meta(min_length=1, max_length=40, description="The kinds of ship, and their figures."),
        section("Ships and weapons"),
    ] = HULLS
    weapons: Annotated[
        tuple[WeaponClass, ...],
        Meta(min_length=1, max_length=24, description="The weapons, and their figures."),
    ] = PRICED_WEAPONS
    budget: Annotated[
        int,
        Meta(
            ge=1,
            le=100_000,
            description="Points for each side to spend on ships, unless it is given a fleet.",
        ),
        FROM_FLEETS,
    ] = 250
    fleets: Annotated[
        Annotated[tuple[Fleet, ...], Meta(min_length=2, max_length=2)] | None,
        Meta(description="Each side's hulls, in order, in place of a budget. All is then free."),
        FROM_FLEETS,
    ] = None
    width: Annotated[
        int, Meta(ge=28, le=100, description="Cells in a row of the map."), section("The map")
    ] = 40
    height: Annotated[int, Meta(ge=5, le=100, description="Rows of the map.")] = 30
    asteroids: Annotated[
        tuple[Hex, ...], Meta(max_length=500, description="Cells that block sight, not movement.")
    ] = ()
    cooling: Annotated[
        Small,
        Meta(description="Heat that a ship loses in each End Phase."),
        section("Heat, damage and the end"),
    ] = 3
    venting_penalty: Annotated[
        Small, Meta(description="How much more a ship needs to hit in a round in which it vents.")
    ] = 3
    aft_damage: Annotated[Small, Meta(description="The damage that a hit on the rear adds.")] = 1
    mixed_manoeuvres: Annotated[
        bool,
        Meta(description="Whether one move can mix accelerating, pivoting and decelerating."),
    ] = True
    shield_regeneration: Annotated[
        Small, Meta(description="Shield that each quadrant regains in each End Phase.")
    ] = 1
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

    def weapon(self, mount: Mount) -> WeaponClass | None:
        fitting = (each for each in self.weapons if each.kind == mount.kind)
        return next((each for each in fitting if mount.name in (UNSET, each.name)), None)

    def mount_of(self, weapon: WeaponClass) -> Mount:
        """It has a `name` only if it needs one."""
        plain = Mount(weapon.kind)
        return plain if self.weapon(plain) == weapon else Mount(weapon.kind, name=weapon.name)

    def arms(
        self, hull: HullClass, kinds: Sequence[WeaponKind] = STANDARD_ARMS
    ) -> list[WeaponClass]:
        """For every hardpoint: the first weapon of each kind in turn, or else whatever there is."""
        primaries = [each for kind in kinds if (each := self.weapon(Mount(kind)))]
        primaries = primaries or [each for each in self.weapons if each.kind != "point_defence"]
        array = self.weapon(Mount("point_defence"))
        fitted = (primaries * hull.primaries)[: hull.primaries]
        return [*fitted, *[array] * hull.point_defence] if array else fitted

    def armed_price(self, hull: HullClass) -> int:
        return hull.points + sum(each.points for each in self.arms(hull))

    def on_map(self, cell: Hex) -> bool:
        return 0 <= cell.r < self.height and 0 <= cell.column < self.width

    def zone(self, seat: int) -> range:
        """The columns in which a side deploys."""
        depth = (self.width - FLEETS_APART - 1) // 2
        return range(depth) if seat == 1 else range(self.width - depth, self.width)


def check_settings(settings: Settings, refereed: bool) -> None:
    refuse_clashes(_clashes(settings))


def _clashes(settings: Settings) -> Iterator[Clash]:
    names = [hull.name for hull in settings.hulls]
    yield from repeats("hulls", "name", names)
    yield from repeats("weapons", "name", [each.name for each in settings.weapons])
    for n, each in enumerate(settings.weapons):
        if not each.nearest <= each.short <= each.medium <= each.long:
            yield f"weapons/{n}/short", f"The ranges of {each.name!r} must not fall."
        if (each.kind == "torpedo") != (each.target_number is None):
            needs = "is a torpedo, so it takes no" if each.target_number else "needs a"
            yield f"weapons/{n}/target_number", f"{each.name!r} {needs} `target_number`."
    if not settings.fleets and min(map(settings.armed_price, settings.hulls)) > settings.budget:
        yield "budget", "The `budget` buys none of the `hulls`, with its weapons."
    for name in dict.fromkeys(name for fleet in settings.fleets or () for name in fleet):
        if name not in names:
            yield "fleets", f"`fleets` has {name!r}, which `hulls` lacks."
    for n, cell in enumerate(settings.asteroids):
        if not settings.on_map(cell):
            yield f"asteroids/{n}", f"The asteroid at {cell} is off the map."


FREE_WEAPONS: Final = {"weapons": to_builtins(list(WEAPONS))}
EARLIER: Final = {
    "cooling": 0,
    "shield_regeneration": 0,
    "venting_penalty": 0,
    "aft_damage": 0,
    **FREE_WEAPONS,
}

AMENDABLE: tuple[str, ...] = (
    "cooling",
    "venting_penalty",
    "aft_damage",
    "mixed_manoeuvres",
    "shield_regeneration",
    "repair_on",
    "fast_from",
    "round_limit",
)

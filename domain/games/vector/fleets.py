"""Building a fleet with points."""

from collections.abc import Iterator

from domain.campaign.errors import Refusal, require
from domain.campaign.text import listed
from domain.campaign.types import Seat
from domain.games.vector import events as ev
from domain.games.vector import tables
from domain.games.vector.actions import MOST_SHIPS, Blueprint, BuildFleet, Mount, WeaponKind
from domain.games.vector.errors import RuleError
from domain.games.vector.settings import HullClass, Settings
from domain.games.vector.state import SIDES, Engagement, Shields, Ship, Weapon
from domain.geometry.hexes import Hex


def hull_class(settings: Settings, name: str) -> HullClass:
    for hull in settings.hulls:
        if hull.name == name:
            return hull
    names = listed([hull.name for hull in settings.hulls], "or")
    raise Refusal(RuleError.UNKNOWN_HULL, f"There is no hull {name!r}. Choose {names}.")


def cost(settings: Settings, ship: Blueprint) -> int:
    traits = sum(tables.TRAIT_POINTS[trait] for mount in ship.weapons for trait in mount.traits)
    return hull_class(settings, ship.hull).points + traits


def in_line(
    settings: Settings, seat: Seat, n: int, hull: HullClass, primaries: list[WeaponKind]
) -> Blueprint:
    """The nth ship of a line at the front of the zone, with every hardpoint filled."""
    row = (settings.height // 2 + (n + 1) // 2 * (1 if n % 2 else -1)) % settings.height
    column = settings.zone(seat)[-1 if seat == 1 else 0]
    kinds: list[WeaponKind] = [primaries[k % len(primaries)] for k in range(hull.primaries)]
    mounts = (*map(Mount, kinds), *[Mount("point_defence")] * hull.point_defence)
    return Blueprint(hull.name, Hex(column - row // 2, row), 0 if seat == 1 else 3, mounts)


def default_fleet(settings: Settings, seat: Seat) -> BuildFleet:
    """The given hulls, or the dearest that the budget buys, with railguns and plasma."""
    hulls = [hull_class(settings, name) for name in settings.given_hulls(seat) or ()]
    left = 0 if hulls else settings.budget
    for hull in sorted(settings.hulls, key=lambda each: -each.points):
        while hull.points <= left and len(hulls) < MOST_SHIPS:
            left -= hull.points
            hulls.append(hull)
    return BuildFleet(
        tuple(
            in_line(settings, seat, n, hull, ["railgun", "plasma"]) for n, hull in enumerate(hulls)
        )
    )


def build_fleet(settings: Settings, seat: Seat, action: BuildFleet) -> Iterator[ev.Event]:
    zone = settings.zone(seat)
    for number, ship in enumerate(action.ships, start=1):
        _require_fittings(f"Ship {number}", hull_class(settings, ship.hull), ship.weapons)
        require(
            settings.on_map(ship.at) and ship.at.column in zone,
            RuleError.OUTSIDE_ZONE,
            f"Ship {number} is in column {ship.at.column} of row {ship.at.r}. Your zone is "
            f"columns {zone[0]} to {zone[-1]} of rows 0 to {settings.height - 1}.",
        )
    if given := settings.given_hulls(seat):
        require(
            tuple(ship.hull for ship in action.ships) == given,
            RuleError.WRONG_HULLS,
            f"Your hulls are {listed(list(given))}, in that order.",
        )
    else:
        total = sum(cost(settings, ship) for ship in action.ships)
        require(
            total <= settings.budget,
            RuleError.OVER_BUDGET,
            f"That fleet costs {total} of {settings.budget} points.",
        )
    yield ev.FleetSealed(seat, action.ships)


def _require_fittings(name: str, hull: HullClass, weapons: tuple[Mount, ...]) -> None:
    arrays = sum(mount.kind == "point_defence" for mount in weapons)
    for what, fitted, room in (
        ("primary", len(weapons) - arrays, hull.primaries),
        ("point-defence", arrays, hull.point_defence),
    ):
        require(
            fitted <= room,
            RuleError.NO_HARDPOINT,
            f"{name} has {fitted} {what} weapons, and room for {room}.",
        )
    for mount in weapons:
        weapon = f"{name}'s {tables.PROFILES[mount.kind].name}"
        require(
            len(set(mount.traits)) == len(mount.traits) <= hull.traits_a_weapon,
            RuleError.BAD_TRAIT,
            f"{weapon} has {len(mount.traits)} traits, "
            f"and takes {hull.traits_a_weapon}, all different.",
        )
        for trait in mount.traits:
            require(
                tables.fits(trait, mount.kind), RuleError.BAD_TRAIT, f"{weapon} cannot be {trait}."
            )


def launch(settings: Settings, seat: Seat, number: int, plan: Blueprint) -> Ship:
    design = hull_class(settings, plan.hull)
    return Ship(
        seat=seat,
        number=number,
        design=design,
        at=plan.at,
        heading=plan.heading,
        hull=design.hull,
        shields=Shields(*[design.shield] * 4),
        weapons=tuple(map(Weapon, plan.weapons)),
    )


def reveal(state: Engagement) -> ev.FleetsRevealed:
    plans = (
        (seat, n, plan) for seat in SIDES for n, plan in enumerate(state.fleets[seat], start=1)
    )
    return ev.FleetsRevealed(tuple(launch(state.settings, *each) for each in plans))

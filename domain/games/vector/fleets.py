"""Building a fleet with points."""

from collections.abc import Iterator, Sequence

from msgspec import UNSET
from msgspec.structs import replace

from domain.campaign.errors import Faults, Refusal, require
from domain.campaign.text import counted, listed
from domain.campaign.types import Seat
from domain.games.vector import events as ev
from domain.games.vector import tables
from domain.games.vector.actions import MOST_SHIPS, Blueprint, BuildFleet, Mount
from domain.games.vector.errors import RuleError
from domain.games.vector.names import hull_name, name_among
from domain.games.vector.settings import HullClass, Settings
from domain.games.vector.state import SIDES, Engagement, Shields, Ship, Weapon
from domain.games.vector.weapons import PRINTED, WeaponClass, fits
from domain.geometry.hexes import Hex


def hull_class(settings: Settings, name: str) -> HullClass:
    for hull in settings.hulls:
        if hull.name == name:
            return hull
    names = listed([hull.name for hull in settings.hulls], "or")
    raise Refusal(RuleError.UNKNOWN_HULL, f"There is no hull “{name}”. Choose {names}.", at="hull")


def cost(settings: Settings, ship: Blueprint) -> int:
    traits = sum(tables.TRAIT_POINTS[trait] for mount in ship.weapons for trait in mount.traits)
    weapons = sum(made.points for mount in ship.weapons if (made := settings.weapon(mount)))
    return hull_class(settings, ship.hull).points + weapons + traits


def fitted(settings: Settings, mount: Mount) -> Weapon:
    made = settings.weapon(mount)
    return Weapon(mount, design=made if made and made != PRINTED[mount.kind] else UNSET)


def known_ships(settings: Settings, action: BuildFleet) -> dict[int, Blueprint]:
    """Those whose hulls exist, by their numbers."""
    names = {hull.name for hull in settings.hulls}
    return {n: ship for n, ship in enumerate(action.ships, start=1) if ship.hull in names}


def hardpoints(hull: HullClass, weapons: tuple[Mount, ...]) -> Iterator[tuple[str, int, int]]:
    """Each kind of weapon, how many are fitted, and how many there is room for."""
    arrays = sum(mount.kind == "point_defence" for mount in weapons)
    yield "primary weapon", len(weapons) - arrays, hull.primaries
    yield "point-defence array", arrays, hull.point_defence


def in_line(
    settings: Settings, seat: Seat, n: int, hull: HullClass, arms: Sequence[WeaponClass]
) -> Blueprint:
    """The nth ship of a line at the front of the zone."""
    row = (settings.height // 2 + (n + 1) // 2 * (1 if n % 2 else -1)) % settings.height
    column = settings.zone(seat)[-1 if seat == 1 else 0]
    mounts = tuple(map(settings.mount_of, arms))
    return Blueprint(hull.name, Hex(column - row // 2, row), 0 if seat == 1 else 3, mounts)


def default_fleet(settings: Settings, seat: Seat) -> BuildFleet:
    """The given hulls, or the dearest that the budget buys, with their standard weapons."""
    hulls = [hull_class(settings, name) for name in settings.given_hulls(seat) or ()]
    left = 0 if hulls else settings.budget
    for hull in sorted(settings.hulls, key=lambda each: -each.points):
        while (price := settings.armed_price(hull)) <= left and len(hulls) < MOST_SHIPS:
            left -= price
            hulls.append(hull)
    return BuildFleet(
        tuple(in_line(settings, seat, n, hull, settings.arms(hull)) for n, hull in enumerate(hulls))
    )


def build_fleet(settings: Settings, seat: Seat, action: BuildFleet) -> Iterator[ev.Event]:
    with Faults() as faults:
        for n, ship in enumerate(action.ships):
            name = f"Ship {n + 1}"
            with faults.about("ships", n):
                hull = hull_class(settings, ship.hull)
                name = f"{hull_name(hull.name)} {n + 1}"
                _require_fittings(settings, name, hull, ship.weapons)
            with faults.about("ships", n, "at"):
                _require_zone(settings, seat, name, ship.at)
        with faults.about("ships"):
            _require_means(settings, seat, action)
    yield ev.FleetSealed(seat, action.ships)


def _require_zone(settings: Settings, seat: Seat, name: str, at: Hex) -> None:
    zone, row = settings.zone(seat), min(max(at.r, 0), settings.height - 1)
    first, last = (Hex(column - row // 2, row) for column in (zone[0], zone[-1]))
    require(
        settings.on_map(at) and at.column in zone,
        RuleError.OUTSIDE_ZONE,
        f"{name} is at {at}, outside your zone. In row {row}, that runs from {first} to {last}.",
    )


def _require_means(settings: Settings, seat: Seat, action: BuildFleet) -> None:
    if given := settings.given_hulls(seat):
        require(
            tuple(ship.hull for ship in action.ships) == given,
            RuleError.WRONG_HULLS,
            f"Your hulls are fixed for this battle. Deploy {listed(list(given))}, in that order.",
        )
    else:
        total = sum(cost(settings, ship) for ship in known_ships(settings, action).values())
        require(
            total <= settings.budget,
            RuleError.OVER_BUDGET,
            f"That fleet costs {total} of {settings.budget} points. Save "
            f"{total - settings.budget} by dropping a ship or a trait, or with a cheaper hull.",
        )


def _require_fittings(
    settings: Settings, name: str, hull: HullClass, weapons: tuple[Mount, ...]
) -> None:
    with Faults() as faults:
        for what, carried, room in hardpoints(hull, weapons):
            with faults.about("weapons"):
                require(
                    carried <= room,
                    RuleError.NO_HARDPOINT,
                    f"{name} has {counted(carried, what)}, and room for {room}. "
                    f"Remove {carried - room}.",
                )
        plain = [fitted(settings, replace(mount, traits=())) for mount in weapons]
        for n, mount in enumerate(weapons):
            with faults.about("weapons", n):
                _require_weapon(settings, name, mount)
            if mount.traits:
                with faults.about("weapons", n, "traits"):
                    _require_traits(f"{name}'s {name_among(plain, n + 1)}", hull, mount)


def _require_weapon(settings: Settings, ship: str, mount: Mount) -> None:
    if not settings.weapon(mount):
        names = listed([f"{each.name} (`{each.kind}`)" for each in settings.weapons], "or")
        detail = f"{ship} has a weapon that this campaign lacks. Choose {names}."
        raise Refusal(RuleError.NO_SUCH_WEAPON, detail, at="name" if mount.name else "kind")


def _require_traits(weapon: str, hull: HullClass, mount: Mount) -> None:
    require(
        len(set(mount.traits)) == len(mount.traits),
        RuleError.BAD_TRAIT,
        f"{weapon} has the same trait twice. Give it each trait only once.",
    )
    require(
        len(mount.traits) <= hull.traits_a_weapon,
        RuleError.BAD_TRAIT,
        f"{weapon} has {counted(len(mount.traits), 'trait')}, and on this hull it takes "
        f"{hull.traits_a_weapon}. Remove {len(mount.traits) - hull.traits_a_weapon}.",
    )
    for n, trait in enumerate(mount.traits):
        suited = [made.name for kind, made in PRINTED.items() if fits(trait, kind)]
        require(
            fits(trait, mount.kind),
            RuleError.BAD_TRAIT,
            f"{weapon} cannot take the {tables.TRAIT_NAMES[trait]} trait. "
            f"Put that on a {listed(suited, 'or')}.",
            at=str(n),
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
        weapons=tuple(fitted(settings, mount) for mount in plan.weapons),
    )


def reveal(state: Engagement) -> ev.FleetsRevealed:
    plans = (
        (seat, n, plan) for seat in SIDES for n, plan in enumerate(state.fleets[seat], start=1)
    )
    return ev.FleetsRevealed(tuple(launch(state.settings, *each) for each in plans))

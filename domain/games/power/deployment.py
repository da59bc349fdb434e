"""Zones, and the sealed set-up."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations

from msgspec.structs import replace

from domain.campaign.dice.rolls import EVERYONE, Dice
from domain.campaign.errors import Faults, Refusal, require
from domain.campaign.ruleset.play import TurnStarted
from domain.campaign.ruleset.sealed_orders import seal
from domain.campaign.text import counted
from domain.campaign.types import Seat
from domain.games.power import events as ev
from domain.games.power.actions import Deploy, Energy, Placing
from domain.games.power.energy import require_allocation
from domain.games.power.errors import RuleError
from domain.games.power.measures import extent, length
from domain.games.power.settings import Settings
from domain.games.power.state import Ship, Skirmish
from domain.games.power.tables import FIRST_PLAYER
from domain.geometry.measured import INCH, Area, Point

MIN_SEATS = 2
MAX_SEATS = 8


def table(settings: Settings) -> Area:
    side = settings.table_size * INCH
    return Area(Point(0, 0), Point(side, side))


def zones(settings: Settings, seats: int) -> tuple[Area, ...]:
    """Clockwise from the middle of the top edge."""
    side, width = settings.table_size * INCH, settings.zone_width * INCH
    found = []
    for n in range(seats):
        edge, along = divmod(side // 2 + 4 * side * n // seats, side)
        left = min(max(along - width // 2, 0), side - width)
        corners = [Point(left, 0), Point(left + width, settings.zone_depth * INCH)]
        for _ in range(edge):
            corners = [Point(side - corner.y, corner.x) for corner in corners]
        xs, ys = sorted(c.x for c in corners), sorted(c.y for c in corners)
        found.append(Area(Point(xs[0], ys[0]), Point(xs[1], ys[1])))
    return tuple(found)


@lru_cache(maxsize=256)
def room(settings: Settings) -> int:
    """Zones keep their distance, or one sealed deployment could rule out another."""
    most = len(settings.fleets) if settings.fleets else MAX_SEATS
    for seats in range(MIN_SEATS + 1, most + 1):
        pairs = combinations(zones(settings, seats), 2)
        if not all(one.clear_of(other, settings.spacing * INCH) for one, other in pairs):
            return seats - 1
    return most


def start(state: Skirmish, seats: tuple[Seat, ...], dice: Dice) -> Iterator[ev.Event]:
    (first,) = dice.roll(len(seats), FIRST_PLAYER, subject="table", seen_by=EVERYONE)
    yield ev.TableSet(zones(state.settings, len(seats)), seats[first - 1 :] + seats[: first - 1])
    yield TurnStarted(turn=0, round=0)


def default_deployment(settings: Settings, seat: Seat, zone: Area) -> Deploy:
    """A line along the zone, facing the middle, with the energy spread evenly."""
    middle = Point((zone.near.x + zone.far.x) // 2, (zone.near.y + zone.far.y) // 2)
    centre = settings.table_size * INCH // 2
    across = zone.far.x - zone.near.x >= zone.far.y - zone.near.y
    ships, step = [], settings.spacing * INCH
    generators = settings.fleet_of(seat)
    for n, generator in enumerate(generators):
        offset = n * step - (len(generators) - 1) * step // 2
        at = Point(middle.x + offset, middle.y) if across else Point(middle.x, middle.y + offset)
        energy = Energy(generator // 3, (generator + 2) // 3, (generator + 1) // 3)
        ships.append(Placing(at, Point(centre, centre) - middle, energy))
    return Deploy(tuple(ships))


def require_facing(name: str, facing: Point) -> None:
    require(
        facing.squared,
        RuleError.BAD_FACING,
        f"{name} would face no way at all. Give a direction, such as 0 across and 1 down.",
    )


def require_spacing(
    settings: Settings, name: str, at: Point, others: Iterable[tuple[str, Point]]
) -> None:
    gap = settings.spacing * INCH
    for other, place in others:
        if (at - place).squared < gap**2:
            raise Refusal(
                RuleError.BAD_PLACE,
                f"{name} would be less than {length(gap)} from {other}. Put it further away.",
            )


def deploy(state: Skirmish, seat: Seat, action: Deploy) -> Iterator[ev.Event]:
    settings, zone = state.settings, state.commanders[seat].zone
    generators = settings.fleet_of(seat)
    with Faults() as faults:
        with faults.about("ships"):
            require(
                len(action.ships) == len(generators),
                RuleError.BAD_PLACE,
                f"You have {counted(len(generators), 'ship')} to deploy, not {len(action.ships)}. "
                "Place each of them once, in order.",
            )
        for n, (placing, generator) in enumerate(zip(action.ships, generators, strict=False)):
            name = f"Ship {n + 1}"
            with faults.about("ships", n, "energy"):
                require_allocation(settings, name, generator, placing.energy)
            with faults.about("ships", n, "facing"):
                require_facing(name, placing.facing)
            with faults.about("ships", n, "at"):
                require(
                    placing.at in zone,
                    RuleError.BAD_PLACE,
                    f"{name} is outside your zone. Put it {extent(zone)}.",
                )
                earlier = ((f"Ship {k + 1}", each.at) for k, each in enumerate(action.ships[:n]))
                require_spacing(settings, name, placing.at, earlier)
    yield from seal(seat, [ev.DeploymentSealed(seat, action.ships)])


def undeployed(state: Skirmish) -> tuple[Seat, ...]:
    return tuple(seat for seat in state.survivors if state.commanders[seat].sealed is None)


def reopen_orders(state: Skirmish, seat: Seat) -> Skirmish | None:
    commander = state.commanders[seat]
    if state.round or commander.sealed is None or commander.out:
        return None
    return replace(state, commanders={**state.commanders, seat: replace(commander, sealed=None)})


def reveal(state: Skirmish) -> ev.Deployed:
    ships = (
        Ship(seat, number, placing.energy.total, placing.at, placing.facing, placing.energy)
        for seat in state.survivors
        for number, placing in enumerate(state.commanders[seat].sealed or (), start=1)
    )
    return ev.Deployed(tuple(ships))

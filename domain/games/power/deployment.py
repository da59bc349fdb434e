"""The sealed set-up."""

from collections.abc import Iterable, Iterator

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
from domain.games.power.zones import zones
from domain.geometry.measured import INCH, Area, Point


def start(state: Skirmish, seats: tuple[Seat, ...], dice: Dice) -> Iterator[ev.Event]:
    (first,) = dice.roll(len(seats), FIRST_PLAYER, subject="table", seen_by=EVERYONE)
    yield ev.TableSet(zones(state.settings, len(seats)), seats[first - 1 :] + seats[: first - 1])
    yield TurnStarted(turn=0, round=0)


def places_in(zone: Area, ships: int, step: int) -> Iterator[Point]:
    """A line along the middle of the zone, or as many lines as it takes."""
    middle, size = zone.middle, zone.far - zone.near
    abreast = min(ships, max(size.x, size.y) // step + 1)
    lines = -(-ships // abreast)
    for n in range(ships):
        along = n % abreast * step - (abreast - 1) * step // 2
        back = n // abreast * step - (lines - 1) * step // 2
        x, y = (along, back) if size.x >= size.y else (back, along)
        yield Point(middle.x + x, middle.y + y)


def default_deployment(settings: Settings, seat: Seat, zone: Area) -> Deploy:
    """In line, facing the middle, with the energy spread evenly."""
    centre, generators = settings.table_size * INCH // 2, settings.fleet_of(seat)
    facing = Point(centre, centre) - zone.middle
    places = places_in(zone, len(generators), settings.spacing * INCH)
    return Deploy(
        tuple(
            Placing(at, facing, Energy(size // 3, (size + 2) // 3, (size + 1) // 3))
            for at, size in zip(places, generators, strict=True)
        )
    )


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
                require_allocation(settings.figures(seat, n + 1), name, generator, placing.energy)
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

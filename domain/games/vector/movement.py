"""Engine Points, and the drift."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from domain.campaign.errors import Faults, Refusal
from domain.campaign.text import counted, listed
from domain.campaign.types import Seat
from domain.games.vector import events as ev
from domain.games.vector import tables
from domain.games.vector.actions import Accelerate, Decelerate, Manoeuvre, Move
from domain.games.vector.errors import RuleError
from domain.games.vector.names import HEADINGS, ship_name, velocity_name
from domain.games.vector.settings import Settings
from domain.games.vector.state import Engagement, Ship
from domain.geometry.hexes import DIRECTIONS, Hex


class Helm(NamedTuple):
    heading: int
    velocity: Hex
    pivots: int = 0
    spent: int = 0

    def after(self, manoeuvre: Manoeuvre) -> "Helm | None":
        """None for a deceleration that would not slow the ship."""
        heading, velocity, pivots, spent = self
        if isinstance(manoeuvre, Accelerate):
            return Helm(
                heading, velocity + DIRECTIONS[heading], pivots, spent + tables.ACCELERATE_EP
            )
        if isinstance(manoeuvre, Decelerate):
            slower = velocity + DIRECTIONS[manoeuvre.direction]
            slowed = slower.length < velocity.length
            return Helm(heading, slower, pivots, spent + tables.DECELERATE_EP) if slowed else None
        turn = 1 if manoeuvre.to == "starboard" else -1
        return Helm((heading + turn) % 6, velocity, pivots + 1, spent + tables.PIVOT_EP)

    def brakes(self) -> list[int]:
        """The directions in which it can decelerate."""
        return [n for n in range(len(DIRECTIONS)) if self.after(Decelerate(n))]

    def heat(self, ship: Ship) -> int:
        return tables.ENGINE_HEAT if self.spent == ship.engine_points > 0 else 0


def is_mixed(manoeuvres: Sequence[Manoeuvre]) -> bool:
    return len(set(map(type, manoeuvres))) > 1


def steer(
    settings: Settings, ship: Ship, manoeuvres: Sequence[Manoeuvre]
) -> tuple[Helm, list[Refusal]]:
    """How the manoeuvres leave the ship, and what is wrong with them."""
    helm, faults = Helm(ship.heading, ship.velocity), []
    for n, manoeuvre in enumerate(manoeuvres):
        after = helm.after(manoeuvre)
        if after is None:
            faults.append(
                _no_slower(ship, helm).within("manoeuvres", n, order=f"Manoeuvre {n + 1}")
            )
        helm = after or helm._replace(spent=helm.spent + tables.DECELERATE_EP)
    if helm.spent > ship.engine_points:
        damaged = " with its engine damage" * ship.suffers("engine")
        detail = (
            f"That takes {counted(helm.spent, 'Engine Point')}, and {ship_name(ship)} has "
            f"{ship.engine_points}{damaged}. Make fewer manoeuvres."
        )
        faults.append(Refusal(RuleError.NOT_ENOUGH_EP, detail, at="manoeuvres"))
    if is_mixed(manoeuvres) and not settings.mixed_manoeuvres:
        detail = "In this campaign a move either accelerates, pivots or decelerates. Choose one."
        faults.append(Refusal(RuleError.MIXED_MANOEUVRES, detail, at="manoeuvres"))
    return helm, faults


def _no_slower(ship: Ship, helm: Helm) -> Refusal:
    detail = f"{ship_name(ship)} is at rest, so it cannot slow down. Leave this manoeuvre out."
    if brakes := helm.brakes():
        detail = (
            f"That would not slow {ship_name(ship)}, whose velocity is then "
            f"{velocity_name(helm.velocity)}. Decelerate towards the "
            f"{listed([HEADINGS[n] for n in brakes], 'or')}."
        )
    return Refusal(RuleError.BAD_DECELERATION, detail)


def one_of(ships: Sequence[Ship]) -> str:
    return listed([ship_name(ship) for ship in ships], "or")


def no_such_ship(state: Engagement, seat: Seat, number: int) -> str:
    lost = [f"{ship_name(ship)} has been lost" for ship in state.lost if ship.key == (seat, number)]
    return next(iter(lost), f"there is no ship numbered {number}")


def own_ship(state: Engagement, seat: Seat, number: int) -> Ship:
    if (seat, number) not in state.ships:
        detail = (
            f"In your fleet, {no_such_ship(state, seat, number)}. "
            f"Choose {one_of(state.fleet(seat))}."
        )
        raise Refusal(RuleError.UNKNOWN_SHIP, detail, at="ship")
    return state.ships[seat, number]


def heated(
    ship: Ship, heat: int, cause: Literal["engines", "weapons", "plasma", "leak"]
) -> Iterator[ev.Event]:
    if (now := min(tables.CRITICAL_HEAT, ship.heat + heat)) != ship.heat:
        yield ev.HeatChanged(ship.seat, ship.number, now, cause)


def move(state: Engagement, seat: Seat, action: Move) -> Iterator[ev.Event]:
    ship = own_ship(state, seat, action.ship)
    if ship.moved:
        unmoved = [each for each in state.fleet(seat) if not each.moved]
        detail = f"{ship_name(ship)} has moved or vented this round. Move {one_of(unmoved)}."
        raise Refusal(RuleError.ALREADY_MOVED, detail, at="ship")
    with Faults() as faults:
        helm, faults.found = steer(state.settings, ship, action.manoeuvres)

    at = ship.at + helm.velocity
    yield ev.Moved(seat, ship.number, at, helm.heading, helm.velocity, helm.pivots)
    yield from heated(ship, helm.heat(ship), "engines")
    if not state.settings.on_map(at):
        yield ev.ShipLost(seat, ship.number, "left_the_map")


def vent(ship: Ship) -> Iterator[ev.Event]:
    yield ev.Moved(ship.seat, ship.number, ship.at, ship.heading, Hex(0, 0), 0, vented=True)
    yield ev.HeatChanged(ship.seat, ship.number, 0, "vented")

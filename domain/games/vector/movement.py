"""Engine Points, and the drift."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from domain.campaign.errors import Refusal, require
from domain.campaign.types import Seat
from domain.games.vector import events as ev
from domain.games.vector import tables
from domain.games.vector.actions import Accelerate, Decelerate, Manoeuvre, Move
from domain.games.vector.errors import RuleError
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
            return Helm(heading, velocity + DIRECTIONS[heading], pivots, spent + 1)
        if isinstance(manoeuvre, Decelerate):
            slower = velocity + DIRECTIONS[manoeuvre.direction]
            slowed = slower.length < velocity.length
            return Helm(heading, slower, pivots, spent + tables.DECELERATE_EP) if slowed else None
        turn = 1 if manoeuvre.to == "starboard" else -1
        return Helm((heading + turn) % 6, velocity, pivots + 1, spent + 1)


def own_ship(state: Engagement, seat: Seat, number: int) -> Ship:
    require((seat, number) in state.ships, RuleError.UNKNOWN_SHIP, f"You have no ship {number}.")
    return state.ships[seat, number]


def heated(
    ship: Ship, heat: int, cause: Literal["engines", "weapons", "plasma", "leak"]
) -> Iterator[ev.Event]:
    if (now := min(tables.CRITICAL_HEAT, ship.heat + heat)) != ship.heat:
        yield ev.HeatChanged(ship.seat, ship.number, now, cause)


def move(state: Engagement, seat: Seat, action: Move) -> Iterator[ev.Event]:
    ship = own_ship(state, seat, action.ship)
    require(
        not ship.moved,
        RuleError.ALREADY_MOVED,
        f"Ship {ship.number} has moved or vented this round.",
    )
    helm = Helm(ship.heading, ship.velocity)
    for n, manoeuvre in enumerate(action.manoeuvres, start=1):
        after = helm.after(manoeuvre)
        if after is None:
            detail = f"Manoeuvre {n} does not shorten the velocity {helm.velocity}."
            raise Refusal(RuleError.BAD_DECELERATION, detail)
        helm = after
    require(
        helm.spent <= ship.engine_points,
        RuleError.NOT_ENOUGH_EP,
        f"That takes {helm.spent} EP, and ship {ship.number} has {ship.engine_points}.",
    )

    at = ship.at + helm.velocity
    yield ev.Moved(seat, ship.number, at, helm.heading, helm.velocity, helm.pivots)
    if helm.spent == ship.engine_points > 0:
        yield from heated(ship, 1, "engines")
    if not state.settings.on_map(at):
        yield ev.ShipLost(seat, ship.number, "left_the_map")


def vent(ship: Ship) -> Iterator[ev.Event]:
    yield ev.Moved(ship.seat, ship.number, ship.at, ship.heading, Hex(0, 0), 0, vented=True)
    yield ev.HeatChanged(ship.seat, ship.number, 0, "vented")

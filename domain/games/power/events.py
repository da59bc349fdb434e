"""What can happen. Only a sealed deployment and a standing order are secret."""

from typing import TypeAlias

from msgspec import Struct

from domain.campaign.ruleset.play import Committed, GameEnded, TurnStarted
from domain.campaign.types import Seat
from domain.games.power.actions import Energy, Placing
from domain.games.power.state import Loss, Ship, StandingOrder
from domain.geometry.measured import Area, Point


class TableSet(Struct, frozen=True, tag="power.table_set"):
    """Each seat's deployment zone, from seat 1 on, and the order of play."""

    zones: tuple[Area, ...]
    order: tuple[Seat, ...]


class DeploymentSealed(Struct, frozen=True, tag="power.deployment_sealed"):
    """A seat's set-up, before it is shown."""

    seat: Seat
    ships: tuple[Placing, ...]


class Deployed(Struct, frozen=True, tag="power.deployed"):
    """Every seat's ships are on the table."""

    ships: tuple[Ship, ...]


class Activated(Struct, frozen=True, tag="power.activated"):
    """A ship's energy, place and facing after its shift and its move."""

    seat: Seat
    ship: int
    energy: Energy
    at: Point
    facing: Point


class VolleyFired(Struct, frozen=True, tag="power.volley_fired"):
    """Shots that `needed` this on a d6, at a `range` in hundredths of an inch."""

    seat: Seat
    ship: int
    target_seat: Seat
    target: int
    range: int
    needed: int
    hits: int
    deflected: int


class LossOwed(Struct, frozen=True, tag="power.loss_owed"):
    """Play waits for a ship's owner to say which points it loses."""

    loss: Loss


class EnergyLost(Struct, frozen=True, tag="power.energy_lost"):
    """A ship has lost points, and has `energy` left. With none it is destroyed."""

    seat: Seat
    ship: int
    lost: Energy
    energy: Energy


class StandingOrderSet(Struct, frozen=True, tag="power.standing_order_set"):
    """How a seat's ships take losses when it does not say."""

    seat: Seat
    order: StandingOrder


class Passed(Struct, frozen=True, tag="power.passed"):
    """The seat leaves the rest of its ships as they are."""

    seat: Seat


class Eliminated(Struct, frozen=True, tag="power.eliminated"):
    """A seat has no ships left, or has resigned."""

    seat: Seat
    resigned: bool


Event: TypeAlias = (
    TurnStarted
    | Committed
    | GameEnded
    | TableSet
    | DeploymentSealed
    | Deployed
    | Activated
    | VolleyFired
    | LossOwed
    | EnergyLost
    | StandingOrderSet
    | Passed
    | Eliminated
)

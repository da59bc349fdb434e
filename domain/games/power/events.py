"""What can happen. Only a sealed deployment and a standing order are secret."""

from typing import TypeAlias

from msgspec import UNSET, Struct, UnsetType

from domain.campaign.ruleset.play import Committed, GameEnded, TurnStarted
from domain.campaign.types import Seat
from domain.games.power.actions import Energy, Placing
from domain.games.power.state import Loss, Ship, StandingOrder
from domain.geometry.measured import Area, Point


class TableSet(Struct, frozen=True, tag="power.table_set"):
    """Where each seat deploys, and the order of play."""

    zones: tuple[Area, ...]
    """One for each seat, from seat 1, clockwise from the middle of the top edge."""
    order: tuple[Seat, ...]
    """The seats as they take their turns in each round. A roll chose the first."""


class DeploymentSealed(Struct, frozen=True, tag="power.deployment_sealed"):
    """A seat's set-up, before it is shown."""

    seat: Seat
    """Whose set-up it is. Only that seat and the referee are told."""
    ships: tuple[Placing, ...]
    """In the order that will number them, from 1. They replace any sealed earlier."""


class Deployed(Struct, frozen=True, tag="power.deployed"):
    """Every seat's ships are on the table."""

    ships: tuple[Ship, ...]
    """By seat and then by number. A seat that resigned in set-up has none."""


class Shifted(Struct, frozen=True):
    """A ship that has shifted ahead of its activation."""

    ship: int
    """Its `number` within its owner's fleet."""
    points: int
    """How many it moved, which count against its `shift_size`."""
    energy: Energy
    """How its points are now spread."""


class Activated(Struct, frozen=True, tag="power.activated"):
    """A ship has made its shift, its move and its turn. Any volley follows."""

    seat: Seat
    """The ship's owner, whose turn it is."""
    ship: int
    """Its `number` within that seat's fleet."""
    energy: Energy
    """How its points are spread after any shift."""
    at: Point
    """Where it is after any move."""
    facing: Point
    """The direction that it now faces, whose length means nothing."""
    others: tuple[Shifted, ...] | UnsetType = UNSET
    """The seat's other ships that shifted at the same time. Absent if none did."""


class VolleyFired(Struct, frozen=True, tag="power.volley_fired"):
    """One ship has fired all its shots at another, which has tried to deflect the hits."""

    seat: Seat
    """The firer's owner."""
    ship: int
    """The firer's `number` within that seat's fleet."""
    target_seat: Seat
    """The owner of the ship that was fired at."""
    target: int
    """That ship's `number` within the fleet of `target_seat`."""
    range: int
    """The distance after the firer's move, in hundredths of an inch, rounded up."""
    needed: int
    """The least face that hits, after range, radar and stealth."""
    hits: int
    """How many shots reached `needed`, with those that were then deflected."""
    deflected: int
    """How many of the `hits` were stopped. Each of the rest costs the target `damage`."""


class LossOwed(Struct, frozen=True, tag="power.loss_owed"):
    """Play waits for a ship's owner to say which points it loses."""

    loss: Loss
    """It stays in the view until its owner sends `power.lose_energy`, or passes."""


class EnergyLost(Struct, frozen=True, tag="power.energy_lost"):
    """A ship has lost points to the hits that got through."""

    seat: Seat
    """The ship's owner."""
    ship: int
    """Its `number` within that seat's fleet."""
    lost: Energy
    """The points taken from each component, which are never more than it had."""
    energy: Energy
    """What is left. With none at all the ship is destroyed, and no other event says so."""


class StandingOrderSet(Struct, frozen=True, tag="power.standing_order_set"):
    """How a seat's ships take losses when it does not say."""

    seat: Seat
    """Whose order it is. Only that seat and the referee are told."""
    order: StandingOrder
    """It replaces the last one, for all the seat's ships."""


class Passed(Struct, frozen=True, tag="power.passed"):
    """The seat leaves the rest of its ships as they are."""

    seat: Seat
    """Whose turn ends."""


class Eliminated(Struct, frozen=True, tag="power.eliminated"):
    """A seat has no ships left, or has resigned."""

    seat: Seat
    """It takes no more turns, and any ships that it still had leave the table."""
    resigned: bool
    """False if its last ship was destroyed."""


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

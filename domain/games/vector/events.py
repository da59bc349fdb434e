"""What can happen. Only sealed fleets and fire orders are secret, until both sides' are in."""

from typing import Literal, TypeAlias

from msgspec import Struct

from domain.campaign.ruleset.play import Committed, GameEnded, TurnStarted
from domain.campaign.types import Seat
from domain.games.vector.actions import Blueprint, FireOrder
from domain.games.vector.state import Critical, Phase, Shields, Ship, Torpedo
from domain.geometry.bearings import Quadrant
from domain.geometry.hexes import Hex


class FleetSealed(Struct, frozen=True, tag="vector.fleet_sealed"):
    """A side's fleet, before it is shown."""

    seat: Seat
    ships: tuple[Blueprint, ...]


class FleetsRevealed(Struct, frozen=True, tag="vector.fleets_revealed"):
    """Both fleets are on the board."""

    ships: tuple[Ship, ...]


class NextUp(Struct, frozen=True, tag="vector.next_up"):
    """The phase, and the side that acts in it, unless both do."""

    phase: Phase
    seat: Seat | None


class Moved(Struct, frozen=True, tag="vector.moved"):
    """A ship after its manoeuvres and drift, or after standing still to vent."""

    seat: Seat
    ship: int
    at: Hex
    heading: int
    velocity: Hex
    pivots: int
    vented: bool = False


class HeatChanged(Struct, frozen=True, tag="vector.heat_changed"):
    """A ship's Heat is now this."""

    seat: Seat
    ship: int
    heat: int
    cause: Literal["engines", "weapons", "plasma", "leak", "vented", "cooling"]


class FireSealed(Struct, frozen=True, tag="vector.fire_sealed"):
    """A side's fire orders, before they are shown."""

    seat: Seat
    orders: tuple[FireOrder, ...]


class WeaponSet(Struct, frozen=True, tag="vector.weapon_set"):
    """A weapon is on Overwatch, is charging, or has spent its charge."""

    seat: Seat
    ship: int
    weapon: int
    overwatch: bool
    charged_in: int | None


class ShotFired(Struct, frozen=True, tag="vector.shot_fired"):
    """A shot that `needed` this on its die."""

    seat: Seat
    ship: int
    weapon: int
    target: int
    needed: int
    hit: bool


class Damaged(Struct, frozen=True, tag="vector.damaged"):
    """`quadrant` is null for the discharge of the ship's own capacitor."""

    seat: Seat
    ship: int
    quadrant: Quadrant | None
    shield_lost: int
    hull_lost: int


class CriticalSuffered(Struct, frozen=True, tag="vector.critical_suffered"):
    """One of a ship's systems is damaged."""

    seat: Seat
    ship: int
    critical: Critical


class CriticalRepaired(Struct, frozen=True, tag="vector.critical_repaired"):
    """A ship's oldest critical is cleared."""

    seat: Seat
    ship: int
    critical: Critical


class ShieldsRegenerated(Struct, frozen=True, tag="vector.shields_regenerated"):
    """A ship's shields are now these."""

    seat: Seat
    ship: int
    shields: Shields


class ShipLost(Struct, frozen=True, tag="vector.ship_lost"):
    """A ship is taken off the board."""

    seat: Seat
    ship: int
    cause: Literal["destroyed", "left_the_map"]


class TorpedoFlew(Struct, frozen=True, tag="vector.torpedo_flew"):
    """A torpedo as it is after its launch, or after an End Phase's flight."""

    torpedo: Torpedo


class TorpedoGone(Struct, frozen=True, tag="vector.torpedo_gone"):
    """A torpedo's end, and where it came."""

    id: int
    at: Hex
    cause: Literal["detonated", "intercepted", "spent"]


class Resigned(Struct, frozen=True, tag="vector.resigned"):
    """A side has given up."""

    seat: Seat


Event: TypeAlias = (
    TurnStarted
    | Committed
    | GameEnded
    | FleetSealed
    | FleetsRevealed
    | NextUp
    | Moved
    | HeatChanged
    | FireSealed
    | WeaponSet
    | ShotFired
    | Damaged
    | CriticalSuffered
    | CriticalRepaired
    | ShieldsRegenerated
    | ShipLost
    | TorpedoFlew
    | TorpedoGone
    | Resigned
)

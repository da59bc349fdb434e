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
    """Whose fleet it is. Only that side and the referee are told."""
    ships: tuple[Blueprint, ...]
    """In the order that will number them, from 1. They replace any sealed earlier."""


class FleetsRevealed(Struct, frozen=True, tag="vector.fleets_revealed"):
    """Both fleets are on the board."""

    ships: tuple[Ship, ...]
    """Seat 1's and then seat 2's, at rest and undamaged."""


class NextUp(Struct, frozen=True, tag="vector.next_up"):
    """What the game waits for next."""

    phase: Phase
    """The one that begins or goes on. Nobody acts in `end`, which resolves in the same record."""
    seat: Seat | None
    """The side that has won the initiative, or is to move a ship. Null in other phases."""


class Moved(Struct, frozen=True, tag="vector.moved"):
    """A ship after its manoeuvres and drift, or after standing still to vent."""

    seat: Seat
    """The ship's side."""
    ship: int
    """Its `number` within that side's fleet."""
    at: Hex
    """Where it ended. If that is off the map, `vector.ship_lost` follows."""
    heading: int
    """The way that it now faces: 0 to 5, clockwise from 0 for the right."""
    velocity: Hex
    """The step that it has just drifted, and keeps for the next round."""
    pivots: int
    """How many it made. Too many lock its Railguns for this round."""
    vented: bool = False
    """Critical Heat has stopped it dead as the round begins, in place of its move."""


class HeatChanged(Struct, frozen=True, tag="vector.heat_changed"):
    """A ship's Heat has risen or fallen."""

    seat: Seat
    """The ship's side."""
    ship: int
    """Its `number` within that side's fleet."""
    heat: int
    """What it now has, not the change."""
    cause: Literal["engines", "weapons", "plasma", "leak", "vented", "cooling"]
    """It rises from spending every Engine Point (`engines`), firing (`weapons`), a `plasma` hit on
    the hull, or a damaged reactor (`leak`). It falls by venting, or by End Phase `cooling`.
    """


class FireSealed(Struct, frozen=True, tag="vector.fire_sealed"):
    """A side's fire orders, before they are shown."""

    seat: Seat
    """Whose orders they are. Only that side and the referee are told."""
    orders: tuple[FireOrder, ...]
    """They replace any that it sealed earlier in the round. With none, it holds its fire."""


class WeaponSet(Struct, frozen=True, tag="vector.weapon_set"):
    """A weapon is on Overwatch, is charging, or has spent or lost its charge."""

    seat: Seat
    """The ship's side."""
    ship: int
    """Its `number` within that side's fleet."""
    weapon: int
    """Its place in that ship's `weapons`, from 1."""
    overwatch: bool
    """Whether it now waits for torpedoes. That ends with the round, with no further event."""
    charged_in: int | None
    """The round in which it held fire to charge. Null if it now has no charge."""


class ShotFired(Struct, frozen=True, tag="vector.shot_fired"):
    """A roll to hit. A split shot has one for each target, and a torpedo's launch has none."""

    seat: Seat
    """The side that fired."""
    ship: int
    """The firing ship's `number` within that side's fleet."""
    weapon: int
    """Its place in that ship's `weapons`, from 1."""
    target: int
    """The `number` of the other side's ship."""
    needed: int
    """The least face that hits, after all modifiers. Of several dice, the highest counts."""
    hit: bool
    """The roll reached `needed`. What it did follows in other events."""


class Damaged(Struct, frozen=True, tag="vector.damaged"):
    """A ship has taken a hit, or its own capacitor has discharged."""

    seat: Seat
    """The damaged ship's side."""
    ship: int
    """Its `number` within that side's fleet."""
    quadrant: Quadrant | None
    """The side that was struck. Null for the discharge of the ship's own capacitor."""
    shield_lost: int
    """The points that this took from that quadrant's shield."""
    hull_lost: int
    """The damage to the hull, after Armor. It can be more than was left: `hull` stops at 0."""


class CriticalSuffered(Struct, frozen=True, tag="vector.critical_suffered"):
    """One of a ship's systems is damaged."""

    seat: Seat
    """The damaged ship's side."""
    ship: int
    """Its `number` within that side's fleet."""
    critical: Critical
    """It is added at the end of the ship's `criticals`."""


class CriticalRepaired(Struct, frozen=True, tag="vector.critical_repaired"):
    """A ship's oldest critical is cleared."""

    seat: Seat
    """The ship's side."""
    ship: int
    """Its `number` within that side's fleet."""
    critical: Critical
    """The one that was first in the ship's `criticals`."""


class ShieldsRegenerated(Struct, frozen=True, tag="vector.shields_regenerated"):
    """A ship's shields have recovered in the End Phase."""

    seat: Seat
    """The ship's side."""
    ship: int
    """Its `number` within that side's fleet."""
    shields: Shields
    """What each quadrant now has, not what it gained."""


class ShipLost(Struct, frozen=True, tag="vector.ship_lost"):
    """A ship is taken off the board."""

    seat: Seat
    """The side that has lost it."""
    ship: int
    """Its `number` within that side's fleet. The others keep theirs."""
    cause: Literal["destroyed", "left_the_map"]
    """`destroyed` is a hull at 0. `left_the_map` is a move that ended over the edge."""


class TorpedoFlew(Struct, frozen=True, tag="vector.torpedo_flew"):
    """A torpedo as it is after its launch, or after an End Phase's flight."""

    torpedo: Torpedo
    """It replaces the one with its `id`. A new `id` is a launch."""


class TorpedoGone(Struct, frozen=True, tag="vector.torpedo_gone"):
    """A torpedo is taken off the board."""

    id: int
    """As in the view's `torpedoes`."""
    at: Hex
    """The cell where its flight ended."""
    cause: Literal["detonated", "intercepted", "spent"]
    """It struck a ship (`detonated`), was shot down (`intercepted`), or ran out of fuel."""


class Resigned(Struct, frozen=True, tag="vector.resigned"):
    """A side has given up."""

    seat: Seat
    """The loser. The other side wins in the same record."""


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

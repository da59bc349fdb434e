"""The board, and each ship's record sheet."""

from typing import Literal, TypeAlias

from msgspec import UNSET, Struct, UnsetType

from domain.campaign.ruleset.play import GameEnded
from domain.campaign.types import Seat
from domain.games.vector import tables
from domain.games.vector.actions import Blueprint, FireOrder, Mount, System
from domain.games.vector.settings import HullClass, Settings
from domain.games.vector.weapons import PRINTED, WeaponClass, with_traits
from domain.geometry.bearings import Quadrant
from domain.geometry.hexes import Hex

Phase: TypeAlias = Literal["lobby", "setup", "initiative", "movement", "combat", "end", "over"]

SIDES: tuple[Seat, Seat] = (1, 2)


def other(seat: Seat) -> Seat:
    return 3 - seat


class Weapon(Struct, frozen=True):
    """A ship's weapon, and how it is set."""

    mount: Mount
    """Its kind and traits, as in the ship's blueprint."""
    charged_in: int | None = None
    """The round in which it last held fire to charge. The charge serves only in the round after,
    though an older number can remain. Null if it never charged, or has fired or discharged since.
    """
    overwatch: bool = False
    """It is waiting for torpedoes. This is set as fire resolves, and ends with the round."""
    design: WeaponClass | UnsetType = UNSET
    """Its name and figures. Absent for the printed weapon of its kind."""

    @property
    def profile(self) -> WeaponClass:
        return with_traits(self.design or PRINTED[self.mount.kind], self.mount.traits)

    def is_charged(self, round_now: int) -> bool:
        return self.charged_in == round_now - 1


class Critical(Struct, frozen=True):
    """Damage to one of a ship's systems, which lasts until it is repaired."""

    system: System
    """`engine` costs Engine Points, `weapons` puts one offline, `sensors` makes the ship's shots
    harder, and `reactor` adds Heat in each round.
    """
    weapon: int | None = None
    """The offline weapon's place in the ship's `weapons`, from 1. Null for other systems."""


class Shields(Struct, frozen=True):
    """What is left of each quadrant's shield."""

    fore: int
    """Points against hits from within 45 degrees of the ship's heading."""
    aft: int
    """Points against hits from within 45 degrees of dead astern."""
    port: int
    """Points against hits from the ship's left, which is anticlockwise from its heading."""
    starboard: int
    """Points against hits from the ship's right, which is clockwise from its heading."""

    def __getitem__(self, quadrant: Quadrant) -> int:
        points: int = getattr(self, quadrant)
        return points


class Ship(Struct, frozen=True, kw_only=True):
    """A ship's record sheet, which everyone can see."""

    seat: Seat
    """Its side, 1 or 2."""
    number: int
    """From 1 within its side, in the order that the fleet was built. It never changes."""
    design: HullClass
    """Its kind of hull, with the figures that it had when undamaged."""
    at: Hex
    """Its cell, which other ships can share. For a lost ship it can be off the map."""
    heading: int
    """The way that it faces: 0 to 5, clockwise from 0 for the right."""
    velocity: Hex = Hex(0, 0)
    """The step that is added to `at` in each move, after any manoeuvres."""
    hull: int
    """The points that are left. At 0 it is destroyed."""
    shields: Shields
    """What is left in each quadrant, of the design's `shield`."""
    heat: int = 0
    """From 0. High Heat spoils its aim, and at the limit it vents in place of its next move."""
    weapons: tuple[Weapon, ...]
    """Orders and events number them from 1, in this order."""
    criticals: tuple[Critical, ...] = ()
    """Those not yet repaired, oldest first, which is the order of repair."""
    pivots: int = 0
    """How many it has made this round. Too many lock its Railguns until the next."""
    moved: bool = False
    """It has moved or vented this round."""
    vented: bool | UnsetType = UNSET
    """True in a round in which it has vented, and otherwise absent."""

    @property
    def key(self) -> tuple[Seat, int]:
        return self.seat, self.number

    @property
    def engine_points(self) -> int:
        damaged = sum(critical.system == "engine" for critical in self.criticals)
        return max(0, self.design.engine_points - damaged * tables.ENGINE_DAMAGE_EP)

    def suffers(self, system: System) -> bool:
        return any(critical.system == system for critical in self.criticals)

    def is_offline(self, weapon: int) -> bool:
        return any(critical.weapon == weapon for critical in self.criticals)


class Torpedo(Struct, frozen=True):
    """A torpedo in flight. It moves in each End Phase, and strikes the first enemy in its way."""

    id: int
    """From 1, in the order of launch, over both sides."""
    seat: Seat
    """The side that launched it, whose own ships it passes through."""
    at: Hex
    """Its cell, which can be off the map."""
    course: Hex
    """A direction, whose length means nothing. Before each flight it turns up to 60 degrees towards
    the nearest enemy.
    """
    speed: int
    """The cells that it flies in each End Phase."""
    fuel: int
    """How many more End Phases it flies in."""
    damage: int
    """What it deals, before shields and Armor. It needs no roll to hit."""
    piercing: bool
    """Its launcher has the `armor_piercing` trait."""


class Engagement(Struct, frozen=True):
    settings: Settings
    phase: Phase = "lobby"
    round: int = 0
    to_act: Seat | None = None
    fleets: dict[Seat, tuple[Blueprint, ...]] = {}
    fire_orders: dict[Seat, tuple[FireOrder, ...]] = {}
    ships: dict[tuple[Seat, int], Ship] = {}
    lost: tuple[Ship, ...] = ()
    starting_hull: dict[Seat, int] = {}
    torpedoes: dict[int, Torpedo] = {}
    launched: int = 0
    outcome: GameEnded | None = None

    def fleet(self, seat: Seat) -> list[Ship]:
        return [ship for ship in self.ships.values() if ship.seat == seat]

"""The board, and each ship's record sheet."""

from typing import Literal, TypeAlias

from msgspec import Struct

from domain.campaign.ruleset.play import GameEnded
from domain.campaign.types import Seat
from domain.games.vector import tables
from domain.games.vector.actions import Blueprint, FireOrder, Mount, System
from domain.games.vector.settings import HullClass, Settings
from domain.geometry.bearings import Quadrant
from domain.geometry.hexes import Hex

Phase: TypeAlias = Literal["lobby", "setup", "initiative", "movement", "combat", "end", "over"]

SIDES: tuple[Seat, Seat] = (1, 2)


def other(seat: Seat) -> Seat:
    return 3 - seat


class Weapon(Struct, frozen=True):
    """`charged_in` is the round in which it last held fire to charge."""

    mount: Mount
    charged_in: int | None = None
    overwatch: bool = False

    def is_charged(self, round_now: int) -> bool:
        return self.charged_in == round_now - 1


class Critical(Struct, frozen=True):
    """`weapon` is the number of the one that is offline."""

    system: System
    weapon: int | None = None


class Shields(Struct, frozen=True):
    """What is left of each quadrant's shield."""

    fore: int
    aft: int
    port: int
    starboard: int

    def __getitem__(self, quadrant: Quadrant) -> int:
        points: int = getattr(self, quadrant)
        return points


class Ship(Struct, frozen=True, kw_only=True):
    """Its weapons are numbered from 1. `pivots` and `moved` are for this round."""

    seat: Seat
    number: int
    design: HullClass
    at: Hex
    heading: int
    velocity: Hex = Hex(0, 0)
    hull: int
    shields: Shields
    heat: int = 0
    weapons: tuple[Weapon, ...]
    criticals: tuple[Critical, ...] = ()
    pivots: int = 0
    moved: bool = False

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
    """It flies `speed` cells along its `course` in each of its next `fuel` End Phases."""

    id: int
    seat: Seat
    at: Hex
    course: Hex
    speed: int
    fuel: int
    damage: int
    piercing: bool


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

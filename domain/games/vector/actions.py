"""What a side can do."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from domain.campaign.ruleset.play import Pass, Resign
from domain.campaign.types import Input, Name
from domain.geometry.hexes import Hex

WeaponKind: TypeAlias = Literal["railgun", "plasma", "torpedo", "point_defence"]
Trait: TypeAlias = Literal[
    "overclocked", "twin_linked", "armor_piercing", "spinal", "tracking", "capacitor", "escort"
]
System: TypeAlias = Literal["engine", "weapons", "sensors", "reactor"]

MOST_SHIPS = 12

Heading = Annotated[int, Meta(ge=0, le=5, description="Clockwise, from 0 for the right.")]
Number = Annotated[int, Meta(ge=1, le=99)]


class Mount(Input, frozen=True):
    """A weapon, with the traits bought for it."""

    kind: WeaponKind
    traits: Annotated[tuple[Trait, ...], Meta(max_length=7)] = ()


class Blueprint(Input, frozen=True):
    """A ship to build, and where it starts."""

    hull: Name
    at: Hex
    heading: Heading
    weapons: Annotated[tuple[Mount, ...], Meta(max_length=16)] = ()


class BuildFleet(Input, frozen=True, tag="vector.build_fleet"):
    """Set up: seal the fleet and its places. Sending it again replaces it."""

    ships: Annotated[tuple[Blueprint, ...], Meta(min_length=1, max_length=MOST_SHIPS)]


class ChooseOrder(Input, frozen=True, tag="vector.choose_order"):
    """Having won the initiative, move first or second."""

    move_first: bool


class Accelerate(Input, frozen=True, tag="accelerate"):
    """1 EP: add one cell to the velocity, along the heading."""


class Pivot(Input, frozen=True, tag="pivot"):
    """1 EP: turn 60 degrees."""

    to: Literal["port", "starboard"]


class Decelerate(Input, frozen=True, tag="decelerate"):
    """2 EP: add one cell in this `direction`, which must shorten the velocity."""

    direction: Heading


Manoeuvre: TypeAlias = Accelerate | Pivot | Decelerate


class Move(Input, frozen=True, tag="vector.move"):
    """Make these manoeuvres in order, and then drift."""

    ship: Number
    manoeuvres: Annotated[tuple[Manoeuvre, ...], Meta(max_length=20)] = ()


class Shoot(Input, frozen=True, tag="shoot"):
    """Point defence can name a `subsystem`, or split its damage: one point to each of `also`."""

    ship: Number
    weapon: Number
    target: Number
    also: Annotated[tuple[Number, ...], Meta(max_length=MOST_SHIPS)] = ()
    subsystem: System | None = None


class Overwatch(Input, frozen=True, tag="overwatch"):
    """Keep point defence for this round's torpedoes."""

    ship: Number
    weapon: Number


class Charge(Input, frozen=True, tag="charge"):
    """Hold fire, for double base damage next round."""

    ship: Number
    weapon: Number


FireOrder: TypeAlias = Shoot | Overwatch | Charge


class Fire(Input, frozen=True, tag="vector.fire"):
    """Seal what each weapon does, in the order that shots land. Sending it again replaces it."""

    orders: Annotated[tuple[FireOrder, ...], Meta(max_length=200)] = ()


Action: TypeAlias = BuildFleet | ChooseOrder | Move | Fire | Pass | Resign

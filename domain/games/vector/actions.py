"""What a side can do."""

from typing import Annotated, Literal, TypeAlias

from msgspec import UNSET, Meta, UnsetType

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
    """`point_defence` counts against the hull's `point_defence`, and the rest its `primaries`."""
    traits: Annotated[tuple[Trait, ...], Meta(max_length=7)] = ()
    """Each at most once, and no more than the hull's `traits_a_weapon`. The form has prices."""
    name: Name | UnsetType = UNSET
    """Which of the settings' `weapons` of that `kind` it is. Without one, the first."""


class Blueprint(Input, frozen=True):
    """A ship to build, and where it starts."""

    hull: Name
    """The `name` of one of the settings' `hulls`."""
    at: Hex
    """A cell in the side's zone, which is the form's `columns` and `rows`. Ships can share one."""
    heading: Heading
    """The way that it faces. It starts at rest."""
    weapons: Annotated[tuple[Mount, ...], Meta(max_length=16)] = ()
    """They are numbered from 1 in this order. Hardpoints can be left empty."""


class BuildFleet(Input, frozen=True, tag="vector.build_fleet"):
    """Set up: seal the fleet and its places. Sending it again replaces it."""

    ships: Annotated[tuple[Blueprint, ...], Meta(min_length=1, max_length=MOST_SHIPS)]
    """They are numbered from 1 in this order. Any `given_hulls` must come in theirs."""


class ChooseOrder(Input, frozen=True, tag="vector.choose_order"):
    """Having won the initiative, move first or second."""

    move_first: bool
    """True moves one of your ships first, and false one of the enemy's. Sides then alternate."""


class Accelerate(Input, frozen=True, tag="accelerate"):
    """1 EP: add one cell to the velocity, along the heading."""


class Pivot(Input, frozen=True, tag="pivot"):
    """1 EP: turn 60 degrees."""

    to: Literal["port", "starboard"]
    """`starboard` is clockwise, and adds 1 to the heading. The velocity does not turn."""


class Decelerate(Input, frozen=True, tag="decelerate"):
    """2 EP: slow down, whichever way the ship faces."""

    direction: Heading
    """One cell this way is added to the velocity, and must shorten it."""


Manoeuvre: TypeAlias = Accelerate | Pivot | Decelerate


class Move(Input, frozen=True, tag="vector.move"):
    """Make these manoeuvres in order, and then drift."""

    ship: Number
    """The `number` of one of yours that has not moved or vented this round."""
    manoeuvres: Annotated[tuple[Manoeuvre, ...], Meta(max_length=20)] = ()
    """Together they cost no more than its Engine Points. With none, it only drifts. Without
    `mixed_manoeuvres`, they are all of one `type`."""


class Shoot(Input, frozen=True, tag="shoot"):
    """Fire one weapon."""

    ship: Number
    """The `number` of the ship of yours that fires."""
    weapon: Number
    """Its place in that ship's `weapons`, from 1."""
    target: Number
    """An enemy ship's `number`. A torpedo needs one too, but then homes on the nearest enemy."""
    also: Annotated[tuple[Number, ...], Meta(max_length=MOST_SHIPS)] = ()
    """For point defence: more enemy ships to split the damage with, each rolled for apart. They and
    `target` must all be light hulls.
    """
    subsystem: System | None = None
    """For point defence: a hit on a quadrant with no shield left gives this critical in place of
    damage. It cannot go with `also`. Null is an ordinary shot.
    """


class Overwatch(Input, frozen=True, tag="overwatch"):
    """Keep point defence for this round's torpedoes."""

    ship: Number
    """The `number` of one of yours."""
    weapon: Number
    """A point-defence array's place in that ship's `weapons`, from 1."""


class Charge(Input, frozen=True, tag="charge"):
    """Hold fire, for double base damage next round."""

    ship: Number
    """The `number` of one of yours."""
    weapon: Number
    """Its place in that ship's `weapons`, from 1. It must have the `capacitor` trait."""


FireOrder: TypeAlias = Shoot | Overwatch | Charge


class Fire(Input, frozen=True, tag="vector.fire"):
    """Seal what each weapon does, in the order that shots land. Sending it again replaces it."""

    orders: Annotated[tuple[FireOrder, ...], Meta(max_length=200)] = ()
    """At most one for each weapon. A weapon with none holds its fire."""


Action: TypeAlias = BuildFleet | ChooseOrder | Move | Fire | Pass | Resign

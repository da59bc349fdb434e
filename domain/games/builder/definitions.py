"""Hulls, weapons and technologies that a club or its referee adds to the printed ones."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.campaign.types import Input, Name
from domain.games.builder.parts import Effect, HullKind

Slots = Annotated[int, Meta(ge=0, le=30)]
Adjustment = Annotated[int, Meta(ge=-20, le=20)]
Price = Annotated[int, Meta(ge=0, le=100_000)]
BuildTime = Annotated[int, Meta(ge=1, le=100)]


class CustomHull(Input, frozen=True):
    """A kind of ship. With the name of a printed hull, it takes that one's place."""

    name: Name
    """What its ships are called, and what a design gives as its `model`."""
    bp: Annotated[int, Meta(ge=1, le=999)]
    """Build points: its price in a first fleet, and what it adds to a fleet's size."""
    hp: Annotated[int, Meta(ge=1, le=10_000)]
    """The hull points of an undamaged ship."""
    like: HullKind = "heavy_cruiser"
    """The printed hull whose special rules it has, as a civilian, a Mining ship or a Corvette. The
    other warships have none.
    """
    weapon_slots: Slots = 0
    """Its room for weapons."""
    defence_slots: Slots = 0
    """How many defences it can fit."""
    wing_slots: Slots = 0
    """How many wings of strike craft it can carry."""
    offense: Adjustment = 0
    """Added to its fleet's Offense, for this ship alone."""
    defense: Adjustment = 0
    """Added to its fleet's Defense, for this ship alone."""
    mobility: Adjustment = 0
    """Added to its fleet's Mobility, for this ship alone."""
    storage: Price = 0
    """The units of goods that it adds to the size of its nation's hold."""
    metal: Price = 0
    """What building one costs in metal. With no metal and no exotics, it cannot be built."""
    exotics: Price = 0
    """What building one costs in exotics."""
    turns: BuildTime = 1
    """The least time that a build spends in a Shipyard."""
    needs: Name | None = None
    """One of the `technologies`, without which a nation can neither buy nor build it."""


class CustomWeapon(Input, frozen=True):
    """A weapon besides the printed ones."""

    name: Name
    """What a design lists among its `custom_weapons`."""
    like: Literal["laser", "missile", "railgun"]
    """The printed weapon that it acts as against shields, armor, Mobility and other defences."""
    die: Annotated[int, Meta(ge=2, le=100)]
    """The sides of each of its damage dice."""
    dc: Annotated[int, Meta(ge=1, le=100)]
    """The least d100 that hits."""
    dice: Annotated[int, Meta(ge=1, le=10)] = 1
    """How many damage dice it rolls."""
    slots: Annotated[int, Meta(ge=1, le=30)] = 1
    """The weapon slots that it takes."""
    cooldown: bool = False
    """It fires only every other round."""
    needs: Name | None = None
    """One of the `technologies`, without which a nation cannot fit it."""


class Technology(Input, frozen=True):
    """A project that every nation can research once. Hulls and weapons can need it."""

    name: Name
    """What a `research` task calls it. It cannot be a core stat."""
    needed: Annotated[int, Meta(ge=1, le=10_000)] = 50
    """The progress at which it is finished."""
    effect: Effect = "research"
    """What its bonus adds to."""
    amount: Annotated[int, Meta(ge=-100, le=100)] = 0
    """The size of its bonus. With 0 it gives none."""

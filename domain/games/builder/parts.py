"""The words that a nation's sheet and its ships are written in."""

from typing import Annotated, Literal, TypeAlias

from msgspec import UNSET, Meta, UnsetType

from domain.campaign.types import MAX_NUMBER, MAX_TEXT, NAME_PATTERN, Input, Name, SeatNumber

Resource: TypeAlias = Literal["water", "fuel", "metal", "exotics"]
Harvested: TypeAlias = Literal["water", "fuel", "metal"]
CoreStat: TypeAlias = Literal["offense", "defense", "mobility"]
HullKind: TypeAlias = Literal[
    "colony", "freighter", "mining", "refinery", "shipyard", "science",
    "corvette", "frigate", "destroyer", "light_carrier", "light_cruiser", "heavy_cruiser",
    "carrier", "dreadnought", "heavy_carrier", "battleship", "titan",
]  # fmt: skip
Weapon: TypeAlias = Literal[
    "laser", "missile", "railgun", "heavy_laser", "heavy_missile", "heavy_railgun"
]
Defence: TypeAlias = Literal[
    "shield", "energy_armor", "kinetic_armor", "explosive_armor", "anti_missile", "ecm"
]
Craft: TypeAlias = Literal["fighter", "bomber"]
Skill: TypeAlias = Literal["untrained", "trained", "veteran", "ace"]
EcmMode: TypeAlias = Literal["screen", "jam", "break"]
Effect: TypeAlias = Literal[
    "harvest_water", "harvest_fuel", "harvest_metal", "research", "scout", "raid", "to_hit",
    "offense", "defense", "mobility", "shields", "action_dice",
]  # fmt: skip

MOST_SHIPS = 100
MAX_SHIP_NAME = 40

ShipId = Annotated[int, Meta(ge=1, le=MAX_NUMBER)]
ShipIds = Annotated[tuple[ShipId, ...], Meta(max_length=MOST_SHIPS)]
ShipName = Annotated[str, Meta(min_length=1, max_length=MAX_SHIP_NAME, pattern=NAME_PATTERN)]
Amount = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]

Party: TypeAlias = SeatNumber | Name
"""A nation's seat, or an NPC fleet's name."""


class Stats(Input, frozen=True):
    """The four figures that a nation, an NPC fleet or one ship fights with."""

    offense: Amount
    """Added to the damage of each weapon's hit."""
    defense: Amount
    """Taken off the damage of each hit that is suffered."""
    mobility: Amount
    """Makes a ship harder to hit with railguns and missiles, and helps it flank and retreat."""
    shields: Amount
    """The laser damage that each `shield` fitted to a ship soaks up in one battle."""


class Design(Input, frozen=True):
    """A hull and its modules, which cost no BP."""

    hull: HullKind
    """A hull's `kind`. There is no `titan` until the referee has defined it."""
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=30)] = ()
    """They must fit the hull's `weapon_slots`, of which a heavy weapon takes several."""
    defences: Annotated[tuple[Defence, ...], Meta(max_length=30)] = ()
    """Each takes one of the hull's `defence_slots`. Each kind of armor fits only once."""
    wings: Annotated[tuple[Craft, ...], Meta(max_length=30)] = ()
    """Each is a full wing of that craft, and takes one of the hull's `wing_slots`."""
    model: Name | UnsetType = UNSET
    """The `name` of one of the settings' `hulls` that is `like` the `hull`, in its place."""
    custom_weapons: Annotated[tuple[Name, ...], Meta(max_length=30)] | UnsetType = UNSET
    """The `name`s of some of the settings' `weapons`. They share the slots, after `weapons`."""
    name: ShipName | UnsetType = UNSET
    """What the ship is to be called, besides its hull and number."""


class Goods(Input, frozen=True):
    """An amount of each resource. One unit of any takes one place in a hold."""

    water: Amount = 0
    """Used in upkeep. A nation with none has fewer action dice."""
    fuel: Amount = 0
    """Used in upkeep. A nation with none cannot scout, raid or retreat."""
    metal: Amount = 0
    """Pays for builds, repairs and new craft."""
    exotics: Amount = 0
    """They pay for builds, and are harvested only along with metal."""

    def __getitem__(self, resource: Resource) -> int:
        amount: int = getattr(self, resource)
        return amount


class Sheet(Input, frozen=True):
    """A nation, as its player describes it. Everyone sees it."""

    name: Name
    """What the nation is called. It need not be unique."""
    races: Annotated[tuple[Name, ...], Meta(max_length=12)] = ()
    """The peoples who make up the nation. They have no effect on play."""
    history: Annotated[str, Meta(max_length=MAX_TEXT)] = ""
    """Free text, which can be empty. It has no effect on play."""


class Bonus(Input, frozen=True):
    """A lasting advantage or handicap, from the referee or a finished project."""

    name: Name
    """A nation has one bonus of each name. It labels the modifier in any roll that it changes."""
    effect: Effect
    """What it adds to: a kind of task's roll, attack rolls (`to_hit`), one of the nation's stats,
    or the number of its `action_dice`.
    """
    amount: Annotated[int, Meta(ge=-100, le=100)]
    """What is added, so a negative one is a penalty. Granting 0 removes the bonus of this name."""


class Target(Input, frozen=True):
    """A ship in a battle, or one of the wings that it carries."""

    ship: ShipId
    """Its `id` within its own fleet. The two sides' ids can be the same."""
    wing: Annotated[int, Meta(ge=1, le=30)] | None = None
    """A place in that ship's `wings`, from 1. Null means the ship itself."""

"""The words that a nation's sheet and its ships are written in."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from domain.campaign.types import MAX_NUMBER, MAX_TEXT, Input, Name, SeatNumber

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

ShipId = Annotated[int, Meta(ge=1, le=MAX_NUMBER)]
ShipIds = Annotated[tuple[ShipId, ...], Meta(max_length=MOST_SHIPS)]
Amount = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]

Party: TypeAlias = SeatNumber | Name
"""A nation's seat, or an NPC fleet's name."""


class Stats(Input, frozen=True):
    """`shields` is the strength of each Shield array."""

    offense: Amount
    defense: Amount
    mobility: Amount
    shields: Amount


class Design(Input, frozen=True):
    """A hull and its modules. Each of the `wings` is five craft."""

    hull: HullKind
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=30)] = ()
    defences: Annotated[tuple[Defence, ...], Meta(max_length=30)] = ()
    wings: Annotated[tuple[Craft, ...], Meta(max_length=30)] = ()


class Goods(Input, frozen=True):
    """An amount of each resource."""

    water: Amount = 0
    fuel: Amount = 0
    metal: Amount = 0
    exotics: Amount = 0

    def __getitem__(self, resource: Resource) -> int:
        amount: int = getattr(self, resource)
        return amount


class Sheet(Input, frozen=True):
    """A nation, as its player describes it."""

    name: Name
    races: Annotated[tuple[Name, ...], Meta(max_length=12)] = ()
    history: Annotated[str, Meta(max_length=MAX_TEXT)] = ""


class Bonus(Input, frozen=True):
    """Adds its `amount` to one kind of roll, to a stat, or to the action dice."""

    name: Name
    effect: Effect
    amount: Annotated[int, Meta(ge=-100, le=100)]


class Target(Input, frozen=True):
    """A ship, or with `wing` one of the wings that it carries, numbered from 1."""

    ship: ShipId
    wing: Annotated[int, Meta(ge=1, le=30)] | None = None

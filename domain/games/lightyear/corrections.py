"""What a referee can put right."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from domain.campaign.types import Input, SeatNumber, Text
from domain.games.lightyear.state import Facility, Technology, Terrain
from domain.geometry.hexes import Hex

ShipId = Annotated[
    str, Meta(min_length=1, max_length=6, description="As on its token: `S1`, `H2`, `PA1`.")
]
Amount = Annotated[int, Meta(ge=0, le=1_000_000)]
Level = Annotated[int, Meta(ge=0, le=100)]


class Stock(Input, frozen=True):
    """What a planet or a ship is to hold."""

    ore: Amount = 0
    """Whole units."""
    crystal: Amount = 0
    """Whole units."""


class Fittings(Input, frozen=True):
    """The levels that a ship is to have fitted. They may be above its faction's."""

    warp: Annotated[int, Meta(ge=1, le=100)] = 1
    """Warp Speed."""
    cargo: Level = 0
    """Cargo Capacity."""
    loading: Level = 0
    """Loading Speed."""
    weapon: Level = 0
    """Weapon Power."""
    shield_capacity: Level = 0
    """Only for a fighter."""
    shield_regeneration: Level = 0
    """Only for a fighter."""
    bombardment: Level = 0
    """Only for an Assault Ship."""


class SetCell(Input, frozen=True, tag="cell"):
    """Say what a cell is. A planet that is added gets the next number, and cannot be removed."""

    cell: Hex
    """Any on the map but a planet's."""
    terrain: Terrain | None
    """Null makes it unexplored."""


class SetPlanet(Input, frozen=True, tag="planet"):
    """Rewrite a planet's line in the ledger."""

    planet: Annotated[int, Meta(ge=1, le=10_000)]
    """Its `id`."""
    owner: SeatNumber | None
    """Null leaves it unpopulated. A home planet keeps its owner."""
    facilities: Annotated[tuple[Facility, ...], Meta(max_length=2)]
    """All that are to stand there."""
    goods: Stock
    """Its whole stock."""


class SetShip(Input, frozen=True, tag="ship"):
    """Add a ship, or rewrite one that is there."""

    seat: SeatNumber
    """Its owner."""
    ship: ShipId
    cell: Hex
    """An explored cell that it could be in."""
    hull: Annotated[int, Meta(ge=1, le=1000)]
    """Its hull points."""
    levels: Fittings = Fittings()
    """All that it has fitted."""
    goods: Stock = Stock()
    """All that is in its hold."""
    shields: Amount = 0
    """Its charges."""
    colonists: bool = False
    """Whether a Colony Ship has them aboard."""


class RemoveShip(Input, frozen=True, tag="remove_ship"):
    """Take a ship off the map, with its cargo. Nobody scores for it."""

    seat: SeatNumber
    """Its owner."""
    ship: ShipId


class SetTechnology(Input, frozen=True, tag="technology"):
    """Set one of a faction's technologies."""

    seat: SeatNumber
    """The faction's."""
    technology: Technology
    """Its ships keep what they have fitted."""
    level: Annotated[int, Meta(ge=1, le=100)]
    """Higher or lower than now."""


class SetPoints(Input, frozen=True, tag="points"):
    """Set a faction's military points."""

    seat: SeatNumber
    """The faction's."""
    points: Amount
    """Its new total."""


class SetTurn(Input, frozen=True, tag="turn"):
    """Begin a faction's turn now, in a given round."""

    seat: SeatNumber
    """Whose turn it is to be."""
    round: Annotated[int, Meta(ge=1, le=100_000)]
    """The round's number from here on."""


Correction: TypeAlias = (
    SetCell | SetPlanet | SetShip | RemoveShip | SetTechnology | SetPoints | SetTurn
)


class Correct(Input, frozen=True, tag="lightyear.correct"):
    """As the referee, put the map, a planet, a ship, a faction or the turn right."""

    correction: Correction
    """It takes no action, and needs nobody's turn."""
    reason: Text
    """Why. Whoever may know what was changed is told this too."""

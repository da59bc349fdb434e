"""What can happen. Each event holds its outcome, so replaying it needs no rule."""

from typing import Literal, TypeAlias

from msgspec import Struct

from domain.campaign.ruleset.play import GameEnded, TurnStarted
from domain.campaign.ruleset.postings import Posted
from domain.campaign.types import Seat
from domain.games.lightyear.state import (
    Contact,
    Facility,
    Levels,
    ShipTechnology,
    ShipType,
    Technologies,
    Technology,
    Terrain,
)
from domain.geometry.hexes import Hex


class Place(Struct, frozen=True):
    """The sectors where a seat may put its home star."""

    seat: Seat
    star_choices: tuple[Hex, ...]


class TableSet(Struct, frozen=True, tag="lightyear.table_set"):
    """Where each seat's home star may go, and the order of play."""

    places: tuple[Place, ...]
    order: tuple[Seat, ...]


class HomeChosen(Struct, frozen=True, tag="lightyear.home_chosen"):
    """A faction has placed its star and its home planet."""

    seat: Seat
    symbol: str
    star: Hex
    planet: int
    cell: Hex
    facilities: tuple[Facility, ...]
    technologies: Technologies


class ActionSpent(Struct, frozen=True, tag="lightyear.action_spent"):
    """The seat has used one of its turn's actions."""

    seat: Seat


class Passed(Struct, frozen=True, tag="lightyear.passed"):
    """The seat has given up the rest of its turn."""

    seat: Seat


class ShipMoved(Struct, frozen=True, omit_defaults=True, tag="lightyear.ship_moved"):
    """A ship has made its move for the turn, and `bounced` if it found a star."""

    seat: Seat
    ship: str
    origin: Hex
    to: Hex
    bounced: bool = False


class MoveBlocked(Struct, frozen=True, tag="lightyear.move_blocked"):
    """A ship that its owner could not see stood at `cell`, so the move stopped short."""

    seat: Seat
    ship: str
    cell: Hex


class Explored(Struct, frozen=True, omit_defaults=True, tag="lightyear.explored"):
    """A cell is added to the map, and a planet to the ledger if it holds one."""

    seat: Seat
    cell: Hex
    terrain: Terrain
    planet: int | None = None


class FieldDepleted(Struct, frozen=True, tag="lightyear.field_depleted"):
    """An asteroid field has become empty space."""

    cell: Hex


class ShipBuilt(Struct, frozen=True, tag="lightyear.ship_built"):
    """A new ship is on the map."""

    seat: Seat
    ship: str
    kind: ShipType
    cell: Hex
    hull: int
    levels: Levels


class ShipRepaired(Struct, frozen=True, tag="lightyear.ship_repaired"):
    """A ship now has this many hull points."""

    seat: Seat
    ship: str
    hull: int


class ShipUpgraded(Struct, frozen=True, tag="lightyear.ship_upgraded"):
    """A ship now carries this level of a technology."""

    seat: Seat
    ship: str
    technology: ShipTechnology
    level: int


class ShieldsRegenerated(Struct, frozen=True, tag="lightyear.shields_regenerated"):
    """A fighter now holds this many charges."""

    seat: Seat
    ship: str
    shields: int


class Researched(Struct, frozen=True, tag="lightyear.researched"):
    """A faction has reached this level of a technology."""

    seat: Seat
    technology: Technology
    level: int


class FacilityBuilt(Struct, frozen=True, tag="lightyear.facility_built"):
    """A planet has a new facility."""

    planet: int
    facility: Facility


class MonumentBuilt(Struct, frozen=True, tag="lightyear.monument_built"):
    """The Victory Monument stands on this planet."""

    seat: Seat
    planet: int


class ColonistsMoved(Struct, frozen=True, tag="lightyear.colonists_moved"):
    """Colonists have boarded a Colony Ship, or left it."""

    seat: Seat
    ship: str
    aboard: bool


class PlanetColonized(Struct, frozen=True, tag="lightyear.planet_colonized"):
    """A planet is populated, and has an owner."""

    seat: Seat
    planet: int


class ShipAttacked(Struct, frozen=True, tag="lightyear.ship_attacked"):
    """One ship has fired on another. Onlookers are not told the `damage`."""

    seat: Seat
    ship: str
    target_seat: Seat
    target: str
    damage: int | None


class ShipDamaged(Struct, frozen=True, tag="lightyear.ship_damaged"):
    """How a ship took a hit."""

    seat: Seat
    ship: str
    shields_lost: int
    hull_lost: int


class ShipDestroyed(Struct, frozen=True, tag="lightyear.ship_destroyed"):
    """A ship is removed, with all aboard."""

    seat: Seat
    ship: str


class PlanetBombarded(Struct, frozen=True, tag="lightyear.planet_bombarded"):
    """A ship has fired on a planet's facility, or on its people."""

    seat: Seat
    ship: str
    planet: int
    facility: Facility | None
    hit: bool


class FacilityDestroyed(Struct, frozen=True, tag="lightyear.facility_destroyed"):
    """A planet has lost a facility."""

    planet: int
    facility: Facility


class PlanetDepopulated(Struct, frozen=True, tag="lightyear.planet_depopulated"):
    """A planet has no owner any more. Its goods stay."""

    planet: int


class PointsScored(Struct, frozen=True, tag="lightyear.points_scored"):
    """A faction has earned military points."""

    seat: Seat
    points: int


class Eliminated(Struct, frozen=True, tag="lightyear.eliminated"):
    """A faction's ships and facilities are gone. Only those who see its ledger get `ships`."""

    seat: Seat
    cause: Literal["home_lost", "resigned"]
    ships: tuple[str, ...] | None


class Sighting(Struct, frozen=True):
    """A ship that a seat has seen."""

    watcher: Seat
    contact: Contact


class SensorsSwept(Struct, frozen=True, tag="lightyear.sensors_swept"):
    """What has changed on every seat's sensors. Each is told its own part as `contacts_changed`."""

    sightings: tuple[Sighting, ...]


Event: TypeAlias = (
    Posted
    | TurnStarted
    | GameEnded
    | TableSet
    | HomeChosen
    | ActionSpent
    | Passed
    | ShipMoved
    | MoveBlocked
    | Explored
    | FieldDepleted
    | ShipBuilt
    | ShipRepaired
    | ShipUpgraded
    | ShieldsRegenerated
    | Researched
    | FacilityBuilt
    | MonumentBuilt
    | ColonistsMoved
    | PlanetColonized
    | ShipAttacked
    | ShipDamaged
    | ShipDestroyed
    | PlanetBombarded
    | FacilityDestroyed
    | PlanetDepopulated
    | PointsScored
    | Eliminated
    | SensorsSwept
)

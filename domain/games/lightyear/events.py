"""What can happen. Each event holds its outcome, so replaying it needs no rule."""

from typing import Literal, TypeAlias

from msgspec import UNSET, Struct, UnsetType

from domain.campaign.ruleset.play import GameEnded, TurnStarted
from domain.campaign.ruleset.postings import Posted
from domain.campaign.types import Seat
from domain.games.lightyear.corrections import Correction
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
    """The faction that is to settle there."""
    star_choices: tuple[Hex, ...]
    """The cells from which it picks one, as `star` in `lightyear.choose_home`."""


class TableSet(Struct, frozen=True, tag="lightyear.table_set"):
    """Where each seat's home star may go, and the order of play."""

    places: tuple[Place, ...]
    """One for each seat, from seat 1, clockwise round the map from the top."""
    order: tuple[Seat, ...]
    """The seats as they take their turns in each round. A roll chose the first."""


class HomeChosen(Struct, frozen=True, tag="lightyear.home_chosen"):
    """A faction has placed its star and its home planet."""

    seat: Seat
    """The faction that has settled, and owns the planet."""
    symbol: str
    """The faction's mark on the map."""
    star: Hex
    """The cell that now holds its home star."""
    planet: int
    """The home planet's new `id`. The faction is out if that planet is depopulated."""
    cell: Hex
    """Where the home planet is."""
    facilities: tuple[Facility, ...]
    """Those that the home planet starts with."""
    technologies: Technologies
    """The levels that the faction starts with."""


class ActionSpent(Struct, frozen=True, tag="lightyear.action_spent"):
    """The seat has used one of its turn's actions."""

    seat: Seat
    """Whose turn it is. Everyone is told, even if fog hides what the action did."""


class Passed(Struct, frozen=True, tag="lightyear.passed"):
    """The seat has given up the rest of its turn."""

    seat: Seat
    """Whose turn ends. Its unused actions are lost."""


class ShipMoved(Struct, frozen=True, omit_defaults=True, tag="lightyear.ship_moved"):
    """A ship has made its move for the turn.

    Under `sensors` fog, a rival is told only if it can see both ends.
    """

    seat: Seat
    """The ship's owner."""
    ship: str
    """Its `id` within that seat's fleet."""
    origin: Hex
    """The cell that it started from."""
    to: Hex
    """Where it ended. If it was blocked or `bounced`, that is short of its goal, and can be
    `origin`.
    """
    bounced: bool = False
    """It explored a cell that proved to be a star, and so stopped in the cell before."""


class MoveBlocked(Struct, frozen=True, tag="lightyear.move_blocked"):
    """A ship that the mover could not see was in the way, so the move stopped short."""

    seat: Seat
    """The owner of the ship that was stopped. Rivals are not told."""
    ship: str
    """The `id` of the ship that was stopped, not of the one in its way."""
    cell: Hex
    """Where the unseen ship stands."""


class Explored(Struct, frozen=True, omit_defaults=True, tag="lightyear.explored"):
    """A cell is added to the map, and a planet to the ledger if it holds one."""

    seat: Seat
    """Whose Scout explored it. Everyone is told, whatever the fog."""
    cell: Hex
    """The one that was unexplored until now."""
    terrain: Terrain
    """What the roll found there."""
    planet: int | None = None
    """The new planet's `id`. Absent unless `terrain` is `planet`."""


class FieldDepleted(Struct, frozen=True, tag="lightyear.field_depleted"):
    """An asteroid field has become empty space."""

    cell: Hex
    """Where the field was. Everyone is told, whatever the fog."""


class ShipBuilt(Struct, frozen=True, tag="lightyear.ship_built"):
    """A new ship is on the map."""

    seat: Seat
    """The ship's owner. Under `sensors` fog, a rival is told only if it can see `cell`."""
    ship: str
    """Its new `id`, such as `H2`: its kind's letters, and a count of the seat's of that kind."""
    kind: ShipType
    """It sets the weight class, and the technologies that the ship can carry."""
    cell: Hex
    """That of the planet where it was built."""
    hull: int
    """The hull points that it starts with, which can be fewer than it can have."""
    levels: Levels
    """What it starts with fitted, whatever the faction has researched."""


class ShipRepaired(Struct, frozen=True, tag="lightyear.ship_repaired"):
    """A ship has gained hull points at a Shipyard."""

    seat: Seat
    """The ship's owner. Rivals are told only if the fog is `none`."""
    ship: str
    """Its `id` within that seat's fleet."""
    hull: int
    """The points that it now has, not those that it gained."""


class ShipUpgraded(Struct, frozen=True, tag="lightyear.ship_upgraded"):
    """A ship has been fitted with a higher level of a technology."""

    seat: Seat
    """The ship's owner. Rivals are told only if the fog is `none`."""
    ship: str
    """Its `id` within that seat's fleet."""
    technology: ShipTechnology
    """The key of the ship's `levels` that changes."""
    level: int
    """What the ship now carries, which can be several above what it had."""


class ShieldsRegenerated(Struct, frozen=True, tag="lightyear.shields_regenerated"):
    """A fighter has recharged its shields."""

    seat: Seat
    """The ship's owner. Rivals are told only if the fog is `none`."""
    ship: str
    """Its `id` within that seat's fleet."""
    shields: int
    """The charges that it now holds, not those that it gained."""


class Researched(Struct, frozen=True, tag="lightyear.researched"):
    """A faction has raised a technology by one level."""

    seat: Seat
    """Whose research it is. Rivals are told only if the fog is `none`."""
    technology: Technology
    """The key of the faction's `technologies` that changes."""
    level: int
    """What the faction has now reached. Its ships keep their own levels."""


class FacilityBuilt(Struct, frozen=True, tag="lightyear.facility_built"):
    """A planet has a new facility."""

    planet: int
    """Its `id` in the view's `planets`."""
    facility: Facility
    """What is added to the planet's `facilities`."""


class MonumentBuilt(Struct, frozen=True, tag="lightyear.monument_built"):
    """The Victory Monument has been built."""

    seat: Seat
    """The builder, who wins in the same record."""
    planet: int
    """The `id` of the planet where it stands."""


class ColonistsMoved(Struct, frozen=True, tag="lightyear.colonists_moved"):
    """Colonists have boarded a Colony Ship, or left it."""

    seat: Seat
    """The ship's owner. Rivals are told only if the fog is `none`."""
    ship: str
    """Its `id` within that seat's fleet."""
    aboard: bool
    """True if they boarded, and false if they landed on the planet under it."""


class PlanetColonized(Struct, frozen=True, tag="lightyear.planet_colonized"):
    """A planet is populated, and has an owner."""

    seat: Seat
    """The new owner, who also gets any goods that lie there."""
    planet: int
    """Its `id` in the view's `planets`."""


class ShipAttacked(Struct, frozen=True, tag="lightyear.ship_attacked"):
    """One ship has fired on another.

    Under `sensors` fog, an onlooker is told only if it can see both.
    """

    seat: Seat
    """The attacker's owner."""
    ship: str
    """The attacker's `id` within that seat's fleet."""
    target_seat: Seat
    """The owner of the ship that was fired on."""
    target: str
    """That ship's `id` within the fleet of `target_seat`."""
    damage: int | None
    """What was dealt, before shields. It can be more than the target had left. Null for an
    onlooker, unless the fog is `none`.
    """


class ShipDamaged(Struct, frozen=True, tag="lightyear.ship_damaged"):
    """How a ship took a hit."""

    seat: Seat
    """The owner of the ship that was hit. Even the attacker is told only if the fog is `none`."""
    ship: str
    """Its `id` within that seat's fleet."""
    shields_lost: int
    """The charges that this hit used up. Each stopped one point of damage."""
    hull_lost: int
    """The points that this hit took, which are never more than the ship had."""


class ShipDestroyed(Struct, frozen=True, tag="lightyear.ship_destroyed"):
    """A ship is removed, with all aboard."""

    seat: Seat
    """The ship's owner. Under `sensors` fog, a rival is told only if it could see the ship."""
    ship: str
    """Its `id` within that seat's fleet, which no later ship takes."""


class PlanetBombarded(Struct, frozen=True, tag="lightyear.planet_bombarded"):
    """A ship has fired on a planet's facility, or on its people."""

    seat: Seat
    """The attacker. Under `sensors` fog, a rival is told only if it can see the ship."""
    ship: str
    """The Assault Ship's `id` within that seat's fleet."""
    planet: int
    """The target's `id` in the view's `planets`."""
    facility: Facility | None
    """What was aimed at. Null is the population."""
    hit: bool
    """If true, `lightyear.facility_destroyed` or `lightyear.planet_depopulated` follows."""


class FacilityDestroyed(Struct, frozen=True, tag="lightyear.facility_destroyed"):
    """A planet has lost a facility."""

    planet: int
    """Its `id` in the view's `planets`."""
    facility: Facility
    """What is taken from the planet's `facilities`. It can be built again."""


class PlanetDepopulated(Struct, frozen=True, tag="lightyear.planet_depopulated"):
    """A planet has no owner any more. Its goods stay."""

    planet: int
    """Its `id` in the view's `planets`. If it was a faction's `home`, that faction is out."""


class PointsScored(Struct, frozen=True, tag="lightyear.points_scored"):
    """A faction has earned military points."""

    seat: Seat
    """Who scored. Under `sensors` fog, rivals are not told."""
    points: int
    """Those just earned, to add to the faction's `military_points`."""


class Eliminated(Struct, frozen=True, tag="lightyear.eliminated"):
    """A faction is out. Its ships and facilities are gone, and its planets have no owner."""

    seat: Seat
    """It takes no more turns, though it stays in the view's `order`."""
    cause: Literal["home_lost", "resigned"]
    """`home_lost` means that bombardment depopulated its home planet, or that it was `stranded`."""
    ships: tuple[str, ...] | None
    """The ids of those removed. Null for a rival or spectator, unless the fog is `none`."""
    stranded: bool | UnsetType = UNSET
    """True if it had no ship, and no means ever to build one. Otherwise absent."""


class Sighting(Struct, frozen=True):
    """A change in what one seat knows of a rival's ship."""

    watcher: Seat
    """The seat whose sensors these are."""
    contact: Contact
    """What that seat now knows of the ship."""


class SensorsSwept(Struct, frozen=True, tag="lightyear.sensors_swept"):
    """Follows every action under `sensors` fog, for those who see everything.

    Each seat is told its own part as `lightyear.contacts_changed`.
    """

    sightings: tuple[Sighting, ...]
    """What has changed on every seat's sensors, which can be nothing."""


class Corrected(Struct, frozen=True, tag="lightyear.corrected"):
    """The referee has put something right. Any change of goods is posted beside this."""

    correction: Correction | None
    """What now holds. Null if fog hides it: fetch the view again."""
    reason: str | None
    """The referee's own words. Null whenever `correction` is."""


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
    | Corrected
)

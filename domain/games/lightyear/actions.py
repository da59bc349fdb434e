"""What a seat can do."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from domain.campaign.ruleset.play import Pass, Resign
from domain.campaign.types import Input, SeatNumber
from domain.games.lightyear.state import Facility, ShipTechnology, ShipType, Technology
from domain.geometry.hexes import Hex

ShipId = Annotated[
    str, Meta(min_length=1, max_length=12, description="As on its token: `S1`, `H2`, `PA1`.")
]
PlanetId = Annotated[int, Meta(ge=1, le=10_000)]
Amount = Annotated[int, Meta(ge=0, le=1_000_000)]
Shipment = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
LONGEST_SYMBOL = 4
Symbol = Annotated[str, Meta(min_length=1, max_length=LONGEST_SYMBOL)]


class ChooseHome(Input, frozen=True, tag="lightyear.choose_home"):
    """Set up: a symbol, a planet beside the home star, and a split of the starting goods."""

    symbol: Symbol
    star: Hex
    planet: Hex
    ore: Amount
    crystal: Amount


class Move(Input, frozen=True, tag="lightyear.move"):
    """Move in a straight line. A Scout that moves into an unexplored cell explores it."""

    ship: ShipId
    to: Hex


class Mine(Input, frozen=True, tag="lightyear.mine"):
    """Mine the asteroid field that the ship is in."""

    ship: ShipId


class Transfer(Input, frozen=True, tag="lightyear.transfer"):
    """Swap goods with the adjacent ship `partner`, or else with the planet under the ship.

    A positive amount goes onto `ship`, and a negative one comes off it.
    """

    ship: ShipId
    ore: Shipment = 0
    crystal: Shipment = 0
    partner: ShipId | None = None


class BuildShip(Input, frozen=True, tag="lightyear.build_ship"):
    """Build a bare ship at a Shipyard."""

    planet: PlanetId
    kind: ShipType


class Repair(Input, frozen=True, tag="lightyear.repair"):
    """Raise a ship's hull points to `hull`, at a Shipyard."""

    ship: ShipId
    hull: Amount


class Upgrade(Input, frozen=True, tag="lightyear.upgrade"):
    """Fit a ship with a higher level of one technology, at a Shipyard."""

    ship: ShipId
    technology: ShipTechnology
    level: Amount


class BuildFacility(Input, frozen=True, tag="lightyear.build_facility"):
    """Build a Shipyard or a Research Facility."""

    planet: PlanetId
    facility: Facility


class BuildMonument(Input, frozen=True, tag="lightyear.build_monument"):
    """Build the Victory Monument, and win."""

    planet: PlanetId


class Research(Input, frozen=True, tag="lightyear.research"):
    """Raise one of the faction's technologies by a level."""

    planet: PlanetId
    technology: Technology


class RegenerateShields(Input, frozen=True, tag="lightyear.regenerate_shields"):
    """Recharge a fighter's shields."""

    ship: ShipId


class Populate(Input, frozen=True, tag="lightyear.populate"):
    """Take colonists aboard a Colony Ship, at one of your planets."""

    ship: ShipId


class Colonize(Input, frozen=True, tag="lightyear.colonize"):
    """Land colonists on the unpopulated planet under a Colony Ship."""

    ship: ShipId


class Attack(Input, frozen=True, tag="lightyear.attack"):
    """Fire on an adjacent enemy ship."""

    ship: ShipId
    target_seat: SeatNumber
    target: ShipId


class Bombard(Input, frozen=True, tag="lightyear.bombard"):
    """Bombard an adjacent enemy planet. Name a facility if it has any left."""

    ship: ShipId
    planet: PlanetId
    facility: Facility | None = None


TurnAction: TypeAlias = (
    Move
    | Mine
    | Transfer
    | BuildShip
    | Repair
    | Upgrade
    | BuildFacility
    | BuildMonument
    | Research
    | RegenerateShields
    | Populate
    | Colonize
    | Attack
    | Bombard
)
Action: TypeAlias = ChooseHome | TurnAction | Pass | Resign

"""What a seat can do."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from domain.campaign.ruleset.play import Pass, Resign
from domain.campaign.types import Input, SeatNumber
from domain.games.lightyear.corrections import Correct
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
    """The faction's mark on the map: visible, with no spaces, and no rival's, ignoring case."""
    star: Hex
    """One of the faction's `star_choices`."""
    planet: Hex
    """A cell of the map next to `star`."""
    ore: Amount
    """The home planet's starting stock. With `crystal`, it must make the form's `total`."""
    crystal: Amount
    """The home planet's starting stock. With `ore`, it must make the form's `total`."""


class Move(Input, frozen=True, tag="lightyear.move"):
    """Move in a straight line. A Scout that moves into an unexplored cell explores it."""

    ship: ShipId
    """One of yours that has not moved this turn."""
    to: Hex
    """In one of the six directions, within the ship's `range`, with only empty space on the way."""


class Mine(Input, frozen=True, tag="lightyear.mine"):
    """Mine the asteroid field that the ship is in."""

    ship: ShipId


class Transfer(Input, frozen=True, tag="lightyear.transfer"):
    """Move goods between a ship and an adjacent one, or the planet under it."""

    ship: ShipId
    ore: Shipment = 0
    """A positive amount goes onto `ship`, and a negative one comes off it."""
    crystal: Shipment = 0
    """A positive amount goes onto `ship`, and a negative one comes off it."""
    partner: ShipId | None = None
    """An adjacent ship of yours, or null for the planet under `ship`."""


class BuildShip(Input, frozen=True, tag="lightyear.build_ship"):
    """Build a bare ship at a Shipyard."""

    planet: PlanetId
    """The `id` of a planet of yours with a Shipyard and no ship on it. Its goods pay."""
    kind: ShipType
    """It sets the price, the weight class and the technologies that the ship can carry."""


class Repair(Input, frozen=True, tag="lightyear.repair"):
    """Raise a ship's hull points at a Shipyard, whose planet pays."""

    ship: ShipId
    hull: Amount
    """The points that it is to have, not those to add. The form gives the bounds."""


class Upgrade(Input, frozen=True, tag="lightyear.upgrade"):
    """Fit a ship with a higher level of one technology, at a Shipyard."""

    ship: ShipId
    technology: ShipTechnology
    """One that this kind of ship can carry."""
    level: Amount
    """Above the ship's, and no higher than the faction's. Levels between can be skipped."""


class BuildFacility(Input, frozen=True, tag="lightyear.build_facility"):
    """Build a Shipyard or a Research Facility."""

    planet: PlanetId
    """The `id` of a planet of yours. Its goods pay."""
    facility: Facility
    """One that the planet does not have."""


class BuildMonument(Input, frozen=True, tag="lightyear.build_monument"):
    """Build the Victory Monument, and win."""

    planet: PlanetId
    """The `id` of a planet of yours, which must hold the whole price itself."""


class Research(Input, frozen=True, tag="lightyear.research"):
    """Raise one of the faction's technologies by a level."""

    planet: PlanetId
    """The `id` of a planet of yours with a Research Facility. Its Crystal pays."""
    technology: Technology
    """The one to raise. Ships gain nothing from it until they are upgraded."""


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
    """One of yours that has a weapon fitted."""
    target_seat: SeatNumber
    """The owner of `target`, since ships' ids repeat between seats."""
    target: ShipId
    """The rival's ship."""


class Bombard(Input, frozen=True, tag="lightyear.bombard"):
    """Bombard an adjacent enemy planet."""

    ship: ShipId
    """One of your Assault Ships."""
    planet: PlanetId
    """The `id` of a rival's planet next to the ship."""
    facility: Facility | None = None
    """One that stands there. Null aims at the population, and is allowed only once none does."""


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
SeatAction: TypeAlias = ChooseHome | TurnAction | Pass | Resign
Action: TypeAlias = SeatAction | Correct

"""The map, the planetary ledger and each faction's personal ledger."""

from typing import Literal, TypeAlias

from msgspec import Struct

from domain.campaign.ruleset.play import GameEnded
from domain.campaign.types import Seat
from domain.games.lightyear.settings import Settings
from domain.geometry.hexes import Hex

Resource: TypeAlias = Literal["ore", "crystal"]
Terrain: TypeAlias = Literal["empty", "star", "planet", "ore_field", "crystal_field"]
Facility: TypeAlias = Literal["shipyard", "research_facility"]
ShipType: TypeAlias = Literal[
    "scout", "light_fighter", "hauler", "heavy_fighter", "colony_ship", "assault_ship"
]
ShipTechnology: TypeAlias = Literal[
    "warp", "cargo", "loading", "weapon", "shield_capacity", "shield_regeneration", "bombardment"
]
Technology: TypeAlias = Literal[ShipTechnology, "command", "stellar_dominance"]

RESOURCES: tuple[Resource, ...] = ("ore", "crystal")


class Levels(Struct, frozen=True):
    """Technology levels, before weight class and ship type are applied. 0 is none."""

    warp: int = 0
    """Warp Speed, which sets a ship's `range`."""
    cargo: int = 0
    """Cargo Capacity, which sets a ship's `hold`."""
    loading: int = 0
    """Loading Speed, which sets how much a ship mines or transfers in one action."""
    weapon: int = 0
    """Weapon Power, which sets a ship's `damage`."""
    shield_capacity: int = 0
    """It sets a fighter's `max_shields`. Other ships cannot carry it."""
    shield_regeneration: int = 0
    """It sets how many charges a fighter regains in one action. Other ships cannot carry it."""
    bombardment: int = 0
    """Bombardment Effectiveness, which lowers the roll that an Assault Ship needs to hit."""

    def __getitem__(self, technology: Technology) -> int:
        level: int = getattr(self, technology)
        return level


class Technologies(Levels, frozen=True):
    """What a faction has researched, and so the highest levels that it can fit to its ships."""

    command: int = 0
    """Command Level: the actions in each of its turns. A new level counts from the next turn."""
    stellar_dominance: int = 0
    """It does nothing but win, at a high enough level, if `technological_victory` is on."""


class Goods(Struct, frozen=True):
    """An amount of each resource."""

    ore: int = 0
    """Whole units. It pays for hulls, repairs, facilities and the Monument."""
    crystal: int = 0
    """Whole units. It pays for research and upgrades, and towards ships and facilities."""

    def __getitem__(self, resource: Resource) -> int:
        return self.ore if resource == "ore" else self.crystal

    @property
    def total(self) -> int:
        return self.ore + self.crystal


def ship_account(seat: Seat, ship: str) -> str:
    return f"ship:{seat}:{ship}"


class Ship(Struct, frozen=True):
    seat: Seat
    id: str
    kind: ShipType
    cell: Hex
    hull: int
    levels: Levels
    goods: Goods = Goods()
    shields: int = 0
    colonists: bool = False

    @property
    def account(self) -> str:
        return ship_account(self.seat, self.id)


class Planet(Struct, frozen=True):
    """A line of the shared planetary ledger, which no fog hides."""

    id: int
    """From 1, in the order that planets came onto the map. Its account is `planet:{id}`."""
    cell: Hex
    """Where it is. A ship that enters must stop, and an owner's rivals cannot enter."""
    owner: Seat | None = None
    """The seat whose people live there. Null if it is unpopulated, and so can be colonized."""
    facilities: tuple[Facility, ...] = ()
    """Those that stand there, at most one of each."""
    goods: Goods = Goods()
    """Its own stock, which alone pays for what is bought there. It stays if the owner goes."""

    @property
    def account(self) -> str:
        return f"planet:{self.id}"

    @property
    def label(self) -> str:
        return f"Planet {self.id}"


class Contact(Struct, frozen=True):
    """A rival's token, as one seat knows it under `sensors` fog."""

    seat: Seat
    """The ship's owner."""
    ship: str
    """Its `id` within that seat's fleet."""
    kind: ShipType
    """Its type, which is all that sensors tell of its figures."""
    cell: Hex
    """Where it is, or where it was last seen."""
    last_seen_round: int | None = None
    """The round in which it went out of sight. Null while it is in sight."""


class Faction(Struct, frozen=True):
    seat: Seat
    star_choices: tuple[Hex, ...]
    symbol: str | None = None
    home: int | None = None
    technologies: Technologies = Technologies()
    military_points: int = 0
    built: dict[ShipType, int] = {}
    contacts: dict[str, Contact] = {}
    out: bool = False


class Galaxy(Struct, frozen=True):
    settings: Settings
    order: tuple[Seat, ...] = ()
    factions: dict[Seat, Faction] = {}
    terrain: dict[Hex, Terrain] = {}
    planets: tuple[Planet, ...] = ()
    ships: dict[str, Ship] = {}

    turn: int = 0
    round: int = 0
    to_move: Seat | None = None
    actions_left: int = 0
    moved: tuple[str, ...] = ()
    last_active_round: int = 0
    outcome: GameEnded | None = None

    @property
    def survivors(self) -> tuple[Seat, ...]:
        return tuple([seat for seat, faction in self.factions.items() if not faction.out])

    @property
    def choosing(self) -> tuple[Seat, ...]:
        """The seats that have yet to choose a home."""
        return tuple(seat for seat in self.survivors if self.factions[seat].home is None)

    def fleet(self, seat: Seat) -> list[Ship]:
        return [ship for ship in self.ships.values() if ship.seat == seat]

    def planet_at(self, cell: Hex) -> Planet | None:
        return next((planet for planet in self.planets if planet.cell == cell), None)

    def ship_at(self, cell: Hex) -> Ship | None:
        return next((ship for ship in self.ships.values() if ship.cell == cell), None)

"""What the bot buys at each level, and in what order."""

from typing import Final, NamedTuple, TypeAlias

from domain.campaign.types import BotLevel
from domain.games.lightyear.state import ShipTechnology, ShipType, Technology


class Learn(NamedTuple):
    technology: Technology
    level: int


class Own(NamedTuple):
    kind: ShipType
    number: int


class Fit(NamedTuple):
    """Research it, and then fit it to the ships of that kind, or to so many of the oldest."""

    kind: ShipType
    technology: ShipTechnology
    level: int
    ships: int | None = None


class Toughen(NamedTuple):
    kind: ShipType
    hull: int
    ships: int | None = None


Wish: TypeAlias = Learn | Own | Fit | Toughen
Programme: TypeAlias = tuple[Wish, ...]

FIRST_STEPS: Final[Programme] = (Own("scout", 1), Learn("command", 4))
OPENING: Final[Programme] = (
    Fit("scout", "loading", 3, ships=1),
    Own("hauler", 1),
    Fit("hauler", "cargo", 2),
    Fit("hauler", "loading", 3),
    Fit("hauler", "warp", 2),
    Learn("command", 5),
    Own("scout", 2),
)
STEADY_GROWTH: Final[Programme] = (
    Fit("hauler", "cargo", 3),
    Fit("hauler", "loading", 5),
    Learn("command", 6),
    Own("hauler", 2),
)
GROWTH: Final[Programme] = (
    Fit("hauler", "loading", 6),
    Fit("hauler", "cargo", 4),
    Learn("command", 7),
    Fit("hauler", "warp", 3),
    Own("hauler", 2),
    Learn("command", 9),
)
DEFENCE: Final[Programme] = (
    Fit("scout", "weapon", 3, ships=1),
    Toughen("scout", 10, ships=1),
    Learn("command", 5),
)
"""Against Scouts."""
GUARD: Final[Programme] = (
    Own("heavy_fighter", 1),
    Fit("heavy_fighter", "weapon", 4),
    Fit("heavy_fighter", "warp", 3),
    Toughen("heavy_fighter", 12),
    Fit("heavy_fighter", "shield_capacity", 2),
    Fit("heavy_fighter", "shield_regeneration", 1),
)
"""Against warships."""
RAIDER: Final[Programme] = (
    Own("light_fighter", 1),
    Fit("light_fighter", "weapon", 5),
    Fit("light_fighter", "warp", 3),
    Toughen("light_fighter", 10),
)
INVASION: Final[Programme] = (
    Own("assault_ship", 1),
    Fit("assault_ship", "bombardment", 5),
    Fit("assault_ship", "warp", 5),
    Fit("assault_ship", "weapon", 4),
    Toughen("assault_ship", 14),
)
LAST_THROW: Final[Programme] = (Own("scout", 1), Own("assault_ship", 2))
"""When the Crystal is all but gone. Even a bare Assault Ship hits on a 20."""
COLONY: Final[Programme] = (
    Fit("colony_ship", "cargo", 2),
    Fit("colony_ship", "loading", 4),
    Fit("colony_ship", "warp", 3),
    Own("colony_ship", 1),
)


class Style(NamedTuple):
    ore_share: float
    """Of the starting goods."""
    opening: Programme
    growth: Programme
    starts_fights: bool
    races: bool = False
    """It has no favourite victory, but makes war until another is nearly in hand."""
    growth_before_war: int = 4
    """How many of those wishes come before its first warship."""


STYLES: Final[dict[BotLevel, Style]] = {
    "easy": Style(0.25, OPENING[:5], (Fit("hauler", "cargo", 3),), starts_fights=False),
    "normal": Style(0.15, OPENING, STEADY_GROWTH, starts_fights=True),
    "hard": Style(0.15, OPENING, GROWTH, starts_fights=True, races=True, growth_before_war=2),
}

"""The table, and each ship's energy tracker."""

from msgspec import Struct
from msgspec.structs import replace

from domain.campaign.ruleset.play import GameEnded
from domain.campaign.types import Seat
from domain.games.power.actions import Component, Energy, Placing
from domain.games.power.designs import Figures
from domain.games.power.settings import Settings
from domain.geometry.measured import Area, Point


class Ship(Struct, frozen=True):
    """A ship on the table. Its energy is also its health."""

    seat: Seat
    """Its owner."""
    number: int
    """From 1 within its owner's fleet, in the order of deployment. It never changes."""
    generator: int
    """The points that it started with."""
    at: Point
    """The point from which its moves and ranges are measured."""
    facing: Point
    """The direction of the middle of its firing arc, whose length means nothing."""
    energy: Energy
    """The points that are left in each component. With none at all it is destroyed."""

    def figures(self, settings: Settings) -> Figures:
        return settings.figures(self.seat, self.number)


class StandingOrder(Struct, frozen=True):
    """How a seat's ships lose energy when it does not choose."""

    first: tuple[Component, ...] = ()
    """Points go from these components, each emptied in order, and then from the fullest."""
    always: bool = False
    """The order is used without asking. Otherwise it is used when the seat passes on a loss."""


class Commander(Struct, frozen=True):
    seat: Seat
    zone: Area
    sealed: tuple[Placing, ...] | None = None
    standing_order: StandingOrder = StandingOrder()
    lost: tuple[int, ...] = ()
    out: bool = False


class Loss(Struct, frozen=True):
    """Points that a ship must lose, once its owner has said which."""

    seat: Seat
    """The ship's owner, who must choose before play goes on."""
    ship: int
    """Its `number` within that seat's fleet."""
    points: int
    """Those of the hits that were not deflected, and always fewer than the ship has."""


class Skirmish(Struct, frozen=True):
    settings: Settings
    order: tuple[Seat, ...] = ()
    commanders: dict[Seat, Commander] = {}
    ships: dict[tuple[Seat, int], Ship] = {}
    turn: int = 0
    round: int = 0
    to_move: Seat | None = None
    activated: tuple[int, ...] = ()
    shifted: dict[int, int] = {}
    """The points that each ship has moved this turn, ahead of its activation."""
    has_rolled: bool = False
    loss: Loss | None = None
    outcome: GameEnded | None = None

    @property
    def survivors(self) -> tuple[Seat, ...]:
        return tuple(seat for seat, commander in self.commanders.items() if not commander.out)

    def fleet(self, seat: Seat) -> list[Ship]:
        return [ship for ship in self.ships.values() if ship.seat == seat]

    def afresh(self, to_move: Seat | None) -> "Skirmish":
        return replace(self, to_move=to_move, activated=(), shifted={}, has_rolled=False)

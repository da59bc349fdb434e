"""The table, and each ship's energy tracker."""

from msgspec import Struct

from domain.campaign.ruleset.play import GameEnded
from domain.campaign.types import Seat
from domain.games.power.actions import Component, Energy, Placing
from domain.games.power.settings import Settings
from domain.geometry.measured import Area, Point


class Ship(Struct, frozen=True):
    """A ship on the table. Its energy is also its health."""

    seat: Seat
    number: int
    generator: int
    at: Point
    facing: Point
    energy: Energy


class StandingOrder(Struct, frozen=True):
    """The components to lose energy from first, and whether to do so without asking."""

    first: tuple[Component, ...] = ()
    always: bool = False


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
    ship: int
    points: int


class Skirmish(Struct, frozen=True):
    settings: Settings
    order: tuple[Seat, ...] = ()
    commanders: dict[Seat, Commander] = {}
    ships: dict[tuple[Seat, int], Ship] = {}
    turn: int = 0
    round: int = 0
    to_move: Seat | None = None
    activated: tuple[int, ...] = ()
    loss: Loss | None = None
    outcome: GameEnded | None = None

    @property
    def survivors(self) -> tuple[Seat, ...]:
        return tuple(seat for seat, commander in self.commanders.items() if not commander.out)

    def fleet(self, seat: Seat) -> list[Ship]:
        return [ship for ship in self.ships.values() if ship.seat == seat]

"""What a seat can do."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, field

from domain.campaign.ruleset.play import Pass, Resign
from domain.campaign.types import Input, SeatNumber
from domain.geometry.measured import Point

Component: TypeAlias = Literal["engine", "weapons", "shields", "radar", "stealth"]
ShipNumber = Annotated[int, Meta(ge=1, le=99)]
Points = Annotated[int, Meta(ge=0, le=99)]


class Energy(Input, frozen=True):
    """The points in each component."""

    engine: Points = 0
    weapons: Points = 0
    shields: Points = 0
    radar: Points = 0
    stealth: Points = 0

    def __getitem__(self, component: Component) -> int:
        points: int = getattr(self, component)
        return points

    @property
    def total(self) -> int:
        return self.engine + self.weapons + self.shields + self.radar + self.stealth


class Placing(Input, frozen=True):
    """Where a ship starts, which way it faces, and how its energy is spread."""

    at: Point
    facing: Point
    energy: Energy


class Deploy(Input, frozen=True, tag="power.deploy"):
    """Set up: seal each ship's place and allocation, in order. Sending it again replaces it."""

    ships: Annotated[tuple[Placing, ...], Meta(max_length=12)]


class Shift(Input, frozen=True):
    """One point of energy, moved between components."""

    source: Component = field(name="from")
    target: Component = field(name="to")


class Target(Input, frozen=True):
    """A ship to fire at."""

    seat: SeatNumber
    ship: ShipNumber


class Activate(Input, frozen=True, tag="power.activate"):
    """Shift a point, move, turn and shoot, in that order. Each can be left out."""

    ship: ShipNumber
    shift: Shift | None = None
    to: Point | None = None
    facing: Point | None = None
    target: Target | None = None


class LoseEnergy(Input, frozen=True, tag="power.lose_energy"):
    """Say which points your ship loses to the hits that got through."""

    points: Energy


class SetStandingOrder(Input, frozen=True, tag="power.standing_order"):
    """Points go from the components in `first`, in order, and then from the fullest.

    The order is used when you pass on a loss, or with `always`, without your being asked.
    """

    first: Annotated[tuple[Component, ...], Meta(max_length=5)] = ()
    always: bool = False


Action: TypeAlias = Deploy | Activate | LoseEnergy | SetStandingOrder | Pass | Resign

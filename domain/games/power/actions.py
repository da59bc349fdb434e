"""What a seat can do."""

from typing import Annotated, Literal, TypeAlias

from msgspec import UNSET, Meta, UnsetType, field

from domain.campaign.ruleset.play import Pass, Resign
from domain.campaign.types import Input, SeatNumber
from domain.games.power.tables import MOST_SHIPS
from domain.geometry.measured import Point

Component: TypeAlias = Literal["engine", "weapons", "shields", "radar", "stealth"]
ShipNumber = Annotated[int, Meta(ge=1, le=99)]
Points = Annotated[int, Meta(ge=0, le=99)]


class Energy(Input, frozen=True):
    """The points in each component."""

    engine: Points = 0
    """Each point adds the settings' `move_per_point` to the ship's move."""
    weapons: Points = 0
    """Each point adds the settings' `shots_per_point` to its volley."""
    shields: Points = 0
    """Each point adds the settings' `deflections_per_point` to its tries against a volley."""
    radar: Points = 0
    """Each point lowers the roll that it needs to hit. Always 0 if the setting is off."""
    stealth: Points = 0
    """Each point raises the roll needed to hit it. Always 0 if the setting is off."""

    def __getitem__(self, component: Component) -> int:
        points: int = getattr(self, component)
        return points

    @property
    def total(self) -> int:
        return self.engine + self.weapons + self.shields + self.radar + self.stealth


class Placing(Input, frozen=True):
    """Where a ship starts, which way it faces, and how its energy is spread."""

    at: Point
    """In the seat's `zone`, and at least the `spacing` from its other ships."""
    facing: Point
    """A direction of any length but zero, not a place to look at."""
    energy: Energy
    """All of its generator's points, with no more than its cap in any one component."""


class Deploy(Input, frozen=True, tag="power.deploy"):
    """Set up: seal each ship's place and allocation, in order. Sending it again replaces it."""

    ships: Annotated[tuple[Placing, ...], Meta(max_length=MOST_SHIPS)]
    """One for each of the form's `generators`. They are numbered from 1 in this order."""


class Shift(Input, frozen=True):
    """One point of energy, moved between components."""

    source: Component = field(name="from")
    """A component that has a point to give."""
    target: Component = field(name="to")
    """Another component, which has room for it."""


class ShipShift(Shift, frozen=True):
    """One point of energy, moved in a ship that has not been activated this turn."""

    ship: ShipNumber
    """The `number` of one of yours."""


class Target(Input, frozen=True):
    """A ship to fire at."""

    seat: SeatNumber
    """The rival that owns it."""
    ship: ShipNumber
    """Its `number` within that seat's fleet."""


class Activate(Input, frozen=True, tag="power.activate"):
    """Shift a point, move, turn and shoot, in that order. Each can be left out."""

    ship: ShipNumber
    """The `number` of one of yours that has not been activated this turn."""
    shift: Shift | None = None
    """It counts for this move and volley, and lasts. Null leaves the energy as it is. If
    `shift_at` is `turn_start`, no ship shifts once a die has been rolled in the turn."""
    to: Point | None = None
    """Where the move ends, in a straight line of at most its `speed`. Null stays put."""
    facing: Point | None = None
    """A direction of any length but zero. Null keeps the old one, whichever way the ship moves."""
    target: Target | None = None
    """It must be in range and arc after the move and the turn. Null holds fire."""
    shifts: Annotated[tuple[ShipShift, ...], Meta(max_length=10 * MOST_SHIPS)] | UnsetType = UNSET
    """More shifts, of this ship or of others, made in order before `shift`. If `shift_at` is
    `turn_start`, send them with the turn's first volley at the latest."""


class LoseEnergy(Input, frozen=True, tag="power.lose_energy"):
    """Say which points your ship loses to the hits that got through."""

    points: Energy
    """Those to lose, not those to keep. They must add up to the `points` of the view's `loss`."""


class SetStandingOrder(Input, frozen=True, tag="power.standing_order"):
    """Say ahead of time which points your ships lose. It can be sent out of turn."""

    first: Annotated[tuple[Component, ...], Meta(max_length=5)] = ()
    """Points go from these components, each emptied in order, and then from the fullest."""
    always: bool = False
    """Use the order without asking. Otherwise it is used when you pass on a loss."""


Action: TypeAlias = Deploy | Activate | LoseEnergy | SetStandingOrder | Pass | Resign

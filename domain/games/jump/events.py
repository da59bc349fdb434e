"""What can happen. Nearly all of it is told to one seat, or to none but the referee."""

from typing import Literal, TypeAlias

from msgspec import Struct

from domain.campaign.battles.types import BattleBegun, BattleOpened, BattleReturned
from domain.campaign.ruleset.play import Committed, GameEnded, TurnStarted
from domain.campaign.ruleset.postings import Posted
from domain.campaign.types import Seat
from domain.games.jump.actions import Orders, Retreat, SideResult
from domain.games.jump.state import Card, Force, Keel, Neutrals, Page, Ship


class EmpirePlaced(Struct, frozen=True, tag="jump.empire_placed"):
    """A seat has its homeworld."""

    seat: Seat
    homeworld: int
    first_turn: int


class RaceDeclared(Struct, frozen=True, tag="jump.race_declared"):
    """A seat has finished its set-up."""

    seat: Seat
    race: str


class CardWritten(Struct, frozen=True, tag="jump.card_written"):
    """A system has been generated."""

    card: Card


class Linked(Struct, frozen=True, tag="jump.linked"):
    """A jump point has been explored. `back` is the one at the far end, unless it is one-way."""

    system: int
    exit: int
    to: int
    back: int | None


class OrdersSealed(Struct, frozen=True, tag="jump.orders_sealed"):
    """A seat's orders for the turn."""

    seat: Seat
    orders: Orders


class OrdersOpened(Struct, frozen=True, tag="jump.orders_opened"):
    """Every seat has committed, and the turn resolves."""


class PolicyChanged(Struct, frozen=True, tag="jump.policy_changed"):
    """A seat's standing orders. Another seat is told only of a change in peace towards itself."""

    seat: Seat
    peace_with: tuple[Seat, ...]
    retreat: Retreat


class Jumped(Struct, frozen=True, tag="jump.jumped"):
    """Ships have gone through a jump point. `back` leads home again, unless it was one-way."""

    seat: Seat
    ships: tuple[int, ...]
    system: int
    exit: int
    to: int
    back: int | None
    retreating: bool = False


Setback: TypeAlias = Literal[
    "hostiles",
    "no_such_exit",
    "ships_gone",
    "cannot_pay",
    "already_settled",
    "under_truce",
    "colony_lost",
    "occupied",
    "no_yard",
    "class_decommissioned",
]


class OrderFailed(Struct, frozen=True, tag="jump.order_failed"):
    """An order could not be carried out. `cost` is what a colony there was found to need."""

    seat: Seat
    order: Literal["jump", "colonize", "starport", "build"]
    system: int | None
    cause: Setback
    cost: int | None = None


class NotebookEntry(Struct, frozen=True):
    """A page of one seat's notebook."""

    seat: Seat
    page: Page


class Surveyed(Struct, frozen=True, tag="jump.surveyed"):
    """Every seat's new pages. Each is told its own as `notebook_updated`."""

    entries: tuple[NotebookEntry, ...]


class BattleJoined(Struct, frozen=True, tag="jump.battle_joined"):
    """Hostile forces meet. Those in it are told as `battle_seen`."""

    battle: str
    system: int
    forces: tuple[Force, ...]
    stand_in: Seat | None


class BattleReported(Struct, frozen=True, tag="jump.battle_reported"):
    """A side has given its account of a battle, or the referee has if `seat` is null."""

    battle: str
    seat: Seat | None
    number: int
    results: tuple[SideResult, ...]


class ReportConfirmed(Struct, frozen=True, tag="jump.report_confirmed"):
    """A side agrees to the report, or the referee does if `seat` is null."""

    battle: str
    seat: Seat | None


class LeftToDice(Struct, frozen=True, tag="jump.left_to_dice"):
    """A side has set any report aside, and would let the engine's dice settle the battle."""

    battle: str
    seat: Seat


class ShipsDestroyed(Struct, frozen=True, tag="jump.ships_destroyed"):
    """A side's losses; the neutrals' if `seat` is null. Its enemies are told as `losses_seen`."""

    battle: str
    system: int
    seat: Seat | None
    ships: tuple[int, ...]


class BattleEnded(Struct, frozen=True, tag="jump.battle_ended"):
    """The battle is over, and `retreated` have left."""

    battle: str
    retreated: tuple[Seat, ...]


class ColonyPriced(Struct, frozen=True, tag="jump.colony_priced"):
    """What a colony costs here, in points, for whoever founds it."""

    system: int
    cost: int


class ColonyChanged(Struct, frozen=True, tag="jump.colony_changed"):
    """A system's owner or starport has changed. Ships laid down there go with its last owner."""

    system: int
    owner: Seat | None
    starport: bool
    how: Literal["colonized", "conquered", "starport_built", "abandoned", "corrected"]


class LaidDown(Struct, frozen=True, tag="jump.laid_down"):
    """New ships are being built."""

    seat: Seat
    keels: tuple[Keel, ...]


class Commissioned(Struct, frozen=True, tag="jump.commissioned"):
    """Ships are in play at these places."""

    seat: Seat
    ships: tuple[Ship, ...]


class Decommissioned(Struct, frozen=True, tag="jump.decommissioned"):
    """Ships have left play without a fight."""

    seat: Seat
    ships: tuple[int, ...]


class SystemNamed(Struct, frozen=True, tag="jump.system_named"):
    """The discoverer has named a system."""

    seat: Seat
    system: int
    name: str


class Disclosed(Struct, frozen=True, tag="jump.disclosed"):
    """One seat has shown another a card."""

    seat: Seat
    to: Seat
    system: int


class NoteAdded(Struct, frozen=True, tag="jump.note_added"):
    """The referee has written on a card."""

    system: int
    text: str


class CardAmended(Struct, frozen=True, tag="jump.card_amended"):
    """The referee has changed a system's value or its neutrals."""

    system: int
    eu: int
    neutrals: Neutrals | None


class Corrected(Struct, frozen=True, tag="jump.corrected"):
    """The referee has made a correction. Only the `seats` that it touches get the `reason`."""

    reason: str | None
    seats: tuple[Seat, ...]


class Eliminated(Struct, frozen=True, tag="jump.eliminated"):
    """A seat is out of the game."""

    seat: Seat
    resigned: bool


Event: TypeAlias = (
    Posted
    | TurnStarted
    | Committed
    | GameEnded
    | EmpirePlaced
    | RaceDeclared
    | CardWritten
    | Linked
    | OrdersSealed
    | OrdersOpened
    | PolicyChanged
    | Jumped
    | OrderFailed
    | Surveyed
    | BattleJoined
    | BattleOpened
    | BattleBegun
    | BattleReturned
    | BattleReported
    | ReportConfirmed
    | LeftToDice
    | ShipsDestroyed
    | BattleEnded
    | ColonyPriced
    | ColonyChanged
    | LaidDown
    | Commissioned
    | Decommissioned
    | SystemNamed
    | Disclosed
    | NoteAdded
    | CardAmended
    | Corrected
    | Eliminated
)

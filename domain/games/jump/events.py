"""What can happen. Nearly all of it is told to one seat, or to none but the referee."""

from typing import Literal, TypeAlias

from msgspec import UNSET, Struct, UnsetType

from domain.campaign.battles.types import BattleBegun, BattleOpened, BattleReturned
from domain.campaign.ruleset.play import Committed, GameEnded, TurnStarted
from domain.campaign.ruleset.postings import Posted
from domain.campaign.types import Seat
from domain.games.jump.actions import Orders, Retreat, SideResult
from domain.games.jump.state import Appeal, Card, Force, Gift, Keel, Neutrals, Page, Ship
from domain.games.jump.tables import Category


class EmpirePlaced(Struct, frozen=True, tag="jump.empire_placed"):
    """A seat has its homeworld."""

    seat: Seat
    """Whose empire it is. Only that seat and the referee are told."""
    homeworld: int
    """The number of the system where it starts, with a colony and a yard."""
    first_turn: int
    """The first turn that it can give orders for, from which the `truce_turns` are counted."""


class RaceDeclared(Struct, frozen=True, tag="jump.race_declared"):
    """A seat has finished its set-up."""

    seat: Seat
    """Who has founded its empire. Everyone is told, though not what ships it bought."""
    race: str
    """One of the settings' `races`. It gives no advantage, and seats can share one."""


class CardWritten(Struct, frozen=True, tag="jump.card_written"):
    """A system has been generated. Only the referee is told."""

    card: Card
    """The new system, as yet with no links."""


class Linked(Struct, frozen=True, tag="jump.linked"):
    """A jump point has been explored for the first time. Only the referee is told."""

    system: int
    """The number of the system that it was explored from."""
    exit: int
    """The jump point's number in that system, from 1."""
    to: int
    """The number of the system at the far end, which may be new or already known."""
    back: int | None
    """The jump point of `to` that leads back. Null if none was free, so the link is one-way."""


class Unlinked(Struct, frozen=True, tag="jump.unlinked"):
    """The referee has taken a link away. The seats that knew of it are told."""

    system: int
    """The number of the system that it started from."""
    exit: int
    """The jump point's number in that system, which is unexplored again."""
    to: int
    """The number of the system that it led to."""
    back: int | None
    """The jump point of `to` that led back, which is unexplored again too. Null if none did."""


class OrdersSealed(Struct, frozen=True, tag="jump.orders_sealed"):
    """A seat's orders for the turn."""

    seat: Seat
    """Whose orders they are. Only that seat and the referee are told."""
    orders: Orders
    """The whole set, replacing any earlier one. It is empty for a pass, and is sealed afresh when
    the referee moves or removes one of the ships in its `fleets`.
    """


class OrdersOpened(Struct, frozen=True, tag="jump.orders_opened"):
    """Every seat has committed, and the turn resolves."""


class PolicyChanged(Struct, frozen=True, tag="jump.policy_changed"):
    """A seat's standing orders have changed, before the turn's fleets move."""

    seat: Seat
    """Whose they are. Another seat is told only of a change towards itself, as `peace_declared`."""
    peace_with: tuple[Seat, ...]
    """Every seat that it now declares peace with. Peace holds only with those that do the same."""
    retreat: Retreat
    """When its ships now leave a battle that dice settle, whether or not this has changed."""


class Jumped(Struct, frozen=True, tag="jump.jumped"):
    """Ships have gone through a jump point."""

    seat: Seat
    """Whose ships they are. Only that seat and the referee are told."""
    ships: tuple[int, ...]
    """The `id`s of those that went, among that seat's."""
    system: int
    """The number of the system that they left."""
    exit: int
    """The jump point that they left it by, from 1."""
    to: int
    """The number of the system that they are now in."""
    back: int | None
    """The jump point of `to` that leads back. Null if the link is one-way."""
    retreating: bool = False
    """They left a battle, and were not following a fleet order."""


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
    """An order could not be carried out, and nothing was paid for it."""

    seat: Seat
    """Whose order it was. Only that seat and the referee are told."""
    order: Literal["jump", "colonize", "starport", "build"]
    """What failed: a fleet's jump or its `colonize`, or one of the `starports` or `builds`."""
    system: int | None
    """Where the fleet stood, or the colony that was to build. Null if the cause is `ships_gone`."""
    cause: Setback
    """`hostiles`: hostile ships are there. `no_such_exit`: the jump found no jump point to take.
    `ships_gone`: none of the fleet is left. `cannot_pay`: the treasury is short. `already_settled`:
    the colony is the seat's own or that of one at peace with it, or another's claim came first.
    `under_truce`: it is a homeworld that is still safe. `colony_lost`: it is no longer the seat's.
    `occupied`: enemy ships hold it. `no_yard`: it has no starport. `class_decommissioned`: upkeep
    has just cost a ship of that `category`.
    """
    cost: int | None = None
    """The points that a colony or conquest needed, if the seat could not pay. Otherwise null."""
    diverted: bool | UnsetType = UNSET
    """With `ships_gone`: true if the ships are left, but were stopped or retreated."""


class NotebookEntry(Struct, frozen=True):
    """A page of one seat's notebook."""

    seat: Seat
    """Whose notebook it goes in."""
    page: Page
    """The whole page, which replaces any that the seat had for that system."""


class Surveyed(Struct, frozen=True, tag="jump.surveyed"):
    """Every seat's new pages. Each is told its own as `notebook_updated`."""

    entries: tuple[NotebookEntry, ...]
    """Only the pages written anew, so often none. The referee alone sees them all."""


class BattleJoined(Struct, frozen=True, tag="jump.battle_joined"):
    """Hostile forces meet. Those in it are told as `battle_seen`."""

    battle: str
    """Its id until it ends, which a later turn's battle may have again."""
    system: int
    """The number of the system where it is fought."""
    forces: tuple[Force, ...]
    """Each side there that has an enemy there, with any neutrals first."""
    stand_in: Seat | None
    """A seat from outside the battle that answers for the neutrals. Null if no seat does."""


class BattleReported(Struct, frozen=True, tag="jump.battle_reported"):
    """An account of a battle has been given, in place of any earlier one."""

    battle: str
    """Its `id` in the view's `battles`. Only its sides, any stand-in and the referee are told."""
    seat: Seat | None
    """Who reported, and so agrees to it. Null for the referee, whose report settles it at once."""
    number: int
    """From 1 within the battle, rising with each new report. A confirmation must quote it."""
    results: tuple[SideResult, ...]
    """Each side's losses and retreat, as claimed. A side left out lost nothing, and stays."""


class ReportConfirmed(Struct, frozen=True, tag="jump.report_confirmed"):
    """Someone agrees to a battle's current report."""

    battle: str
    """Its `id` in the view's `battles`. Only its sides, any stand-in and the referee are told."""
    seat: Seat | None
    """Who agrees. Null for the referee, whose word settles the battle at once."""
    report: int | UnsetType = UNSET
    """The report's `number`. Given only once the battle has been appealed."""


class LeftToDice(Struct, frozen=True, tag="jump.left_to_dice"):
    """A side would let the engine's dice settle the battle, or a juror votes for that."""

    battle: str
    """Its `id` in the view's `battles`. Only its sides, any stand-in and the referee are told."""
    seat: Seat
    """Who said so, passed or resigned, where 0 is the referee. The dice wait until all sides agree.
    Without an `appeal`, a side's word sets any report aside.
    """
    appeal: Appeal | UnsetType = UNSET
    """Who is now to settle it, if a report stands that this leaves unconfirmed."""
    abstains: bool | UnsetType = UNSET
    """True for a juror's pass, which is no vote."""


class ShipsDestroyed(Struct, frozen=True, tag="jump.ships_destroyed"):
    """A side's losses. The others in the battle are told as `losses_seen`."""

    battle: str
    """Its id, as in `jump.battle_seen` or the referee's `jump.battle_joined`."""
    system: int
    """The number of the system where it is fought."""
    seat: Seat | None
    """Whose ships they were. Null for the neutrals."""
    ships: tuple[int, ...]
    """Their `id`s, among that side's. When dice settle the battle, only one volley's losses."""


class BattleEnded(Struct, frozen=True, tag="jump.battle_ended"):
    """The battle is over, and its losses and retreats have been made."""

    battle: str
    """Its id, as in `jump.battle_seen` or the referee's `jump.battle_joined`."""
    retreated: tuple[Seat, ...]
    """The seats that got any ships away. Where they went is told only to each, and the referee."""


class ColonyPriced(Struct, frozen=True, tag="jump.colony_priced"):
    """The price of a free system has been rolled, once for all. Only the referee is told."""

    system: int
    """The number of the system that a seat is trying to settle."""
    cost: int
    """In points, for whoever founds a colony there, now or later."""


class ColonyChanged(Struct, frozen=True, tag="jump.colony_changed"):
    """A system's owner or starport has changed. Ships laid down there go with its last owner."""

    system: int
    """The number of the system that has, or had, the colony."""
    owner: Seat | None
    """Who now holds it, and is the only seat told. Null if it is now free. A seat that has lost it
    is told as `colony_lost`.
    """
    starport: bool
    """Whether it has one after the change. A conqueror keeps the one that it finds."""
    how: Literal["colonized", "conquered", "starport_built", "abandoned", "corrected"]
    """`abandoned` is by its owner's resigning, and `corrected` is by the referee."""


class LaidDown(Struct, frozen=True, tag="jump.laid_down"):
    """New ships are being built."""

    seat: Seat
    """Who has paid for them. Only that seat and the referee are told."""
    keels: tuple[Keel, ...]
    """The ships of one of its `builds`, which are added to the `keels` in its books."""


class BuildsHeld(Struct, frozen=True, tag="jump.builds_held"):
    """The turn waits for a seat's builds. Only that seat and the referee are told."""

    seat: Seat
    """Who is to send `jump.lay_down`, or pass."""
    barred: tuple[Category, ...]
    """The classes that upkeep has just cost it, of which it cannot lay down any."""


class GiftOffered(Struct, frozen=True, tag="jump.gift_offered"):
    """Only the two seats and the referee are told."""

    gift: Gift
    """It replaces any earlier offer from that giver to that seat."""


class GiftClosed(Struct, frozen=True, tag="jump.gift_closed"):
    """A gift is no longer on offer. Only the two seats and the referee are told."""

    gift: Gift
    """As it was offered."""
    outcome: Literal["accepted", "declined", "withdrawn", "lapsed"]
    """It has `lapsed` if the giver no longer had it all."""


class Commissioned(Struct, frozen=True, tag="jump.commissioned"):
    """Ships are in play at these places."""

    seat: Seat
    """Whose ships they are. Only that seat and the referee are told."""
    ships: tuple[Ship, ...]
    """A first fleet, finished keels, a gift, or a ship that the referee has given or moved. Each
    replaces any ship or keel with its `id`.
    """


class Decommissioned(Struct, frozen=True, tag="jump.decommissioned"):
    """Ships have left play without a fight."""

    seat: Seat
    """Whose ships they were. Only that seat and the referee are told."""
    ships: tuple[int, ...]
    """The `id`s of those lost to upkeep or by resigning, given away, or removed by the referee."""


class SystemNamed(Struct, frozen=True, tag="jump.system_named"):
    """The discoverer has named a system."""

    seat: Seat
    """The discoverer. Other seats are not told, and learn the name by reading the card."""
    system: int
    """Its number, which still identifies it in every action and event."""
    name: str
    """It is for good, and need not be unique."""


class Disclosed(Struct, frozen=True, tag="jump.disclosed"):
    """One seat has shown another a card."""

    seat: Seat
    """Who showed it. Only the two seats and the referee are told."""
    to: Seat
    """Who was shown it. Its page follows in `notebook_updated`, unchanged if it knew better."""
    system: int
    """The number of the system whose card it is."""


class NoteAdded(Struct, frozen=True, tag="jump.note_added"):
    """The referee has written on a card."""

    system: int
    """The card's number. Seats get no such event, and find the note when they can read the card."""
    text: str
    """It goes after the card's other `notes`."""


class CardAmended(Struct, frozen=True, tag="jump.card_amended"):
    """The referee has changed a system's value or its neutrals."""

    system: int
    """The card's number. Seats get no such event, and learn of the change by their notebooks."""
    eu: int
    """What a colony there now earns each economic turn, in EU, whether or not this has changed."""
    neutrals: Neutrals | None
    """The whole fleet that is now there, whether or not this has changed. Null for none."""


class Corrected(Struct, frozen=True, tag="jump.corrected"):
    """The referee has made a correction. Everyone is told that much."""

    reason: str | None
    """In the referee's words. Null for spectators, and for seats that it does not touch."""
    seats: tuple[Seat, ...]
    """Those that it touches. Only the referee sees them all: a seat sees itself, or none."""


class Eliminated(Struct, frozen=True, tag="jump.eliminated"):
    """A seat is out of the game."""

    seat: Seat
    """Who is out. Everyone is told."""
    resigned: bool
    """False if it was left with no colony and no ship."""


Event: TypeAlias = (
    Posted
    | TurnStarted
    | Committed
    | GameEnded
    | EmpirePlaced
    | RaceDeclared
    | CardWritten
    | Linked
    | Unlinked
    | BuildsHeld
    | GiftOffered
    | GiftClosed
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

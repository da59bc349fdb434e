"""What can happen out of battle."""

from typing import Literal, TypeAlias

from msgspec import Struct

from domain.campaign.ruleset.play import Committed, GameEnded, TurnStarted
from domain.campaign.ruleset.postings import Posted
from domain.campaign.types import Seat
from domain.games.builder.actions import Orders, Rolled, Task
from domain.games.builder.battle_events import BattleEvent
from domain.games.builder.parts import Bonus, CoreStat, Sheet, Stats
from domain.games.builder.state import (
    Build,
    Check,
    Colony,
    Deposit,
    Lease,
    Npc,
    Project,
    Ship,
    Site,
    Trade,
)
from domain.games.builder.tables import Hull


class NationRolled(Struct, frozen=True, tag="builder.nation_rolled"):
    """A seat has its four rolls."""

    seat: Seat
    stats: Stats


class SheetWritten(Struct, frozen=True, tag="builder.sheet_written"):
    """A nation's sheet, new or revised, and anything unwise about the fleet that came with it."""

    seat: Seat
    sheet: Sheet
    warnings: tuple[str, ...] = ()


Change: TypeAlias = Literal[
    "bought", "built", "traded", "repaired", "trained", "restocked", "battle", "hazard", "resigned"
]


class FleetChanged(Struct, frozen=True, tag="builder.fleet_changed"):
    """These `ships` are new or have changed, and the `lost` are gone."""

    seat: Seat
    cause: Change
    ships: tuple[Ship, ...] = ()
    lost: tuple[int, ...] = ()


class OrdersSealed(Struct, frozen=True, tag="builder.orders_sealed"):
    """A nation's orders for the turn."""

    seat: Seat
    orders: Orders


class OrdersOpened(Struct, frozen=True, tag="builder.orders_opened"):
    """Every nation has committed, and the turn resolves."""


class OrdersAnnounced(Struct, frozen=True, tag="builder.orders_announced"):
    """The kinds of task that a nation has set about, for everyone to know."""

    seat: Seat
    tasks: tuple[str, ...]


class TaskRolled(Struct, frozen=True, tag="builder.task_rolled"):
    """A task's roll, its `band` on the chart, and that band's yield or progress."""

    seat: Seat
    task: Rolled
    check: Check
    band: str
    value: int


Setback: TypeAlias = Literal["no_die", "no_fuel", "no_metal", "no_warship", "gone", "held_back"]


class TaskFailed(Struct, frozen=True, tag="builder.task_failed"):
    """Something that has happened since the order was given has stopped it."""

    seat: Seat
    task: Task
    cause: Setback


class ProjectChanged(Struct, frozen=True, tag="builder.project_changed"):
    """A project's x/y. A `finished` one leaves the books."""

    seat: Seat
    project: Project
    finished: bool = False


class TechnologyGained(Struct, frozen=True, tag="builder.technology_gained"):
    """One more point in a core stat."""

    seat: Seat
    stat: CoreStat
    how: Literal["researched", "traded"]


class BonusGranted(Struct, frozen=True, tag="builder.bonus_granted"):
    """It replaces any of the same name. An `amount` of 0 is no bonus."""

    seat: Seat
    bonus: Bonus


class DepositsChanged(Struct, frozen=True, tag="builder.deposits_changed"):
    """All the resource sites that a nation knows of."""

    seat: Seat
    deposits: tuple[Deposit, ...]


class SiteFound(Struct, frozen=True, tag="builder.site_found"):
    """A colony site, known to this `seat`, or to all if that is null."""

    seat: Seat | None
    site: Site


class NpcChanged(Struct, frozen=True, tag="builder.npc_changed"):
    """An NPC fleet has come into play, or has come out of a battle like this."""

    npc: Npc


class NpcMet(Struct, frozen=True, tag="builder.npc_met"):
    """A nation has learned of an NPC fleet."""

    seat: Seat
    npc: Npc


class NpcGone(Struct, frozen=True, tag="builder.npc_gone"):
    """An NPC fleet has left play."""

    name: str


class BuildsChanged(Struct, frozen=True, tag="builder.builds_changed"):
    """A nation's whole queue of builds."""

    seat: Seat
    builds: tuple[Build, ...]


class TradeChanged(Struct, frozen=True, tag="builder.trade_changed"):
    """A trade has been offered, agreed or closed. `reason` says why it failed or was blocked."""

    trade: Trade
    news: Literal["offered", "agreed", "cancelled", "blocked", "failed"]
    reason: str | None = None


class Traded(Struct, frozen=True, tag="builder.traded"):
    """A trade is carried out, and its `leases` begin."""

    trade: Trade
    leases: tuple[Lease, ...]


class TurnClosed(Struct, frozen=True, tag="builder.turn_closed"):
    """The turn's battles are over, and the books are done."""


class ActivityChanged(Struct, frozen=True, tag="builder.activity_changed"):
    """A nation has been frozen, or is back."""

    seat: Seat
    active: bool


class RulingGiven(Struct, frozen=True, tag="builder.ruling_given"):
    """Why the referee has changed a nation's ships or stock."""

    seat: Seat
    reason: str


class TitanDefined(Struct, frozen=True, tag="builder.titan_defined"):
    """The Titan can now be bought."""

    hull: Hull


class ConceptBanned(Struct, frozen=True, tag="builder.concept_banned"):
    """No sheet may mention this."""

    concept: str


class Eliminated(Struct, frozen=True, tag="builder.eliminated"):
    """A nation has no ships left, or has resigned."""

    seat: Seat
    resigned: bool


class ColonyClaimed(Struct, frozen=True, tag="builder.colony_claimed"):
    """A nation has its new home."""

    colony: Colony


OfANation: TypeAlias = (
    SheetWritten
    | FleetChanged
    | OrdersSealed
    | ProjectChanged
    | TechnologyGained
    | BonusGranted
    | DepositsChanged
    | NpcMet
    | BuildsChanged
    | ActivityChanged
    | Eliminated
)
Event: TypeAlias = (
    Posted
    | TurnStarted
    | Committed
    | GameEnded
    | OfANation
    | NationRolled
    | OrdersOpened
    | OrdersAnnounced
    | TaskRolled
    | TaskFailed
    | SiteFound
    | NpcChanged
    | NpcGone
    | TradeChanged
    | Traded
    | TurnClosed
    | RulingGiven
    | TitanDefined
    | ConceptBanned
    | ColonyClaimed
    | BattleEvent
)

"""What can happen out of battle."""

from typing import Literal, TypeAlias

from msgspec import UNSET, Struct, UnsetType

from domain.campaign.ruleset.play import Committed, GameEnded, TurnStarted
from domain.campaign.ruleset.postings import Posted
from domain.campaign.types import Seat
from domain.games.builder.actions import Orders, Rolled, Task
from domain.games.builder.battle_events import BattleEvent
from domain.games.builder.definitions import CustomHull, CustomWeapon, Technology
from domain.games.builder.parts import Bonus, CoreStat, Sheet, Stats
from domain.games.builder.state import (
    Attempted,
    Build,
    Check,
    Colony,
    Deal,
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
    """The nation that has just entered the game, and has yet to be founded."""
    stats: Stats
    """The faces rolled, which research and bonuses later add to. Everyone is told."""


class SheetWritten(Struct, frozen=True, tag="builder.sheet_written"):
    """A nation's sheet is new or revised, or a ban has struck out parts of it."""

    seat: Seat
    """Whose it is. Everyone is told."""
    sheet: Sheet
    """The whole of it, as it now reads."""
    warnings: tuple[str, ...] = ()
    """Sentences on anything unwise about the first fleet. Always empty after the founding."""


Change: TypeAlias = Literal[
    "bought", "built", "traded", "repaired", "trained", "restocked", "battle", "hazard", "resigned",
    "granted", "healed", "refitted", "renamed",
]  # fmt: skip


class FleetChanged(Struct, frozen=True, tag="builder.fleet_changed"):
    """A nation has gained or lost ships, or some have changed."""

    seat: Seat
    """Whose fleet it is. Everyone is told."""
    cause: Change
    """`bought` is the first fleet, and `hazard` a mishap or a referee's ruling. `battle` comes
    once, as the battle ends. `granted`, `healed` and `refitted` are by the referee.
    """
    ships: tuple[Ship, ...] = ()
    """Only those that are new or have changed, as they now are. Each replaces any with its `id`."""
    lost: tuple[int, ...] = ()
    """The ids of the ships that are gone: destroyed, traded, or given up on resigning."""


class OrdersSealed(Struct, frozen=True, tag="builder.orders_sealed"):
    """A nation's orders for the turn."""

    seat: Seat
    """Whose they are. Only that nation and the referee are told."""
    orders: Orders
    """They replace any that it sealed earlier in the turn. A pass seals empty ones."""


class OrdersOpened(Struct, frozen=True, tag="builder.orders_opened"):
    """Every nation has committed, and the turn resolves."""


class OrdersAnnounced(Struct, frozen=True, tag="builder.orders_announced"):
    """The kinds of task that a nation has set about, for everyone to know."""

    seat: Seat
    """The nation whose orders are carried out next."""
    tasks: tuple[str, ...]
    """The `type` of each task, in order, with no details. It includes any that then fail."""


class TaskRolled(Struct, frozen=True, tag="builder.task_rolled"):
    """A task's roll, and where that falls on the chart."""

    seat: Seat
    """Whose task it is. Only that nation and the referee are told."""
    task: Rolled
    """As it was ordered."""
    check: Check
    """The one result of all the dice that were stacked on it."""
    band: str
    """The name of the chart's row for the check's `total`, from `catastrophe` to `legendary`."""
    value: int
    """That row's water, fuel or progress, which is negative for a loss. Metal is a multiple of it,
    and scouts and raids ignore it. What really changed follows in other events.
    """
    guarded: bool | UnsetType = UNSET
    """True for a raid on a nation that has too many warships to be surprised. Otherwise absent."""


Setback: TypeAlias = Literal["no_die", "no_fuel", "no_metal", "no_warship", "gone", "held_back"]


class TaskFailed(Struct, frozen=True, tag="builder.task_failed"):
    """Something that has happened since the order was given has stopped it."""

    seat: Seat
    """Whose task it was. Only that nation and the referee are told."""
    task: Task
    """As it was ordered. Its dice go to no other task."""
    cause: Setback
    """A `no_` cause names what the nation lacks. `held_back` is a raid on a frozen nation, and
    `gone` means that the target, project, wing or damage is no longer there.
    """


class ProjectChanged(Struct, frozen=True, tag="builder.project_changed"):
    """A project has been researched, or the referee has set one."""

    seat: Seat
    """Whose research it is. Only that nation and the referee are told."""
    project: Project
    """As it now stands. It replaces any of the same `name`."""
    finished: bool = False
    """Its reward follows. A core stat's project starts again, and any other leaves the books."""


class TechnologyGained(Struct, frozen=True, tag="builder.technology_gained"):
    """One more point in a core stat."""

    seat: Seat
    """The nation that gains it. Everyone is told."""
    stat: CoreStat
    """The one whose level in the nation's `technology` goes up."""
    how: Literal["researched", "traded"]
    """By finishing its own project (`researched`), or from another nation (`traded`)."""


class BonusGranted(Struct, frozen=True, tag="builder.bonus_granted"):
    """A nation has a bonus from the referee, or for finishing a project."""

    seat: Seat
    """The nation that gets it. Everyone is told."""
    bonus: Bonus
    """It replaces any of the same name. An `amount` of 0 only removes that."""


class DepositsChanged(Struct, frozen=True, tag="builder.deposits_changed"):
    """Scouts have found a resource site, or a harvest has drawn on one."""

    seat: Seat
    """Whose they are. Only that nation and the referee are told."""
    deposits: tuple[Deposit, ...]
    """All that it now has, in place of the earlier list. One that is used up is left out."""


class SiteFound(Struct, frozen=True, tag="builder.site_found"):
    """Scouts have found a colony site, or the referee has added one."""

    seat: Seat | None
    """The only nation that is told, and can claim it. Null for a site that is common to all."""
    site: Site
    """If scouts found it, its `value` is the total that they rolled."""


class NpcChanged(Struct, frozen=True, tag="builder.npc_changed"):
    """An NPC fleet has come into play, or has come out of a battle."""

    npc: Npc
    """The whole fleet, as it now is. Only the referee and the nations that have met it are told."""


class NpcMet(Struct, frozen=True, tag="builder.npc_met"):
    """A nation has learned of an NPC fleet."""

    seat: Seat
    """The nation that now has it in its `npcs`. No other is told."""
    npc: Npc
    """The whole fleet, as it now is."""


class NpcGone(Struct, frozen=True, tag="builder.npc_gone"):
    """An NPC fleet has left play."""

    name: str
    """The fleet's, which is now free. Only the referee and the nations that met it are told."""


class BuildsChanged(Struct, frozen=True, tag="builder.builds_changed"):
    """Builds have been ordered, scrapped, worked on or launched."""

    seat: Seat
    """Whose queue it is. Only that nation and the referee are told."""
    builds: tuple[Build, ...]
    """The whole queue as it now is, in the order in which the yards take it."""


class TradeChanged(Struct, frozen=True, tag="builder.trade_changed"):
    """A trade has been offered or agreed, or closed without being carried out."""

    trade: Trade
    """As it now stands. It replaces any with the same `offered_by` and `to`."""
    news: Literal["offered", "agreed", "cancelled", "blocked", "failed"]
    """A trade is `cancelled` by either nation, `blocked` by the referee, or has `failed` because it
    could not be done as the turn resolved.
    """
    reason: str | None = None
    """In words, why it `failed` or was `blocked`. Otherwise null."""


class Traded(Struct, frozen=True, tag="builder.traded"):
    """A trade is carried out."""

    trade: Trade
    """It is now `closed`. Its goods, technology and ships move in the events that follow."""
    leases: tuple[Lease, ...]
    """The Shipyard loans and escorts that begin now. Empty if the trade has none."""


class TurnClosed(Struct, frozen=True, tag="builder.turn_closed"):
    """The turn's battles are over, and the books are done."""


class ActivityChanged(Struct, frozen=True, tag="builder.activity_changed"):
    """A nation has been frozen, or is back."""

    seat: Seat
    """The nation concerned. Everyone is told."""
    active: bool
    """False if it is now frozen: it is not waited for or raided, and neither earns nor pays."""


class RulingGiven(Struct, frozen=True, tag="builder.ruling_given"):
    """Why the referee has changed a nation's ships or stock."""

    seat: Seat
    """The nation ruled on. No other is told why."""
    reason: str
    """In the referee's own words. The change itself follows in other events."""


class TitanDefined(Struct, frozen=True, tag="builder.titan_defined"):
    """The Titan can now be bought."""

    hull: Hull
    """With the referee's figures, which do not change again. It is never `buildable`."""


class ConceptBanned(Struct, frozen=True, tag="builder.concept_banned"):
    """The referee has forbidden a word or phrase in nations' sheets."""

    concept: str
    """As the referee wrote it. It matches whole words, whatever their case."""


class Eliminated(Struct, frozen=True, tag="builder.eliminated"):
    """A nation has no ships left, or has resigned."""

    seat: Seat
    """The nation that is now `out`. Its orders, builds and leases end with it."""
    resigned: bool
    """Its player gave up. Otherwise it has lost its last ship."""


class ColonyClaimed(Struct, frozen=True, tag="builder.colony_claimed"):
    """A nation has its new home."""

    colony: Colony
    """Claims come in order of rank as the game ends, so the first is the winner's."""


class TechnologyLearned(Struct, frozen=True, tag="builder.technology_learned"):
    """A nation has one of the settings' `technologies`. Any bonus of it comes apart."""

    seat: Seat
    """The nation that has it. Everyone is told."""
    technology: str
    """Its `name`."""


class RulingSought(Struct, frozen=True, tag="builder.ruling_sought"):
    """The turn waits for the referee's word on a task in a player's own words."""

    attempt: Attempted
    """Only its nation and the referee are told."""


class AttemptRuled(Struct, frozen=True, tag="builder.attempt_ruled"):
    """What came of a task in a player's own words. Its effects follow."""

    attempt: Attempted
    """Only its nation and the referee are told."""
    text: str | None
    """In the referee's words. Null if there was no ruling, and so nothing came of it."""


class RefereeRolled(Struct, frozen=True, tag="builder.referee_rolled"):
    """What the referee's roll, which is just before this, was for."""

    reason: str
    """In the referee's words."""
    seen_by: tuple[Seat, ...] | None
    """The seats that are told. Null is everyone."""


class Narrated(Struct, frozen=True, tag="builder.narrated"):
    """The referee has added to the story."""

    text: str
    """In the referee's words."""
    npc: str | None
    """Who speaks. Null is the referee."""
    seen_by: tuple[Seat, ...] | None
    """The seats that are told. Null is everyone."""


class DealChanged(Struct, frozen=True, tag="builder.deal_changed"):
    """An NPC's offer has been made or answered. Only its nation and the referee are told."""

    deal: Deal
    """It replaces any from that NPC to that nation."""
    news: Literal["offered", "accepted", "declined", "withdrawn"]
    """It is on offer only after `offered`. After `accepted`, its goods and ships move."""


class Defined(Struct, frozen=True, omit_defaults=True, tag="builder.defined"):
    """The referee has added one thing to the settings, or replaced the one of its name."""

    hull: CustomHull | None = None
    """For the settings' `hulls`. Absent if it is something else."""
    weapon: CustomWeapon | None = None
    """For the settings' `weapons`. Absent if it is something else."""
    technology: Technology | None = None
    """For the settings' `technologies`. Absent if it is something else."""


class EndgameBegun(Struct, frozen=True, tag="builder.endgame_begun"):
    """The referee has set the last turn, and will rank the claims after it."""

    last_turn: int
    """It is now the settings' `round_limit`."""


class RankingSought(Struct, frozen=True, tag="builder.ranking_sought"):
    """The last turn is over, and the game waits for the referee to rank the claims."""


class ClaimsRanked(Struct, frozen=True, tag="builder.claims_ranked"):
    """The referee has said in which order nations claim their colonies."""

    order: tuple[Seat, ...]
    """Any that are left out follow, by the size of their fleets."""
    reason: str
    """In the referee's words."""


OfANation: TypeAlias = (
    TechnologyLearned
    | SheetWritten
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
    | RulingSought
    | AttemptRuled
    | RefereeRolled
    | Narrated
    | DealChanged
    | Defined
    | EndgameBegun
    | RankingSought
    | ClaimsRanked
)

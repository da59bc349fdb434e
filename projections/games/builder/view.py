"""Every nation's sheet and fleet, and the viewer's own books, trades and battle."""

from typing import Literal

from msgspec import Struct

from domain.campaign.ruleset.play import GameEnded
from domain.campaign.types import REFEREE, Seat, Viewer
from domain.games.builder import (
    battles,
    claims,
    holds,
    npcs,
    raids,
    tables,
    tasks,
    trades,
    turns,
    yards,
)
from domain.games.builder.actions import DeclareForces, Orders
from domain.games.builder.catalogue import Catalogue
from domain.games.builder.orders import action_dice, projects_of
from domain.games.builder.parts import Bonus, CoreStat, Effect, Goods, Party, Sheet, Stats
from domain.games.builder.settings import Settings
from domain.games.builder.ships import stats_of
from domain.games.builder.state import (
    ROLES,
    Attempted,
    Battle,
    Build,
    Colony,
    Deal,
    Deposit,
    Endgame,
    Exodus,
    Lease,
    Modifier,
    Nation,
    Npc,
    Project,
    Role,
    Ship,
    Side,
    Site,
    Stage,
    Trade,
)
from projections.ledger.balances import Ledger, LedgerRow

ROLLS: tuple[Effect, ...] = (*tasks.HARVESTS.values(), "research", "scout", "raid")


class RatedShip(Struct, frozen=True):
    """A ship, with its stats once every bonus is counted."""

    ship: Ship
    """During a battle, as it was before it. The battle's `units` have its present state."""
    stats: Stats
    """Its nation's `stats`, adjusted for its hull."""


class Level(Struct, frozen=True):
    """How far a stat has been researched."""

    stat: CoreStat
    """The one that each level adds a point to."""
    level: int
    """The points gained by research or by trade, from 0."""


class NationView(Struct, frozen=True, kw_only=True):
    """What everyone knows of a nation."""

    seat: Seat
    """Its player's seat, by which actions and events name the nation."""
    sheet: Sheet | None
    """Null until the nation is founded."""
    rolled: Stats
    """What the dice gave it when it entered the game. These never change."""
    stats: Stats
    """The `rolled` ones with `technology` and `bonuses` added, and never below 0."""
    technology: list[Level]
    """An entry for each core stat, even at level 0."""
    learned: tuple[str, ...]
    """The names of the settings' `technologies` that it has."""
    bonuses: tuple[Bonus, ...]
    """Those in force, from the referee or from finished projects."""
    fleet: list[RatedShip]
    """Its ships, in order of `id`. Empty until it is founded, and once it is out."""
    fleet_bp: int
    """The build points of all its ships, damaged or not."""
    score: int
    """`fleet_bp` with the points for research. Those for a colony site are secret until the end."""
    active: bool
    """False while it is frozen: it is not waited for or raided, and neither earns nor pays."""
    out: bool
    """It has resigned or lost its last ship, and can no longer act."""

    def level(self, stat: CoreStat) -> int:
        return next(each.level for each in self.technology if each.stat == stat)

    @property
    def ships(self) -> list[Ship]:
        return [each.ship for each in self.fleet]


class RollBonuses(Struct, frozen=True):
    """The bonuses that a kind of roll would get now."""

    roll: Effect
    """The kind of task: one of the three harvests, `research`, `scout` or `raid`."""
    modifiers: tuple[Modifier, ...]
    """From the nation's ships, deposits and bonuses. Empty if there are none."""


class Books(Struct, frozen=True, kw_only=True):
    """A nation's own records, which only it and the referee see."""

    seat: Seat
    """The nation that keeps them."""
    account: str
    """What the ledger's postings call its hold."""
    hold: Goods
    """What it has now. That can exceed `storage` until the end of the turn."""
    storage: int
    """The units of goods that its ships can keep, with some reserved for water and for fuel. What
    does not fit is dropped at the end of a turn.
    """
    income: Goods
    """What its present Mining and Refinery ships make at the end of each active turn."""
    upkeep: Goods
    """The water and fuel that its present fleet uses at the end of each active turn."""
    action_dice: int
    """How many a turn's tasks and builds can share now. Sealed orders do not lower it."""
    roll_bonuses: list[RollBonuses]
    """An entry for each kind of task that is rolled for."""
    escorted: bool
    """It runs no risk of pirates, thanks to its own warship or a hired escort. A frozen nation's
    warships do not count.
    """
    yards: int
    """The Shipyards that it can use, which counts those hired, and not those lent."""
    projects: list[Project]
    """All that it can research: each core stat, technologies, and the referee's projects."""
    builds: tuple[Build, ...]
    """Its queue, in the order in which the yards take it. `scrap` counts places here from 1."""
    deposits: tuple[Deposit, ...]
    """The resource sites that its scouts have found, and its harvests have not used up."""
    sites: tuple[Site, ...]
    """The colony sites that only it can claim. The view's own `sites` are the common ones."""
    orders: Orders | None
    """What it has sealed for this turn. Null until it has, and while it is frozen."""
    raids_from: int
    """The first turn in which it can raid another nation, after any truce and rest."""


class TradeView(Struct, frozen=True):
    """A trade, and whether it could be carried out."""

    trade: Trade
    """The newest offer from one seat to another."""
    faults: list[str]
    """In words, what would stop it now. Only a nation's own view checks its hold and lent yards, so
    an empty list is no promise. Always empty once it is closed.
    """


class SideView(Struct, frozen=True):
    """One of the two parties to a battle."""

    role: Role
    """What the battle's events call this `side`."""
    party: Party
    """A nation's seat, or an NPC fleet's name."""
    declares: bool
    """It chooses its forces. An NPC fleet or a surprised defender fights with everything."""
    declared: DeclareForces | None
    """Its sealed choice, which only it and the referee see. Null for others, before it has chosen,
    and once the fighting begins.
    """
    forces: Side | None
    """Its ships as they now stand, which both sides see. Null until the fighting begins."""


class BattleView(Struct, frozen=True):
    """A battle that the viewer can see."""

    id: str
    """What events give as their `battle`. The same attacker and defender get it again later."""
    stage: Literal["queued", "declaring", "fighting"]
    """Forces are chosen in `declaring`, and commanded in `fighting`. A `queued` battle waits for a
    party that is in another, and only the referee sees it.
    """
    surprised: bool
    """The defender fights with every ship, starts out of formation, and goes second."""
    round: int
    """The battle's own, from 1, in which each side has a turn. It is 0 until the fighting."""
    to_act: Role | None
    """The side that is to command. Null until the fighting begins."""
    awaiting: tuple[Party, ...]
    """The seats yet to choose forces, or the party that is to command. An NPC fleet's name means
    the referee.
    """
    sides: list[SideView]
    """Always two: the attacker, then the defender."""

    def side_of(self, party: Party | None) -> SideView:
        return next(side for side in self.sides if side.party == party)

    def as_fought(self) -> Battle:
        attacker, defender = self.sides
        sides = {side.role: side.forces for side in self.sides if side.forces}
        return Battle(
            attacker.party, defender.party, self.surprised, self.stage, {}, sides, self.round
        )


class View(Struct, frozen=True, kw_only=True, tag_field="ruleset", tag="builder"):
    """The game as one viewer knows it. The referee sees everything."""

    settings: Settings
    """The house rules in force, with any amendments."""
    you: Seat | None
    """The viewer's seat. Null for a spectator or the referee, and before the start."""
    refereed: bool
    """The campaign has a referee, and so a defender need not commit a warship."""
    is_referee: bool
    """The viewer is the referee, and so has every nation's secrets here."""
    stage: Stage
    """Nations are founded in `setup`, and seal each turn's `orders`. The game stays in `resolving`
    only while the turn's battles are fought, or it waits for a ruling.
    """
    turn: int
    """From 1. It is 0 in the lobby and in set-up."""
    awaiting: tuple[Seat, ...]
    """The seats yet to found a nation or seal orders, or to act in one of these `battles`."""
    nations: list[NationView]
    """Every one, including those that are out or not yet founded."""
    books: list[Books]
    """The viewer's own, or every nation's for the referee. Empty for a spectator."""
    npcs: list[Npc]
    """The fleets in play that the viewer has met, or all for the referee."""
    trades: list[TradeView]
    """The viewer's, or all for the referee. A closed one is kept only in the turn of its offer."""
    leases: list[Lease]
    """Those running in which the viewer is lender or hirer, or all for the referee."""
    battles: list[BattleView]
    """The one that the viewer is in, if any. The referee has all, even those that are queued."""
    titan: tables.Hull | None
    """The Titan's hull. Null until the referee defines it."""
    banned: tuple[str, ...]
    """The words and phrases that no sheet may mention, oldest first."""
    sites: tuple[Site, ...]
    """The colony sites that the referee has added for all. The house adds its own only as the
    claims are made, and they are never listed here.
    """
    colonies: tuple[Colony, ...]
    """In the order claimed, so the winner's is first. Empty until the game ends."""
    outcome: GameEnded | None
    """Null until the game ends."""
    attempts: list[Attempted]
    """The viewer's tasks in their own words that await a ruling, or all for the referee."""
    deals: list[Deal]
    """The NPCs' open offers to the viewer, or all for the referee."""
    endgame: Endgame | None
    """How far the referee's endgame has got. Null if the claims go by score."""
    awaits_ruling: bool
    """The turn waits for the referee to rule on a task, or to rank the claims."""

    @property
    def catalogue(self) -> Catalogue:
        return Catalogue(self.settings, self.titan)

    def nation(self, seat: Seat | None) -> NationView:
        return next(each for each in self.nations if each.seat == seat)


def view(state: Exodus, viewer: Viewer) -> View:
    def knows(*seats: Seat) -> bool:
        return viewer == REFEREE or viewer in seats

    you = viewer if isinstance(viewer, int) else None
    seen = [b for b in state.battles.values() if knows(*(() if b.stage == "queued" else b.seats))]
    met = state.npcs if viewer == REFEREE else state.nations[you].contacts if you else ()
    return View(
        settings=state.settings,
        you=you,
        refereed=state.refereed,
        is_referee=viewer == REFEREE,
        stage=state.stage,
        turn=state.turn,
        awaiting=turns.awaiting(state, seen),
        nations=[_nation(state.settings, nation) for nation in state.nations.values()],
        books=[_books(state, each) for each in state.nations.values() if knows(each.seat)],
        npcs=[state.npcs[name] for name in met],
        trades=[
            TradeView(
                trade, [] if trade.status == "closed" else trades.faults_known_to(state, trade, you)
            )
            for key, trade in sorted(state.trades.items())
            if knows(*key) and (trade.status != "closed" or trade.turn == state.turn)
        ],
        leases=[lease for lease in state.leases if knows(lease.lender, lease.hirer)],
        battles=[_battle(battle, viewer) for battle in seen],
        titan=state.titan,
        banned=state.banned,
        sites=state.sites,
        colonies=state.colonies,
        outcome=state.outcome,
        attempts=[each for each in state.attempts if knows(each.seat)],
        deals=[each for each in state.deals if knows(each.to)],
        endgame=state.endgame,
        awaits_ruling=turns.awaits_ruling(state),
    )


def _nation(settings: Settings, nation: Nation) -> NationView:
    core = nation.stats
    return NationView(
        seat=nation.seat,
        sheet=nation.sheet,
        rolled=nation.rolled,
        stats=core,
        technology=[Level(stat, nation.technology.get(stat, 0)) for stat in tables.CORE_STATS],
        learned=nation.learned,
        bonuses=nation.bonuses,
        fleet=[RatedShip(ship, stats_of(ship.hull, core)) for ship in nation.ships.values()],
        fleet_bp=nation.fleet_bp,
        score=claims.open_score(settings, nation),
        active=nation.active,
        out=nation.out,
    )


def _books(state: Exodus, nation: Nation) -> Books:
    settings = state.settings
    return Books(
        seat=nation.seat,
        account=nation.account,
        hold=nation.hold,
        storage=holds.storage(nation),
        income=holds.income(nation),
        upkeep=holds.upkeep(settings, nation),
        action_dice=action_dice(nation),
        roll_bonuses=[RollBonuses(roll, tasks.modifiers(settings, nation, roll)) for roll in ROLLS],
        escorted=npcs.is_escorted(state, nation),
        yards=yards.yards(state, nation.seat),
        projects=list(projects_of(settings, nation).values()),
        builds=nation.builds,
        deposits=nation.deposits,
        sites=nation.sites,
        orders=nation.orders,
        raids_from=raids.first_turn(settings, nation),
    )


def _battle(battle: Battle, viewer: Viewer) -> BattleView:
    sides = [
        SideView(
            role,
            battle.party(role),
            battles.declares(battle, role),
            battle.declared.get(role) if _commands(battle, role, viewer) else None,
            battle.sides.get(role),
        )
        for role in ROLES
    ]
    awaited = battles.awaited(battle)
    return BattleView(
        battle.id, battle.stage, battle.surprised, battle.round, battle.to_act, awaited, sides
    )


def _commands(battle: Battle, role: Role, viewer: Viewer) -> bool:
    return viewer == REFEREE or (isinstance(viewer, int) and viewer == battle.party(role))


def ledger(seen: View) -> Ledger:
    colonies = (
        LedgerRow(id=n, name=each.site.name, owner=each.seat, values={"value": each.site.value})
        for n, each in enumerate(seen.colonies, start=1)
    )
    stocks = (
        LedgerRow(
            name="Hold",
            owner=books.seat,
            account=books.account,
            stocks={resource: books.hold[resource] for resource in tables.RESOURCES},
            values={"storage": books.storage},
        )
        for books in seen.books
    )
    return Ledger(tables.RESOURCES, tuple(colonies), tuple(stocks), measures=("value", "storage"))

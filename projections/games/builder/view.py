"""Every nation's sheet and fleet, and the viewer's own books, trades and battle."""

from typing import Literal

from msgspec import Struct

from domain.campaign.ruleset.play import GameEnded
from domain.campaign.types import REFEREE, Seat, Viewer
from domain.games.builder import battles, holds, npcs, tables, tasks, trades, turns, yards
from domain.games.builder.actions import DeclareForces, Orders
from domain.games.builder.orders import action_dice
from domain.games.builder.parts import Bonus, CoreStat, Effect, Goods, Party, Sheet, Stats
from domain.games.builder.settings import Settings
from domain.games.builder.ships import stats_of
from domain.games.builder.state import (
    ROLES,
    Battle,
    Build,
    Colony,
    Deposit,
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
    stats: Stats


class Level(Struct, frozen=True):
    """How far a stat has been researched."""

    stat: CoreStat
    level: int


class NationView(Struct, frozen=True, kw_only=True):
    """What everyone knows. `stats` are the `rolled` ones with `technology` and `bonuses` added."""

    seat: Seat
    sheet: Sheet | None
    rolled: Stats
    stats: Stats
    technology: list[Level]
    bonuses: tuple[Bonus, ...]
    fleet: list[RatedShip]
    fleet_bp: int
    active: bool
    out: bool

    def level(self, stat: CoreStat) -> int:
        return next(each.level for each in self.technology if each.stat == stat)

    @property
    def ships(self) -> list[Ship]:
        return [each.ship for each in self.fleet]


class RollBonuses(Struct, frozen=True):
    """The bonuses that a kind of roll would get now."""

    roll: Effect
    modifiers: tuple[Modifier, ...]


class Books(Struct, frozen=True, kw_only=True):
    """A nation's own records. `yards` counts those hired, and not those lent."""

    seat: Seat
    account: str
    hold: Goods
    storage: int
    income: Goods
    upkeep: Goods
    action_dice: int
    roll_bonuses: list[RollBonuses]
    escorted: bool
    yards: int
    projects: list[Project]
    builds: tuple[Build, ...]
    deposits: tuple[Deposit, ...]
    sites: tuple[Site, ...]
    orders: Orders | None


class TradeView(Struct, frozen=True):
    """`faults` are what the viewer can tell would stop it now."""

    trade: Trade
    faults: list[str]


class SideView(Struct, frozen=True):
    """`declared` is null for the other side's forces, until `forces` shows both."""

    role: Role
    party: Party
    declares: bool
    declared: DeclareForces | None
    forces: Side | None


class BattleView(Struct, frozen=True):
    """A battle that the viewer can see."""

    id: str
    stage: Literal["queued", "declaring", "fighting"]
    surprised: bool
    round: int
    to_act: Role | None
    awaiting: tuple[Party, ...]
    sides: list[SideView]

    def side_of(self, party: Party | None) -> SideView:
        return next(side for side in self.sides if side.party == party)

    def as_fought(self) -> Battle:
        attacker, defender = self.sides
        sides = {side.role: side.forces for side in self.sides if side.forces}
        return Battle(
            attacker.party, defender.party, self.surprised, self.stage, {}, sides, self.round
        )


class View(Struct, frozen=True, kw_only=True, tag_field="ruleset", tag="builder"):
    """`books`, `npcs`, `trades`, `leases` and `battles` are the viewer's. A referee has all."""

    settings: Settings
    you: Seat | None
    refereed: bool
    is_referee: bool
    stage: Stage
    turn: int
    awaiting: tuple[Seat, ...]
    nations: list[NationView]
    books: list[Books]
    npcs: list[Npc]
    trades: list[TradeView]
    leases: list[Lease]
    battles: list[BattleView]
    titan: tables.Hull | None
    banned: tuple[str, ...]
    sites: tuple[Site, ...]
    colonies: tuple[Colony, ...]
    outcome: GameEnded | None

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
        nations=[_nation(nation) for nation in state.nations.values()],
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
    )


def _nation(nation: Nation) -> NationView:
    core = nation.stats
    return NationView(
        seat=nation.seat,
        sheet=nation.sheet,
        rolled=nation.rolled,
        stats=core,
        technology=[Level(stat, nation.technology.get(stat, 0)) for stat in tables.CORE_STATS],
        bonuses=nation.bonuses,
        fleet=[RatedShip(ship, stats_of(ship.hull, core)) for ship in nation.ships.values()],
        fleet_bp=nation.fleet_bp,
        active=nation.active,
        out=nation.out,
    )


def _books(state: Exodus, nation: Nation) -> Books:
    core = {str(stat): Project(stat, 0, tables.RESEARCH_NEEDED) for stat in tables.CORE_STATS}
    return Books(
        seat=nation.seat,
        account=nation.account,
        hold=nation.hold,
        storage=holds.storage(nation),
        income=holds.income(nation),
        upkeep=holds.upkeep(nation),
        action_dice=action_dice(nation),
        roll_bonuses=[RollBonuses(roll, tasks.modifiers(nation, roll)) for roll in ROLLS],
        escorted=npcs.is_escorted(state, nation),
        yards=yards.yards(state, nation.seat),
        projects=list((core | nation.projects).values()),
        builds=nation.builds,
        deposits=nation.deposits,
        sites=nation.sites,
        orders=nation.orders,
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

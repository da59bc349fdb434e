"""A seat's notebook, or the referee's index box."""

from typing import Literal

from msgspec import Struct

from domain.campaign.ruleset.play import GameEnded
from domain.campaign.types import REFEREE, Seat, Viewer
from domain.games.jump import reports, tables, turns
from domain.games.jump.actions import Orders, Retreat
from domain.games.jump.battles import can_leave, field_of
from domain.games.jump.economy import full_upkeep, income
from domain.games.jump.settings import Settings
from domain.games.jump.state import (
    Appeal,
    Battle,
    Card,
    Empire,
    Galaxy,
    Gift,
    Hull,
    Keel,
    Page,
    Report,
    Route,
    Ship,
    Stage,
)
from projections.ledger.balances import Ledger, LedgerRow


class Rival(Struct, frozen=True):
    """What everyone knows of a seat."""

    seat: Seat
    """Its number at the table, from 1."""
    race: str | None
    """One of the settings' `races`. Null until it has founded its empire."""
    out: bool
    """It has resigned, or been left with no colony and no ship."""


class Books(Struct, frozen=True, kw_only=True):
    """An empire's own records, which only it and the referee see."""

    seat: Seat
    """Whose empire it is."""
    homeworld: int
    """The number of the system where it started, even if it has since lost that colony."""
    account: str
    """The name of its treasury in the ledger, and in a `posted` event's `from` or `to`."""
    treasury: int
    """Its money, in points. Nothing is taken for sealed orders until they are carried out."""
    treasury_eu: float
    """The same sum as `treasury`, in EU, so it may have a fraction."""
    income: int
    """The points that its colonies would now earn in an economic turn. Occupied ones earn none."""
    upkeep: int
    """The points that its ships in service would now cost in an economic turn."""
    ships: list[Ship]
    """Those in service. Ones still being built are in `keels`."""
    keels: tuple[Keel, ...]
    """Ships paid for and not yet in service, oldest first."""
    notebook: list[Page]
    """A page for each system that it has seen or been shown, in order of number."""
    routes: list[Route]
    """The links that its own ships have taken. A two-way link has an entry from each end."""
    peace_with: tuple[Seat, ...]
    """The seats that it has declared peace with. Peace holds with those also in `peace_from`."""
    peace_from: list[Seat]
    """The seats that have declared peace with it, whether or not it has done the same."""
    retreat: Retreat
    """When its ships leave a battle that dice settle. `outgunned` is when their enemies have more
    points left. A change in sealed `orders` shows once the turn resolves.
    """
    orders: Orders | None
    """What it has sealed for this turn, kept while the turn resolves. Null until it seals any."""
    barred: tuple[tables.Category, ...] | None = None
    """While the turn waits for its held builds: the classes that it cannot lay down. Else null."""


class SideView(Struct, frozen=True):
    """One side of a battle that awaits its result."""

    seat: Seat | None
    """Whose ships they are. Null for neutrals."""
    ships: list[Hull]
    """As the battle was joined. Everyone in it sees them in full, not only by category."""
    cornered: list[int]
    """The `id`s of those that cannot retreat: they cannot jump, have no way out, or are neutral."""
    enemies: list[Seat | None]
    """The `seat` of each side that this one is at war with, where null is the neutrals."""


class BattleView(Struct, frozen=True):
    """A battle that awaits its result."""

    id: str
    """What actions and events give as `battle`. A later turn's battle may have the same one."""
    system: int | None
    """The number of the system where it is fought. Null for a stand-in or a juror."""
    sides: list[SideView]
    """Any neutrals come first. A seat that has since resigned is left out."""
    stand_in: Seat | None
    """A seat from outside the battle that answers for the neutrals. Null if no seat does."""
    report: Report | None
    """The result that awaits agreement. Null if none was made, or it was set aside for dice."""
    awaiting: tuple[Seat, ...]
    """The seats yet to agree to the `report` or, with none, to report or leave it to the dice.
    Empty once it is `linked`.
    """
    awaits_referee: bool
    """There is a `report`, and it needs the referee's word: on appeal, or for the neutrals."""
    left_to_dice: tuple[Seat, ...]
    """The seats that would let dice settle it, which takes them all. A report empties this."""
    linked: Literal["open", "begun"] | None
    """`open` once it has a campaign of its own, which the outer view's `battles` names, and `begun`
    once it is too late to leave it to the dice. Null if it has none.
    """
    appeal: Appeal | None = None
    """Who settles it, now that its `report` has been contested or left unanswered."""
    rival_report: Report | None = None
    """Another side's earlier report. On `appeal`, either can be upheld."""

    @property
    def jury(self) -> tuple[Seat, ...]:
        return self.appeal.jury if self.appeal else ()

    def reports_for(self, seat: Seat | None) -> list[Report]:
        """Those that it could confirm, where None is the referee."""
        judges = self.appeal and (seat is None or seat in self.jury)
        return [each for each in (self.report, self.rival_report if judges else None) if each]


class View(Struct, frozen=True, kw_only=True, tag_field="ruleset", tag="jump"):
    """The galaxy as one viewer knows it."""

    settings: Settings
    """The house rules now in force, with any amendments."""
    you: Seat | None
    """The viewer's seat. Null for the referee and spectators."""
    stage: Stage
    """Empires are founded in `setup`, and seal each turn's orders in `orders`. It stays at
    `resolving` only while a battle, perhaps unknown to the viewer, awaits its result. It is
    `building` only while a seat that held back its builds is awaited.
    """
    turn: int
    """From 1, and 0 until set-up is over. All seats act in each, so it is also the round."""
    economic_turn: bool
    """Whether this turn ends with income, upkeep and building."""
    awaiting: tuple[Seat, ...]
    """The seats yet to found an empire, seal orders, or answer in a battle that the viewer knows
    of. So it can be empty while the game waits.
    """
    seats: list[Rival]
    """Every empire, including the viewer's and those that are out. Empty in the lobby."""
    books: list[Books]
    """A seat has only its own, the referee everyone's, and a spectator none."""
    battles: list[BattleView]
    """Those awaiting a result that the viewer fights or stands in for. The referee has all."""
    index_box: list[Card] | None
    """The true card of every system found, in order of number. Null except for the referee."""
    outcome: GameEnded | None
    """Who won, and how. Null until the `stage` is `over`."""
    gifts: tuple[Gift, ...] = ()
    """Those on offer by the viewer or to it. The referee has all."""


def view(state: Galaxy, viewer: Viewer) -> View:
    battles = [b for b in state.battles if viewer in (REFEREE, *b.audience)]
    return View(
        settings=state.settings,
        you=viewer if isinstance(viewer, int) else None,
        stage=state.stage,
        turn=state.turn,
        economic_turn=tables.is_economic(state.turn),
        awaiting=turns.awaiting(state, battles),
        seats=[Rival(empire.seat, empire.race, empire.out) for empire in state.empires.values()],
        books=[_books(state, e) for e in state.empires.values() if viewer in (REFEREE, e.seat)],
        battles=[_battle(state, battle, viewer) for battle in sorted(battles, key=lambda b: b.id)],
        index_box=[state.cards[n] for n in sorted(state.cards)] if viewer == REFEREE else None,
        outcome=state.outcome,
        gifts=tuple(gift for pair, gift in state.gifts.items() if viewer in (REFEREE, *pair)),
    )


def _books(state: Galaxy, empire: Empire) -> Books:
    return Books(
        seat=empire.seat,
        homeworld=empire.homeworld,
        account=empire.account,
        treasury=empire.treasury,
        treasury_eu=empire.treasury / tables.EU,
        income=income(empire),
        upkeep=full_upkeep(empire),
        ships=list(empire.ships.values()),
        keels=empire.keels,
        notebook=[empire.notebook[system] for system in sorted(empire.notebook)],
        routes=list(empire.routes.values()),
        peace_with=empire.peace_with,
        peace_from=[e.seat for e in state.empires.values() if empire.seat in e.peace_with],
        retreat=empire.retreat,
        orders=empire.orders,
        barred=empire.barred,
    )


def _battle(state: Galaxy, battle: Battle, viewer: Viewer) -> BattleView:
    field = field_of(state, battle)
    sides = [
        SideView(
            side,
            ships,
            cornered=[hull.id for hull in ships if not (side and can_leave(state, side, hull))],
            enemies=[other for other in field if state.at_war(side, other)],
        )
        for side, ships in field.items()
    ]
    awaiting = reports.awaited(state, battle)
    return BattleView(
        id=battle.id,
        system=battle.system if viewer in (REFEREE, *battle.fighters) else None,
        sides=sides,
        stand_in=battle.stand_in,
        report=battle.report,
        awaiting=awaiting,
        awaits_referee=reports.awaits_referee(state, battle),
        left_to_dice=battle.left_to_dice,
        linked=battle.linked,
        appeal=battle.appeal,
        rival_report=battle.rival_report,
    )


def _dated(page: Page) -> int | None:
    return page.seen_turn if page.card_turn is None else page.card_turn


def ledger(seen: View) -> Ledger:
    known: list[Card] | list[Page] = seen.index_box or [p for b in seen.books for p in b.notebook]
    planets = (
        LedgerRow(
            id=card.system,
            name=card.name or f"System {card.system}",
            owner=card.owner,
            values={} if card.eu is None else {"eu": card.eu},
            facilities=("starport",) if card.starport else (),
            as_of_turn=_dated(card) if isinstance(card, Page) else None,
        )
        for card in known
    )
    treasuries = (
        LedgerRow(
            name="Treasury",
            owner=books.seat,
            account=books.account,
            stocks={"points": books.treasury},
            values={"eu": books.treasury_eu},
        )
        for books in seen.books
    )
    return Ledger(("points",), tuple(planets), tuple(treasuries), measures=("eu",))

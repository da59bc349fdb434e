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
    Battle,
    Card,
    Empire,
    Galaxy,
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
    race: str | None
    out: bool


class Books(Struct, frozen=True, kw_only=True):
    """An empire's own records. Money is in points, 50 to the EU, except for `treasury_eu`."""

    seat: Seat
    homeworld: int
    account: str
    treasury: int
    treasury_eu: float
    income: int
    upkeep: int
    ships: list[Ship]
    keels: tuple[Keel, ...]
    notebook: list[Page]
    routes: list[Route]
    peace_with: tuple[Seat, ...]
    peace_from: list[Seat]
    retreat: Retreat
    orders: Orders | None


class SideView(Struct, frozen=True):
    """`seat` is null for neutrals. The `cornered` ships cannot retreat."""

    seat: Seat | None
    ships: list[Hull]
    cornered: list[int]
    enemies: list[Seat | None]


class BattleView(Struct, frozen=True):
    """A battle that awaits its result. Whoever only stands in for neutrals is not told where.

    Once it is `linked`, it is fought in a campaign that the outer view's `battles` names.
    """

    id: str
    system: int | None
    sides: list[SideView]
    stand_in: Seat | None
    report: Report | None
    awaiting: tuple[Seat, ...]
    awaits_referee: bool
    left_to_dice: tuple[Seat, ...]
    linked: Literal["open", "begun"] | None


class View(Struct, frozen=True, kw_only=True, tag_field="ruleset", tag="jump"):
    """`books` has the viewer's own, or everyone's for the referee, who alone has `index_box`."""

    settings: Settings
    you: Seat | None
    stage: Stage
    turn: int
    economic_turn: bool
    awaiting: tuple[Seat, ...]
    seats: list[Rival]
    books: list[Books]
    battles: list[BattleView]
    index_box: list[Card] | None
    outcome: GameEnded | None


def view(state: Galaxy, viewer: Viewer) -> View:
    battles = [b for b in state.battles if viewer in (REFEREE, *b.parties)]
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
        system=None if viewer == battle.stand_in else battle.system,
        sides=sides,
        stand_in=battle.stand_in,
        report=battle.report,
        awaiting=awaiting,
        awaits_referee=battle.report is not None and reports.needs_referee(state, battle),
        left_to_dice=battle.left_to_dice,
        linked=battle.linked,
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

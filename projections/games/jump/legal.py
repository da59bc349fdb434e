"""What a seat or the referee can do now. Orders are too many to list, so they come as forms."""

from collections.abc import Iterator
from typing import get_args

from msgspec import Struct

from domain.campaign.ruleset.play import Pass, Resign
from domain.campaign.types import Seat
from domain.games.jump import actions as act
from domain.games.jump import tables
from domain.games.jump.orders import least_colony_cost
from domain.games.jump.referee import MOST_NOTES
from domain.games.jump.settings import Design
from domain.games.jump.setup import default_founding
from domain.games.jump.state import Card, Page
from projections.game import LegalActions
from projections.games.jump.view import Books, SideView, View


class FoundForm(Struct, frozen=True, tag="jump.found"):
    """One of the `races`, and any `designs` that cost up to `budget` points together."""

    races: tuple[str, ...]
    designs: tuple[Design, ...]
    budget: int


class ExitChoice(Struct, frozen=True):
    """`onward` are the jump points at the far end. If `to` is null, go on only by `unexplored`."""

    exit: int
    to: int | None
    onward: list[int]


class Anchorage(Struct, frozen=True):
    """The ships in one system, which orders can split as they like. The `fixed` cannot jump.

    `colony_cost` is the least that colonizing here could cost, or null at an own colony.
    """

    system: int
    ships: list[int]
    fixed: list[int]
    exits: list[ExitChoice]
    colony_cost: int | None


class OrdersForm(Struct, frozen=True, kw_only=True, tag="jump.orders"):
    """Colonies where ships already stand, and starports, are paid from `treasury`.

    On an economic turn, builds at the `yards` are paid from what is left, plus `income`, less
    `upkeep`. On other turns `yards` is empty. All sums are in points.
    """

    anchorages: list[Anchorage]
    starport_sites: list[int]
    starport_cost: int
    treasury: int
    income: int
    upkeep: int
    yards: list[int]
    designs: tuple[Design, ...]
    rivals: list[Seat]


class NameForm(Struct, frozen=True, tag="jump.name_system"):
    """Any of these, with a `name`."""

    systems: list[int]


class DiscloseForm(Struct, frozen=True, tag="jump.disclose"):
    """Any of the `systems`, to any of the `seats`."""

    systems: list[int]
    seats: list[Seat]


class ReportForm(Struct, frozen=True, tag="jump.report_battle"):
    """Losses and retreats must leave no side facing one of its `enemies`."""

    battle: str
    sides: list[SideView]


class NoteForm(Struct, frozen=True, tag="jump.add_note"):
    """Any of these, with a `text`."""

    systems: list[int]


class CorrectionForm(Struct, frozen=True, tag="jump.correct"):
    """What a correction can name. Neutrals and ships `in_battle` must be left alone."""

    systems: list[int]
    in_battle: list[int]
    seats: list[Seat]
    races: tuple[str, ...]
    designs: tuple[Design, ...]


Form = FoundForm | OrdersForm | NameForm | DiscloseForm | ReportForm | NoteForm | CorrectionForm
FORMS: tuple[type[Struct], ...] = get_args(Form)


def legal_actions(view: View) -> LegalActions:
    """A seat that has committed keeps its forms, since it may still change its orders."""
    if view.index_box is not None:
        return LegalActions.of(_for_the_referee(view, view.index_box), FORMS)
    if view.you is None or any(each.out for each in view.seats if each.seat == view.you):
        return LegalActions()
    last: list[act.Action] = [Pass(), Resign()] if view.you in view.awaiting else []
    return LegalActions.of([*_for_a_seat(view, view.books[0]), *last], FORMS)


def _for_a_seat(view: View, books: Books) -> Iterator[act.Action | Form]:
    if is_unfounded(view):
        yield FoundForm(view.settings.races, view.settings.ships, books.treasury)
        yield default_founding(view.settings, books.treasury)
        return
    rivals = [each.seat for each in view.seats if not each.out and each.seat != books.seat]
    if view.stage == "orders":
        yield orders_form(view, books, rivals)
    for battle in view.battles if view.settings.battles == "reported" else ():
        yield ReportForm(battle.id, battle.sides)
        if battle.report and books.seat in battle.awaiting:
            yield act.ConfirmBattle(battle.id, battle.report.number)
    for battle in view.battles:
        if battle.linked != "begun" and books.seat not in battle.left_to_dice:
            yield act.LeaveToDice(battle.id)
    if unnamed := [p.system for p in books.notebook if p.discoverer == books.seat and not p.name]:
        yield NameForm(unnamed)
    yield DiscloseForm([page.system for page in books.notebook], rivals)


def is_unfounded(view: View) -> bool:
    return any(each.seat == view.you and each.race is None for each in view.seats)


def orders_form(view: View, books: Books, rivals: list[Seat]) -> OrdersForm:
    pages = {page.system: page for page in books.notebook}
    leads_to = {(route.system, route.exit): route.to for route in books.routes}

    def exits(page: Page) -> list[int]:
        return list(range(1, page.jump_points + 1))

    def anchorage(page: Page) -> Anchorage:
        hulls = [ship.hull for ship in books.ships if ship.system == page.system]
        ends = {number: leads_to.get((page.system, number)) for number in exits(page)}
        return Anchorage(
            page.system,
            ships=[hull.id for hull in hulls if hull.jumps],
            fixed=[hull.id for hull in hulls if not hull.jumps],
            exits=[ExitChoice(n, to, exits(pages[to]) if to else []) for n, to in ends.items()],
            colony_cost=None if page.owner == books.seat else least_colony_cost(page),
        )

    colonies = [page for page in books.notebook if page.owner == books.seat]
    return OrdersForm(
        anchorages=[anchorage(pages[n]) for n in sorted({ship.system for ship in books.ships})],
        starport_sites=[page.system for page in colonies if not page.yard],
        starport_cost=tables.STARPORT_COST,
        treasury=books.treasury,
        income=books.income,
        upkeep=books.upkeep,
        yards=[page.system for page in colonies if page.yard and view.economic_turn],
        designs=view.settings.ships,
        rivals=rivals,
    )


def _for_the_referee(view: View, cards: list[Card]) -> Iterator[act.Action | Form]:
    for battle in view.battles:
        yield ReportForm(battle.id, battle.sides)
        if battle.report:
            yield act.ConfirmBattle(battle.id, battle.report.number)
    yield NoteForm([card.system for card in cards if len(card.notes) < MOST_NOTES])
    yield CorrectionForm(
        systems=[card.system for card in cards],
        in_battle=[battle.system for battle in view.battles if battle.system],
        seats=[each.seat for each in view.seats if not each.out],
        races=view.settings.races,
        designs=view.settings.ships,
    )

"""What a seat or the referee can do now. Orders are too many to list, so they come as forms."""

from collections.abc import Iterator
from typing import get_args

from msgspec import Struct

from domain.campaign.ruleset.play import Pass, Resign
from domain.campaign.types import Seat
from domain.games.jump import actions as act
from domain.games.jump import tables
from domain.games.jump.cards import may_disclose
from domain.games.jump.orders import least_colony_cost
from domain.games.jump.referee import MOST_NOTES
from domain.games.jump.settings import Design
from domain.games.jump.setup import default_founding
from domain.games.jump.state import Card, Page
from projections.game import LegalActions
from projections.games.jump.view import Books, SideView, View


class FoundForm(Struct, frozen=True, tag="jump.found"):
    """The choices for founding an empire."""

    races: tuple[str, ...]
    """Choose one. None gives an advantage, and another seat may have it too."""
    designs: tuple[Design, ...]
    """The ship list. Any number of each can be bought, by its `kind`, within the `budget`."""
    budget: int
    """The most points that the ships can cost together. What is not spent is kept."""


class ExitChoice(Struct, frozen=True):
    """A jump point that a fleet can take first, and where it could go from there."""

    exit: int
    """The jump point's number in the anchorage's system, from 1."""
    to: int | None
    """The system at the far end. Null if you have not explored it: go on only by `unexplored`."""
    onward: list[int]
    """The numbers of the jump points at the far end, for a second jump. Empty if `to` is null."""


class Anchorage(Struct, frozen=True):
    """Your ships in one system, which orders can split as they like."""

    system: int
    """The number of its page in your notebook."""
    ships: list[int]
    """The `id`s of those that can jump. The rest are in `fixed`."""
    fixed: list[int]
    """The `id`s of those that cannot jump. They can still colonize where they are."""
    exits: list[ExitChoice]
    """Every jump point here, explored or not, in order of number."""
    colony_cost: int | None
    """The fewest points that settling or conquering here could cost. Null at your own colony."""


class OrdersForm(Struct, frozen=True, kw_only=True, tag="jump.orders"):
    """What this turn's orders can name and spend, whatever has been sealed already."""

    anchorages: list[Anchorage]
    """One for each system where you have ships, in order of number."""
    starport_sites: list[int]
    """The numbers of your colonies that are not yards yet."""
    starport_cost: int
    """In points, for each one."""
    treasury: int
    """The points that must cover starports, and colonies where ships already stand."""
    income: int
    """The points that an economic turn adds to what is left of `treasury`, in time for builds. It
    is given on other turns too, but not paid.
    """
    upkeep: int
    """The points that an economic turn takes before builds are paid for. It is given on other turns
    too, but not charged.
    """
    yards: list[int]
    """The numbers of the colonies that can build, as can one whose starport is in the same orders.
    Empty unless it is an economic turn.
    """
    designs: tuple[Design, ...]
    """The ship list, whose `kind`s the `builds` name."""
    rivals: list[Seat]
    """The other seats still in the game, for `peace_with`."""


class LayDownForm(Struct, frozen=True, tag="jump.lay_down"):
    """What the builds that a seat held back can name and spend."""

    treasury: int
    """The most points that they can cost together."""
    yards: list[int]
    """The numbers of the colonies that can build."""
    designs: tuple[Design, ...]
    """The ship list, without the classes that upkeep has just cost the seat."""


class NameForm(Struct, frozen=True, tag="jump.name_system"):
    """The choices for naming a system."""

    systems: list[int]
    """The numbers of those that you discovered and have not named. Send one, with a `name`."""


class DiscloseForm(Struct, frozen=True, tag="jump.disclose"):
    """The choices for showing another seat a card."""

    systems: list[int]
    """The numbers of the pages that you can show. Send one as `system`."""
    seats: list[Seat]
    """The other seats still in the game. Send one as `to`."""


class ReportForm(Struct, frozen=True, tag="jump.report_battle"):
    """What a report of one battle can name."""

    battle: str
    """The `id` of one of the view's `battles`, to send back as it is."""
    sides: list[SideView]
    """Losses and retreats must leave none of these facing one of its `enemies`."""


class NoteForm(Struct, frozen=True, tag="jump.add_note"):
    """The choices for the referee's note on a card."""

    systems: list[int]
    """The numbers of the cards that have room for another. Send one, with a `text`."""


class CorrectionForm(Struct, frozen=True, tag="jump.correct"):
    """What a correction can name."""

    systems: list[int]
    """The number of every card in the `index_box`."""
    in_battle: list[int]
    """The systems where a battle waits. Their neutrals cannot be set, nor ships there moved."""
    seats: list[Seat]
    """Those still in the game, for a `seat` or an `owner`."""
    races: tuple[str, ...]
    """What a neutral fleet's `race` can be."""
    designs: tuple[Design, ...]
    """The ship list, for the `kind` of a granted ship or of neutrals."""


Form = (
    FoundForm
    | OrdersForm
    | NameForm
    | DiscloseForm
    | ReportForm
    | NoteForm
    | CorrectionForm
    | LayDownForm
)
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
    if books.barred is not None:
        yield lay_down_form(view, books)
    for battle in view.battles if view.settings.battles == "reported" else ():
        if not battle.appeal:
            yield ReportForm(battle.id, battle.sides)
        for report in battle.reports_for(books.seat) if books.seat in battle.awaiting else ():
            yield act.ConfirmBattle(battle.id, report.number)
    for gift in view.gifts:
        if gift.to == books.seat and view.stage != "resolving":
            yield act.AnswerGift(gift.seat, gift.to, gift.number, accept=True)
    for battle in view.battles:
        has_a_say = books.seat in battle.jury or not (
            battle.appeal or books.seat in battle.left_to_dice
        )
        if battle.linked != "begun" and has_a_say:
            yield act.LeaveToDice(battle.id)
    if unnamed := [p.system for p in books.notebook if p.discoverer == books.seat and not p.name]:
        yield NameForm(unnamed)
    if shown := [p.system for p in books.notebook if may_disclose(view.settings, books.seat, p)]:
        yield DiscloseForm(shown, rivals)


def lay_down_form(view: View, books: Books) -> LayDownForm:
    designs = (each for each in view.settings.ships if each.category not in (books.barred or ()))
    yards = [page.system for page in books.notebook if page.yard]
    return LayDownForm(books.treasury, yards, tuple(designs))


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
        yield from (act.ConfirmBattle(battle.id, each.number) for each in battle.reports_for(None))
    yield NoteForm([card.system for card in cards if len(card.notes) < MOST_NOTES])
    yield CorrectionForm(
        systems=[card.system for card in cards],
        in_battle=[battle.system for battle in view.battles if battle.system],
        seats=[each.seat for each in view.seats if not each.out],
        races=view.settings.races,
        designs=view.settings.ships,
    )

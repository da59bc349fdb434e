"""Naming a system, and showing a card to another seat."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.campaign.errors import Faults, about, require
from domain.campaign.types import Seat
from domain.games.jump import events as ev
from domain.games.jump.actions import Disclose, NameSystem
from domain.games.jump.errors import RuleError
from domain.games.jump.names import system_name
from domain.games.jump.orders import known_page, require_rival
from domain.games.jump.settings import Settings
from domain.games.jump.state import Empire, Galaxy, Page


def name_system(empire: Empire, action: NameSystem) -> Iterator[ev.Event]:
    with about("system"):
        page, name = known_page(empire, action.system), action.name.strip()
        remedy = "You can name a system that you are the first to reach."
        require(
            page.discoverer == empire.seat,
            RuleError.CANNOT_NAME,
            f"You did not discover {system_name(page)}. {remedy}",
        )
        require(
            page.name is None,
            RuleError.CANNOT_NAME,
            f"{system_name(page)} has its name for good. {remedy}",
        )

    yield ev.SystemNamed(empire.seat, page.system, name)
    yield ev.Surveyed((ev.NotebookEntry(empire.seat, replace(page, name=name)),))


def may_disclose(settings: Settings, seat: Seat, page: Page) -> bool:
    return page.owner in (None, seat) or settings.disclose == "anyone"


def disclose(state: Galaxy, empire: Empire, action: Disclose) -> Iterator[ev.Event]:
    with Faults() as faults:
        with faults.about("system"):
            page = known_page(empire, action.system)
            require(
                may_disclose(state.settings, empire.seat, page),
                RuleError.NOT_THE_OWNER,
                f"{system_name(page)} is another player's colony, and only its owner can disclose "
                "it. Choose a colony of yours, or a free system.",
            )
        with faults.about("to"):
            require_rival(action.to, [each.seat for each in state.survivors if each is not empire])

    shown = _copied(page, state.empires[action.to].notebook.get(page.system), state.turn, action.to)
    yield ev.Disclosed(empire.seat, action.to, page.system)
    yield ev.Surveyed((ev.NotebookEntry(action.to, shown),))


def _copied(page: Page, known: Page | None, turn: int, reader: int) -> Page:
    """Hearsay brings a card's facts up to date. It never touches what the reader saw of ships."""

    def dated(each: Page) -> int:
        return -1 if each.eu is None else turn if each.card_turn is None else each.card_turn

    if known is None:
        seen_turn = turn if page.seen_turn is None else page.seen_turn
        known = Page(system=page.system, jump_points=page.jump_points, seen_turn=seen_turn)
        known = replace(
            known, owner=None if page.owner == reader else page.owner, neutrals=page.neutrals
        )
    can_read_it = known.eu is not None and known.card_turn is None
    if can_read_it or page.eu is None or dated(page) < dated(known):
        return known
    # Nobody is told by hearsay who owns what it can see, or that a colony is still its own.
    saw_later = known.seen_turn is None or known.seen_turn > dated(page)
    return replace(
        known,
        card_turn=dated(page),
        owner=known.owner if saw_later or page.owner == reader else page.owner,
        name=page.name,
        discoverer=page.discoverer,
        eu=page.eu,
        starport=page.starport,
        notes=page.notes,
    )

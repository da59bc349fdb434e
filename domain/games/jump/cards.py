"""Naming a system, and showing a card to another seat."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.campaign.refusal import require
from domain.games.jump import events as ev
from domain.games.jump.actions import Disclose, NameSystem
from domain.games.jump.orders import known_page
from domain.games.jump.reasons import No
from domain.games.jump.state import Empire, Galaxy, Page


def name_system(empire: Empire, action: NameSystem) -> Iterator[ev.Event]:
    page, name = known_page(empire, action.system), action.name.strip()
    require(
        page.discoverer == empire.seat,
        No.CANNOT_NAME,
        f"You did not discover system {page.system}.",
    )
    require(page.name is None, No.CANNOT_NAME, f"System {page.system} is called {page.name}.")

    yield ev.SystemNamed(empire.seat, page.system, name)
    yield ev.Surveyed((ev.NotebookEntry(empire.seat, replace(page, name=name)),))


def disclose(state: Galaxy, empire: Empire, action: Disclose) -> Iterator[ev.Event]:
    page = known_page(empire, action.system)
    require(
        any(other.seat == action.to for other in state.survivors if other is not empire),
        No.UNKNOWN_SEAT,
        f"Seat {action.to} is not one of your rivals.",
    )

    shown = _copied(page, state.empires[action.to].notebook.get(page.system), state.turn, action.to)
    yield ev.Disclosed(empire.seat, action.to, page.system)
    yield ev.Surveyed((ev.NotebookEntry(action.to, shown),))


def _copied(page: Page, known: Page | None, turn: int, reader: int) -> Page:
    """The card, without the ships seen there. The newer of two pages wins where both can say."""

    def dated(each: Page) -> int:
        return turn if each.seen_turn is None else each.seen_turn

    known = known or Page(system=page.system, jump_points=page.jump_points, seen_turn=-1)
    if known.seen_turn is not None and known.seen_turn < dated(page):
        # Nobody is told by hearsay that a colony is still theirs.
        owner = known.owner if page.owner == reader else page.owner
        known = replace(
            known, seen_turn=dated(page), owner=owner, neutrals=page.neutrals, rivals=()
        )
    newer, older = (page, known) if dated(page) >= dated(known) else (known, page)
    facts = ("name", "discoverer", "eu", "starport")
    told = {f: getattr(older if getattr(newer, f) is None else newer, f) for f in facts}
    return replace(known, notes=max(page.notes, known.notes, key=len), **told)

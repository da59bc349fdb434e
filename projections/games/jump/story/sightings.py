"""What is new in a notebook's pages."""

from collections.abc import Iterator

from msgspec import Struct

from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.types import Seat
from domain.games.jump import events as ev
from domain.games.jump.state import Page, points
from projections.games.jump import words
from projections.games.jump.notices import BattleSeen, ColonyLost, NotebookUpdated
from projections.games.jump.story.chronicle import Chronicle
from projections.narrative.phrases import capital
from projections.narrative.quoting import quoted
from projections.narrative.scene import Line


def tell(event: Struct, now: Chronicle) -> Iterator[str | Line]:
    if isinstance(event, ev.Surveyed):
        # The referee has been told of everything else as it happened.
        for entry in event.entries:
            yield from _occupation(entry.seat, entry.page, now)
    if isinstance(event, NotebookUpdated):
        (empire,) = now.galaxy.empires.values()
        for page in event.pages:
            before = empire.notebook.get(page.system)
            yield from _card(empire.seat, page, before, now)
            if page.seen_turn is None and not _has_a_battle(page.system, now):
                yield from _ships(page, before, now)
            yield from _occupation(empire.seat, page, now)


def _has_a_battle(system: int, now: Chronicle) -> bool:
    """Then that tells who is there."""
    later = (event.system for event in now.scene.later if isinstance(event, BattleSeen))
    return now.fights.at(system) is not None or system in later


def _is_told(system: int, now: Chronicle) -> bool:
    """Whether this record has already said what the system is, and whose."""
    for event in now.scene.earlier:
        match event:
            case ev.ColonyChanged() | ColonyLost() if event.system == system:
                return True
            case ev.EmpirePlaced() if event.homeworld == system:
                return True
            case DiceRolled(purpose="economic value") if event.subject == f"system:{system}":
                return True
    return False


def _card(seat: Seat, page: Page, before: Page | None, now: Chronicle) -> Iterator[str]:
    is_new = not before or (page.owner, page.eu) != (before.owner, before.eu)
    taken = page.owner not in (None, seat) and before and before.owner is None
    if is_new and (taken or not _is_told(page.system, now)):
        owner = f"{now.scene.of(page.owner)} colony" if page.owner else "free"
        worth = "its value is hidden" if page.eu is None else f"is worth {page.eu} EU"
        port = " It has a starport." if page.starport else ""
        yield f"{now.system(page.system)} is {owner}, and {worth}.{port}"
    for note in page.notes[len(before.notes) if before else 0 :]:
        yield f"The referee has written on the card of {now.system(page.system)}: {quoted(note)}"


def _ships(page: Page, before: Page | None, now: Chronicle) -> Iterator[str | Line]:
    watched = before if before and before.seen_turn is None else None
    for rival in page.rivals:
        if not watched or rival not in watched.rivals:
            name = capital(words.side(rival.seat, now.scene))
            yield f"{name} has {words.presence(rival)} in {now.system(page.system)}."
    for rival in watched.rivals if watched else ():
        if all(each.seat != rival.seat for each in page.rivals):
            name = capital(words.side(rival.seat, now.scene))
            yield Line(f"{name} no longer has ships in {now.system(page.system)}.", minor=True)
    if page.neutrals and (not watched or watched.neutrals != page.neutrals):
        ships = page.neutrals.ships
        yield (
            f"The neutral fleet in {now.system(page.system)} has {words.kinds(ships)}, of "
            f"{points(ships)} points."
        )


def _occupation(seat: Seat, page: Page, now: Chronicle) -> Iterator[Line]:
    before = now.galaxy.empires[seat].notebook.get(page.system)
    if page.owner == seat and page.occupied != bool(before and before.occupied):
        colony = f"{now.scene.of(seat)} colony in {now.system(page.system)}"
        if page.occupied:
            yield Line(
                f"{colony} is occupied, and earns and builds nothing while it is.", "colonies"
            )
        else:
            yield Line(f"{colony} is no longer occupied.", "colonies")

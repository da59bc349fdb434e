"""What each seat writes down about the systems that it can see."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from domain.campaign.types import Seat
from domain.games.jump import events as ev
from domain.games.jump.state import Battle, Card, Force, Galaxy, Hull, Page, Presence


def survey(state: Galaxy) -> Iterator[ev.Event]:
    """Always gives its one event, even empty, so that its presence tells nothing."""
    forces, entries = state.forces(), []
    for empire in state.empires.values():
        seat = empire.seat
        in_sight = {ship.system for ship in empire.ships.values()}
        in_sight.update(card.system for card in state.cards.values() if card.owner == seat)
        fresh = {system for system, page in empire.notebook.items() if page.seen_turn is None}
        for system in sorted(in_sight | fresh):
            card, known = state.cards[system], empire.notebook.get(system)
            if system in in_sight:
                page = _look(state, seat, card, forces.get(system, []), known)
            else:
                page = _leave(state, seat, card, empire.notebook[system])
            if page != known:
                entries.append(ev.NotebookEntry(seat, page))
    yield ev.Surveyed(tuple(entries))


def _look(state: Galaxy, seat: Seat, card: Card, forces: list[Force], known: Page | None) -> Page:
    page = replace(
        known or Page(system=card.system, jump_points=len(card.exits)),
        seen_turn=None,
        owner=card.owner,
        rivals=tuple(Presence.of(f.seat, f.ships) for f in forces if f.seat not in (None, seat)),
        neutrals=card.neutrals,
        yard=card.owner == seat and card.is_yard,
        occupied=card.owner == seat and state.is_occupied(card, forces),
    )
    if card.owner not in (None, seat):
        # A rival's colony shows only its ships. What the seat knew of a free system stays known,
        # except that it had no starport.
        same_owner = known is not None and known.owner is not None
        return _aged(page if same_owner else replace(page, starport=None), state.turn)
    return replace(
        page,
        card_turn=None,
        name=card.name,
        discoverer=card.discoverer,
        eu=card.eu,
        starport=card.starport,
        notes=card.notes,
    )


def _leave(state: Galaxy, seat: Seat, card: Card, known: Page) -> Page:
    # A seat learns who has taken its colony, though it has no eyes there afterwards.
    owner = card.owner if known.owner == seat else known.owner
    known = _aged(known, state.turn)
    return replace(known, seen_turn=state.turn, owner=owner, yard=False, occupied=False)


def _aged(page: Page, turn: int) -> Page:
    was_readable = page.eu is not None and page.card_turn is None
    return replace(page, card_turn=turn) if was_readable else page


def debrief(state: Galaxy, battle: Battle, left: Mapping[Seat | None, list[Hull]]) -> ev.Surveyed:
    """Each side knows who held the field, even if it has no ship there to see it afterwards."""
    neutrals, entries = state.cards[battle.system].neutrals, []
    if neutrals and None in left:
        neutrals = replace(neutrals, ships=tuple(left[None])) if left[None] else None
    for seat in (seat for seat in battle.fighters if seat in left):
        page = state.empires[seat].notebook[battle.system]
        rivals = tuple(
            Presence.of(each.seat, left[each.seat]) if each.seat in left else each
            for each in page.rivals
            if left.get(each.seat, True)
        )
        if (after := replace(page, neutrals=neutrals, rivals=rivals)) != page:
            entries.append(ev.NotebookEntry(seat, after))
    return ev.Surveyed(tuple(entries))


def priced(state: Galaxy, seat: Seat, system: int, cost: int) -> ev.Surveyed:
    page = replace(state.empires[seat].notebook[system], colony_cost=cost)
    return ev.Surveyed((ev.NotebookEntry(seat, page),))

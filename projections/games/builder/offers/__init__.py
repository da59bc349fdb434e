"""Everything that a nation, or the referee, might want to do now."""

from collections.abc import Iterator

from projections.explanations.types import Offer
from projections.games.builder import known
from projections.games.builder.offers import (
    battles,
    definitions,
    founding,
    orders,
    rulings,
    stories,
    trades,
)
from projections.games.builder.view import View
from projections.narrative.phrases import Names


def offers(seen: View, who: Names) -> Iterator[Offer]:
    if seen.is_referee:
        for npc in seen.npcs:
            if npc.referee_commands:
                yield from battles.offers(seen, npc.name, who)
        yield from stories.pending(seen, who)
        yield from rulings.offers(seen, who)
        yield from stories.offers(seen, who)
        yield from definitions.offers(seen)
        return
    nation, books = known.nation_at(seen, seen.you), known.books_of(seen, seen.you)
    if nation is None or books is None or nation.out:
        return
    if nation.sheet is None:
        yield from founding.found(seen, nation)
        yield orders.before_founding(nation)
        return
    yield from battles.offers(seen, nation.seat, who)
    yield from orders.offers(seen, nation, books, who)
    yield from trades.offers(seen, nation, books, who)
    yield founding.revise(seen, nation)
    yield founding.name_ship(seen, nation)

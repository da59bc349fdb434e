"""Everything that a seat or the referee might want to do."""

from collections.abc import Iterator

from projections.explanations.types import Offer
from projections.games.jump.legal import is_unfounded
from projections.games.jump.offers import (
    battles,
    cards,
    founding,
    gifts,
    order_form,
    orders,
    rulings,
)
from projections.games.jump.view import View
from projections.narrative.phrases import Names


def offers(seen: View, who: Names) -> Iterator[Offer]:
    if is_unfounded(seen):
        yield founding.offer(seen)
        return
    yield from battles.offers(seen, who)
    if seen.you is None:
        yield from rulings.offers(seen, who)
        return
    if seen.books[0].barred is not None:
        yield order_form.held_builds(seen)
    yield from gifts.offers(seen, who)
    standing = order_form.sealed_if_legal(seen)
    yield order_form.offer(seen, standing, who)
    yield from orders.offers(seen, standing, who)
    yield from cards.offers(seen, who)

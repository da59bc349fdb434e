"""The form for a gift, and the answers to those on offer."""

from collections.abc import Iterator

from domain.games.jump.actions import AnswerGift, OfferGift
from domain.games.jump.tables import EU
from projections.explanations import forms
from projections.explanations.types import Offer
from projections.games.jump import known, words
from projections.games.jump.descriptions.gifts import HOW
from projections.games.jump.offers import fields
from projections.games.jump.view import View
from projections.narrative.phrases import Names


def offers(seen: View, who: Names) -> Iterator[Offer]:
    (books,), rivals = seen.books, known.rivals(seen)
    for gift in seen.gifts:
        for accept in (True, False) if gift.to == seen.you else (False,):
            answer = AnswerGift(gift.seat, gift.to, gift.number, accept)
            yield Offer(f"gift:{gift.seat}:{gift.to}:{int(accept)}", "Gifts", answer)
    most = min(books.treasury, fields.limits(OfferGift, "points").le)
    ships = (fields.ship(s.hull, f"It is in {words.system(seen, s.system)}.") for s in books.ships)
    about = f"{EU} points are 1 EU. You have {words.money(books.treasury)}."
    yield Offer(
        "gift",
        "Gifts",
        OfferGift(rivals[0], min(EU, most)),
        fields={
            "to": forms.choice("Player", fields.players(rivals, who)),
            "points": forms.whole_number("Points", 0, most, about),
            "ships": fields.several("Ships", "Ship", ships),
        },
        label="Offer money or ships to another player",
        effect=HOW,
    )

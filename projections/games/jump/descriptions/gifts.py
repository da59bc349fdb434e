"""Offering a gift, and answering one."""

from typing import Final

from domain.games.jump.actions import AnswerGift, OfferGift
from domain.games.jump.state import Gift
from domain.games.jump.tables import in_eu
from projections.explanations.types import Caution, Description
from projections.games.jump import known, words
from projections.games.jump.view import View
from projections.narrative.phrases import Names

_CHAPTER: Final = "gifts"
HOW: Final = (
    "Nothing changes hands until they accept it. Ships stay where they are, and drop out of your "
    "sealed orders."
)


def offer(seen: View, action: OfferGift, who: Names) -> Description:
    books = known.books_of(seen, seen.you)
    ships = [ship for ship in (books.ships if books else ()) if ship.hull.id in action.ships]
    gift = Gift(0, action.to, 0, action.points, tuple(ship.hull for ship in ships))
    is_friend = books and action.to in books.peace_with and action.to in books.peace_from
    hostile = Caution(
        "not_at_peace",
        f"You are not at peace with {who(action.to)}, so the ships will be hostile to yours, and "
        "can occupy a colony of yours where they stand.",
        "ships",
    )
    return Description(
        f"Offer {who(action.to)} {words.gift(gift) or 'a gift'}",
        HOW,
        _CHAPTER,
        warnings=[hostile] if ships and not is_friend else [],
    )


def answer(seen: View, action: AnswerGift, who: Names) -> Description:
    named = action.seat, action.to, action.number
    gift = next((each for each in seen.gifts if (each.seat, each.to, each.number) == named), None)
    if gift is None:
        return Description("Answer a gift", "That gift is not on offer.", _CHAPTER)
    what = words.gift(gift)
    if not action.accept:
        label = f"Decline {what} from {who(gift.seat)}"
        if gift.seat == seen.you:
            label = f"Withdraw your offer of {what} to {who(gift.to)}"
        return Description(label, "Nothing changes hands, and the other player is told.", _CHAPTER)
    effect = "It is yours at once, unless they no longer have it all."
    if gift.ships:
        upkeep = in_eu(sum(hull.upkeep_points for hull in gift.ships))
        effect += f" The ships stay where they are, and cost {upkeep} in upkeep."
    return Description(f"Accept {what} from {who(gift.seat)}", effect, _CHAPTER)

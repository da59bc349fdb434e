"""Any action in words: what it costs, what it does, and what may be unmeant in it."""

from dataclasses import replace
from typing import Final, assert_never

from domain.campaign.ruleset.play import Pass, Resign
from domain.games.jump import actions as act
from domain.games.jump.setup import default_founding
from projections.explanations.types import Description
from projections.games.jump.descriptions import battles, cards, founding, gifts, orders, rulings
from projections.games.jump.legal import is_unfounded
from projections.games.jump.view import View
from projections.narrative.phrases import Names

_RESIGN: Final = Description(
    "Resign",
    "You leave the game for good. Your ships are given up, and your colonies become free systems "
    "with no starports.",
    "the-end",
)
_FOR_PLAYERS: Final = Description(
    "Act for an empire", "Only an empire's own player can do that.", "the-referee"
)


def describe(seen: View, action: act.Action, who: Names) -> Description:
    if seen.you is None and isinstance(action, Pass):
        return battles.NO_RULING
    if seen.you is None and isinstance(action, act.Found | act.Orders | act.LayDown):
        return _FOR_PLAYERS
    match action:
        case Pass():
            return _pass(seen, who)
        case Resign():
            return _RESIGN
        case act.Found():
            return founding.found(seen, action)
        case act.Orders():
            return orders.orders(seen, action, who)
        case act.LayDown():
            return orders.lay_down(seen, action.builds)
        case act.OfferGift():
            return gifts.offer(seen, action, who)
        case act.AnswerGift():
            return gifts.answer(seen, action, who)
        case act.NameSystem():
            return cards.name_system(seen, action)
        case act.Disclose():
            return cards.disclose(seen, action, who)
        case act.ReportBattle():
            return battles.report(seen, action, who)
        case act.ConfirmBattle():
            return battles.confirm(seen, action, who)
        case act.LeaveToDice():
            return battles.leave_to_dice(seen, action, who)
        case act.AddNote():
            return rulings.note(seen, action)
        case act.Correct():
            return rulings.correction(seen, action.correction, who)
        case _:
            assert_never(action)


def _pass(seen: View, who: Names) -> Description:
    """It stands for whatever the empire is being asked for."""
    if is_unfounded(seen):
        meant = founding.found(seen, default_founding(seen.settings, seen.books[0].treasury))
        label = "Pass, and take the standard fleet"
    elif seen.battles:
        meant = battles.passing(seen)
        label = meant.label
    elif seen.books[0].barred is not None and (sealed := seen.books[0].orders):
        meant = orders.lay_down(seen, sealed.builds)
        label = (
            f"Pass, and {'keep the builds in your orders' if sealed.builds else 'build nothing'}"
        )
    elif seen.you in seen.awaiting and (inherited := seen.books[0].orders):
        meant, label = orders.orders(seen, inherited, who), "Keep the sealed orders"
    else:
        meant, label = orders.orders(seen, act.Orders(), who), "Pass, and give no orders"
    return replace(meant, label=label, warnings=[each._replace(at="") for each in meant.warnings])

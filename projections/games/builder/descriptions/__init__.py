"""Any action in words: what it costs, what it does, and what may be unmeant in it."""

from dataclasses import replace

from domain.campaign.ruleset.play import Pass, Resign
from domain.games.builder import actions as act
from domain.games.builder.joining import default_founding
from domain.games.builder.rules import Action
from projections.explanations.types import Description
from projections.games.builder import known
from projections.games.builder.descriptions import (
    battles,
    founding,
    orders,
    rulings,
    stories,
    trades,
)
from projections.games.builder.view import View
from projections.narrative.phrases import Names

_RESIGN = Description(
    "Resign", "Your nation leaves the game for good, and all its ships are lost.", "the-end"
)


def describe(seen: View, action: Action, who: Names) -> Description:
    match action:
        case Pass():
            return _pass(seen, who)
        case Resign():
            return _RESIGN
        case act.Found():
            return founding.found(seen, action)
        case act.Revise():
            return founding.revise(action)
        case act.Orders():
            return orders.orders(seen, action, who)
        case act.OfferTrade():
            return trades.offer(seen, action, who)
        case act.AcceptTrade():
            return trades.accept(seen, action, who)
        case act.CancelTrade():
            return trades.cancel(seen, action, who)
        case act.AnswerDeal():
            return trades.answer_deal(seen, action, who)
        case act.NameShip():
            return founding.name_ship(seen, action)
        case act.DeclareForces():
            return battles.forces(seen, action, who)
        case act.Command():
            return battles.command(seen, action, who)
    return rulings.ruling(seen, action, who)


def _pass(seen: View, who: Names) -> Description:
    """It stands for whatever the nation is being asked for."""
    nation, battle = known.nation_at(seen, seen.you), known.battle_of(seen, seen.you)
    if nation and nation.sheet is None:
        meant = founding.found(seen, default_founding(seen.settings, nation.seat))
        label = "Pass, and take the standard fleet"
    elif nation and battle and nation.seat in battle.awaiting and battle.stage == "declaring":
        meant = battles.forces(seen, battles.every_warship(nation), who)
        label = "Pass, and send in every warship"
    elif nation is None and seen.awaits_ruling and not any(known.fleets_waiting(seen)):
        return stories.no_ruling(seen)
    elif nation is None or (battle and nation.seat in battle.awaiting):
        meant = battles.command(seen, battles.engines_command(seen, None), who)
        label = "Pass, and let the engine command this round"
    elif seen.you in seen.awaiting and (inherited := seen.books[0].orders):
        meant, label = orders.orders(seen, inherited, who), "Keep the sealed orders"
    else:
        meant, label = orders.orders(seen, act.Orders(), who), "Pass, and give no orders"
    return replace(meant, label=label, warnings=[each._replace(at="") for each in meant.warnings])

"""A whole turn's orders."""

from random import Random
from typing import Final

from domain.campaign.text import counted, listed
from domain.games.jump import actions as act
from domain.games.jump import tables
from projections.bots.advice import Advice
from projections.games.jump.bot import shipbuilding
from projections.games.jump.bot.chart import Chart
from projections.games.jump.bot.fleets import LIKELY_PRICE, Fleets, Purpose
from projections.games.jump.bot.styles import Style
from projections.games.jump.view import View

_DOING: Final[dict[Purpose, str]] = {
    "settle": "go for {}",
    "conquer": "go for {}",
    "relieve": "drive rivals from {}",
    "guard": "guard {}",
    "explore": "make for {}",
    "gather": "mass {}",
}
_OF_WHAT: Final[dict[Purpose, str]] = {
    "settle": "free system",
    "conquer": "rival's system",
    "relieve": "occupied system",
    "guard": "empty system",
    "explore": "unexplored jump point",
    "gather": "fleet",
}


def turn_orders(view: View, style: Style, rng: Random) -> Advice[act.Orders]:
    chart = Chart(view)
    books, fleets = chart.books, Fleets(chart, style)
    starports, builds = tuple[int, ...](), tuple[act.Build, ...]()
    if view.economic_turn and chart.turns_left > tables.ECONOMY_EVERY:
        gambled = style.gambles * sum(each.colonize for each in fleets.orders) * LIKELY_PRICE
        starports = shipbuilding.starports(chart, fleets.money - gambled)
        money = fleets.money - len(starports) * tables.STARPORT_COST + books.income - books.upkeep
        builds = shipbuilding.builds(chart, style, money, starports, rng)
    peace = tuple(dict.fromkeys((*books.peace_with, *chart.friends))) if chart.friends else None
    orders = act.Orders(
        tuple(fleets.orders),
        starports,
        builds,
        peace_with=None if peace == books.peace_with else peace,
        retreat="outgunned",
    )
    parts = [_DOING[each].format(counted(n, _OF_WHAT[each])) for each, n in fleets.purposes.items()]
    if builds:
        parts.append(f"lay down {counted(sum(each.number for each in builds), 'ship')}")
    if not parts:
        return Advice(
            orders, "Your ships have nothing that they could beat, or that you can pay for."
        )
    why = f"Colonies win the game, so these orders {listed(parts)}, all within your means."
    return Advice(orders, why)

"""A whole turn's orders."""

from collections.abc import Mapping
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
from projections.games.jump.view import Books, View

MOST_CLAUSES: Final = 3
_PURPOSES: Final[dict[Purpose, tuple[str, str, str]]] = {
    "relieve": ("An occupied colony earns nothing", "drive rivals from {}", "system"),
    "conquer": ("Taking a colony also costs a rival one", "go for {} that rivals hold", "system"),
    "settle": ("Colonies pay your income and win the game", "head for {}", "free system"),
    "explore": ("You need to find systems to settle", "make for {}", "unexplored jump point"),
    "guard": ("Any ship keeps a colony from a passing scout", "guard {}", "empty system"),
    "gather": ("Your warships cannot win as they are spread", "mass {}", "fleet"),
}
"""The weightiest first: the reason, what is done, and to what."""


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
    return Advice(orders, _why(books, orders, fleets.purposes))


def _why(books: Books, orders: act.Orders, purposes: Mapping[Purpose, int]) -> str:
    parts = [
        (reason, doing.format(counted(purposes[purpose], what)))
        for purpose, (reason, doing, what) in _PURPOSES.items()
        if purpose in purposes
    ][:MOST_CLAUSES]
    if orders.starports:
        ports = counted(len(orders.starports), "starport")
        parts.append(("A starport makes a yard of a colony", f"build {ports}"))
    if orders.builds:
        ships = counted(sum(each.number for each in orders.builds), "ship")
        parts.append(("Money does nothing in the treasury", f"lay down {ships}"))
    if parts:
        risk = ", though an explorer may meet neutrals that it cannot beat"
        clauses = listed([clause for _, clause in parts])
        return f"{parts[0][0]}, so these orders {clauses}{risk * ([*purposes] == ['explore'])}."
    if books.ships:
        return "Your ships have no fight that they could win and no colony to pay for, so wait."
    if books.keels:
        due = min(keel.due_turn for keel in books.keels)
        return f"You have no ships until the end of turn {due}, so wait."
    return "You have no ships, so wait for an economic turn in which you can pay for some."

"""The hard bot tries bolder and safer orders in a galaxy that it makes up from its notebook."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Final

from msgspec.structs import replace

from domain.campaign.types import Seat
from domain.games.jump import actions as act
from domain.games.jump import tables
from domain.games.jump.rules import RULES
from domain.games.jump.state import Card, Empire, Galaxy, Hull, Page, Ship, points
from projections.bots.advice import Advice
from projections.bots.lookahead import Candidate, Lookahead
from projections.games.jump.bot.chart import AVERAGE_VALUE, Chart
from projections.games.jump.bot.orders import turn_orders
from projections.games.jump.bot.styles import Style
from projections.games.jump.known import as_empire
from projections.games.jump.view import View

SAMPLES: Final = 4
EFFORT: Final = 900
"""Actions, times the systems and ships in the seat's books."""
BOLDNESS: Final = (1, 0.75, 1.5)
"""Each multiplies the odds that it wants."""


def _card(chart: Chart, page: Page) -> Card:
    routes = chart.routes[page.system]
    return Card(
        system=page.system,
        discoverer=page.discoverer or chart.seat,
        eu=page.eu or AVERAGE_VALUE,
        neutrals=page.neutrals,
        exits=tuple(routes.get(number) for number in range(1, page.jump_points + 1)),
        homeworld_of=chart.seat if page.system == chart.books.homeworld else None,
        owner=page.owner,
        starport=bool(page.starport),
        colony_cost=page.colony_cost,
    )


def _ships_seen(chart: Chart, seat: Seat, rng: Random) -> Iterator[tuple[int, tables.Category]]:
    """The longer ago a ship was seen, the likelier it is to have gone."""
    for page in chart.books.notebook:
        for seen in (each for each in page.rivals if each.seat == seat):
            for category in chart.guesses:
                for _ in range(getattr(seen, category)):
                    if rng.random() * (4 + chart.age(page)) < 4:
                        yield page.system, category


def _imagine(chart: Chart, rng: Random) -> Galaxy:
    own, view = as_empire(chart.books), chart.view
    empires = {own.seat: replace(own, race=view.settings.races[0], orders=None, hulls_made=10**6)}
    for rival in (each for each in view.seats if each.seat != own.seat):
        ships = {
            n: Ship(Hull(n, category, category, chart.guesses[category], jumps=True), system)
            for n, (system, category) in enumerate(_ships_seen(chart, rival.seat, rng), start=1)
        }
        # Its homeworld is out of sight, and this keeps it in the game.
        home = tables.SYSTEMS + rival.seat
        empires[rival.seat] = Empire(
            rival.seat,
            home,
            0,
            view.settings.races[0],
            tables.STARTING_MONEY * view.turn,
            ships,
            notebook={s.system: replace(chart.pages[s.system], yard=False) for s in ships.values()},
            peace_with=(own.seat,) * (rival.seat in chart.books.peace_from),
            out=rival.out,
        )
    cards = {system: _card(chart, page) for system, page in chart.pages.items()}
    for seat, empire in empires.items():
        if seat != own.seat:
            cards[empire.homeworld] = Card(
                system=empire.homeworld, discoverer=seat, eu=0, exits=(), owner=seat
            )
            empires[seat] = replace(empire, orders=_raids(chart, empire))
    settings = replace(view.settings, battles="auto", round_limit=None)
    return Galaxy(settings, "orders", view.turn, cards, empires)


def _raids(chart: Chart, rival: Empire) -> act.Orders:
    """Each of its fleets goes for a colony of the bot's that is a jump away."""
    fleets: dict[int, list[int]] = {}
    for number, ship in rival.ships.items():
        fleets.setdefault(ship.system, []).append(number)
    orders = []
    for system, ships in fleets.items():
        exits = (n for n, to in chart.routes[system].items() if chart.pages[to].owner == chart.seat)
        if (point := next(exits, None)) and len(ships) > 1:
            orders.append(act.FleetOrder(tuple(ships[:-1]), (act.ByExit(point),), colonize=True))
    return act.Orders(tuple(orders))


def _lead(chart: Chart, state: Galaxy) -> float:
    """In EU. A colony counts for its income to come, and for its value at the end."""
    own, rivals = state.empires[chart.seat], max(1, len(state.survivors) - 1)
    years = min(5, chart.turns_left / tables.ECONOMY_EVERY)
    total = own.treasury / tables.EU * min(1, years / 2)
    for empire in state.empires.values():
        fleet = points(s.hull for s in empire.ships.values()) + points(k.hull for k in empire.keels)
        # A ship is worth more than its price, since a new one takes so long to come.
        worth = fleet / tables.EU * min(3, years)
        total += worth if empire is own else -worth / rivals / 2
    for card in state.cards.values():
        share = 0.4 * (not card.neutrals) if card.owner is None else -1 / rivals
        total += card.eu * (1 + years) * (1 if card.owner == chart.seat else share) / 2
    return total


def best(view: View, style: Style, rng: Random) -> Advice[act.Action]:
    chart, seed = Chart(view), rng.random()
    most_actions = EFFORT // (len(chart.pages) + len(chart.books.ships))
    candidates: dict[act.Orders, Candidate[Galaxy, act.Action]] = {}
    for boldness in BOLDNESS[: max(1, most_actions)]:
        advice = turn_orders(view, style._replace(odds=style.odds * boldness), Random(seed))
        candidates.setdefault(advice.action, Candidate(advice, lambda state, seat: None))
    return Lookahead(
        rules=RULES,
        seat=chart.seat,
        imagine=partial(_imagine, chart, rng),
        value=partial(_lead, chart),
        samples=SAMPLES,
        most_actions=most_actions,
    ).best(list(candidates.values()), rng)

"""A bot that plays to win from its view alone. It keeps no memory between actions."""

from collections.abc import Iterator
from random import Random

from domain.campaign.ruleset.play import Pass
from domain.games.lightyear import actions as act
from domain.games.lightyear import costs
from domain.games.lightyear.setup import free_symbol
from projections.games.lightyear.bot import economy, ships
from projections.games.lightyear.bot.plan import Plan
from projections.games.lightyear.chart import Chart
from projections.games.lightyear.legal import affords, home_form
from projections.games.lightyear.view import View

STARTING_ORE_SHARE = 0.25


def bot(view: View, rng: Random) -> act.Action:
    if view.you is None:
        return Pass()
    if view.round == 0:
        form = home_form(view, view.you)
        site = rng.choice(form.sites[:2])
        symbol = free_symbol(view.you, form.symbols_taken)
        ore = round(form.total * STARTING_ORE_SHARE)
        return act.ChooseHome(symbol, site.star, site.planet, ore, form.total - ore)
    return next(_most_urgent_first(Plan(Chart(view, view.you))), Pass())


def _most_urgent_first(plan: Plan) -> Iterator[act.Action]:
    if plan.settings.industrial_victory and affords(plan.home, costs.monument(plan.settings)):
        yield act.BuildMonument(plan.home.id)
    yield from ships.open_fire(plan)
    yield from ships.intercept(plan)
    yield from economy.serve_the_dock(plan)
    yield from economy.buy(plan)
    yield from ships.sail(plan)
    yield from ships.skirmish(plan)

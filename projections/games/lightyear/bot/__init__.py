"""The bot. It keeps no memory between actions, and works its plan out again from each view."""

from collections.abc import Iterator
from random import Random

from domain.campaign.ruleset.play import Pass
from domain.campaign.types import BotLevel, Seat
from domain.games.lightyear import actions as act
from domain.games.lightyear.setup import free_symbol
from projections.bots.advice import Advice
from projections.games.lightyear.bot import economy, fighting, lookahead, ships
from projections.games.lightyear.bot.plan import Plan
from projections.games.lightyear.bot.programmes import STYLES, Style
from projections.games.lightyear.chart import Chart
from projections.games.lightyear.legal import home_form
from projections.games.lightyear.view import View


def bot(view: View, level: BotLevel, rng: Random) -> Advice[act.Action]:
    assert view.you
    if view.round == 0:
        return _home(view, view.you, STYLES[level], rng)
    plan = Plan(Chart(view, view.you), STYLES[level])
    usual = usual_action(plan)
    return lookahead.best(plan, usual, rng) if level == "hard" else usual


def usual_action(plan: Plan) -> Advice[act.Action]:
    return next(_most_pressing_first(plan))


def _home(view: View, seat: Seat, style: Style, rng: Random) -> Advice[act.Action]:
    form = home_form(view, seat)
    site, ore = rng.choice(form.sites[:2]), round(form.total * style.ore_share)
    symbol = free_symbol(seat, form.symbols_taken)
    return Advice(
        act.ChooseHome(symbol, site.star, site.planet, ore, form.total - ore),
        "This side of your star faces the open map, and that split pays for a second ship and "
        "more actions.",
    )


def _most_pressing_first(plan: Plan) -> Iterator[Advice[act.Action]]:
    """A ship has one move a turn, but can mine with every action."""
    yield from economy.win(plan)
    yield from fighting.strikes(plan)
    yield from fighting.bombardment(plan)
    yield from economy.command(plan)
    yield from ships.voyages(plan, docked=False)
    yield from economy.unloading(plan)
    yield from economy.purchases(plan)
    yield from ships.voyages(plan, docked=True)
    yield from ships.mining(plan)
    yield from ships.spare_actions(plan)
    yield Advice(Pass(), "Your ships have all moved, and there is nothing more to mine or to buy.")

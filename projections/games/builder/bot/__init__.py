"""The bot. It keeps its yard busy, spends spare dice on research, and raids what it can beat."""

from random import Random

from domain.campaign.types import BotLevel
from domain.games.builder.rules import Action
from projections.bots.advice import Advice
from projections.games.builder.bot import fighting, founding, lookahead, trading
from projections.games.builder.bot.orders import Council
from projections.games.builder.bot.styles import STYLES
from projections.games.builder.view import View


def bot(view: View, level: BotLevel, rng: Random) -> Advice[Action]:
    nation, (books,), style = view.nation(view.you), view.books, STYLES[level]
    if nation.sheet is None:
        return founding.found(view, nation, style, rng)
    for battle in (each for each in view.battles if nation.seat in each.awaiting):
        if battle.to_act:
            return fighting.command(view, battle, books, is_timid=not style.raids)
        choices = fighting.forces(view, battle, nation)
        return lookahead.forces(view, choices, rng) if level == "hard" else choices[0]
    trade = next(trading.answers(view, nation, books), None) or next(
        trading.offers(view, nation, books, rng), None
    )
    if trade:
        return trade
    if level == "hard":
        return lookahead.orders(view, style, rng)
    return Council(view, style, rng).orders()

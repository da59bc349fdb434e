"""The bot. It explores, settles what it can pay for, guards it, and attacks what it can beat."""

from collections.abc import Iterator
from random import Random

from domain.campaign.errors import player
from domain.campaign.ruleset.play import Pass
from domain.campaign.types import BotLevel
from domain.games.jump import actions as act
from projections.bots.advice import Advice
from projections.games.jump.bot import lookahead, shipbuilding
from projections.games.jump.bot.orders import turn_orders
from projections.games.jump.bot.styles import STYLES
from projections.games.jump.legal import is_unfounded
from projections.games.jump.view import Books, View


def bot(view: View, level: BotLevel, rng: Random) -> Advice[act.Action]:
    (books,), style = view.books, STYLES[level]
    if is_unfounded(view):
        return shipbuilding.founding(view.settings, books.treasury, style, rng)
    if answer := next(_answers(view, books), None):
        return answer
    if level == "hard":
        return lookahead.best(view, style, rng)
    return turn_orders(view, style, rng)


def _answers(view: View, books: Books) -> Iterator[Advice[act.Action]]:
    for battle in view.battles:
        # It casts no vote, either.
        if battle.report and books.seat in battle.awaiting and not battle.appeal:
            why = "A bot cannot see the real table, so it takes the other side's word: check first."
            yield Advice(act.ConfirmBattle(battle.id, battle.report.number), why)
    if books.barred is not None:
        yield shipbuilding.held_builds(view, books)
    if view.stage != "orders":
        yield Advice(Pass(), "A bot cannot fight on a real table or vote, so it leaves the battle.")
    for gift in view.gifts:
        if gift.to == books.seat:
            why = f"The gift from {player(gift.seat)} asks for nothing in return."
            yield Advice(act.AnswerGift(gift.seat, gift.to, gift.number, accept=True), why)

"""The bot. It decides one activation at a time, from where the ships now stand."""

from random import Random

from domain.campaign.types import BotLevel
from domain.games.power.actions import Action
from projections.bots.advice import Advice
from projections.games.power.bot import energy, lookahead
from projections.games.power.bot.activations import Helm, announced
from projections.games.power.view import View, board


def bot(view: View, level: BotLevel, rng: Random) -> Advice[Action]:
    state, own = board(view), view.own
    assert own
    if view.round == 0:
        return energy.deployment(view.settings, own, level, rng)
    if level == "hard":
        return lookahead.best(state, own.seat, rng)
    if view.loss:
        return energy.loss(state, view.loss)
    return announced(state, own.seat, Helm.gentle if level == "easy" else Helm.sound)

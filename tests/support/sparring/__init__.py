"""Simple strategies, against which the bots are measured.

Each game's module has `STRATEGIES`: functions from a view and some luck to an action. The first
line of a docstring is what the game's page calls the strategy.
"""

from importlib import import_module

from projections.bots.choosing import luck
from projections.registry import GAMES
from projections.simulation.bot_games import bot_sandbox, play_out
from projections.simulation.players import PLAYERS
from projections.views import game_view


def strategies(ruleset):
    return {each.__name__: each for each in import_module(f"{__name__}.{ruleset}").STRATEGIES}


def _as_player(strategy):
    return lambda table, seat: strategy(
        game_view(table.game, table.campaign, seat), luck(table.campaign, seat, table.dice)
    )


def bout(ruleset, player, opponent, seed, settings=()):
    """The player takes seat 1 if the seed is odd. Returns the table and the result."""
    known = PLAYERS | {name: _as_player(each) for name, each in strategies(ruleset).items()}
    table = bot_sandbox(GAMES[ruleset], 2, seed, dict(settings))
    return table, play_out(table, [player, opponent][:: 1 if seed % 2 else -1], known)

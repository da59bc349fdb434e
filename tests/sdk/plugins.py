from dataclasses import replace

from api.plugins.guarding import guarded
from contraband.game import GAME
from projections.registry import GAMES


def with_plugin(rules=None, **changes):
    """The games of a server that has the example, with these parts changed."""
    game = replace(GAME, rules=replace(GAME.rules, **rules or {}), **changes)
    return GAMES | {"contraband": guarded(game)}


def restart_with(server, games):
    server.games = games
    server.restart()
    return server

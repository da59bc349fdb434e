"""The built-in games. `api/plugins` adds those of other packages."""

from projections.game import AnyGame
from projections.games import builder, jump, lightyear, power, vector

_LISTED: tuple[AnyGame, ...] = (lightyear.GAME, jump.GAME, vector.GAME, power.GAME, builder.GAME)

GAMES: dict[str, AnyGame] = {game.rules.id: game for game in _LISTED}

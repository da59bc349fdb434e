"""The games on offer. Listing one here serves it and enrols it in the conformance suite."""

from collections.abc import Mapping

from projections.game import AnyGame
from projections.games import builder, jump, lightyear, power, vector

_LISTED: tuple[AnyGame, ...] = (lightyear.GAME, jump.GAME, vector.GAME, power.GAME, builder.GAME)

GAMES: Mapping[str, AnyGame] = {game.rules.id: game for game in _LISTED}

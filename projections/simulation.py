"""Bots playing whole games against one another."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, Final

import msgspec
from msgspec import Struct

from domain.campaign.play import Pass
from domain.campaign.refusal import Refusal
from domain.campaign.words import Seat
from projections.game import AnyGame
from projections.sandbox import Sandbox
from projections.views import hint

ROUND_LIMIT: Final = 300
"""For a game that has none by default, so that a simulation always ends."""


class Result(Struct, frozen=True):
    seed: int
    ending: str
    winners: tuple[Seat, ...]
    rounds: int
    actions: int
    refusals: int
    events: dict[str, int]
    """How many events of each type the game held."""


def bot_table(game: AnyGame, seats: int, seed: int, settings: Mapping[str, Any]) -> Sandbox:
    if msgspec.convert(settings, game.rules.settings).round_limit is None:
        settings = {**settings, "round_limit": ROUND_LIMIT}
    return Sandbox(game, seats=seats, seed=seed, settings=settings)


def play_out(table: Sandbox) -> Result:
    started, refusals, seed = len(table.moments), 0, table.campaign.charter.seed or 0
    while (outcome := table.campaign.position.outcome) is None:
        seat = table.awaiting[0]
        try:
            table.act(seat, hint(table.game, table.campaign, seat, str(seed)))
        except Refusal:
            refusals += 1
            table.act(seat, Pass())
    turn = table.campaign.position.turn
    tags = Counter(
        event.__struct_config__.tag for moment in table.moments for event in moment.record.events
    )
    return Result(
        seed=seed,
        ending=outcome.ending,
        winners=outcome.winners,
        rounds=turn.round if turn else 0,
        actions=len(table.moments) - started,
        refusals=refusals,
        events=dict(sorted(tags.items())),
    )

"""Bots playing whole games against one another."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, Final

import msgspec
from msgspec import Struct

from domain.campaign.dice.source import Vrf
from domain.campaign.errors import Refusal
from domain.campaign.ruleset.play import Pass
from domain.campaign.types import Seat
from projections.game import AnyGame
from projections.simulation.sandbox import Sandbox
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


def bot_sandbox(
    game: AnyGame, seats: int, seed: int, settings: Mapping[str, Any], vrf: Vrf | None = None
) -> Sandbox:
    if msgspec.convert(settings, game.rules.settings).round_limit is None:
        settings = {**settings, "round_limit": ROUND_LIMIT}
    return Sandbox(game, seats=seats, seed=seed, settings=settings, vrf=vrf)


def play_out(sandbox: Sandbox) -> Result:
    started, refusals, seed = len(sandbox.records), 0, sandbox.campaign.terms.seed or 0
    while (outcome := sandbox.campaign.position.outcome) is None:
        seat = sandbox.awaiting[0]
        try:
            sandbox.act(seat, hint(sandbox.game, sandbox.campaign, seat, str(seed)))
        except Refusal:
            refusals += 1
            sandbox.act(seat, Pass())
    turn = sandbox.campaign.position.turn
    tags = Counter(
        event.__struct_config__.tag
        for applied in sandbox.records
        for event in applied.record.events
    )
    return Result(
        seed=seed,
        ending=outcome.ending,
        winners=outcome.winners,
        rounds=turn.round if turn else 0,
        actions=len(sandbox.records) - started,
        refusals=refusals,
        events=dict(sorted(tags.items())),
    )

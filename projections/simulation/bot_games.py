"""Bots playing whole games against one another."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Final

import msgspec
from msgspec import Struct

from domain.campaign.dice.source import Vrf
from domain.campaign.errors import Refusal
from domain.campaign.ruleset.play import Pass
from domain.campaign.types import SPECTATOR, Seat
from projections.game import AnyGame
from projections.simulation.players import PLAYERS, Player
from projections.simulation.sandbox import Sandbox
from projections.views import game_view

ROUND_LIMIT: Final = 300
"""For a game that has none by default, so that a simulation always ends."""
MOST_ACTIONS: Final = 20_000
"""In one turn, or in all for a game that has no round limit or has gone past it."""


class Result(Struct, frozen=True):
    seed: int
    ending: str
    winners: tuple[Seat, ...]
    rounds: int
    actions: int
    refusals: int
    events: dict[str, int]
    """How many events of each type the game held."""
    first: Seat | None
    order: tuple[Seat, ...]
    """The seats as they first moved. Empty if they all move at once."""
    players: tuple[str, ...]
    used: dict[str, list[str]]
    """The game's choices that anyone made, by kind."""


class Endless(Exception):
    """A game shows no sign of ending."""


def round_limit(game: AnyGame, settings: Mapping[str, Any]) -> int | None:
    name = game.rules.round_limit_setting
    return getattr(msgspec.convert(settings, game.rules.settings), name) if name else None


def with_an_end(game: AnyGame, settings: Mapping[str, Any]) -> Mapping[str, Any]:
    if (name := game.rules.round_limit_setting) and round_limit(game, settings) is None:
        return {**settings, name: ROUND_LIMIT}
    return settings


def require_progress(sandbox: Sandbox) -> None:
    """Without this, a fault in a game's rules would fill the memory."""
    campaign, rules = sandbox.campaign, sandbox.game.rules
    turn, name = campaign.position.turn, rules.round_limit_setting
    limit = getattr(campaign.settings(rules), name) if name else None
    is_in_time = turn and isinstance(limit, int) and turn.round <= limit
    if campaign.seq - (turn.began_at if turn and is_in_time else 0) > MOST_ACTIONS:
        raise Endless(f"{rules.name} has not ended after {campaign.seq:,} records.")
    if not sandbox.awaiting:
        raise Endless(f"{rules.name} has not ended at record {campaign.seq}, but awaits no seat.")


def bot_sandbox(
    game: AnyGame,
    seats: int,
    seed: int,
    settings: Mapping[str, Any],
    vrf: Vrf | None = None,
    **terms: Any,
) -> Sandbox:
    settings = with_an_end(game, settings)
    return Sandbox(game, seats=seats, seed=seed, settings=settings, vrf=vrf, **terms)


def play_out(
    sandbox: Sandbox, players: Sequence[str] = (), known: Mapping[str, Player] = PLAYERS
) -> Result:
    """`players` are by seat, and every seat is `normal` without them."""
    game, started, refusals = sandbox.game, len(sandbox.records), 0
    players, order = players or ["normal"] * len(sandbox.campaign.players), tuple[Seat, ...]()
    while (outcome := sandbox.campaign.position.outcome) is None:
        if game.balance.turn_order and not order:
            order = game.balance.turn_order(game_view(game, sandbox.campaign, SPECTATOR))
        require_progress(sandbox)
        seat = sandbox.awaiting[0]
        try:
            sandbox.act(seat, known[players[seat - 1]](sandbox, seat))
        except Refusal:
            refusals += 1
            sandbox.act(seat, Pass())
    turn, records = sandbox.campaign.position.turn, [each.record for each in sandbox.records]
    tags = Counter(event.__struct_config__.tag for record in records for event in record.events)
    settings, used = sandbox.campaign.settings(game.rules), dict[str, list[str]]()
    chosen = (game.balance.chosen(settings, record.action) for record in records[started:])
    for kind, name in sorted({each for choices in chosen for each in choices}):
        used.setdefault(kind, []).append(name)
    return Result(
        seed=sandbox.campaign.terms.seed or 0,
        ending=outcome.ending,
        winners=outcome.winners,
        rounds=turn.round if turn else 0,
        actions=len(records) - started,
        refusals=refusals,
        events=dict(sorted(tags.items())),
        first=next(iter(order), None),
        order=order,
        players=tuple(players),
        used=used,
    )

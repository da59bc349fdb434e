"""Who can take a seat in a simulated game."""

from collections.abc import Callable
from random import Random
from typing import Final, TypeAlias, get_args

from msgspec import Struct

from domain.campaign.ruleset.play import Pass, Resign
from domain.campaign.types import BotLevel, Seat
from projections.bots.choosing import advice, luck
from projections.explanations.options import options
from projections.simulation.sandbox import Sandbox

Player: TypeAlias = Callable[[Sandbox, Seat], Struct]

LEVELS: Final[tuple[BotLevel, ...]] = get_args(BotLevel)


def _bot(level: BotLevel) -> Player:
    """It has the luck that it would have on a server."""
    return lambda table, seat: advice(table.game, table.campaign, seat, level, table.dice).action


def _at_random(table: Sandbox, seat: Seat) -> Struct:
    """Any option that it is offered, but resigning. A form is sent as its example has it."""
    rng = Random(f"{luck(table.campaign, seat, table.dice).random()} {table.campaign.seq}")
    offered = (each for each in options(table.game, table.campaign, seat) if each.available)
    actions: list[Struct] = [each.action or each.example for each in offered]
    return rng.choice([each for each in actions if each and each != Resign()] or [Pass()])


PLAYERS: Final[dict[str, Player]] = {level: _bot(level) for level in LEVELS} | {
    "random": _at_random
}

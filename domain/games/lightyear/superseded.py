"""Earlier versions of the rules, by which the audit judges old records."""

from collections.abc import Iterator
from dataclasses import replace

from domain.campaign.dice.rolls import Dice
from domain.campaign.ruleset.play import GameEnded
from domain.campaign.types import Mover
from domain.games.lightyear import rules, turns
from domain.games.lightyear.actions import Action
from domain.games.lightyear.events import Event
from domain.games.lightyear.evolve import evolve
from domain.games.lightyear.state import Galaxy


def _decide(state: Galaxy, mover: Mover, action: Action, dice: Dice) -> Iterator[Event]:
    """Of several seats that had reached a victory, the lowest won."""
    for event in rules.decide(state, mover, action, dice):
        if isinstance(event, GameEnded) and event.ending in ("technological", "military"):
            first = next(turns.claims(state))
            event = GameEnded(first.ending, (first.seat,))
        state = evolve(state, event)
        yield event


VERSION_1 = replace(rules.RULES, version=1, decide=_decide)
VERSION_2 = replace(rules.RULES, version=2)
"""Scouts could always attack."""

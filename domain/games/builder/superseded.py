"""Earlier versions of the rules, by which the audit judges old records."""

import dataclasses
from collections.abc import Iterator

from msgspec.structs import replace

from domain.campaign.dice.rolls import Dice
from domain.campaign.types import Mover
from domain.games.builder import rules
from domain.games.builder.events import Event
from domain.games.builder.state import Exodus


def _decide(state: Exodus, mover: Mover, action: rules.Action, dice: Dice) -> Iterator[Event]:
    """Replacement craft had their wing's skill, and no craft opposed a retreat."""
    settings = replace(state.settings, raw_replacements=False, craft_oppose_retreat=False)
    return rules.decide(replace(state, settings=settings), mover, action, dice)


VERSION_1 = dataclasses.replace(rules.RULES, version=1, decide=_decide, time_out=None)
"""Running out of time was a pass, too."""

VERSION_2 = dataclasses.replace(rules.RULES, version=2)
"""Raids had no limits, and only BP scored. With `EARLIER`, today's rules decide as it did."""

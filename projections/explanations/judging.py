"""Asking the rules whether they would take an action, without taking it.

This is the one explanation that uses the real state. It takes only the refusal, and a game never
refuses for a reason that is hidden from the mover.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Final, NamedTuple

from msgspec import Struct

from domain.campaign.context import Request
from domain.campaign.decide import require_may_play
from domain.campaign.dice.rolls import Dice
from domain.campaign.dice.source import DiceSource
from domain.campaign.errors import CampaignError, Refusal
from domain.campaign.ruleset.play import Committed
from domain.campaign.state import AnyCampaign
from domain.campaign.types import REFEREE, Mover
from projections.game import AnyGame
from projections.narrative.phrases import Names

_WAITING: Final = (
    CampaignError.NOT_YOUR_TURN,
    CampaignError.PAUSED,
    CampaignError.DISPUTE_OPEN,
    CampaignError.SUSPENDED,
)


class Verdict(NamedTuple):
    now: Refusal | None
    later: Refusal | None = None
    """For a mover who must wait: what would still be wrong on its turn."""


class _WouldRoll(BaseException):
    """Not an `Exception`, so that nothing in a game takes it for a failure."""


class _NoDice(DiceSource, frozen=True):
    def draw(self, *roll: object) -> tuple[int, ...]:
        raise _WouldRoll


def judge(game: AnyGame, campaign: AnyCampaign, mover: Mover, action: Struct) -> Verdict:
    state = campaign.position.game

    def refusal_of(attempt: Callable[[], None]) -> Refusal | None:
        try:
            attempt()
        except Refusal as refusal:
            return refusal.naming(Names.at(campaign))
        return None

    def decide(state: Struct) -> None:
        # A game refuses before it rolls, and before it seals orders, so it need go no further.
        with suppress(_WouldRoll):
            dice = Dice(_NoDice("", "", 0), {}, declared=None)
            for event in game.rules.decide(state, mover, action, dice):
                if type(event) is Committed:
                    return

    def as_it_stands() -> None:
        request = Request("organiser" if mover == REFEREE else mover, action)
        require_may_play(game.rules, campaign, request)
        decide(state)

    now = refusal_of(as_it_stands)
    if not now or now.reason not in _WAITING:
        return Verdict(now)
    if mover != REFEREE:
        if mover not in campaign.position.entered:
            return Verdict(now)
        state = game.own_turn(state, mover)
    later = refusal_of(partial(decide, state))
    return Verdict(now, later if later and later.reason not in _WAITING else None)

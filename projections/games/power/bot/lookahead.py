"""The hard bot tries several ways to fight the turn, each through to the enemy's second reply."""

from functools import partial
from random import Random
from typing import Final

from domain.campaign.types import Seat
from domain.games.power.actions import Action, Component
from domain.games.power.rules import RULES
from domain.games.power.state import Skirmish, StandingOrder
from projections.bots.advice import Advice
from projections.bots.lookahead import Candidate, Lookahead
from projections.games.power.bot import energy
from projections.games.power.bot.activations import (
    AFLOAT,
    PATIENCE,
    Choice,
    Helm,
    Option,
    Range,
    activation,
    announced,
)

SAMPLES: Final = 6
EFFORT: Final = 6000
"""Actions, times the ships on the table."""
ROUNDS: Final = 2
IMPATIENCE: Final = 0.25
"""What a round of waiting costs a side that is not ahead, once its patience is gone."""


LOSSES: Final = (
    energy.FIRST_LOST,
    StandingOrder(("shields", "engine")),
    StandingOrder(("engine", "weapons")),
    StandingOrder(("weapons",)),
)


def _firing(helm: Helm, shift_to: Component, at_range: Range) -> Option:
    shots = helm.shots(shift_to, at_range=at_range)
    return max(shots, key=lambda each: each.harm, default=None) or helm.quick()


def _holding_back(helm: Helm) -> Option:
    return helm.hardest_shot("long") or helm.waiting()


def _pressing(helm: Helm) -> Option:
    return helm.hardest_shot() or helm.closing()


WAYS: Final[tuple[Choice, ...]] = (
    lambda helm: helm.hardest_shot() or helm.waiting(),
    _pressing,
    _holding_back,
    Helm.waiting,
    partial(_firing, shift_to="shields", at_range="short"),
    partial(_firing, shift_to="engine", at_range="long"),
    Helm.sound,
)


def _lead(state: Skirmish, seat: Seat) -> float:
    strengths = dict.fromkeys(state.commanders, 0)
    for ship in state.ships.values():
        strengths[ship.seat] += ship.energy.total + AFLOAT
    own = strengths.pop(seat)
    return own - sum(strengths.values()) / max(1, sum(map(bool, strengths.values())))


def best(start: Skirmish, seat: Seat, rng: Random) -> Advice[Action]:
    last_turn = start.turn + ROUNDS * len(start.survivors) - 1

    def play_on(way: Choice, state: Skirmish, mover: Seat) -> Action | None:
        if state.loss:
            return energy.loss(state, state.loss).action
        if state.turn > last_turn:
            return None
        return activation(state, mover, way if state.turn == start.turn else Helm.quick)[0]

    restless = max(0, start.round - PATIENCE) * IMPATIENCE * (_lead(start, seat) <= 0)
    candidates: dict[Action, Candidate[Skirmish, Action]] = {}
    for way in () if start.loss else WAYS:
        advice = announced(start, seat, way)
        bias = restless * (way is _pressing)
        candidates.setdefault(advice.action, Candidate(advice, partial(play_on, way), bias))
    for order in LOSSES if start.loss else ():
        assert start.loss
        advice = energy.loss(start, start.loss, order)
        candidates.setdefault(advice.action, Candidate(advice, partial(play_on, Helm.quick)))
    return Lookahead(
        rules=RULES,
        seat=seat,
        imagine=lambda: start,
        value=partial(_lead, seat=seat),
        samples=SAMPLES,
        most_actions=EFFORT // len(start.ships),
    ).best(list(candidates.values()), rng)

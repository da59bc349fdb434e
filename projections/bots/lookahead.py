"""Choosing among actions by playing each out under the game's own rules.

A rollout starts from a position that the bot has made up to fit its view, and rolls the bot's own
dice. So it can use no secret, and no roll that is still to come.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Final, Generic
from zlib import crc32

from domain.campaign.dice.rolls import Dice
from domain.campaign.errors import Refusal
from domain.campaign.ruleset.rules import ActionT, Rules, StateT
from domain.campaign.types import Seat
from projections.bots.advice import Advice

_WHOLE: Final = 2**32
_GOLDEN: Final = 2_654_435_769


class EvenDice(Dice):
    """Each kind of roll steps round the die by the golden ratio, so it has no runs of luck.

    A few rollouts then come near the average, and every action is tried against the same faces.
    """

    def __init__(self, salt: int, sample: int, samples: int) -> None:
        self._salt, self._offset = salt, _WHOLE * sample // samples
        self._places: dict[str, int] = {}

    def roll(self, die: int, purpose: str, *, number: int = 1, **roll: Any) -> tuple[int, ...]:
        kind = f"{roll.get('subject') or roll.get('seat')}\n{purpose}"
        place = self._places.get(kind) or crc32(kind.encode(), self._salt) + self._offset
        self._places[kind] = place + number * _GOLDEN
        return tuple([(place + n * _GOLDEN) % _WHOLE * die // _WHOLE + 1 for n in range(number)])

    def take_faces(self, *roll: Any, **named: Any) -> None:
        return None


@dataclass(frozen=True, slots=True)
class Candidate(Generic[StateT, ActionT]):
    advice: Advice[ActionT]
    play_on: Callable[[StateT, Seat], ActionT | None]
    """What any awaited seat does after it. None ends the rollout."""
    bias: float = 0
    """Added to what the rollouts find, in the same units."""


@dataclass(frozen=True, kw_only=True)
class Lookahead(Generic[StateT, ActionT]):
    rules: Rules[Any, StateT, ActionT, Any]
    seat: Seat
    imagine: Callable[[], StateT]
    """A position that fits the view. It is asked once for each sample."""
    value: Callable[[StateT], float]
    """How good a position is for the seat."""
    samples: int
    most_actions: int
    """In all the rollouts together. It is a count and not a time, so that games repeat."""

    def best(
        self, candidates: Sequence[Candidate[StateT, ActionT]], rng: Random
    ) -> Advice[ActionT]:
        """The first candidate wins a tie, and is taken if no sample could be finished."""
        if len(candidates) == 1:
            return candidates[0].advice
        totals, salt = [0.0] * len(candidates), rng.getrandbits(32)
        allowance = iter(range(self.most_actions))
        for sample in range(self.samples):
            start, found = self.imagine(), []
            for each in candidates:
                end = self._roll_out(start, each, EvenDice(salt, sample, self.samples), allowance)
                if end is not None:
                    found.append(self.value(end) + each.bias)
            if len(found) < len(candidates):
                break
            totals = [total + more for total, more in zip(totals, found, strict=True)]
        return candidates[totals.index(max(totals))].advice

    def _roll_out(
        self,
        state: StateT,
        candidate: Candidate[StateT, ActionT],
        dice: Dice,
        allowance: Iterator[int],
    ) -> StateT | None:
        """None if the allowance runs out first."""
        rules, seat = self.rules, self.seat
        action: ActionT | None = candidate.advice.action
        for _ in allowance:
            assert action is not None
            try:
                events = list(rules.decide(state, seat, action, dice))
            except Refusal:
                # A made-up position need not be one that play could reach.
                return state
            for event in events:
                state = rules.evolve(state, event)
            if not (awaiting := rules.status(state).awaiting):
                return state
            seat = awaiting[0]
            if (action := candidate.play_on(state, seat)) is None:
                return state
        return None

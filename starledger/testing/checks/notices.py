"""A notice tells a viewer nothing that its view goes on to hide.

A twin shows that a secret is kept once it is in the state. These look at the moment that it gets
there: from a hidden roll, or from a player's choice.
"""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple, cast

from msgspec import Struct

from domain.campaign.commands import Start
from domain.campaign.dice.rolls import EVERYONE, Dice, DiceRolled
from domain.campaign.dice.source import DiceSource
from domain.campaign.types import REFEREE, Viewer
from projections.game import AnyGame
from projections.log.applied import AppliedRecord
from projections.simulation.sandbox import Sandbox
from starledger.testing.checks.base import Checks
from starledger.testing.corpus import legal, viewers


class _SameRolls:
    """A record's rolls again, with one of them changed. Any others are drawn afresh."""

    def __init__(self, rolls: Sequence[DiceRolled], changed: DiceRolled | None) -> None:
        self._rolls, self._changed = list(rolls), changed

    def draw(
        self, die: int, number: int, subject: str, purpose: str, turn: int, count: int
    ) -> tuple[int, ...]:
        for roll in self._rolls:
            if (roll.die, len(roll.faces), roll.subject, roll.purpose) == (
                die,
                number,
                subject,
                purpose,
            ):
                self._rolls.remove(roll)
                return tuple(
                    face % die + 1 if roll is self._changed else face for face in roll.faces
                )
        return DiceSource("00", "00", 0).draw(die, number, subject, purpose, turn, count)


class _Outcome(NamedTuple):
    action: Struct
    states: list[Any]
    """Before each event, and then after the last."""
    events: list[Struct]


def _rolls(applied: AppliedRecord) -> list[DiceRolled]:
    return [each for each in applied.record.events if isinstance(each, DiceRolled)]


def _outcome(applied: AppliedRecord, action: Struct, changed: DiceRolled | None = None) -> _Outcome:
    rules, states = applied.game.rules, [applied.before.position.game]
    dice = Dice(cast(DiceSource, _SameRolls(_rolls(applied), changed)), {}, declared=None)
    if isinstance(action, Start):
        events = list(rules.start(states[0], applied.after.position.entered, dice))
    else:
        actor = applied.record.actor
        events = list(
            rules.decide(states[0], actor if isinstance(actor, int) else REFEREE, action, dice)
        )
    for event in events:
        states.append(rules.evolve(states[-1], event))
    return _Outcome(action, states, events)


def _notices(game: AnyGame, outcome: _Outcome, viewer: Viewer) -> Iterator[Struct]:
    for state, event in zip(outcome.states, outcome.events, strict=False):
        yield from game.notice(state, event, viewer)


def _sample(sandboxes: list[Sandbox], wanted: Iterable[AppliedRecord]) -> list[AppliedRecord]:
    found = list(wanted)
    return found[:: max(1, len(found) // (12 * len(sandboxes)))]


class NoticeChecks(Checks):
    def _assert_alike(
        self, applied: AppliedRecord, one: _Outcome, other: _Outcome, outsiders: Iterable[Viewer]
    ) -> None:
        game, mover = self.kit.game, applied.record.actor
        first, second = one.states[-1], other.states[-1]
        if game.view(first, REFEREE) == game.view(second, REFEREE):
            return
        for viewer in (each for each in outsiders if each != REFEREE):
            if game.view(first, viewer) != game.view(second, viewer):
                continue
            told = [
                [
                    each
                    for each in _notices(game, outcome, viewer)
                    if type(each) not in self.kit.fleeting
                ]
                for outcome in (one, other)
            ]
            differing = {
                type(each).__name__ for a, b in (told, told[::-1]) for each in a if each not in b
            }
            assert told[0] == told[1], (
                f"In {sorted(differing)}, viewer {viewer} is told what its view hides. "
                "If it is meant to be, list the notice's type in the kit's `fleeting`."
            )
            if one.action != other.action and isinstance(mover, int):
                is_shown = game.shows_action(one.states[0], mover, one.action, viewer)
                assert not is_shown or type(one.action) in self.kit.fleeting, (
                    f"Viewer {viewer} is shown {one.action}, whose result its view hides. "
                    "If it is meant to be, list the action's type in the kit's `fleeting`."
                )

    def test_no_notice_gives_away_a_hidden_roll(self, sandboxes: list[Sandbox]) -> None:
        kinds = (Start, *self.kit.game.rules.actions)
        records = (each for sandbox in sandboxes for each in sandbox.records)
        with_hidden = (
            each
            for each in records
            if type(each.record.action) in kinds
            and any(roll.seen_by is not EVERYONE for roll in _rolls(each))
        )
        for applied in _sample(sandboxes, with_hidden):
            real = _outcome(applied, action := applied.record.action)
            for roll in [each for each in _rolls(applied) if each.seen_by is not EVERYONE][:4]:
                outsiders = (v for v in viewers(applied.after) if v not in (roll.seen_by or ()))
                self._assert_alike(applied, real, _outcome(applied, action, roll), outsiders)

    def test_no_notice_gives_away_a_secret_choice(self, sandboxes: list[Sandbox]) -> None:
        rng, kinds = Random(7), self.kit.game.rules.actions
        records = (each for sandbox in sandboxes for each in sandbox.records)
        for applied in _sample(sandboxes, (r for r in records if type(r.record.action) in kinds)):
            seat, action = applied.record.actor, applied.record.action
            if not isinstance(seat, int):
                continue
            others = [
                a for a in legal(self.kit, applied.before, seat, rng) if type(a) is type(action)
            ]
            real, outsiders = (
                _outcome(applied, action),
                [v for v in viewers(applied.after) if v != seat],
            )
            for other in rng.sample(others, min(3, len(others))):
                self._assert_alike(applied, real, _outcome(applied, other), outsiders)

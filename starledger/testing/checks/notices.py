"""A notice tells a viewer nothing that its view goes on to hide.

A twin shows that a secret is kept once it is in the state. These look at the moment that it gets
there: from a hidden roll, or from a player's choice.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple, cast

from msgspec import Struct

from domain.campaign.commands import Start
from domain.campaign.dice.rolls import EVERYONE, Dice, DiceRolled
from domain.campaign.dice.source import DiceSource
from domain.campaign.errors import Refusal
from domain.campaign.ruleset.play import Committed, Pass, Resign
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


def _decided(applied: AppliedRecord, action: Struct, dice: Dice) -> Iterable[Struct]:
    rules, state, actor = applied.game.rules, applied.before.position.game, applied.record.actor
    if isinstance(action, Start):
        return rules.start(state, applied.after.position.entered, dice)
    return rules.decide(state, actor if isinstance(actor, int) else REFEREE, action, dice)


def _outcome(applied: AppliedRecord, action: Struct, changed: DiceRolled | None = None) -> _Outcome:
    source = cast(DiceSource, _SameRolls(_rolls(applied), changed))
    outcome = _Outcome(action, [applied.before.position.game], [])
    for event in _decided(applied, action, Dice(source, {}, declared=None)):
        outcome.events.append(event)
        outcome.states.append(applied.game.rules.evolve(outcome.states[-1], event))
    return outcome


def _until_sealed(outcome: _Outcome) -> _Outcome:
    """What follows the last seat's orders is meant to give them away."""
    kinds = [*map(type, outcome.events)]
    end = kinds.index(Committed) + 1 if Committed in kinds else len(kinds)
    return _Outcome(outcome.action, outcome.states[: end + 1], outcome.events[:end])


def _notices(game: AnyGame, outcome: _Outcome, viewer: Viewer) -> Iterator[Struct]:
    for state, event in zip(outcome.states, outcome.events, strict=False):
        yield from game.notice(state, event, viewer)


def _sample(sandboxes: list[Sandbox], wanted: Iterable[AppliedRecord]) -> list[AppliedRecord]:
    """Some of each type of action."""
    by_type: dict[type, list[AppliedRecord]] = {}
    for each in wanted:
        by_type.setdefault(type(each.record.action), []).append(each)
    most = 3 * len(sandboxes)
    return [each for found in by_type.values() for each in found[:: -(-len(found) // most)]]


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
                    if type(each) not in (Committed, *self.kit.fleeting)
                ]
                for outcome in (one, other)
            ]
            differing = {
                type(each).__name__ for a, b in (told, told[::-1]) for each in a if each not in b
            }
            assert told[0] == told[1], (
                f"Viewer {viewer} is told, by {sorted(differing)}, something that its view hides. "
                "Have `notice` withhold it. Only if everyone at a real table would see it, list "
                "that type in the kit's `fleeting`."
            )
            if one.action != other.action and isinstance(mover, int):
                is_shown = game.shows_action(one.states[0], mover, one.action, viewer)
                assert not is_shown or type(one.action) in self.kit.fleeting, (
                    f"Viewer {viewer} is shown {one.action}, whose result its view hides. "
                    "Have `shows_action` withhold it. Only if everyone at a real table would see "
                    "it, list that type in the kit's `fleeting`."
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
            real = _until_sealed(_outcome(applied, action))
            outsiders = [each for each in viewers(applied.after) if each != seat]
            others = [
                each for each in legal(self.kit, applied.before, seat, rng) if each != Resign()
            ]
            if action.__struct_fields__:
                others = [each for each in others if type(each) is type(action)]
            elif isinstance(action, Pass | Resign):
                continue
            elif Committed not in map(type, real.events):
                # A move with no fields has no secret but that it was made.
                self._assert_alike(applied, real, _Outcome(Pass(), real.states[:1], []), outsiders)
            for other in rng.sample(others, min(3, len(others))):
                self._assert_alike(
                    applied, real, _until_sealed(_outcome(applied, other)), outsiders
                )

    def test_nobody_is_asked_to_roll_for_what_follows_from_sealed_orders(
        self, sandboxes: list[Sandbox]
    ) -> None:
        """With real dice, the question would tell the last seat what the others had ordered."""
        records = (each for sandbox in sandboxes for each in sandbox.records)
        sealing = (r for r in records if _rolls(r) and Committed in map(type, r.record.events))
        for applied in _sample(sandboxes, sealing):
            dice, made = Dice(DiceSource("00", "00", 0), {}, declared=()), list[type]()
            with suppress(Refusal):
                for event in _decided(applied, applied.record.action, dice):
                    made.append(type(event))
                continue
            assert Committed not in made, "Give `joint=True` to each open roll after `Committed`."

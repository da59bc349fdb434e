"""A game's position set up by hand, for testing one rule at a time."""

from contextlib import contextmanager

import pytest

from domain.campaign.context import with_rolls
from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.errors import Refusal
from domain.campaign.ruleset.postings import imbalance
from tests.support.dice import loaded


@contextmanager
def refused(code, saying=""):
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.reason.code == code, caught.value.detail
    assert saying in caught.value.detail


class Scene:
    def __init__(self, game, state):
        self.game = game
        self.state = state
        self.steps = []

    def run(self, judge, rolls=(), declared=None):
        dice, dice_source = loaded(rolls, declared)
        events = list(with_rolls(dice, judge(dice)))
        assert not dice_source.faces, f"{dice_source.faces} were never rolled"
        rules, before, self.steps = self.game.rules, self.state, []
        for event in events:
            self.steps.append((self.state, event))
            if not isinstance(event, DiceRolled):
                self.state = rules.evolve(self.state, event)
        assert imbalance(rules.stocks(before), events, rules.stocks(self.state)) is None
        return events

    def do(self, mover, action, rolls=(), declared=None):
        decide = self.game.rules.decide
        return self.run(lambda dice: decide(self.state, mover, action, dice), rolls, declared)

    def refuses(self, mover, action, code, saying=""):
        with refused(code, saying):
            self.do(mover, action)

    def view(self, viewer):
        return self.game.view(self.state, viewer)

    def told(self, viewer):
        """What a viewer learned of the last action."""
        notices = []
        for state, event in self.steps:
            if not isinstance(event, DiceRolled):
                notices += self.game.notice(state, event, viewer)
            elif event.seen_by is None or viewer in event.seen_by:
                notices.append(event)
        return notices


def of_type(events, kind):
    return [event for event in events if isinstance(event, kind)]

"""A game dropped into a `recorded` folder is a regression test."""

from itertools import pairwise

import msgspec
import pytest

from domain.campaign.context import DecisionContext, Request
from domain.campaign.decide import decide
from domain.campaign.dice.source import seeded_chain
from tests.conformance.corpus import GAMES, recording, recording_names

RECORDED = [(ruleset, name) for ruleset in GAMES for name in recording_names(ruleset)]


@pytest.mark.parametrize("ruleset", GAMES)
def test_each_ending_has_a_recorded_game_that_replays_to_it(ruleset):
    for ending in GAMES[ruleset].rules.endings:
        final = recording(ruleset, ending)[-1].after
        assert GAMES[ruleset].rules.status(final.position.game).outcome.ending == ending


@pytest.mark.parametrize(("ruleset", "name"), RECORDED)
def test_the_rules_judge_a_recorded_game_as_they_did(ruleset, name):
    """If this fails on purpose, raise the rules version and record the game again beside it."""
    applied_records, rules = recording(ruleset, name), GAMES[ruleset].rules
    if applied_records[0].record.rules != rules.version:
        pytest.skip("recorded under older rules, so it is only replayed")
    secret = seeded_chain(applied_records[0].after.terms.seed).back_to(0)
    for before, applied in pairwise(applied_records):
        record = applied.record
        request = Request(record.actor, record.action, record.faces)
        again = decide(DecisionContext(rules, before.after, request, record.at, secret, None))
        assert msgspec.json.encode(again) == applied.stored.body

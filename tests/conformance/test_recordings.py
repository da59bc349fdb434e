"""A game dropped into a `recorded` folder is a regression test."""

from itertools import pairwise

import msgspec
import pytest

from domain.campaign import versions
from domain.campaign.context import DecisionContext, Request
from domain.campaign.dice.source import seeded_chain
from projections.audit.rejudge import rules_that_made
from projections.registry import GAMES
from tests.conformance.corpus import recording, recording_names

RECORDED = [(ruleset, name) for ruleset in GAMES for name in recording_names(ruleset)]


@pytest.mark.parametrize("ruleset", GAMES)
def test_each_ending_has_a_recorded_game_that_replays_to_it(ruleset):
    for ending in GAMES[ruleset].rules.endings:
        final = recording(ruleset, ending)[-1].after
        assert GAMES[ruleset].rules.status(final.position.game).outcome.ending == ending


@pytest.mark.parametrize(("ruleset", "name"), RECORDED)
def test_the_rules_judge_a_recorded_game_as_they_did(ruleset, name):
    """If this fails on purpose, raise the rules version and keep the old rules as superseded."""
    records = recording(ruleset, name)
    secret = seeded_chain(records[0].after.terms.seed).back_to(0)
    for before, applied in pairwise(records):
        record = applied.record
        rules = rules_that_made(GAMES[ruleset], record)
        request = Request(record.actor, record.action, record.faces)
        context = DecisionContext(rules.game, before.after, request, record.at, secret, None)
        assert msgspec.json.encode(rules.campaign.next_record(context)) == applied.stored.body


def test_every_earlier_version_of_the_shared_rules_is_kept():
    kept = sorted(each.version for each in versions.SUPERSEDED)
    assert kept == list(range(1, versions.CURRENT.version))

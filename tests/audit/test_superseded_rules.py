"""After a rule changes, the audit judges each record by the version that made it."""

from dataclasses import replace

import pytest

from domain.campaign import versions
from domain.campaign.commands import Say
from domain.campaign.errors import CampaignError, require
from projections.registry import GAMES
from tests.games.salvage import rules
from tests.games.salvage.game import GAME
from tests.support.audit import forged, parsed, rewind, uphold
from tests.support.party import Party, events, ok, problem

DEEPEST_DIVE = {"type": "salvage.dive", "depth": 5}


def shallower(state, mover, action, dice):
    """Version 2 of Salvage closes the lowest deck."""
    too_deep = isinstance(action, rules.Dive) and action.depth == 5
    require(not too_deep, rules.RuleError.TOO_DEEP_TO_DIVE, "Deck 5 is flooded.")
    return rules.decide(state, mover, action, dice)


NEXT_RELEASE = replace(
    GAME, rules=replace(GAME.rules, version=2, decide=shallower), superseded=(GAME.rules,)
)


@pytest.fixture
def party(own_server, monkeypatch):
    """Version 1 has accepted two dives that version 2 would refuse."""
    monkeypatch.setitem(GAMES, "salvage", GAME)
    own_server.restart()
    party = Party(own_server, "salvage", dice="committed")
    for seat in (1, 2):
        ok(party.act(seat, DEEPEST_DIVE))
    return party


def closed_export(party):
    uphold(party, {"type": "close"})
    return party.get(1, "export").content


@pytest.fixture
def upgraded(party, monkeypatch):
    monkeypatch.setitem(GAMES, "salvage", NEXT_RELEASE)
    party.server.restart()
    problem(party.act(1, DEEPEST_DIVE), 409, "too_deep_to_dive", "flooded")
    rewind(party.play(2), 5)
    return closed_export(party.play(4))


def test_a_log_under_two_versions_of_a_game_passes_the_strict_audit(upgraded, verify):
    lines = parsed(upgraded)[1:-1]
    assert [line["seq"] for line in lines if events(line, "rules_upgraded")] == [7]
    result = verify(upgraded, "--strict")
    assert result.exit_code == 0, result.output
    assert f"{len(lines)} actions, judged again" in result.stdout


def test_without_the_old_rules_it_is_only_partial(upgraded, verify, monkeypatch):
    monkeypatch.setitem(GAMES, "salvage", replace(NEXT_RELEASE, superseded=()))
    result = verify(upgraded, "--strict")
    assert (result.exit_code, result.stdout[:14]) == (1, "Sound, partial")
    assert "6 actions made under rules version 1" in result.stdout


@pytest.mark.parametrize(("seq", "depth", "saying"), [(5, 6, "no deck 6"), (7, 5, "flooded")])
def test_each_record_is_held_to_its_own_version(party, upgraded, verify, seq, depth, saying):
    lines = parsed(upgraded)
    lines[seq]["action"]["depth"] = depth
    result = verify(forged(lines, party.server.runtime.signer))
    assert result.exit_code == 1
    assert f"record {seq} " in result.stderr
    assert saying in result.stderr


def test_the_rules_that_campaigns_share_can_be_superseded_too(party, verify, monkeypatch):
    first = versions.CURRENT

    def silent(context):
        speaks = isinstance(context.request.action, Say)
        require(not speaks, CampaignError.WRONG_ROLE, "Version 3 has no messages.")
        return first.decide(context)

    ok(party.post(1, "messages", {"text": "Dive!"}))
    monkeypatch.setattr(versions, "CURRENT", replace(first, version=3, decide=silent))
    problem(party.post(1, "messages", {"text": "Dive!"}), 403, "wrong_role", "Version 3")
    export = closed_export(party)
    assert verify(export, "--strict").exit_code == 1
    monkeypatch.setattr(versions, "SUPERSEDED", (first,))
    assert verify(export, "--strict").exit_code == 0

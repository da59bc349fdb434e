"""After a rule changes, the audit judges each record by the version that made it."""

from dataclasses import replace

import pytest

from contraband import rules
from contraband.game import GAME
from contraband.model import Claim
from domain.campaign import versions
from domain.campaign.commands import Say
from domain.campaign.errors import CampaignError, require
from projections.registry import GAMES
from tests.support.audit import forged, parsed, rewind, uphold
from tests.support.party import Party, events, ok, problem


def sixes(count):
    return {"type": "contraband.claim", "count": count, "grade": 6}


def without_sixes(state, mover, action, dice):
    """Version 2 of Contraband bans the highest grade."""
    is_banned = isinstance(action, Claim) and action.grade == 6
    require(not is_banned, rules.RuleError.CLAIM_TOO_HIGH, "Grade 6 is banned.")
    return rules.decide(state, mover, action, dice)


NEXT_RELEASE = replace(
    GAME, rules=replace(GAME.rules, version=2, decide=without_sixes), superseded=(GAME.rules,)
)


@pytest.fixture
def party(own_server, monkeypatch):
    """Version 1 has accepted two claims that version 2 would refuse."""
    monkeypatch.setitem(GAMES, "contraband", GAME)
    own_server.restart()
    party = Party(own_server, "contraband", dice="committed")
    for seat in (1, 2):
        ok(party.act(seat, sixes(seat)))
    return party


def closed_export(party):
    uphold(party, {"type": "close"})
    return party.get(1, "export").content


@pytest.fixture
def upgraded(party, monkeypatch):
    monkeypatch.setitem(GAMES, "contraband", NEXT_RELEASE)
    party.server.restart()
    problem(party.act(1, sixes(3)), 409, "claim_too_high", "banned")
    ok(party.act(1, sixes(3) | {"grade": 2}))
    rewind(party, 5)
    ok(party.act(2, "pass"))
    return closed_export(party)


def test_a_log_under_two_versions_of_a_game_passes_the_strict_audit(upgraded, verify):
    lines = parsed(upgraded)[1:-1]
    assert [line["seq"] for line in lines if events(line, "rules_upgraded")] == [7]
    result = verify(upgraded, "--strict")
    assert result.exit_code == 0, result.output
    assert f"{len(lines)} actions, judged again" in result.stdout


def test_without_the_old_rules_it_is_only_partial(upgraded, verify, monkeypatch):
    monkeypatch.setitem(GAMES, "contraband", replace(NEXT_RELEASE, superseded=()))
    result = verify(upgraded, "--strict")
    assert (result.exit_code, result.stdout[:14]) == (1, "Sound, partial")
    assert "6 actions made under rules version 1" in result.stdout


@pytest.mark.parametrize(("seq", "count", "saying"), [(5, 9, "only 8 crates"), (7, 3, "banned")])
def test_each_record_is_held_to_its_own_version(party, upgraded, verify, seq, count, saying):
    lines = parsed(upgraded)
    lines[seq]["action"] = sixes(count)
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

    ok(party.post(1, "messages", {"text": "Sixes!"}))
    monkeypatch.setattr(versions, "CURRENT", replace(first, version=3, decide=silent))
    problem(party.post(1, "messages", {"text": "Sixes!"}), 403, "wrong_role", "Version 3")
    export = closed_export(party)
    assert verify(export, "--strict").exit_code == 1
    monkeypatch.setattr(versions, "SUPERSEDED", (first,))
    assert verify(export, "--strict").exit_code == 0

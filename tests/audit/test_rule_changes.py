from dataclasses import replace

from domain.games.lightyear import costs
from projections.registry import GAMES
from tests.support.audit import cli, rewind
from tests.support.party import Party, events, problem


def ore_paid_for_scouts(records):
    return [
        events(record, "posted")[0]["amount"]
        for record in records
        if record.get("action", {}).get("kind") == "scout"
    ]


def test_a_new_ship_cost_changes_no_history_and_play_goes_on(own_server, monkeypatch, verify):
    party = Party(own_server, settings={"fog": "none"}).play(80)
    before = party.log(1), party.read(1, "ledger"), party.read(1, "ledger/entries"), party.view(1)
    built_at = next(r["seq"] for r in before[0] if r.get("action", {}).get("kind") == "scout")
    assert set(ore_paid_for_scouts(before[0])) == {5}

    old = GAMES["lightyear"]
    monkeypatch.setitem(GAMES, "lightyear", replace(old, rules=replace(old.rules, version=3)))
    usual = costs.ore_per_hull
    monkeypatch.setattr(costs, "ore_per_hull", lambda s, kind: usual(s, kind) + (kind == "scout"))
    own_server.restart()
    assert (
        party.log(1),
        party.read(1, "ledger"),
        party.read(1, "ledger/entries"),
        party.view(1),
    ) == before

    rewind(party, built_at - 1)
    since = party.play(200).log(1)[len(before[0]) :]
    assert since[0]["events"][0] == {"type": "rules_upgraded", "version": 3, "table": 2}
    assert sum(len(events(record, "rules_upgraded")) for record in since) == 1
    assert set(ore_paid_for_scouts(since)) == {10}

    export = cli("export", party.id, "--database", own_server.path).stdout_bytes
    result = verify(export)
    assert (result.exit_code, result.stdout[:14]) == (0, "Sound, partial")
    assert "84 actions made under rules version 2" in result.stdout
    assert "202 actions, judged again" in result.stdout
    assert verify(export, "--strict").exit_code == 1

    monkeypatch.undo()
    own_server.restart()
    problem(party.get(1, "view"), 503, "needs_newer_release", "lightyear rules 3")

from dataclasses import replace

from domain.games.lightyear import costs
from projections.registry import GAMES
from tests.support.audit import cli, rewind
from tests.support.party import Party, events, problem


def ore_paid_for_haulers(records):
    return [
        events(record, "posted")[0]["amount"]
        for record in records
        if record.get("action", {}).get("kind") == "hauler"
    ]


def test_a_new_ship_cost_changes_no_history_and_play_goes_on(own_server, monkeypatch, verify):
    party = Party(own_server, settings={"fog": "none"}).play(80)
    before = party.log(1), party.read(1, "ledger"), party.read(1, "ledger/entries"), party.view(1)
    built_at = next(r["seq"] for r in before[0] if r.get("action", {}).get("kind") == "hauler")
    assert set(ore_paid_for_haulers(before[0])) == {10}

    old = GAMES["lightyear"]
    newer = replace(old.rules, version=old.rules.version + 1)
    monkeypatch.setitem(GAMES, "lightyear", replace(old, rules=newer))
    usual = costs.ore_per_hull
    monkeypatch.setattr(costs, "ore_per_hull", lambda s, kind: usual(s, kind) + (kind == "hauler"))
    own_server.restart()
    assert (
        party.log(1),
        party.read(1, "ledger"),
        party.read(1, "ledger/entries"),
        party.view(1),
    ) == before

    rewind(party, built_at - 1)
    since = party.play(200).log(1)[len(before[0]) :]
    assert since[0]["events"][0] == {"type": "rules_upgraded", "version": newer.version, "table": 2}
    assert sum(len(events(record, "rules_upgraded")) for record in since) == 1
    assert set(ore_paid_for_haulers(since)) == {15}

    export = cli("export", party.id, "--database", own_server.path).stdout_bytes
    result = verify(export)
    assert (result.exit_code, result.stdout[:14]) == (0, "Sound, partial")
    assert f"84 actions made under rules version {old.rules.version}" in result.stdout
    assert "202 actions, judged again" in result.stdout
    assert verify(export, "--strict").exit_code == 1

    monkeypatch.undo()
    own_server.restart()
    problem(party.get(1, "view"), 503, "needs_newer_release", f"lightyear rules {newer.version}")

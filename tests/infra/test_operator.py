"""Listing, deleting and reissuing, beside a running server."""

import json
from contextlib import closing, suppress

import pytest
from click.testing import CliRunner
from websockets.exceptions import ConnectionClosed

from api.cli import main
from domain.campaign.errors import Refusal
from infra.history.reader import History
from infra.store.deletion import begin_deletion, unfinished_deletions
from infra.store.opening import open_store
from infra.store.schema import SERVER_TABLES, TABLES
from projections.registry import GAMES
from tests.support.audit import cli, uphold
from tests.support.battles import at_war, join_battle
from tests.support.party import Party, events, ok, problem
from tests.support.servers import eventually

KEY = {"Authorization": "Bearer key"}


def command(server, *arguments):
    return cli(*arguments, "--database", server.path)


def listed(server, *flags):
    lines = command(server, "list", "--json", *flags).stdout.splitlines()
    return {each["id"]: each for each in map(json.loads, lines)}


def rows(store):
    return {
        table: sorted(tuple(row) for row in store.select(f"SELECT * FROM {table}"))
        for table in TABLES
        if table not in SERVER_TABLES
    }


@pytest.mark.both_stores
def test_the_command_and_the_route_list_the_same_campaigns(own_server):
    war, lobby = at_war(own_server, "power"), Party(own_server, start=False, name="Zoë's\u00a0war")
    join_battle(war)
    playing = Party(own_server).play(2)
    own_server.wait_for_jobs()
    found = listed(own_server)
    assert list(found) == sorted([war.id, lobby.id, playing.id])
    assert found[playing.id] | {"bytes": found[playing.id]["bytes"] > 3000} == {
        "id": playing.id,
        "name": "The Long War",
        "ruleset": "lightyear",
        "status": "playing",
        "records": 6,
        "bytes": True,
        "last_active": "2030-01-01T00:00:00Z",
        "awaiting": [playing.to_move],
        "stuck": None,
    }
    assert "lobby" in next(
        line for line in command(own_server, "list").stdout.splitlines() if "Zoë" in line
    )
    own_server.context.operator_key = "key"
    first = ok(own_server.http.get("/v1/campaigns?limit=2", headers=KEY))
    rest = ok(own_server.http.get(f"/v1/campaigns?after={first['next']}", headers=KEY))
    assert (first["campaigns"] + rest["campaigns"], rest["next"]) == (list(found.values()), None)


def test_the_list_says_which_are_stuck_and_why(own_server, monkeypatch):
    Party(own_server)
    damaged, full = Party(own_server), Party(own_server)
    for _ in range(50):
        ok(full.post(1, "messages", {"text": "x" * 10_000}))
    own_server.break_bots(monkeypatch)
    failing = Party(own_server, seats=1, bots=1)
    own_server.run_sql(
        "DROP TRIGGER records_never_change; UPDATE records SET state = CAST(state || ' ' AS BLOB) "
        f"WHERE originator_id = '{damaged.id}' AND originator_version = 3"
    )
    own_server.clock.advance(minutes=2)
    monkeypatch.setattr("api.cli.operator.system_clock", own_server.clock)
    found = listed(own_server, "--stuck", "--max-campaign-mb", 1)
    assert {name: each["stuck"][:16] for name, each in found.items()} == {
        damaged.id: "Record 3 does no",
        full.id: "It is at the cap",
        failing.id: "A job is overdue",
    }
    assert command(own_server, "delete", damaged.id, "--yes").exit_code == 0


@pytest.mark.parametrize("key", [None, "key"])
def test_the_routes_need_the_key_even_on_a_server_that_has_none(own_server, key):
    party = Party(own_server)
    own_server.context.operator_key = key
    for headers in ({}, party.headers("organiser"), {"Authorization": "Bearer"}):
        problem(own_server.http.get("/v1/campaigns", headers=headers), 401, "operator_key_needed")
        problem(own_server.http.delete(party.path, headers=headers), 401, "operator_key_needed")
    assert party.head == 4


@pytest.mark.both_stores
@pytest.mark.parametrize("by", ["command", "route"])
def test_deleting_removes_one_campaign_whole_and_nothing_else(own_server, by):
    other = Party(own_server, turn_seconds=60).play(3)
    before = rows(own_server.store)
    war = at_war(own_server, "power", turn_seconds=60)
    ok(war.send("PUT", 1, "webhook", {"url": "https://hooks.example/x"}))
    for number in range(110):
        ok(war.post(1, "messages", {"text": "Attack at dawn."}, key=str(number)))
    battle = join_battle(war)
    with war.socket(1) as socket, battle.socket(1) as in_battle:
        for each in (socket, in_battle):
            each.until("welcome")
        if by == "command":
            assert "linked battle" in command(own_server, "delete", battle.id, "--yes").output
            assert command(own_server, "delete", war.id.upper(), "--yes").exit_code == 0
        else:
            own_server.context.operator_key = "key"
            problem(own_server.http.delete(battle.path, headers=KEY), 404, "unknown_campaign")
            assert ok(own_server.http.delete(war.path, headers=KEY)) == {"id": war.id}
        for each in (socket, in_battle):
            with pytest.raises(ConnectionClosed, match="4404"):
                each.until("never")
    for party in (war, battle):
        problem(party.get(1, "view"), 404, "unknown_campaign")
        problem(party.act(1, "pass"), 404, "unknown_campaign")
    assert rows(own_server.store) == before
    assert "There is no campaign" in command(own_server, "delete", war.id, "--yes").output
    assert ok(own_server.http.get("/readyz"))["status"] == "ok"
    other.play(1)
    if not own_server.store.shared:
        own_server.store.checkpoint()
        assert b"Attack at dawn" not in own_server.path.read_bytes()


@pytest.mark.parametrize(("answer", "left"), [("n\n", 1), ("", 1), ("y\n", 0)])
def test_without_yes_it_asks(own_server, answer, left):
    arguments = ["delete", Party(own_server).id, "--database", str(own_server.path)]
    assert "“The Long War” and its 4 records?" in CliRunner().invoke(main, arguments, answer).output
    assert len(listed(own_server)) == left


def test_a_deletion_that_was_interrupted_is_finished_at_the_next_start(own_server):
    party = Party(own_server)
    own_server.stop()
    with closing(open_store(str(own_server.path))) as store:
        begin_deletion(store, party.id)
    own_server.start()
    problem(party.get(1, "view"), 404, "unknown_campaign")
    eventually(lambda: not unfinished_deletions(own_server.store))
    assert not any(rows(own_server.store).values())


@pytest.mark.both_stores
@pytest.mark.parametrize("closed", [False, True])
def test_any_token_can_be_reissued(own_server, tmp_path, closed):
    party = Party(own_server, bots=1, dice="committed")
    if closed:
        uphold(party, {"type": "close"})
    for who, flags in ((2, ["--seat", 2]), ("spectator", ["--spectator"]), ("organiser", [])):
        with party.socket(who) as socket:
            socket.until("welcome")
            result = command(
                own_server, "reissue", party.id, *flags, "--public-url", "https://a.example/"
            )
            with pytest.raises(ConnectionClosed, match="4401"):
                socket.until("never")
        problem(party.get(who, "view"), 401, "bad_token")
        party.tokens[who] = result.stdout.strip()
        assert party.get(who, "view").is_success
        assert f"https://a.example/#/enter/{party.id}/{who}/{party.tokens[who]}" in result.stderr
    changes = [event for record in party.log(1) for event in events(record, "token_changed")]
    assert [each["holder"] for each in changes] == ([] if closed else [2, "guest", "organiser"])
    for flags, saying in (
        (["--seat", 3], "is a bot"),
        (["--seat", 9], "no seat 9"),
        (["--invite"], "closed" if closed else "no new seats"),
        (["--invite", "--spectator"], "only one"),
    ):
        result = command(own_server, "reissue", party.id, *flags)
        assert (result.exit_code > 0, saying in result.output) == (True, True)
    (tmp_path / "export").write_bytes(command(own_server, "export", party.id).stdout_bytes)
    assert cli("verify", tmp_path / "export", "--strict").exit_code == 0


@pytest.mark.parametrize("started", [False, True])
def test_so_can_the_invite(own_server, started):
    party = Party(own_server, "builder", start=started)
    old = ok(party.post("organiser", "invites"))["invite"] if started else party.invite
    head, new = party.head, command(own_server, "reissue", party.id, "--invite").stdout
    eventually(lambda: party.head > head)
    problem(party.post(None, "seats", {"invite": old, "name": "Late"}), 403, "bad_invite")
    assert party.join("Late", invite=new) == 3


@pytest.mark.both_stores
def test_work_that_outlasts_a_deletion_leaves_nothing_behind(long_party):
    store = long_party.server.store
    rebuilding = History.open(store, GAMES, long_party.id).rebuild_steps()
    for _ in range(299):
        next(rebuilding)
    assert (
        cli("delete", long_party.id, "--yes", "--database", long_party.server.path).exit_code == 0
    )
    with suppress(Refusal):
        list(rebuilding)
    store.reschedule(long_party.id, 314, 0)
    for table in ("checkpoints", "folios", "alarms"):
        assert store.select(f"SELECT campaign FROM {table}") == []

"""A plug-in gets what the built-in games have, and what goes wrong with it stays its own."""

import asyncio
import re
import subprocess
import sys
from dataclasses import fields
from datetime import datetime, timedelta
from xml.etree import ElementTree

import pytest
from msgspec import defstruct
from openapi_spec_validator import validate
from websockets.exceptions import ConnectionClosed

from contraband import model
from contraband.game import GAME
from infra.scheduler.uptime import Uptime
from projections.registry import GAMES
from projections.simulation.bot_games import Endless, bot_sandbox, play_out
from starledger import sdk
from tests.contract.breaking import Comparison
from tests.contract.checking import ROOT, Checker, committed
from tests.sdk.plugins import restart_with, with_plugin
from tests.support.audit import cli, rewind, uphold
from tests.support.party import Party, bearer, events, ok, problem
from tests.support.servers import LOSE_CACHES, ThreadServer, eventually

CLAIM = {"type": "contraband.claim", "count": 2, "grade": 3}
OPERATOR = "the operator's key"


@pytest.fixture
def server(databases):
    with ThreadServer(databases("plugin"), games=with_plugin()) as running:
        yield running


def test_it_is_published_and_breaks_no_client(server):
    document = server.http.get("/openapi.json").json()
    validate(document)
    assert Comparison(committed("openapi"), document).breaks == []
    server.http.event_hooks["response"].append(Checker(document).check_reply)

    party = Party(server, "contraband", dice="proved", settings={"rounds": 3})
    problem(party.act(1, CLAIM | {"count": 9}), 409, "claim_too_high", "only 8 crates")
    problem(party.act(2, CLAIM), 409, "not_your_turn", "It is Player 1's turn.")
    assert [bool(each["crates"]) for each in party.view(2)["game"]["captains"]] == [False, True]
    assert len(party.read(2, "dice/proofs")["proofs"]) == 1
    assert {"type": "pass"} in party.read(1, "legal-actions")["actions"]
    assert party.read(2, "legal-actions")["actions"] == []
    uphold(party, {"type": "amend", "settings": {"rounds": 2}})
    rewind(party.play(3), party.head - 1)
    assert "after round 2" in str(party.read(1, "rules"))
    assert party.play(99).view()["outcome"]["ending"] == "richest"
    stake, _, fine, *_ = (each["text"] for each in party.read(1, "ledger/entries")["entries"])
    assert stake == "Player 1 gains 6 credits (stake)."
    assert re.fullmatch(r"Player \d passes (1 credit|[2-9] credits) to Player \d \(fine\)\.", fine)
    for route in ("log", "story", "map.svg", "map.png", "report", "trends", "export", "ledger.csv"):
        assert party.get(1, route).is_success, route
    bots = Party(server, "contraband", seats=0, bots=4)
    assert eventually(lambda: bots.view()["outcome"])


def test_its_picture_names_the_players_as_text(server):
    party = Party(server, "contraband", seats=0, start=False)
    for name in ("<b>&Bartholomew", "Bo"):
        party.join(name)
    ok(party.post("organiser", "start"))
    ok(party.act(1, CLAIM))
    words = list(ElementTree.fromstring(party.get(2, "map.svg").text).itertext())
    assert {"<b>&Barthol… claims 2 of grade 3", "● <b>&Barthol…", "Bo's hold"} <= set(words)


def test_after_a_rewind_the_next_cargo_is_the_same_however_long_the_round(server):
    party, cargoes = Party(server, "contraband"), []
    for counts in ([2], [2, 3, 4]):
        for count in counts:
            ok(party.act(party.to_move, CLAIM | {"count": count}))
        ok(party.act(party.to_move, "pass"))
        cargoes.append(party.view(1)["game"]["captains"][0]["crates"])
        rewind(party, 4)
    assert cargoes[0] == cargoes[1]


def test_deadlines_and_plans_work(server):
    party = Party(server, "contraband", turn_seconds=60)
    ok(party.send("PUT", 2, "plan", {"steps": [CLAIM]}))
    server.clock.advance(seconds=61)
    eventually(lambda: (party.view()["game"]["claim"] or {}).get("seat") == 2)
    assert [bool(events(each, "timed_out")) for each in party.log(1)[-2:]] == [True, False]


def test_the_client_that_knows_no_game_plays_it(server):
    command = [sys.executable, ROOT / "examples/options/play.py", server.url, "contraband"]
    said = subprocess.check_output(command, text=True, env={"no_proxy": "127.0.0.1"})
    assert "The most credits in port" in said


def test_a_game_need_not_keep_its_settings_in_its_state(server):
    default = next(each.default for each in fields(sdk.Rules) if each.name == "amendable")
    restart_with(server, with_plugin({"settings_field": None, "amendable": default}))
    party = Party(server, "contraband", settings={"rounds": 3})
    uphold(party, {"type": "amend", "turn_seconds": 600})
    assert party.view()["turn_seconds"] == 600
    assert "after round 3" in str(party.read(1, "rules"))
    motion = {"type": "amend", "settings": {"rounds": 4}}
    problem(party.post(1, "proposals", motion), 409, "cannot_amend", "`rounds`")


def test_a_simulation_needs_no_round_limit_and_gives_up_on_an_endless_game(monkeypatch):
    unlimited = with_plugin({"round_limit_setting": None})["contraband"]
    assert play_out(bot_sandbox(unlimited, 2, 1, {})).ending == "richest"
    monkeypatch.setattr("projections.simulation.bot_games.MOST_ACTIONS", 10)
    with pytest.raises(Endless, match="Contraband has not ended after 11 records"):
        play_out(bot_sandbox(unlimited, 2, 1, {}))


def ends(party):
    return datetime.fromisoformat(party.view()["deadlines"][0]["ends"])


@pytest.mark.both_stores
def test_a_campaign_waits_whole_while_its_game_is_not_installed(server, monkeypatch, tmp_path):
    monkeypatch.setattr("infra.polling.PAUSE_AFTER_FAULT", 0.1)
    party, other = Party(server, "contraband", turn_seconds=3600).play(3), Party(server)
    key, log, due = other.attach(1, party.attach(1)), party.log(1), ends(party)

    restart_with(server, GAMES).clock.advance(days=2)
    for answer in (party.get(1, "view"), party.act(2, "pass"), party.get(1, "export")):
        problem(answer, 503, "game_not_installed", "'contraband', which is not installed")
    with party.socket(1) as socket, pytest.raises(ConnectionClosed, match="game_not_installed"):
        socket.receive()
    mine = ok(server.http.get("/v1/me", headers=bearer(key)))["campaigns"]
    assert {each["status"] for each in mine} == {"playing", "unreadable"}
    query = "SELECT 1 FROM campaign_outages WHERE until - since >= ?"
    eventually(lambda: server.store.select(query, 2 * 24 * 3600))
    assert server.http.get("/readyz").json()["status"] == "ok"
    assert "which is not installed" in cli("list", "--database", server.path).stdout
    assert cli("backup", tmp_path / "copy.db", "--database", server.path).exit_code == 0
    assert "which is not installed" in cli("rebuild", "--database", server.path).stderr

    restart_with(server, with_plugin()).wait_for_jobs()
    *kept, last = party.log(1)
    assert (kept, last["events"][0]["type"]) == (log, "time_given_back")
    assert ends(party) == due + timedelta(days=2)
    assert party.play(200).view()["outcome"]


def test_outages_that_several_workers_note_are_counted_once(server):
    since = server.clock()
    began = since.timestamp()
    with server.store.writing() as transaction:
        rows = [("a", began + first, began + last) for first, last in ((0, 60), (10, 50), (40, 90))]
        transaction.run_each("INSERT INTO campaign_outages VALUES (?, ?, ?)", rows)
    uptime = Uptime(server.store, server.clock)
    assert asyncio.run(uptime.seconds_down("a", since, since + timedelta(seconds=80))) == 80


def test_verify_says_that_the_game_is_missing_and_accuses_nobody(server, tmp_path):
    party = Party(server, "contraband", dice="committed").play(3)
    (tmp_path / "own").write_bytes(party.get(1, "export").content)
    uphold(party, {"type": "close"})
    (tmp_path / "closed").write_bytes(party.get(1, "export").content)
    assert cli("verify", tmp_path / "own").stdout.startswith("Sound, partial")
    for command in (["verify"], ["import", "--database", tmp_path / "new.db"]):
        done = cli(*command, tmp_path / "closed")
        assert done.exit_code == 1
        assert "cannot be checked: it plays 'contraband', which is not installed" in done.stderr
        assert "not sound" not in done.stderr


def test_a_log_that_the_installed_version_cannot_read_is_left_whole(server):
    party = Party(server, "contraband").play(3)
    renamed = defstruct("Claimed", [("by", int)], tag="contraband.claimed")
    changed = tuple(renamed if each is model.Claimed else each for each in GAME.rules.events)
    restart_with(server, with_plugin({"events": changed}))
    problem(party.get(1, "view"), 503, "game_not_installed", "Record 5 does not fit")
    restart_with(server, with_plugin())
    assert party.play(1).head == 8


def raising(error):
    def function(*arguments):
        raise error

    return function


ERRORS = [KeyError("a secret"), StopIteration(), SystemExit(1)]


@pytest.mark.parametrize("error", ERRORS, ids=lambda error: type(error).__name__)
def test_a_failed_action_stores_nothing_and_gives_no_secret_away(server, error):
    def decide(state, mover, action, dice):
        yield from GAME.rules.decide(state, mover, action, dice)
        if isinstance(action, model.Claim):
            raise error

    party, other = Party(server, "contraband"), Party(server)
    restart_with(server, with_plugin({"decide": decide}, picture=raising(error)))
    failed = problem(party.act(1, CLAIM), 500, "game_failed", "a fault, in its function 'decide'")
    assert "secret" not in str(failed)
    # More times than there are threads to draw on.
    for _ in range(3):
        problem(party.get(1, "map.svg"), 500, "game_failed", "'picture'")
    assert (party.head, ok(party.act(1, "pass"))["seq"], other.play(3).head) == (4, 5, 7)
    assert other.get(1, "map.svg").is_success


@pytest.mark.parametrize("error", ERRORS, ids=lambda error: type(error).__name__)
def test_a_failing_bot_holds_up_no_other_table(server, error):
    restart_with(server, with_plugin(bot=raising(error)))
    stuck = [Party(server, "contraband", seats=0, bots=2) for _ in range(3)]
    other = Party(server, "power", seats=0, bots=2, settings={"round_limit": 1})
    assert eventually(lambda: other.view()["outcome"])
    assert [each.head for each in stuck] == [4, 4, 4]


@pytest.mark.parametrize("broken", [raising(KeyError(1)), lambda *arguments: None])
def test_lists_and_rebuilds_go_on_past_a_campaign_that_cannot_be_read(server, broken, monkeypatch):
    party, other = Party(server, "contraband").play(2), Party(server).play(2)
    key, games = other.attach(1, party.attach(1)), with_plugin({"evolve": broken})
    server._options["operator_key"] = OPERATOR
    server.run_sql(LOSE_CACHES)
    restart_with(server, games)
    for route, token in (("me", key), ("campaigns", OPERATOR)):
        listed = ok(server.http.get(f"/v1/{route}", headers=bearer(token)))["campaigns"]
        assert {each["id"]: each["status"] for each in listed} == {
            party.id: "unreadable",
            other.id: "playing",
        }
    monkeypatch.setitem(GAMES, "contraband", games["contraband"])
    done = cli("rebuild", "--database", server.path)
    assert (done.exit_code, done.stdout) == (1, "Rebuilt 1 campaign from 6 records.\n")
    assert party.id in done.stderr

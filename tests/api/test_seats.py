"""Seats that change hands, tokens, messages, amendments and backups."""

import shutil
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from projections.registry import GAMES
from tests.support.audit import cli, rewind, uphold
from tests.support.battles import at_war, back_home, join_battle
from tests.support.party import Party, events, ok, problem
from tests.support.servers import ThreadServer, eventually

pytestmark = pytest.mark.both_stores


def closes_with(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.until("record")
    return closed.value.rcvd.code


def verifies(party, tmp_path):
    (tmp_path / "export").write_bytes(
        cli("export", party.id, "--database", party.server.path).stdout_bytes
    )
    return cli("verify", tmp_path / "export", "--strict").exit_code == 0


def test_a_replaced_players_token_and_socket_stop_and_the_newcomer_knows_what_the_seat_knew(server):
    party = Party(server, "jump").play(6)
    ok(party.post(2, "messages", {"text": "Psst.", "to": [1]}))
    known, old = party.log(1), party.tokens[1]
    with party.socket(1) as socket:
        socket.until("welcome")
        seated = ok(party.post(1, "seats/1/replacement", {"name": "Heir"}, key="k"))
        assert closes_with(socket) == 4401
    problem(party.get(1, "view"), 401, "bad_token")
    assert ok(party.post(1, "seats/1/replacement", {"name": "Heir"}, key="k")) == seated
    problem(party.post(1, "seats/1/replacement", key="other"), 401, "bad_token")
    problem(party.post(1, "token", key="k"), 409, "key_reused")
    party.tokens[1] = seated["token"]
    assert seated["token"] != old
    assert party.log(1)[:-1] == known
    assert events(party.log("spectator")[-1], "seat_replaced")[0]["name"] == "Heir"
    rewind(party, 5)
    assert party.view()["seats"][0]["name"] == "Heir"


def test_a_seat_goes_to_a_bot_and_the_referee_can_give_it_back(server, tmp_path):
    party = Party(server, "jump", refereed=True)
    assert ok(party.post(2, "seats/2/replacement", {"bot": True})) == {"seat": 2}
    eventually(lambda: party.view()["awaiting"] == [1])
    party.tokens[2] = ok(party.post("organiser", "seats/2/replacement"))["token"]
    assert party.view(2)["seats"][1]["bot"] is False
    assert verifies(party, tmp_path)


def test_nobody_else_can_take_a_seat(party):
    problem(party.post(2, "seats/1/replacement"), 403, "wrong_role", "`replace` proposal")
    problem(party.post("organiser", "seats/1/replacement"), 403, "wrong_role")
    problem(party.post(1, "seats/1/replacement", {"name": "player 2"}), 409, "name_taken")
    ok(party.post(2, "proposals", {"type": "close"}))
    problem(party.post(1, "seats/1/replacement", {"bot": True}), 409, "vote_first")


@pytest.mark.parametrize(
    ("answer", "status"), [(None, "upheld"), (True, "upheld"), (False, "rejected")]
)
def test_a_replace_proposal_waits_out_its_period_unless_the_seat_answers(
    own_server, answer, status
):
    party = Party(own_server, seats=3)
    number = ok(party.post(1, "proposals", {"type": "replace", "seat": 3}))["id"]
    assert party.view()["proposals"][0]["voters"] == [1, 2]
    assert ok(party.post(2, f"proposals/{number}/votes", {"agree": True}))["status"] == "open"
    problem(party.post("organiser", "seats/3/replacement"), 403, "wrong_role")
    if answer is None:
        own_server.clock.advance(hours=72)
    else:
        ok(party.post(3, f"proposals/{number}/votes", {"agree": answer}))
    eventually(lambda: party.read(1, f"proposals/{number}")["status"] == status)
    assert party.post("organiser", "seats/3/replacement").is_success == (status == "upheld")
    problem(party.post("organiser", "seats/3/replacement"), 403, "wrong_role")


def test_silence_holds_up_every_proposal_but_a_replacement(own_server):
    for motion, status in (
        ({"type": "replace", "seat": 3}, "upheld"),
        ({"type": "close"}, "lapsed"),
    ):
        party = Party(own_server, seats=3)
        number = ok(party.post(1, "proposals", motion))["id"]
        own_server.clock.advance(hours=72)
        own_server.wait_for_jobs()
        assert party.read(1, f"proposals/{number}")["status"] == status


def test_a_linked_battle_follows_a_replacement(server, tmp_path):
    party = at_war(server, "power")
    battle = join_battle(party)
    problem(battle.post(1, "token"), 409, "for_the_parent")
    with battle.socket(2) as socket:
        socket.until("welcome")
        for seat in (2, 1):
            ok(party.post(seat, f"seats/{seat}/replacement", {"bot": True}))
        assert closes_with(socket) == 4401
    back_home(party)
    assert verifies(party, tmp_path)


@pytest.mark.parametrize("who", [1, "organiser"])
def test_a_leaked_token_can_be_rotated(party, who):
    token = ok(party.post(who, "token"))["token"]
    problem(party.get(who, "view"), 401, "bad_token")
    party.tokens[who] = token
    assert events(party.log(who)[-1], "token_changed")[0]["holder"] == who


def test_the_operator_reissues_a_lost_organisers_token_beside_the_server(party, tmp_path):
    with party.socket("organiser") as socket:
        socket.until("welcome")
        token = cli("reissue", party.id, "--database", party.server.path).stdout.strip()
        assert closes_with(socket) == 4401
    party.tokens["organiser"] = token
    ok(party.post("organiser", "pause"))
    assert verifies(party, tmp_path)


def test_messages_are_under_fog_until_the_campaign_closes_and_make_no_view_stale(server):
    party = Party(server, seats=3, start=False)
    ok(party.post(1, "messages", {"text": "Against 3?", "to": [2]}))
    ok(party.post("organiser", "start"))
    seen = party.head
    ok(party.post("organiser", "messages", {"text": "Welcome."}))
    ok(party.act(3, "pass", expected_seq=seen))
    problem(party.post("organiser", "messages", {"text": "Psst.", "to": [1]}), 403, "wrong_role")
    problem(party.post(1, "messages", {"text": "Psst.", "to": [4]}), 409, "no_such_seat")
    for who, told in ((1, True), (2, True), (3, False), ("organiser", False)):
        for route in ("log", "story", "export", "report"):
            text = party.get(who, route).text
            assert ("Against 3" in text, "Welcome." in text) == (told, True)
    uphold(party, {"type": "close"})
    assert "Against 3" in party.get(3, "export").text


@pytest.mark.parametrize("ruleset", GAMES)
def test_an_amendment_takes_effect_and_goes_back_with_a_rewind(server, tmp_path, ruleset):
    party = Party(server, ruleset).play(2)
    before, settings = party.head, party.view()["game"]["settings"]
    uphold(party, {"type": "amend", "settings": {"round_limit": 1}})
    assert party.view()["game"]["settings"] == settings | {"round_limit": 1}
    assert party.play(60).view()["outcome"]["ending"] == "round_limit"
    rewind(party, before)
    assert party.view()["game"]["settings"] == settings
    assert verifies(party, tmp_path)


@pytest.mark.parametrize(
    ("settings", "status", "code", "saying"),
    [
        ({"rows": 5, "fog": "none", "draw_rounds": 9}, 409, "cannot_amend", "`rows` and `fog`"),
        ({"rows": 11}, 409, "cannot_amend", "nothing"),
        ({"rowz": 11}, 400, "unknown_field", "rowz"),
        ({"budget": 11}, 409, "bad_settings", "budget"),
        (None, 400, "invalid_request", "an object"),
    ],
)
def test_what_cannot_be_amended_is_refused_by_name(party, settings, status, code, saying):
    problem(
        party.post(1, "proposals", {"type": "amend", "settings": settings}), status, code, saying
    )


@pytest.mark.parametrize("restored", [False, True])
def test_a_backup_taken_during_play_restores_with_its_key_and_tokens(
    own_server, databases, tmp_path, restored
):
    party, file = Party(own_server).play(120), tmp_path / "backup.db"
    key, head = party.read(1, "receipt")["signing_key"], party.head
    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(party.play, 60)
        assert cli("backup", file, "--database", own_server.path).exit_code == 0
        playing.result()
    other = shutil.copy(file, tmp_path / "other.db")
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert "never overwritten" in cli("backup", file, "--database", own_server.path).output
    assert "never overwritten" in cli("restore", file, "--database", other).output
    assert cli("restore", file, "--database", own_server.path).exit_code == 1
    if restored:
        backup, file = file, databases("restored")
        assert cli("restore", backup, "--database", file).exit_code == 0
    log = party.log(1)
    with ThreadServer(file) as party.server:
        assert party.head >= head + restored
        # A restore adds one record, to tell the table.
        kept = party.head - restored
        assert party.log(1)[:kept] == log[:kept]
        assert party.play(2).read(1, "receipt")["signing_key"] == key
        assert verifies(party, tmp_path)


def test_an_outage_costs_nobody_a_seat_and_a_player_who_returns_keeps_it(own_server):
    party = Party(own_server)
    number = ok(party.post(1, "proposals", {"type": "replace", "seat": 2}))["id"]
    own_server.stop()
    own_server.clock.advance(days=4)
    own_server.start()
    eventually(lambda: party.read(1, f"proposals/{number}")["status"] == "lapsed")
    ok(party.post(1, "proposals", {"type": "replace", "seat": 2}))
    own_server.clock.advance(days=4)
    eventually(lambda: party.view()["vacated"] == [2])
    ok(party.act(2, "pass"))
    problem(party.post("organiser", "seats/2/replacement"), 403, "wrong_role")

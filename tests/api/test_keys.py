"""Player keys, and the one request that says where it is their holder's move."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.audit import cli, uphold
from tests.support.battles import at_war, join_battle
from tests.support.party import Party, bearer, new_key, ok, problem
from tests.support.servers import ThreadServer

pytestmark = pytest.mark.both_stores


def mine(server, key):
    return ok(server.http.get("/v1/me", headers=bearer(key)))["campaigns"]


def tasks(server, key):
    (campaign,) = mine(server, key)
    assert campaign["your_move"] == bool(campaign["tasks"])
    return [(each["campaign"], each["kind"]) for each in campaign["tasks"]]


def test_one_request_says_where_it_is_your_move(server):
    key = new_key(server)
    assert mine(server, key) == []
    waiting, watched = Party(server, "jump", name="A"), Party(server, "power", name="B")
    due = Party(server, "jump", name="C", turn_seconds=600)
    for party, who in ((waiting, 1), (watched, "spectator"), (due, 2)):
        party.attach(who, key)
    ok(waiting.act("key", "pass"))
    ok(due.post(1, "messages", {"text": "Your move.", "to": [2]}))
    first, *rest = mine(server, key)
    ends = due.view()["deadlines"][1]["ends"]
    assert first == {
        "id": due.id,
        "name": "C",
        "ruleset": "jump",
        "role": 2,
        "status": "playing",
        "seq": due.head,
        "your_move": True,
        "tasks": [{"campaign": due.id, "kind": "action", "deadline": ends}],
        "deadline": ends,
        "unread": 1,
    }
    assert [(each["name"], each["role"], each["your_move"]) for each in rest] == [
        ("A", 1, False),
        ("B", "spectator", False),
    ]


def test_a_vote_is_your_move_until_it_is_cast(server):
    party = Party(server, "jump", seats=3)
    ok(party.act(2, "pass"))
    key = party.attach(2)
    number = ok(party.post(1, "proposals", {"type": "open_dice"}))["id"]
    assert tasks(server, key) == [(party.id, "vote")]
    ok(party.post("key", f"proposals/{number}/votes", {"agree": True}))
    assert tasks(server, key) == []
    ok(party.post(1, "proposals", {"type": "replace", "seat": 2}))
    assert tasks(server, key) == [(party.id, "vote")]


def test_a_ruling_is_the_referees_move_and_no_voters(server):
    party = Party(server, "jump", refereed=True, vote_policy="referee")
    ok(party.act(2, "pass"))
    seat, referee = party.attach(2), party.attach("organiser")
    assert tasks(server, referee) == []
    ok(party.post(1, "proposals", {"type": "open_dice"}))
    assert (tasks(server, referee), tasks(server, seat)) == ([(party.id, "ruling")], [])


def test_a_linked_battle_is_the_move_of_those_whom_it_awaits(server):
    party = at_war(server, "power", "referee")
    keys = {who: party.attach(who) for who in (1, 3, "organiser")}
    battle = join_battle(party)
    sides = {party.view(who)["battles"][0]["seat"]: who for who in (1, "organiser")}
    for _ in range(3):
        awaited = [sides[seat] for seat in battle.view()["awaiting"]]
        for who, key in keys.items():
            assert tasks(server, key) == [(battle.id, "action")] * (who in awaited)
        by_key = Party.resumed(server, battle.id, keys)
        ok(by_key.act(awaited[0], by_key.read(awaited[0], "hint")["action"]))


def test_a_key_with_several_roles_must_say_which(server):
    party = Party(server, "jump")
    key = party.attach(2, party.attach("organiser"))
    assert [each["role"] for each in mine(server, key)] == [2, "organiser"]

    def role(token, asked):
        headers = bearer(token) | {"Starledger-Role": asked}
        return server.http.get(f"{party.path}/role", headers=headers)

    problem(party.get("key", "view"), 400, "role_needed", "`2` or `organiser`")
    assert ok(role(key, "2")) == {"role": "seat", "seat": 2, "scope": "full", "by_key": True}
    assert ok(role(key, "organiser"))["role"] == "organiser"
    problem(role(key, "1"), 401, "bad_token", "not attached to the role `1`")
    problem(role(party.tokens[1], "2"), 403, "wrong_role")
    for wrong in ("0", "61", "referee", ""):
        problem(role(key, wrong), 400, "invalid_request", "Starledger-Role")
    with party.socket("key", role=2) as socket:
        assert socket.until("welcome")["view"]["viewer"] == 2
    with party.socket("key") as socket, pytest.raises(ConnectionClosed, match="role_needed"):
        socket.receive()


ENDINGS = {
    "a new token": lambda party: ok(party.post(1, "token")),
    "a new token, by the key": lambda party: ok(party.post("key", "token")),
    "handing on": lambda party: ok(party.post(1, "seats/1/replacement", {"bot": True})),
    "detaching, by the token": lambda party: ok(party.send("DELETE", 1, "key")),
    "detaching, by the key": lambda party: ok(party.send("DELETE", "key", "key")),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_an_attachment_ends_with_its_sockets_and_leaves_the_keys_others(server, ending):
    party, other = Party(server, "jump"), Party(server, "jump")
    key = other.attach(1, party.attach(1))
    with party.socket("key") as socket:
        socket.until("welcome")
        ENDINGS[ending](party)
        with pytest.raises(ConnectionClosed, match="4401"):
            socket.receive()
    problem(party.get("key", "view"), 401, "bad_token")
    assert [each["id"] for each in mine(server, key)] == [other.id]


def test_a_key_can_repeat_the_exchange_that_ended_it(server):
    party = Party(server, "jump")
    party.attach(1)
    first, again = (ok(party.post("key", "token", key="once")) for _ in range(2))
    assert first == again


def test_a_keys_roles_never_get_the_same_token_and_a_revoked_key_repeats_nothing(server):
    party = Party(server, "jump", refereed=True)
    key = party.attach(1, party.attach("organiser"))

    def exchange(role, route):
        headers = bearer(key) | {"Starledger-Role": role, "Idempotency-Key": "1"}
        return server.http.post(f"{party.path}/{route}", headers=headers)

    party.tokens["heir"] = ok(exchange("1", "seats/1/replacement"))["token"]
    party.tokens["organiser"] = ok(exchange("organiser", "token"))["token"]
    assert [party.read(who, "role")["seat"] for who in ("heir", "organiser")] == [1, None]
    assert ok(exchange("organiser", "token"))["token"] == party.tokens["organiser"]
    ok(server.http.delete("/v1/me", headers=bearer(key)))
    problem(exchange("organiser", "token"), 401, "bad_token")


def test_a_key_that_is_attached_as_it_is_revoked_opens_nothing(server):
    party = Party(server, "jump")
    with ThreadPoolExecutor(2) as pool:
        for _ in range(30):
            party.tokens["key"] = key = new_key(server)
            attaching = pool.submit(party.send, "PUT", 1, "key", {"key": key})
            ok(server.http.delete("/v1/me", headers=bearer(key)))
            assert attaching.result().status_code in (200, 409)
            problem(party.get("key", "role"), 401, "bad_token")


def test_a_battle_that_cannot_be_read_leaves_its_parent_in_view(own_server):
    party = at_war(own_server, "power")
    key, battle = party.attach(1), join_battle(party)
    own_server.games = {"jump": own_server.games["jump"]}
    own_server.restart()
    problem(battle.get(1, "view"), 503, "game_not_installed")
    assert party.view(1)["battles"][0]["awaiting"] == []
    assert mine(own_server, key)[0]["status"] == "playing"


def test_a_revoked_key_is_dead_everywhere_and_the_tokens_live_on(server):
    party = Party(server, "jump")
    key = party.attach(1)
    with party.socket("key") as socket:
        socket.until("welcome")
        ok(server.http.delete("/v1/me", headers=bearer(key)))
        with pytest.raises(ConnectionClosed, match="4401"):
            socket.receive()
    problem(server.http.get("/v1/me", headers=bearer(key)), 401, "bad_token", "revoked")
    problem(party.get("key", "view"), 401, "bad_token")
    problem(party.send("PUT", 1, "key", {"key": key}), 409, "bad_key")
    assert party.view(1)["viewer"] == 1


def test_only_a_key_of_this_server_can_be_attached(server, own_server):
    party, key = Party(server, "jump"), new_key(server)
    for wrong in ("hunter2", party.tokens[2], new_key(own_server), key[:-1], f"{key}x", "é\0"):
        problem(party.send("PUT", 1, "key", {"key": wrong}), 409, "bad_key")
    ok(party.send("PUT", 1, "key", {"key": f" {key}\n"}))
    assert len(mine(server, key)) == 1


def test_one_spectator_cannot_detach_anothers_key(server):
    party = Party(server, "jump")
    kept, _ = party.attach("spectator"), party.attach("spectator")
    problem(party.send("DELETE", "spectator", "key"), 409, "bad_key", "share this token")
    ok(party.send("DELETE", "key", "key"))
    assert len(mine(server, kept)) == 1
    ok(party.post("organiser", "spectator-token"))
    assert mine(server, kept) == []


def test_attachments_are_limited_and_a_repeat_adds_none(server, monkeypatch):
    monkeypatch.setattr("infra.auth.keys.ROLES_A_KEY", 2)
    party = Party(server, "jump")
    key, *_ = (party.attach(1) for _ in range(8))
    party.attach(1, key)
    problem(party.send("PUT", 1, "key", {"key": new_key(server)}), 409, "too_many_keys", "8 keys")
    party.attach(2, key)
    problem(party.send("PUT", "organiser", "key", {"key": key}), 409, "too_many_keys", "2 roles")
    assert len(mine(server, key)) == 2


def test_keys_and_grants_are_stored_as_hashes_and_survive_a_backup(own_server, tmp_path):
    party = Party(own_server, "jump")
    key, grant = party.attach(1), party.grant(2, "read")["token"]
    uphold(party, {"type": "close"})
    backup = tmp_path / "backup.db"
    assert cli("backup", backup, "--database", own_server.path).exit_code == 0
    assert not [each for each in (key, grant) if each.encode() in backup.read_bytes()]
    with ThreadServer(backup) as restored:
        assert [each["status"] for each in mine(restored, key)] == ["closed"]
        party = Party.resumed(restored, party.id, party.tokens)
        assert party.view("read")["viewer"] == 2
        assert cli("reissue", party.id, "--seat", 1, "--database", backup).exit_code == 0
        assert mine(restored, key) == []


def test_an_unreadable_campaign_is_listed_and_a_deleted_one_is_not(own_server):
    key = new_key(own_server)
    parties = [Party(own_server, ruleset) for ruleset in ("jump", "power", "vector")]
    for party in parties:
        party.attach(1, key)
    assert cli("delete", parties[2].id, "--yes", "--database", own_server.path).exit_code == 0
    own_server.games = {"jump": own_server.games["jump"]}
    own_server.restart()
    assert [each["status"] for each in mine(own_server, key)] == ["playing", "unreadable"]

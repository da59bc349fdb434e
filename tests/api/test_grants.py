"""A seat's lesser tokens. tests/api/test_permissions.py has what each may call."""

from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed

from infra.coordination.rate_limiter import RateLimiter
from tests.support.audit import cli
from tests.support.battles import at_war, join_battle
from tests.support.party import Party, ok, problem
from tests.support.servers import ThreadServer, eventually

pytestmark = pytest.mark.both_stores


def test_a_grant_sees_and_acts_as_its_seat_and_nobody_is_told(server):
    party = Party(server, "jump").play(4)
    head = party.head
    read, act = party.grant(1, "read", " My <b>tracker</b> "), party.grant(1, "act")
    assert party.head == head
    assert party.view("read") == party.view(1) != party.view(2)
    assert party.read("read", "role") == {
        "role": "seat",
        "seat": 1,
        "scope": "read",
        "by_key": False,
    }
    assert problem(party.act("read", "pass"), 403, "wrong_scope")["scope"] == "act"
    assert ok(party.act("act", "pass"))["actor"] == 1
    assert read["label"] == "My <b>tracker</b>"
    listed = {each["id"]: each for each in party.read(1, "grants")["grants"]}
    assert listed == {g["id"]: {k: g[k] for k in g if k != "token"} for g in (read, act)}
    assert party.read(2, "grants") == {"grants": []}


def test_a_grant_follows_its_seat_into_a_linked_battle(server):
    party = at_war(server, "power")
    party.grant(1, "act")
    battle = Party.resumed(server, join_battle(party).id, party.tokens)
    assert battle.view("act") == battle.view(1)
    problem(battle.post("act", "proposals", {"type": "open_dice"}), 403, "wrong_scope")
    battle.grant(1, "read")
    assert party.view("read") == party.view(1)


def test_only_its_own_seat_revokes_a_grant_and_its_sockets_close(server):
    party = Party(server, "jump")
    kept, route = party.grant(1, "read"), f"grants/{party.grant(1, 'act')['id']}"
    for who, wrong in ((2, route), (1, "grants/1"), (1, "grants/%00")):
        problem(party.send("DELETE", who, wrong), 404, "unknown_grant")
    with party.socket("act") as socket, party.socket("read") as other:
        socket.until("welcome")
        other.until("welcome")
        assert [each["id"] for each in ok(party.send("DELETE", 1, route))["grants"]] == [kept["id"]]
        with pytest.raises(ConnectionClosed, match="4401"):
            socket.receive()
        assert other.records_to(ok(party.act(1, "pass"))["seq"])
    problem(party.get("act", "view"), 401, "bad_token", "revoked")


@pytest.mark.parametrize("route", ["token", "seats/1/replacement", None])
def test_grants_end_with_their_seats_token(own_server, route):
    party = Party(own_server, "jump")
    party.grant(1, "act")
    party.grant(2, "read")
    with party.socket("act") as socket:
        socket.until("welcome")
        if route:
            party.tokens[1] = ok(party.post(1, route))["token"]
            assert party.read(1, "grants") == {"grants": []}
        else:
            reissued = cli("reissue", party.id, "--seat", 1, "--database", own_server.path)
            assert reissued.exit_code == 0
        with pytest.raises(ConnectionClosed, match="4401"):
            socket.receive()
    problem(party.get("act", "view"), 401, "bad_token")
    assert party.view("read")["viewer"] == 2


def test_a_repeat_gets_the_same_grant_but_never_a_revoked_token(server):
    party, asked = Party(server, "jump"), {"scope": "act", "label": "Bot"}
    first, again = ok(party.post(1, "grants", asked, "k")), party.post(1, "grants", asked, "k")
    assert (ok(again), again.headers["starledger-repeated"]) == (first, "true")
    problem(party.post(1, "grants", asked | {"scope": "read"}, "k"), 409, "key_reused")
    ok(party.send("DELETE", 1, f"grants/{first['id']}"))
    tokens = [
        ok(party.post(1, route, body, "k"))["token"]
        for route, body in (("grants", asked), ("token", None))
    ]
    assert len({first["token"], *tokens}) == 3


def test_grants_are_limited_and_their_labels_are_names(server):
    party = Party(server, "jump")
    problem(party.post(1, "grants", {"scope": "full", "label": "x"}), 400, "invalid_request")
    problem(party.post(1, "grants", {"scope": "act", "label": "a\u202eb"}), 409, "bad_name")
    for _ in range(20):
        party.grant(1, "read")
    problem(party.post(1, "grants", {"scope": "act", "label": "x"}), 409, "too_many_grants", "20")


def test_grants_count_against_their_seat_but_cannot_shut_its_player_out(databases):
    limiter = RateLimiter(0, timer=lambda: 0)
    with ThreadServer(databases("db"), rate_limiter=limiter) as server, ExitStack() as stack:
        party = Party(server, "jump")
        party.grant(1, "read")
        party.grant(1, "act")
        for who, allowed in (("read", 8), (1, 8)):
            for _ in range(allowed):
                stack.enter_context(party.socket(who)).until("welcome")
            with party.socket(who) as socket, pytest.raises(ConnectionClosed, match="4429"):
                socket.receive()
        stack.close()
        eventually(lambda: not server.context.sockets)
        limiter.per_second, limiter.burst = 5, 20
        by_grants = [party.get(who, "role").is_success for who in ["read", "act"] * 20]
        by_seat = [party.get(1, "role").is_success for _ in range(20)]
        assert (sum(by_grants), sum(by_seat)) == (10, 10)

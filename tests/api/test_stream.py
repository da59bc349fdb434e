import asyncio
import gc
import json
import socket as sockets
from contextlib import ExitStack
from threading import Event

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from projections.log.applied import AppliedRecord
from tests.support.party import Party, ok
from tests.support.servers import eventually

pytestmark = pytest.mark.both_channels

PASS = {"type": "pass"}


def closed_with(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.until("nothing")
    return closed.value.rcvd.code, closed.value.rcvd.reason


def test_a_socket_opens_with_the_view_and_then_gives_what_the_log_gives(party):
    with party.socket(1) as first, party.socket("spectator", after=0) as watcher:
        assert first.receive() == {"type": "welcome", "view": party.view(1)}
        assert watcher.receive()["type"] == "welcome"
        party.play(20)
        assert first.records_to(party.head) == party.log(1)[6:]
        assert watcher.records_to(party.head) == party.log("spectator")


def test_a_socket_resumes_from_far_back_while_play_goes_on(party):
    party.play(130)
    with party.socket(2, after=3) as socket:
        party.play(10)
        assert socket.records_to(party.head) == party.log(2)[3:]


def test_a_socket_that_has_caught_up_keeps_no_old_positions(party):
    def in_memory():
        places = (
            getattr(each, "after", None) for each in gc.get_objects() if type(each) is AppliedRecord
        )
        return sum(each is not None and each.terms.id == party.id for each in places)

    party.play(30)
    with party.socket(1, after=0) as socket:
        socket.records_to(party.head)
        eventually(lambda: 0 < in_memory() < 20, seconds=10)


def test_other_work_has_a_turn_between_a_flood_of_refusals(own_server, monkeypatch):
    party, all_sent, order = Party(own_server), Event(), []

    async def limit_rate(_caller):
        all_sent.wait(20)
        order.append("frame")
        asyncio.get_running_loop().call_soon(order.append, "other")

    with party.socket(1) as socket:
        socket.until("welcome")
        monkeypatch.setattr(own_server.context, "limit_rate", limit_rate)
        for _ in range(20):
            socket.send({})
        all_sent.set()
        for _ in range(20):
            socket.until("refused")
    assert order[:38] == ["frame", "other"] * 19


def test_views_follow_the_records_if_asked_for(party):
    with party.socket(1, views=True) as socket:
        socket.until("welcome")
        party.play(1)
        assert socket.receive()["type"] == "record"
        assert socket.receive() == {"type": "view", "view": party.view(1)}


def test_actions_go_up_the_socket_and_share_their_keys_with_http(party):
    seat, head = party.to_move, party.head
    with party.socket(seat) as socket:
        for _ in range(2):
            socket.send({"type": "act", "key": "a", "action": PASS, "expected_seq": head})
            reply = socket.until("accepted", "refused")
            assert reply == {"type": "accepted", "key": "a", "seq": head + 1}
        socket.send({"type": "act", "key": "b", "action": PASS})
        reply = socket.until("accepted", "refused")
    assert reply == {"type": "refused", "key": "b", "problem": party.act(seat, PASS).json()}
    assert ok(party.act(seat, PASS, key="a", expected_seq=head))["seq"] == party.head == head + 1


@pytest.mark.parametrize(
    ("frame", "key", "code"),
    [
        ("{", None, "malformed_json"),
        (b"\xff", None, "malformed_json"),
        ({"type": "hello", "token": "x"}, None, "unknown_type"),
        ({"key": "k", "action": PASS}, "k", "invalid_request"),
        ({"type": "act", "action": PASS}, None, "invalid_request"),
        ({"type": "act", "key": "k", "action": {"type": "fly"}}, "k", "unknown_type"),
        (" " * 262_145, None, "too_large"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_frame_is_refused_and_the_socket_lives_on(party, frame, key, code):
    with party.socket(party.to_move) as socket:
        socket.send(frame)
        reply = socket.until("refused")
        assert (reply["key"], reply["problem"]["code"]) == (key, code)
        socket.send({"type": "act", "key": "k", "action": PASS})
        assert socket.until("accepted", "refused")["type"] == "accepted"


def test_a_spectator_cannot_act(party):
    with party.socket("spectator") as socket:
        socket.send({"type": "act", "key": "k", "action": PASS})
        assert socket.until("refused")["problem"]["status"] == 403


@pytest.mark.parametrize(
    ("hello", "code", "reason"),
    [
        ({"type": "hello", "token": "nonsense"}, 4401, "bad_token"),
        ({"type": "hello"}, 4401, "bad_token"),
        ({"type": "act", "key": "k", "action": PASS}, 4400, "no_hello"),
        ("hello", 4400, "malformed_json"),
    ],
)
def test_a_bad_hello_closes_the_socket(party, hello, code, reason):
    with party.socket() as socket:
        socket.send(hello)
        closed = closed_with(socket)
    assert (closed[0], closed[1].partition(":")[0]) == (code, reason)


def test_a_cursor_beyond_the_log_closes_the_socket(party):
    with party.socket(1, after=7) as socket:
        assert closed_with(socket)[0] == 4409


def test_a_socket_that_never_says_hello_is_closed(party, monkeypatch):
    monkeypatch.setattr("api.limits.HELLO_SECONDS", 0.05)
    with party.socket() as socket:
        assert closed_with(socket)[0] == 4400


def test_a_token_has_16_sockets_and_gets_them_back(party):
    def welcomed():
        with party.socket(1) as socket:
            try:
                return socket.receive()["type"] == "welcome"
            except ConnectionClosed:
                return False

    with ExitStack() as held:
        for _ in range(16):
            held.enter_context(party.socket(1)).until("welcome")
        with party.socket(1) as extra:
            assert closed_with(extra) == (
                4429,
                "too_many_sockets: That is over the limit of 16 sockets a token.",
            )
    eventually(welcomed)


@pytest.mark.slow
def test_a_reader_that_stalls_is_dropped_and_holds_nobody_up(long_party, monkeypatch):
    party, own_server = long_party, long_party.server
    monkeypatch.setattr("api.limits.STALL_SECONDS", 0.2)
    # Accepted sockets inherit this, so the kernel cannot hide the stall in its buffers.
    own_server.listener.setsockopt(sockets.SOL_SOCKET, sockets.SO_SNDBUF, 4096)
    narrow = sockets.socket()
    narrow.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 2048)
    narrow.connect(own_server.listener.getsockname())
    url = f"ws://127.0.0.1{party.path}/stream"
    with connect(url, sock=narrow, max_queue=1, close_timeout=1) as stalled:
        stalled.send(json.dumps({"type": "hello", "token": party.tokens[1], "after": 0}))
        stalled.recv()
        party.play(5)
        eventually(lambda: not own_server.context.sockets)

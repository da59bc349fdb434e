"""The stream's `screen` frames, and the compressed socket that the page takes them on."""

import json
from random import Random

import jsonpatch
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from projections.registry import GAMES
from tests.support.audit import rewind
from tests.support.party import Party, ok

HELLO = {"patches": True, "screen": True}


def from_routes(party, who):
    return {
        "picture": party.get(who, "map.svg").text,
        "standings": party.read(who, "standings"),
        "legal_actions": party.read(who, "legal-actions"),
        "options": party.read(who, "options")["options"],
    }


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_screen_is_just_what_the_routes_give_that_viewer(server, ruleset):
    party = Party(server, ruleset, dice="proved", refereed=True)
    viewers = (1, 2, "organiser", "spectator", "spectator")
    sockets = [party.socket(who, **HELLO) for who in viewers]
    screens = [each.until("screen")["screen"] for each in sockets]
    for step in range(10):
        rewind(party, 5) if step == 7 else party.play(1)
        head = party.head
        for place, (who, socket) in enumerate(zip(viewers, sockets, strict=True)):
            frame = {"seq": 0}
            while frame["seq"] < head:
                frame = socket.until("screen")
                screens[place] = jsonpatch.apply_patch(screens[place], frame.get("ops", []))
            screen = screens[place]
            assert screen | {"picture": "".join(screen["picture"])} == from_routes(party, who)
            after = frame["passages"][0]["seq"] - 1
            assert frame["passages"] == party.read(who, "story", after=after)["passages"]
            assert frame["receipt"] == party.read(who, "receipt")
            proofs = party.read(who, "dice/proofs", after=after)["proofs"]
            assert frame.get("proofs", []) == proofs or len(proofs) > 20
    for each in sockets:
        each.raw.close()


def opened(party, query):
    url = f"{party.server.url.replace('http', 'ws')}{party.path}/stream{query}"
    socket = connect(url, proxy=None, max_size=None).__enter__()
    socket.send(json.dumps({"type": "hello", "token": party.tokens[party.to_move], **HELLO}))
    return socket


def test_only_a_socket_that_asks_is_compressed_and_it_gets_the_same_frames(party):
    with opened(party, "") as plain, opened(party, "?deflate=true") as packed:
        assert "Sec-WebSocket-Extensions" not in plain.response.headers
        assert "permessage-deflate" in packed.response.headers["Sec-WebSocket-Extensions"]
        assert [plain.recv(60) for _ in range(2)] == [packed.recv(60) for _ in range(2)]
        ok(party.post(1, "messages", {"text": "Zoë " * 2000}))
        assert [plain.recv(60) for _ in range(3)] == [packed.recv(60) for _ in range(3)]
        packed.send(json.dumps({"type": "act", "key": "k", "action": {"type": "pass"}}))
        assert "accepted" in {json.loads(packed.recv(60))["type"] for _ in range(2)}


@pytest.mark.parametrize(
    "frame", [" " * 200_000, Random(1).randbytes(3000)], ids=["packed", "long"]
)
def test_a_compressed_socket_takes_only_small_frames(party, frame):
    with opened(party, "?deflate=true") as socket:
        socket.send(frame)
        with pytest.raises(ConnectionClosed, match="1009"):
            list(socket)

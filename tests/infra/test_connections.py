"""What a client can hold, and for how long. These speak HTTP over bare loopback sockets."""

import json
import re
import socket
import subprocess
from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import ConnectionClosedError

from tests.support.party import Party, ok, problem
from tests.support.programs import program
from tests.support.servers import ThreadServer, eventually


def connect(server, *, narrow=False):
    line = socket.socket()
    line.settimeout(60)
    if narrow:
        # Accepted sockets inherit this, so the kernel cannot hide an unread answer.
        server.listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    line.connect(("127.0.0.1", server.port))
    return line


def rest_of(line):
    found = b""
    with suppress(ConnectionError):
        while more := line.recv(65536):
            found += more
    return found


def exchange(server, request):
    with connect(server) as line:
        line.sendall(request)
        return rest_of(line)


def head(party, method, route, *more):
    lines = f"{method} {party.path}/{route} HTTP/1.1", f"Authorization: Bearer {party.tokens[1]}"
    return "\r\n".join([*lines, *more, "", ""]).encode()


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("api.limits.CLIENT_SECONDS", 0.5)


def test_a_request_that_never_arrives_is_dropped(party, impatient):
    half_a_body = head(party, "POST", "actions", "Content-Length: 99") + b"{"
    for sent in (b"GET /healthz HTTP/1.1\r\nHo", half_a_body):
        assert b'"code":"request_timeout"' in exchange(party.server, sent)
    assert exchange(party.server, b"") == exchange(party.server, b"\r\n") == b""


def test_a_byte_now_and_then_does_not_extend_the_deadline(server, impatient):
    with connect(server) as line:
        line.sendall(b"GET /healthz HTTP/1.1\r\nX: ")

        def is_closed():
            with suppress(ConnectionError):
                return not line.send(b"x")
            return True

        assert eventually(is_closed, 20)


@pytest.fixture
def wordy(own_server):
    party = Party(own_server)
    for _ in range(15):
        ok(party.post(1, "messages", {"text": "x" * 10_000}))
    return party


def held(server):
    return server.context.memory.held


@pytest.mark.parametrize("route", ["log", "export"])
def test_an_answer_that_is_never_read_is_dropped(wordy, monkeypatch, route):
    monkeypatch.setattr("api.limits.CLIENT_SECONDS", 1)
    with connect(wordy.server, narrow=True) as line:
        line.sendall(head(wordy, "GET", route))
        eventually(lambda: held(wordy.server))
        eventually(lambda: not held(wordy.server))
        assert 0 < len(rest_of(line)) < 100_000


@pytest.mark.parametrize(
    ("limit", "status", "code"),
    [
        ("HELD_BYTES_A_CALLER", 429, "too_much_at_once"),
        ("HELD_BYTES_A_CAMPAIGN", 503, "server_busy"),
        ("HELD_BYTES", 503, "server_busy"),
    ],
)
def test_unread_answers_hold_only_so_much(wordy, monkeypatch, limit, status, code):
    monkeypatch.setattr(f"api.limits.{limit}", 200_000)
    with connect(wordy.server, narrow=True) as line:
        line.sendall(head(wordy, "GET", "log"))
        eventually(lambda: held(wordy.server))
        problem(wordy.get(1, "log"), status, code)
        ok(wordy.get("spectator", "log"))
        ok(wordy.act(1, "pass"))
    eventually(lambda: wordy.get(1, "log").is_success)


def test_one_campaigns_unread_answers_leave_room_for_anothers(wordy, monkeypatch):
    monkeypatch.setattr("api.limits.HELD_BYTES_A_CAMPAIGN", 200_000)
    with connect(wordy.server, narrow=True) as line:
        line.sendall(head(wordy, "GET", "export"))
        eventually(lambda: held(wordy.server))
        problem(wordy.get(2, "export"), 503, "server_busy")
        assert Party(wordy.server).get(1, "export").is_success


def test_bodies_that_have_only_partly_arrived_count_too(own_server, monkeypatch):
    monkeypatch.setattr("api.limits.HELD_BYTES_A_CALLER", 300_000)
    party = Party(own_server)
    begun = head(party, "POST", "messages", "Content-Length: 200000") + b" " * 20_000
    with connect(own_server) as first, connect(own_server) as second:
        first.sendall(begun)
        eventually(lambda: held(own_server) == 200_000)
        second.sendall(begun)
        assert second.recv(12) == b"HTTP/1.1 429"
    eventually(lambda: not held(own_server))


@pytest.mark.parametrize("kind", ["head", "frame", "fragment"])
def test_so_do_heads_and_frames_and_the_oldest_is_dropped(own_server, monkeypatch, kind):
    monkeypatch.setattr("api.limits.UNFINISHED_BYTES", 70_000)
    party = Party(own_server)
    with ExitStack() as stack:
        lines = []
        for _ in range(2):
            if kind == "head":
                lines.append(stack.enter_context(connect(own_server)))
                lines[-1].sendall(b"GET /healthz HTTP/1.1\r\nX: " + b"x" * 40_000)
                continue
            lines.append(stack.enter_context(party.socket(1)))
            lines[-1].until("welcome")
            first, length = (0x81, 50_000) if kind == "frame" else (0x01, 40_000)
            frame = bytes([first, 0xFE]) + length.to_bytes(2) + bytes(4) + b" " * 40_000
            lines[-1].raw.socket.sendall(frame)
        if kind == "head":
            assert rest_of(lines[0]) == b""
            lines[1].sendall(b"\r\n\r\n")
            assert lines[1].recv(12) == b"HTTP/1.1 200"
        else:
            with pytest.raises(ConnectionClosedError):
                lines[0].receive()
            ok(party.act(1, "pass"))
            assert lines[1].receive()["type"] == "record"


def test_idle_connections_give_way_to_players_and_that_is_logged(tmp_path, caplog):
    with ThreadServer(tmp_path / "db", max_connections=10) as server, ExitStack() as stack:
        party = Party(server)
        playing = stack.enter_context(party.socket(1))
        playing.until("welcome")
        idle = [stack.enter_context(connect(server)) for _ in range(30)]
        assert rest_of(idle[0]) == b""
        assert b"200 OK" in exchange(server, head(party, "GET", "view", "Connection: close"))
        playing.send({"type": "act", "key": "k", "action": {"type": "pass"}})
        assert playing.until("accepted", "refused")["type"] == "accepted"
    assert caplog.text.count("All 10 connections are in use") == 1


def test_when_every_connection_is_busy_the_next_gets_503(tmp_path):
    with ThreadServer(tmp_path / "db", max_connections=4) as server, ExitStack() as stack:
        party = Party(server)
        for _ in range(4):
            stack.enter_context(party.socket(1)).until("welcome")
        answer = exchange(server, b"")
    assert re.match(rb"HTTP/1.1 503 .*Retry-After: 1.*server_busy", answer, re.DOTALL)


@pytest.mark.parametrize(
    "request_head",
    [
        b"GET /healthz HTTP/1.1\r\n" + b"X: %s\r\n" % (b"x" * 1000) * 100 + b"\r\n",
        b"GET /%s HTTP/1.1\r\n\r\n" % (b"x" * 70_000),
    ],
    ids=["headers", "address"],
)
def test_a_complete_head_that_is_too_large_gets_431(server, request_head):
    assert exchange(server, request_head).startswith(b"HTTP/1.1 431")


def test_what_is_not_http_gets_a_problem(server):
    assert b'"code":"malformed_http"' in exchange(server, b"\x16\x03\x01 hello")


def test_a_few_requests_can_be_sent_ahead_but_not_thousands(server):
    one = b"GET /healthz HTTP/1.1\r\n\r\n"
    last = b"GET /healthz HTTP/1.1\r\nConnection: close\r\n\r\n"
    assert exchange(server, one * 5 + last).count(b"200 OK") == 6
    assert exchange(server, one * 1000 + last).count(b"200 OK") < 100


@pytest.mark.parametrize(
    "more", [(), ("-H", "Transfer-Encoding: chunked"), ("-H", "Expect: 100-continue")]
)
def test_a_request_that_offers_http2_keeps_its_body(party, more):
    url = f"{party.server.url}{party.path}/seats/1/replacement"
    command = (
        program("curl"),
        "-sS",
        "--noproxy",
        "*",
        "--http2",
        "--oauth2-bearer",
        party.tokens[1],
    )
    answer = subprocess.check_output([*command, *more, "-d", '{"bot": true}', url])
    assert (json.loads(answer), party.view()["seats"][0]["bot"]) == ({"seat": 1}, True)


@pytest.mark.parametrize(
    "path", ["/", "/healthz", "/docs", "/openapi.json", "{}/view", "{}/export"]
)
def test_head_gives_the_headers_of_get(party, path):
    http, path = party.server.http, path.format(party.path)
    short, whole = (send(path, headers=party.headers(1)) for send in (http.head, http.get))
    assert (short.status_code, short.content) == (200, b"")
    for name in ("content-type", "content-length", "etag"):
        assert short.headers.get(name) == whole.headers.get(name)


def test_the_viewer_is_found_with_a_slash_too(server):
    assert server.http.get("/docs/", follow_redirects=True).url.path == "/docs"


@pytest.mark.parametrize(
    ("given", "status"), [("{}", 304), ("W/{}", 304), ('"a", W/{}', 304), ("*", 304), ('"a"', 200)]
)
def test_any_form_of_if_none_match_is_understood(server, given, status):
    header = {
        "If-None-Match": given.format(server.http.get("/").headers["etag"].removeprefix("W/"))
    }
    assert server.http.get("/", headers=header).status_code == status

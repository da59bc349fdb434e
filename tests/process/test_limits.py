"""Each limit is refused by name, by a process with little memory and processor time."""

import resource
import socket
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.party import Party, problem
from tests.support.servers import ProcessServer, run

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps use prlimit")

MIB = 1024**2
PROCESSOR_SECONDS = 20


def cap(pid, data):
    resource.prlimit(pid, resource.RLIMIT_DATA, (data, data))
    resource.prlimit(pid, resource.RLIMIT_CPU, (PROCESSOR_SECONDS, PROCESSOR_SECONDS))


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    with ProcessServer(tmp_path_factory.mktemp("capped") / "starledger.db") as server:
        Party(server).play(2)
        status = Path(f"/proc/{server.process.pid}/status").read_text()
        # Threads' stacks count as data, so the cap is on top of what it has when warm.
        cap(server.process.pid, int(status.split("VmData:")[1].split()[0]) * 1024 + 128 * MIB)
        yield server
        assert server.http.get("/readyz").is_success


@pytest.fixture
def party(capped):
    return Party(capped)


def raw_request(party, head, chunk, times):
    """The answer's first bytes, to a client that goes on sending whatever it is told."""
    address = urlsplit(party.server.url)
    with socket.create_connection((address.hostname, address.port), 60) as line:
        try:
            line.sendall(f"POST {party.path}/actions HTTP/1.1\r\n".encode())
            line.sendall(f"Authorization: Bearer {party.tokens[1]}\r\n{head}".encode())
            for _ in range(times):
                line.sendall(chunk)
            return line.recv(4096)
        except ConnectionError:
            return b"hung up"


def test_a_huge_body(party):
    declared = raw_request(party, f"Content-Length: {2**40}\r\n\r\n", b"", 0)
    assert declared.startswith(b"HTTP/1.1 413")
    chunk = b"100000\r\n%s\r\n" % (b"[" * MIB)
    endless = raw_request(party, "Transfer-Encoding: chunked\r\n\r\n", chunk, 300)
    assert endless.startswith((b"HTTP/1.1 413", b"hung up"))


def test_endless_headers(party):
    answer = raw_request(party, "X-Filler: ", b"x" * (64 * 1024), 1)
    assert answer.startswith(b"HTTP/1.1 431")
    assert b'"code":"headers_too_large"' in answer


@pytest.mark.parametrize(
    ("route", "body", "code", "saying"),
    [
        ("actions", b"[" * 262_000, "too_deep", "32"),
        ("actions", b'{"a":' * 50_000, "too_deep", "32"),
        ("actions", b'{"action": 1%s}' % (b"0" * 262_000), "out_of_bounds", "too large"),
        (
            "actions",
            b'{"action": {"type": "%s"}}' % (b"a" * 262_000),
            "unknown_type",
            "action.type",
        ),
        ("seats", b'{"invite": "x", "name": "%s"}' % (b" " * 262_000), "too_long", "80"),
        ("messages", b'{"text": "%s"}' % (b"x" * 10_001), "too_long", "10000"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_a_body_within_the_size_limit(party, route, body, code, saying):
    problem(party.post(1, route, raw=body), 400, code, saying)


def test_a_page_and_a_key(party):
    problem(party.get(1, "log", limit=10**18), 400, "out_of_bounds", "1000")
    problem(party.act(1, "pass", key="k" * 256), 400, "too_long", "255")


def test_frames(party):
    with party.socket(1) as line:
        line.send("[" * (256 * 1024 + 1))
        assert line.until("refused")["problem"]["code"] == "too_large"
        with pytest.raises(ConnectionClosed):  # noqa: PT012
            line.send("[" * (200 * MIB))
            line.receive()


def test_sockets_and_the_rate(party):
    lines = [party.socket(1) for _ in range(16)]
    assert {line.receive()["type"] for line in lines} == {"welcome"}
    with party.socket(1) as another, pytest.raises(ConnectionClosed, match="too_many_sockets"):
        another.receive()
    for _ in range(1000):
        lines[0].send("{}")
    assert "too_fast" in {lines[0].receive()["problem"]["code"] for _ in range(1000)}
    for line in lines:
        line.raw.close()


@pytest.mark.parametrize(
    ("size", "saying"), [(1024 * MIB + 1, "limit of 1 GiB"), (1024 * MIB, "limit of 32 MiB")]
)
def test_a_huge_import(tmp_path, size, saying):
    with (tmp_path / "export").open("wb") as sparse:
        sparse.truncate(size)
    result = run("import", "export", cwd=tmp_path, preexec_fn=lambda: cap(0, 300 * MIB))
    assert (result.returncode, saying in result.stderr) == (1, True)

"""The configurations in docs/operating.md, given to the programs that they are for."""

import json
import re
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import httpx
import psycopg
from websockets.sync.client import connect

from tests.support.databases import PASSWORD, free_port, is_listening
from tests.support.party import Party, ok
from tests.support.programs import program
from tests.support.servers import STARLEDGER, ThreadServer, eventually

PAGE = (Path(__file__).parents[2] / "docs" / "operating.md").read_text()


def block(language):
    return re.search(f"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


@contextmanager
def nginx(server, folder):
    port = free_port()
    subprocess.run(
        [
            *(program("openssl"), "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=x"),
            *("-addext", "subjectAltName=IP:127.0.0.1"),
            *("-keyout", folder / "privkey.pem", "-out", folder / "fullchain.pem"),
        ],
        check=True,
        capture_output=True,
    )
    site = (
        block("nginx")
        .replace("listen 443", f"listen 127.0.0.1:{port}")
        .replace("/etc/ssl/starledger", str(folder))
        .replace("http://127.0.0.1:8000", server.url)
    )
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}\n"
        f"http {{ access_log off; {''.join(f'{each}_temp_path tmp; ' for each in kinds)}{site} }}"
    )
    with subprocess.Popen([program("nginx"), "-p", folder, "-c", "nginx.conf"]) as process:
        try:
            eventually(lambda: process.poll() is not None or is_listening(port))
            yield port, ssl.create_default_context(cafile=folder / "fullchain.pem")
        finally:
            process.terminate()


def test_a_game_is_played_and_watched_through_nginx(own_server, tmp_path):
    with (
        nginx(own_server, tmp_path) as (port, tls),
        httpx.Client(base_url=f"https://127.0.0.1:{port}", verify=tls, trust_env=False) as http,
    ):
        party = Party(SimpleNamespace(http=http)).play(2)
        url, forged = f"wss://127.0.0.1:{port}{party.path}/stream", {"X-Forwarded-For": "192.0.2.1"}
        with connect(url, ssl=tls, proxy=None, additional_headers=forged) as socket:
            socket.send(json.dumps({"type": "hello", "token": party.tokens["spectator"]}))
            assert json.loads(socket.recv(60))["type"] == "welcome"
            said = ok(party.post(1, "messages", {"text": "Over TLS."}))
            assert json.loads(socket.recv(60))["record"]["hash"] == said["hash"]
            assert f"{party.id}:127.0.0.1" in map(str, own_server.context.sockets)
        assert len(party.get(1, "export").text.splitlines()) == party.head + 2
        assert http.get("/metrics").status_code == 404


def test_systemd_accepts_the_unit(tmp_path):
    unit = tmp_path / "starledger.service"
    unit.write_text(block("ini").replace("/opt/starledger/bin/starledger", STARLEDGER))
    command = [program("systemd-analyze"), "verify", unit]
    verified = subprocess.run(command, capture_output=True, text=True)
    assert verified.returncode == 0, verified.stderr
    assert "starledger.service" not in verified.stderr


def test_the_privileges_are_enough(postgres):
    with psycopg.connect(postgres.url("postgres"), autocommit=True) as admin:
        for statement in block("sql").splitlines():
            admin.execute(statement.replace("starledger", "modest").replace("...", PASSWORD))
    with ThreadServer(postgres.url("modest").replace("starledger:", "modest:")) as server:
        party = Party(server).play(2)
        server.restart()
        assert party.play(2).head == 8

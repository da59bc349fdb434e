import signal
import socket
import sqlite3
from contextlib import closing

from tests.support.party import Party, problem
from tests.support.servers import ProcessServer, run


def one_line(result, saying):
    assert result.returncode == 1
    assert result.stderr.count("\n") == 1, result.stderr
    assert saying in result.stderr


def test_a_port_in_use_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("serve", "--port", port, "--database", tmp_path / "db")
    one_line(result, f"port {port}: Address already in use")
    assert not (tmp_path / "db").exists()


def test_a_database_that_cannot_be_used_gets_one_line_and_is_left_alone(tmp_path):
    (tmp_path / "notes").write_text("Not a database, but somebody's notes.\n" * 20)
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE recipes (name)")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for database, saying in [
        (tmp_path / "no" / "such" / "folder.db", "No such file or directory"),
        (tmp_path, "Is a directory"),
        (tmp_path / "notes", "not a database"),
        (tmp_path / "other.db", "another program"),
        ("mysql://localhost/db", "not a mysql URL"),
    ]:
        one_line(run("serve", "--port", 0, "--database", database), saying)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_flags_have_variables_and_ctrl_c_is_quiet(tmp_path):
    variables = {"STARLEDGER_RATE_LIMIT": "1", "STARLEDGER_OPERATOR_KEY": "k"}
    with ProcessServer(tmp_path / "a name?with#oddities.db", env=variables) as server:
        replies = [server.http.post("/v1/campaigns", json={}) for _ in range(50)]
        problem(replies[0], 401, "operator_key_needed")
        assert 429 in {reply.status_code for reply in replies}
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait() == 0
    left = {path.name.removeprefix("a name?with#oddities") for path in tmp_path.iterdir()}
    assert left == {".db", ".db-lock"}
    assert (tmp_path / "a name?with#oddities.db").stat().st_mode & 0o077 == 0


def test_rebuild_runs_beside_the_server_and_changes_nothing(own_server):
    party = Party(own_server).play(120)
    before = party.view(1, at=110), party.read(1, "ledger/entries")
    result = run("rebuild", "--database", own_server.path)
    assert result.stdout == "Rebuilt 1 campaign from 124 records.\n"
    assert (party.view(1, at=110), party.read(1, "ledger/entries")) == before
    one_line(run("rebuild", "--database", own_server.path.with_name("typo.db")), "No such file")

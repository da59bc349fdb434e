"""The data is where the operator thinks it is, and a table hears of it if it is not."""

import errno
import os
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from infra.store.errors import Busy, Conflict
from infra.store.opening import open_store
from infra.store.rows import CampaignSecrets
from tests.infra.test_store import record
from tests.support.audit import cli, uphold
from tests.support.databases import PASSWORD, PgBouncer
from tests.support.party import Party, events, ok, problem
from tests.support.servers import ProcessServer, ThreadServer, eventually


def from_the_host(party):
    sent = (event for each in party.log(1) for event in events(each, "message_sent"))
    return [event["text"] for event in sent if event["sender"] == "host"]


def is_sound(party, tmp_path):
    export = cli("export", party.id, "--database", party.server.path).stdout_bytes
    (tmp_path / "export").write_bytes(export)
    return cli("verify", tmp_path / "export", "--strict").exit_code == 0


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_after_a_clean_stop_the_one_file_is_complete(tmp_path, how):
    server = ProcessServer(tmp_path / "served.db")
    party = Party(server).play(5)
    server.stop(how)
    assert (server.process.returncode, list(tmp_path.glob("*-wal"))) == (0, [])
    with ThreadServer(shutil.copy(tmp_path / "served.db", tmp_path / "copy.db")) as party.server:
        assert party.head == 9


def test_a_backup_needs_no_hard_links_and_a_restore_only_reads_it(
    own_server, tmp_path, monkeypatch
):
    def unsupported(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    party, drive = Party(own_server), tmp_path / "drive"
    drive.mkdir()
    monkeypatch.setattr(os, "link", unsupported)
    assert cli("backup", drive / "b.db", "--database", own_server.path).exit_code == 0
    (drive / "b.db").chmod(0o400)

    def as_it_is():
        return drive.stat().st_mtime_ns, {
            p: (p.stat().st_mtime_ns, p.read_bytes()) for p in drive.iterdir()
        }

    before = as_it_is()
    assert cli("restore", drive / "b.db", "--database", tmp_path / "new.db").exit_code == 0
    assert as_it_is() == before
    assert party.id in cli("list", "--database", tmp_path / "new.db").stdout


@pytest.mark.parametrize(
    ("content", "cause"), [(b"", "it is empty"), (b"x" * 999, "not a database")]
)
def test_a_file_that_is_no_backup_is_refused_by_name(tmp_path, content, cause):
    (tmp_path / "b.db").write_bytes(content)
    result = cli("restore", tmp_path / "b.db", "--database", tmp_path / "new.db")
    assert (result.exit_code, "b.db" in result.output, cause in result.output) == (1, True, True)


@pytest.mark.both_stores
def test_a_restore_warns_the_operator_and_each_open_table(own_server, databases, tmp_path):
    party, closed = Party(own_server, dice="committed"), Party(own_server)
    uphold(closed, {"type": "close"})
    cli("backup", tmp_path / "b.db", "--database", own_server.path)
    ok(party.post(1, "token"))
    result = cli("restore", tmp_path / "b.db", "--database", target := databases("restored"))
    assert "token that was replaced since then works again" in result.stderr
    assert "1 open campaign" in result.stderr
    with ThreadServer(target) as server:
        party.server = closed.server = server
        (news,) = from_the_host(party)
        assert ("ends at record 4" in news, "works again" in news) == (True, True)
        assert from_the_host(closed) == []
        assert is_sound(party.play(2), tmp_path)


def lose_records(url, party, after):
    """What a failover to a replica that is behind leaves."""
    with psycopg.connect(url) as direct:
        direct.execute("SET LOCAL session_replication_role = replica")
        direct.execute(
            "DELETE FROM records WHERE originator_id = %s AND originator_version > %s",
            [party.id, after],
        )
        direct.execute("DELETE FROM idempotency_keys WHERE seq > %s", [after])


def test_after_a_failover_that_loses_records_the_table_is_told_and_plays_on(postgres, tmp_path):
    with ThreadServer(postgres.database()) as server:
        party = Party(server, "jump", dice="committed").play(4)
        lost = party.read(1, "receipt")
        with party.socket(2) as socket:
            socket.until("welcome")
            lose_records(server.path, party, after=6)
            receipt = party.read(1, "receipt")
            with pytest.raises(ConnectionClosed, match=r"4503.*log_went_back"):
                socket.receive()
        assert (lost["seq"], receipt["seq"], receipt["hash"]) == (8, 7, party.log(1)[-1]["hash"])
        (news,) = from_the_host(party)
        assert "went back" in news
        assert is_sound(party.play(4), tmp_path)


def test_a_worker_notices_lost_records_that_another_has_already_replaced(
    postgres, tmp_path, monkeypatch
):
    monkeypatch.setattr("infra.polling.POLL_SECONDS", 600)
    url = postgres.database()
    with ThreadServer(url) as one:
        party = Party(one, "jump").play(2)
        lose_records(url, party, after=5)
        with ThreadServer(url) as two:
            ok(Party.resumed(two, party.id, party.tokens).post(1, "messages", {"text": "New."}))
        assert party.log(1)[5]["action"]["text"] == "New."
        assert len(from_the_host(party)) == 1
        assert is_sound(party.play(2), tmp_path)


def test_an_idle_table_is_told_unasked_and_one_that_was_lost_whole_is_unknown(postgres):
    with ThreadServer(postgres.database()) as server:
        idle, lost = Party(server), Party(server)
        lose_records(server.path, idle, after=2)
        lose_records(server.path, lost, after=0)
        eventually(lambda: server.store.head(idle.id) == 3)
        problem(lost.get(1, "view"), 404, "unknown_campaign")


def test_a_worker_that_is_far_behind_skips_ahead_and_its_socket_misses_nothing(
    postgres, monkeypatch
):
    monkeypatch.setattr("infra.polling.POLL_SECONDS", 600)
    monkeypatch.setattr("infra.runtime.catching_up._MOST_REPLAYED", 5)
    url = postgres.database()
    with ThreadServer(url) as one, ThreadServer(url) as two:
        party = Party(one).play(2)
        with party.socket(1, after=0) as socket:
            socket.until("welcome")
            there = Party.resumed(two, party.id, party.tokens).play(20)
            assert socket.records_to(party.head) == there.log(1)
        assert party.read(1, "ledger/entries") == there.read(1, "ledger/entries")


def test_a_battles_record_waits_for_a_record_of_its_parent_that_is_being_committed(postgres):
    url = postgres.database()
    with closing(open_store(url)) as store, psycopg.connect(url) as other:
        store.append([record("a", 1, secrets=CampaignSecrets(None, ""))])
        other.execute("INSERT INTO records VALUES ('a', 2, 'record', '')")
        with pytest.raises(Busy):
            store.append([record("a-1", 1, parent_head=1)])
        other.commit()
        with pytest.raises(Conflict):
            store.append([record("a-1", 1, parent_head=1)])


@pytest.mark.parametrize("as_released", [False, True])
def test_a_role_needs_only_a_schema_of_its_own(postgres, as_released):
    url, role = postgres.database(), f"club{int(as_released)}"
    with psycopg.connect(url, autocommit=True) as admin:
        admin.execute(f"CREATE ROLE {role} LOGIN PASSWORD '{PASSWORD}'")
        admin.execute(f"CREATE SCHEMA AUTHORIZATION {role}; CREATE TABLE public.others (n int)")
        with ThreadServer(url.replace("starledger:", f"{role}:")) as server:
            party = Party(server).play(2)
            if as_released:
                # Release 0.1.0 left these two in `public`, and could then not start again.
                admin.execute(f"ALTER TABLE {role}.records SET SCHEMA public")
                admin.execute(f"ALTER TYPE {role}.stored_event_text SET SCHEMA public")
            server.restart()
            assert party.play(2).head == 8


def test_it_works_through_pgbouncer_in_transaction_mode(postgres, tmp_path):
    with PgBouncer(postgres) as pooler, ThreadServer(pooler.url(postgres.database())) as server:
        parties = [Party(server, "jump") for _ in range(4)]
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(lambda party: party.play(25).head, parties)) == [29] * 4
        assert cli("backup", tmp_path / "b.db", "--database", server.path).exit_code == 0
        assert cli("delete", parties[0].id, "--yes", "--database", server.path).exit_code == 0

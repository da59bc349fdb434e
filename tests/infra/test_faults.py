"""What happens to a served campaign when its file is interfered with."""

import sqlite3
from contextlib import closing

import pytest

from infra.store.rows import StoreDown
from infra.store.schema import CACHE_TABLES
from tests.support.party import Party, ok, problem
from tests.support.servers import Running


def meddle(server, script):
    with closing(sqlite3.connect(server.path)) as direct:
        direct.executescript(script)


def everything(party):
    past = [party.view(1, at=at) for at in (None, 50, 100, 150)]
    return party.read(2, "ledger/entries"), past, party.log(1)


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize(
    "damage",
    [
        "".join(f"DELETE FROM {table};" for table in CACHE_TABLES),
        "UPDATE checkpoints SET state = substr(state, 1, 90) || 'x' || substr(state, 92) "
        "WHERE seq > 0",
        "UPDATE checkpoints SET state = substr(state, 1, 200) WHERE seq > 0",
        "UPDATE checkpoints SET version = 'old'; DELETE FROM folios",
        "DELETE FROM checkpoints WHERE seq = 100",
    ],
    ids=["deleted", "scribbled on", "cut", "outdated", "one missing"],
)
def test_losing_the_caches_loses_nothing(own_server, damage, restart):
    party = Party(own_server).play(210)
    before = everything(party)
    meddle(own_server, damage)
    if restart:
        own_server.restart()
    assert everything(party) == before


def test_opening_a_long_campaign_reads_only_its_tail(own_server, monkeypatch):
    party = Party(own_server).play(310)
    own_server.restart()
    read, records = [], own_server.store.records

    def counted(*span):
        read.extend(found := records(*span))
        return found

    monkeypatch.setattr(own_server.store, "records", counted)
    party.view(1)
    assert len(read) == 1 + 14
    party.view(1, at=205)
    party.read(1, "ledger/entries")
    assert len(read) == 1 + 14 + 5


def test_an_edited_record_is_not_served(own_server):
    party = Party(own_server).play(2)
    meddle(
        own_server,
        "DROP TRIGGER records_never_change; UPDATE records SET state = state || x'20' "
        "WHERE originator_version = 5; UPDATE records SET state = CAST(state AS BLOB)",
    )
    own_server.restart()
    problem(party.get(1, "view"), 503, "log_damaged", "Record 5")


@pytest.mark.parametrize("written", [False, True])
def test_a_failed_commit_is_a_503_and_its_retry_applies_once(own_server, monkeypatch, written):
    party = Party(own_server).play(2)
    seat, head, append = party.to_move, party.head, own_server.store.append

    def fail(batches):
        if written:
            append(batches)
        raise StoreDown("the acknowledgement was lost")

    with party.socket(seat) as socket:
        socket.until("welcome")
        with monkeypatch.context() as patch:
            patch.setattr(own_server.store, "append", fail)
            response = party.act(seat, "pass", key="k")
        problem(response, 503, "store_down")
        assert response.headers["retry-after"] == "1"
        assert ok(party.act(seat, "pass", key="k"))["seq"] == party.head == head + 1
        assert socket.receive()["record"]["seq"] == head + 1


def test_a_second_server_on_the_file_cannot_fork_the_log(own_server):
    party = Party(own_server)
    with Running(own_server.path) as second:
        party.server = second
        ok(party.act(1, "pass"))
    party.server = own_server
    assert ok(party.act(2, "pass"))["seq"] == 6
    assert party.view()["game"]["round"] == 1


def test_no_credential_is_stored_in_the_clear(own_server):
    party = Party(own_server, seats=1, start=False)
    joined = ok(party.post(None, "seats", {"invite": party.invite, "name": "B"}, key="join-key"))
    own_server.restart()
    stored = b"".join(path.read_bytes() for path in own_server.path.parent.iterdir())
    assert b"The Long War" in stored
    for secret in (
        *party.tokens.values(),
        joined["token"],
        party.invite.replace("-", ""),
        "join-key",
    ):
        assert secret.encode() not in stored


def test_a_campaign_that_is_put_away_keeps_its_sockets(own_server, monkeypatch):
    monkeypatch.setattr("infra.host.TABLES_KEPT", 1)
    party = Party(own_server)
    with party.socket(2) as socket:
        socket.until("welcome")
        Party(own_server)
        ok(party.act(1, "pass"))
        assert socket.receive()["record"]["seq"] == 5

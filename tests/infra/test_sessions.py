"""What happens to a served campaign when its file is interfered with."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from unittest.mock import Mock

import pytest

from domain.campaign.commands import Join
from domain.campaign.context import Request
from infra.clock import system_clock
from infra.history.reader import History
from infra.runtime.readers import Reader
from infra.runtime.runtime import Runtime
from infra.runtime.submission import Submission
from infra.store.errors import StoreDown
from infra.store.sqlite import SqliteStore
from projections.registry import GAMES
from tests.support.party import Party, events, ok, problem
from tests.support.servers import LOSE_CACHES, ThreadServer, eventually


def everything(party):
    past = [party.view(1, at=at) for at in (None, 50, 100, 150)]
    return party.read(2, "ledger/entries"), past, party.log(1)


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize(
    "damage",
    [
        LOSE_CACHES,
        "UPDATE checkpoints SET state = substr(state, 1, 90) || 'x' || substr(state, 92) "
        "WHERE seq > 0",
        "UPDATE checkpoints SET state = substr(state, 1, 200) WHERE seq > 0",
        "UPDATE checkpoints SET version = 'old'; DELETE FROM folios",
        "DELETE FROM checkpoints WHERE seq = 100",
    ],
    ids=["deleted", "scribbled on", "cut", "outdated", "one missing"],
)
def test_losing_the_caches_loses_nothing(long_party, damage, restart):
    party, own_server = long_party, long_party.server
    before = everything(party)
    own_server.run_sql(damage)
    if restart:
        own_server.restart()
    assert everything(party) == before


def test_opening_a_long_campaign_reads_only_its_tail(long_party, monkeypatch):
    party, own_server = long_party, long_party.server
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
    own_server.run_sql(
        "DROP TRIGGER records_never_change; UPDATE records SET state = state || x'20' "
        "WHERE originator_version = 5; UPDATE records SET state = CAST(state AS BLOB)",
    )
    own_server.restart()
    problem(party.get(1, "view"), 503, "log_damaged", "Record 5")


@pytest.mark.parametrize("written", [False, True])
def test_a_failed_commit_is_a_503_and_its_retry_applies_once(own_server, monkeypatch, written):
    party = Party(own_server).play(2)
    seat, head, append = party.to_move, party.head, own_server.store.append

    def fail(appends):
        if written:
            append(appends)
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
    with ThreadServer(own_server.path) as second:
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
    monkeypatch.setattr("infra.runtime.cache.SESSIONS_KEPT", 1)
    party = Party(own_server)
    with party.socket(2) as socket:
        socket.until("welcome")
        Party(own_server)
        ok(party.act(1, "pass"))
        assert socket.receive()["record"]["seq"] == 5


@pytest.mark.both_stores
def test_a_campaign_that_rests_between_moves_loses_no_ledger_entry(own_server, monkeypatch):
    monkeypatch.setattr("infra.runtime.cache.SESSIONS_KEPT", 1)
    party, other = Party(own_server).play(80), Party(own_server)
    with party.socket(2) as socket:
        socket.until("welcome")
        session = own_server.runtime.sessions.in_memory(party.id)
        # These cross a snapshot, which stores the entries that were dropped.
        for _ in range(30):
            other.view()
            assert session.pending_entries is None
            party.play(1)
        other.view()
        entries = party.read(1, "ledger/entries")["entries"]
    posted = [(r["seq"], e["amount"]) for r in party.log(1) for e in events(r, "posted")]
    assert [(entry["seq"], entry["amount"]) for entry in entries] == posted
    assert posted[0][0] < 100 < posted[-1][0]


def test_a_commit_whose_acknowledgement_was_lost_is_announced_unprompted(own_server, monkeypatch):
    party, append = Party(own_server), own_server.store.append

    def fail(appends):
        append(appends)
        raise StoreDown("the acknowledgement was lost")

    monkeypatch.setattr(own_server.store, "append", fail)
    with party.socket(2) as socket:
        socket.until("welcome")
        problem(party.act(1, "pass"), 503, "store_down")
        assert socket.receive()["record"]["seq"] == 5


def test_a_caller_cancelled_during_its_commit_leaves_no_record_unannounced(tmp_path, monkeypatch):
    async def play(store):
        runtime = Runtime(store, GAMES, system_clock)
        async with runtime.running():
            terms = {"name": "N", "ruleset": "lightyear", "settings": {}}
            session = await runtime.sessions.open(
                (await runtime.create(Reader("", "test", False), GAMES["lightyear"], terms)).id
            )
            news, loop, append = asyncio.Event(), asyncio.get_running_loop(), store.append
            session.feed.subscribe(Mock(viewer="spectator", on_record=lambda _: news.set()))

            def hang_up_first(appends):
                loop.call_soon_threadsafe(caller.cancel)
                eventually(caller.cancelling)
                append(appends)

            monkeypatch.setattr(store, "append", hang_up_first)
            caller = asyncio.create_task(
                session.submit(Submission(Request("guest", Join("Ada", "", False))))
            )
            await asyncio.wait_for(news.wait(), 20)
            await asyncio.wait([caller])
            assert caller.cancelled()
            return session.campaign.seq, store.head(session.id)

    with closing(SqliteStore(tmp_path / "db")) as store:
        assert asyncio.run(play(store)) == (2, 2)


def test_entries_stay_whole_at_every_step_of_a_rebuild(own_server, monkeypatch):
    party = Party(own_server).play(210)
    before, seen = party.read(1, "ledger/entries"), []
    with closing(SqliteStore(own_server.path)) as operators:
        save = operators.save_snapshot

        def look_first(*snapshot):
            seen.append(own_server.store.snapshot(party.id, 200).seq)
            assert party.read(1, "ledger/entries") == before
            save(*snapshot)

        monkeypatch.setattr(operators, "save_snapshot", look_first)
        History.open(operators, GAMES, party.id).rebuild()
    assert seen == [200, 200]


def test_a_crowd_of_slow_readers_holds_up_no_writer_and_no_other_campaign(own_server, monkeypatch):
    busy, quiet = Party(own_server).play(40), Party(own_server).play(40)
    reading, release, applied_records = (
        threading.Event(),
        threading.Event(),
        History.records,
    )

    def stuck(history, *span):
        if history.id == busy.id:
            reading.set()
            release.wait(60)
        return applied_records(history, *span)

    monkeypatch.setattr(History, "records", stuck)
    with ThreadPoolExecutor(40) as pool:
        crowd = [pool.submit(busy.get, "spectator", "log") for _ in range(40)]
        reading.wait(60)
        ok(busy.post("organiser", "pause"))
        assert len(quiet.log(1)) == 44
        assert not any(reader.done() for reader in crowd)
        release.set()

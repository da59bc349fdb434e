"""On PostgreSQL an action asks the store nothing first, and its commit is the check."""

import asyncio
from contextlib import closing
from random import Random

import psycopg
import pytest

from infra.store.errors import Busy, Conflict
from infra.store.opening import open_store
from infra.store.rows import Basis, CampaignSecrets
from infra.store.writer import Writer
from tests.infra.test_store import record
from tests.support.party import Party, ok, problem
from tests.support.servers import ThreadServer


@pytest.fixture
def pair(postgres, monkeypatch):
    """Neither hears from the other, unless a request makes it ask."""
    monkeypatch.setattr("infra.polling.POLL_SECONDS", 3600)
    with ThreadServer(url := postgres.database()) as one, ThreadServer(url) as two:
        here = Party(one, "jump")
        there = Party.resumed(two, here.id, here.tokens)
        there.view()
        yield here, there


def test_an_action_asks_the_store_nothing_before_its_commit(pair, monkeypatch):
    here, _ = pair
    monkeypatch.setattr(here.server.store, "progress", lambda *_: 1 / 0)
    assert ok(here.act(1, "pass", key="k"))["seq"] == 5


def test_a_worker_that_is_behind_neither_refuses_nor_accepts_wrongly(pair):
    here, there = pair
    for seat in (1, 2):
        ok(here.act(seat, "pass"))
    # By what `there` has in memory, it is still set-up, and record 6 does not exist.
    assert ok(there.act(1, "pass", expected_seq=6))["seq"] == 7
    ok(here.post("organiser", "pause"))
    problem(there.act(2, "pass"), 409, "paused")


def test_a_grant_that_was_revoked_elsewhere_neither_acts_nor_repeats(pair):
    here, there = pair
    grant = here.grant(1, "act")
    ok(there.act("act", "pass", key="first"))
    ok(here.send("DELETE", 1, f"grants/{grant['id']}"))
    problem(there.act("act", "pass", key="first"), 401, "bad_token")
    grant = here.grant(2, "act")
    there.view("act")
    ok(here.send("DELETE", 2, f"grants/{grant['id']}"))
    problem(there.act("act", "pass"), 401, "bad_token")
    assert here.head == 5


@pytest.fixture
def store(postgres):
    with closing(open_store(postgres.database())) as opened:
        opened.append([record(name, 1, secrets=CampaignSecrets(None, "")) for name in "abc"])
        yield opened


def test_a_record_needs_the_hash_and_the_access_that_it_was_decided_on(store):
    (first,) = store.records("a", 0, 1)
    for basis in (Basis(b"another record's", 0), Basis(first.hash, 1)):
        with pytest.raises(Conflict):
            store.append([record("a", 2, basis=basis)])
    store.append([record("a", 2, basis=Basis(first.hash, 0))])
    assert store.head("a") == 2


def test_campaigns_share_a_commit_and_one_that_is_locked_or_refused_spares_the_rest(
    store, monkeypatch
):
    groups, append = [], store.append
    monkeypatch.setattr(store, "append", lambda some: (groups.append(len(some)), append(some)))

    async def write():
        writer = Writer(store)
        writer.start()
        commits = [writer.commit(record(*each)) for each in (("a", 2), ("b", 3), ("c", 2))]
        outcomes = await asyncio.gather(*commits, return_exceptions=True)
        await writer.close()
        return [type(each) for each in outcomes]

    with psycopg.connect(**store._options) as other:
        other.execute("SELECT FROM campaigns WHERE id = 'a' FOR UPDATE")
        assert asyncio.run(write()) == [Busy, Conflict, type(None)]
    assert groups == [3, 1, 1, 1]
    assert [store.head(name) for name in "abc"] == [1, 1, 2]


def test_a_value_that_cannot_be_stored_spares_its_group(store):
    unindexable = Random(1).randbytes(5000).hex()

    async def write():
        writer = Writer(store)
        writer.start()
        commits = (
            writer.commit(record("a", 2, tokens={unindexable: 1})),
            writer.commit(record("b", 2)),
        )
        outcomes = await asyncio.gather(*commits, return_exceptions=True)
        await writer.close()
        return [type(each) for each in outcomes]

    assert asyncio.run(write()) == [ValueError, type(None)]


def test_a_refused_commit_leaves_no_secret_in_the_databases_log(store, postgres):
    secrets = CampaignSecrets(None, "a secret of the dice")
    with pytest.raises(Conflict):
        store.append([record("new", 1, secrets=secrets), record("a", 5)])
    logged = (postgres.folder / "log").read_text()
    assert "INSERT INTO records" in logged
    assert b"secret of the dice".hex() not in logged
    assert "$1" in logged

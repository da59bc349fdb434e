import asyncio
import sqlite3
from contextlib import closing

import pytest

from domain.campaign.log.chain import GENESIS, hash_record
from infra.store.errors import Conflict, UnusableDatabase
from infra.store.opening import open_store
from infra.store.rows import Append, IdempotencyKey
from infra.store.sqlite import SqliteStore
from infra.store.writer import Writer


def record(campaign, seq, **more):
    return Append(campaign, seq, hash_record(b"{}", bytes(16), GENESIS), **more)


@pytest.fixture
def database(databases):
    return str(databases("db"))


@pytest.fixture
def store(database):
    with closing(open_store(database)) as opened:
        opened.append([record("a", 1), record("a", 2)])
        yield opened


@pytest.mark.both_stores
@pytest.mark.parametrize(
    "statements",
    [
        ["UPDATE records SET state = state"],
        ["DELETE FROM records WHERE originator_version = 2"],
        ["DELETE FROM records", "TRUNCATE records"],
        [
            "REPLACE INTO records VALUES ('a', 2, 'record', '')",
            "INSERT INTO records VALUES ('a', 2, 'record', '') "
            "ON CONFLICT (originator_id, originator_version) DO UPDATE SET state = ''",
        ],
        ["INSERT INTO records VALUES ('a', 4, 'record', '')"],
        ["INSERT INTO records VALUES ('b', 2, 'record', '')"],
    ],
)
def test_the_database_itself_refuses_changes_removals_and_gaps(store, statements):
    with pytest.raises(Conflict), store.writing() as transaction:
        transaction.run(statements[-1 if store.shared else 0])


@pytest.mark.both_stores
def test_a_key_commits_with_its_record_or_neither_does(store):
    key = IdempotencyKey(1, "k", "request")
    store.append([record("a", 3, key=key)])
    with pytest.raises(Conflict):
        store.append([record("a", 4, key=key, tokens={"hash": 1})])
    assert (store.head("a"), store.first_use("a", key), store.tokens("a").all) == (
        3,
        (3, "request"),
        set(),
    )


@pytest.mark.both_stores
def test_every_commit_is_flushed(store):
    query, flushed = (
        ("SHOW synchronous_commit", "on") if store.shared else ("PRAGMA synchronous", 2)
    )
    with store.writing() as transaction:
        assert transaction.run(query)[0][0] == flushed
        assert store.shared or transaction.run("PRAGMA fullfsync")[0][0] == 1


@pytest.mark.both_stores
@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM records WHERE originator_id = 'ab'",
        "DELETE FROM deletions",
        "UPDATE deletions SET campaign = 'ab'",
        "INSERT INTO deletions VALUES ('ab-1')",
        "INSERT INTO records VALUES ('a', 3, 'record', '')",
        "INSERT INTO records VALUES ('a-2', 1, 'record', '')",
        "UPDATE records SET state = state WHERE originator_id = 'a'",
    ],
)
def test_a_deletion_opens_the_way_to_nothing_else(store, statement):
    store.append([record("ab", 1)])
    with store.writing() as transaction:
        transaction.run("INSERT INTO deletions VALUES ('a')")
    with pytest.raises(Conflict), store.writing() as transaction:
        transaction.run(statement)


@pytest.mark.parametrize(("seq", "fault"), [(1, Conflict), (2**63, OverflowError)])
def test_waiting_records_share_a_commit_and_one_fault_spares_the_rest(
    store, monkeypatch, seq, fault
):
    groups, append = [], store.append

    def counted(appends):
        groups.append(len(appends))
        append(appends)

    monkeypatch.setattr(store, "append", counted)

    async def write():
        writer = Writer(store)
        writer.start()
        with closing(sqlite3.connect(store.path)) as blocker:
            blocker.execute("BEGIN IMMEDIATE")
            commits = [writer.commit(record("first", 1))]
            while not groups:  # noqa: ASYNC110
                await asyncio.sleep(0.001)
            commits += [writer.commit(record(*each)) for each in (("b", 1), ("a", seq), ("c", 1))]
        outcomes = await asyncio.gather(*commits, return_exceptions=True)
        await writer.close()
        return outcomes

    assert [type(each) for each in asyncio.run(write())[1:]] == [type(None), fault, type(None)]
    assert groups[:2] == [1, 3]
    assert [store.head(name) for name in "abc"] == [2, 1, 1]


def test_a_newer_database_is_refused_and_left_untouched(store):
    store.close()
    with closing(sqlite3.connect(store.path)) as direct:
        direct.execute("PRAGMA user_version = 99")
    before = store.path.read_bytes()
    with pytest.raises(UnusableDatabase, match="schema 99"):
        SqliteStore(store.path)
    assert store.path.read_bytes() == before


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("UPDATE starledger_schema SET version = 99", "schema 99"),
        ("DROP TABLE starledger_schema", "another program"),
    ],
)
def test_so_is_a_newer_or_foreign_postgres_database(postgres, statement, cause):
    url = postgres.database()
    with closing(open_store(url)) as store:
        store.select(statement)
        store.select("DELETE FROM host_secrets")
        with pytest.raises(UnusableDatabase, match=cause):
            open_store(url)
        assert store.select("SELECT * FROM host_secrets") == []

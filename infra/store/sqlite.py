"""The store in one SQLite file, on the eventsourcing library's recorder."""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from itertools import chain
from pathlib import Path
from typing import Any, Final

from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import (
    SQLiteAggregateRecorder,
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteCursor,
    SQLiteDatastore,
)

from infra.store import schema
from infra.store.base import Store
from infra.store.errors import UnusableDatabase, as_store_errors
from infra.store.recorder import CampaignRecorder, as_events
from infra.store.rows import DUMP_ROWS, Append
from infra.store.side_tables import write_side_tables
from infra.store.sqlite_triggers import APPEND_ONLY, DELETION
from infra.store.transaction import Transaction, for_rows

APPLICATION_ID: Final = int.from_bytes(b"StLd")

_ROWS_A_STATEMENT: Final = 64
_TYPES: Final = {"text": "TEXT", "blob": "BLOB", "time": "REAL", "narrow": "WITHOUT ROWID"}
_PRAGMAS: Final = """
    PRAGMA synchronous = FULL;
    -- On macOS an ordinary flush stops at the drive's cache.
    PRAGMA fullfsync = ON;
    -- So that a deleted campaign's words do not stay in the file's free pages.
    PRAGMA secure_delete = ON;
    -- Play rewrites the same few pages, so a longer journal means fewer writes in all.
    PRAGMA wal_autocheckpoint = 4000;
    -- An insert of many rows keeps a journal of its own, which would spill into a file.
    PRAGMA temp_store = MEMORY;
"""


class _Transaction:
    def __init__(self, cursor: Any) -> None:
        self._cursor = cursor

    def run(self, query: str, *values: object) -> list[Any]:
        self._cursor.execute(query, values)
        return list(self._cursor.fetchall())

    def run_each(self, query: str, rows: Sequence[Sequence[object]]) -> None:
        # Not `executemany`, which would wait for the interpreter's lock twice for each row.
        for start in range(0, len(rows), _ROWS_A_STATEMENT):
            some = rows[start : start + _ROWS_A_STATEMENT]
            self._cursor.execute(for_rows(query, len(some)), [*chain.from_iterable(some)])


class _Pool(SQLiteConnectionPool):
    """The library's connections keep one compiled statement, and so compile each every time."""

    def _create_connection(self) -> SQLiteConnection:
        connection = sqlite3.connect(
            self.db_name,
            uri=True,
            check_same_thread=False,
            isolation_level=None,
            cached_statements=256,
        )
        connection.executescript(_PRAGMAS)
        connection.row_factory = sqlite3.Row
        return SQLiteConnection(connection, max_age=None)


class _Datastore(SQLiteDatastore):
    def __init__(self, uri: str, **pool_size: Any) -> None:
        super().__init__(uri, originator_id_type="text")
        self.pool = _Pool(db_name=uri, **pool_size)


class SqliteRecorder(SQLiteAggregateRecorder, CampaignRecorder):
    def construct_create_table_statements(self) -> list[str]:
        return [*super().construct_create_table_statements(), *APPEND_ONLY]

    def _insert_events(
        self,
        c: SQLiteCursor,
        stored_events: Sequence[StoredEvent],
        appends: Sequence[Append] = (),
        **_: Any,
    ) -> None:
        transaction = _Transaction(c)
        rows = [(e.originator_id, e.originator_version, e.topic, e.state) for e in stored_events]
        transaction.run_each(self.insert_events_statement, rows)
        write_side_tables(transaction, appends)

    def insert_pages(self, pages: Iterable[Sequence[Append]]) -> None:
        with self.datastore.transaction(commit=True) as cursor:
            for page in pages:
                self._insert_events(cursor, as_events(page), page)


class SqliteStore(Store):
    shared = False

    def __init__(self, path: Path, *, create: bool = True, is_durable: bool = True) -> None:
        self.path, self.name = path, str(path)
        self._uri = path.absolute().as_uri()
        self._reader = SqliteRecorder(_Datastore(self._uri, max_overflow=40), "records")
        # One connection writes, since a write by any other would empty its cache of pages.
        self._writer = SqliteRecorder(_Datastore(self._uri, pool_size=1, max_overflow=0), "records")
        try:
            # The file holds the signing key and the dice secrets, so it is the owner's alone.
            os.close(os.open(path, os.O_RDWR | (os.O_CREAT if create else 0), 0o600))
            # Not through the pool, which would switch a file to WAL before knowing whose it is.
            with self._unpooled("BEGIN IMMEDIATE") as connection:
                self._migrate(_Transaction(connection.cursor()))
                connection.execute("COMMIT")
                connection.execute("PRAGMA journal_mode = WAL")
            if not is_durable:
                with self._writer.datastore.get_connection(commit=True) as writer:
                    writer.cursor().execute("PRAGMA synchronous = OFF")
        except (OSError, sqlite3.Error, UnusableDatabase) as error:
            self.close()
            cause = error.strerror if isinstance(error, OSError) else error
            raise UnusableDatabase(f"Cannot use the database {path}: {cause}.") from error

    @contextmanager
    def _unpooled(self, begin: str) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self._uri, uri=True, isolation_level=None)) as connection:
            connection.execute(begin)
            yield connection

    def _migrate(self, transaction: Transaction) -> None:
        def one(query: str) -> int:
            return int(transaction.run(query)[0][0])

        if (
            one("SELECT count(*) FROM sqlite_master")
            and one("PRAGMA application_id") != APPLICATION_ID
        ):
            raise UnusableDatabase("it belongs to another program")
        version = one("PRAGMA user_version")
        for statement in () if version else self._writer.create_table_statements:
            transaction.run(statement)
        schema.migrate(transaction, version, _TYPES, {2: DELETION})
        # Written on every start, which also proves that the file can be written.
        transaction.run(f"PRAGMA application_id = {APPLICATION_ID}")
        transaction.run(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")

    def checkpoint(self) -> None:
        """Move everything from the journal into the one file."""
        self.select("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self._reader.datastore.close()
        self._writer.datastore.close()

    @contextmanager
    def _recorder(self, *, writes: bool) -> Iterator[SqliteRecorder]:
        with as_store_errors(sqlite3.Error):
            yield self._writer if writes else self._reader

    @contextmanager
    def _transaction(self, *, writes: bool) -> Iterator[Transaction]:
        with (
            self._recorder(writes=writes) as recorder,
            recorder.datastore.transaction(commit=writes) as cursor,
        ):
            yield _Transaction(cursor)

    def writing(self) -> AbstractContextManager[Transaction]:
        return self._transaction(writes=True)

    def select(self, query: str, *values: object) -> list[Any]:
        with self._transaction(writes=False) as transaction:
            return transaction.run(query, *values)

    def dump(self, queries: Sequence[str]) -> Iterator[tuple[int, list[Any]]]:
        with as_store_errors(sqlite3.Error), self._unpooled("BEGIN") as connection:
            for number, query in enumerate(queries):
                cursor = connection.execute(query)
                while rows := cursor.fetchmany(DUMP_ROWS):
                    yield number, rows

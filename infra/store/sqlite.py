"""The store in one SQLite file, on the eventsourcing library's recorder."""

import os
import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any, Final

from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import (
    SQLiteAggregateRecorder,
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteDatastore,
)

from infra.store import schema
from infra.store.base import Store, Transaction
from infra.store.errors import UnusableDatabase, as_store_errors
from infra.store.rows import DUMP_ROWS

APPLICATION_ID: Final = int.from_bytes(b"StLd")

_ROWS_A_STATEMENT: Final = 64
_TYPES: Final = {"text": "TEXT", "blob": "BLOB", "time": "REAL", "narrow": "WITHOUT ROWID"}
_GUARDS: Final = (
    # REPLACE gets past the update and delete triggers, but not this one.
    """CREATE TRIGGER records_in_order BEFORE INSERT ON records
       WHEN NEW.originator_version IS NOT 1 + coalesce(
           (SELECT max(originator_version) FROM records WHERE originator_id = NEW.originator_id), 0)
       BEGIN SELECT RAISE(ABORT, 'a record must take the next number'); END""",
    """CREATE TRIGGER records_never_change BEFORE UPDATE ON records
       BEGIN SELECT RAISE(ABORT, 'records are never changed'); END""",
    """CREATE TRIGGER records_never_go BEFORE DELETE ON records
       BEGIN SELECT RAISE(ABORT, 'records are never removed'); END""",
)


class _DurablePool(SQLiteConnectionPool):
    def _create_connection(self) -> SQLiteConnection:
        # The library's own connections keep just one prepared statement.
        connection = sqlite3.connect(
            self.db_name,
            uri=True,
            check_same_thread=False,
            isolation_level=None,
            cached_statements=256,
        )
        connection.execute("PRAGMA synchronous = FULL")
        # Play rewrites the same few pages, so a longer journal means fewer writes in all.
        connection.execute("PRAGMA wal_autocheckpoint = 4000")
        # An insert of many rows keeps a journal of its own, which would spill into a file.
        connection.execute("PRAGMA temp_store = MEMORY")
        return SQLiteConnection(connection, max_age=None)


def _datastore(uri: str, **size: Any) -> SQLiteDatastore:
    datastore = SQLiteDatastore(uri, originator_id_type="text")
    datastore.pool = _DurablePool(db_name=uri, **size)
    return datastore


@lru_cache(512)
def _for_rows(query: str, rows: int) -> str:
    return re.sub(r"(?<=VALUES )\([?, ]+\)", lambda row: ", ".join([row[0]] * rows), query)


class _Transaction:
    def __init__(self, cursor: Any, recorder: SQLiteAggregateRecorder) -> None:
        self._cursor, self._recorder = cursor, recorder

    def run(self, query: str, *values: object) -> list[Any]:
        self._cursor.execute(query, values)
        return list(self._cursor.fetchall())

    def run_each(self, query: str, rows: Sequence[Sequence[object]]) -> None:
        # Not `executemany`, which would wait for the interpreter's lock twice for each row.
        for start in range(0, len(rows), _ROWS_A_STATEMENT):
            some = rows[start : start + _ROWS_A_STATEMENT]
            self._cursor.execute(_for_rows(query, len(some)), [*chain.from_iterable(some)])

    def insert_records(self, rows: Sequence[StoredEvent]) -> None:
        # The public method would commit by itself, and keys and tokens must commit with these.
        values = [(r.originator_id, r.originator_version, r.topic, r.state) for r in rows]
        self.run_each(self._recorder.insert_events_statement, values)


class SqliteStore(Store):
    shared = False

    def __init__(self, path: Path, *, create: bool = True) -> None:
        self.path, self.name = path, str(path)
        self._uri = path.absolute().as_uri()
        self._datastore = _datastore(self._uri, max_overflow=40)
        # One connection writes, since a write by any other would empty its cache of pages.
        self._writer = _datastore(self._uri, pool_size=1, max_overflow=0)
        self._recorder = SQLiteAggregateRecorder(self._datastore, "records")
        try:
            # The file holds the signing key and the dice secrets, so it is the owner's alone.
            os.close(os.open(path, os.O_RDWR | (os.O_CREAT if create else 0), 0o600))
            # Not through the pool, which would switch a file to WAL before knowing whose it is.
            with self._alone("BEGIN IMMEDIATE") as connection:
                self._migrate(_Transaction(connection.cursor(), self._recorder))
                connection.execute("COMMIT")
                connection.execute("PRAGMA journal_mode = WAL")
        except (OSError, sqlite3.Error, UnusableDatabase) as error:
            self.close()
            cause = error.strerror if isinstance(error, OSError) else error
            raise UnusableDatabase(f"Cannot use the database {path}: {cause}.") from error

    @contextmanager
    def _alone(self, begin: str) -> Iterator[sqlite3.Connection]:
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
        for statement in () if version else (*self._recorder.create_table_statements, *_GUARDS):
            transaction.run(statement)
        schema.migrate(transaction, version, _TYPES)
        # Written on every start, which also proves that the file can be written.
        transaction.run(f"PRAGMA application_id = {APPLICATION_ID}")
        transaction.run(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")

    def close(self) -> None:
        self._datastore.close()
        self._writer.close()

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        with as_store_errors(sqlite3.Error), self._writer.transaction(commit=True) as cursor:
            yield _Transaction(cursor, self._recorder)

    def select(self, query: str, *values: object) -> list[Any]:
        with as_store_errors(sqlite3.Error), self._datastore.transaction(commit=False) as cursor:
            return _Transaction(cursor, self._recorder).run(query, *values)

    def dump(self, queries: Sequence[str]) -> Iterator[tuple[int, list[Any]]]:
        with as_store_errors(sqlite3.Error), self._alone("BEGIN") as connection:
            for number, query in enumerate(queries):
                cursor = connection.execute(query)
                while rows := cursor.fetchmany(DUMP_ROWS):
                    yield number, rows

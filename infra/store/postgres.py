"""The store in PostgreSQL, on the eventsourcing library's aggregate recorder."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from secrets import token_hex
from threading import Lock
from typing import Any, Final

import psycopg
from eventsourcing.persistence import OperationalError, StoredEvent
from eventsourcing.postgres import ConnectionPool, PostgresAggregateRecorder, PostgresDatastore
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import dict_row, tuple_row

from infra.store import schema
from infra.store.base import Store, Transaction
from infra.store.errors import Busy, StoreDown, UnusableDatabase, as_store_errors
from infra.store.rows import DUMP_ROWS

CONNECTIONS: Final = 9
ANSWER_SECONDS: Final = 5

_MIGRATION_LOCK: Final = int.from_bytes(b"StLd")
_TYPES: Final = {
    "text": 'TEXT COLLATE "C"',
    "blob": "BYTEA",
    "time": "DOUBLE PRECISION",
    "narrow": "",
}
_GUARDS: Final = (
    'ALTER TABLE records ALTER originator_id TYPE TEXT COLLATE "C"',
    """CREATE FUNCTION guard_records() RETURNS trigger LANGUAGE plpgsql AS $$
       BEGIN
           IF TG_OP != 'INSERT' THEN
               RAISE integrity_constraint_violation
                   USING MESSAGE = 'records are never changed or removed';
           ELSIF NEW.originator_version != 1 AND NOT EXISTS (
               SELECT FROM records WHERE originator_id = NEW.originator_id
                   AND originator_version = NEW.originator_version - 1
           ) THEN
               RAISE integrity_constraint_violation
                   USING MESSAGE = 'a record must take the next number';
           END IF;
           RETURN NEW;
       END $$""",
    """CREATE TRIGGER records_in_order BEFORE INSERT ON records
       FOR EACH ROW EXECUTE FUNCTION guard_records()""",
    """CREATE TRIGGER records_never_change BEFORE UPDATE OR DELETE OR TRUNCATE ON records
       FOR EACH STATEMENT EXECUTE FUNCTION guard_records()""",
    "CREATE TABLE starledger_schema (version INTEGER NOT NULL)",
    "INSERT INTO starledger_schema VALUES (0)",
)
_SESSION: Final = (
    "SET synchronous_commit = on; SET lock_timeout = '2s'; "
    "SET idle_in_transaction_session_timeout = '30s'"
)
# So that a database that has vanished from the network is noticed in seconds.
_NETWORK: Final[dict[str, Any]] = {
    "connect_timeout": 2,
    "tcp_user_timeout": 4000,
    "keepalives_idle": 2,
    "keepalives_interval": 1,
}


class _Transaction:
    def __init__(
        self, connection: psycopg.Connection[Any], recorder: PostgresAggregateRecorder
    ) -> None:
        self._cursor, self._recorder = connection.cursor(row_factory=tuple_row), recorder

    def run(self, query: str, *values: object) -> list[Any]:
        self._cursor.execute(query.replace("?", "%s"), values or None)
        return self._cursor.fetchall() if self._cursor.description else []

    def run_each(self, query: str, rows: Sequence[Sequence[object]]) -> None:
        if rows:
            self._cursor.executemany(query.replace("?", "%s"), rows)

    def insert_records(self, rows: Sequence[StoredEvent]) -> None:
        # The public method would commit and retry by itself, apart from the keys and tokens.
        self._recorder._insert_stored_events(self._cursor, rows)  # type: ignore[arg-type]


class _TimedConnection(psycopg.Connection[Any]):
    """A frozen server's kernel still answers TCP's probes, so only a clock can tell."""

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        try:
            return super().wait(gen, interval, timeout or ANSWER_SECONDS)
        except psycopg.errors._WaitTimeout:
            self.pgconn.finish()
            raise psycopg.OperationalError("the database did not answer in time") from None


def _parameters(url: str) -> dict[str, Any]:
    """No error quotes the URL, since a password that is badly escaped can land in any part."""
    with suppress(psycopg.Error):
        given = conninfo_to_dict(url)
        misread = "@" in f"{given.get('host')}{given.get('dbname')}"
        if re.fullmatch("[0-9,]*", str(given.get("port", ""))) and not misread:
            return given
    raise UnusableDatabase(
        "Cannot use the database: its URL is not one that PostgreSQL reads. "
        "Percent-encode any / or @ in the password, or put it in PGPASSWORD."
    )


def _is_lock_timeout(error: BaseException | None) -> bool:
    while error and not isinstance(error, psycopg.errors.LockNotAvailable):
        error = error.__cause__
    return error is not None


class PostgresStore(Store):
    shared = True

    def __init__(self, url: str, *, create: bool = True) -> None:
        given = _parameters(url)
        self._away, self._probe = False, Lock()
        address = f"{given.get('host', '')}:{given.get('port', 5432)}"
        self.name = f"postgresql://{address}/{given.get('dbname', '')}"
        self._options: dict[str, Any] = {
            **_NETWORK,
            "application_name": f"starledger {token_hex(4)}",
            **given,
            "client_encoding": "UTF8",
        }
        # The library takes no URL, and so no `sslmode`. It is given a pool that does.
        self._datastore = PostgresDatastore("", "", "", "", "", originator_id_type="text")
        self._pool = self._datastore.pool = ConnectionPool(
            connection_class=_TimedConnection,
            kwargs=self._options | {"row_factory": dict_row, "autocommit": True},
            min_size=1,
            max_size=CONNECTIONS,
            open=False,
            configure=_configure,
            timeout=1.5,
            # Giving up soon keeps its backoff short. The next request tries again.
            reconnect_timeout=0.5,
        )
        try:
            with psycopg.connect(**self._options) as connection:
                connection.execute("SELECT pg_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
                self._recorder = PostgresAggregateRecorder(
                    self._datastore, events_table_name="records"
                )
                self._migrate(_Transaction(connection, self._recorder), create)
            self._datastore.register_type_adapters()
        except (psycopg.Error, OperationalError, UnusableDatabase) as error:
            self.close()
            cause = str(error).partition("\n")[0].rstrip(".")
            raise UnusableDatabase(f"Cannot use the database {self.name}: {cause}.") from error

    def _migrate(self, transaction: Transaction, create: bool) -> None:
        ((encoding,),) = transaction.run("SHOW server_encoding")
        if encoding not in ("UTF8", "SQL_ASCII"):
            raise UnusableDatabase(f"its encoding is {encoding}, and players' text needs UTF8")
        tables = {
            row[0]
            for row in transaction.run(
                "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
            )
        }
        if "starledger_schema" not in tables:
            if tables or not create:
                raise UnusableDatabase("it belongs to another program" if tables else "it is empty")
            for statement in (
                *(each.as_string() for each in self._recorder.sql_create_statements),
                *_GUARDS,
            ):
                transaction.run(statement)
        ((version,),) = transaction.run("SELECT version FROM starledger_schema")
        schema.migrate(transaction, version, _TYPES)
        transaction.run("UPDATE starledger_schema SET version = ?", len(schema.MIGRATIONS))

    def close(self) -> None:
        self._datastore.close()

    @contextmanager
    def _failing(self) -> Iterator[None]:
        """While the database is away, one caller at a time tries it and the rest fail at once."""
        probing = self._away
        if probing and not self._probe.acquire(blocking=False):
            raise StoreDown("the database is away")
        try:
            with as_store_errors(psycopg.Error):
                yield
            self._away = False
        except StoreDown as error:
            if _is_lock_timeout(error):
                raise Busy(str(error)) from error
            self._away = True
            # After a restart every idle connection is dead, and each would fail one more request.
            self._pool.drain()
            raise
        finally:
            if probing:
                self._probe.release()

    @contextmanager
    def appending(self) -> Iterator[Transaction]:
        with self.writing() as transaction:
            # So that one campaign's lock does not keep a writer's thread from the others.
            transaction.run("SET LOCAL lock_timeout = '20ms'")
            yield transaction

    def has_other_users(self) -> bool:
        return bool(
            self.select(
                "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
                "AND starts_with(application_name, 'starledger ') AND application_name != ?",
                self._options["application_name"],
            )
        )

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        with (
            self._failing(),
            self._datastore.get_connection() as connection,
            connection.transaction(),
        ):
            yield _Transaction(connection, self._recorder)

    def select(self, query: str, *values: object) -> list[Any]:
        with self._failing(), self._datastore.get_connection() as connection:
            return _Transaction(connection, self._recorder).run(query, *values)

    def dump(self, queries: Sequence[str]) -> Iterator[tuple[int, list[Any]]]:
        with as_store_errors(psycopg.Error), psycopg.connect(**self._options) as connection:
            connection.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
            for number, query in enumerate(queries):
                with connection.cursor("dump") as cursor:
                    cursor.execute(query)
                    while rows := cursor.fetchmany(DUMP_ROWS):
                        yield number, rows


def _configure(connection: psycopg.Connection[Any]) -> None:
    connection.execute(_SESSION)

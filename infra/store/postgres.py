"""The store in PostgreSQL, on the eventsourcing library's aggregate recorder."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from secrets import token_hex
from threading import Lock
from typing import Any, Final
from uuid import UUID

import psycopg
from eventsourcing.persistence import OperationalError, StoredEvent
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresDatastore
from psycopg.rows import dict_row, tuple_row
from psycopg.sql import SQL

from domain.campaign.types import MAX_NUMBER
from infra.store import schema
from infra.store.base import Store
from infra.store.errors import Busy, StoreDown, UnusableDatabase, as_store_errors
from infra.store.postgres_batch import Batch
from infra.store.postgres_connection import NETWORK_OPTIONS, TimedConnection, parameters_of
from infra.store.postgres_triggers import APPEND_ONLY, DELETION
from infra.store.recorder import HASH_COLUMN, CampaignRecorder, as_events
from infra.store.rows import DUMP_ROWS, Append
from infra.store.side_tables import write_side_tables
from infra.store.transaction import Transaction

CONNECTIONS: Final = 9

_MIGRATION_LOCK: Final = int.from_bytes(b"StLd")
_TYPES: Final = {
    "text": 'TEXT COLLATE "C"',
    "blob": "BYTEA",
    "time": "DOUBLE PRECISION",
    "narrow": "",
}
# For each transaction and not the session, since a pooler such as PgBouncer shares sessions.
_SETTINGS: Final = (
    "SELECT set_config('synchronous_commit', 'on', true), set_config('lock_timeout', '{}', true), "
    "set_config('idle_in_transaction_session_timeout', '30s', true)"
)
# Release 0.1.0 put `records` in `public`, and the rest in the first schema of the search path.
_SCHEMA: Final = """
    SELECT coalesce(
        (SELECT nspname FROM pg_class JOIN pg_namespace ON relnamespace = pg_namespace.oid
         WHERE pg_class.oid = to_regclass('records')
             AND to_regclass('starledger_schema') IS NOT NULL),
        current_schema())"""
# A record whose basis no longer holds gets no number, and the table refuses it as a conflict.
_INSERT: Final = f"""
    INSERT INTO records SELECT campaign, CASE WHEN changes IS NULL OR (
        changes = (SELECT access_changes FROM campaigns WHERE id = campaign)
        AND hash = (SELECT {HASH_COLUMN} FROM records
                    WHERE originator_id = campaign AND originator_version = seq - 1)
    ) THEN seq END, kind, body
    FROM (VALUES (?, ?::bigint, ?, ?, ?::bytea, ?::bigint))
        AS new (campaign, seq, kind, body, hash, changes)"""


class _Transaction:
    def __init__(self, connection: psycopg.Connection[Any]) -> None:
        self._cursor = connection.cursor(row_factory=tuple_row)

    def run(self, query: str, *values: object) -> list[Any]:
        self._cursor.execute(query.replace("?", "%s"), values or None)
        return self._cursor.fetchall() if self._cursor.description else []

    def run_each(self, query: str, rows: Sequence[Sequence[object]]) -> None:
        if rows:
            self._cursor.executemany(query.replace("?", "%s"), rows)


class _Datastore(PostgresDatastore):
    """The library takes five of libpq's parameters. This takes them all, such as `sslmode`."""

    def __init__(self, options: dict[str, Any], schema_name: str) -> None:
        super().__init__(
            *(options.get(name, "") for name in ("dbname", "host", "port", "user", "password")),
            connect_timeout=1.5,
            max_overflow=CONNECTIONS - 1,
            originator_id_type="text",
            schema=schema_name,
        )
        self.pool.kwargs = options | {"row_factory": dict_row, "autocommit": True}
        self.pool.connection_class = TimedConnection
        # Giving up soon keeps the pool's backoff short. The next request tries again.
        self.pool.reconnect_timeout = 0.5

    def after_connect_func(self) -> Callable[[psycopg.Connection[Any]], None]:
        return lambda _: None


def _insert(batch: Batch, events: Sequence[StoredEvent], appends: Sequence[Append]) -> None:
    rows = [
        (
            each.originator_id,
            each.originator_version,
            each.topic,
            each.state,
            *(append.basis or (None, None)),
        )
        for each, append in zip(events, appends, strict=True)
    ]
    # In one order, so that two workers never each hold a lock that the other wants.
    batch.run_each(_INSERT, sorted(rows, key=lambda row: row[:2]))
    write_side_tables(batch, appends)


class PostgresRecorder(PostgresAggregateRecorder, CampaignRecorder):
    """It never retries, as the library does, since only a session can tell what a retry means."""

    def __init__(self, datastore: PostgresDatastore) -> None:
        super().__init__(datastore, events_table_name="records")

    @contextmanager
    def _appending(self) -> Iterator[Batch]:
        with self.datastore.get_connection() as connection:
            try:
                with connection.pipeline():
                    batch = Batch(connection)
                    batch.send("BEGIN")
                    # So that one campaign's lock does not keep the others waiting.
                    batch.send(_SETTINGS.format("20ms"))
                    yield batch
                    batch.send("COMMIT")
            except BaseException:
                with suppress(psycopg.Error):
                    connection.rollback()
                raise

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        with self._appending() as batch:
            _insert(batch, stored_events, kwargs["appends"])

    def insert_pages(self, pages: Iterable[Sequence[Append]]) -> None:
        with self._appending() as batch:
            for page in pages:
                _insert(batch, as_events(page), page)
                batch.run("SELECT")

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Sequence[StoredEvent]:
        query = self.select_events_statement + SQL(
            " AND originator_version > %s AND originator_version <= %s"
            f" ORDER BY originator_version {'DESC' if desc else 'ASC'} LIMIT %s"
        )
        with self.datastore.cursor() as cursor:
            cursor.execute(
                query, [originator_id, gt or 0, MAX_NUMBER if lte is None else lte, limit]
            )
            return [StoredEvent(**row) for row in cursor]


def _sqlstate(error: BaseException | None) -> str:
    while error and not isinstance(error, psycopg.Error):
        error = error.__cause__
    return (error.sqlstate or "") if isinstance(error, psycopg.Error) else ""


class PostgresStore(Store):
    shared = True

    def __init__(self, url: str, *, create: bool = True) -> None:
        given = parameters_of(url)
        self._down, self._probe = False, Lock()
        address = f"{given.get('host', '')}:{given.get('port', 5432)}"
        self.name = f"postgresql://{address}/{given.get('dbname', '')}"
        self._options: dict[str, Any] = {
            **NETWORK_OPTIONS,
            "application_name": f"starledger {token_hex(4)}",
            **given,
            "client_encoding": "UTF8",
            # PgBouncer before 1.21 refuses prepared statements.
            "prepare_threshold": None,
        }
        try:
            with ExitStack() as on_failure:
                with psycopg.connect(**self._options) as connection:
                    transaction = _Transaction(connection)
                    transaction.run("SELECT pg_advisory_xact_lock(?)", _MIGRATION_LOCK)
                    ((schema_name,),) = transaction.run(_SCHEMA)
                    if schema_name is None:
                        raise UnusableDatabase("its role has no schema to create tables in")
                    self._datastore = on_failure.enter_context(
                        closing(_Datastore(self._options, schema_name))
                    )
                    self._records = PostgresRecorder(self._datastore)
                    self._migrate(transaction, create)
                self._datastore.register_type_adapters()
                on_failure.pop_all()
        except (psycopg.Error, OperationalError, UnusableDatabase) as error:
            cause = str(error).partition("\n")[0].rstrip(".")
            raise UnusableDatabase(f"Cannot use the database {self.name}: {cause}.") from error

    def _migrate(self, transaction: Transaction, create: bool) -> None:
        ((encoding,),) = transaction.run("SHOW server_encoding")
        if encoding not in ("UTF8", "SQL_ASCII"):
            raise UnusableDatabase(f"its encoding is {encoding}, and players' text needs UTF8")
        if not transaction.run("SELECT to_regclass('starledger_schema')")[0][0]:
            tables = transaction.run("SELECT 1 FROM pg_tables WHERE schemaname = current_schema()")
            if tables or not create:
                raise UnusableDatabase("it belongs to another program" if tables else "it is empty")
            for statement in (
                *(each.as_string() for each in self._records.sql_create_statements),
                *APPEND_ONLY,
            ):
                transaction.run(statement)
        ((version,),) = transaction.run("SELECT version FROM starledger_schema")
        schema.migrate(transaction, version, _TYPES, {2: DELETION})
        transaction.run("UPDATE starledger_schema SET version = ?", len(schema.MIGRATIONS))

    def close(self) -> None:
        self._datastore.close()

    @contextmanager
    def _as_store_errors(self) -> Iterator[None]:
        """While the database is away, one caller at a time tries it and the rest fail at once."""
        probing = self._down
        if probing and not self._probe.acquire(blocking=False):
            raise StoreDown("the database is away")
        try:
            with as_store_errors(psycopg.Error):
                yield
            self._down = False
        except StoreDown as error:
            if _sqlstate(error) == psycopg.errors.LockNotAvailable.sqlstate:
                raise Busy(str(error)) from error
            # A value that is malformed or over a limit is one campaign's fault.
            if _sqlstate(error).startswith(("22", "54")):
                raise ValueError(f"The database cannot hold a value: {error}") from None
            self._down = True
            # After a restart every idle connection is dead, and each would fail one more request.
            self._datastore.pool.drain()
            raise
        finally:
            if probing:
                self._probe.release()

    @contextmanager
    def _recorder(self, *, writes: bool) -> Iterator[PostgresRecorder]:
        with self._as_store_errors():
            yield self._records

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
            self._as_store_errors(),
            self._datastore.get_connection() as connection,
            connection.transaction(),
        ):
            connection.execute(_SETTINGS.format("2s"))
            yield _Transaction(connection)

    def select(self, query: str, *values: object) -> list[Any]:
        with self._as_store_errors(), self._datastore.get_connection() as connection:
            return _Transaction(connection).run(query, *values)

    def dump(self, queries: Sequence[str]) -> Iterator[tuple[int, list[Any]]]:
        with as_store_errors(psycopg.Error), psycopg.connect(**self._options) as connection:
            connection.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
            for number, query in enumerate(queries):
                with connection.cursor("dump") as cursor:
                    cursor.execute(query)
                    while rows := cursor.fetchmany(DUMP_ROWS):
                        yield number, rows

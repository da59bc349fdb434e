"""The store in one SQLite file, on the eventsourcing library's recorder."""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Final

import msgspec
from eventsourcing.persistence import IntegrityError, PersistenceError, StoredEvent
from eventsourcing.sqlite import (
    SQLiteAggregateRecorder,
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteCursor,
    SQLiteDatastore,
)
from msgspec import UNSET

from domain.campaign.records import SALT_BYTES, Sealed
from domain.campaign.timeline import Span
from infra.credentials import Holder
from infra.store.rows import Append, Checkpoint, Conflict, Key, StoreDown, Unusable, Vault
from infra.store.schema import migrate
from projections.entries import ALL_ACCOUNTS

_TOPIC: Final = "record"
_DIGEST_AT: Final = SALT_BYTES
_HASH_AT: Final = _DIGEST_AT + 32
_BODY_AT: Final = _HASH_AT + 32


class _DurablePool(SQLiteConnectionPool):
    def _create_connection(self) -> SQLiteConnection:
        connection = super()._create_connection()
        connection.cursor().execute("PRAGMA synchronous = FULL")
        return connection


class _Recorder(SQLiteAggregateRecorder):
    def insert_within(self, cursor: SQLiteCursor, appends: Sequence[Append]) -> None:
        """Insert in the caller's transaction, so that keys and tokens commit with the records."""
        rows = [
            StoredEvent(a.campaign, a.seq, _TOPIC, b"".join((s.salt, s.digest, s.hash, s.body)))
            for a in appends
            for s in (a.sealed,)
        ]
        self._insert_events(cursor, rows)


@contextmanager
def _as_store_errors() -> Iterator[None]:
    try:
        yield
    except IntegrityError as error:
        raise Conflict(str(error)) from error
    except (PersistenceError, sqlite3.Error) as error:
        raise StoreDown(str(error)) from error


def _holder(text: str) -> Holder:
    holder: Holder = int(text) if text.isdigit() else msgspec.convert(text, Holder)
    return holder


class Store:
    """Every method blocks, and may be called from any thread."""

    def __init__(self, path: Path, *, create: bool = True) -> None:
        self.path = path
        uri = path.absolute().as_uri()
        self._datastore = SQLiteDatastore(uri, originator_id_type="text")
        self._datastore.pool = _DurablePool(db_name=uri, max_overflow=40)
        self._recorder = _Recorder(self._datastore, "records")
        try:
            # The file holds the signing key and the dice secrets, so it is the owner's alone.
            os.close(os.open(path, os.O_RDWR | (os.O_CREAT if create else 0), 0o600))
            # Not through the pool, which would switch a file to WAL before knowing whose it is.
            with closing(sqlite3.connect(uri, uri=True, isolation_level=None)) as connection:
                connection.execute("BEGIN IMMEDIATE")
                migrate(connection.cursor(), self._recorder)
                connection.execute("COMMIT")
                connection.execute("PRAGMA journal_mode = WAL")
        except (OSError, sqlite3.Error, Unusable) as error:
            self.close()
            cause = error.strerror if isinstance(error, OSError) else error
            raise Unusable(f"Cannot use the database {path}: {cause}.") from error

    def close(self) -> None:
        self._datastore.close()

    @contextmanager
    def _writing(self) -> Iterator[SQLiteCursor]:
        with _as_store_errors(), self._datastore.transaction(commit=True) as cursor:
            yield cursor

    def _select(self, query: str, *values: object) -> list[Any]:
        with _as_store_errors(), self._datastore.transaction(commit=False) as cursor:
            cursor.execute(query, values)
            return list(cursor.fetchall())

    def append(self, batches: Iterable[Sequence[Append]]) -> None:
        """Commit all of these, or none."""
        with self._writing() as cursor:
            for batch in batches:
                self._recorder.insert_within(cursor, batch)
                for each in batch:
                    _write_beside(cursor, each)

    def records(self, campaign: str, after: int, up_to: int) -> list[Sealed]:
        with _as_store_errors():
            rows = self._recorder.select_events(campaign, gt=after, lte=up_to)
        return [
            Sealed(
                row[_BODY_AT:], row[:_DIGEST_AT], row[_DIGEST_AT:_HASH_AT], row[_HASH_AT:_BODY_AT]
            )
            for row in (each.state for each in rows)
        ]

    def head(self, campaign: str) -> int:
        query = "SELECT max(originator_version) FROM records WHERE originator_id = ?"
        return self._select(query, campaign)[0][0] or 0

    def campaigns(self) -> list[str]:
        return [row[0] for row in self._select("SELECT id FROM campaigns ORDER BY id")]

    def battles(self, parent: str) -> dict[str, int]:
        """The head of each battle that is linked to a campaign."""
        rows = self._select(
            "SELECT id, (SELECT max(originator_version) FROM records WHERE originator_id = id) "
            "FROM campaigns WHERE id > ? AND id < ?",
            f"{parent}-",
            f"{parent}.",
        )
        return {row[0]: row[1] for row in rows}

    def signing_key(self) -> bytes:
        return bytes(
            self._select("SELECT value FROM host_secrets WHERE name = 'signing_key'")[0][0]
        )

    def vault(self, campaign: str) -> Vault | None:
        rows = self._select("SELECT vault FROM campaigns WHERE id = ?", campaign)
        return msgspec.json.decode(rows[0][0], type=Vault) if rows else None

    def tokens(self, campaign: str) -> dict[str, Holder]:
        rows = self._select("SELECT hash, holder FROM tokens WHERE campaign = ?", campaign)
        return {token: _holder(holder) for token, holder in rows}

    def first_use(self, campaign: str, key: Key) -> tuple[int, str] | None:
        """The record that this key made, and the hash of the request."""
        rows = self._select(
            "SELECT seq, request FROM idempotency_keys "
            "WHERE campaign = ? AND holder = ? AND key = ?",
            campaign,
            str(key.holder),
            key.key,
        )
        return (rows[0][0], rows[0][1]) if rows else None

    def keys(self, campaign: str, after: int, up_to: int) -> dict[int, Key]:
        rows = self._select(
            "SELECT seq, holder, key, request FROM idempotency_keys "
            "WHERE campaign = ? AND seq > ? AND seq <= ?",
            campaign,
            after,
            up_to,
        )
        return {seq: Key(_holder(holder), key, request) for seq, holder, key, request in rows}

    def ringing(self, now: float) -> list[str]:
        return [row[0] for row in self._select("SELECT campaign FROM alarms WHERE due <= ?", now)]

    def reset_alarm(self, campaign: str, head: int, due: float | None) -> None:
        """Unless a newer record has set it since."""
        with self._writing() as cursor:
            cursor.execute("DELETE FROM alarms WHERE campaign = ? AND seq <= ?", (campaign, head))
            if due is not None:
                cursor.execute(
                    "INSERT INTO alarms VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                    (campaign, head, due),
                )

    def checkpoint(self, campaign: str, up_to: int) -> Checkpoint | None:
        """The latest snapshot at or before a record."""
        rows = self._select(
            "SELECT seq, version, CAST(state AS BLOB) FROM checkpoints "
            "WHERE campaign = ? AND seq <= ? ORDER BY seq DESC LIMIT 1",
            campaign,
            up_to,
        )
        return Checkpoint(*rows[0]) if rows else None

    def folios(
        self, campaign: str, account: str, viewer_bit: int, span: Span, limit: int
    ) -> list[tuple[int, bytes]]:
        query = "SELECT seq, entries FROM folios WHERE "
        values: tuple[object, ...] = (campaign, span.first, span.last, viewer_bit, limit)
        if account != ALL_ACCOUNTS:
            query = (
                "SELECT seq, entries FROM folio_accounts CROSS JOIN folios "
                "USING (campaign, seq, audience) WHERE account = ? AND "
            )
            values = (account, *values)
        query += "campaign = ? AND seq BETWEEN ? AND ? AND audience & ? != 0 ORDER BY seq LIMIT ?"
        return [(row[0], row[1]) for row in self._select(query, *values)]

    def save_checkpoint(self, campaign: str, checkpoint: Checkpoint) -> None:
        with self._writing() as cursor:
            _write_checkpoint(cursor, campaign, checkpoint)

    def vouch(self, campaign: str, all_present: Checkpoint) -> None:
        """End a rebuild: drop the snapshots of other versions, and mark the rest as complete."""
        with self._writing() as cursor:
            cursor.execute(
                "DELETE FROM checkpoints WHERE campaign = ? AND version != ?",
                (campaign, all_present.version),
            )
            _write_checkpoint(cursor, campaign, all_present)


def _write_beside(cursor: SQLiteCursor, append: Append) -> None:
    campaign = append.campaign
    if append.vault:
        vault = msgspec.json.encode(append.vault)
        cursor.execute("INSERT INTO campaigns VALUES (?, ?)", (campaign, vault))
    if key := append.key:
        cursor.execute(
            "INSERT INTO idempotency_keys VALUES (?, ?, ?, ?, ?)",
            (campaign, append.seq, str(key.holder), key.key, key.request),
        )
    for token, holder in append.tokens.items():
        cursor.execute("REPLACE INTO tokens VALUES (?, ?, ?)", (campaign, token, str(holder)))
    if append.checkpoint:
        _write_checkpoint(cursor, campaign, append.checkpoint)
    if append.alarm is None:
        cursor.execute("DELETE FROM alarms WHERE campaign = ?", (campaign,))
    elif append.alarm is not UNSET:
        cursor.execute("REPLACE INTO alarms VALUES (?, ?, ?)", (campaign, append.seq, append.alarm))


def _write_checkpoint(cursor: SQLiteCursor, campaign: str, checkpoint: Checkpoint) -> None:
    folios = checkpoint.folios
    cursor.execute(
        "REPLACE INTO checkpoints VALUES (?, ?, ?, ?)",
        (campaign, checkpoint.seq, checkpoint.version, checkpoint.state),
    )
    cursor.execute(
        "DELETE FROM folios WHERE campaign = ? AND seq > ? AND seq <= ?",
        (campaign, checkpoint.since, checkpoint.seq),
    )
    cursor.executemany(
        "REPLACE INTO folios VALUES (?, ?, ?, ?)",
        [(campaign, folio.seq, folio.audience, folio.entries) for folio in folios],
    )
    cursor.executemany(
        "REPLACE INTO folio_accounts VALUES (?, ?, ?, ?)",
        [(campaign, account, f.seq, f.audience) for f in folios for account in f.accounts],
    )

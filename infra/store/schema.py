"""The SQLite file's tables. Each migration takes a file to the next schema version."""

import secrets
import sqlite3
from typing import Final

from eventsourcing.sqlite import SQLiteAggregateRecorder

from infra.store.rows import Unusable

APPLICATION_ID: Final = int.from_bytes(b"StLd")

_FIRST: Final = (
    # REPLACE gets past the update and delete triggers, but not this one.
    """CREATE TRIGGER records_in_order BEFORE INSERT ON records
       WHEN NEW.originator_version IS NOT 1 + coalesce(
           (SELECT max(originator_version) FROM records WHERE originator_id = NEW.originator_id), 0)
       BEGIN SELECT RAISE(ABORT, 'a record must take the next number'); END""",
    """CREATE TRIGGER records_never_change BEFORE UPDATE ON records
       BEGIN SELECT RAISE(ABORT, 'records are never changed'); END""",
    """CREATE TRIGGER records_never_go BEFORE DELETE ON records
       BEGIN SELECT RAISE(ABORT, 'records are never removed'); END""",
    "CREATE TABLE host_secrets (name TEXT PRIMARY KEY, value BLOB NOT NULL)",
    "CREATE TABLE campaigns (id TEXT PRIMARY KEY, vault BLOB NOT NULL) WITHOUT ROWID",
    """CREATE TABLE tokens (
           campaign TEXT, hash TEXT, holder TEXT NOT NULL,
           PRIMARY KEY (campaign, hash)) WITHOUT ROWID""",
    """CREATE TABLE idempotency_keys (
           campaign TEXT, seq INTEGER, holder TEXT NOT NULL, key TEXT NOT NULL,
           request TEXT NOT NULL,
           PRIMARY KEY (campaign, seq), UNIQUE (campaign, holder, key)) WITHOUT ROWID""",
    """CREATE TABLE alarms (
           campaign TEXT PRIMARY KEY, seq INTEGER NOT NULL, due REAL NOT NULL) WITHOUT ROWID""",
    """CREATE TABLE checkpoints (
           campaign TEXT, seq INTEGER, version TEXT NOT NULL, state BLOB NOT NULL,
           PRIMARY KEY (campaign, seq))""",
    """CREATE TABLE folios (
           campaign TEXT, seq INTEGER, audience BIGINT, entries BLOB NOT NULL,
           PRIMARY KEY (campaign, seq, audience)) WITHOUT ROWID""",
    """CREATE TABLE folio_accounts (
           campaign TEXT, account TEXT, seq INTEGER, audience BIGINT,
           PRIMARY KEY (campaign, account, seq, audience)) WITHOUT ROWID""",
)

MIGRATIONS: Final = (_FIRST,)


def migrate(cursor: sqlite3.Cursor, recorder: SQLiteAggregateRecorder) -> None:
    """Run inside a transaction that holds the write lock."""

    def one(query: str) -> int:
        cursor.execute(query)
        return int(cursor.fetchone()[0])

    version = one("PRAGMA user_version")
    if one("SELECT count(*) FROM sqlite_master") and one("PRAGMA application_id") != APPLICATION_ID:
        raise Unusable("it belongs to another program")
    if version > len(MIGRATIONS):
        raise Unusable(
            f"it has schema {version}, and this release knows only up to {len(MIGRATIONS)}"
        )
    if version == 0:
        for statement in recorder.create_table_statements:
            cursor.execute(statement)
    for migration in MIGRATIONS[version:]:
        for statement in migration:
            cursor.execute(statement)
    # Written on every start, which also proves that the file can be written.
    cursor.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    cursor.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
    cursor.execute(
        "INSERT OR IGNORE INTO host_secrets VALUES ('signing_key', ?)", (secrets.token_bytes(32),)
    )

"""Copying a whole store into an empty one: a backup, or a restore."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from infra.store.base import Store
from infra.store.errors import UnusableDatabase
from infra.store.schema import SERVER_TABLES, TABLES
from infra.store.sqlite import SqliteStore


@contextmanager
def working_copy(backup: Path) -> Iterator[Store]:
    """A backup is only ever read. It is its temporary copy that gets migrated and added to."""
    # Reading a file that has no journal needs no files beside it, so it works on read-only media.
    access = "mode=ro" if Path(f"{backup.resolve()}-wal").exists() else "immutable=1"
    with TemporaryDirectory(prefix="starledger-") as folder:
        path = Path(folder) / "restoring.db"
        try:
            with (
                closing(
                    sqlite3.connect(f"{backup.resolve().as_uri()}?{access}", uri=True)
                ) as source,
                closing(sqlite3.connect(path)) as target,
            ):
                if not source.execute("SELECT 1 FROM sqlite_master").fetchone():
                    raise UnusableDatabase(f"Cannot use the database {backup}: it is empty.")
                source.backup(target)
            store = SqliteStore(path)
        except sqlite3.Error as error:
            raise UnusableDatabase(f"Cannot use the database {backup}: {error}.") from error
        except UnusableDatabase as error:
            raise UnusableDatabase(str(error).replace(str(path), str(backup))) from error
        with closing(store):
            yield store


def copy(source: Store, target: Store) -> None:
    """All of it as it stood at one moment, or nothing."""
    queries = [
        f"SELECT * FROM {table} ORDER BY 1{', 2' * (table == 'records')}" for table in TABLES
    ]
    with target.writing() as transaction:
        if transaction.run("SELECT 1 FROM records LIMIT 1"):
            raise UnusableDatabase(
                f"{target.name} has campaigns in it, and is never overwritten. "
                "Name a new one with --database."
            )
        for table in SERVER_TABLES:
            transaction.run(f"DELETE FROM {table}")
        for number, rows in source.dump(queries):
            places = ", ".join("?" * len(rows[0]))
            transaction.run_each(f"INSERT INTO {TABLES[number]} VALUES ({places})", rows)

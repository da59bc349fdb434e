"""From what the operator typed to a store."""

import re
from pathlib import Path

from infra.store.base import Store
from infra.store.errors import UnusableDatabase
from infra.store.sqlite import SqliteStore


def is_postgres(database: str) -> bool:
    return database.startswith(("postgresql://", "postgres://"))


def open_store(database: str, *, create: bool = True) -> Store:
    if is_postgres(database):
        # Imported only now, to spare a server on SQLite the driver's start-up time and memory.
        from infra.store.postgres import PostgresStore

        return PostgresStore(database, create=create)
    scheme, is_url, _ = database.partition("://")
    if is_url:
        raise UnusableDatabase(
            f"--database takes a file's path or a postgresql:// URL, not a {scheme} URL."
        )
    if re.search(r"(^|\s)(host|dbname|password)=", database):
        raise UnusableDatabase("--database takes PostgreSQL's settings as a postgresql:// URL.")
    return SqliteStore(Path(database).expanduser(), create=create)

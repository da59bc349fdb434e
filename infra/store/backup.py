"""Copying a whole store into an empty one: a backup, or a restore."""

from infra.store.base import Store
from infra.store.errors import UnusableDatabase
from infra.store.schema import TABLES


def copy(source: Store, target: Store) -> None:
    """All of it as it stood at one moment, or nothing."""
    queries = [
        f"SELECT * FROM {table} ORDER BY 1{', 2' * (table == 'records')}" for table in TABLES
    ]
    with target.writing() as transaction:
        if transaction.run("SELECT 1 FROM campaigns LIMIT 1"):
            raise UnusableDatabase(f"{target.name} has campaigns in it, and is never overwritten.")
        transaction.run("DELETE FROM host_secrets")
        transaction.run("DELETE FROM uptime")
        for number, rows in source.dump(queries):
            places = ", ".join("?" * len(rows[0]))
            transaction.run_each(f"INSERT INTO {TABLES[number]} VALUES ({places})", rows)

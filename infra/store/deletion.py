"""Deleting a whole campaign: the one exception to append-only. Everything here blocks.

The campaign ends in one transaction. Its bulk then goes a little at a time, so that other campaigns
can write in between. If that is interrupted, `deletions` still lists it, and it can be finished.
"""

import time
from collections.abc import Iterator
from typing import Final

from infra.store.base import Store
from infra.store.side_tables import note_operator_change

_SMALL_TABLES: Final = (
    "tokens",
    "attachments",
    "grants",
    "plans",
    "notes",
    "alarms",
    "clock_waits",
    "campaign_outages",
    "webhooks",
    "outbox",
)
_LARGE_TABLES: Final = {
    "idempotency_keys": ("campaign", "seq", 2000),
    "checkpoints": ("campaign", "seq", 20),
    "folios": ("campaign", "seq", 200),
    "folio_accounts": ("campaign", "account, seq", 2000),
    "records": ("originator_id", "originator_version", 100),
}
"""Each one's column of ids, the rest of its index, and how many rows go at a time."""
_REST_SECONDS: Final = 0.005


def _with_battles(campaign: str) -> tuple[str, str]:
    """The range of ids that holds `ID` and every `ID-NUMBER`."""
    return campaign, f"{campaign}."


def begin_deletion(store: Store, campaign: str) -> bool:
    """From now on the campaign is unknown. False if it neither exists nor is being deleted."""
    ids = _with_battles(campaign)
    with store.writing() as transaction:
        if transaction.run("DELETE FROM campaigns WHERE id = ? RETURNING 1", campaign):
            transaction.run("INSERT INTO deletions VALUES (?)", campaign)
            transaction.run("DELETE FROM campaigns WHERE id >= ? AND id < ?", *ids)
            for table in _SMALL_TABLES:
                transaction.run(f"DELETE FROM {table} WHERE campaign >= ? AND campaign < ?", *ids)
            note_operator_change(transaction)
    return campaign in unfinished_deletions(store)


def unfinished_deletions(store: Store) -> list[str]:
    return [row[0] for row in store.select("SELECT campaign FROM deletions")]


def finish_deletion(store: Store, campaign: str) -> Iterator[None]:
    """Yields after each transaction."""
    ids = _with_battles(campaign)
    for table, (column, rest, rows) in _LARGE_TABLES.items():
        key = f"{column}, {rest}"
        # From the end, so that a backup made meanwhile has logs without gaps.
        last_rows = (
            f"SELECT {key} FROM {table} WHERE {column} >= ? AND {column} < ? "
            f"ORDER BY {key.replace(',', ' DESC,')} DESC LIMIT {rows}"
        )
        while True:
            with store.writing() as transaction:
                query = f"DELETE FROM {table} WHERE ({key}) IN ({last_rows}) RETURNING 1"
                if len(transaction.run(query, *ids)) < rows:
                    break
            time.sleep(_REST_SECONDS)
            yield
    with store.writing() as transaction:
        for table in _SMALL_TABLES:
            transaction.run(f"DELETE FROM {table} WHERE campaign >= ? AND campaign < ?", *ids)
        transaction.run("DELETE FROM deletions WHERE campaign = ?", campaign)

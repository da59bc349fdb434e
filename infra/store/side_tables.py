"""The rows that commit with a record: keys, tokens, snapshots, jobs and notifications."""

from collections.abc import Sequence
from typing import Final

import msgspec
from msgspec import UNSET

from domain.campaign.battles.types import parent_id
from infra.auth.credentials import Holder
from infra.store.errors import Conflict
from infra.store.rows import Append, Snapshot
from infra.store.transaction import Transaction

SCHEDULE: Final = (
    "INSERT INTO alarms VALUES (?, ?, ?) "
    "ON CONFLICT (campaign) DO UPDATE SET seq = excluded.seq, due = excluded.due"
)


def write_side_tables(transaction: Transaction, batch: Sequence[Append]) -> None:
    keys, outbox = [], []
    for append in batch:
        campaign, seq = append.campaign, append.seq
        if append.parent_head and transaction.run(
            "SELECT 1 FROM records WHERE originator_id = ? AND originator_version = ?",
            parent_id(campaign),
            append.parent_head + 1,
        ):
            raise Conflict("the battle's parent has moved on")
        if key := append.key:
            keys.append((campaign, seq, str(key.holder), key.key, key.request))
        for entry in append.outbox:
            owner = parent_id(campaign), str(entry.holder)
            outbox.append((campaign, seq, entry.kind, entry.due, *owner))
        if append.secrets:
            transaction.run(
                "INSERT INTO campaigns VALUES (?, ?, 0)",
                campaign,
                msgspec.json.encode(append.secrets),
            )
        if append.revoked:
            revoke(transaction, campaign, append.revoked)
        for token, holder in append.tokens.items():
            transaction.run(
                "INSERT INTO tokens VALUES (?, ?, ?) ON CONFLICT (campaign, hash) DO UPDATE SET "
                "holder = excluded.holder",
                campaign,
                token,
                str(holder),
            )
        if append.snapshot:
            write_snapshot(transaction, campaign, append.snapshot)
        if append.next_job_at is None:
            transaction.run("DELETE FROM alarms WHERE campaign = ?", campaign)
        elif append.next_job_at is not UNSET:
            transaction.run(SCHEDULE, campaign, seq, append.next_job_at)
    transaction.run_each("INSERT INTO idempotency_keys VALUES (?, ?, ?, ?, ?)", keys)
    transaction.run_each(
        "INSERT INTO outbox SELECT campaign, id, column1, column2, column3, column4, 0 "
        "FROM (VALUES (?, ?, ?, ?, ?, ?)) AS notice "
        "JOIN webhooks ON campaign = column5 AND holder = column6 AND disabled = 0 "
        "AND replace(kinds, ' ' || column3 || ' ', '') != kinds",
        outbox,
    )


def revoke(transaction: Transaction, campaign: str, holder: Holder) -> None:
    whose = campaign, str(holder)
    for table in ("tokens", "attachments", "grants"):
        transaction.run(f"DELETE FROM {table} WHERE campaign = ? AND holder = ?", *whose)
    forget_webhooks(transaction, campaign, "holder = ?", str(holder))


def note_access_change(transaction: Transaction, campaign: str) -> None:
    """Other workers then read its tokens again. Until this commits, the campaign's records wait."""
    query = "UPDATE campaigns SET access_changes = access_changes + 1 WHERE id = ?"
    transaction.run(query, campaign)


def note_operator_change(transaction: Transaction) -> None:
    transaction.run("UPDATE operator_changes SET count = count + 1")


def forget_webhooks(transaction: Transaction, campaign: str, which: str, *values: object) -> int:
    """Those that meet an SQL condition, with what waits for them. Returns how many."""
    query = f"DELETE FROM webhooks WHERE campaign = ? AND {which} RETURNING campaign, id"
    gone = transaction.run(query, campaign, *values)
    for each in gone:
        transaction.run("DELETE FROM outbox WHERE campaign = ? AND webhook = ?", *each)
    return len(gone)


def write_snapshot(transaction: Transaction, campaign: str, snapshot: Snapshot) -> None:
    ledger_batches = snapshot.ledger_batches
    transaction.run(
        "INSERT INTO checkpoints VALUES (?, ?, ?, ?) "
        "ON CONFLICT (campaign, seq) DO UPDATE SET version = excluded.version, state = "
        "excluded.state",
        campaign,
        snapshot.seq,
        snapshot.version,
        snapshot.state,
    )
    transaction.run(
        "DELETE FROM folios WHERE campaign = ? AND seq > ? AND seq <= ?",
        campaign,
        snapshot.since,
        snapshot.seq,
    )
    transaction.run_each(
        "INSERT INTO folios VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
        [(campaign, batch.seq, batch.audience, batch.entries) for batch in ledger_batches],
    )
    transaction.run_each(
        "INSERT INTO folio_accounts VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
        [(campaign, account, f.seq, f.audience) for f in ledger_batches for account in f.accounts],
    )

"""The rows that commit with a record: keys, tokens, snapshots, jobs, plans and notifications."""

from collections.abc import Sequence
from secrets import token_hex
from typing import Final

import msgspec
from msgspec import UNSET

from domain.campaign.battles.types import parent_id
from infra.auth.credentials import Holder
from infra.store.errors import Conflict
from infra.store.rows import Append, OutboxEntry, PlanRow, Snapshot
from infra.store.transaction import Transaction

SCHEDULE: Final = (
    "INSERT INTO alarms VALUES (?, ?, ?) "
    "ON CONFLICT (campaign) DO UPDATE SET seq = excluded.seq, due = excluded.due"
)


def write_side_tables(transaction: Transaction, batch: Sequence[Append]) -> None:
    keys, outbox, jobs = [], list[tuple[str, int, OutboxEntry]](), {}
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
        outbox += ((campaign, seq, entry) for entry in append.outbox)
        if append.plan and not update_plan(transaction, campaign, append.plan):
            raise Conflict("the plan has been changed")
        if append.secrets:
            transaction.run(
                "INSERT INTO campaigns VALUES (?, ?, 0)",
                campaign,
                msgspec.json.encode(append.secrets),
            )
        if append.revoked:
            revoke(transaction, campaign, append.revoked)
        if append.departed:
            _forget_player(transaction, campaign, append.departed)
        for seat in append.renumbered:
            _move_up(transaction, campaign, seat)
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
        if append.next_job_at is not UNSET:
            jobs[campaign] = campaign, seq, append.next_job_at
    transaction.run_each(SCHEDULE, [row for row in jobs.values() if row[2] is not None])
    transaction.run_each(
        "DELETE FROM alarms WHERE campaign IN (VALUES (?))",
        [row[:1] for row in jobs.values() if row[2] is None],
    )
    transaction.run_each("INSERT INTO idempotency_keys VALUES (?, ?, ?, ?, ?)", keys)
    heads = {append.campaign: append.seq for append in batch}
    transaction.run_each(
        "UPDATE plans SET due = column1 FROM (VALUES (?, ?)) AS head "
        "WHERE campaign = column2 AND running = 1",
        [(seq, campaign) for campaign, seq in heads.items()],
    )
    write_outbox(transaction, outbox)


def write_outbox(transaction: Transaction, entries: Sequence[tuple[str, int, OutboxEntry]]) -> None:
    """Each comes with the campaign and the record that it is about."""
    transaction.run_each(
        "INSERT INTO outbox SELECT campaign, id, column1, column2, column3, column4, 0 "
        "FROM (VALUES (?, ?, ?, ?, ?, ?)) AS notice "
        "JOIN webhooks ON campaign = column5 AND holder = column6 AND disabled = 0 "
        "AND replace(kinds, ' ' || column3 || ' ', '') != kinds WHERE true ON CONFLICT DO NOTHING",
        [(c, seq, each.kind, each.due, parent_id(c), str(each.holder)) for c, seq, each in entries],
    )


def update_plan(transaction: Transaction, campaign: str, row: PlanRow) -> bool:
    """False if it has changed since it was read. One that has ended is no longer due."""
    return bool(
        transaction.run(
            "UPDATE plans SET body = ?, revision = ?, running = ?, due = due * ? "
            "WHERE campaign = ? AND seat = ? AND revision = ? RETURNING 1",
            *(row.body, token_hex(8), int(row.is_running), int(row.is_running)),
            *(campaign, row.seat, row.revision),
        )
    )


def _forget_player(transaction: Transaction, campaign: str, seat: int) -> None:
    transaction.run("DELETE FROM plans WHERE campaign = ? AND seat = ?", campaign, seat)
    transaction.run("DELETE FROM notes WHERE campaign = ? AND holder = ?", campaign, str(seat))


def _move_up(transaction: Transaction, campaign: str, seat: int) -> None:
    """The webhook of `C/webhook` has its seat's number as its id."""
    for table, column in (
        *((each, "holder") for each in ("tokens", "attachments", "grants", "notes", "webhooks")),
        ("webhooks", "id"),
        ("outbox", "webhook"),
    ):
        transaction.run(
            f"UPDATE {table} SET {column} = ? WHERE campaign = ? AND {column} = ?",
            *(str(seat - 1), campaign, str(seat)),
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
    transaction.run_each(
        "INSERT INTO checkpoints VALUES (?, ?, ?, ?) "
        "ON CONFLICT (campaign, seq) DO UPDATE SET version = excluded.version, state = "
        "excluded.state",
        [(campaign, snapshot.seq, snapshot.version, snapshot.state)],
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

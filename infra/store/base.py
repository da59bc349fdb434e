"""What a store holds and answers, in SQL that SQLite and PostgreSQL both speak."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any, ClassVar, Final, Protocol

import msgspec
from eventsourcing.persistence import StoredEvent
from msgspec import UNSET

from domain.campaign.battles.types import parent_id
from domain.campaign.log.chain import SALT_BYTES, StoredRecord
from domain.campaign.log.timeline import Span
from infra.auth.credentials import Holder
from infra.store.errors import Conflict
from infra.store.rows import Append, CampaignSecrets, IdempotencyKey, Snapshot
from projections.ledger.entries import ALL_ACCOUNTS

_TOPIC: Final = "record"
_DIGEST_AT: Final = SALT_BYTES
_HASH_AT: Final = _DIGEST_AT + 32
_BODY_AT: Final = _HASH_AT + 32
_HEAD: Final = "(SELECT max(originator_version) FROM records WHERE originator_id = id)"
# The recorder's own `select_events` takes longer than applying the records does.
_RECORDS: Final = (
    "SELECT state FROM records WHERE originator_id = ? "
    "AND originator_version > ? AND originator_version <= ? ORDER BY originator_version"
)
_IDS_A_QUERY: Final = 500


class Transaction(Protocol):
    """Queries mark their parameters with `?`."""

    def run(self, query: str, *values: object) -> list[Any]: ...
    def run_each(self, query: str, rows: Sequence[Sequence[object]]) -> None: ...
    def insert_records(self, rows: Sequence[StoredEvent]) -> None: ...


def _holder(text: str) -> Holder:
    holder: Holder = int(text) if text.isdigit() else msgspec.convert(text, Holder)
    return holder


class Store(ABC):
    """Every method blocks, and may be called from any thread."""

    shared: ClassVar[bool]
    """Whether other servers write to it too."""
    name: str
    """For the operator, and so without any password."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def writing(self) -> AbstractContextManager[Transaction]: ...

    def appending(self) -> AbstractContextManager[Transaction]:
        return self.writing()

    def has_other_users(self) -> bool:
        """Whether another Starledger process is connected, if the database can tell."""
        return False

    @abstractmethod
    def select(self, query: str, *values: object) -> list[Any]: ...

    @abstractmethod
    def dump(self, queries: Sequence[str]) -> Iterator[tuple[int, list[Any]]]:
        """Each query's number and a page of its rows, all as they stood at one moment."""

    def append(self, batches: Iterable[Sequence[Append]]) -> None:
        """Commit all of these, or none."""
        with self.appending() as transaction:
            for batch in batches:
                transaction.insert_records([_row(each) for each in batch])
                _write_beside(transaction, batch)

    def records(self, campaign: str, after: int, up_to: int) -> list[StoredRecord]:
        return [
            StoredRecord(
                row[_BODY_AT:], row[:_DIGEST_AT], row[_DIGEST_AT:_HASH_AT], row[_HASH_AT:_BODY_AT]
            )
            for (row,) in self.select(_RECORDS, campaign, after, up_to)
        ]

    def head(self, campaign: str) -> int:
        query = "SELECT max(originator_version) FROM records WHERE originator_id = ?"
        return self.select(query, campaign)[0][0] or 0

    def heads(self, campaigns: Sequence[str]) -> dict[str, int]:
        found: dict[str, int] = {}
        for start in range(0, len(campaigns), _IDS_A_QUERY):
            some = campaigns[start : start + _IDS_A_QUERY]
            query = f"SELECT id, {_HEAD} FROM campaigns WHERE id IN ({', '.join('?' * len(some))})"
            found |= {row[0]: row[1] for row in self.select(query, *some)}
        return found

    def campaigns(self) -> list[str]:
        return [row[0] for row in self.select("SELECT id FROM campaigns ORDER BY id")]

    def battles(self, parent: str) -> dict[str, int]:
        """The head of each battle that is linked to a campaign."""
        query = f"SELECT id, {_HEAD} FROM campaigns WHERE id > ? AND id < ?"
        return {row[0]: row[1] for row in self.select(query, f"{parent}-", f"{parent}.")}

    def signing_key(self) -> bytes:
        return bytes(self.select("SELECT value FROM host_secrets WHERE name = 'signing_key'")[0][0])

    def campaign_secrets(self, campaign: str) -> CampaignSecrets | None:
        rows = self.select("SELECT vault FROM campaigns WHERE id = ?", campaign)
        return msgspec.json.decode(rows[0][0], type=CampaignSecrets) if rows else None

    def tokens(self, campaign: str) -> dict[str, Holder]:
        rows = self.select("SELECT hash, holder FROM tokens WHERE campaign = ?", campaign)
        return {token: _holder(holder) for token, holder in rows}

    def first_use(self, campaign: str, key: IdempotencyKey) -> tuple[int, str] | None:
        """The record that this key made, and the hash of the request."""
        rows = self.select(
            "SELECT seq, request FROM idempotency_keys WHERE campaign = ? AND holder = ? AND key "
            "= ?",
            campaign,
            str(key.holder),
            key.key,
        )
        return (rows[0][0], rows[0][1]) if rows else None

    def keys(self, campaign: str, after: int, up_to: int) -> dict[int, IdempotencyKey]:
        rows = self.select(
            "SELECT seq, holder, key, request FROM idempotency_keys "
            "WHERE campaign = ? AND seq > ? AND seq <= ?",
            campaign,
            after,
            up_to,
        )
        return {
            seq: IdempotencyKey(_holder(holder), key, request) for seq, holder, key, request in rows
        }

    def due_campaigns(self, now: float) -> list[str]:
        return [row[0] for row in self.select("SELECT campaign FROM alarms WHERE due <= ?", now)]

    def reschedule(self, campaign: str, head: int, due: float | None) -> None:
        """Unless a newer record has set it since."""
        with self.writing() as transaction:
            if due is None:
                transaction.run(
                    "DELETE FROM alarms WHERE campaign = ? AND seq <= ?", campaign, head
                )
            else:
                transaction.run(
                    f"{_SET_ALARM} WHERE alarms.seq <= excluded.seq", campaign, head, due
                )

    def snapshot(self, campaign: str, up_to: int) -> Snapshot | None:
        """The latest snapshot at or before a record."""
        rows = self.select(
            f"SELECT seq, version, {'state' if self.shared else 'CAST(state AS BLOB)'} FROM "
            "checkpoints "
            "WHERE campaign = ? AND seq <= ? ORDER BY seq DESC LIMIT 1",
            campaign,
            up_to,
        )
        return Snapshot(*rows[0]) if rows else None

    def ledger_batches(
        self, campaign: str, account: str, viewer_bit: int, span: Span, limit: int
    ) -> list[tuple[int, bytes]]:
        query = "SELECT seq, entries FROM folios AS f WHERE "
        values: tuple[object, ...] = (campaign, span.first, span.last, viewer_bit, limit)
        if account != ALL_ACCOUNTS:
            query = (
                "SELECT f.seq, entries FROM folio_accounts AS f CROSS JOIN folios AS g WHERE "
                "(g.campaign, g.seq, g.audience) = (f.campaign, f.seq, f.audience) "
                "AND account = ? AND "
            )
            values = (account, *values)
        query += "f.campaign = ? AND f.seq BETWEEN ? AND ? AND f.audience & ? != 0 "
        query += "ORDER BY f.seq LIMIT ?"
        return [(row[0], row[1]) for row in self.select(query, *values)]

    def save_snapshot(self, campaign: str, snapshot: Snapshot) -> None:
        with self.writing() as transaction:
            _write_snapshot(transaction, campaign, snapshot)

    def finish_rebuild(self, campaign: str, complete_marker: Snapshot) -> None:
        """End a rebuild: drop the snapshots of other versions, and mark the rest as complete."""
        with self.writing() as transaction:
            transaction.run(
                "DELETE FROM checkpoints WHERE campaign = ? AND version != ?",
                campaign,
                complete_marker.version,
            )
            _write_snapshot(transaction, campaign, complete_marker)


_SET_ALARM: Final = (
    "INSERT INTO alarms VALUES (?, ?, ?) "
    "ON CONFLICT (campaign) DO UPDATE SET seq = excluded.seq, due = excluded.due"
)


def _row(append: Append) -> StoredEvent:
    stored = append.stored
    state = b"".join((stored.salt, stored.digest, stored.hash, stored.body))
    return StoredEvent(append.campaign, append.seq, _TOPIC, state)


def _write_beside(transaction: Transaction, batch: Sequence[Append]) -> None:
    keys, notices = [], []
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
        for notice in append.notices:
            notices.append(
                (campaign, seq, notice.kind, notice.due, parent_id(campaign), notice.seat)
            )
        if append.campaign_secrets:
            transaction.run(
                "INSERT INTO campaigns VALUES (?, ?)",
                campaign,
                msgspec.json.encode(append.campaign_secrets),
            )
        if append.revoked:
            _revoke(transaction, campaign, append.revoked)
        for token, holder in append.tokens.items():
            transaction.run(
                "INSERT INTO tokens VALUES (?, ?, ?) ON CONFLICT (campaign, hash) DO UPDATE SET "
                "holder = excluded.holder",
                campaign,
                token,
                str(holder),
            )
        if append.snapshot:
            _write_snapshot(transaction, campaign, append.snapshot)
        if append.next_job_at is None:
            transaction.run("DELETE FROM alarms WHERE campaign = ?", campaign)
        elif append.next_job_at is not UNSET:
            transaction.run(_SET_ALARM, campaign, seq, append.next_job_at)
    transaction.run_each("INSERT INTO idempotency_keys VALUES (?, ?, ?, ?, ?)", keys)
    transaction.run_each(
        "INSERT INTO outbox SELECT campaign, seat, column1, column2, column3, column4, 0 "
        "FROM (VALUES (?, ?, ?, ?, ?, ?)) AS notice "
        "JOIN webhooks ON campaign = column5 AND seat = column6",
        notices,
    )


def _revoke(transaction: Transaction, campaign: str, holder: Holder) -> None:
    transaction.run("DELETE FROM tokens WHERE campaign = ? AND holder = ?", campaign, str(holder))
    if isinstance(holder, int):
        forget_webhook(transaction, campaign, holder)


def forget_webhook(transaction: Transaction, campaign: str, seat: int) -> None:
    for table in ("webhooks", "outbox"):
        transaction.run(f"DELETE FROM {table} WHERE campaign = ? AND seat = ?", campaign, seat)


def _write_snapshot(transaction: Transaction, campaign: str, snapshot: Snapshot) -> None:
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

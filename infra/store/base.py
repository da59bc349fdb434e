"""What a store holds and answers, in SQL that SQLite and PostgreSQL both speak."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any, ClassVar, Final, NamedTuple

import msgspec

from domain.campaign.log.chain import StoredRecord
from domain.campaign.log.timeline import Span
from domain.campaign.types import MAX_NUMBER
from infra.auth.credentials import Credential, Holder, as_holder
from infra.auth.tokens import Tokens
from infra.store.recorder import HASH_COLUMN, CampaignRecorder, as_events, as_record
from infra.store.rows import Append, CampaignSecrets, IdempotencyKey, Snapshot
from infra.store.side_tables import (
    SCHEDULE,
    note_access_change,
    note_operator_change,
    revoke,
    write_snapshot,
)
from infra.store.transaction import Transaction
from projections.ledger.entries import ALL_ACCOUNTS

_HEAD: Final = "(SELECT max(originator_version) FROM records WHERE originator_id = id)"
_IS_PARENT: Final = "id = replace(id, '-', '')"
_IDS_A_QUERY: Final = 500


class Stored(NamedTuple):
    """How far a campaign has come in the store. All are empty if it is not there."""

    head: int = 0
    access_changes: int = 0
    hash: bytes | None = None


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

    @abstractmethod
    def _recorder(self, *, writes: bool) -> AbstractContextManager[CampaignRecorder]:
        """Within it, the driver's and the library's errors become the store's."""

    def checkpoint(self) -> None:  # noqa: B027
        """Leave the database's own file complete, if it has one."""

    def has_other_users(self) -> bool:
        """Whether another Starledger process is connected, if the database can tell."""
        return False

    @abstractmethod
    def select(self, query: str, *values: object) -> list[Any]: ...

    @abstractmethod
    def dump(self, queries: Sequence[str]) -> Iterator[tuple[int, list[Any]]]:
        """Each query's number and a page of its rows, all as they stood at one moment."""

    def append(self, appends: Sequence[Append]) -> None:
        """Commit all of these, or none."""
        with self._recorder(writes=True) as recorder:
            recorder.insert_events(as_events(appends), appends=appends)

    def append_pages(self, pages: Iterable[Sequence[Append]]) -> None:
        """The same, for more than fits in memory."""
        with self._recorder(writes=True) as recorder:
            recorder.insert_pages(pages)

    def records(self, campaign: str, after: int, up_to: int) -> list[StoredRecord]:
        with self._recorder(writes=False) as recorder:
            return [*map(as_record, recorder.select_events(campaign, gt=after, lte=up_to))]

    def head(self, campaign: str) -> int:
        query = "SELECT max(originator_version) FROM records WHERE originator_id = ?"
        return self.select(query, campaign)[0][0] or 0

    def progress(self, campaign: str, seq: int) -> Stored:
        """With the hash of record `seq`, if there is one."""
        rows = self.select(
            f"SELECT coalesce({_HEAD}, 0), access_changes, (SELECT {HASH_COLUMN} FROM records "
            "WHERE originator_id = id AND originator_version = ?) FROM campaigns WHERE id = ?",
            seq,
            campaign,
        )
        return Stored(*rows[0]) if rows else Stored()

    def progress_of_each(self, campaigns: Sequence[str]) -> dict[str, Stored]:
        found: dict[str, Stored] = {}
        for start in range(0, len(campaigns), _IDS_A_QUERY):
            some = campaigns[start : start + _IDS_A_QUERY]
            places = ", ".join("?" * len(some))
            query = f"SELECT id, {_HEAD}, access_changes FROM campaigns WHERE id IN ({places})"
            found |= {row[0]: Stored(row[1], row[2]) for row in self.select(query, *some)}
        return found

    def campaigns(self) -> list[str]:
        return [row[0] for row in self.select("SELECT id FROM campaigns ORDER BY id")]

    def parents(self, after: str = "", limit: int = MAX_NUMBER) -> list[str]:
        """The campaigns that are not linked battles, in the order of their ids."""
        query = f"SELECT id FROM campaigns WHERE id > ? AND {_IS_PARENT} ORDER BY id LIMIT ?"
        return [row[0] for row in self.select(query, after, limit)]

    def count_parents(self) -> int:
        return int(self.select(f"SELECT count(*) FROM campaigns WHERE {_IS_PARENT}")[0][0])

    def bytes_in_battles(self, parent: str) -> int:
        query = (
            "SELECT sum(length(state)) FROM records WHERE originator_id > ? AND originator_id < ?"
        )
        return int(self.select(query, f"{parent}-", f"{parent}.")[0][0] or 0)

    def operator_changes(self) -> int:
        """It goes up whenever tokens or campaigns change in a way that servers must look for."""
        return int(self.select("SELECT count FROM operator_changes")[0][0])

    def replace_token(self, campaign: str, holder: Holder, token_hash: str) -> None:
        """For a closed campaign, whose log cannot take a record of it."""
        with self.writing() as transaction:
            note_access_change(transaction, campaign)
            note_operator_change(transaction)
            revoke(transaction, campaign, holder)
            transaction.run(
                "INSERT INTO tokens VALUES (?, ?, ?)", campaign, token_hash, str(holder)
            )

    def battles(self, parent: str) -> dict[str, int]:
        """The head of each battle that is linked to a campaign."""
        query = f"SELECT id, {_HEAD} FROM campaigns WHERE id > ? AND id < ?"
        return {row[0]: row[1] for row in self.select(query, f"{parent}-", f"{parent}.")}

    def signing_key(self) -> bytes:
        return bytes(self.select("SELECT value FROM host_secrets WHERE name = 'signing_key'")[0][0])

    def secrets(self, campaign: str) -> CampaignSecrets | None:
        rows = self.select("SELECT vault FROM campaigns WHERE id = ?", campaign)
        return msgspec.json.decode(rows[0][0], type=CampaignSecrets) if rows else None

    def tokens(self, campaign: str) -> Tokens:
        # First, so that a change in between is read again and not missed.
        changes = self.progress(campaign, 0).access_changes
        rows = self.select(
            "SELECT hash, holder, 'token' FROM tokens WHERE campaign = ? "
            "UNION ALL SELECT hash, holder, 'key' FROM attachments WHERE campaign = ? "
            "UNION ALL SELECT hash, holder, scope FROM grants WHERE campaign = ?",
            *[campaign] * 3,
        )
        return Tokens((Credential(row[0], as_holder(row[1]), row[2]) for row in rows), changes)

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
            seq: IdempotencyKey(as_holder(holder), key, request)
            for seq, holder, key, request in rows
        }

    def due_campaigns(self, now: float) -> list[str]:
        query = (
            "SELECT campaign FROM alarms WHERE due <= ? "
            "UNION SELECT campaign FROM plans WHERE due > 0"
        )
        return [row[0] for row in self.select(query, now)]

    def jobs_due(self, parent: str) -> dict[str, float]:
        """When the next job is due in a campaign, and in each of its battles, if there is one."""
        query = "SELECT campaign, due FROM alarms WHERE campaign >= ? AND campaign < ?"
        return {row[0]: row[1] for row in self.select(query, parent, f"{parent}.")}

    def reschedule(self, campaign: str, head: int, due: float | None) -> None:
        """Unless a newer record has set it since."""
        with self.writing() as transaction:
            if due is None:
                transaction.run(
                    "DELETE FROM alarms WHERE campaign = ? AND seq <= ?", campaign, head
                )
                transaction.run("DELETE FROM clock_waits WHERE campaign = ?", campaign)
            elif self._exists(transaction, campaign):
                transaction.run(f"{SCHEDULE} WHERE alarms.seq <= excluded.seq", campaign, head, due)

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
            if self._exists(transaction, campaign):
                write_snapshot(transaction, campaign, snapshot)

    def finish_rebuild(self, campaign: str, complete_marker: Snapshot) -> None:
        """End a rebuild: drop the snapshots of other versions, and mark the rest as complete."""
        with self.writing() as transaction:
            transaction.run(
                "DELETE FROM checkpoints WHERE campaign = ? AND version != ?",
                campaign,
                complete_marker.version,
            )
            if self._exists(transaction, campaign):
                write_snapshot(transaction, campaign, complete_marker)

    def _exists(self, transaction: Transaction, campaign: str) -> bool:
        """Whether it has not been deleted. A deletion then waits for this transaction."""
        lock = " FOR KEY SHARE" * self.shared
        return bool(transaction.run(f"SELECT 1 FROM campaigns WHERE id = ?{lock}", campaign))

"""A complete export replayed into a temporary store, so that memory stays flat across rewinds."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from domain.campaign import versions
from domain.campaign.dice.source import Secret
from domain.campaign.log.chain import StoredRecord
from domain.campaign.log.codec import TooNew
from domain.campaign.ruleset.postings import Stocks
from domain.campaign.state import AnyCampaign
from infra.dice import vrf
from infra.errors import GameFailed
from infra.history import snapshots
from infra.history.reader import History
from infra.store.base import Store
from infra.store.errors import Conflict
from infra.store.rows import Append, IdempotencyKey
from infra.store.side_tables import write_snapshot
from infra.store.sqlite import SqliteStore
from projections.audit.format import UnsoundExport
from projections.audit.rejudge import check_step, check_stocks, rejudge, rules_that_made
from projections.game import AnyGame
from projections.log.applied import AppliedRecord

_BATCH_BYTES: Final = 256 * 1024


@contextmanager
def scratch_store() -> Iterator[Store]:
    with (
        TemporaryDirectory(prefix="starledger-") as folder,
        closing(SqliteStore(Path(folder) / "scratch.db", is_durable=False)) as store,
    ):
        yield store


class Replay:
    def __init__(self, store: Store, game: AnyGame, campaign_id: str) -> None:
        self.history = History(store, game, campaign_id)
        self.last: AppliedRecord | None = None
        self.judged = 0
        self.older: Counter[str] = Counter()
        """Records that were not judged again, by the rules version that made them."""
        self._stocks: Stocks | None = None
        self._pending: list[Append] = []
        self._pending_bytes = 0
        # Not `save_snapshot`, which would take a campaign without secrets for a deleted one.
        with store.writing() as transaction:
            write_snapshot(transaction, campaign_id, snapshots.complete_marker(game))

    def take(self, stored: StoredRecord, key: IdempotencyKey | None, secret: Secret) -> None:
        game, before = self.history.game, self.last.after if self.last else None
        try:
            record = game.codec.decode(stored.body)
            if rules := rules_that_made(game, record):
                rejudge(rules, before, record, secret, self.state_at, vrf)
                self.judged += 1
            else:
                shared = record.campaign_rules
                note = f" (table rules {shared})" if shared < versions.CURRENT.version else ""
                self.older[f"{record.rules}{note}"] += 1
            applied = AppliedRecord(game, before, stored, self.state_at, record)
            check_step(before, applied)
            self._stocks = check_stocks(self._stocks, applied)
        except TooNew as error:
            raise UnsoundExport(str(error)) from None
        except GameFailed as error:
            raise UnsoundExport(f"it cannot be replayed: {error}") from error
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
            # A forged record can describe what no game could hold, and `evolve` never validates.
            raise UnsoundExport(
                f"it cannot be replayed ({type(error).__name__}: {error})"
            ) from error
        self.keep(applied, key)

    def keep(self, applied: AppliedRecord, key: IdempotencyKey | None = None) -> None:
        self.last = applied
        snapshot = snapshots.take(applied) if snapshots.is_due(applied) else None
        append = Append(self.history.id, applied.seq, applied.stored, key, snapshot=snapshot)
        self._pending.append(append)
        self._pending_bytes += len(applied.stored.body) + len(snapshot.state if snapshot else b"")
        if self._pending_bytes > _BATCH_BYTES:
            self.flush()

    def flush(self) -> None:
        pending, self._pending, self._pending_bytes = self._pending, [], 0
        try:
            self.history.store.append(pending)
        except Conflict:
            raise UnsoundExport("an idempotency key is used twice, here or just before") from None

    def state_at(self, seq: int) -> AnyCampaign:
        self.flush()
        return self.history.at(seq)

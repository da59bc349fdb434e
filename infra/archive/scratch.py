"""A complete export replayed into a temporary store, so that memory stays flat across rewinds."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from domain.campaign.draws import Secret
from domain.campaign.records import TABLE_RULES, Sealed, TooNew
from domain.campaign.state import AnyCampaign
from infra import checkpoints
from infra.history import History
from infra.store.base import Store
from infra.store.rows import Append, Conflict, Key
from infra.store.sqlite import SqliteStore
from projections.audit.lines import Unsound
from projections.audit.rejudge import can_rejudge, check_step, rejudge
from projections.game import AnyGame
from projections.moments import Moment


@contextmanager
def scratch_store() -> Iterator[Store]:
    with (
        TemporaryDirectory(prefix="starledger-") as folder,
        closing(SqliteStore(Path(folder) / "scratch.db")) as store,
    ):
        yield store


class Replay:
    def __init__(self, store: Store, game: AnyGame, campaign_id: str) -> None:
        self.history = History(store, game, campaign_id)
        self.last: Moment | None = None
        self.judged = 0
        self.older: Counter[str] = Counter()
        """Records that were not judged again, by the rules version that made them."""
        self._pending: list[Append] = []
        store.save_checkpoint(campaign_id, checkpoints.all_present(game))

    def take(self, sealed: Sealed, key: Key | None, secret: Secret) -> None:
        game, before = self.history.game, self.last.after if self.last else None
        try:
            record = game.codec.decode(sealed.body)
            if can_rejudge(game.rules, record):
                rejudge(game.rules, before, record, secret, self.recall)
                self.judged += 1
            else:
                table = f" (table rules {record.table})" if record.table < TABLE_RULES else ""
                self.older[f"{record.rules}{table}"] += 1
            moment = Moment(game, before, sealed, self.recall)
            check_step(before, moment)
        except TooNew as error:
            raise Unsound(str(error)) from None
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
            # A forged record can describe what no game could hold, and `evolve` never validates.
            raise Unsound(f"it cannot be replayed ({type(error).__name__}: {error})") from error
        self.keep(moment, key)

    def keep(self, moment: Moment, key: Key | None = None) -> None:
        self.last = moment
        snapshot = checkpoints.taken(moment) if checkpoints.is_due(moment) else None
        append = Append(self.history.id, moment.seq, moment.sealed, key, checkpoint=snapshot)
        self._pending.append(append)
        if snapshot:
            self.flush()

    def flush(self) -> None:
        pending, self._pending = self._pending, []
        try:
            self.history.store.append([pending])
        except Conflict:
            raise Unsound("an idempotency key is used twice, here or just before") from None

    def recall(self, seq: int) -> AnyCampaign:
        self.flush()
        return self.history.at(seq)

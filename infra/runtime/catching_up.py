"""What the store has that a session lacks, and the other way round. Everything here blocks."""

from typing import Final, NamedTuple

from domain.campaign.types import Viewer
from infra.auth.tokens import Tokens
from infra.history.reader import History, unknown_campaign
from infra.history.snapshots import PendingEntries
from projections.log.append import Head
from projections.log.applied import AppliedRecord

_MOST_REPLAYED: Final = 100

WENT_BACK_MESSAGE: Final = (
    "The server's database went back to an earlier state, and this campaign lost its latest "
    "records. Check that your last move is here. A token that was replaced just before may work "
    "again, so replace it once more."
)


class Missed(NamedTuple):
    records: list[tuple[AppliedRecord, PendingEntries]]
    """Up to the store's last. If the session was far behind, they skip the earlier ones."""
    tokens: Tokens
    went_back: bool
    """Whether the store lacks the session's last record, as after a failover."""


def find_missed(
    history: History, known: Head, pending: PendingEntries | None, viewers: set[Viewer]
) -> Missed:
    head, _, stored_hash = history.store.progress(history.id, known.seq)
    if not head:
        raise unknown_campaign(history.id)
    went_back = stored_hash != known.hash
    if went_back or head - known.seq > _MOST_REPLAYED:
        known, pending = history.resumed(head - 1)
    records = []
    for applied in history.replay(known, head):
        pending, _ = (pending or history.pending_entries(known.seq)).with_record(applied)
        records.append((applied, pending))
        applied.encode_for(viewers)
    return Missed(records, history.store.tokens(history.id), went_back)

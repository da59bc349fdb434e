"""Pages of ledger entries, from the cache and the records since."""

from msgspec import Struct

from domain.campaign.log.timeline import Spans, covers, within
from domain.campaign.types import Viewer
from infra.history.reader import History
from infra.history.snapshots import PendingEntries
from infra.runtime.session import CampaignSession
from projections.ledger.entries import ALL_ACCOUNTS, Entry, bit, in_account


class EntriesPage(Struct, frozen=True):
    """Oldest first. If `next` is not null, pass it as `after` for more."""

    entries: list[Entry]
    next: int | None


async def entries_page(
    session: CampaignSession,
    viewer: Viewer,
    *,
    at: int | None,
    account: str,
    after: int,
    limit: int,
) -> EntriesPage:
    """`limit` counts records, so that one record's entries are never split between pages."""
    session.require_record(after)
    campaign = await session.at(at)
    spans = within(campaign.spans, after + 1, campaign.seq)
    history, head, pending = session.history, session.campaign.seq, session.pending_entries
    found = await session.read(
        lambda: _find(
            history,
            pending or history.pending_entries(head),
            spans,
            bit(viewer),
            account,
            limit + 1,
        )
    )
    return EntriesPage(
        [entry for _, body in found[:limit] for entry in in_account(body, account)],
        next=found[limit - 1][0] if len(found) > limit else None,
    )


def _find(
    history: History,
    pending: PendingEntries,
    spans: Spans,
    viewer_bit: int,
    account: str,
    wanted: int,
) -> list[tuple[int, bytes]]:
    history.snapshot(0)  # Rebuilds the entries if the caches have been thrown away.
    found: list[tuple[int, bytes]] = []
    for span in within(spans, 1, pending.since):
        found += history.store.ledger_batches(
            history.id, account, viewer_bit, span, wanted - len(found)
        )
        if len(found) == wanted:
            return found
    return found + [
        (batch.seq, batch.entries)
        for batch in pending.ledger_batches
        if covers(spans, batch.seq)
        if batch.audience & viewer_bit and account in {ALL_ACCOUNTS, *batch.accounts}
    ]

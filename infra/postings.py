"""Pages of ledger entries, from the cache and the records since."""

from msgspec import Struct

from domain.campaign.timeline import Spans, covers, within
from domain.campaign.words import Viewer
from infra.checkpoints import Unsaved
from infra.history import History
from infra.table import Table
from projections.entries import ALL_ACCOUNTS, Entry, bit, in_account


class EntriesPage(Struct, frozen=True):
    """Oldest first. If `next` is not null, pass it as `after` for more."""

    entries: list[Entry]
    next: int | None


async def entries_page(
    table: Table, viewer: Viewer, *, at: int | None, account: str, after: int, limit: int
) -> EntriesPage:
    """`limit` counts records, so that one record's entries are never split between pages."""
    table.require_record(after)
    campaign = await table.at(at)
    spans = within(campaign.spans, after + 1, campaign.seq)
    history, head, unsaved = table.history, table.campaign.seq, table.unsaved
    found = await table.read(
        lambda: _find(
            history, unsaved or history.unsaved(head), spans, bit(viewer), account, limit + 1
        )
    )
    return EntriesPage(
        [entry for _, body in found[:limit] for entry in in_account(body, account)],
        next=found[limit - 1][0] if len(found) > limit else None,
    )


def _find(
    history: History,
    unsaved: Unsaved,
    spans: Spans,
    viewer_bit: int,
    account: str,
    wanted: int,
) -> list[tuple[int, bytes]]:
    history.snapshot(0)  # Rebuilds the entries if the caches have been thrown away.
    found: list[tuple[int, bytes]] = []
    for span in within(spans, 1, unsaved.since):
        found += history.store.folios(history.id, account, viewer_bit, span, wanted - len(found))
        if len(found) == wanted:
            return found
    return found + [
        (folio.seq, folio.entries)
        for folio in unsaved.folios
        if covers(spans, folio.seq)
        if folio.audience & viewer_bit and account in {ALL_ACCOUNTS, *folio.accounts}
    ]

"""Ledger entries, from the cache and the records since. Everything here blocks."""

from collections.abc import Iterator
from typing import Final

from domain.campaign.log.timeline import Span, Spans, covers, within
from domain.campaign.types import Viewer
from infra.history.log_view import LogView
from projections.ledger.entries import ALL_ACCOUNTS, bit

_A_QUERY: Final = 50


def entry_batches(
    log: LogView, viewer: Viewer, spans: Spans, account: str
) -> Iterator[tuple[int, bytes]]:
    """Each record that has entries for this viewer and account, with all of its entries."""
    history, viewer_bit = log.history, bit(viewer)
    history.snapshot(0)  # So that caches which have been thrown away are noticed.
    pending = log.pending or history.pending_entries(log.campaign.seq)
    for span in within(spans, 1, pending.since):
        while found := history.store.ledger_batches(
            history.id, account, viewer_bit, span, _A_QUERY
        ):
            yield from found
            if len(found) < _A_QUERY:
                break
            span = Span(found[-1][0] + 1, span.last)
    for batch in pending.ledger_batches:
        wanted = batch.audience & viewer_bit and account in {ALL_ACCOUNTS, *batch.accounts}
        if wanted and covers(spans, batch.seq):
            yield batch.seq, batch.entries

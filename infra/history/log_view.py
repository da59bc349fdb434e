"""A campaign's log as it stood at one moment, for reading on another thread."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from domain.campaign.errors import CampaignError, require
from domain.campaign.log.timeline import Span
from domain.campaign.state import AnyCampaign
from infra.history.reader import History
from infra.history.snapshots import PendingEntries
from projections.game import AnyGame
from projections.log.applied import AppliedRecord


def require_record(seq: int, head: int) -> None:
    require(
        seq <= head,
        CampaignError.NO_SUCH_RECORD,
        f"There is no record {seq}: the newest is {head}.",
    )


class LogView(NamedTuple):
    """Its methods block."""

    history: History
    campaign: AnyCampaign
    pending: PendingEntries | None
    recent: Sequence[AppliedRecord]
    """The last few records, which need no replay."""

    @property
    def game(self) -> AnyGame:
        return self.history.game

    def at(self, seq: int | None) -> AnyCampaign:
        if seq is None or seq == self.campaign.seq:
            return self.campaign
        require_record(seq, self.campaign.seq)
        return next(self.records(seq - 1, 1)).after

    def records(self, after: int, limit: int) -> Iterator[AppliedRecord]:
        require_record(after, self.campaign.seq)
        up_to = min(after + limit, self.campaign.seq)
        if after == up_to or (self.recent and self.recent[0].seq <= after + 1):
            return (each for each in self.recent if after < each.seq <= up_to)
        return self.history.records(after, up_to)

    def in_spans(self, spans: Iterable[Span]) -> Iterator[AppliedRecord]:
        for span in spans:
            yield from self.records(span.first - 1, span.last - span.first + 1)

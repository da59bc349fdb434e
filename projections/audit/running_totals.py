"""Running totals that can be read along any line of a branching log."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Hashable

from domain.campaign.log.timeline import Spans


class RunningTotals:
    """Sixteen bytes an entry, so that a long log can be streamed."""

    def __init__(self) -> None:
        self._keys: dict[Hashable, tuple[array[int], array[int]]] = {}

    def add(self, key: Hashable, seq: int, amount: int) -> None:
        seqs, sums = self._keys.setdefault(key, (array("q"), array("q", [0])))
        seqs.append(seq)
        sums.append(sums[-1] + amount)

    def total(self, key: Hashable, spans: Spans) -> int:
        if key not in self._keys:
            return 0
        seqs, sums = self._keys[key]
        return sum(
            sums[bisect_right(seqs, span.last)] - sums[bisect_left(seqs, span.first)]
            for span in spans
        )

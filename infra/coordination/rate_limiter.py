"""A token bucket for each caller."""

import time
from collections import OrderedDict
from collections.abc import Callable
from typing import Final

BURST_SECONDS: Final = 4
_CALLERS_KEPT: Final = 50_000


class RateLimiter:
    def __init__(self, per_second: int, timer: Callable[[], float] = time.monotonic) -> None:
        self.per_second = per_second
        self.burst = per_second * BURST_SECONDS
        self._timer = timer
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def allows(self, caller: str, share: float = 1) -> bool:
        """A caller with a `share` of 2 has twice the rate."""
        if not self.per_second:
            return True
        now, cost = self._timer(), 1 / share
        left, then = self._buckets.pop(caller, (self.burst, now))
        left = min(self.burst, left + (now - then) * self.per_second)
        self._buckets[caller] = (left - cost if left >= cost else left, now)
        if len(self._buckets) > _CALLERS_KEPT:
            self._buckets.popitem(last=False)
        return left >= cost

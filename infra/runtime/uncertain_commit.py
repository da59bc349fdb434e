"""A commit can time out and still succeed. The log is then reread until it shows which happened."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Final

from domain.campaign.errors import Refusal
from infra.store.errors import Busy, StoreDown

_RECHECK_SECONDS: Final = 0.25


class UncertainCommit:
    def __init__(self) -> None:
        self.is_open = False
        self._rechecking: asyncio.Task[None] | None = None

    def note(self, failure: BaseException, reread: Callable[[], Awaitable[object]]) -> None:
        """Recheck unprompted, since sockets must get a stored record even if nobody acts again."""
        if isinstance(failure, StoreDown) and not isinstance(failure, Busy):
            self.is_open = True
            if self._rechecking is None or self._rechecking.done():
                self._rechecking = asyncio.create_task(self._recheck(reread))

    def resolve(self) -> None:
        """The log has been reread."""
        self.is_open = False

    async def _recheck(self, reread: Callable[[], Awaitable[object]]) -> None:
        while self.is_open:
            await asyncio.sleep(_RECHECK_SECONDS)
            with suppress(StoreDown, Refusal):
                await reread()

"""Bringing other workers' records to this worker's sockets."""

import asyncio
from typing import Final

from infra.polling import PollingWorker
from infra.runtime.cache import SessionCache
from infra.store.base import Store

_AT_A_TIME: Final = 64


class SessionSync:
    """Only a session with sockets has to keep up. Any other is refreshed when it is asked for."""

    def __init__(self, store: Store, sessions: SessionCache) -> None:
        self._store, self._sessions = store, sessions
        self._heads: dict[str, int] = {}
        self.worker = PollingWorker(self._poll, self._catch_up, _AT_A_TIME)

    def note_head(self, campaign: str, head: int) -> None:
        session = self._sessions.in_memory(campaign)
        if session and session.feed.has_listeners and head > session.campaign.seq:
            self._heads[campaign] = max(head, self._heads.get(campaign, 0))
            self.worker.wakeups.put_nowait(campaign)

    async def _poll(self) -> list[str]:
        """Finds what Redis has failed to tell, or everything if there is no Redis."""
        heads = await asyncio.to_thread(self._store.heads, self._sessions.with_sockets())
        for campaign, head in heads.items():
            self.note_head(campaign, head)
        return []

    async def _catch_up(self, campaign: str) -> None:
        while head := self._heads.pop(campaign, 0):
            if session := self._sessions.in_memory(campaign):
                await session.catch_up_to(head)

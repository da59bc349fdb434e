"""Bringing this process's sessions into step with what other workers and the operator have done."""

import asyncio
from itertools import cycle
from typing import Final

from infra.polling import PollingWorker
from infra.runtime.cache import SessionCache
from infra.store.base import Store, Stored
from infra.store.errors import StoreDown

_AT_A_TIME: Final = 8
_POLLS_A_SWEEP: Final = 20


class SessionSync:
    """A session with sockets has to keep up. Any other is refreshed when it is asked for, and is
    only checked now and then for records that the store has lost.
    """

    def __init__(self, store: Store, sessions: SessionCache) -> None:
        self._store, self._sessions = store, sessions
        self._heads: dict[str, int] = {}
        self._doubted: set[str] = set()
        self._operator_changes = store.operator_changes()
        self._polls = cycle(range(_POLLS_A_SWEEP))
        self.worker = PollingWorker(self._poll, self._catch_up, _AT_A_TIME)

    def note_head(self, campaign: str, head: int) -> None:
        session = self._sessions.in_memory(campaign)
        if session and session.feed.has_listeners and head > session.campaign.seq:
            self._heads[campaign] = max(head, self._heads.get(campaign, 0))
            self.worker.wakeups.put_nowait(campaign)

    async def _poll(self) -> list[str]:
        changes = await asyncio.to_thread(self._store.operator_changes)
        if changes != self._operator_changes:
            self._operator_changes = changes
            self._doubted.update(session.id for session in self._sessions.all_in_memory())
        if self._store.shared:
            await self._compare_heads(everyone=next(self._polls) == 0)
        return list(self._doubted)

    async def _compare_heads(self, *, everyone: bool) -> None:
        """Finds what Redis has failed to tell, or everything if there is no Redis."""
        known = {
            session: session.campaign.seq
            for session in self._sessions.all_in_memory()
            if everyone or session.feed.has_listeners
        }
        found = await asyncio.to_thread(self._store.progress_of_each, [each.id for each in known])
        for session, seq in known.items():
            stored = found.get(session.id, Stored())
            if stored.head < seq or session.lacks_access_changes(stored):
                self._doubted.add(session.id)
            else:
                self.note_head(session.id, stored.head)

    async def _catch_up(self, campaign: str) -> None:
        session = self._sessions.in_memory(campaign)
        if campaign in self._doubted:
            self._doubted.remove(campaign)
            try:
                if session:
                    await session.reread()
            except StoreDown:
                self._doubted.add(campaign)
                raise
        while head := self._heads.pop(campaign, 0):
            if session:
                await session.catch_up_to(head)

"""Which campaigns are in memory."""

import asyncio
from collections import OrderedDict
from functools import partial
from typing import Final
from weakref import WeakValueDictionary

from domain.campaign.battles.types import parent_id
from infra.history.reader import History
from infra.runtime.battles import BattleSession
from infra.runtime.session import CampaignSession, Services
from infra.store.base import Store

SESSIONS_KEPT: Final = 256
"""The campaigns last used stay in memory. Any other keeps only its position, if it has sockets."""


class SessionCache:
    def __init__(self, store: Store, services: Services) -> None:
        self._store, self._services = store, services
        # A session that a socket or a request still holds is found here, so none is made twice.
        self._alive: WeakValueDictionary[str, CampaignSession] = WeakValueDictionary()
        self._kept: OrderedDict[str, CampaignSession] = OrderedDict()
        self._loading: dict[str, asyncio.Task[CampaignSession]] = {}

    async def open(self, campaign: str) -> CampaignSession:
        session = self.in_memory(campaign)
        if session is None:
            if campaign not in self._loading:
                self._loading[campaign] = asyncio.create_task(self._load(campaign))
            session = await asyncio.shield(self._loading[campaign])
        self._keep(session)
        return session

    def in_memory(self, campaign: str) -> CampaignSession | None:
        session = self._alive.get(campaign)
        return None if session is None or session.is_gone or session.root.is_gone else session

    def all_in_memory(self) -> list[CampaignSession]:
        return [session for session in self._alive.values() if not session.is_gone]

    def _keep(self, session: CampaignSession) -> None:
        self._kept[session.id] = session
        self._kept.move_to_end(session.id)
        if len(self._kept) > SESSIONS_KEPT:
            self._kept.popitem(last=False)[1].trim()

    async def _load(self, campaign: str) -> CampaignSession:
        try:
            root = parent_id(campaign)
            parent = None if root == campaign else await self.open(root)
            threads, build = self._services.threads, partial(self._build, campaign, parent)
            session = await threads.with_snapshots(lambda: threads.loading.run(build))
            self._alive[campaign] = session
            return session
        finally:
            del self._loading[campaign]

    def _build(self, campaign: str, parent: CampaignSession | None) -> CampaignSession:
        history = History.open(self._store, self._services.games, campaign, rebuilds=False)
        if parent:
            return BattleSession(history, self._services, self._keep, parent)
        return CampaignSession(history, self._services, self._keep)

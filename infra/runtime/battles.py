"""A linked battle's session, which keeps in step with its parent campaign's."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from typing import TypeAlias

from msgspec.structs import replace

from domain.campaign.battles.linking import news_for_parent, next_step
from domain.campaign.battles.types import BattleOpened, battle_id
from domain.campaign.commands import SetDeadline
from domain.campaign.context import Request
from domain.campaign.errors import CampaignError, Refusal, require
from domain.campaign.state import AnyCampaign
from domain.campaign.types import REFEREE, Viewer
from infra.history.reader import History
from infra.runtime.idempotency import idempotency_key
from infra.runtime.session import ATTEMPTS, CampaignSession, Services
from infra.runtime.submission import Accepted, Submission
from infra.store.errors import Conflict, StoreDown
from projections.log.applied import AppliedRecord
from projections.views.waiting import Battle


class BattleSession(CampaignSession):
    def __init__(
        self,
        history: History,
        services: Services,
        on_use: Callable[[CampaignSession], None],
        parent: CampaignSession,
    ) -> None:
        super().__init__(history, services, on_use)
        self._parent = parent

    @property
    def root(self) -> CampaignSession:
        return self._parent

    @property
    def state(self) -> Battle:
        return Battle(self.game.rules, self.campaign)

    async def refresh(self, *, force: bool = False) -> None:
        await self._parent.refresh(force=force)
        await super().refresh(force=force)
        await self.follow_parent()

    async def submit(self, submission: Submission) -> Accepted:
        """Its record commits only if the parent has not moved on since it was decided."""
        by_host = submission.request.actor == "host"
        for _ in range(ATTEMPTS):
            if not by_host:
                await self.follow_parent()
            parent_head = self._parent.campaign.seq
            try:
                return await super().submit(replace(submission, parent_head=parent_head))
            except Conflict:
                await self._parent.refresh(force=True)
                require(not by_host, CampaignError.STALE_VIEW, "The parent has moved on.")
        raise StoreDown("the battle's parent keeps changing")

    async def follow_parent(self) -> None:
        """Take over the parent's dice secret, its players, and whether it is paused or closed."""
        if self._parent.campaign.closed and not self.campaign.closed:
            self.campaign = replace(self.campaign, closed=True, proposals=())
        while step := next_step(self._parent.campaign, self.campaign):
            await self.submit_job(step, self.campaign)

    async def report_to_parent(self) -> None:
        """Tell it that the battle has begun, or how it ended."""
        parent, rules = self._parent, self.game.rules
        while news := news_for_parent(parent.campaign, rules, self.campaign, self.head_hash):
            await parent.submit_job(news, parent.campaign)


OpenSession: TypeAlias = Callable[[str], Awaitable[CampaignSession]]


async def _open_battle(
    parent: AnyCampaign, opened: BattleOpened, open_session: OpenSession
) -> BattleSession:
    battle = await open_session(battle_id(parent.terms.id, opened.number))
    assert isinstance(battle, BattleSession)
    await battle.refresh()
    return battle


async def open_battles(
    campaign: AnyCampaign, open_session: OpenSession
) -> AsyncIterator[BattleSession]:
    """The battles that a campaign is waiting for, each brought up to date."""
    for each in campaign.battles:
        yield await _open_battle(campaign, each.opened, open_session)


async def battles_in_view(
    campaign: AnyCampaign, open_session: OpenSession, viewer: Viewer
) -> list[BattleSession]:
    """One that cannot be read is left out, so that its parent can still be seen and rewound."""
    found = []
    for each in campaign.battles:
        if viewer in (REFEREE, *each.opened.commanders):
            with suppress(Refusal):
                found.append(await _open_battle(campaign, each.opened, open_session))
    return found


async def follow_in_battles(change: AppliedRecord, open_session: OpenSession) -> None:
    """Do to the deadlines of a parent's battles what its record did to its own, once."""
    async for battle in open_battles(change.after, open_session):
        command, link = change.record.action, battle.campaign.terms.link
        if link and isinstance(command, SetDeadline) and command.seat:
            if command.seat not in link.commanders:
                continue
            command = replace(command, seat=link.commanders.index(command.seat) + 1)
        request = Request("organiser", command)
        key = idempotency_key("organiser", f"with {change.seq}", request)
        # It may have ended, or have no clock.
        with suppress(Refusal):
            await battle.submit(Submission(request, key))

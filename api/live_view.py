"""A caller's view of the present, which takes in its linked battles' own logs."""

from collections.abc import Sequence
from typing import NamedTuple

from api.callers import Caller
from api.context import ApiContext
from domain.campaign.state import AnyCampaign
from domain.campaign.types import Viewer
from infra.history.log_view import LogView
from infra.runtime.battles import BattleSession, battles_in_view
from projections.views import View, view
from projections.views.waiting import Battle


class LiveView(NamedTuple):
    """What a view is made from, gathered on the event loop for reading on a thread."""

    caller: Caller
    campaign: AnyCampaign
    sessions: Sequence[BattleSession]
    battles: Sequence[Battle]

    @classmethod
    async def gather(cls, context: ApiContext, caller: Caller) -> "LiveView":
        campaign, opener = caller.session.campaign, context.runtime.sessions.open
        sessions = await battles_in_view(campaign, opener, caller.viewer)
        return cls(caller, campaign, sessions, [each.state for each in sessions])

    def campaign_in(self, log: LogView) -> AnyCampaign:
        # Spectators share the answer for the newest record, and are in no battle.
        return self.campaign if self.caller.reader.is_player else log.campaign

    def seen_by(self, viewer: Viewer, log: LogView) -> View:
        return view(log.game, self.campaign_in(log), viewer, self.battles)

    @property
    def is_outdated(self) -> bool:
        return self.campaign is not self.caller.session.campaign or any(
            then.campaign is not now.campaign
            for then, now in zip(self.battles, self.sessions, strict=True)
        )

"""A whole log held in memory."""

from collections.abc import Callable
from datetime import datetime

from domain.campaign.context import Request
from domain.campaign.dice.source import Secret, Vrf
from domain.campaign.events import CampaignCreated
from domain.campaign.state import AnyCampaign
from projections.game import AnyGame
from projections.log.append import START, Head, append_record
from projections.log.applied import AppliedRecord


class MemoryLog:
    def __init__(
        self,
        game: AnyGame,
        terms: CampaignCreated,
        *,
        now: datetime,
        dice: Secret,
        new_salt: Callable[[], bytes],
        vrf: Vrf | None = None,
    ) -> None:
        self.game = game
        self.now = now
        self.records: list[AppliedRecord] = []
        self.dice, self._new_salt, self._vrf = dice, new_salt, vrf
        self.records.append(self.following(START, terms))

    @property
    def campaign(self) -> AnyCampaign:
        return self.records[-1].after

    def state_at(self, seq: int) -> AnyCampaign:
        return self.records[seq - 1].after

    def following(self, head: Head, request: Request | CampaignCreated) -> AppliedRecord:
        """The record that would follow a head. It is not kept."""
        return append_record(
            self.game,
            head,
            request,
            now=self.now,
            dice=self.dice,
            salt=self._new_salt(),
            state_at=self.state_at,
            vrf=self._vrf,
        )

    def append(self, request: Request) -> AppliedRecord:
        self.records.append(self.following(Head.after(self.records[-1]), request))
        return self.records[-1]

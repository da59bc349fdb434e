"""A campaign played in memory, through the same judge as a stored one."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

import msgspec
from msgspec import Struct

from domain.campaign import commands as cmd
from domain.campaign.draws import seeded_chain
from domain.campaign.events import CampaignCreated
from domain.campaign.hearing import Hearing, Request
from domain.campaign.judge import found, judge
from domain.campaign.records import GENESIS, SALT_BYTES, AnyRecord, seal
from domain.campaign.state import AnyCampaign
from domain.campaign.words import Actor, Seat
from projections.game import AnyGame
from projections.moments import Moment


class Sandbox:
    """Its dice are seeded and its clock stands still, so the same actions give the same bytes."""

    def __init__(
        self,
        game: AnyGame,
        *,
        seats: int,
        seed: int,
        settings: Mapping[str, Any],
        **charter: Any,
    ) -> None:
        self.game = game
        self.now = datetime(2000, 1, 1, tzinfo=UTC)
        self.moments: list[Moment] = []
        self._secret = seeded_chain(seed).back_to(0)
        terms: dict[str, Any] = {
            "id": "sandbox",
            "name": "Sandbox",
            "ruleset": game.rules.id,
            "settings": msgspec.convert(settings, game.rules.settings),
            "dice": "seeded",
            "seed": seed,
            "dice_commitment": self._secret.commitment,
            "signing_key": "",
        }
        self.append(found(game.rules, CampaignCreated(**terms | charter), self.now))
        for seat in range(1, seats + 1):
            self.act("guest", cmd.Join(f"Seat {seat}", entropy="", bot=False))
        self.act("organiser", cmd.Start())

    @property
    def campaign(self) -> AnyCampaign:
        return self.moments[-1].after

    @property
    def awaiting(self) -> tuple[Seat, ...]:
        return self.game.rules.status(self.campaign.position.game).awaiting

    def recall(self, seq: int) -> AnyCampaign:
        return self.moments[seq - 1].after

    def judge(self, request: Request, campaign: AnyCampaign | None = None) -> AnyRecord:
        campaign = campaign or self.campaign
        return judge(
            Hearing(self.game.rules, campaign, request, self.now, self._secret, self.recall)
        )

    def act(self, actor: Actor, action: Struct, faces: tuple[int, ...] | None = None) -> Moment:
        return self.append(self.judge(Request(actor, action, faces)))

    def append(self, record: AnyRecord) -> Moment:
        last = self.moments[-1] if self.moments else None
        previous = last.sealed.hash if last else GENESIS
        sealed = seal(msgspec.json.encode(record), bytes(SALT_BYTES), previous)
        self.moments.append(Moment(self.game, last.after if last else None, sealed, self.recall))
        return self.moments[-1]

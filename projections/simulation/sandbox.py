"""A campaign played in memory, through the same judge as a stored one."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

import msgspec
from msgspec import Struct

from domain.campaign import commands as cmd
from domain.campaign.context import DecisionContext, Request
from domain.campaign.decide import decide, first_record
from domain.campaign.dice.source import seeded_chain
from domain.campaign.events import CampaignCreated
from domain.campaign.log.chain import GENESIS, SALT_BYTES, hash_record
from domain.campaign.log.records import AnyRecord
from domain.campaign.state import AnyCampaign
from domain.campaign.types import Actor, Seat
from projections.game import AnyGame
from projections.log.applied import AppliedRecord


class Sandbox:
    """Its dice are seeded and its clock stands still, so the same actions give the same bytes."""

    def __init__(
        self,
        game: AnyGame,
        *,
        seats: int,
        seed: int,
        settings: Mapping[str, Any],
        **terms: Any,
    ) -> None:
        self.game = game
        self.now = datetime(2000, 1, 1, tzinfo=UTC)
        self.applied_records: list[AppliedRecord] = []
        self._secret = seeded_chain(seed).back_to(0)
        defaults: dict[str, Any] = {
            "id": "sandbox",
            "name": "Sandbox",
            "ruleset": game.rules.id,
            "settings": msgspec.convert(settings, game.rules.settings),
            "dice": "seeded",
            "seed": seed,
            "dice_commitment": self._secret.commitment,
            "signing_key": "",
        }
        self.append(first_record(game.rules, CampaignCreated(**defaults | terms), self.now))
        for seat in range(1, seats + 1):
            self.act("guest", cmd.Join(f"Seat {seat}", entropy="", bot=False))
        self.act("organiser", cmd.Start())

    @property
    def campaign(self) -> AnyCampaign:
        return self.applied_records[-1].after

    @property
    def awaiting(self) -> tuple[Seat, ...]:
        return self.game.rules.status(self.campaign.position.game).awaiting

    def state_at(self, seq: int) -> AnyCampaign:
        return self.applied_records[seq - 1].after

    def decide(self, request: Request, campaign: AnyCampaign | None = None) -> AnyRecord:
        campaign = campaign or self.campaign
        return decide(
            DecisionContext(
                self.game.rules, campaign, request, self.now, self._secret, self.state_at
            )
        )

    def act(
        self, actor: Actor, action: Struct, faces: tuple[int, ...] | None = None
    ) -> AppliedRecord:
        return self.append(self.decide(Request(actor, action, faces)))

    def append(self, record: AnyRecord) -> AppliedRecord:
        last = self.applied_records[-1] if self.applied_records else None
        previous = last.stored.hash if last else GENESIS
        stored = hash_record(msgspec.json.encode(record), bytes(SALT_BYTES), previous)
        self.applied_records.append(
            AppliedRecord(self.game, last.after if last else None, stored, self.state_at)
        )
        return self.applied_records[-1]

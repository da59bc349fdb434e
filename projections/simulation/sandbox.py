"""A practice campaign, played in memory."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

import msgspec
from msgspec import Struct

from domain.campaign import commands as cmd
from domain.campaign.context import Request
from domain.campaign.dice.source import Vrf, private_dice_key, seeded_chain
from domain.campaign.events import CampaignCreated
from domain.campaign.log.chain import SALT_BYTES
from domain.campaign.types import Actor, Seat
from projections.game import AnyGame
from projections.log.applied import AppliedRecord
from projections.log.memory import MemoryLog


class Sandbox(MemoryLog):
    """Its dice are seeded and its clock stands still, so the same actions give the same bytes.

    With a `vrf` its dice are proved, and their key comes from the seed.
    """

    def __init__(
        self,
        game: AnyGame,
        *,
        seats: int,
        seed: int,
        settings: Mapping[str, Any],
        vrf: Vrf | None = None,
        joiners: Sequence[cmd.Join] = (),
        **terms: Any,
    ) -> None:
        dice = seeded_chain(seed)
        defaults: dict[str, Any] = {
            "id": "sandbox",
            "name": "Sandbox",
            "ruleset": game.rules.id,
            "settings": msgspec.convert(settings, game.rules.settings),
            "dice": "seeded",
            "seed": seed,
            "dice_commitment": dice.commitment,
            "signing_key": "",
        }
        if vrf:
            key = vrf.public_key(private_dice_key(dice)).hex()
            defaults |= {"dice": "proved", "seed": None, "dice_key": key}
        super().__init__(
            game,
            CampaignCreated(**defaults | terms),
            now=datetime(2000, 1, 1, tzinfo=UTC),
            dice=dice,
            new_salt=lambda: bytes(SALT_BYTES),
            vrf=vrf,
        )
        people = (cmd.Join(f"Seat {n + 1}", entropy="", bot=False) for n in range(seats))
        for joiner in joiners or people:
            self.act("guest", joiner)
        self.act("organiser", cmd.Start())

    @property
    def awaiting(self) -> tuple[Seat, ...]:
        return self.game.rules.status(self.campaign.position.game).awaiting

    def act(
        self, actor: Actor, action: Struct, faces: tuple[int, ...] | None = None
    ) -> AppliedRecord:
        return self.append(Request(actor, action, faces))

"""Saving a simulated game as an export, which can be verified and imported like any other."""

from collections.abc import Iterator, Mapping
from datetime import timedelta
from secrets import token_bytes
from typing import Any

from domain.campaign.commands import Close
from domain.campaign.types import MAX_NAME
from infra.archive.export import export
from infra.archive.replay import Replay, scratch_store
from infra.auth.credentials import new_campaign_id
from infra.auth.signing import Signer
from infra.store.rows import Append, CampaignSecrets
from projections.game import AnyGame
from projections.simulation.sandbox import Sandbox


class Host:
    """Stands in for a server, with a signing key that serves for one game."""

    def __init__(self) -> None:
        self._signer = Signer(token_bytes(32))

    def terms(self, name: str) -> dict[str, Any]:
        key = self._signer.public_key
        return {"id": new_campaign_id(), "name": name[:MAX_NAME], "signing_key": key}

    def export(self, table: Sandbox, games: Mapping[str, AnyGame]) -> Iterator[bytes]:
        """It closes the game first, so that whoever opens it can look through any seat's eyes."""
        terms = table.campaign.terms
        table.now += timedelta(seconds=terms.grace_seconds)
        table.act("organiser", Close())
        first, *rest = table.records
        with scratch_store() as store:
            store.append(
                [Append(terms.id, 1, first.stored, secrets=CampaignSecrets.new(table.dice))]
            )
            replay = Replay(store, table.game, terms.id)
            for applied in rest:
                replay.keep(applied)
            replay.flush()
            yield from export(replay.history, games, self._signer, table.campaign, viewer=None)

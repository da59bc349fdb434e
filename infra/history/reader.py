"""Reading a stored campaign at any record, from the nearest snapshot. Everything here blocks."""

import logging
from collections.abc import Iterator, Mapping
from typing import Final

from msgspec import ValidationError

from domain.campaign.errors import Refusal, require
from domain.campaign.log.chain import StoredRecord, follows
from domain.campaign.log.codec import TooNew, ruleset_of
from domain.campaign.state import AnyCampaign
from infra.errors import HostError
from infra.history import snapshots
from infra.history.usage import Usage
from infra.store.base import Store
from infra.store.rows import CampaignSecrets
from projections.game import AnyGame
from projections.log.append import START, Head
from projections.log.applied import AppliedRecord

log = logging.getLogger(__name__)

_FIRST_BATCH: Final = 20
_MOST_IN_A_BATCH: Final = 500
_BATCH_BYTES: Final = 512 * 1024
_NOTHING_YET: Final = snapshots.Restored(START, Usage())


def unknown_campaign(campaign_id: str) -> Refusal:
    return Refusal(HostError.UNKNOWN_CAMPAIGN, f"There is no campaign {campaign_id!r} here.")


class SnapshotMissing(Exception):
    def __init__(self, history: "History") -> None:
        super().__init__(f"campaign {history.id} has lost a snapshot")
        self.history = history


class History:
    """A lost snapshot starts a rebuild, or without `rebuilds` raises `SnapshotMissing`."""

    def __init__(
        self, store: Store, game: AnyGame, campaign_id: str, *, rebuilds: bool = True
    ) -> None:
        self.store = store
        self.game = game
        self.id = campaign_id
        self._rebuilds = rebuilds
        self._rebuilding = False

    @classmethod
    def open(
        cls, store: Store, games: Mapping[str, AnyGame], campaign_id: str, *, rebuilds: bool = True
    ) -> "History":
        first = store.records(campaign_id, 0, 1)
        if not first or not store.secrets(campaign_id):
            raise unknown_campaign(campaign_id)
        ruleset = ruleset_of(first[0].body)
        require(
            ruleset in games,
            HostError.GAME_NOT_INSTALLED,
            f"This campaign plays {ruleset!r}, which is not installed on this server. "
            "Nothing is lost: it goes on once the operator installs that game's package.",
        )
        return cls(store, games[ruleset], campaign_id, rebuilds=rebuilds)

    def secrets(self) -> CampaignSecrets:
        secrets = self.store.secrets(self.id)
        if secrets is None:
            raise unknown_campaign(self.id)
        return secrets

    def at(self, seq: int) -> AnyCampaign:
        base = self.snapshot(seq)
        campaign = base.campaign
        for applied in self.replay(base, seq):
            campaign = applied.after
        assert campaign is not None
        return campaign

    def resumed(self, seq: int) -> tuple[Head, snapshots.PendingEntries]:
        """All that adding a record after this one needs."""
        head, usage = self._restored(seq)
        pending = snapshots.PendingEntries(head.seq, usage=usage)
        for applied in self.replay(head, seq):
            head, (pending, _) = Head.after(applied), pending.with_record(applied)
        return head, pending

    def pending_entries(self, head: int) -> snapshots.PendingEntries:
        return self.resumed(head)[1]

    def records(self, after: int, up_to: int) -> Iterator[AppliedRecord]:
        return (each for each in self.replay(self.snapshot(after), up_to) if each.seq > after)

    def stored(self, after: int, up_to: int) -> Iterator[StoredRecord]:
        """Fetched in batches that shrink as records grow, so that little is held at once."""
        count = _FIRST_BATCH
        while after < up_to:
            batch = self.store.records(self.id, after, min(after + count, up_to))
            require(batch, HostError.LOG_DAMAGED, f"Record {after + 1} is missing from the store.")
            yield from batch
            after += len(batch)
            fitting = _BATCH_BYTES * len(batch) // sum(len(each.body) + 1 for each in batch)
            count = max(1, min(fitting, 4 * count, _MOST_IN_A_BATCH))

    def replay(self, base: Head, up_to: int) -> Iterator[AppliedRecord]:
        """Apply the records after `base`, checking each one's hashes."""
        campaign, previous = base
        game, state_at = self.game, self.at
        for seq, stored in enumerate(self.stored(base.seq, up_to), start=base.seq + 1):
            if not follows(stored, previous):
                raise Refusal(HostError.LOG_DAMAGED, f"Record {seq} does not match its hash.")
            try:
                applied = AppliedRecord(game, campaign, stored, state_at)
            except TooNew as error:
                detail = f"Record {seq} cannot be read: {error}."
                raise Refusal(HostError.NEEDS_NEWER_RELEASE, detail) from error
            except ValidationError as error:
                raise Refusal(
                    HostError.GAME_NOT_INSTALLED,
                    f"Record {seq} does not fit the game {game.rules.id!r} that is installed. "
                    "Nothing is lost: the operator can install the version that made it.",
                ) from error
            campaign, previous = applied.after, stored.hash
            yield applied

    def snapshot(self, seq: int) -> Head:
        """The nearest snapshot at or before a record."""
        return self._restored(seq).head

    def _restored(self, seq: int) -> snapshots.Restored:
        if found := self._sound_snapshot(seq):
            return found
        if not self._rebuilds:
            raise SnapshotMissing(self)
        if not self._rebuilding:
            log.warning("Rebuilding the caches of campaign %s", self.id)
            self.rebuild()
        return self._sound_snapshot(seq) or _NOTHING_YET

    def _sound_snapshot(self, seq: int) -> snapshots.Restored | None:
        found = self.store.snapshot(self.id, seq)
        if found is None or seq - found.seq >= snapshots.EVERY:
            return None
        if found.seq == 0:
            return _NOTHING_YET if found == snapshots.complete_marker(self.game) else None
        return snapshots.restore(self.game, found)

    def rebuild(self) -> int:
        """Replay the whole log and write its caches afresh. Returns the number of records."""
        return sum(1 for _ in self.rebuild_steps())

    def rebuild_steps(self) -> Iterator[None]:
        """The same, yielding after each record.

        Nothing is cleared first, so a reader or another rebuild never finds a hole.
        """
        own = History(self.store, self.game, self.id)
        own._rebuilding = True
        pending = snapshots.PendingEntries(0)
        for applied in own.replay(START, self.store.head(self.id)):
            pending, snapshot = pending.with_record(applied)
            if snapshot:
                self.store.save_snapshot(self.id, snapshot)
            yield
        self.store.finish_rebuild(self.id, snapshots.complete_marker(self.game))

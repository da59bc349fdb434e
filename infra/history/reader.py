"""Reading a stored campaign at any record, from the nearest snapshot. Everything here blocks."""

import logging
from collections.abc import Iterator, Mapping
from threading import RLock
from typing import Final

from domain.campaign.errors import Refusal, require
from domain.campaign.log.chain import follows
from domain.campaign.log.codec import TooNew, ruleset_of
from domain.campaign.state import AnyCampaign
from infra.errors import HostError
from infra.history import snapshots
from infra.store.base import Store
from infra.store.rows import CampaignSecrets
from projections.game import AnyGame
from projections.log.append import START, Head
from projections.log.applied import AppliedRecord

log = logging.getLogger(__name__)

_READ_AHEAD: Final = 500


class History:
    def __init__(self, store: Store, game: AnyGame, campaign_id: str) -> None:
        self.store = store
        self.game = game
        self.id = campaign_id
        self._rebuild_lock = RLock()
        self._rebuilding = False

    @classmethod
    def open(cls, store: Store, games: Mapping[str, AnyGame], campaign_id: str) -> "History":
        first = store.records(campaign_id, 0, 1)
        require(first, HostError.UNKNOWN_CAMPAIGN, f"There is no campaign {campaign_id!r} here.")
        ruleset = ruleset_of(first[0].body)
        require(
            ruleset in games,
            HostError.NEEDS_NEWER_RELEASE,
            f"This campaign plays {ruleset!r}, which this release does not have.",
        )
        return cls(store, games[ruleset], campaign_id)

    def secrets(self) -> CampaignSecrets:
        secrets = self.store.secrets(self.id)
        assert secrets is not None, "it is committed with record 1"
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
        head = self.snapshot(seq)
        pending = snapshots.PendingEntries(head.seq)
        for applied in self.replay(head, seq):
            head, (pending, _) = Head.after(applied), pending.with_record(applied)
        return head, pending

    def pending_entries(self, head: int) -> snapshots.PendingEntries:
        return self.resumed(head)[1]

    def records(self, after: int, up_to: int) -> Iterator[AppliedRecord]:
        return (each for each in self.replay(self.snapshot(after), up_to) if each.seq > after)

    def replay(self, base: Head, up_to: int) -> Iterator[AppliedRecord]:
        """Apply the records after `base`, checking each one's hashes."""
        (campaign, previous), seq = base, base.seq
        game, state_at = self.game, self.at
        while seq < up_to:
            batch = self.store.records(self.id, seq, min(seq + _READ_AHEAD, up_to))
            require(batch, HostError.LOG_DAMAGED, f"Record {seq + 1} is missing from the store.")
            for stored in batch:
                seq += 1
                if not follows(stored, previous):
                    raise Refusal(HostError.LOG_DAMAGED, f"Record {seq} does not match its hash.")
                try:
                    applied = AppliedRecord(game, campaign, stored, state_at)
                except TooNew as error:
                    detail = f"Record {seq} cannot be read: {error}."
                    raise Refusal(HostError.NEEDS_NEWER_RELEASE, detail) from error
                campaign, previous = applied.after, stored.hash
                yield applied

    def snapshot(self, seq: int) -> Head:
        """The nearest snapshot at or before a record. Lost or damaged ones are made again."""
        if base := self._sound_snapshot(seq):
            return base
        with self._rebuild_lock:
            if not self._rebuilding and not self._sound_snapshot(seq):
                log.warning("Rebuilding the caches of campaign %s", self.id)
                self.rebuild()
            return self._sound_snapshot(seq) or START

    def _sound_snapshot(self, seq: int) -> Head | None:
        found = self.store.snapshot(self.id, seq)
        if found is None or seq - found.seq >= snapshots.EVERY:
            return None
        if found.seq == 0:
            return START if found == snapshots.complete_marker(self.game) else None
        restored = snapshots.restore(self.game, found)
        return restored and Head(*restored)

    def rebuild(self) -> int:
        """Replay the whole log and write its caches afresh. Returns the number of records.

        Nothing is cleared first, so a reader or another rebuild never finds a hole.
        """
        with self._rebuild_lock:
            self._rebuilding = True
            try:
                head = self.store.head(self.id)
                pending = snapshots.PendingEntries(0)
                for applied in self.replay(START, head):
                    pending, snapshot = pending.with_record(applied)
                    if snapshot:
                        self.store.save_snapshot(self.id, snapshot)
                self.store.finish_rebuild(self.id, snapshots.complete_marker(self.game))
            finally:
                self._rebuilding = False
        return head

"""Reading a stored campaign at any record, from the nearest snapshot. Everything here blocks."""

import logging
from collections.abc import Iterator, Mapping
from threading import RLock
from typing import Final, NamedTuple

from domain.campaign.records import GENESIS, TooNew, follows, ruleset_of
from domain.campaign.refusal import Refusal, require
from domain.campaign.state import AnyCampaign
from infra import checkpoints
from infra.reasons import Trouble
from infra.store.base import Store
from infra.store.rows import Vault
from projections.game import AnyGame
from projections.moments import Moment

log = logging.getLogger(__name__)

_READ_AHEAD: Final = 500


class Point(NamedTuple):
    """A place to replay from."""

    campaign: AnyCampaign | None
    hash: bytes

    @property
    def seq(self) -> int:
        return self.campaign.seq if self.campaign else 0


START: Final = Point(None, GENESIS)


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
        require(first, Trouble.UNKNOWN_CAMPAIGN, f"There is no campaign {campaign_id!r} here.")
        ruleset = ruleset_of(first[0].body)
        require(
            ruleset in games,
            Trouble.NEEDS_NEWER_RELEASE,
            f"This campaign plays {ruleset!r}, which this release does not have.",
        )
        return cls(store, games[ruleset], campaign_id)

    def vault(self) -> Vault:
        vault = self.store.vault(self.id)
        assert vault is not None, "it is committed with record 1"
        return vault

    def at(self, seq: int) -> AnyCampaign:
        base = self.snapshot(seq)
        campaign = base.campaign
        for moment in self.replay(base, seq):
            campaign = moment.after
        assert campaign is not None
        return campaign

    def resumed(self, head: int) -> tuple[AnyCampaign, bytes, checkpoints.Unsaved]:
        """All that adding a record needs: the campaign, its head's hash and its unsaved entries."""
        point = self.snapshot(head)
        unsaved = checkpoints.Unsaved(point.seq)
        for moment in self.replay(point, head):
            point, (unsaved, _) = (
                Point(moment.after, moment.sealed.hash),
                unsaved.with_record(moment),
            )
        assert point.campaign is not None
        return point.campaign, point.hash, unsaved

    def unsaved(self, head: int) -> checkpoints.Unsaved:
        return self.resumed(head)[2]

    def moments(self, after: int, up_to: int) -> Iterator[Moment]:
        return (each for each in self.replay(self.snapshot(after), up_to) if each.seq > after)

    def replay(self, base: Point, up_to: int) -> Iterator[Moment]:
        """Apply the records after `base`, checking each one's hashes."""
        (campaign, previous), seq = base, base.seq
        game, recall = self.game, self.at
        while seq < up_to:
            batch = self.store.records(self.id, seq, min(seq + _READ_AHEAD, up_to))
            require(batch, Trouble.LOG_DAMAGED, f"Record {seq + 1} is missing from the store.")
            for sealed in batch:
                seq += 1
                if not follows(sealed, previous):
                    raise Refusal(Trouble.LOG_DAMAGED, f"Record {seq} does not match its hash.")
                try:
                    moment = Moment(game, campaign, sealed, recall)
                except TooNew as error:
                    detail = f"Record {seq} cannot be read: {error}."
                    raise Refusal(Trouble.NEEDS_NEWER_RELEASE, detail) from error
                campaign, previous = moment.after, sealed.hash
                yield moment

    def snapshot(self, seq: int) -> Point:
        """The nearest snapshot at or before a record. Lost or damaged ones are made again."""
        if point := self._sound_snapshot(seq):
            return point
        with self._rebuild_lock:
            if not self._rebuilding and not self._sound_snapshot(seq):
                log.warning("Rebuilding the caches of campaign %s", self.id)
                self.rebuild()
            return self._sound_snapshot(seq) or START

    def _sound_snapshot(self, seq: int) -> Point | None:
        found = self.store.checkpoint(self.id, seq)
        if found is None or seq - found.seq >= checkpoints.EVERY:
            return None
        if found.seq == 0:
            return START if found == checkpoints.all_present(self.game) else None
        restored = checkpoints.restore(self.game, found)
        return restored and Point(*restored)

    def rebuild(self) -> int:
        """Replay the whole log and write its caches afresh. Returns the number of records.

        Nothing is cleared first, so a reader or another rebuild never finds a hole.
        """
        with self._rebuild_lock:
            self._rebuilding = True
            try:
                head = self.store.head(self.id)
                unsaved = checkpoints.Unsaved(0)
                for moment in self.replay(START, head):
                    unsaved, checkpoint = unsaved.with_record(moment)
                    if checkpoint:
                        self.store.save_checkpoint(self.id, checkpoint)
                self.store.vouch(self.id, checkpoints.all_present(self.game))
            finally:
                self._rebuilding = False
        return head

"""Snapshots and ledger entries: caches that any replay can write again."""

import zlib
from functools import cache
from typing import Any, Final, NamedTuple

import msgspec
from msgspec.structs import replace

from domain.campaign.state import Campaign
from infra.history.usage import Usage
from infra.store.rows import Snapshot
from projections.game import AnyGame
from projections.ledger.entries import LedgerBatch, ledger_batches
from projections.log.append import Head
from projections.log.applied import AppliedRecord

VERSION: Final = 5
"""Goes up when `Campaign`, `Usage` or a ledger entry changes shape."""

EVERY: Final = 100
_HEAVY_EVENTS: Final = 300


def version_for(game: AnyGame) -> str:
    return f"{VERSION}.{game.rules.version}.{game.version}"


def complete_marker(game: AnyGame) -> Snapshot:
    """Stands before record 1, and shows that every later snapshot has been written."""
    return Snapshot(0, version_for(game), b"")


def is_due(applied: AppliedRecord) -> bool:
    """A rewind gets one too, so that no replay has to follow rewinds into rewinds."""
    rewound = applied.after.line.since == applied.seq > 1
    return applied.seq % EVERY == 0 or rewound or len(applied.record.events) >= _HEAVY_EVENTS


class Restored(NamedTuple):
    head: Head
    usage: Usage


def take(applied: AppliedRecord, usage: Usage | None = None) -> Snapshot:
    state = applied.stored.hash + msgspec.msgpack.encode((applied.after, usage or Usage()))
    # This has a checksum too.
    packed = zlib.compress(state, 1)
    return Snapshot(applied.seq, version_for(applied.game), packed, since=applied.seq)


class PendingEntries(NamedTuple):
    """What the next snapshot will store: the ledger entries since the last, and the log's usage."""

    since: int
    ledger_batches: tuple[LedgerBatch, ...] = ()
    usage: Usage = Usage()

    def with_record(self, applied: AppliedRecord) -> tuple["PendingEntries", Snapshot | None]:
        """What is pending after it, and the snapshot that is due with it, if one is."""
        batches, usage = self.ledger_batches, self.usage.with_record(applied)
        if more := ledger_batches(applied):
            batches, usage = (*batches, *more), usage.plus(sum(len(each.entries) for each in more))
        if not is_due(applied):
            return PendingEntries(self.since, batches, usage), None
        snapshot = replace(take(applied, usage), ledger_batches=batches, since=self.since)
        return PendingEntries(applied.seq, (), usage.plus(len(snapshot.state))), snapshot


@cache
def _decoder(game: AnyGame) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(tuple[Campaign[game.rules.state], Usage])  # type: ignore[name-defined]


def restore(game: AnyGame, snapshot: Snapshot) -> Restored | None:
    """None if the snapshot is outdated or damaged."""
    if snapshot.version != version_for(game):
        return None
    try:
        state = zlib.decompress(snapshot.state)
        campaign, usage = _decoder(game).decode(state[32:])
    except (zlib.error, msgspec.MsgspecError):
        return None
    restored = Restored(Head(campaign, state[:32]), usage.plus(len(snapshot.state)))
    return restored if campaign.seq == snapshot.seq else None

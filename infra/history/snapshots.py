"""Snapshots and ledger entries: caches that any replay can write again."""

from functools import cache
from typing import Any, Final, NamedTuple
from zlib import crc32

import msgspec
from msgspec.structs import replace

from domain.campaign.state import AnyCampaign, Campaign
from infra.store.rows import Snapshot
from projections.game import AnyGame
from projections.ledger.entries import LedgerBatch, ledger_batches
from projections.log.applied import AppliedRecord

VERSION: Final = 1
"""Goes up when `Campaign` or a ledger entry changes shape."""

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


def taken(applied: AppliedRecord) -> Snapshot:
    state = applied.stored.hash + msgspec.msgpack.encode(applied.after)
    checked = crc32(state).to_bytes(4) + state
    return Snapshot(applied.seq, version_for(applied.game), checked, since=applied.seq)


class PendingEntries(NamedTuple):
    """The ledger entries of the records after `since`, which is the last snapshot's."""

    since: int
    ledger_batches: tuple[LedgerBatch, ...] = ()

    def with_record(self, applied: AppliedRecord) -> tuple["PendingEntries", Snapshot | None]:
        """What is pending after it, and the snapshot that is due with it, if one is."""
        more = ledger_batches(applied)
        pending = PendingEntries(self.since, (*self.ledger_batches, *more)) if more else self
        if not is_due(applied):
            return pending, None
        return PendingEntries(applied.seq), replace(
            taken(applied), ledger_batches=pending.ledger_batches, since=self.since
        )


@cache
def _decoder(game: AnyGame) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(Campaign[game.rules.state])  # type: ignore[name-defined]


def restore(game: AnyGame, snapshot: Snapshot) -> tuple[AnyCampaign, bytes] | None:
    """The campaign and its head's hash, unless the snapshot is outdated or damaged."""
    if snapshot.version != version_for(game):
        return None
    check, state = snapshot.state[:4], snapshot.state[4:]
    if crc32(state).to_bytes(4) != check:
        return None
    try:
        campaign: AnyCampaign = _decoder(game).decode(state[32:])
    except msgspec.MsgspecError:
        return None
    return (campaign, state[:32]) if campaign.seq == snapshot.seq else None

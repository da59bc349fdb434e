"""Snapshots and ledger entries: caches that any replay can write again."""

from functools import cache
from typing import Any, Final, NamedTuple
from zlib import crc32

import msgspec
from msgspec.structs import replace

from domain.campaign.state import AnyCampaign, Campaign
from infra.store.rows import Checkpoint
from projections.entries import Folio, folios
from projections.game import AnyGame
from projections.moments import Moment

VERSION: Final = 1
"""Goes up when `Campaign` or a ledger entry changes shape."""

EVERY: Final = 100
_HEAVY_EVENTS: Final = 300


def version_for(game: AnyGame) -> str:
    return f"{VERSION}.{game.rules.version}.{game.version}"


def all_present(game: AnyGame) -> Checkpoint:
    """Stands before record 1, and vouches that every later checkpoint has been written."""
    return Checkpoint(0, version_for(game), b"")


def is_due(moment: Moment) -> bool:
    """A rewind gets one too, so that no replay has to follow rewinds into rewinds."""
    rewound = moment.after.line.since == moment.seq > 1
    return moment.seq % EVERY == 0 or rewound or len(moment.record.events) >= _HEAVY_EVENTS


def taken(moment: Moment) -> Checkpoint:
    state = moment.sealed.hash + msgspec.msgpack.encode(moment.after)
    checked = crc32(state).to_bytes(4) + state
    return Checkpoint(moment.seq, version_for(moment.game), checked, since=moment.seq)


class Unsaved(NamedTuple):
    """The ledger entries of the records after `since`, which is the last checkpoint's."""

    since: int
    folios: tuple[Folio, ...] = ()

    def with_record(self, moment: Moment) -> tuple["Unsaved", Checkpoint | None]:
        """What is unsaved after it, and the checkpoint that is due with it, if one is."""
        more = folios(moment)
        unsaved = Unsaved(self.since, (*self.folios, *more)) if more else self
        if not is_due(moment):
            return unsaved, None
        return Unsaved(moment.seq), replace(taken(moment), folios=unsaved.folios, since=self.since)


@cache
def _decoder(game: AnyGame) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(Campaign[game.rules.state])  # type: ignore[name-defined]


def restore(game: AnyGame, checkpoint: Checkpoint) -> tuple[AnyCampaign, bytes] | None:
    """The campaign and its head's hash, unless the snapshot is outdated or damaged."""
    if checkpoint.version != version_for(game):
        return None
    check, state = checkpoint.state[:4], checkpoint.state[4:]
    if crc32(state).to_bytes(4) != check:
        return None
    try:
        campaign: AnyCampaign = _decoder(game).decode(state[32:])
    except msgspec.MsgspecError:
        return None
    return (campaign, state[:32]) if campaign.seq == checkpoint.seq else None

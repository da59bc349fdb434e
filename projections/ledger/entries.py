"""The postings behind the ledger's balances, each traced to its action and rolls."""

from collections.abc import Iterator
from typing import Final

import msgspec
from msgspec import Struct, field

from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.ruleset.postings import Posted
from domain.campaign.types import REFEREE, SPECTATOR, Actor, AnyCommand, Viewer
from projections.log.applied import AppliedRecord, SeenRecord

ALL_ACCOUNTS: Final = ""
_EVERY_BIT: Final = 2**62 - 1


class Entry(Struct, frozen=True, omit_defaults=True):
    """A posting, with the record that made it and as much of its cause as the viewer knows."""

    seq: int
    source: str = field(name="from")
    target: str = field(name="to")
    resource: str
    amount: int
    reason: str
    rolls: tuple[DiceRolled, ...]
    """The rolls since the record's previous posting."""
    actor: Actor | None = None
    action: AnyCommand = None


class LedgerBatch(Struct, frozen=True):
    """One record's entries, as JSON, for all the viewers to whom they look the same."""

    seq: int
    audience: int
    accounts: frozenset[str]
    entries: bytes


def bit(viewer: Viewer) -> int:
    return 1 if viewer == SPECTATOR else 2 if viewer == REFEREE else 2 << viewer


def entries_of(record: SeenRecord) -> Iterator[Entry]:
    rolls: tuple[DiceRolled, ...] = ()
    for event in record.events:
        if isinstance(event, DiceRolled):
            rolls += (event,)
        elif isinstance(event, Posted):
            posting = msgspec.structs.astuple(event)
            yield Entry(record.seq, *posting, rolls, record.actor, record.action)  # type: ignore[call-arg]
            rolls = ()


def ledger_batches(applied: AppliedRecord) -> list[LedgerBatch]:
    if Posted not in map(type, applied.record.events):
        return []
    insiders: list[Viewer] = [REFEREE, *applied.after.position.entered]
    # Seats that have not entered, or not even joined yet, see what a spectator sees.
    audiences = {viewer: bit(viewer) for viewer in insiders}
    audiences[SPECTATOR] = _EVERY_BIT - sum(audiences.values())
    alike: dict[int, tuple[SeenRecord, int]] = {}
    for viewer, audience in audiences.items():
        seen = applied.seen_by(viewer)
        alike[id(seen)] = seen, audience | alike.get(id(seen), (seen, 0))[1]

    merged: dict[bytes, LedgerBatch] = {}
    for seen, audience in alike.values():
        if entries := list(entries_of(seen)):
            body = msgspec.json.encode(entries)
            accounts = frozenset([e.source for e in entries] + [e.target for e in entries])
            others = merged[body].audience if body in merged else 0
            merged[body] = LedgerBatch(applied.seq, audience | others, accounts, body)
    return list(merged.values())


def in_account(batch_entries: bytes, account: str) -> list[Entry]:
    entries = msgspec.json.decode(batch_entries, type=list[Entry])
    return [each for each in entries if account in (ALL_ACCOUNTS, each.source, each.target)]

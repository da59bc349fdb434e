"""The postings behind the ledger's balances, each traced to its action and rolls."""

from collections.abc import Iterator
from functools import cache
from typing import Any, Final

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from domain.campaign.commands import COMMANDS
from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.log.codec import union
from domain.campaign.ruleset.postings import Posted
from domain.campaign.types import REFEREE, SPECTATOR, Viewer
from projections.game import AnyGame
from projections.ledger.types import Entry
from projections.ledger.wording import account_name, entry_text
from projections.log.applied import AppliedRecord, SeenRecord
from projections.narrative.phrases import Names

ALL_ACCOUNTS: Final = ""
_EVERY_BIT: Final = 2**62 - 1


class LedgerBatch(Struct, frozen=True):
    """One record's entries, as JSON, for all the viewers to whom they look the same."""

    seq: int
    audience: int
    accounts: tuple[str, ...]
    """Each once. Not a set, which is four times the size: every open campaign keeps dozens."""
    entries: bytes


def bit(viewer: Viewer) -> int:
    return 1 if viewer == SPECTATOR else 2 if viewer == REFEREE else 2 << viewer


def entries_of(game: AnyGame, record: SeenRecord) -> Iterator[Entry]:
    """Without their words, which can change while these stay cached."""
    has_rolls = DiceRolled in map(type, record.events)
    for index, event in enumerate(record.events):
        if isinstance(event, Posted):
            rolls = tuple(game.deciding_rolls(record.events, index)) if has_rolls else ()
            posting = msgspec.structs.astuple(event)
            yield Entry(record.seq, *posting, rolls, record.actor, record.action)  # type: ignore[call-arg]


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
        if entries := list(entries_of(applied.game, seen)):
            # They share one action, which can be as long as all of them together.
            body = msgspec.json.encode(
                [entries[0], *(replace(e, action=None) for e in entries[1:])]
            )
            accounts = tuple({account for e in entries for account in (e.source, e.target)})
            others = merged[body].audience if body in merged else 0
            merged[body] = LedgerBatch(applied.seq, audience | others, accounts, body)
    return list(merged.values())


def in_account(game: AnyGame, batch: bytes, account: str, seen: Struct, who: Names) -> list[Entry]:
    """A batch's entries for one account, in words that go by the viewer's view."""
    entries = msgspec.json.decode(batch, type=list[Entry])
    action = entries[0].action and msgspec.convert(entries[0].action, _actions(game))
    found = []
    for entry in entries:
        if account in (ALL_ACCOUNTS, entry.source, entry.target):
            entry = replace(
                entry,
                action=action,
                from_name=account_name(game, entry.source, seen, who),
                to_name=account_name(game, entry.target, seen, who),
            )
            found.append(replace(entry, text=entry_text(game, entry, seen, who)))
    return found


@cache
def _actions(game: AnyGame) -> Any:
    return union((*game.rules.actions, *COMMANDS))

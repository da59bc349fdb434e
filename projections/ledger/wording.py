"""A ledger entry in words: the game's own, or else the usual ones."""

from msgspec import Struct

from domain.campaign.ruleset.postings import Posted, holds_stock
from projections.game import AnyGame
from projections.ledger.types import Entry
from projections.narrative.phrases import Names, capital, posting, spoken
from projections.narrative.quoting import named


def account_name(game: AnyGame, account: str, seen: Struct, who: Names) -> str:
    if game.account_name:
        return game.account_name(account, seen, who)
    kind, _, name = account.partition(":")
    if kind == "seat" and name.isdecimal():
        return who(int(name))
    for row in (each for each in game.ledger(seen).rows if each.account == account):
        return f"{who.of(row.owner)} {named(row.name)}" if row.owner else named(row.name)
    return capital(spoken(f"{kind} {name}".strip() if holds_stock(account) else name or "someone"))


def entry_text(game: AnyGame, entry: Entry, seen: Struct, who: Names) -> str:
    if game.tell_entry:
        return game.tell_entry(entry, seen, who)
    names = {entry.source: entry.from_name, entry.target: entry.to_name}
    what = game.resource_names.get(entry.resource, spoken(entry.resource))
    if entry.amount == 1 and not what.endswith(("ss", "as", "es", "us")):
        what = what.removesuffix("s")
    moved = Posted(entry.source, entry.target, entry.resource, entry.amount, entry.reason)
    return posting(moved, names.__getitem__, f"{entry.amount:,} {what}")

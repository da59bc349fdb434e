"""Double-entry postings: the only way that a resource changes."""

from collections.abc import Iterable
from typing import TypeAlias

from msgspec import Struct, field

Stocks: TypeAlias = dict[tuple[str, str], int]
"""Amounts by account and resource."""


class Posted(Struct, frozen=True, tag="posted"):
    """An amount of a resource left one account and entered another."""

    source: str = field(name="from")
    """An account, such as `planet:3`. One that begins `source:` makes goods, as a mine or an income
    does, and `hidden` is one that the viewer may not know.
    """
    target: str = field(name="to")
    """An account. One that begins `sink:` uses goods up, and `hidden` is one that the viewer may
    not know.
    """
    resource: str
    """One of the ledger's `resources`."""
    amount: int
    """In whole units, and always positive."""
    reason: str
    """The game's word for the cause, such as `mining` or `upkeep`."""


def holds_stock(account: str) -> bool:
    """Sources and sinks exist to give each posting two sides. They hold nothing."""
    return not account.startswith(("source:", "sink:", "hidden"))


def net_change(events: Iterable[object]) -> Stocks:
    """What these events' postings do to the accounts that hold stock."""
    change: Stocks = {}
    for event in events:
        if type(event) is Posted:
            for account, amount in ((event.source, -event.amount), (event.target, event.amount)):
                change[account, event.resource] = change.get((account, event.resource), 0) + amount
    return {key: amount for key, amount in change.items() if amount and holds_stock(key[0])}


def imbalance(before: Stocks, events: Iterable[object], after: Stocks) -> str | None:
    """Say how the stocks and the postings disagree, if they do."""
    due = before
    if change := net_change(events):
        due = before | {key: before.get(key, 0) + more for key, more in change.items()}
    if due == after and min(after.values(), default=0) >= 0:
        return None
    for key in sorted(due.keys() | after.keys()):
        account, resource = key
        held, posted = after.get(key, 0), due.get(key, 0)
        if held != posted:
            return f"{account} holds {held} {resource}, but its postings come to {posted}"
        if held < 0:
            return f"{account} holds {held} {resource}"
    return None

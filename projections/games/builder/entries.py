"""The ledger in words, and the rolls behind its amounts."""

from collections.abc import Sequence
from itertools import islice
from typing import Final

from msgspec import Struct

from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.ruleset.postings import Posted
from domain.campaign.text import listed
from domain.games.builder import powers, tables
from projections.games.builder import words
from projections.games.builder.view import View
from projections.ledger.types import Entry
from projections.narrative.phrases import Names
from projections.narrative.quoting import quoted

_ACCOUNTS: Final = {
    "source:setup": "Starting stock",
    "source:harvest": "Harvests",
    "source:income": "Mining and Refinery ships",
    "source:loot": "Beaten NPC fleets",
    "source:referee": "The referee",
    "sink:referee": "The referee",
    "sink:building": "Shipbuilding",
    "sink:repair": "Repairs",
    "sink:craft": "New fighters and bombers",
    "sink:upkeep": "Upkeep",
    "sink:overflow": "Dropped for lack of room",
    "sink:jettison": "Jettisoned",
    "sink:mishap": "Mishaps",
    "source:npc": "NPC traders",
    "sink:npc": "NPC traders",
    "sink:plunder": "NPC raiders",
}
_GAINS: Final = {
    "setup": "{to} starts with {goods}",
    "harvest": "{to} gains {goods} from a harvest",
    "income": "{to} earns {goods} from {earner}s",
    "loot": "{to} takes {goods} as loot from a beaten NPC fleet",
    "deal": "{to} gets {goods} from an NPC in a trade",
    "ruling": "The referee gives {goods} to {to}",
}
_LOSSES: Final = {
    "building": "{giver} pays {goods} towards a ship in the yard",
    "repair": "{giver} pays {goods} to repair a ship",
    "craft": "{giver} pays {goods} for new craft",
    "upkeep": "{giver} uses {goods} in upkeep",
    "overflow": "{giver} drops {goods} for lack of room",
    "jettison": "{giver} jettisons {goods}",
    "mishap": "{giver} loses {goods} in a mishap",
    "deal": "{giver} hands {goods} to an NPC in a trade",
    "plunder": "{giver} loses {goods} to NPC raiders",
    "ruling": "The referee takes {goods} from {giver}",
}
_TRANSFERS: Final = {
    "trade": "{giver} hands {goods} to {to} in a trade",
    "plunder": "{to} plunders {goods} from {giver}",
}
_EARNERS: Final = {str(r): tables.HULLS[kind].name for kind, (r, _) in tables.INCOME.items()}


def holder(account: str) -> int | None:
    kind, _, seat = account.partition(":")
    return int(seat) if kind == "hold" else None


def account_name(account: str, seen: View, who: Names) -> str:
    seat = holder(account)
    return f"{who.of(seat)} hold" if seat else _ACCOUNTS.get(account, "Elsewhere")


def in_words(posting: Posted | Entry, who: Names) -> str:
    """With no full stop."""
    giver, taker = holder(posting.source), holder(posting.target)
    forms = _TRANSFERS if giver and taker else _LOSSES if giver else _GAINS
    form = forms[posting.reason]
    if posting.reason == "overflow" and posting.resource not in ("water", "fuel"):
        form += ". Part of the hold is reserved for water and fuel"
    return form.format(
        giver=who(giver or 0),
        to=who(taker or 0),
        goods=words.amount(posting.amount, posting.resource),
        earner=_EARNERS.get(posting.resource),
    )


def tell_entry(entry: Entry, seen: View, who: Names) -> str:
    said = in_words(entry, who)
    if faces := [str(face) for roll in entry.rolls for face in roll.faces]:
        return f"{said}, on {'a roll' if len(faces) == 1 else 'rolls'} of {listed(faces)}."
    if entry.reason == "ruling" and isinstance(entry.action, powers.AdjustStock):
        return f"{said}: {quoted(entry.action.reason)}"
    if entry.reason == "ruling" and isinstance(entry.action, powers.RuleOn):
        return f"{said}: {quoted(entry.action.text)}"
    return f"{said}."


def deciding_rolls(events: Sequence[Struct], at: int) -> list[DiceRolled]:
    """Only harvests and mishaps are rolled for. A convoy's loot was fixed in an earlier record."""
    posting = events[at]
    if not isinstance(posting, Posted) or posting.reason not in ("harvest", "mishap"):
        return []
    seat = holder(posting.source) or holder(posting.target)
    rolls = (
        each
        for each in reversed(events[:at])
        if isinstance(each, DiceRolled) and each.subject == f"seat:{seat}"
    )
    return list(islice(rolls, 1))

"""The ledger in words, and the rolls behind its amounts."""

from collections.abc import Sequence
from typing import Final

from msgspec import Struct

from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.ruleset.postings import Posted
from domain.campaign.text import listed
from domain.games.jump import events as ev
from domain.games.jump import tables
from domain.games.jump.actions import Correct
from projections.games.jump import words
from projections.games.jump.view import View
from projections.ledger.types import Entry
from projections.narrative.phrases import Names
from projections.narrative.quoting import quoted

_ACCOUNTS: Final = {
    "source:setup": "Starting funds",
    "source:referee": "The referee",
    "sink:referee": "The referee",
    "sink:shipbuilding": "Shipbuilding",
    "sink:colony": "New colonies",
    "sink:conquest": "Conquests",
    "sink:starport": "Starports",
    "sink:upkeep": "Upkeep",
}
_SENTENCES: Final = {
    "setup": "{player} starts with {amount}",
    "income": "{player} earns {amount} from the colony in {system}",
    "shipbuilding": "{player} pays {amount} for new ships",
    "colony": "{player} pays {amount} to found a colony",
    "conquest": "{player} pays {amount} to conquer a colony",
    "starport": "{player} pays {amount} for a starport",
    "upkeep": "{player} pays {amount} for the fleet's upkeep",
}


def number_in(name: str) -> int:
    """Of an account or a roll's subject, such as `treasury:2` or `source:system:41`."""
    return int(name.rpartition(":")[2])


def account_name(account: str, seen: View, who: Names) -> str:
    if account.startswith("treasury:"):
        return f"{who.of(number_in(account))} treasury"
    if account.startswith("source:system:"):
        return f"The colony in {words.system(seen, number_in(account))}"
    return _ACCOUNTS.get(account, "Elsewhere")


def holder(posting: Posted | Entry) -> int:
    is_paid = posting.source.startswith("treasury:")
    return number_in(posting.source if is_paid else posting.target)


def in_words(posting: Posted | Entry, amount: str, system: str, who: Names) -> str:
    """With no full stop. `system` is where an income is from."""
    player = who(holder(posting))
    if posting.reason == "gift":
        return f"{player} gives {who(number_in(posting.target))} {amount}"
    if posting.source == "source:referee":
        return f"The referee gives {player} {amount}"
    if posting.target == "sink:referee":
        return f"The referee takes {amount} from {player}"
    return _SENTENCES[posting.reason].format(player=player, amount=amount, system=system)


def tell_entry(entry: Entry, seen: View, who: Names) -> str:
    system = words.system(seen, number_in(entry.source)) if entry.reason == "income" else ""
    said = in_words(entry, words.money(entry.amount), system, who)
    faces = listed([str(face) for roll in entry.rolls for face in roll.faces])
    if entry.reason == "colony" and entry.rolls:
        system = words.system(seen, number_in(entry.rolls[0].subject))
        return f"{said} in {system}, on a roll of {faces}."
    if entry.reason == "colony":
        return f"{said}, at the price that a hidden d{tables.COLONY_DIE} set for its system."
    if entry.rolls:
        return f"{said}, whose value was rolled as {faces}."
    if entry.reason == "correction" and isinstance(entry.action, Correct):
        return f"{said}: {quoted(entry.action.reason)}"
    return f"{said}."


def deciding_rolls(events: Sequence[Struct], at: int) -> list[DiceRolled]:
    """A colony's price and its value are rolled once, which is often in an earlier record."""
    match events[at], events[at + 1 : at + 2]:
        case Posted(reason="colony"), [ev.ColonyChanged(system=system)]:
            purpose = "colony cost"
        case Posted(reason="income", source=source), _:
            purpose, system = "economic value", number_in(source)
        case _:
            return []
    rolls = (each for each in events[:at] if isinstance(each, DiceRolled))
    return [each for each in rolls if (each.purpose, each.subject) == (purpose, f"system:{system}")]

"""The ledger's accounts and postings, in words."""

from collections.abc import Callable, Sequence
from typing import Final

from msgspec import Struct

from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.ruleset.postings import Posted
from domain.games.lightyear import actions as act
from domain.games.lightyear import tables
from projections.games.lightyear.view import View
from projections.games.lightyear.wording import RESOURCE_NAMES
from projections.ledger.types import Entry
from projections.narrative.phrases import Names

_OTHER_ACCOUNTS: Final = {
    "source:setup": "Starting goods",
    "source:correction": "The referee",
    "sink:correction": "The referee",
    "sink:construction": "Shipbuilding",
    "sink:repair": "Repairs",
    "sink:upgrade": "Upgrades",
    "sink:research": "Research",
    "sink:facility": "Facilities",
    "sink:monument": "The Victory Monument",
    "sink:wreck": "Lost with ships",
}
_PURCHASES: Final = {
    "construction": "to build a ship",
    "repair": "for a repair",
    "upgrade": "for an upgrade",
    "research": "for research",
    "facility": "to build a facility",
    "monument": "to build the Victory Monument",
    "spent": "for something undisclosed",
}


def account_name(account: str, seen: View, who: Names) -> str:
    return name_of(account, who)


def name_of(account: str, who: Names) -> str:
    match account.split(":"):
        case ["planet", number]:
            return f"Planet {number}"
        case ["ship", seat, ship]:
            return f"{who.of(int(seat))} {tables.ship_name(ship)}"
        case ["source", "field", place]:
            return f"The field at ({place.replace(',', ', ')})"
    return _OTHER_ACCOUNTS.get(account, "Undisclosed")


def tell_entry(entry: Entry, seen: View, who: Names) -> str:
    text = tell_posting(entry, entry.action, lambda account: name_of(account, who))
    if not entry.rolls:
        return text
    # The view may be too late to say which of the two it was.
    (roll,) = entry.rolls[0].faces
    cap = ", capped by its loading rate or its free hold" if entry.amount < roll else ""
    return f"{text} It rolled {roll}{cap}."


def tell_posting(posting: Posted | Entry, action: object, name: Callable[[str], str]) -> str:
    goods = f"{posting.amount} {RESOURCE_NAMES[posting.resource]}"
    source, target = posting.source, posting.target
    match posting.reason:
        case "setup":
            return f"{name(target)} starts with {goods}."
        case "mining":
            return f"{name(target)} mines {goods} from t{name(source)[1:]}."
        case "correction" if source == "source:correction":
            return f"The referee adds {goods} to {name(target)}."
        case "correction":
            return f"The referee takes {goods} from {name(source)}."
        case "wreck":
            return f"{goods} aboard {name(source)} is lost with the ship."
        case "transfer" if target.startswith("planet:"):
            ship = "An unseen ship" if source == "hidden" else name(source)
            return f"{ship} unloads {goods} onto {name(target)}."
        case "transfer":
            ship = "An unseen ship" if target == "hidden" else name(target)
            return f"{ship} loads {goods} from {name(source)}."
    return f"{name(source)} pays {goods} {_purchase(posting, action)}."


def _purchase(posting: Posted | Entry, action: object) -> str:
    match action:
        case act.BuildShip():
            return f"to build {tables.a_ship(action.kind)}"
        case act.BuildFacility():
            return f"to build a {tables.FACILITY_NAMES[action.facility]}"
        case act.Repair():
            return f"to repair {tables.ship_name(action.ship)} to {action.hull} hull points"
        case act.Upgrade():
            fitted = f"{tables.TECHNOLOGY_NAMES[action.technology]} {action.level}"
            return f"to fit {fitted} to {tables.ship_name(action.ship)}"
        case act.Research():
            return f"to research {tables.TECHNOLOGY_NAMES[action.technology]}"
    return _PURCHASES[posting.reason]


def deciding_rolls(events: Sequence[Struct], at: int) -> list[DiceRolled]:
    """Only mining has its amount rolled. A wreck loses what it held, whatever sank it."""
    posting = events[at]
    if not (isinstance(posting, Posted) and posting.reason == "mining"):
        return []
    miner = f"seat:{posting.target.split(':')[1]}"
    rolls = (each for each in events[:at] if isinstance(each, DiceRolled))
    return [each for each in rolls if (each.purpose, each.subject) == ("mining", miner)][-1:]

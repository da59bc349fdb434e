"""Turns of phrase for this game's things."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Final

from domain.campaign.text import counted, listed
from domain.campaign.types import Seat
from domain.games.jump import tables
from domain.games.jump.actions import Build, Purchase, Retreat
from domain.games.jump.names import kind_name, ship_name, system_label
from domain.games.jump.settings import Design
from domain.games.jump.state import Card, Gift, Hull, Page, Presence
from domain.games.jump.tables import Category, in_eu
from projections.games.jump import known
from projections.games.jump.view import View
from projections.narrative.phrases import Names
from projections.narrative.quoting import named

CLASSES: Final[dict[Category, str]] = {
    "capital": "capital ship",
    "cruiser": "cruiser-class ship",
    "destroyer": "destroyer-class ship",
}
RETREATS: Final[dict[Retreat, str]] = {
    "never": "never retreat",
    "outgunned": "retreat when outgunned",
    "always": "retreat after the first volley",
}
COLONY_PRICES: Final = f"1 to {tables.COLONY_DIE} EU"
LINKED_GAMES: Final = {"vector": "vector combat", "power": "a power allocation skirmish"}
_MOST_SHIPS_NAMED: Final = 6


def place(card: Card | Page) -> str:
    return system_label(card.system, card.name and named(card.name))


def system(seen: View, number: int) -> str:
    card = known.cards(seen).get(number)
    return place(card) if card else system_label(number, None)


def battle_place(seen: View, name: str) -> str | None:
    battle = known.battle_named(seen, name)
    return system(seen, battle.system) if battle and battle.system else None


def side(seat: Seat | None, who: Names) -> str:
    return who(seat) if seat else "the neutral fleet"


def money(points: int) -> str:
    return f"{in_eu(points)} ({counted(points, 'point')})"


def price(points: int, dearer: int = 0) -> str:
    if dearer:
        return f"{in_eu(points).removesuffix(' EU')} to {in_eu(points + dearer)}"
    return in_eu(points) if points else ""


def kinds(bought: Iterable[Purchase | Build | Hull]) -> str:
    """Such as `1 Dreadnought and 2 Escorts`."""
    numbers: Counter[str] = Counter()
    for each in bought:
        numbers[each.kind] += 1 if isinstance(each, Hull) else each.number
    return listed([counted(number, kind_name(kind)) for kind, number in numbers.items()])


def ships(hulls: Sequence[Hull]) -> str:
    """By name, unless there are too many to read."""
    if len(hulls) > _MOST_SHIPS_NAMED:
        return kinds(hulls)
    return listed([ship_name(hull) for hull in hulls])


def presence(seen: Presence) -> str:
    numbers = ((getattr(seen, category), noun) for category, noun in CLASSES.items())
    return listed([counted(number, noun) for number, noun in numbers if number])


def gift(offered: Gift) -> str:
    return listed(
        [*[in_eu(offered.points)] * bool(offered.points), *filter(None, [kinds(offered.ships)])]
    )


def design(each: Design) -> str:
    fixed = "" if each.jumps else " It cannot jump."
    return (
        f"It is a {CLASSES[each.category]} of {each.points} points, which costs "
        f"{in_eu(each.points)}, and {in_eu(each.upkeep_points)} in upkeep.{fixed}"
    )


def agreeing(subjects: Sequence[object], one: str, several: str) -> str:
    return one if len(subjects) == 1 else several

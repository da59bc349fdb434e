"""Fields that several of this game's forms have."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from msgspec import Struct, inspect

from domain.campaign.types import Seat
from domain.games.jump.actions import Purchase
from domain.games.jump.names import kind_name, ship_name
from domain.games.jump.settings import Settings
from domain.games.jump.state import Card, Hull, Page
from domain.games.jump.tables import in_eu
from projections.explanations import forms
from projections.explanations.forms import Choice, Schema
from projections.games.jump import words
from projections.games.jump.picture import system_key
from projections.narrative.phrases import Names
from projections.narrative.quoting import named


@cache
def limits(kind: type[Struct], field: str) -> Any:
    """The bounds that an action's own type puts on a field."""
    info: Any = inspect.type_info(kind)
    found = next(each.type for each in info.fields if each.name == field)
    return found.type if isinstance(found, inspect.Metadata) else found


def text(kind: type[Struct], field: str, title: str, about: str = "") -> Schema:
    return forms.words(title, limits(kind, field).max_length, about)


def tagged(kind: type[Struct], title: str, fields: Mapping[str, Schema]) -> Schema:
    return forms.group(title, {"type": forms.fixed("Kind", kind.__struct_config__.tag), **fields})


def several(
    title: str, one: str, choices: Iterable[Choice], about: str = "", *, least: int = 0
) -> Schema:
    """Any of these, each at most once."""
    choices = list(choices)
    item = forms.choice(one, choices) if choices else None
    return forms.many(title, item, len(choices), about, least=least, distinct=True)


def system(card: Card | Page, about: str = "") -> Choice:
    return Choice(card.system, words.place(card), about, system_key(card.system))


def ship(hull: Hull, more: str = "") -> Choice:
    return Choice(hull.id, ship_name(hull), f"{hull.points} points. {more}".strip())


def players(seats: Iterable[Seat], who: Names) -> list[Choice]:
    return [Choice(seat, who(seat)) for seat in seats]


def race(settings: Settings, about: str = "") -> Schema:
    races = dict.fromkeys(settings.races)
    return forms.choice("Race", (Choice(each, named(each)) for each in races), about)


def kind(settings: Settings) -> Schema:
    return forms.choice(
        "Kind of ship",
        (
            Choice(each.kind, f"{kind_name(each.kind)} ({in_eu(each.points)})", words.design(each))
            for each in settings.ships
        ),
    )


def number(settings: Settings, money: int | None) -> Schema:
    """At most as many as `money` buys of the cheapest."""
    most = limits(Purchase, "number").le
    if money is not None:
        most = min(most, money // min(each.points for each in settings.ships))
    return forms.whole_number("How many", 1, most)


def purchase(settings: Settings, money: int | None) -> Schema:
    fields = {"kind": kind(settings), "number": number(settings, money)}
    return forms.group("Ships of one kind", fields)

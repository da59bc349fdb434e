"""Fields that several of this game's forms have."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any

from msgspec import Struct, inspect

from domain.games.builder import tables
from domain.games.builder.parts import Party, Resource
from domain.games.builder.state import Ship
from projections.explanations import forms
from projections.explanations.forms import Choice, Schema
from projections.games.builder import catalogue, words
from projections.games.builder.picture import fleet_key, ship_key
from projections.games.builder.view import NationView, View
from projections.narrative.phrases import Names, capital


@cache
def limits(kind: type[Struct], field: str) -> Any:
    """The bounds that an action's own type puts on a field."""
    info: Any = inspect.type_info(kind)
    found = next(each.type for each in info.fields if each.name == field)
    return found.type if isinstance(found, inspect.Metadata) else found


def whole_number(kind: type[Struct], field: str, title: str, about: str = "") -> Schema:
    bounds = limits(kind, field)
    return forms.whole_number(title, bounds.ge, bounds.le, about)


def text(kind: type[Struct], field: str, title: str, about: str = "") -> Schema:
    bounds = limits(kind, field)
    return forms.words(title, bounds.max_length, about, shortest=bounds.min_length or 0)


def tagged(kind: type[Struct], title: str, fields: Mapping[str, Schema], about: str = "") -> Schema:
    """One kind of task or order."""
    tag = forms.fixed("Kind", kind.__struct_config__.tag)
    return forms.group(title, {"type": tag, **fields}, about)


def several(title: str, one: str, choices: Iterable[Choice], about: str = "") -> Schema:
    """Any of these, each at most once."""
    choices = list(choices)
    item = forms.choice(one, choices) if choices else None
    return forms.many(title, item, len(choices), about, distinct=True)


def party(which: Party, who: Names, about: str = "") -> Choice:
    return Choice(which, words.party(which, who), about, fleet_key(which))


def seat(nations: Iterable[NationView], who: Names) -> Schema:
    return forms.choice("Nation", (party(each.seat, who) for each in nations))


def reason(kind: type[Struct]) -> Schema:
    return text(kind, "reason", "Reason", "Only those concerned are told it.")


def effect(title: str) -> Schema:
    return forms.choice(title, (Choice(k, capital(name)) for k, name in words.EFFECTS.items()))


def any_design(seen: View) -> Schema:
    design = catalogue.design_form(
        seen.catalogue, seen.catalogue.hulls, lambda hull: f"{hull.bp} BP, {hull.hp} HP."
    )
    assert design, "the printed hulls are always there"
    return design


def ship(owner: Party, which: Ship, about: str = "") -> Choice:
    damage = words.hull_points(which) if which.hp < which.hull.hp else ""
    return Choice(which.id, which.label, about or damage, ship_key(owner, which.id))


def goods(title: str, most: Callable[[Resource], int], about: str = "") -> Schema:
    amounts = {str(r): forms.whole_number(r.title(), 0, most(r)) for r in tables.RESOURCES}
    return forms.group(title, amounts, about)

"""The forms on which the referee adds hulls, weapons and technologies."""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import Final

from msgspec import Struct

from domain.games.builder import powers, tables
from domain.games.builder.definitions import CustomHull, CustomWeapon, Technology
from projections.explanations import forms
from projections.explanations.forms import Choice, Schema
from projections.explanations.types import Offer
from projections.games.builder import catalogue
from projections.games.builder.offers import fields
from projections.games.builder.view import View
from projections.narrative.quoting import named

SUBJECT: Final = "Hulls, weapons and technologies"
_PRICE: Final = {
    "metal": "Metal to build",
    "exotics": "Exotics to build",
    "turns": "Turns to build",
}
_HULL: Final = {
    "bp": "BP",
    "hp": "HP",
    "weapon_slots": "Weapon slots",
    "defence_slots": "Defence slots",
    "wing_slots": "Wing slots",
    **{str(stat): f"Added to {stat.title()}" for stat in tables.CORE_STATS},
    "storage": "Storage",
    **_PRICE,
}
_WEAPON: Final = {"dice": "Damage dice", "die": "Sides of each", "dc": "DC", "slots": "Slots"}


def _numbers(kind: type[Struct], titles: Mapping[str, str]) -> dict[str, Schema]:
    return {name: fields.whole_number(kind, name, title) for name, title in titles.items()}


def _unused(name: str, taken: list[str]) -> str:
    return next(each for n in count(1) if (each := f"{name} {n}".removesuffix(" 1")) not in taken)


def offers(seen: View) -> Iterator[Offer]:
    settings, hulls = seen.settings, seen.catalogue.hulls
    technologies = [each.name for each in settings.technologies]
    known = (Choice(each, named(each)) for each in technologies)
    needs = {"needs": forms.choice("Technology needed", [Choice(None, "None"), *known])}
    name = {"name": fields.text(CustomHull, "name", "Name")}
    kinds = (
        Choice(kind, title, catalogue.special_rules(kind))
        for kind, title in tables.HULL_NAMES.items()
    )
    like = {"like": forms.choice("Has the special rules of", kinds)}
    title = _unused("Monitor", [each.name for each in hulls])
    hull = CustomHull(title, 7, 40, weapon_slots=3, defence_slots=2, metal=170, exotics=15, turns=3)
    yield Offer(
        "define-hull",
        SUBJECT,
        powers.DefineHull(hull),
        fields={"hull": forms.group("Hull", name | _numbers(CustomHull, _HULL) | like | needs)},
        label="Define a hull",
        effect="Every nation can then build it, unless it costs nothing. Everyone is told.",
    )
    acts = (Choice(kind, kind.title()) for kind in ("laser", "missile", "railgun"))
    arms = {
        "like": forms.choice("Acts as a", acts),
        "cooldown": forms.flag("Fires every other round"),
    }
    title = _unused("Ion cannon", [each.name for each in settings.weapons])
    yield Offer(
        "define-weapon",
        SUBJECT,
        powers.DefineWeapon(CustomWeapon(title, "laser", die=8, dc=50)),
        fields={
            "weapon": forms.group("Weapon", name | _numbers(CustomWeapon, _WEAPON) | arms | needs)
        },
        label="Define a weapon",
        effect="Every nation can then fit it to new ships. Everyone is told.",
    )
    study = _numbers(Technology, {"needed": "Progress needed", "amount": "Bonus"})
    yield Offer(
        "define-technology",
        SUBJECT,
        powers.DefineTechnology(Technology(_unused("Heavy keels", technologies))),
        fields={
            "technology": forms.group(
                "Technology", name | study | {"effect": fields.effect("Bonus added to")}
            )
        },
        label="Define a technology",
        effect="Every nation can research it once. It can give a bonus, or be needed for a design.",
    )
    locked = [h for h in hulls if not h.buildable and h.name == tables.HULL_NAMES[h.kind]]
    if locked:
        which = forms.choice("Hull", (Choice(each.kind, each.name) for each in locked))
        yield Offer(
            "unlock-hull",
            SUBJECT,
            powers.UnlockHull(locked[0].kind, metal=300, exotics=40, turns=6),
            fields={"hull": which} | _numbers(powers.UnlockHull, _PRICE) | needs,
            label="Unlock a hull that cannot be built",
            effect="Every nation can then build it at your price. Everyone is told.",
        )

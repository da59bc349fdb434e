"""Hulls and modules: what each is for, and the form on which a ship is designed."""

from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import chain, cycle, islice, repeat
from typing import Final

from msgspec.structs import replace

from domain.campaign.text import counted
from domain.games.builder import tables
from domain.games.builder.catalogue import Catalogue, as_gun, bare
from domain.games.builder.definitions import CustomWeapon
from domain.games.builder.parts import (
    MAX_SHIP_NAME,
    Craft,
    Defence,
    Design,
    EcmMode,
    HullKind,
    Stats,
    Weapon,
)
from domain.games.builder.settings import Settings
from domain.games.builder.ships import can_have, stats_of
from domain.games.builder.tables import Gun, Hull
from projections.explanations import forms
from projections.explanations.forms import Choice, Schema
from projections.games.builder import words
from projections.narrative.phrases import capital
from projections.narrative.quoting import named

DEFENCES: Final[dict[Defence, str]] = {
    "shield": "Soaks up laser damage.",
    "anti_missile": f"Stops a missile or craft on {tables.ANTI_MISSILE_DC} or more.",
    "ecm": f"Gives enemy attacks {tables.ECM_SCREEN}, or jams a missile.",
    "kinetic_armor": f"Railguns and fighters do {tables.ARMOR} less.",
    "explosive_armor": f"Missiles and bombers do {tables.ARMOR} less.",
    "energy_armor": f"Lasers do {tables.ARMOR} less.",
}
ECM_MODES: Final[dict[EcmMode, str]] = {
    "screen": f"Every enemy attack roll has {tables.ECM_SCREEN}. A second screen adds nothing.",
    "jam": "Stops one missile a round.",
    "break": "Cancels one enemy ECM system, screens first.",
}
_PURPOSES: Final[dict[HullKind, str]] = {
    "colony": "Gives an action die, and is needed to trade and to claim a colony.",
    "shipyard": "Builds ships, and repairs them more cheaply.",
    "science": f"Adds {tables.SHIP_BONUS} to research rolls, and research never goes backwards.",
    "corvette": f"A Shipyard works on {tables.BERTHS_A_YARD} at once.",
    **{
        kind: f"Makes {amount} {resource} a turn, and adds {tables.SHIP_BONUS} to rolls to "
        f"harvest {resource}."
        for kind, (resource, amount) in tables.INCOME.items()
    },
}
_SPARE_DEFENCE: Final[Defence] = "shield"
_USUAL_WEAPONS: Final[tuple[Weapon, ...]] = ("railgun", "missile", "laser")


def hulls_for(catalogue: Catalogue, learned: Collection[str]) -> list[Hull]:
    return [hull for hull in catalogue.hulls if can_have(catalogue, bare(hull), learned)]


def special_rules(kind: HullKind) -> str:
    return _PURPOSES.get(kind, "")


def purpose(hull: Hull) -> str:
    stores = f"Stores {hull.storage}." if hull.storage else ""
    return f"{special_rules(hull.kind)} {stores}".strip()


def about_hull(hull: Hull, core: Stats | None) -> str:
    """With `core`, it has the stats that the hull would have in that nation's fleet."""
    rated = f", {words.stats(stats_of(hull, core))}" if core else ""
    return f"{hull.hp} HP{rated}. {purpose(hull)}".strip()


def dc(settings: Settings, gun: Gun) -> str:
    is_dodged = gun.tracks and settings.mobility == "against_the_roll"
    return f"{gun.dc} + Mobility" if is_dodged else str(gun.dc)


def damage_dice(gun: Gun) -> str:
    return f"{gun.dice if gun.dice > 1 else ''}d{gun.die}" if gun.dice else "none"


def about_weapon(settings: Settings, like: Weapon, gun: Gun) -> str:
    twice = ", twice" if like.endswith("missile") else ""
    slots = f" Takes {gun.slots} slots." if gun.slots > 1 else ""
    slow = " Fires every other round." if gun.cooldown else ""
    return f"DC {dc(settings, gun)}{twice}. Does {damage_dice(gun)} + Offense.{slots}{slow}"


def _about_craft(kind: Craft) -> str:
    craft = tables.CRAFT[kind]
    dice = f"{damage_dice(craft.gun)} + " if craft.gun.dice else ""
    return (
        f"{tables.CRAFT_A_WING} craft, each with DC {craft.gun.dc} to do {dice}"
        f"{craft.stats.offense}. Adds {craft.metal * tables.CRAFT_A_WING} metal to a build."
    )


def fitted_out(hull: Hull) -> Design:
    """With something sensible in every slot."""
    return replace(
        bare(hull),
        weapons=tuple(islice(cycle(_USUAL_WEAPONS), hull.weapon_slots)),
        defences=tuple(islice(chain(DEFENCES, repeat(_SPARE_DEFENCE)), hull.defence_slots)),
        wings=tuple(islice(cycle(tables.CRAFT), hull.wing_slots)),
    )


def example(catalogue: Catalogue, name: str) -> Design:
    return fitted_out(next(hull for hull in catalogue.hulls if hull.name == name))


def empty_slots(catalogue: Catalogue, hull: Hull, design: Design) -> int:
    return (
        max(0, hull.weapon_slots - catalogue.slots_used(design))
        + max(0, hull.defence_slots - len(design.defences))
        + max(0, hull.wing_slots - len(design.wings))
    )


def design_form(
    catalogue: Catalogue,
    hulls: Iterable[Hull],
    about: Callable[[Hull], str],
    learned: Collection[str] | None = None,
) -> Schema | None:
    """With no `learned`, every weapon can be fitted."""
    settings = catalogue.settings
    weapons = [w for w in settings.weapons if learned is None or w.needs in (None, *learned)]
    kinds = [
        forms.group(
            hull.name,
            dict(_fields(settings, hull)),
            about(hull),
            optional=dict(_extras(settings, hull, weapons)),
        )
        for hull in hulls
    ]
    return forms.either("Ship", kinds) if kinds else None


def _fields(settings: Settings, hull: Hull) -> Iterator[tuple[str, Schema]]:
    def modules(
        title: str, slots: int, usual: Iterable[str], kinds: Iterable[tuple[str, str]]
    ) -> Schema:
        if not slots:
            return forms.many(f"{title}s", None, 0)
        choices = (Choice(kind, capital(words.module(kind)), about) for kind, about in kinds)
        one = forms.choice(title, choices)
        return forms.many(f"{title}s", one, slots, f"{counted(slots, 'slot')}.") | {
            "default": list(usual)
        }

    fitting = (
        (name, about_weapon(settings, name, gun))
        for name, gun in tables.GUNS.items()
        if gun.slots <= hull.weapon_slots
    )
    usual = fitted_out(hull)
    yield "hull", forms.fixed("Hull", hull.kind)
    if usual.model:
        yield "model", forms.fixed("Model", usual.model)
    yield "weapons", modules("Weapon", hull.weapon_slots, usual.weapons, fitting)
    yield "defences", modules("Defence", hull.defence_slots, usual.defences, DEFENCES.items())
    yield (
        "wings",
        modules("Wing", hull.wing_slots, usual.wings, ((c, _about_craft(c)) for c in tables.CRAFT)),
    )


def _extras(
    settings: Settings, hull: Hull, weapons: Iterable[CustomWeapon]
) -> Iterator[tuple[str, Schema]]:
    if fitting := [
        Choice(each.name, named(each.name), about_weapon(settings, each.like, as_gun(each)))
        for each in weapons
        if each.slots <= hull.weapon_slots
    ]:
        one, about = forms.choice("Custom weapon", fitting), "They share the weapon slots."
        yield "custom_weapons", forms.many("Custom weapons", one, hull.weapon_slots, about)
    yield "name", forms.words("Ship's name", MAX_SHIP_NAME)

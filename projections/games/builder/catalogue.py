"""Hulls and modules: what each is for, and the form on which a ship is designed."""

from collections.abc import Callable, Iterable, Iterator
from itertools import cycle, islice
from typing import Final

from domain.campaign.text import counted
from domain.games.builder import tables
from domain.games.builder.parts import Craft, Defence, Design, EcmMode, HullKind, Stats, Weapon
from domain.games.builder.ships import stats_of
from domain.games.builder.tables import Gun, Hull
from projections.explanations import forms
from projections.explanations.forms import Choice, Schema
from projections.games.builder import words
from projections.narrative.phrases import capital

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
_USUAL_WEAPONS: Final[tuple[Weapon, ...]] = ("railgun", "missile", "laser")


def every_hull(titan: Hull | None) -> list[Hull]:
    return [*tables.HULLS.values(), *([titan] if titan else ())]


def purpose(hull: Hull) -> str:
    stores = f"Stores {hull.storage}." if hull.storage else ""
    return f"{_PURPOSES.get(hull.kind, '')} {stores}".strip()


def about_hull(hull: Hull, core: Stats | None) -> str:
    """With `core`, it has the stats that the hull would have in that nation's fleet."""
    rated = f", {words.stats(stats_of(hull, core))}" if core else ""
    return f"{hull.hp} HP{rated}. {purpose(hull)}".strip()


def dc(gun: Gun) -> str:
    return f"{gun.dc} + Mobility" if gun.tracks else str(gun.dc)


def damage_dice(gun: Gun) -> str:
    return f"{gun.dice if gun.dice > 1 else ''}d{gun.die}" if gun.dice else "none"


def _about_weapon(weapon: Weapon) -> str:
    gun = tables.GUNS[weapon]
    twice = ", twice" if weapon.endswith("missile") else ""
    heavy = f" Takes {gun.slots} slots, and fires every other round." if gun.slots > 1 else ""
    return f"DC {dc(gun)}{twice}. Does {damage_dice(gun)} + Offense.{heavy}"


def _about_craft(kind: Craft) -> str:
    craft = tables.CRAFT[kind]
    dice = f"{damage_dice(craft.gun)} + " if craft.gun.dice else ""
    return (
        f"{tables.CRAFT_A_WING} craft, each with DC {craft.gun.dc} to do {dice}"
        f"{craft.stats.offense}. Adds {craft.metal * tables.CRAFT_A_WING} metal to a build."
    )


def fitted_out(hull: Hull) -> Design:
    """With something sensible in every slot."""
    return Design(
        hull.kind,
        tuple(islice(cycle(_USUAL_WEAPONS), hull.weapon_slots)),
        tuple(islice(DEFENCES, hull.defence_slots)),
        tuple(islice(cycle(tables.CRAFT), hull.wing_slots)),
    )


def empty_slots(hull: Hull, design: Design) -> int:
    weapons = sum(tables.GUNS[weapon].slots for weapon in design.weapons)
    return (
        max(0, hull.weapon_slots - weapons)
        + max(0, hull.defence_slots - len(design.defences))
        + max(0, hull.wing_slots - len(design.wings))
    )


def design_form(hulls: Iterable[Hull], about: Callable[[Hull], str]) -> Schema | None:
    kinds = [forms.group(hull.name, dict(_fields(hull)), about(hull)) for hull in hulls]
    return forms.either("Ship", kinds) if kinds else None


def _fields(hull: Hull) -> Iterator[tuple[str, Schema]]:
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

    fitting = (name for name, gun in tables.GUNS.items() if gun.slots <= hull.weapon_slots)
    usual = fitted_out(hull)
    yield "hull", forms.fixed("Hull", hull.kind)
    yield (
        "weapons",
        modules(
            "Weapon", hull.weapon_slots, usual.weapons, ((w, _about_weapon(w)) for w in fitting)
        ),
    )
    yield "defences", modules("Defence", hull.defence_slots, usual.defences, DEFENCES.items())
    yield (
        "wings",
        modules("Wing", hull.wing_slots, usual.wings, ((c, _about_craft(c)) for c in tables.CRAFT)),
    )

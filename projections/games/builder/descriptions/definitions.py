"""The referee's own hulls, weapons and technologies."""

from domain.campaign.text import counted
from domain.games.builder import powers, tables
from domain.games.builder.catalogue import as_gun, as_hull
from domain.games.builder.definitions import CustomHull, CustomWeapon, Technology
from domain.games.builder.parts import Bonus, Goods
from domain.games.builder.settings import Settings
from projections.explanations.types import Caution, Description
from projections.games.builder import catalogue, words
from projections.games.builder.view import View
from projections.narrative.quoting import named


def figures(settings: Settings, thing: CustomHull | CustomWeapon | Technology) -> str:
    if isinstance(thing, Technology):
        bonus = words.bonus(Bonus(thing.name, thing.effect, thing.amount))
        return f"It takes {thing.needed} progress{f', and gives {bonus}' if thing.amount else ''}."
    if isinstance(thing, CustomWeapon):
        about = catalogue.about_weapon(settings, thing.like, as_gun(thing))
        return f"It acts as a {thing.like}. {about}{_needs(thing.needs)}"
    built = _price(thing) if as_hull(thing).buildable else "It cannot be built."
    return (
        f"It is {thing.bp} BP, with {thing.hp} HP and slots for "
        f"{counted(thing.weapon_slots, 'weapon')}, {counted(thing.defence_slots, 'defence')} and "
        f"{counted(thing.wing_slots, 'wing')}. {built}{_needs(thing.needs)}"
    )


def _price(hull: CustomHull | powers.UnlockHull) -> str:
    goods = words.goods(Goods(metal=hull.metal, exotics=hull.exotics))
    return f"Building one takes {goods} and {counted(hull.turns, 'turn')}."


def _needs(technology: str | None) -> str:
    return f" It needs the technology {named(technology)}." if technology else ""


def define(seen: View, power: powers.Definition) -> Description:
    thing: CustomHull | CustomWeapon | Technology
    match power:
        case powers.UnlockHull():
            bought = " A new nation cannot then buy one either." if power.needs else ""
            effect = f"{_price(power)}{_needs(power.needs)}{bought} Everyone is told."
            return Description(f"Unlock the {tables.HULL_NAMES[power.hull]}", effect, "the-referee")
        case powers.DefineHull(thing):
            kind, taken = "hull", [each.name for each in seen.catalogue.hulls]
        case powers.DefineWeapon(thing):
            kind, taken = "weapon", [each.name for each in seen.settings.weapons]
        case powers.DefineTechnology(thing):
            kind, taken = "technology", [each.name for each in seen.settings.technologies]
    replaces = Caution("replaces_definition", f"This replaces the {kind} of that name.", kind)
    return Description(
        f"Define the {kind} {named(thing.name)}",
        f"{figures(seen.settings, thing)} Everyone is told.",
        "the-referee",
        warnings=[replaces] * (thing.name in taken),
    )

"""What is legal, but probably unmeant."""

from collections.abc import Iterator
from typing import Final

from domain.campaign.ruleset.play import Pass
from domain.campaign.text import counted, listed
from domain.games.lightyear import actions as act
from domain.games.lightyear import costs, tables
from domain.games.lightyear.combat import may_attack
from domain.games.lightyear.state import RESOURCES, Goods, ShipTechnology, ShipType
from projections.explanations.types import Caution
from projections.games.lightyear import lookups as find
from projections.games.lightyear.view import View
from projections.games.lightyear.wording import chance_to_hit, rating

_ESSENTIALS: Final[dict[ShipType, tuple[ShipTechnology, ...]]] = {
    "hauler": ("cargo", "loading"),
    "light_fighter": ("weapon",),
    "heavy_fighter": ("weapon",),
    "assault_ship": ("bombardment",),
}


def cautions(seen: View, action: act.Action) -> Iterator[Caution]:
    match action:
        case Pass() if seen.you in seen.awaiting and seen.actions_left:
            unused = counted(seen.actions_left, "action")
            yield Caution("unused_actions", f"You still have {unused}, which you cannot save.")
        case act.ChooseHome():
            yield from _split(seen, Goods(action.ore, action.crystal))
        case act.Move():
            yield from _departure(seen, action)
        case act.Transfer(partner=None):
            yield from _unloading(seen, action)
        case act.BuildShip():
            yield from _building(seen, action)
        case act.Upgrade():
            yield from _fitting(seen, action)
        case act.Research(technology="stellar_dominance"):
            if not seen.settings.technological_victory:
                detail = "The technological victory is off, so Stellar Dominance does nothing."
                yield Caution("no_gain", detail, "technology")
        case act.Bombard():
            yield from _bombarding(seen, action)


def _split(seen: View, goods: Goods) -> Iterator[Caution]:
    for resource in RESOURCES:
        if not goods[resource] and costs.ship(seen.settings, "scout")[resource]:
            detail = f"With no {resource.title()}, you can build no ship until you have mined some."
            yield Caution("one_resource", detail, resource)


def _departure(seen: View, action: act.Move) -> Iterator[Caution]:
    ship = find.token_of(seen, seen.you, action.ship)
    planet = find.planet_at(seen, ship.cell) if ship else None
    if not (ship and ship.sheet and planet and planet.owner == seen.you):
        return
    name, levels = tables.ship_name(ship.id), ship.sheet.levels
    if ship.kind == "colony_ship" and not ship.sheet.colonists:
        yield Caution("no_colonists", f"{name} is leaving without colonists.", "ship")
    missing = [tables.TECHNOLOGY_NAMES[t] for t in _ESSENTIALS.get(ship.kind, ()) if not levels[t]]
    if missing and find.is_own_shipyard(seen, planet):
        detail = f"{name} is leaving the Shipyard without {listed(missing, 'or')}."
        yield Caution("not_fitted", detail, "ship")


def _unloading(seen: View, action: act.Transfer) -> Iterator[Caution]:
    ship = find.token_of(seen, seen.you, action.ship)
    planet = find.planet_at(seen, ship.cell) if ship else None
    if planet and planet.owner is None and min(action.ore, action.crystal) < 0:
        detail = f"{planet.label} is not yours, so anyone can take what you leave there."
        yield Caution("unguarded_goods", detail, "ore" if action.ore < 0 else "crystal")


def _building(seen: View, action: act.BuildShip) -> Iterator[Caution]:
    planet, needed = find.planet_numbered(seen, action.planet), _ESSENTIALS.get(action.kind, ())
    if planet is None:
        return
    left = planet.goods.crystal - costs.ship(seen.settings, action.kind).crystal
    if 0 <= left < len(needed) * costs.level(seen.settings, 1).crystal:
        names = listed([tables.TECHNOLOGY_NAMES[each] for each in needed])
        detail = f"{planet.label} will be left with too little Crystal to fit {names}."
        yield Caution("cannot_fit", detail, "kind")


def _fitting(seen: View, action: act.Upgrade) -> Iterator[Caution]:
    ship, faction = find.token_of(seen, seen.you, action.ship), find.faction_of(seen, seen.you)
    if not (ship and ship.sheet and faction and faction.technologies):
        return
    technology, fitted = action.technology, ship.sheet.levels[action.technology]
    if technology not in tables.fittings(ship.kind) or action.level <= fitted:
        return
    if technology == "weapon" and not may_attack(seen.settings, ship.kind):
        yield Caution("no_gain", "Scouts cannot attack in this campaign.", "technology")
        return
    now, then = (rating(ship.kind, technology, level) for level in (fitted, action.level))
    if now == then:
        detail = f"{tables.ship_name(ship.id)} already has {now}, and this level gives no more."
        yield Caution("no_gain", detail, "level")
    planet = find.planet_at(seen, ship.cell)
    best = min(
        faction.technologies[technology],
        costs.highest_level(seen.settings, planet.goods.crystal if planet else 0),
    )
    if best > action.level and rating(ship.kind, technology, best) != then:
        detail = f"You could fit level {best} now. Fitting it later costs its whole price too."
        yield Caution("lower_level", detail, "level")


def _bombarding(seen: View, action: act.Bombard) -> Iterator[Caution]:
    ship = find.token_of(seen, seen.you, action.ship)
    if ship and ship.sheet and ship.kind == "assault_ship" and not ship.sheet.levels.bombardment:
        detail = (
            f"{tables.ship_name(ship.id)} has no Bombardment Effectiveness, so its chance to hit "
            f"is only {chance_to_hit(0)}."
        )
        yield Caution("not_fitted", detail, "ship")

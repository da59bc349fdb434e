"""Any action in words, with its price. Whether it is allowed is for the rules to say."""

from dataclasses import replace
from typing import Final, assert_never

from domain.campaign.ruleset.play import Pass, Resign
from domain.campaign.text import counted, listed
from domain.games.lightyear import actions as act
from domain.games.lightyear import costs, tables
from domain.games.lightyear.board import on_map
from domain.games.lightyear.corrections import Correct
from domain.games.lightyear.guards import in_words
from domain.games.lightyear.setup import free_symbol, usual_home
from domain.games.lightyear.state import (
    RESOURCES,
    Facility,
    Goods,
    ShipTechnology,
    ShipType,
    Technologies,
)
from domain.games.lightyear.tables import FACILITY_NAMES, TECHNOLOGY_NAMES, ship_name
from domain.geometry.hexes import Hex
from projections.explanations.types import Description
from projections.games.lightyear import lookups as find
from projections.games.lightyear import wording
from projections.games.lightyear.cautions import cautions
from projections.games.lightyear.corrections import describe_correction
from projections.games.lightyear.view import View
from projections.narrative.phrases import Names
from projections.narrative.quoting import quoted

_NEW_SHIPS: Final[dict[ShipType, str]] = {
    "scout": "It can explore at once, but mines nothing until you fit Cargo and Loading.",
    "light_fighter": "It is fast, but cannot attack until you fit Weapon Power.",
    "hauler": "It carries nothing until you fit Cargo and Loading.",
    "heavy_fighter": "It takes the best shields, but cannot attack until you fit Weapon Power.",
    "colony_ship": "Take colonists aboard, and land them on an unpopulated planet to own it.",
    "assault_ship": "It bombards planets, but seldom hits until you fit Bombardment Effectiveness.",
}
_TYPICAL_SHIPS: Final[dict[ShipTechnology, ShipType]] = {
    "warp": "hauler",
    "cargo": "hauler",
    "loading": "hauler",
    "weapon": "heavy_fighter",
    "shield_capacity": "heavy_fighter",
    "shield_regeneration": "heavy_fighter",
    "bombardment": "assault_ship",
}
_NEW_FACILITIES: Final[dict[Facility, str]] = {
    "shipyard": "You can then build, upgrade and repair ships at Planet {}.",
    "research_facility": "You can then research with the Crystal on Planet {}.",
}


def describe(seen: View, action: act.Action, who: Names) -> Description:
    return replace(_describe(seen, action, who), warnings=list(cautions(seen, action)))


def _describe(seen: View, action: act.Action, who: Names) -> Description:
    match action:
        case Pass():
            return _pass(seen)
        case Resign():
            return _resign(seen, who)
        case act.ChooseHome():
            return Description(f"Settle at {action.planet}", _home(action), "set-up")
        case act.Move():
            return _move(seen, action)
        case act.Mine():
            return _mine(seen, action)
        case act.Transfer():
            return _transfer(seen, action)
        case act.BuildShip():
            label, cost = (
                f"Build {tables.a_ship(action.kind)}",
                costs.ship(seen.settings, action.kind),
            )
            return Description(label, _NEW_SHIPS[action.kind], "shipyards", _price(cost))
        case act.Repair():
            return _repair(seen, action)
        case act.Upgrade():
            return _upgrade(seen, action)
        case act.BuildFacility():
            label = f"Build a {FACILITY_NAMES[action.facility]}"
            effect = _NEW_FACILITIES[action.facility].format(action.planet)
            return Description(label, effect, "colonies", _price(costs.facility(seen.settings)))
        case act.BuildMonument():
            is_on = seen.settings.industrial_victory
            effect = "You win at once." if is_on else "It wins only with the industrial victory."
            cost = costs.monument(seen.settings)
            return Description("Build the Victory Monument", effect, "winning", _price(cost))
        case act.Research():
            return _research(seen, action)
        case act.Populate():
            label = f"Take colonists aboard {ship_name(action.ship)}"
            effect = "They can settle one unpopulated planet. Your own planet loses nothing."
            return Description(label, effect, "colonies")
        case act.Colonize():
            label = f"Land colonists from {ship_name(action.ship)}"
            effect = "The planet under it becomes yours, with its goods. You keep the ship."
            return Description(label, effect, "colonies")
        case act.RegenerateShields():
            return _recharge(seen, action)
        case act.Attack():
            return _attack(seen, action, who)
        case act.Bombard():
            return _bombard(seen, action, who)
        case Correct():
            return describe_correction(action, who)
        case _:
            assert_never(action)


def _price(cost: Goods) -> dict[str, int]:
    return {each: cost[each] for each in RESOURCES if cost[each] > 0}


def _pass(seen: View) -> Description:
    faction = find.faction_of(seen, seen.you)
    if faction and faction.home is None and faction.star_choices:
        symbol = free_symbol(faction.seat, [each.symbol for each in seen.factions])
        home = usual_home(seen.settings, symbol, faction.star_choices[0])
        effect = f"You settle at {home.planet}. {_home(home)}"
        return Description("Take the default home", effect, "set-up")
    idle = counted(seen.settings.draw_rounds, "round")
    effect = f"Unused actions are lost. If everyone only passes for {idle}, the game is a draw."
    return Description("End your turn", effect, "turns")


def _resign(seen: View, who: Names) -> Description:
    effect = "You leave for good, and lose your ships, facilities and planets."
    rivals = [each.seat for each in seen.factions if not each.out and each.seat != seen.you]
    if len(rivals) == 1:
        effect += f" {who(rivals[0])} wins."
    return Description("Resign", effect, "winning")


def _home(home: act.ChooseHome) -> str:
    return (
        f"You play as {quoted(home.symbol)}, and start with {home.ore} Ore, {home.crystal} "
        "Crystal, a Shipyard, a Research Facility and a Scout."
    )


def destination(seen: View, cell: Hex) -> str:
    """What a ship would find there, in sentences."""
    terrain, planet = find.terrain_at(seen, cell), find.planet_at(seen, cell)
    if not on_map(seen.settings, cell):
        return "That is off the map."
    if terrain is None:
        return wording.prospects(beside_a_star=find.is_beside_a_star(seen, cell))
    if planet:
        holds = f"{planet.label} holds {in_words(planet.goods) or 'nothing'}"
        if find.is_own_shipyard(seen, planet):
            return f"{holds}. A ship there can be refitted, but blocks the Shipyard."
        return f"{holds}, and is unpopulated." if planet.owner is None else f"{holds}."
    if resource := tables.FIELD_YIELDS.get(terrain):
        return f"A ship there can mine {resource.title()}."
    return f"That is {wording.FINDS[terrain]}."


def _move(seen: View, action: act.Move) -> Description:
    name, there = ship_name(action.ship), destination(seen, action.to)
    is_new = on_map(seen.settings, action.to) and not find.terrain_at(seen, action.to)
    if is_new and tables.kind_of(action.ship) == "scout":
        return Description(f"Explore {action.to} with {name}", there, "exploring")
    return Description(f"Move {name} to {action.to}", there, "moving")


def _mine(seen: View, action: act.Mine) -> Description:
    sheet, cap = find.sheet_of(seen, seen.you, action.ship), "its loading rate and its free hold"
    if sheet and sheet.ratings.loading and sheet.ratings.hold > sheet.goods.total:
        cap = wording.mining_cap(sheet.ratings.loading, sheet.ratings.hold - sheet.goods.total)
    effect = (
        f"It gains the roll of a d{tables.DIE}, capped by {cap}. "
        f"A roll of {tables.DEPLETING_ROLL} also uses the field up."
    )
    return Description(f"Mine with {ship_name(action.ship)}", effect, "mining")


def _transfer(seen: View, action: act.Transfer) -> Description:
    name, ship = ship_name(action.ship), find.token_of(seen, seen.you, action.ship)
    planet = find.planet_at(seen, ship.cell) if ship else None
    other = ship_name(action.partner) if action.partner else planet.label if planet else "a planet"
    loaded = in_words(Goods(max(action.ore, 0), max(action.crystal, 0)))
    unloaded = in_words(Goods(max(-action.ore, 0), max(-action.crystal, 0)))
    if loaded and unloaded:
        label = f"Swap {unloaded} on {name} for {loaded} from {other}"
    elif unloaded:
        label = f"Unload {unloaded} from {name} to {other}"
    else:
        label = f"Load {loaded or 'nothing'} from {other} onto {name}"
    effect = "Only goods on a planet of yours can be spent."
    if ship and ship.sheet:
        held, hold = ship.sheet.goods, ship.sheet.ratings.hold
        after = Goods(held.ore + action.ore, held.crystal + action.crystal)
        if min(after.ore, after.crystal) >= 0 and 0 < hold >= after.total:
            effect = f"{name} then carries {in_words(after) or 'nothing'}, in a hold of {hold}."
    return Description(label, effect, "carrying-goods")


def _repair(seen: View, action: act.Repair) -> Description:
    label = f"Repair {ship_name(action.ship)} to {counted(action.hull, 'hull point')}"
    ship = find.token_of(seen, seen.you, action.ship)
    if not (ship and ship.sheet):
        return Description(label, "Each hull point costs Ore.", "shipyards")
    effect = (
        f"It has {ship.sheet.hull} now, and can have {ship.sheet.ratings.max_hull}. "
        f"Each point costs {in_words(costs.repair(seen.settings, ship.kind, 1))}."
    )
    cost = costs.repair(seen.settings, ship.kind, action.hull - ship.sheet.hull)
    return Description(label, effect, "shipyards", _price(cost))


def _upgrade(seen: View, action: act.Upgrade) -> Description:
    technology, ship = action.technology, find.token_of(seen, seen.you, action.ship)
    label = f"Fit {TECHNOLOGY_NAMES[technology]} {action.level} to {ship_name(action.ship)}"
    effect = f"It sets {wording.PURPOSES[technology]}."
    if ship and ship.sheet and technology in tables.fittings(ship.kind):
        fitted = ship.sheet.levels[technology]
        old, new = (wording.rating(ship.kind, technology, each) for each in (fitted, action.level))
        effect = f"It gives {new}."
        if fitted and old == new:
            effect += f" On this type of ship, that is no more than level {fitted} gives."
        elif fitted:
            effect += f" With level {fitted} it has {old}."
    return Description(label, effect, "shipyards", _price(costs.level(seen.settings, action.level)))


def _research(seen: View, action: act.Research) -> Description:
    faction, technology = find.faction_of(seen, seen.you), action.technology
    known = faction.technologies if faction and faction.technologies else Technologies()
    level = known[technology] + 1
    if technology == "command":
        effect = f"From your next turn you have {counted(level, 'action')} a turn."
    elif technology != "stellar_dominance":
        kind = _TYPICAL_SHIPS[technology]
        effect = (
            f"It sets {wording.PURPOSES[technology]}. Once fitted at a Shipyard, it gives "
            f"{tables.a_ship(kind)} {wording.rating(kind, technology, level)}."
        )
    elif not seen.settings.technological_victory:
        effect = "It has no effect in this campaign."
    elif level < seen.settings.dominance_to_win:
        last = seen.settings.dominance_to_win
        price = costs.research(seen.settings, level, last)
        effect = f"Level {last} wins, for {price} Crystal after this. It has no other effect."
    else:
        effect = "You win at once."
    label = f"Research {TECHNOLOGY_NAMES[technology]} {level}"
    return Description(label, effect, "research", _price(costs.level(seen.settings, level)))


def _recharge(seen: View, action: act.RegenerateShields) -> Description:
    sheet = find.sheet_of(seen, seen.you, action.ship)
    effect = "Each shield charge stops 1 damage."
    if sheet and sheet.ratings.max_shields:
        gain, most = counted(sheet.ratings.regeneration, "charge"), sheet.ratings.max_shields
        effect = f"It has {sheet.shields} of {most}, and regains up to {gain}. {effect}"
    return Description(f"Recharge the shields of {ship_name(action.ship)}", effect, "combat")


def _attack(seen: View, action: act.Attack, who: Names) -> Description:
    target = f"{who.of(action.target_seat)} {ship_name(action.target)}"
    sheet = find.sheet_of(seen, seen.you, action.ship)
    limit = f" of {sheet.ratings.damage}" if sheet and sheet.ratings.damage else ""
    effect = f"It deals the roll of a d{tables.DIE}, capped by its damage limit{limit}."
    if theirs := find.sheet_of(seen, action.target_seat, action.target):
        left = [counted(theirs.shields, "shield charge"), counted(theirs.hull, "hull point")]
        effect += f" The target has {listed(left)}."
    if kind := tables.kind_of(action.target):
        points = counted(tables.DESIGNS[kind].weight.military_points, "military point")
        effect += f" Destroying the target scores {points}."
    return Description(f"Attack {target} with {ship_name(action.ship)}", effect, "combat")


def _bombard(seen: View, action: act.Bombard, who: Names) -> Description:
    aim, sheet = wording.aim(action.facility), find.sheet_of(seen, seen.you, action.ship)
    points = tables.FACILITY_POINTS if action.facility else tables.DEPOPULATION_POINTS
    effect = f"A hit destroys {aim} and scores {counted(points, 'military point')}."
    if sheet:
        level = sheet.levels.bombardment
        needs = f"{tables.bombardment_needs(level)} on a d{tables.DIE}"
        effect = f"It needs {needs} ({wording.chance_to_hit(level)}). {effect}"
    for faction in seen.factions:
        if faction.home == action.planet and not (action.facility or faction.out):
            effect += f" It also puts {who(faction.seat)} out of the game."
    label = f"Bombard {aim} of Planet {action.planet} with {ship_name(action.ship)}"
    return Description(label, effect, "bombardment")

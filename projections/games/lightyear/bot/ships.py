"""Where the bot's ships go, and what they do there."""

from collections.abc import Iterable, Iterator
from typing import Final

from domain.games.lightyear import actions as act
from domain.games.lightyear import tables
from domain.games.lightyear.state import Resource
from domain.geometry.hexes import Hex, neighbours
from projections.bots.advice import Advice
from projections.games.lightyear.bot import economy
from projections.games.lightyear.bot.economy import Ideas
from projections.games.lightyear.bot.fighting import within_reach
from projections.games.lightyear.bot.navigation import close_with, go_home, head_for, keep_clear
from projections.games.lightyear.bot.plan import Plan
from projections.games.lightyear.chart import OwnShip
from projections.games.lightyear.wording import RESOURCE_NAMES

FIELDS_IN_HAND: Final = 2
"""Exploring can wait while this many fields of each needed kind are known."""
REMOTENESS: Final = 0.4
BARRENNESS: Final = 2.5
"""These two are in turns of a Scout's time."""


def _because(why: str, moves: Iterable[act.Action]) -> Ideas:
    """The reason is about the ship that moves, which may only be making way."""
    return (Advice(move, why) for move in moves)


def voyages(plan: Plan, *, docked: bool) -> Ideas:
    """The ship at home leaves last, once it has unloaded and been fitted."""
    for ship in sorted(plan.chart.fleet, key=lambda each: each.kind != "hauler"):
        if (ship == plan.docked) == docked:
            yield from _orders(plan, ship)
    if docked and (ship_at_home := plan.docked):
        why = f"{tables.ship_name(ship_at_home.id)} leaves the Shipyard free for other ships."
        yield from _because(why, keep_clear(plan, ship_at_home))


def _orders(plan: Plan, ship: OwnShip) -> Ideas:
    name = tables.ship_name(ship.id)
    if ship.kind == "colony_ship":
        yield from _settle(plan, ship)
    if ship.sheet.moved:
        return
    if economy.awaits_a_refit(plan, ship) and (ship.kind != "hauler" or not _can_mine(ship)):
        yield from _because(f"{name} can be refitted at your Shipyard.", go_home(plan, ship))
    elif _is_miner(plan, ship):
        yield from _haul(plan, ship)
    if ship.kind == "scout":
        yield from _scout(plan, ship)
    elif ship.kind not in ("hauler", "colony_ship"):
        yield from _patrol(plan, ship)


def _can_mine(ship: OwnShip) -> bool:
    return bool(ship.sheet.ratings.loading and ship.sheet.ratings.hold)


def _is_miner(plan: Plan, ship: OwnShip) -> bool:
    """Scouts do the mining until a Hauler can."""
    if ship.kind == "scout" and not ship.sheet.goods.total:
        return _can_mine(ship) and not any(map(_can_mine, plan.ships("hauler")))
    return ship.kind in ("scout", "hauler") and _can_mine(ship)


def _free_fields(plan: Plan, resource: Resource) -> set[Hex]:
    return plan.fields[resource] - plan.chart.occupied


def _worth_mining(plan: Plan, ship: OwnShip) -> list[Resource]:
    """A Scout's time is better spent on exploring than on what is needed only later."""
    return plan.shortages[: None if ship.kind == "hauler" or plan.lacks_a_defence else 1]


def _digs(plan: Plan, ship: OwnShip) -> bool:
    underfoot = tables.FIELD_YIELDS.get(plan.chart.terrain[ship.cell])
    if not (ship.room and underfoot and underfoot in _worth_mining(plan, ship)):
        return False
    first = plan.shortages[0]
    if underfoot == first or ship.sheet.goods[underfoot]:
        return True
    return not plan.chart.route(ship, _free_fields(plan, first).__contains__)


def mining(plan: Plan) -> Ideas:
    for ship in sorted(plan.chart.fleet, key=lambda each: each.room):
        if _is_miner(plan, ship) and _digs(plan, ship):
            goods = RESOURCE_NAMES[tables.FIELD_YIELDS[plan.chart.terrain[ship.cell]]]
            why = f"You need {goods}, and {tables.ship_name(ship.id)} has room for {ship.room}."
            yield Advice(act.Mine(ship.id), why)


def _haul(plan: Plan, ship: OwnShip) -> Ideas:
    name, goods, planet = (
        tables.ship_name(ship.id),
        ship.sheet.goods,
        plan.chart.planets.get(ship.cell),
    )
    labs = {p.cell for p in plan.chart.own_planets if economy.takes_crystal(plan, p)}
    if _digs(plan, ship) or (planet and planet.cell in labs and goods.crystal):
        return
    if goods.total * 2 < ship.sheet.ratings.hold:
        for resource in _worth_mining(plan, ship):
            if fields := _free_fields(plan, resource):
                why = f"You need {RESOURCE_NAMES[resource]}, so {name} makes for a field of it."
                yield from _because(why, head_for(plan, ship, fields.__contains__))
    if goods.total:
        why = f"{name} brings its goods to a planet, where they can be spent."
        if labs - {plan.home.cell} and not goods.ore:
            yield from _because(why, head_for(plan, ship, labs.__contains__))
        yield from _because(why, go_home(plan, ship))


def _scout(plan: Plan, ship: OwnShip) -> Ideas:
    if _is_miner(plan, ship) and _digs(plan, ship):
        return
    if plan.aim == "war" and plan.ships("light_fighter", "assault_ship") and plan.enemy_homes:
        target = min(plan.enemy_homes.values(), key=ship.cell.distance)
        why = "Warships cannot cross unexplored cells, so a Scout opens the way to a rival's home."
        yield from _because(why, _blaze_a_trail(plan, ship, target))
    if any(len(plan.fields[each]) < FIELDS_IN_HAND for each in plan.shortages):
        yield from _explore(plan, ship)


def _explore(plan: Plan, scout: OwnShip) -> Ideas:
    chart, home = plan.chart, plan.home.cell
    barren = {cell for star in chart.view.map.stars for cell in neighbours(star)}
    frontier = chart.frontier(scout)

    def cost(cell: Hex) -> float:
        """Only planets are found beside a star."""
        return frontier[cell] + REMOTENESS * cell.distance(home) + BARRENNESS * (cell in barren)

    if frontier:
        cell = min(frontier, key=cost)
        why = "Asteroid fields lie away from stars, and the nearer to home they are, the better."
        if cell in barren:
            why = "Exploring beside a star opens more of the map, and may find a planet."
        yield from _because(why, head_for(plan, scout, cell.__eq__))


def _blaze_a_trail(plan: Plan, scout: OwnShip, target: Hex) -> Iterator[act.Move]:
    """Explore towards an enemy home until a warship could get there."""
    frontier = plan.chart.frontier(scout)
    if frontier and not any(cell in plan.joined for cell in neighbours(target)):
        yield from head_for(plan, scout, min(frontier, key=target.distance).__eq__)


def _settle(plan: Plan, ship: OwnShip) -> Ideas:
    site, planet = plan.colony_site, plan.chart.planets.get(ship.cell)
    if ship.sheet.colonists and planet and planet.owner is None:
        yield Advice(act.Colonize(ship.id), f"{planet.label} is free, and near to some Crystal.")
    elif ship.sheet.colonists and site:
        why = f"{tables.ship_name(ship.id)} takes its colonists to {site.label}."
        yield from _because(why, head_for(plan, ship, site.cell.__eq__))
    elif planet and not ship.sheet.goods.total:
        why = f"{tables.ship_name(ship.id)} makes room on {planet.label} for your Haulers."
        yield from _because(why, keep_clear(plan, ship))


def _guard(plan: Plan, ship: OwnShip) -> Ideas:
    why = f"{tables.ship_name(ship.id)} goes to meet a rival's ship, which is near your home."
    yield from _because(why, close_with(plan, ship, [each.cell for each in plan.intruders]))


def _patrol(plan: Plan, ship: OwnShip) -> Ideas:
    name, home = tables.ship_name(ship.id), plan.home.cell
    if ship.kind == "assault_ship":
        why = f"{name} makes for a rival's home, to bombard it."
        yield from _because(why, close_with(plan, ship, list(plan.enemy_homes.values())))
    elif not ship.sheet.ratings.damage:
        return
    elif plan.intruders:
        yield from _guard(plan, ship)
    elif ship.kind == "light_fighter":
        prey = [each.cell for each in plan.chart.enemies if each.kind == "hauler"]
        why = f"{name} hunts a rival's ships, since a faction without Haulers cannot grow."
        yield from _because(
            why, close_with(plan, ship, prey or [e.cell for e in plan.chart.enemies])
        )
    elif ship.cell.distance(home) > 3:
        moves = head_for(plan, ship, lambda cell: cell.distance(home) <= 3)
        yield from _because(f"{name} goes back to guard your home.", moves)


def spare_actions(plan: Plan) -> Ideas:
    for ship in plan.chart.fleet:
        sheet, name = ship.sheet, tables.ship_name(ship.id)
        if sheet.ratings.regeneration and sheet.shields < sheet.ratings.max_shields:
            why = f"{name} has room for more shield charges, and you have an action to spare."
            yield Advice(act.RegenerateShields(ship.id), why)
    for strike in within_reach(plan.chart) if plan.style.starts_fights else ():
        if isinstance(strike.first, act.Attack):
            yield strike.advice
    for ship in plan.chart.fleet:
        is_busy = _is_miner(plan, ship) and (ship.sheet.goods.total or _digs(plan, ship))
        if ship.kind == "scout" and not is_busy and not ship.sheet.moved:
            yield from _explore(plan, ship)
        if not is_busy and not ship.sheet.moved:
            why = f"{tables.ship_name(ship.id)} keeps out of your Haulers' way."
            yield from _because(why, keep_clear(plan, ship))

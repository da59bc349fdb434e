"""What the bot's ships do."""

from collections.abc import Iterator

from domain.games.lightyear import actions as act
from domain.games.lightyear import tables
from domain.games.lightyear.state import Resource
from domain.geometry.hexes import Hex, neighbours
from projections.games.lightyear.bot.navigation import close_with, go_home, head_for, keep_clear
from projections.games.lightyear.bot.plan import WARSHIPS, Plan
from projections.games.lightyear.chart import OwnShip
from projections.games.lightyear.legal import shots

FIELDS_IN_HAND = 2
"""Scouts rest while this many fields of each needed kind are known."""


def open_fire(plan: Plan) -> Iterator[act.Action]:
    at_war = plan.aim == "war"
    raiders = {(raider.seat, raider.id) for raider in plan.raiders}
    for ship in plan.chart.fleet:
        for shot in sorted(shots(plan.chart, ship), key=lambda s: isinstance(s, act.Attack)):
            defends = isinstance(shot, act.Attack) and (shot.target_seat, shot.target) in raiders
            if defends or (ship.kind in WARSHIPS and (at_war or isinstance(shot, act.Bombard))):
                yield shot


def skirmish(plan: Plan) -> Iterator[act.Action]:
    """Spare actions go on any enemy alongside, which also clears a blocked lane."""
    for ship in plan.chart.fleet:
        yield from shots(plan.chart, ship)


def intercept(plan: Plan) -> Iterator[act.Action]:
    for ship in plan.ships("light_fighter", "heavy_fighter"):
        if plan.raiders and ship.sheet.ratings.damage:
            yield from close_with(plan, ship, [raider.cell for raider in plan.raiders])


def sail(plan: Plan) -> Iterator[act.Action]:
    """Moves come before mining: a ship has one move a turn, but can mine with every action."""
    digging: list[act.Action] = []
    for ship in sorted(plan.chart.fleet, key=lambda ship: ship != plan.docked):
        order = next(_orders(plan, ship), None)
        if order is None and ship == plan.docked:
            order = next(keep_clear(plan, ship), None)
        if isinstance(order, act.Mine | act.RegenerateShields):
            digging.insert(0 if ship.kind == "hauler" else len(digging), order)
        elif order:
            yield order
    yield from digging


def _orders(plan: Plan, ship: OwnShip) -> Iterator[act.Action]:
    match ship.kind:
        case "hauler":
            return _haul(plan, ship)
        case "scout":
            return _scout(plan, ship)
        case "colony_ship":
            return _settle(plan, ship)
        case _:
            return _fight(plan, ship)


def _fields(plan: Plan, resource: Resource) -> set[Hex]:
    return plan.fields[resource] - plan.chart.occupied


def _haul(plan: Plan, ship: OwnShip) -> Iterator[act.Action]:
    ratings = ship.sheet.ratings
    if not (ratings.loading and ratings.hold):
        if any(level <= plan.affordable_level for _, level in plan.refits(ship)):
            yield from go_home(plan, ship)
        return
    underfoot = tables.FIELD_YIELDS.get(plan.chart.terrain[ship.cell])
    if ship.room and underfoot in plan.shortages:
        yield act.Mine(ship.id)
    if ship.sheet.goods.total * 2 < ratings.hold:
        for resource in plan.shortages:
            if fields := _fields(plan, resource):
                yield from head_for(plan, ship, fields.__contains__)
    if ship.sheet.goods.total:
        yield from go_home(plan, ship)


def _scout(plan: Plan, ship: OwnShip) -> Iterator[act.Action]:
    """Scouts do the mining until a Hauler can."""
    hauled = any(s.sheet.ratings.loading and s.sheet.ratings.hold for s in plan.ships("hauler"))
    if ship.sheet.goods.total or not hauled:
        yield from _haul(plan, ship)
    chart = plan.chart
    if hauled:
        # More open space round the dock means fewer queues.
        yield from head_for(
            plan, ship, set(neighbours(plan.home.cell)).difference(chart.terrain).__contains__
        )
    if plan.aim == "war" and hauled and (homes := _enemy_homes(plan)):
        yield from _blaze_a_trail(plan, ship, min(homes, key=ship.cell.distance))
    if not hauled or any(len(_fields(plan, each)) < FIELDS_IN_HAND for each in plan.shortages):
        # Only planets are found beside a star, so those cells come second.
        barren = {cell for star in chart.view.map.stars for cell in neighbours(star)}
        yield from head_for(plan, ship, lambda c: c not in chart.terrain and c not in barren)
        yield from head_for(plan, ship, lambda c: c not in chart.terrain)
    yield from keep_clear(plan, ship)


def _enemy_homes(plan: Plan) -> list[Hex]:
    homes = {faction.home for faction in plan.chart.view.factions}
    return [planet.cell for planet in plan.chart.enemy_planets if planet.id in homes]


def _blaze_a_trail(plan: Plan, scout: OwnShip, target: Hex) -> Iterator[act.Move]:
    """Explore towards an enemy home until a warship could get there."""
    chart = plan.chart
    if scout.sheet.moved:
        return
    frontier: list[Hex] = []

    def reaches(cell: Hex) -> bool:
        if cell not in chart.terrain:
            frontier.append(cell)
            return False
        return cell.distance(target) == 1

    arrived = scout.cell.distance(target) == 1 or chart.route(scout, reaches, past_ships=True)
    if frontier and not arrived:
        nearest = min(cell.distance(target) for cell in frontier)
        ahead = {cell for cell in frontier if cell.distance(target) == nearest}
        yield from head_for(plan, scout, ahead.__contains__)


def _settle(plan: Plan, ship: OwnShip) -> Iterator[act.Action]:
    if not ship.sheet.colonists:
        return
    free = {planet.cell for planet in plan.chart.view.planets if planet.owner is None}
    if ship.cell in free:
        yield act.Colonize(ship.id)
    if free:
        yield from head_for(plan, ship, free.__contains__)
    yield from keep_clear(plan, ship)


def _fight(plan: Plan, ship: OwnShip) -> Iterator[act.Action]:
    sheet, chart = ship.sheet, plan.chart
    if ship.kind == "assault_ship":
        yield from close_with(plan, ship, _enemy_homes(plan))
    if sheet.ratings.regeneration and sheet.shields < sheet.ratings.max_shields:
        yield act.RegenerateShields(ship.id)
    if not sheet.ratings.damage and plan.affordable_level >= chart.technologies.weapon:
        yield from go_home(plan, ship)
    guard = next(iter(plan.ships("heavy_fighter")), None)
    if plan.aim == "war" and ship != guard and sheet.ratings.damage:
        yield from close_with(plan, ship, [enemy.cell for enemy in chart.enemies])
    elif ship.cell.distance(plan.home.cell) > 3:
        yield from head_for(plan, ship, lambda cell: cell.distance(plan.home.cell) <= 3)
    yield from keep_clear(plan, ship)

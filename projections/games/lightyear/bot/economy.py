"""What the bot does at its home planet."""

from collections.abc import Iterator

from domain.games.lightyear import actions as act
from domain.games.lightyear import costs, tables
from projections.games.lightyear.bot.plan import HULLS, Learn, Plan
from projections.games.lightyear.legal import affords


def serve_the_dock(plan: Plan) -> Iterator[act.Action]:
    """Unload the ship at home, and fit it out before it leaves."""
    ship, home = plan.docked, plan.home
    if ship is None:
        return
    sheet = ship.sheet
    crystal = min(sheet.goods.crystal, sheet.ratings.loading)
    ore = min(sheet.goods.ore, sheet.ratings.loading - crystal)
    if ore or crystal:
        yield act.Transfer(ship.id, -ore, -crystal)
    if ship.kind == "colony_ship" and not sheet.colonists:
        yield act.Populate(ship.id)
    if "shipyard" not in home.facilities:
        return
    for technology, level in plan.refits(ship):
        if affords(home, costs.level(plan.settings, level)):
            yield act.Upgrade(ship.id, technology, level)
    within_means = sheet.hull + home.goods.ore // costs.ore_per_hull(plan.settings, ship.kind)
    if sheet.hull < tables.NEW_HULL <= within_means:
        yield act.Repair(ship.id, tables.NEW_HULL)
    elif tables.NEW_HULL <= sheet.hull < (hull := min(HULLS.get(ship.kind, 0), within_means)):
        yield act.Repair(ship.id, hull)


def buy(plan: Plan) -> Iterator[act.Action]:
    """Go down the wishes, keeping Crystal back for any that only time stands in the way of."""
    home, known = plan.home, plan.chart.technologies
    for facility in tables.FACILITY_NAMES:
        if facility not in home.facilities and affords(home, costs.facility(plan.settings)):
            yield act.BuildFacility(home.id, facility)

    purse = home.goods.crystal
    for wish in plan.wishes:
        if isinstance(wish, Learn):
            if purse < costs.level(plan.settings, known[wish.technology] + 1).crystal:
                return
            if "research_facility" in home.facilities:
                yield act.Research(home.id, wish.technology)
            continue
        ore, crystal = plan.price(wish.kind)
        if plan.raiders:
            ore = costs.ship(plan.settings, wish.kind).ore
        if home.goods.ore >= ore and "shipyard" in home.facilities:
            if purse >= crystal and plan.docked is None:
                yield act.BuildShip(home.id, wish.kind)
            purse -= crystal

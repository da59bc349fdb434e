"""What the bot does at its planets."""

from collections.abc import Iterator

from domain.games.lightyear import actions as act
from domain.games.lightyear import costs, tables
from domain.games.lightyear.state import RESOURCES, Goods, Planet, Technology
from projections.bots.advice import Advice
from projections.games.lightyear.bot.plan import Plan
from projections.games.lightyear.bot.programmes import FIRST_STEPS, Fit, Learn, Own, Toughen, Wish
from projections.games.lightyear.chart import OwnShip
from projections.games.lightyear.legal import affords
from projections.games.lightyear.wording import PURPOSES

Ideas = Iterator[Advice[act.Action]]

JOBS = {
    "scout": "is the cheapest and quickest way to look around",
    "hauler": "mines and carries twice as much as any other ship",
    "light_fighter": "is fast enough to hunt a rival's Haulers",
    "heavy_fighter": "can guard your home against the warships that a rival has built",
    "colony_ship": "can give you a planet nearer to the Crystal",
    "assault_ship": "can put a rival out, by bombarding its home",
}


def win(plan: Plan) -> Ideas:
    for planet in plan.chart.own_planets if plan.settings.industrial_victory else ():
        if affords(planet, costs.monument(plan.settings)):
            yield Advice(act.BuildMonument(planet.id), "The Victory Monument wins the game.")


def command(plan: Plan) -> Ideas:
    """It counts only from the next turn, so it must not wait for this turn's last action."""
    wish = next(iter(plan.wishes), None)
    if isinstance(wish, Learn) and wish.technology == "command":
        yield from _research(plan, "command", plan.home, plan.home.goods.crystal)


def unloading(plan: Plan) -> Ideas:
    for planet in plan.chart.own_planets:
        for ship in (each for each in plan.chart.fleet if each.cell == planet.cell):
            if ship.kind == "colony_ship" and planet == plan.home:
                yield from _embarking(plan, ship)
                continue
            goods, rate = ship.sheet.goods, ship.sheet.ratings.loading
            crystal = min(goods.crystal, rate)
            ore = min(goods.ore, rate - crystal)
            if planet != plan.home and ship.kind != "colony_ship":
                ore, crystal = 0, crystal * takes_crystal(plan, planet)
            if ore or crystal:
                why = f"Goods can be spent only once they are on {planet.label}."
                yield Advice(act.Transfer(ship.id, -ore, -crystal), why)


def takes_crystal(plan: Plan, colony: Planet) -> bool:
    """A colony can spend it only on research."""
    only_research = plan.wishes and all(isinstance(each, Learn) for each in plan.wishes)
    return bool(only_research) and "research_facility" in colony.facilities


def _embarking(plan: Plan, ship: OwnShip) -> Ideas:
    if not ship.sheet.colonists:
        yield Advice(act.Populate(ship.id), "A Colony Ship needs colonists before it sets out.")
    for resource in RESOURCES:
        wanted = costs.facility(plan.settings)[resource] - ship.sheet.goods[resource]
        amount = min(wanted, ship.sheet.ratings.loading, ship.room, plan.home.goods[resource])
        if amount > 0:
            ore, crystal = (amount, 0) if resource == "ore" else (0, amount)
            why = "A new colony has no goods, so its ship brings those for a Research Facility."
            yield Advice(act.Transfer(ship.id, ore, crystal), why)


def purchases(plan: Plan) -> Ideas:
    """Go down the wishes, keeping goods back for each that has to wait."""
    home = plan.home
    for planet in plan.chart.own_planets:
        for facility, name in tables.FACILITY_NAMES.items():
            is_wanted = planet == home or facility == "research_facility"
            can_pay = affords(planet, costs.facility(plan.settings))
            if is_wanted and can_pay and facility not in planet.facilities:
                why = f"{planet.label} has no {name}, and the goods for one."
                yield Advice(act.BuildFacility(planet.id, facility), why)
        for wish in plan.wishes[:1] if planet != home else ():
            if isinstance(wish, Learn):
                yield from _research(plan, wish.technology, planet, planet.goods.crystal)
    purse = home.goods
    for wish in plan.wishes:
        if plan.is_prospecting and wish not in FIRST_STEPS:
            return
        yield from _steps(plan, wish, purse)
        price = plan.price(wish)
        # A ship that waits for Ore does not hold up research, nor the other way round.
        purse = Goods(max(0, purse.ore - price.ore), max(0, purse.crystal - price.crystal))
        if not purse.total:
            return


def _research(plan: Plan, technology: Technology, planet: Planet, crystal: int) -> Ideas:
    level = plan.chart.technologies[technology] + 1
    price = costs.level(plan.settings, level).crystal
    if price <= crystal and "research_facility" in planet.facilities:
        name, cost = tables.TECHNOLOGY_NAMES[technology], f"{price} Crystal"
        why = f"For {cost}, {name} {level} raises {PURPOSES[technology]}."
        yield Advice(act.Research(planet.id, technology), why)


def _steps(plan: Plan, wish: Wish, purse: Goods) -> Ideas:
    home, ship = plan.home, plan.docked
    if isinstance(wish, Learn | Fit) and plan.chart.technologies[wish.technology] < wish.level:
        yield from _research(plan, wish.technology, home, purse.crystal)
    elif isinstance(wish, Learn) or "shipyard" not in home.facilities:
        return
    elif isinstance(wish, Own):
        price = plan.price(wish)
        if ship is None and price.ore <= purse.ore and price.crystal <= purse.crystal:
            why = f"{tables.a_ship(wish.kind).replace('a', 'A', 1)} {JOBS[wish.kind]}."
            yield Advice(act.BuildShip(home.id, wish.kind), why)
    elif ship and ship in plan.lacking(wish):
        yield from _refit(plan, ship, wish, purse)


def _refit(plan: Plan, ship: OwnShip, wish: Fit | Toughen, purse: Goods) -> Ideas:
    name, hull = tables.ship_name(ship.id), ship.sheet.hull
    if isinstance(wish, Fit):
        within_means = costs.highest_level(plan.settings, purse.crystal)
        if (level := min(plan.chart.technologies[wish.technology], within_means)) >= wish.level:
            technology = tables.TECHNOLOGY_NAMES[wish.technology]
            why = f"{name} gains nothing from your {technology} until it is fitted."
            yield Advice(act.Upgrade(ship.id, wish.technology, level), why)
        return
    within_means = hull + purse.ore // costs.ore_per_hull(plan.settings, ship.kind)
    wanted = tables.NEW_HULL if hull < tables.NEW_HULL else min(wish.hull, within_means)
    if hull < wanted <= within_means:
        why = f"With more hull, {name} can outlast a rival's first attacks."
        yield Advice(act.Repair(ship.id, wanted), why)


def awaits_a_refit(plan: Plan, ship: OwnShip) -> bool:
    """Whether home could pay for one now."""
    return any(
        isinstance(wish, Fit)
        and ship in plan.lacking(wish)
        and plan.chart.technologies[wish.technology] >= wish.level
        and affords(plan.home, costs.level(plan.settings, wish.level))
        for wish in plan.wishes
    )

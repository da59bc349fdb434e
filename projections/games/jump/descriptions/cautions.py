"""What is legal in a set of orders, but probably unmeant."""

from collections.abc import Iterator

from domain.campaign.text import counted, listed
from domain.games.jump import tables
from domain.games.jump.state import Page, points
from domain.games.jump.tables import in_eu
from projections.explanations.types import Caution
from projections.games.jump import known, words
from projections.games.jump.plans import Course, Plan
from projections.narrative.phrases import Names, capital


def cautions(plan: Plan, who: Names) -> Iterator[Caution]:
    yield from _replaced(plan)
    for course in plan.courses:
        yield from _course(plan, course, who)
    yield from _unused(plan)
    yield from _money(plan)
    yield from _yards(plan)
    if plan.orders.peace_with is not None:
        kept = {*plan.orders.peace_with}
        if ended := [s for s in plan.empire.peace_with if s not in kept]:
            detail = f"This takes back your declaration of peace with {who.all(ended)}."
            yield Caution("ends_peace", detail, "peace_with")


def _replaced(plan: Plan) -> Iterator[Caution]:
    sealed, given = known.sealed_orders(plan.seen), plan.orders
    if sealed is None:
        return
    ordered = {ship for order in given.fleets for ship in order.ships}
    dropped = {
        "fleet order": sum(ordered.isdisjoint(order.ships) for order in sealed.fleets),
        "starport": sum(each not in given.starports for each in sealed.starports),
        "build": sum(each not in given.builds for each in sealed.builds),
        "standing order": (sealed.retreat is not None and given.retreat is None)
        + (sealed.peace_with is not None and given.peace_with is None),
    }
    if lost := listed([counted(number, noun) for noun, number in dropped.items() if number]):
        yield Caution("replaces_orders", f"This drops {lost} that you have already sealed.")


def _enemies(plan: Plan, page: Page, who: Names) -> str:
    found = [who(r.seat) for r in page.rivals if r.seat and r.seat not in plan.friends]
    return listed([*found, *["the neutrals"] * bool(page.neutrals)])


def _course(plan: Plan, course: Course, who: Names) -> Iterator[Caution]:
    at, ships, end = f"fleets/{course.place}", words.ships(course.hulls), course.end
    if not course.legs and not course.order.colonize:
        yield Caution("idle_order", f"The order for {ships} neither jumps nor colonizes.", at)
    if course.legs and end is None and len(course.hulls) == len(plan.empire.ships):
        detail = (
            "This sends every ship that you have into an unknown system. If stronger ships are "
            "there, you may lose them all."
        )
        yield Caution("whole_fleet_explores", detail, at)
    for n, leg in enumerate(course.legs):
        if leg.end is None:
            continue
        place = words.place(leg.end)
        if not leg.two_way:
            detail = f"The link to {place} is one-way, so {ships} cannot return or retreat by it."
            yield Caution("one_way", detail, f"{at}/jumps/{n}")
        if course.legs[n + 1 :] and (enemies := _enemies(plan, leg.end, who)):
            detail = f"You last saw ships of {enemies} in {place}. They would stop {ships} there."
            yield Caution("stopped_early", detail, f"{at}/jumps/{n + 1}")
    if end and end.neutrals and (theirs := points(end.neutrals.ships)) > _strength(plan, end):
        detail = (
            f"The neutrals in {words.place(end)} have {theirs} points of ships, and you would "
            f"have {_strength(plan, end)} there."
        )
        yield Caution("outgunned", detail, at)
    if end and end.owner and course.order.colonize and plan.colony_price(end) is None:
        yours = end.owner == plan.empire.seat
        whose = "yours already" if yours else f"{who.of(end.owner)}, and you are at peace"
        detail = f"{words.place(end)} is {whose}, so no colony will be founded."
        yield Caution("already_settled", detail, f"{at}/colonize")


def _strength(plan: Plan, page: Page) -> int:
    """The points that the seat would have there once its fleets have jumped."""
    ends = {hull.id: c.end and c.end.system for c in plan.courses for hull in c.hulls}
    ships = plan.empire.ships.items()
    return points(ship.hull for n, ship in ships if ends.get(n, ship.system) == page.system)


def _unused(plan: Plan) -> Iterator[Caution]:
    ordered = {ship for order in plan.orders.fleets for ship in order.ships}
    ships = plan.empire.ships.items()
    if idle := [ship.hull for n, ship in ships if ship.hull.jumps and n not in ordered]:
        detail = f"{capital(words.ships(idle))} {words.agreeing(idle, 'has', 'have')} no order."
        yield Caution("unused_ship", detail, "fleets")


def _money(plan: Plan) -> Iterator[Caution]:
    dearer, have = plan.colonies.most - plan.colonies.least, in_eu(plan.empire.treasury)
    early = plan.colonies.least + plan.starports
    if plan.colonies.least and plan.before_income < 0:
        detail = (
            f"Colonies and starports need at least {in_eu(early)} before any income, and you "
            f"have {have}. What you cannot pay for will fail."
        )
        yield Caution("short_of_eu", detail, "fleets")
    elif dearer > plan.before_income >= 0:
        detail = (
            f"On high rolls, colonies and starports need up to {in_eu(early + dearer)} before any "
            f"income, and you have {have}. What you cannot pay for will fail."
        )
        yield Caution("may_be_short", detail, "fleets")
    elif plan.builds and plan.colonies.least and plan.left < dearer:
        detail = "The colonies are paid for first, and may leave too little for these ships."
        yield Caution("may_be_short", detail, "builds")
    if unpaid := plan.upkeep.unpaid:
        detail = f"You cannot pay all your upkeep, and will give up {words.ships(unpaid)}."
        if len(unpaid) == len(plan.empire.ships) and not (
            plan.empire.colonies or plan.empire.keels
        ):
            detail += " With no ship and no colony, you are out of the game."
        yield Caution("upkeep_unpaid", detail, "decommission")
    elif plan.orders.decommission and plan.is_economic:
        detail = "You can pay all your upkeep, so no ship will be given up."
        yield Caution("nothing_given_up", detail, "decommission")


def _yards(plan: Plan) -> Iterator[Caution]:
    given, pages = plan.orders, plan.empire.notebook
    relieved = {course.end.system for course in plan.courses if course.end}
    sites = [(f"starports/{n}", system) for n, system in enumerate(given.starports)]
    sites += [(f"builds/{n}/system", build.system) for n, build in enumerate(given.builds)]
    for at, system in sites:
        if system in pages and pages[system].occupied and system not in relieved:
            detail = f"{words.place(pages[system])} is occupied, and builds nothing while it is."
            yield Caution("occupied", detail, at)
    if not plan.is_economic:
        return
    last, due = known.last_round(plan.seen), plan.turn + tables.ECONOMY_EVERY
    cheapest = min(design.points for design in plan.seen.settings.ships)
    can_build = any(page.yard and not page.occupied for page in pages.values())
    if last and due > last:
        if given.builds:
            detail = f"These ships would arrive on turn {due}, and the game ends with turn {last}."
            yield Caution("arrives_too_late", detail, "builds")
    elif (
        can_build
        and not (given.builds or given.hold_builds)
        and plan.left >= cheapest
        and not plan.upkeep.unpaid
    ):
        detail = (
            f"You build nothing, with {in_eu(plan.left)} to spare. The next "
            f"chance is on turn {due}."
        )
        yield Caution("unspent_eu", detail, "builds")

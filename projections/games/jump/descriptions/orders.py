"""A turn's orders in words, with their budget."""

from collections.abc import Iterator, Sequence
from typing import Final

from msgspec.structs import replace

from domain.campaign.text import listed
from domain.games.jump import tables
from domain.games.jump.actions import Build, Orders
from domain.games.jump.economy import full_upkeep
from domain.games.jump.state import Page
from domain.games.jump.tables import in_eu
from projections.explanations.types import Description
from projections.games.jump import known, words
from projections.games.jump.descriptions.cautions import cautions
from projections.games.jump.plans import Course, Leg, Plan
from projections.games.jump.view import View
from projections.narrative.phrases import Names, capital

DEARER: Final = "more points at most"
_ORDINALS: Final = ("first", "second", "third", "fourth", "fifth")


def orders(seen: View, given: Orders, who: Names) -> Description:
    plan = Plan(seen, given)
    said = list(parts(plan, who)) or ["Your ships stay where they are."]
    dearer = plan.colonies.most - plan.colonies.least
    return Description(
        f"{'Replace' if known.sealed_orders(seen) else 'Seal'} your orders for turn {plan.turn}",
        " ".join([*said, *_budget(plan)]),
        _chapter(given),
        cost={"points": plan.cost},
        uses={DEARER: dearer},
        price=words.price(plan.cost, dearer),
        warnings=list(cautions(plan, who)),
    )


def lay_down(seen: View, builds: Sequence[Build]) -> Description:
    """For builds that were held back, which are paid for at once."""
    plan = Plan(replace(seen, stage="orders"), Orders(builds=tuple(builds)))
    said = [_builds(plan, yard) for yard in dict.fromkeys(each.system for each in builds)]
    funds = f"You have {in_eu(plan.empire.treasury)}, after this turn's income and upkeep."
    return Description(
        "Lay down these ships" if builds else "Build nothing this turn",
        " ".join([funds, *said]),
        "the-economy",
        cost={"points": plan.builds},
        price=words.price(plan.builds),
    )


def _chapter(given: Orders) -> str:
    if given.fleets:
        return "jumping" if any(order.jumps for order in given.fleets) else "colonies"
    if given.builds or given.decommission or given.hold_builds:
        return "the-economy"
    if given.starports:
        return "colonies"
    return "battles" if given.retreat else "a-turn" if given.peace_with is None else "peace"


def parts(plan: Plan, who: Names) -> Iterator[str]:
    """A sentence for each order."""
    given, ships = plan.orders, plan.empire.ships
    yield from (_course(plan, course, who) for course in plan.courses)
    for system in dict.fromkeys(given.starports):
        place = words.system(plan.seen, system)
        yield f"A starport, for {in_eu(tables.STARPORT_COST)}, lets {place} build ships."
    yield from (_builds(plan, yard) for yard in dict.fromkeys(b.system for b in given.builds))
    if given.hold_builds:
        unless = ", and a pass then lays down those above" * bool(given.builds)
        yield f"You will be asked for your builds after the turn's battles and income{unless}."
    if first := [ships[n].hull for n in dict.fromkeys(given.decommission) if n in ships]:
        yield f"If upkeep cannot be paid, you give up {words.ships(first)} first."
    if given.peace_with is not None:
        friends = who.all(dict.fromkeys(given.peace_with))
        yield f"You declare peace with {friends}." if friends else "You are at war with everyone."
    if given.retreat:
        yield f"From this turn on, your fleets {words.RETREATS[given.retreat]}."


def route(legs: Sequence[Leg]) -> str:
    """Such as `to System 4, then through its unexplored jump point 2`."""
    return ", then ".join(_leg(leg, is_first=not n) for n, leg in enumerate(legs))


def _leg(leg: Leg, *, is_first: bool) -> str:
    if leg.end:
        return f"to {words.place(leg.end)}{'' if leg.two_way else ' by a one-way link'}"
    if leg.start:
        return f"through {'' if is_first else 'its '}unexplored jump point {leg.exit}"
    nth = _ORDINALS[leg.exit - 1] if leg.exit <= len(_ORDINALS) else f"number {leg.exit}"
    return f"through the {nth} unexplored one beyond it"


def _course(plan: Plan, course: Course, who: Names) -> str:
    start, ships = words.place(course.start), capital(words.ships(course.hulls))
    if course.legs:
        said = f"{ships} will jump from {start} {route(course.legs)}"
    else:
        said = f"{ships} will stay in {start}"
    if course.order.colonize and (colony := _colony(plan, course.end, who)):
        return f"{said}, and {colony}."
    return f"{said}."


def _colony(plan: Plan, page: Page | None, who: Names) -> str | None:
    price = plan.colony_price(page)
    if price is None:
        return None
    cost = in_eu(price.least) if price.least == price.most else words.COLONY_PRICES
    if page and page.owner:
        return f"conquer {who.of(page.owner)} colony there for {cost}"
    earning = f", to earn {page.eu} EU on each economic turn" if page and page.eu else ""
    return f"found a colony there for {cost}{earning}"


def _builds(plan: Plan, system: int) -> str:
    builds = [build for build in plan.orders.builds if build.system == system]
    due = tables.next_economic(plan.turn) + tables.ECONOMY_EVERY
    return (
        f"You lay down {words.kinds(builds)} in {words.system(plan.seen, system)} for "
        f"{in_eu(sum(map(plan.build_price, builds)))}, to arrive at the end of turn {due}."
    )


def _budget(plan: Plan) -> Iterator[str]:
    (least, most), spent = plan.colonies, []
    if least:
        lower = "" if least == most else f"{least // tables.EU} to "
        spent.append(f"{lower}{in_eu(most)} on colonies")
    if plan.starports:
        spent.append(f"{in_eu(plan.starports)} on starports")
    have = f"You have {in_eu(plan.empire.treasury)}"
    if spent:
        verb = "and spend" if plan.before_income >= 0 else "which is too little to spend"
        yield f"{have}, {verb} {listed(spent)}."
    if not plan.is_economic:
        return
    owed = f" of the {in_eu(full_upkeep(plan.empire))} that you owe" if plan.upkeep.unpaid else ""
    steps = [f"income adds {in_eu(plan.income)}", f"upkeep takes {in_eu(plan.upkeep.cost)}{owed}"]
    steps += [f"new ships cost {in_eu(plan.builds)}"] * bool(plan.builds)
    left = f"leaves {in_eu(plan.left)}" if plan.left >= 0 else f"is {in_eu(-plan.left)} too much"
    if least and plan.before_income >= 0:
        left += ", with the new colonies at their cheapest and before their own income"
    yield f"{'' if spent else f'{have}. '}Then {listed(steps)}. That {left}."

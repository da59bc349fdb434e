"""The form for a whole turn's orders."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from domain.campaign.errors import Refusal, passes
from domain.games.jump import tables
from domain.games.jump.actions import ByExit, IntoTheUnknown, Jump, LayDown, Orders
from domain.games.jump.economy import full_upkeep
from domain.games.jump.orders import check_builds, check_orders
from domain.games.jump.state import Empire, Hull, Page
from domain.games.jump.tables import in_eu
from projections.explanations import forms
from projections.explanations.forms import Choice, Schema
from projections.explanations.types import Offer
from projections.games.jump import known, words
from projections.games.jump.bot.orders import turn_orders
from projections.games.jump.bot.styles import STYLES
from projections.games.jump.descriptions.orders import route
from projections.games.jump.legal import lay_down_form
from projections.games.jump.offers import fields
from projections.games.jump.picture import exit_key, system_key
from projections.games.jump.plans import Plan, legs_of
from projections.games.jump.view import View
from projections.narrative.phrases import Names, capital


def _is_legal(seen: View, orders: Orders) -> bool:
    empire, others = known.as_empire(seen.books[0]), [each.seat for each in seen.seats]
    return passes(
        lambda: check_orders(seen.settings, empire, known.orders_turn(seen), others, orders)
    )


def sealed_if_legal(seen: View) -> Orders:
    """The orders to add to. A referee's correction can leave sealed ones that would be refused."""
    sealed = known.sealed_orders(seen)
    if sealed is None or not _is_legal(seen, sealed):
        return Orders()
    peace = sealed.peace_with and tuple(s for s in known.rivals(seen) if s in sealed.peace_with)
    return replace(sealed, decommission=tuple(dict.fromkeys(sealed.decommission)), peace_with=peace)


def _suggested(seen: View) -> Orders:
    """The bot's orders, with the same choices each time and no change to standing orders."""
    turn = known.orders_turn(seen)
    then = replace(seen, turn=turn, economic_turn=tables.is_economic(turn))
    advice = turn_orders(then, STYLES["normal"], Random(0))
    orders = replace(advice.action, retreat=None, peace_with=None)
    return orders if _is_legal(seen, orders) else Orders()


def offer(seen: View, sealed: Orders, who: Names) -> Offer:
    example = _suggested(seen) if sealed == Orders() else sealed
    plan = Plan(seen, Orders())
    empire, fleets = plan.empire, known.fleets(plan.empire)
    sites = [page for page in empire.colonies if not page.yard]
    shapes = [_fleet(plan, empire.notebook[n], hulls, example, who) for n, hulls in fleets.items()]
    form = {
        "fleets": forms.many(
            "Fleet orders",
            forms.either("Fleet", shapes) if shapes else None,
            min(len(empire.ships), fields.limits(Orders, "fleets").max_length),
            "A ship takes one order, and stays where it is without one.",
        ),
        "starports": fields.several(
            "New starports",
            "Colony",
            map(fields.system, sites),
            f"Each costs {in_eu(tables.STARPORT_COST)}, and can build ships in the same turn.",
        ),
        **_economy(plan),
        "peace_with": _peace(seen, who),
        "retreat": forms.choice(
            "In battle",
            [
                Choice(None, f"As now: {words.RETREATS[empire.retreat]}"),
                *(Choice(when, capital(said)) for when, said in words.RETREATS.items()),
            ],
        ),
    }
    return Offer(
        "orders",
        "Your orders",
        example,
        fields=form,
        label=f"Give all your orders for turn {plan.turn}",
        effect=f"{_funds(plan)} Orders are secret, and are carried out once every player has "
        "sealed some. Until then, a new set replaces the last.",
    )


def _funds(plan: Plan) -> str:
    said = f"You have {in_eu(plan.empire.treasury)} for colonies and starports."
    if not plan.is_economic:
        return (
            f"{said} Income, upkeep and building wait for turn {tables.next_economic(plan.turn)}."
        )
    return (
        f"{said} Ships are paid for from what is left, after {in_eu(plan.income)} of income and "
        f"{in_eu(full_upkeep(plan.empire))} of upkeep."
    )


def _ways(empire: Empire, page: Page) -> Iterator[tuple[Jump, ...]]:
    for number in range(1, page.jump_points + 1):
        first, link = ByExit(number), empire.routes.get((page.system, number))
        yield (first,)
        if link:
            onward = range(1, empire.notebook[link.to].jump_points + 1)
            yield from ((first, ByExit(n)) for n in onward)
        else:
            # One of a new system's jump points leads back.
            yield from ((first, IntoTheUnknown(n)) for n in range(1, max(tables.AVERAGE_DIE)))


def _fleet(plan: Plan, page: Page, hulls: list[Hull], example: Orders, who: Names) -> Schema:
    ways = [(), *_ways(plan.empire, page)] if any(hull.jumps for hull in hulls) else [()]
    # Sealed orders may say the same thing in another way.
    ways += [o.jumps for o in example.fleets if plan.empire.ships[o.ships[0]].system == page.system]
    choices = []
    for jumps in dict.fromkeys(ways):
        if legs := legs_of(plan.empire, page, jumps):
            about = what_is_known(legs[-1].end, plan, who)
            thing = exit_key(page.system, legs[0].exit)
            choices.append(Choice(jumps, capital(route(legs)), about, thing))
        else:
            choices.append(Choice(jumps, "Stay", what_is_known(page, plan, who)))
    ships = (fields.ship(hull, "" if hull.jumps else "It cannot jump.") for hull in hulls)
    return forms.group(
        f"Ships in {words.place(page)}",
        {
            "ships": fields.several("Ships", "Ship", ships, least=1),
            "jumps": forms.choice("Jumps", choices),
            "colonize": forms.flag(
                "Colonize where they end the turn"
                if plan.seen.settings.colonize == "wherever"
                else "Colonize where they are sent",
                f"A colony costs {words.COLONY_PRICES}, and a conquest "
                f"{in_eu(tables.CONQUEST_COST)}.",
            ),
        },
        thing=system_key(page.system),
    )


def what_is_known(page: Page | None, plan: Plan, who: Names) -> str:
    if page is None:
        return "You do not know what is there, and it may hold hostile ships."
    yours = page.owner == plan.empire.seat
    owner = "your colony" if yours else f"{who.of(page.owner)} colony" if page.owner else "free"
    worth = "" if page.eu is None else f", and worth {page.eu} EU"
    forces = [f"{words.side(r.seat, who)} has {words.presence(r)}" for r in page.rivals]
    if page.neutrals:
        forces.append(f"the neutral fleet has {words.kinds(page.neutrals.ships)}")
    said = f"{words.place(page)} is {owner}{worth}."
    dated = "" if page.seen_turn is None else f", as of turn {page.seen_turn}"
    return f"{said} {capital('; '.join(forces))} there{dated}." if forces else said


def _economy(plan: Plan) -> dict[str, Schema]:
    empire, settings = plan.empire, plan.seen.settings
    if not plan.is_economic:
        wait = f"This waits for turn {tables.next_economic(plan.turn)}."
        return {
            "builds": forms.fixed("Ships to lay down", (), wait),
            "decommission": forms.fixed("Ships to give up first", (), wait),
        }
    yards = [
        fields.system(page, "" if page.yard else "It needs a starport in these orders.")
        for page in sorted(empire.colonies, key=lambda page: not page.yard)
    ]
    build = {
        "kind": fields.kind(settings),
        "system": forms.choice("Yard", yards),
        "number": fields.number(settings, empire.treasury + plan.income),
    }
    upkeeps = (
        fields.ship(ship.hull, f"Its upkeep is {in_eu(ship.hull.upkeep_points)}.")
        for ship in empire.ships.values()
    )
    return {
        "builds": forms.many(
            "Ships to lay down",
            forms.group("Ships of one kind", build) if yards else None,
            fields.limits(Orders, "builds").max_length,
            f"With no other orders you can spend {in_eu(plan.left)}. They arrive at the end of "
            f"turn {plan.turn + tables.ECONOMY_EVERY}.",
        ),
        "hold_builds": forms.flag(
            "Decide after this turn's battles and income",
            "The turn then waits for your builds. Any that you list now are built if you pass.",
        ),
        "decommission": fields.several(
            "Ships to give up first", "Ship", upkeeps, "They go only if upkeep cannot be paid."
        ),
    }


def held_builds(seen: View) -> Offer:
    (books,) = seen.books
    form, sealed = lay_down_form(seen, books), books.orders or Orders()
    yards = [fields.system(page) for page in books.notebook if page.yard]
    settings = replace(seen.settings, ships=form.designs)
    build = None
    if yards and form.designs:
        parts = {
            "kind": fields.kind(settings),
            "system": forms.choice("Yard", yards),
            "number": fields.number(settings, books.treasury),
        }
        build = forms.group("Ships of one kind", parts)
    try:
        check_builds(settings, known.as_empire(books), sealed.builds, books.treasury, ())
    except Refusal:
        sealed = Orders()
    funds = f"You have {in_eu(books.treasury)}, after this turn's income and upkeep."
    about = f"They arrive at the end of turn {seen.turn + tables.ECONOMY_EVERY}."
    most = fields.limits(LayDown, "builds").max_length
    return Offer(
        "lay-down",
        "Your builds",
        LayDown(sealed.builds),
        fields={"builds": forms.many("Ships to lay down", build, most, about)},
        label="Give the builds that you held back",
        effect=funds,
    )


def _peace(seen: View, who: Names) -> Schema:
    (books,) = seen.books
    rivals = [
        Choice(seat, who(seat), "They have declared peace with you." * (seat in books.peace_from))
        for seat in known.rivals(seen)
    ]
    return forms.either(
        "Peace",
        [
            forms.fixed(f"As now: peace with {who.all(books.peace_with) or 'nobody'}", None),
            fields.several("Declare peace with only these", "Player", rivals),
        ],
        "Two players are at peace while each declares it.",
    )

"""Orders that last for many turns, and what makes a plan stop."""

from collections.abc import Callable, Collection
from typing import Annotated, Final, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from domain.campaign.types import Input
from domain.games.lightyear import actions as act
from domain.games.lightyear import costs
from domain.games.lightyear.state import Resource, Technology
from domain.games.lightyear.tables import FIELD_YIELDS, TECHNOLOGY_NAMES, ship_name
from domain.geometry.hexes import Hex
from projections.games.lightyear.chart import Chart, OwnShip
from projections.games.lightyear.lookups import planet_numbered
from projections.games.lightyear.picture import cell_key, planet_key
from projections.games.lightyear.view import View
from projections.narrative.phrases import Names
from projections.plans.types import (
    Done,
    Progress,
    Send,
    StandingOrders,
    StepLine,
    Stuck,
    Wait,
    Watch,
)

NEAR: Final = 2
"""Where every ship can be seen, a rival's is a contact this near to anything of yours."""


class GoTo(Input, frozen=True, tag="lightyear.go_to"):
    """Move a ship to a cell by the fewest moves, one a turn."""

    ship: act.ShipId
    to: Hex
    """An explored cell, or for a Scout one that it can explore."""


class Haul(Input, frozen=True, tag="lightyear.haul"):
    """Mine until the hold is full, unload at a planet, and go back, until told otherwise."""

    ship: act.ShipId
    field: Hex
    """An asteroid field. Once it is used up or out of reach, the nearest of its kind is used."""
    planet: act.PlanetId
    """The `id` of the planet to unload at."""
    resource: Resource | None = None
    """What to mine once `field` is used up. Null is whatever that yields."""


class Explore(Input, frozen=True, tag="lightyear.explore"):
    """Send a Scout to the nearest unexplored cell, again and again, until none is in reach."""

    ship: act.ShipId


class ResearchTo(Input, frozen=True, tag="lightyear.research_to"):
    """Research each level of a technology as soon as a planet can pay for it."""

    planet: act.PlanetId
    """The `id` of a planet of yours with a Research Facility."""
    technology: Technology
    """The one to raise."""
    level: Annotated[int, Meta(ge=1, le=1000)]
    """The order ends once the faction has this level."""


Order: TypeAlias = GoTo | Haul | Explore | ResearchTo


def follow(seen: View, order: Order) -> Progress:
    assert seen.you
    chart = Chart(seen, seen.you)
    if isinstance(order, ResearchTo):
        return _research(chart, order)
    ship = _ship(chart, order.ship)
    if ship is None:
        return Stuck(f"You have no {ship_name(order.ship)}.")
    if isinstance(order, Haul):
        return _haul(chart, ship, order)
    if isinstance(order, GoTo):
        return (
            Done() if ship.cell == order.to else _head_for(chart, ship, {order.to}, f"{order.to}")
        )
    if ship.kind != "scout":
        return Stuck(f"{ship_name(ship.id)} is not a Scout, so it cannot explore.")
    progress = _sail(chart, ship, _is_unexplored(chart), "unexplored space")
    return Done() if isinstance(progress, Stuck) else progress


def _ship(chart: Chart, name: str) -> OwnShip | None:
    return next((each for each in chart.fleet if each.id == name), None)


def _is_unexplored(chart: Chart) -> Callable[[Hex], bool]:
    return lambda cell: cell not in chart.terrain


def _head_for(chart: Chart, ship: OwnShip, cells: Collection[Hex], place: str) -> Progress:
    return _sail(chart, ship, cells.__contains__, place)


def _sail(chart: Chart, ship: OwnShip, is_goal: Callable[[Hex], bool], place: str) -> Progress:
    name = ship_name(ship.id)
    route = chart.route(ship, is_goal) or chart.route(ship, is_goal, past_ships=True)
    if route is None:
        return Stuck(f"{name} has no way to {place}.")
    if ship.sheet.moved:
        return Wait(f"{name} has moved.")
    if route[0] not in chart.moves(ship, ship.cell):
        return Wait(f"Another ship is in {name}'s way to {place}.")
    return Send(act.Move(ship.id, route[0]))


def _field(chart: Chart, ship: OwnShip, order: Haul) -> Haul | None:
    """The order with a field that can be mined. One that is free is better than one that is not."""
    if order.field in chart.terrain and (found := FIELD_YIELDS.get(chart.terrain[order.field])):
        order = replace(order, resource=order.resource or found)
        if order.field == ship.cell or chart.route(ship, order.field.__eq__):
            return order
    fields = {
        cell
        for cell, terrain in chart.terrain.items()
        if order.resource and FIELD_YIELDS.get(terrain) == order.resource
    }
    if ship.cell in fields:
        return replace(order, field=ship.cell)
    is_field = fields.__contains__
    route = chart.route(ship, is_field) or chart.route(ship, is_field, past_ships=True)
    return replace(order, field=route[-1]) if route else None


def _haul(chart: Chart, ship: OwnShip, order: Haul) -> Progress:
    planet, goods, name = planet_numbered(chart.view, order.planet), ship.sheet.goods, order.ship
    if planet is None:
        return Stuck(f"There is no Planet {order.planet}.")
    if not (rate := ship.sheet.ratings.loading) or not ship.sheet.ratings.hold:
        return Stuck(f"{ship_name(name)} needs Cargo Capacity and Loading Speed to haul.")
    onward = _field(chart, ship, order)
    if goods.total and ship.cell == planet.cell:
        crystal = min(goods.crystal, rate)
        return Send(act.Transfer(name, -min(goods.ore, rate - crystal), -crystal), onward)
    if goods.total and not (ship.room and onward):
        progress = _head_for(chart, ship, {planet.cell}, planet.label)
    elif onward is None:
        kind = f"{order.resource.title()} field in reach" if order.resource else None
        return Stuck(f"{ship_name(name)} has no {kind or f'field at {order.field}'} to mine.")
    elif ship.cell == onward.field:
        progress = Send(act.Mine(name))
    else:
        progress = _head_for(chart, ship, {onward.field}, f"the field at {onward.field}")
    return progress._replace(order=onward) if isinstance(progress, Send) else progress


def _research(chart: Chart, order: ResearchTo) -> Progress:
    level, planet = chart.technologies[order.technology], planet_numbered(chart.view, order.planet)
    if level >= order.level:
        return Done()
    cost = costs.level(chart.view.settings, level + 1).crystal
    can_research = (
        planet and planet.owner == chart.seat and "research_facility" in planet.facilities
    )
    if planet and can_research and planet.goods.crystal < cost:
        wanted = f"{TECHNOLOGY_NAMES[order.technology]} {level + 1}"
        return Wait(
            f"{wanted} costs {cost} Crystal, and {planet.label} has {planet.goods.crystal}."
        )
    return Send(act.Research(order.planet, order.technology))


def describe(seen: View, order: Order, who: Names) -> StepLine:
    if isinstance(order, ResearchTo):
        wanted = f"{TECHNOLOGY_NAMES[order.technology]} {order.level}"
        return StepLine(
            f"Research up to {wanted} at Planet {order.planet}", [planet_key(order.planet)]
        )
    chart = Chart(seen, seen.you) if seen.you else None
    ship, name = chart and _ship(chart, order.ship), ship_name(order.ship)
    is_goal: Callable[[Hex], bool]
    if isinstance(order, GoTo):
        text, is_goal = f"Take {name} to {order.to}", order.to.__eq__
    elif isinstance(order, Haul):
        goods = f" {order.resource.title()}" if order.resource else ""
        text = f"Haul{goods} with {name}, from {order.field} to Planet {order.planet}"
        return StepLine(text, [cell_key(order.field), planet_key(order.planet)])
    else:
        text, is_goal = f"Explore with {name}", _is_unexplored(chart) if chart else bool
    if not (chart and ship):
        return StepLine(text)
    route = chart.route(ship, is_goal, past_ships=True) or []
    return StepLine(text, [cell_key(cell) for cell in (ship.cell, *route)])


def subjects(step: Struct) -> Collection[object]:
    if isinstance(step, ResearchTo | act.Research):
        return ["research"]
    return [ship] if (ship := getattr(step, "ship", None)) else []


def watch(seen: View, who: Names) -> Watch:
    fleet = [each for each in seen.ships if each.seat == seen.you and each.sheet]
    planets = [each for each in seen.planets if each.owner == seen.you]
    places = [each.cell for each in fleet] + [each.cell for each in planets]
    return Watch(
        {ship_name(each.id): each.sheet.hull for each in fleet if each.sheet}
        | {each.label: len(each.facilities) for each in planets},
        {
            f"{each.seat}:{each.id}": f"{who.of(each.seat)} {ship_name(each.id)} is at {each.cell}."
            for each in seen.ships
            if each.seat != seen.you and each.last_seen_round is None
            if seen.settings.fog == "sensors" or any(each.cell.distance(c) <= NEAR for c in places)
        },
    )


STANDING_ORDERS = StandingOrders(
    kinds=(GoTo, Haul, Explore, ResearchTo),
    endless=(Haul, Explore),
    follow=follow,
    describe=describe,
    subjects=subjects,
)

"""Getting the bot's ships where they are going, through one another's traffic."""

from collections.abc import Callable, Collection, Iterator
from itertools import pairwise

from domain.games.lightyear.actions import Move
from domain.geometry.hexes import Hex, neighbours, straight_path
from projections.games.lightyear.bot.plan import Plan
from projections.games.lightyear.chart import OwnShip


def head_for(plan: Plan, ship: OwnShip, is_goal: Callable[[Hex], bool]) -> Iterator[Move]:
    if ship.sheet.moved or is_goal(ship.cell):
        return
    if route := plan.chart.route(ship, is_goal):
        yield Move(ship.id, route[0])
    elif route := plan.chart.route(ship, is_goal, past_ships=True):
        legs = pairwise([ship.cell, *route])
        way = [cell for start, end in legs for cell in straight_path(start, end) or ()]
        yield from _make_way(plan, ship, way)
        if route[0] in plan.chart.moves(ship, ship.cell):
            yield Move(ship.id, route[0])


def _rank(plan: Plan, ship: OwnShip) -> tuple[bool, int, bool, str]:
    """Who gives way to whom. It must not be mutual, or two ships would dance for ever."""
    return (
        ship == plan.docked,
        ship.sheet.goods.total,
        ship.kind in ("hauler", "assault_ship"),
        ship.id,
    )


def _make_way(plan: Plan, ship: OwnShip, way: list[Hex]) -> Iterator[Move]:
    chart = plan.chart
    for other in chart.fleet:
        if other.cell in way and not other.sheet.moved and _rank(plan, other) < _rank(plan, ship):
            cells = [c for c in chart.moves(other, other.cell) if c in chart.terrain]
            if cells := [c for c in cells if c != plan.home.cell]:
                yield Move(
                    other.id, max(cells, key=lambda c: (c not in way, c.distance(ship.cell)))
                )


def close_with(plan: Plan, ship: OwnShip, targets: Collection[Hex]) -> Iterator[Move]:
    if beside := {cell for target in targets for cell in neighbours(target)}:
        yield from head_for(plan, ship, beside.__contains__)


def go_home(plan: Plan, ship: OwnShip) -> Iterator[Move]:
    if plan.docked is None:
        return head_for(plan, ship, plan.home.cell.__eq__)
    # Wait a little way off, or the ship in dock could be walled in.
    return head_for(plan, ship, lambda cell: cell.distance(plan.home.cell) <= 2)


def keep_clear(plan: Plan, ship: OwnShip) -> Iterator[Move]:
    """An idle ship keeps off the fields and out of the way into the dock."""
    terrain, home = plan.chart.terrain, plan.home.cell
    yield from head_for(plan, ship, lambda c: terrain.get(c) == "empty" and c.distance(home) > 1)
    if ship == plan.docked:
        yield from head_for(plan, ship, lambda cell: cell != home)

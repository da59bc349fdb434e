"""Checking orders when they are given. Only the seat's own books are looked at."""

from collections.abc import Collection

from domain.campaign.errors import Refusal, naming_order, require
from domain.campaign.text import counted
from domain.campaign.types import Seat
from domain.games.jump import tables
from domain.games.jump.actions import Build, FleetOrder, IntoTheUnknown, Jump, Orders, ToSystem
from domain.games.jump.economy import income, maintain
from domain.games.jump.errors import RuleError
from domain.games.jump.movement import exit_for
from domain.games.jump.settings import Settings
from domain.games.jump.ships import design_of, price
from domain.games.jump.state import Empire, Page, Ship


def check_orders(
    settings: Settings, empire: Empire, turn: int, rivals: Collection[Seat], orders: Orders
) -> None:
    money = empire.treasury
    ordered: set[int] = set()
    settling: set[int] = set()
    for n, order in enumerate(orders.fleets, start=1):
        with naming_order(f"Fleet order {n}"):
            system = _check_fleet(empire, order, ordered)
            if order.colonize and not order.jumps and system not in settling:
                settling.add(system)
                page = empire.notebook[system]
                require(
                    page.owner != empire.seat,
                    RuleError.CANNOT_COLONIZE,
                    f"System {system} is yours.",
                )
                money = _spend(money, least_colony_cost(page))
    for n, system in enumerate(orders.starports, start=1):
        with naming_order(f"Starport {n}"):
            _check_starport(empire, system, orders.starports[: n - 1])
            money = _spend(money, tables.STARPORT_COST)
    with naming_order("Peace"):
        for seat in orders.peace_with or ():
            require(
                seat in rivals, RuleError.UNKNOWN_SEAT, f"Seat {seat} is not one of your rivals."
            )
    if orders.builds or orders.decommission:
        _check_economy(settings, empire, turn, orders, money)


def _spend(money: int, cost: int) -> int:
    require(
        cost <= money,
        RuleError.OVERSPEND,
        f"It needs {tables.in_eu(cost)}, and you would have {tables.in_eu(money)} left.",
    )
    return money - cost


def own_ship(empire: Empire, number: int) -> Ship:
    require(
        number in empire.ships, RuleError.UNKNOWN_SHIP, f"There is no ship {number} in the fleet."
    )
    return empire.ships[number]


def known_page(empire: Empire, system: int) -> Page:
    require(
        system in empire.notebook,
        RuleError.UNKNOWN_SYSTEM,
        f"System {system} is not in your notebook.",
    )
    return empire.notebook[system]


def _check_fleet(empire: Empire, order: FleetOrder, ordered: set[int]) -> int:
    system = own_ship(empire, order.ships[0]).system
    for number in order.ships:
        ship = own_ship(empire, number)
        require(
            number not in ordered, RuleError.ORDERED_TWICE, f"Ship {number} already has an order."
        )
        ordered.add(number)
        require(
            ship.system == system,
            RuleError.SCATTERED_FLEET,
            f"Ship {number} is in system {ship.system}, and ship {order.ships[0]} in {system}.",
        )
        require(
            ship.hull.jumps or not order.jumps,
            RuleError.CANNOT_JUMP,
            f"Ship {number} is a {ship.hull.kind}, and cannot jump.",
        )
    if order.jumps:
        route = empire.routes.get((system, _check_jump(empire, system, order.jumps[0])))
        for second in order.jumps[1:]:
            if route:
                _check_jump(empire, route.to, second)
            require(
                route or isinstance(second, IntoTheUnknown),
                RuleError.UNKNOWN_EXIT,
                "You do not know where the first jump leads, so the second must be `unexplored`.",
            )
    return system


def _check_jump(empire: Empire, system: int, jump: Jump) -> int:
    if number := exit_for(empire, system, jump):
        return number
    if isinstance(jump, ToSystem):
        detail = f"You know no jump point from system {system} to system {jump.system}."
    elif isinstance(jump, IntoTheUnknown):
        left = counted(len(empire.unexplored(system)), "jump point")
        detail = f"System {system} has {left} that you have not explored."
    else:
        have = empire.notebook[system].jump_points
        detail = f"System {system} has no jump point {jump.exit}: it has {have}."
    raise Refusal(RuleError.UNKNOWN_EXIT, detail)


def least_colony_cost(page: Page) -> int:
    return tables.CONQUEST_COST if page.owner else page.colony_cost or tables.EU


def _check_starport(empire: Empire, system: int, before: Collection[int]) -> None:
    page = known_page(empire, system)
    require(system not in before, RuleError.ORDERED_TWICE, f"System {system} is listed twice.")
    require(
        page.owner == empire.seat,
        RuleError.BAD_STARPORT,
        f"System {system} is not your colony. A starport waits for the turn after colonizing.",
    )
    require(not page.yard, RuleError.BAD_STARPORT, f"System {system} can build ships already.")


def _check_economy(
    settings: Settings, empire: Empire, turn: int, orders: Orders, money: int
) -> None:
    due = turn + -turn % tables.ECONOMY_EVERY
    require(
        tables.is_economic(turn),
        RuleError.NOT_ECONOMIC_TURN,
        f"`builds` and `decommission` wait for the economic turn, which is turn {due}.",
    )
    with naming_order("Decommission"):
        for number in orders.decommission:
            own_ship(empire, number)
    money += income(empire)
    upkeep = maintain(empire, money, orders.decommission)
    money -= upkeep.cost
    for n, build in enumerate(orders.builds, start=1):
        with naming_order(f"Build {n}"):
            _check_yard(empire, build, orders.starports)
            category = design_of(settings, build.kind).category
            require(
                category not in upkeep.barred,
                RuleError.CLASS_DECOMMISSIONED,
                f"Upkeep will cost you a {category} ship this turn, so none can be laid down.",
            )
            money = _spend(money, price(settings, [build]))


def _check_yard(empire: Empire, build: Build, new_starports: Collection[int]) -> None:
    require(
        known_page(empire, build.system).yard or build.system in new_starports,
        RuleError.NO_YARD,
        f"System {build.system} is neither your homeworld nor a starport of yours.",
    )

"""Checking orders when they are given. Only the seat's own books are looked at."""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from domain.campaign.errors import Faults, Refusal, about, player, require
from domain.campaign.text import counted
from domain.campaign.types import Seat
from domain.games.jump import events as ev
from domain.games.jump import tables
from domain.games.jump.actions import Build, FleetOrder, IntoTheUnknown, Jump, Orders, ToSystem
from domain.games.jump.economy import income, maintain
from domain.games.jump.errors import RuleError
from domain.games.jump.movement import exit_for
from domain.games.jump.names import ship_name, system_name
from domain.games.jump.settings import Settings
from domain.games.jump.ships import design_of, price
from domain.games.jump.state import Empire, Page, Ship

_SAVE_UP = "Drop another order, or wait: income comes at the end of an economic turn."


def check_orders(
    settings: Settings, empire: Empire, turn: int, rivals: Collection[Seat], orders: Orders
) -> None:
    money = empire.treasury
    ordered: set[int] = set()
    settling: set[int] = set()
    with Faults() as faults:
        for n, order in enumerate(orders.fleets):
            with faults.about("fleets", n, order=f"Fleet order {n + 1}"):
                system = _check_fleet(empire, order, ordered)
                if order.colonize and not order.jumps and system not in settling:
                    settling.add(system)
                    with about("colonize"):
                        money = _check_colony(empire, empire.notebook[system], money)
        for n, system in enumerate(orders.starports):
            with faults.about("starports", n, order=f"Starport {n + 1}"):
                _check_starport(empire, system, orders.starports[:n])
                money = _spend(money, tables.STARPORT_COST, _SAVE_UP)
        for n, seat in enumerate(orders.peace_with or ()):
            with faults.about("peace_with", n, order="Peace"):
                require_rival(seat, rivals)
        if orders.builds or orders.decommission or orders.hold_builds:
            _check_economy(settings, empire, turn, orders, money)


def _spend(money: int, cost: int, remedy: str) -> int:
    require(
        cost <= money,
        RuleError.OVERSPEND,
        f"It needs {tables.in_eu(cost)}, and you would have {tables.in_eu(money)} left. {remedy}",
    )
    return money - cost


def require_rival(seat: Seat, rivals: Collection[Seat]) -> None:
    require(
        seat in rivals,
        RuleError.UNKNOWN_SEAT,
        f"{player(seat)} is not one of your rivals. Choose another player who is in the game.",
    )


def own_ship(empire: Empire, number: int) -> Ship:
    require(
        number in empire.ships,
        RuleError.UNKNOWN_SHIP,
        f"You have no ship numbered {number}. Choose one that is in service.",
    )
    return empire.ships[number]


def known_page(empire: Empire, system: int) -> Page:
    require(
        system in empire.notebook,
        RuleError.UNKNOWN_SYSTEM,
        f"System {system} is not in your notebook. Choose one that is on your map.",
    )
    return empire.notebook[system]


def _check_fleet(empire: Empire, order: FleetOrder, ordered: set[int]) -> int:
    """Returns the system that it starts in."""
    leader = next((empire.ships[n] for n in order.ships if n in empire.ships), None)
    with Faults() as faults:
        for n, number in enumerate(order.ships):
            with faults.about("ships", n):
                ship = own_ship(empire, number)
                _check_ship(empire, ship, leader or ship, order, ordered)
        if leader and order.jumps:
            _check_jumps(empire, leader.system, order.jumps)
    return empire.ships[order.ships[0]].system


def _check_ship(
    empire: Empire, ship: Ship, leader: Ship, order: FleetOrder, ordered: set[int]
) -> None:
    name = ship_name(ship.hull)
    require(
        ship.hull.id not in ordered,
        RuleError.ORDERED_TWICE,
        f"{name} already has an order. List each ship once.",
    )
    ordered.add(ship.hull.id)
    if ship.system != leader.system:
        here, there = (system_name(empire.notebook[each.system]) for each in (ship, leader))
        raise Refusal(
            RuleError.SCATTERED_FLEET,
            f"{name} is in {here}, and {ship_name(leader.hull)} is in {there}. "
            "Give them separate orders.",
        )
    require(
        ship.hull.jumps or not order.jumps,
        RuleError.CANNOT_JUMP,
        f"{name} cannot jump. Leave it where it is, and send other ships.",
    )


def _check_jumps(empire: Empire, system: int, jumps: tuple[Jump, ...]) -> None:
    with about("jumps", 0):
        route = empire.routes.get((system, _check_jump(empire, system, jumps[0])))
    for second in jumps[1:]:
        with about("jumps", 1):
            if route:
                _check_jump(empire, route.to, second)
            require(
                route or isinstance(second, IntoTheUnknown),
                RuleError.UNKNOWN_EXIT,
                "You do not know where the first jump leads, so the second must be `unexplored`. "
                "Change it, or stop after one jump.",
            )


def _check_jump(empire: Empire, system: int, jump: Jump) -> int:
    if number := exit_for(empire, system, jump):
        return number
    page = empire.notebook[system]
    here = system_name(page)
    if isinstance(jump, ToSystem):
        known = empire.notebook.get(jump.system)
        there = system_name(known) if known else f"System {jump.system}"
        detail = f"You know no jump point from {here} to {there}."
    elif isinstance(jump, IntoTheUnknown):
        left = counted(len(empire.unexplored(system)), "jump point")
        detail = f"{here} has {left} that you have not explored."
    else:
        detail = f"{here} has no jump point {jump.exit}."
    remedy = f"Choose one of its jump points by number, from 1 to {page.jump_points}."
    raise Refusal(RuleError.UNKNOWN_EXIT, f"{detail} {remedy}")


def least_colony_cost(page: Page) -> int:
    return tables.CONQUEST_COST if page.owner else page.colony_cost or tables.EU


def _check_colony(empire: Empire, page: Page, money: int) -> int:
    require(
        page.owner != empire.seat,
        RuleError.CANNOT_COLONIZE,
        f"{system_name(page)} is yours already. Jump to another system, and colonize that.",
    )
    return _spend(money, least_colony_cost(page), _SAVE_UP)


def _check_starport(empire: Empire, system: int, before: Collection[int]) -> None:
    page = known_page(empire, system)
    name = system_name(page)
    require(system not in before, RuleError.ORDERED_TWICE, f"{name} is listed twice. List it once.")
    require(
        page.owner == empire.seat,
        RuleError.BAD_STARPORT,
        f"{name} is not your colony. A starport waits for the turn after colonizing.",
    )
    require(
        not page.yard,
        RuleError.BAD_STARPORT,
        f"{name} can build ships already. Colonize another system, and put a starport there.",
    )


def _check_economy(
    settings: Settings, empire: Empire, turn: int, orders: Orders, money: int
) -> None:
    with Faults() as faults:
        with faults.about(
            "builds" if orders.builds else "hold_builds" if orders.hold_builds else "decommission"
        ):
            require(
                tables.is_economic(turn),
                RuleError.NOT_ECONOMIC_TURN,
                "Ships are laid down and given up only on an economic turn. "
                f"Wait for turn {tables.next_economic(turn)}.",
            )
        for n, number in enumerate(orders.decommission):
            with faults.about("decommission", n, order="Decommission"):
                own_ship(empire, number)
        money += income(empire)
        upkeep = maintain(settings, empire, money, orders.decommission)
        money -= upkeep.cost
        check_builds(settings, empire, orders.builds, money, upkeep.barred, orders.starports)


def check_builds(
    settings: Settings,
    empire: Empire,
    builds: Sequence[Build],
    money: int,
    barred: Collection[tables.Category],
    new_starports: Collection[int] = (),
) -> None:
    with Faults() as faults:
        for n, build in enumerate(builds):
            with faults.about("builds", n, order=f"Build {n + 1}"):
                with about("system"):
                    _check_yard(empire, build, new_starports)
                with about("kind"):
                    category = design_of(settings, build.kind).category
                    require(
                        category not in barred,
                        RuleError.CLASS_DECOMMISSIONED,
                        f"Upkeep costs you a ship of the {category} class this turn, so none "
                        "of that class can be laid down. Give up other ships first, or build "
                        "another class.",
                    )
                money = _spend(money, price(settings, [build]), "Build fewer or cheaper ships.")


def _check_yard(empire: Empire, build: Build, new_starports: Collection[int]) -> None:
    page = known_page(empire, build.system)
    require(
        page.yard or build.system in new_starports,
        RuleError.NO_YARD,
        f"You have no yard in {system_name(page)}. Build at your own homeworld or at a starport, "
        "which you can order for a colony in the same turn.",
    )


def stand_down(empire: Empire, ships: Collection[int]) -> Iterator[ev.Event]:
    """For ships that are taken from under their orders. The rest of a fleet keeps them."""
    if empire.orders and any(n in order.ships for order in empire.orders.fleets for n in ships):
        fleets = (
            replace(order, ships=tuple(each for each in order.ships if each not in ships))
            for order in empire.orders.fleets
        )
        kept = tuple(order for order in fleets if order.ships)
        yield ev.OrdersSealed(empire.seat, replace(empire.orders, fleets=kept))

"""What a set of orders would do and cost, if all goes as the seat's notebook says."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from domain.campaign.types import Seat
from domain.games.jump import tables
from domain.games.jump.actions import Build, FleetOrder, IntoTheUnknown, Jump, Orders
from domain.games.jump.economy import Upkeep, income, maintain
from domain.games.jump.movement import exit_for
from domain.games.jump.orders import least_colony_cost
from domain.games.jump.state import Empire, Hull, Page
from projections.games.jump import known
from projections.games.jump.view import View

DEAREST_COLONY = tables.COLONY_DIE * tables.EU


class Leg(NamedTuple):
    """One jump. From an unknown system, `start` is None and `exit` counts the unexplored ones."""

    start: Page | None
    exit: int
    end: Page | None
    two_way: bool = True


class Course(NamedTuple):
    """`place` is the order's among the `fleets`."""

    place: int
    order: FleetOrder
    hulls: list[Hull]
    start: Page
    legs: list[Leg]

    @property
    def end(self) -> Page | None:
        return self.legs[-1].end if self.legs else self.start


class Price(NamedTuple):
    least: int
    most: int


def legs_of(empire: Empire, start: Page, jumps: Sequence[Jump]) -> list[Leg] | None:
    """None if the rules would refuse these jumps."""
    legs: list[Leg] = []
    for jump in jumps:
        here = legs[-1].end if legs else start
        if here is None and isinstance(jump, IntoTheUnknown):
            legs.append(Leg(None, jump.nth, None))
        elif here is None or not (number := exit_for(empire, here.system, jump)):
            return None
        elif route := empire.routes.get((here.system, number)):
            legs.append(Leg(here, number, empire.notebook[route.to], route.two_way))
        else:
            legs.append(Leg(here, number, None))
    return legs


def courses(empire: Empire, orders: Orders) -> Iterator[Course]:
    for place, order in enumerate(orders.fleets):
        if ships := [empire.ships[n] for n in dict.fromkeys(order.ships) if n in empire.ships]:
            start = empire.notebook[ships[0].system]
            if (legs := legs_of(empire, start, order.jumps)) is not None:
                yield Course(place, order, [ship.hull for ship in ships], start, legs)


class Plan:
    """It takes any orders, and leaves out the parts that make no sense."""

    def __init__(self, seen: View, orders: Orders) -> None:
        (books,) = seen.books
        self.seen, self.orders, self.empire = seen, orders, known.as_empire(books)
        self.turn = known.orders_turn(seen)
        self.is_economic = tables.is_economic(self.turn)
        declared = books.peace_with if orders.peace_with is None else orders.peace_with
        self.friends: set[Seat] = set(declared) & set(books.peace_from)
        self.courses = list(courses(self.empire, orders))

    def colony_price(self, page: Page | None) -> Price | None:
        """None where the seat or a friend has settled."""
        if page is None or not (page.owner or page.colony_cost):
            return Price(tables.EU, DEAREST_COLONY)
        if page.owner in (self.empire.seat, *self.friends):
            return None
        return Price(least_colony_cost(page), least_colony_cost(page))

    @cached_property
    def colonies(self) -> Price:
        """Fleets that end in one system pay for one colony."""
        prices: dict[object, Price] = {}
        for course in self.courses:
            if course.order.colonize and (price := self.colony_price(course.end)):
                unknown = tuple(
                    (leg.start and leg.start.system, leg.exit) for leg in course.legs if not leg.end
                )
                prices[course.end.system if course.end else unknown] = price
        return Price(sum(p.least for p in prices.values()), sum(p.most for p in prices.values()))

    @property
    def starports(self) -> int:
        return len(set(self.orders.starports)) * tables.STARPORT_COST

    def build_price(self, build: Build) -> int:
        design = self.seen.settings.design(build.kind)
        return design.points * build.number if design else 0

    @property
    def builds(self) -> int:
        return sum(map(self.build_price, self.orders.builds))

    @property
    def cost(self) -> int:
        return self.colonies.least + self.starports + self.builds * (not self.orders.hold_builds)

    @property
    def before_income(self) -> int:
        """What is left after the colonies, at their cheapest, and the starports."""
        return self.empire.treasury - self.colonies.least - self.starports

    @property
    def income(self) -> int:
        return income(self.empire) if self.is_economic else 0

    @cached_property
    def upkeep(self) -> Upkeep:
        if not self.is_economic:
            return Upkeep(0, [])
        money = max(0, self.before_income) + self.income
        return maintain(self.seen.settings, self.empire, money, self.orders.decommission)

    @property
    def left(self) -> int:
        return max(0, self.before_income) + self.income - self.upkeep.cost - self.builds

"""Every fourth turn: income, upkeep, new keels, and the last batch of ships."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from domain.campaign.ruleset.postings import Posted
from domain.games.jump import events as ev
from domain.games.jump import tables
from domain.games.jump.actions import Build, Orders
from domain.games.jump.settings import Category
from domain.games.jump.ships import design_of, hulls, price
from domain.games.jump.state import Empire, Galaxy, Hull, Keel, Page, Ship


class Upkeep(NamedTuple):
    cost: int
    unpaid: list[Hull]

    @property
    def barred(self) -> set[Category]:
        return {hull.category for hull in self.unpaid}


def _earning(empire: Empire) -> list[tuple[Page, int]]:
    return [(p, p.eu * tables.EU) for p in empire.colonies if p.eu and not p.occupied]


def income(empire: Empire) -> int:
    return sum(amount for _, amount in _earning(empire))


def full_upkeep(empire: Empire) -> int:
    return sum(tables.UPKEEP[ship.hull.category] for ship in empire.ships.values())


def maintain(empire: Empire, money: int, first_to_go: Sequence[int]) -> Upkeep:
    """Ships go in the owner's order, and then newest first, until the rest can be paid for."""
    cost, unpaid = full_upkeep(empire), []
    for number in dict.fromkeys([*first_to_go, *sorted(empire.ships, reverse=True)]):
        if cost > money and number in empire.ships:
            unpaid.append(empire.ships[number].hull)
            cost -= tables.UPKEEP[unpaid[-1].category]
    return Upkeep(cost, unpaid)


def economic_turn(state: Galaxy, empire: Empire) -> Iterator[ev.Event]:
    seat, orders = empire.seat, empire.orders or Orders()
    for page, amount in _earning(empire):
        yield Posted(f"source:system:{page.system}", empire.account, "points", amount, "income")

    money = empire.treasury + income(empire)
    upkeep = maintain(empire, money, orders.decommission)
    if upkeep.unpaid:
        yield ev.Decommissioned(seat, tuple(hull.id for hull in upkeep.unpaid))
    if upkeep.cost:
        yield Posted(empire.account, "sink:upkeep", "points", upkeep.cost, "upkeep")
        money -= upkeep.cost

    made = empire.hulls_made
    for build in orders.builds:
        cost = price(state.settings, [build])
        if setback := _setback(state, empire, build, upkeep) or (cost > money and "cannot_pay"):
            yield ev.OrderFailed(seat, "build", build.system, setback)
            continue
        due, new = state.turn + tables.ECONOMY_EVERY, hulls(state.settings, [build], made)
        yield Posted(empire.account, "sink:shipbuilding", "points", cost, "shipbuilding")
        yield ev.LaidDown(seat, tuple(Keel(hull, build.system, due) for hull in new))
        money, made = money - cost, made + len(new)

    if ready := [keel for keel in empire.keels if keel.due_turn <= state.turn]:
        yield ev.Commissioned(seat, tuple(Ship(keel.hull, keel.system) for keel in ready))


def _setback(state: Galaxy, empire: Empire, build: Build, upkeep: Upkeep) -> ev.Setback | None:
    page = empire.notebook[build.system]
    if page.owner != empire.seat:
        return "colony_lost"
    if page.occupied:
        return "occupied"
    if not page.yard:
        return "no_yard"
    if design_of(state.settings, build.kind).category in upkeep.barred:
        return "class_decommissioned"
    return None

"""Every fourth turn: income, upkeep, new keels, and the last batch of ships."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from domain.campaign.ruleset.postings import Posted
from domain.games.jump import events as ev
from domain.games.jump import tables
from domain.games.jump.actions import Build, Orders
from domain.games.jump.settings import Settings
from domain.games.jump.ships import design_of, hulls, price
from domain.games.jump.state import Empire, Galaxy, Hull, Keel, Page, Ship
from domain.games.jump.tables import Category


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
    return sum(ship.hull.upkeep_points for ship in empire.ships.values())


def maintain(settings: Settings, empire: Empire, money: int, first_to_go: Sequence[int]) -> Upkeep:
    """Ships go in the owner's order, and then newest first, until the rest can be paid for."""
    cost, unpaid = full_upkeep(empire), []
    for number in dict.fromkeys([*first_to_go, *sorted(empire.ships, reverse=True)]):
        if cost > money and number in empire.ships:
            unpaid.append(empire.ships[number].hull)
            cost -= unpaid[-1].upkeep_points
    for hull in unpaid[::-1] if settings.decommission == "keep_what_can_be_paid" else ():
        if cost + hull.upkeep_points <= money:
            unpaid.remove(hull)
            cost += hull.upkeep_points
    return Upkeep(cost, unpaid)


def economic_turn(state: Galaxy, empire: Empire) -> Iterator[ev.Event]:
    seat, orders = empire.seat, empire.orders or Orders()
    for page, amount in _earning(empire):
        yield Posted(f"source:system:{page.system}", empire.account, "points", amount, "income")

    money = empire.treasury + income(empire)
    upkeep = maintain(state.settings, empire, money, orders.decommission)
    if upkeep.unpaid:
        yield ev.Decommissioned(seat, tuple(hull.id for hull in upkeep.unpaid))
    if upkeep.cost:
        yield Posted(empire.account, "sink:upkeep", "points", upkeep.cost, "upkeep")
        money -= upkeep.cost

    if orders.hold_builds:
        yield ev.BuildsHeld(seat, tuple(sorted(upkeep.barred)))
    else:
        yield from lay_down(state, empire, orders.builds, money, upkeep.barred)


def lay_down(
    state: Galaxy, empire: Empire, builds: Sequence[Build], money: int, barred: Collection[Category]
) -> Iterator[ev.Event]:
    seat, made = empire.seat, empire.hulls_made
    for build in builds:
        cost = price(state.settings, [build])
        if setback := _setback(state, empire, build, barred) or (cost > money and "cannot_pay"):
            yield ev.OrderFailed(seat, "build", build.system, setback)
            continue
        due, new = state.turn + tables.ECONOMY_EVERY, hulls(state.settings, [build], made)
        yield Posted(empire.account, "sink:shipbuilding", "points", cost, "shipbuilding")
        yield ev.LaidDown(seat, tuple(Keel(hull, build.system, due) for hull in new))
        money, made = money - cost, made + len(new)
    # Only now, since a new ship would end an occupation that stops a build.
    if ready := [keel for keel in empire.keels if keel.due_turn <= state.turn]:
        yield ev.Commissioned(seat, tuple(Ship(keel.hull, keel.system) for keel in ready))


def _setback(
    state: Galaxy, empire: Empire, build: Build, barred: Collection[Category]
) -> ev.Setback | None:
    page = empire.notebook[build.system]
    if page.owner != empire.seat:
        return "colony_lost"
    if page.occupied:
        return "occupied"
    if not page.yard:
        return "no_yard"
    if design_of(state.settings, build.kind).category in barred:
        return "class_decommissioned"
    return None

"""What a turn's orders take from the hold."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from domain.campaign.ruleset.postings import Posted
from domain.campaign.types import MAX_NUMBER
from domain.games.builder import actions as act
from domain.games.builder import events as ev
from domain.games.builder import tables, yards
from domain.games.builder.catalogue import Catalogue
from domain.games.builder.orders import after_jettison
from domain.games.builder.parts import Design
from domain.games.builder.settings import Settings
from domain.games.builder.state import Build, Nation


class Mending(NamedTuple):
    """The metal for repairs and new craft: what would be `paid`, of what the whole job `needs`."""

    paid: int
    needs: int


def laid_down(catalogue: Catalogue, designs: Iterable[Design]) -> list[Build]:
    hulls = ((each, catalogue.hull(each)) for each in designs)
    return [yards.laid_down(hull, each) for each, hull in hulls if hull and hull.buildable]


def cost_of(
    catalogue: Catalogue, nation: Nation, orders: act.Orders, *, in_yard: bool
) -> dict[str, int]:
    """A build counts in full, however many turns its instalments take."""
    cost = Counter({str(resource): orders.jettison[resource] for resource in tables.RESOURCES})
    cost["metal"] += mending(catalogue.settings, nation, orders, in_yard=in_yard).paid
    for build in laid_down(catalogue, orders.builds):
        cost.update(metal=build.cost.metal, exotics=build.cost.exotics)
    return dict(cost)


def mending(settings: Settings, nation: Nation, orders: act.Orders, *, in_yard: bool) -> Mending:
    """Metal that is harvested first is taken to be enough."""
    if not orders.restock and not any(isinstance(task, act.Repair) for task in orders.tasks):
        return Mending(0, 0)
    nation = after_jettison(nation, orders.jettison)
    return Mending(*(_spent(settings, each, orders, in_yard) for each in (nation, _rich(nation))))


def _rich(nation: Nation) -> Nation:
    return replace(nation, hold=replace(nation.hold, metal=MAX_NUMBER))


def _spent(settings: Settings, nation: Nation, orders: act.Orders, in_yard: bool) -> int:
    spent = 0
    for task in orders.tasks:
        if isinstance(task, act.Harvest) and task.resource == "metal":
            nation = _rich(nation)
        for event in (
            yards.repair(settings, nation, task, in_yard=in_yard)
            if type(task) is act.Repair
            else ()
        ):
            if isinstance(event, Posted):
                spent += event.amount
                hold = replace(nation.hold, metal=nation.hold.metal - event.amount)
                nation = replace(nation, hold=hold)
            elif isinstance(event, ev.FleetChanged):
                nation = replace(nation, ships=nation.ships | {s.id: s for s in event.ships})
    craft = (
        each for each in yards.restock(settings, nation, orders.restock) if isinstance(each, Posted)
    )
    return spent + sum(each.amount for each in craft)

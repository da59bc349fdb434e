"""Stocks: income, upkeep, and what there is room to keep."""

from collections.abc import Iterator
from math import ceil

from domain.campaign.ruleset.postings import Posted
from domain.games.builder import tables
from domain.games.builder.parts import Goods, Resource
from domain.games.builder.settings import Settings
from domain.games.builder.state import Nation

FIRST_DROPPED: tuple[Resource, ...] = ("water", "fuel", "metal", "exotics")


def post(
    source: str, target: str, resource: Resource, amount: int, reason: str
) -> Iterator[Posted]:
    if amount > 0:
        yield Posted(source, target, resource, amount, reason)


def move(goods: Goods, source: str, target: str, reason: str) -> Iterator[Posted]:
    for resource in tables.RESOURCES:
        yield from post(source, target, resource, goods[resource], reason)


def lose(nation: Nation, goods: Goods, reason: str) -> Iterator[Posted]:
    """As much of it as the nation has."""
    for resource in tables.RESOURCES:
        amount = min(goods[resource], nation.hold[resource])
        yield from post(nation.account, f"sink:{reason}", resource, amount, reason)


def storage(nation: Nation) -> int:
    return sum(ship.hull.storage for ship in nation.ships.values())


def income(nation: Nation) -> Goods:
    earned = {r: amount * nation.count(kind) for kind, (r, amount) in tables.INCOME.items()}
    return Goods(**{str(resource): amount for resource, amount in earned.items()})


def upkeep(settings: Settings, nation: Nation) -> Goods:
    rations = ceil(len(nation.ships) / settings.ships_a_ration)
    return Goods(water=rations, fuel=rations)


def tank_size(settings: Settings, room: int) -> int:
    """Water and fuel each have a tank that nothing else can use."""
    return min(settings.tank, room // 2)


def overflow(settings: Settings, nation: Nation) -> Iterator[Posted]:
    room = storage(nation)
    tank = tank_size(settings, room)
    loose = {
        resource: max(0, nation.hold[resource] - (tank if resource in ("water", "fuel") else 0))
        for resource in FIRST_DROPPED
    }
    excess = sum(loose.values()) - (room - 2 * tank)
    for resource, amount in loose.items():
        yield from post(nation.account, "sink:overflow", resource, min(amount, excess), "overflow")
        excess -= amount

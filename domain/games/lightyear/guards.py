"""Look-ups and payments that several chapters share."""

from collections.abc import Iterator

from domain.campaign.errors import Refusal, require
from domain.campaign.ruleset.postings import Posted
from domain.campaign.text import listed
from domain.campaign.types import Seat
from domain.games.lightyear.errors import RuleError
from domain.games.lightyear.state import (
    RESOURCES,
    Facility,
    Galaxy,
    Goods,
    Planet,
    Ship,
    ShipType,
    ship_account,
)
from domain.games.lightyear.tables import DESIGNS, FACILITY_NAMES, Ratings, ratings, ship_label


def label(ship: Ship) -> str:
    return ship_label(ship.kind, ship.id)


def rated(ship: Ship) -> Ratings:
    return ratings(ship.kind, ship.levels)


def own_ship(state: Galaxy, seat: Seat, ship: str) -> Ship:
    if found := state.ships.get(ship_account(seat, ship)):
        return found
    fleet = listed([each.id for each in state.fleet(seat)])
    yours = f"Your fleet is {fleet}." if fleet else "You have no ships."
    raise Refusal(RuleError.UNKNOWN_SHIP, f"You have no ship {ship!r}. {yours}")


def require_type(ship: Ship, kind: ShipType, task: str) -> None:
    require(
        ship.kind == kind,
        RuleError.WRONG_SHIP_TYPE,
        f"{label(ship)} cannot {task}: only a {DESIGNS[kind].name} can.",
    )


def planet_numbered(state: Galaxy, number: int) -> Planet:
    require(
        number <= len(state.planets),
        RuleError.UNKNOWN_PLANET,
        f"There is no Planet {number}: the ledger ends at Planet {len(state.planets)}.",
    )
    return state.planets[number - 1]


def own_planet(state: Galaxy, seat: Seat, number: int) -> Planet:
    planet = planet_numbered(state, number)
    require(planet.owner == seat, RuleError.NOT_YOUR_PLANET, f"{planet.label} is not yours.")
    return planet


def own_planet_under(state: Galaxy, ship: Ship) -> Planet:
    planet = state.planet_at(ship.cell)
    if planet is None or planet.owner != ship.seat:
        raise Refusal(RuleError.NOT_YOUR_PLANET, f"{label(ship)} is not at one of your planets.")
    return planet


def require_facility(planet: Planet, facility: Facility) -> None:
    require(
        facility in planet.facilities,
        RuleError.NO_FACILITY,
        f"{planet.label} has no {FACILITY_NAMES[facility]}.",
    )


def in_words(goods: Goods) -> str:
    return listed([f"{goods[each]} {each.title()}" for each in RESOURCES if goods[each]])


def postings(source: str, target: str, goods: Goods, reason: str) -> Iterator[Posted]:
    for resource in RESOURCES:
        if goods[resource]:
            yield Posted(source, target, resource, goods[resource], reason)


def pay(planet: Planet, cost: Goods, purchase: str, reason: str) -> Iterator[Posted]:
    require(
        all(planet.goods[each] >= cost[each] for each in RESOURCES),
        RuleError.NOT_ENOUGH_GOODS,
        f"{purchase} costs {in_words(cost)}, and {planet.label} holds "
        f"{in_words(planet.goods) or 'nothing'}.",
    )
    return postings(planet.account, f"sink:{reason}", cost, reason)

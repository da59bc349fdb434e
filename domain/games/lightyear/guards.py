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
from domain.games.lightyear.tables import FACILITY_NAMES, Ratings, a_ship, ratings, ship_label


def label(ship: Ship) -> str:
    return ship_label(ship.kind, ship.id)


def rated(ship: Ship) -> Ratings:
    return ratings(ship.kind, ship.levels)


def own_ship(state: Galaxy, seat: Seat, ship: str, at: str = "ship") -> Ship:
    if found := state.ships.get(ship_account(seat, ship)):
        return found
    fleet = listed([f"{label(each)} ({each.id})" for each in state.fleet(seat)], "or")
    remedy = f"Choose {fleet}." if fleet else "Build one at a Shipyard."
    raise Refusal(RuleError.UNKNOWN_SHIP, f"You have no ship {ship!r}. {remedy}", at=at)


def require_type(ship: Ship, kind: ShipType, task: str) -> None:
    require(
        ship.kind == kind,
        RuleError.WRONG_SHIP_TYPE,
        f"{label(ship)} cannot {task}. Use {a_ship(kind)}.",
    )


def planet_numbered(state: Galaxy, number: int) -> Planet:
    require(
        number <= len(state.planets),
        RuleError.UNKNOWN_PLANET,
        f"There is no Planet {number}. Choose a number from 1 to {len(state.planets)}.",
        at="planet",
    )
    return state.planets[number - 1]


def _planets_of(state: Galaxy, seat: Seat, facility: Facility | None = None) -> str:
    owned = (each for each in state.planets if each.owner == seat)
    return listed([each.label for each in owned if facility in (None, *each.facilities)], "or")


def own_planet(state: Galaxy, seat: Seat, number: int) -> Planet:
    planet = planet_numbered(state, number)
    if planet.owner != seat:
        raise Refusal(
            RuleError.NOT_YOUR_PLANET,
            f"{planet.label} is not yours. Choose {_planets_of(state, seat)}.",
            at="planet",
        )
    return planet


def own_planet_under(state: Galaxy, ship: Ship, needing: Facility | None = None) -> Planet:
    planet = state.planet_at(ship.cell)
    if planet is None or planet.owner != ship.seat:
        place = f"{FACILITY_NAMES[needing]}s" if needing else "planets"
        choices = _planets_of(state, ship.seat, needing)
        remedy = f"Move it to {choices}." if choices else "You have none, so build one first."
        raise Refusal(
            RuleError.NOT_YOUR_PLANET, f"{label(ship)} is not at one of your {place}. {remedy}"
        )
    if needing:
        require_facility(planet, needing)
    return planet


def require_facility(planet: Planet, facility: Facility) -> None:
    require(
        facility in planet.facilities,
        RuleError.NO_FACILITY,
        f"{planet.label} has no {FACILITY_NAMES[facility]}. Build one there first.",
    )


def in_words(goods: Goods) -> str:
    return listed([f"{goods[each]} {each.title()}" for each in RESOURCES if goods[each]])


def postings(source: str, target: str, goods: Goods, reason: str) -> Iterator[Posted]:
    for resource in RESOURCES:
        if goods[resource]:
            yield Posted(source, target, resource, goods[resource], reason)


def require_goods(planet: Planet, cost: Goods, purchase: str) -> None:
    short = Goods(*(max(0, cost[each] - planet.goods[each]) for each in RESOURCES))
    if short.total:
        raise Refusal(
            RuleError.NOT_ENOUGH_GOODS,
            f"{purchase} costs {in_words(cost)}, and {planet.label} holds "
            f"{in_words(planet.goods) or 'nothing'}. Bring it {in_words(short)} by ship.",
        )


def pay(planet: Planet, cost: Goods, reason: str) -> Iterator[Posted]:
    return postings(planet.account, f"sink:{reason}", cost, reason)

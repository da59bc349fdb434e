"""Building, repairing and upgrading ships."""

from collections.abc import Iterator

from domain.campaign.errors import Refusal, require
from domain.campaign.types import Seat
from domain.games.lightyear import events as ev
from domain.games.lightyear import tables
from domain.games.lightyear.actions import BuildShip, Repair, Upgrade
from domain.games.lightyear.errors import RuleError
from domain.games.lightyear.guards import (
    label,
    own_planet,
    own_planet_under,
    own_ship,
    pay,
    require_facility,
)
from domain.games.lightyear.state import Galaxy, Goods, Planet, Ship


def build_ship(state: Galaxy, seat: Seat, action: BuildShip) -> Iterator[ev.Event]:
    planet = own_planet(state, seat, action.planet)
    require_facility(planet, "shipyard")
    if docked := state.ship_at(planet.cell):
        raise Refusal(
            RuleError.SHIPYARD_OCCUPIED, f"Move {label(docked)} off {planet.label} first."
        )

    design = tables.DESIGNS[action.kind]
    yield from pay(planet, tables.build_cost(action.kind), f"A {design.name}", "construction")
    ship = f"{design.token}{state.factions[seat].built.get(action.kind, 0) + 1}"
    yield ev.ShipBuilt(seat, ship, action.kind, planet.cell, tables.NEW_HULL, tables.NEW_SHIP)


def repair(state: Galaxy, seat: Seat, action: Repair) -> Iterator[ev.Event]:
    ship = own_ship(state, seat, action.ship)
    planet = _shipyard_under(state, ship)
    weight = tables.DESIGNS[ship.kind].weight
    now = f"{label(ship)} has {ship.hull} hull points"
    require(
        ship.hull >= tables.NEW_HULL or action.hull == tables.NEW_HULL,
        RuleError.BAD_REPAIR,
        f"{now}, so it must first be repaired to exactly {tables.NEW_HULL}.",
    )
    require(action.hull > ship.hull, RuleError.BAD_REPAIR, f"{now} already.")
    require(
        action.hull <= weight.max_hull,
        RuleError.BAD_REPAIR,
        f"{now}, and can have {weight.max_hull}.",
    )

    cost = Goods(ore=(action.hull - ship.hull) * weight.ore_per_hull)
    yield from pay(planet, cost, f"Repairing {label(ship)} to {action.hull}", "repair")
    yield ev.ShipRepaired(seat, ship.id, action.hull)


def upgrade(state: Galaxy, seat: Seat, action: Upgrade) -> Iterator[ev.Event]:
    """The price is the whole of the new level, not the difference."""
    ship = own_ship(state, seat, action.ship)
    planet = _shipyard_under(state, ship)
    name = tables.TECHNOLOGY_NAMES[action.technology]
    fitted = ship.levels[action.technology]
    known = state.factions[seat].technologies[action.technology]
    require(
        action.technology in tables.fittings(ship.kind),
        RuleError.WRONG_SHIP_TYPE,
        f"A {tables.DESIGNS[ship.kind].name} cannot carry {name}.",
    )
    require(
        action.level > fitted, RuleError.BAD_UPGRADE, f"{label(ship)} already has {name} {fitted}."
    )
    require(
        action.level <= known, RuleError.BAD_UPGRADE, f"You have researched {name} only to {known}."
    )

    yield from pay(planet, Goods(crystal=action.level), f"{name} {action.level}", "upgrade")
    yield ev.ShipUpgraded(seat, ship.id, action.technology, action.level)


def _shipyard_under(state: Galaxy, ship: Ship) -> Planet:
    planet = own_planet_under(state, ship)
    require_facility(planet, "shipyard")
    return planet

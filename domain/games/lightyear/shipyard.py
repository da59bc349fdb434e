"""Building, repairing and upgrading ships."""

from collections.abc import Iterator

from domain.campaign.errors import Faults, Refusal, require
from domain.campaign.text import counted, listed
from domain.campaign.types import Seat
from domain.games.lightyear import costs, tables
from domain.games.lightyear import events as ev
from domain.games.lightyear.actions import BuildShip, Repair, Upgrade
from domain.games.lightyear.errors import RuleError
from domain.games.lightyear.guards import (
    label,
    own_planet,
    own_planet_under,
    own_ship,
    pay,
    require_facility,
    require_goods,
)
from domain.games.lightyear.state import Galaxy, Ship


def build_ship(state: Galaxy, seat: Seat, action: BuildShip) -> Iterator[ev.Event]:
    planet = own_planet(state, seat, action.planet)
    cost = costs.ship(state.settings, action.kind)
    with Faults() as faults:
        with faults.about("planet"):
            require_facility(planet, "shipyard")
            if docked := state.ship_at(planet.cell):
                raise Refusal(
                    RuleError.SHIPYARD_OCCUPIED,
                    f"{label(docked)} is on the Shipyard. Move it off to build.",
                )
        with faults.about("kind"):
            require_goods(planet, cost, f"Building {tables.a_ship(action.kind)}")

    yield from pay(planet, cost, "construction")
    token = tables.DESIGNS[action.kind].token
    ship = f"{token}{state.factions[seat].built.get(action.kind, 0) + 1}"
    yield ev.ShipBuilt(seat, ship, action.kind, planet.cell, tables.NEW_HULL, tables.NEW_SHIP)


def repair(state: Galaxy, seat: Seat, action: Repair) -> Iterator[ev.Event]:
    ship = own_ship(state, seat, action.ship)
    cost = costs.repair(state.settings, ship.kind, action.hull - ship.hull)
    with Faults() as faults:
        with faults.about("ship"):
            planet = own_planet_under(state, ship, needing="shipyard")
        with faults.about("hull"):
            _require_hull(ship, action.hull)
            if not faults.found:
                require_goods(planet, cost, f"Repairing {label(ship)} to {action.hull}")

    yield from pay(planet, cost, "repair")
    yield ev.ShipRepaired(seat, ship.id, action.hull)


def _require_hull(ship: Ship, hull: int) -> None:
    most = tables.DESIGNS[ship.kind].weight.max_hull
    now = f"{label(ship)} has {counted(ship.hull, 'hull point')}"
    require(
        ship.hull >= tables.NEW_HULL or hull == tables.NEW_HULL,
        RuleError.BAD_REPAIR,
        f"{now}, so it must first be repaired to exactly {tables.NEW_HULL}.",
    )
    require(
        ship.hull < most,
        RuleError.BAD_REPAIR,
        f"{now} already, the most that it can have. It needs no repair.",
    )
    remedy = f"Choose from {ship.hull + 1} to {most}."
    require(hull > ship.hull, RuleError.BAD_REPAIR, f"{now} already. {remedy}")
    require(hull <= most, RuleError.BAD_REPAIR, f"{now}, and can have {most}. {remedy}")


def upgrade(state: Galaxy, seat: Seat, action: Upgrade) -> Iterator[ev.Event]:
    """The price is the whole of the new level, not the difference."""
    ship = own_ship(state, seat, action.ship)
    name, cost = (
        tables.TECHNOLOGY_NAMES[action.technology],
        costs.level(state.settings, action.level),
    )
    with Faults() as faults:
        with faults.about("ship"):
            planet = own_planet_under(state, ship, needing="shipyard")
        with faults.about("technology"):
            _require_fitting(ship, action)
        with faults.about("level"):
            _require_level(ship, action, state.factions[seat].technologies[action.technology])
            if not faults.found:
                require_goods(planet, cost, f"{name} {action.level}")

    yield from pay(planet, cost, "upgrade")
    yield ev.ShipUpgraded(seat, ship.id, action.technology, action.level)


def _require_fitting(ship: Ship, action: Upgrade) -> None:
    if action.technology not in tables.fittings(ship.kind):
        able = (kind for kind in tables.DESIGNS if action.technology in tables.fittings(kind))
        raise Refusal(
            RuleError.WRONG_SHIP_TYPE,
            f"{label(ship)} cannot carry {tables.TECHNOLOGY_NAMES[action.technology]}. "
            f"Fit it to {listed([tables.a_ship(kind) for kind in able], 'or')}.",
        )


def _require_level(ship: Ship, action: Upgrade, known: int) -> None:
    name, fitted = tables.TECHNOLOGY_NAMES[action.technology], ship.levels[action.technology]
    remedy = "Choose a higher level." if known > fitted else f"Research level {known + 1} first."
    require(
        action.level > fitted,
        RuleError.BAD_UPGRADE,
        f"{label(ship)} already has {name} {fitted}. {remedy}",
    )
    require(
        action.level <= known,
        RuleError.BAD_UPGRADE,
        f"You have researched {name} only to {known}. Research level {known + 1} first.",
    )

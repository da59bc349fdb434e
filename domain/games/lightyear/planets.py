"""Facilities, research, colonies and the Monument."""

from collections.abc import Iterator

from domain.campaign.errors import Faults, Refusal, about, require
from domain.campaign.ruleset.play import GameEnded
from domain.campaign.types import Seat
from domain.games.lightyear import costs, tables
from domain.games.lightyear import events as ev
from domain.games.lightyear.actions import (
    BuildFacility,
    BuildMonument,
    Colonize,
    Populate,
    Research,
)
from domain.games.lightyear.errors import RuleError
from domain.games.lightyear.guards import (
    label,
    own_planet,
    own_planet_under,
    own_ship,
    pay,
    require_facility,
    require_goods,
    require_type,
)
from domain.games.lightyear.state import Galaxy


def build_facility(state: Galaxy, seat: Seat, action: BuildFacility) -> Iterator[ev.Event]:
    planet = own_planet(state, seat, action.planet)
    name = tables.FACILITY_NAMES[action.facility]
    with about("facility"):
        require(
            action.facility not in planet.facilities,
            RuleError.FACILITY_EXISTS,
            f"{planet.label} already has a {name}. Build the next one on another planet.",
        )
        require_goods(planet, costs.facility(state.settings), f"A {name}")

    yield from pay(planet, costs.facility(state.settings), "facility")
    yield ev.FacilityBuilt(planet.id, action.facility)


def research(state: Galaxy, seat: Seat, action: Research) -> Iterator[ev.Event]:
    planet = own_planet(state, seat, action.planet)
    level = state.factions[seat].technologies[action.technology] + 1
    cost = costs.level(state.settings, level)
    with Faults() as faults:
        with faults.about("planet"):
            require_facility(planet, "research_facility")
        with faults.about("technology"):
            require_goods(planet, cost, f"{tables.TECHNOLOGY_NAMES[action.technology]} {level}")

    yield from pay(planet, cost, "research")
    yield ev.Researched(seat, action.technology, level)


def build_monument(state: Galaxy, seat: Seat, action: BuildMonument) -> Iterator[ev.Event]:
    require(
        state.settings.industrial_victory,
        RuleError.VICTORY_OFF,
        "This campaign is played without the industrial victory. Win another way, or propose "
        "turning it on.",
    )
    planet = own_planet(state, seat, action.planet)
    with about("planet"):
        require_goods(planet, costs.monument(state.settings), "The Victory Monument")

    yield from pay(planet, costs.monument(state.settings), "monument")
    yield ev.MonumentBuilt(seat, planet.id)
    yield GameEnded("industrial", (seat,))


def populate(state: Galaxy, seat: Seat, action: Populate) -> Iterator[ev.Event]:
    ship = own_ship(state, seat, action.ship)
    with about("ship"):
        require_type(ship, "colony_ship", "carry colonists")
        own_planet_under(state, ship)
        require(
            not ship.colonists,
            RuleError.BAD_COLONISTS,
            f"{label(ship)} is already full of colonists. Land them on an unpopulated planet.",
        )

    yield ev.ColonistsMoved(seat, ship.id, aboard=True)


def colonize(state: Galaxy, seat: Seat, action: Colonize) -> Iterator[ev.Event]:
    ship = own_ship(state, seat, action.ship)
    planet = state.planet_at(ship.cell)
    with about("ship"), Faults() as faults:
        require_type(ship, "colony_ship", "colonize")
        with faults.about():
            require(
                ship.colonists,
                RuleError.BAD_COLONISTS,
                f"{label(ship)} has no colonists. Take some aboard at one of your planets.",
            )
        if planet is None or planet.owner is not None:
            raise Refusal(
                RuleError.CANNOT_COLONIZE,
                f"{label(ship)} is not at an unpopulated planet. Move it onto one.",
            )

    yield ev.ColonistsMoved(seat, ship.id, aboard=False)
    yield ev.PlanetColonized(seat, planet.id)

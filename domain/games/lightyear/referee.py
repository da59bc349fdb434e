"""The referee's corrections, which can also copy in a game that was begun on paper."""

from collections.abc import Iterator
from typing import assert_never

from msgspec.structs import asdict

from domain.campaign.errors import about, require
from domain.campaign.ruleset.play import TurnStarted
from domain.campaign.ruleset.postings import Posted
from domain.campaign.types import Seat
from domain.games.lightyear import corrections as fix
from domain.games.lightyear import events as ev
from domain.games.lightyear import tables
from domain.games.lightyear.board import on_map
from domain.games.lightyear.errors import RuleError
from domain.games.lightyear.guards import planet_numbered
from domain.games.lightyear.state import RESOURCES, Galaxy, Goods, Levels, ship_account
from domain.geometry.hexes import Hex


def correct(state: Galaxy, action: fix.Correct) -> Iterator[ev.Event]:
    correction = action.correction
    _require(state.round, "Corrections begin once every faction has chosen its home.", at="")
    with about("correction"):
        before, after = _checked(state, correction)
    yield from before
    yield ev.Corrected(correction, action.reason)
    yield from after


def _require(condition: object, detail: str, at: str) -> None:
    require(condition, RuleError.BAD_CORRECTION, detail, at=at)


def _checked(state: Galaxy, correction: fix.Correction) -> tuple[list[ev.Event], list[ev.Event]]:
    """The events that must come before the correction, and those that follow from it."""
    match correction:
        case fix.SetCell():
            _check_cell(state, correction)
        case fix.SetPlanet():
            planet = planet_numbered(state, correction.planet)
            _check_planet(state, correction)
            return [], [*_postings(planet.account, planet.goods, correction.goods)]
        case fix.SetShip():
            _check_ship(state, correction)
            account = ship_account(correction.seat, correction.ship)
            held = state.ships[account].goods if account in state.ships else Goods()
            return [], [*_postings(account, held, correction.goods)]
        case fix.RemoveShip():
            ship = state.ships.get(ship_account(correction.seat, correction.ship))
            _require(ship, f"That faction has no {tables.ship_name(correction.ship)}.", at="ship")
            assert ship
            return [*_postings(ship.account, ship.goods, Goods())], []
        case fix.SetTechnology() | fix.SetPoints():
            _require_faction(state, correction.seat)
        case fix.SetTurn():
            _require_faction(state, correction.seat)
            return [], [TurnStarted(state.turn + 1, correction.round, correction.seat)]
        case _:
            assert_never(correction)
    return [], []


def _postings(account: str, held: Goods, wanted: fix.Stock | Goods) -> Iterator[Posted]:
    for resource in RESOURCES:
        change = getattr(wanted, resource) - held[resource]
        if change > 0:
            yield Posted("source:correction", account, resource, change, "correction")
        elif change:
            yield Posted(account, "sink:correction", resource, -change, "correction")


def _require_faction(state: Galaxy, seat: Seat, at: str = "seat") -> None:
    _require(seat in state.survivors, f"Seat {seat} has no faction in the game.", at=at)


def _require_on_map(state: Galaxy, cell: Hex) -> None:
    _require(on_map(state.settings, cell), f"{cell} is off the map.", at="cell")


def _check_cell(state: Galaxy, correction: fix.SetCell) -> None:
    cell = correction.cell
    _require_on_map(state, cell)
    _require(not state.planet_at(cell), f"The planet at {cell} stays in the ledger.", at="cell")
    _require(
        correction.terrain not in ("star", None) or not state.ship_at(cell),
        f"A ship is at {cell}. Move it first.",
        at="terrain",
    )


def _check_planet(state: Galaxy, correction: fix.SetPlanet) -> None:
    planet, owner = state.planets[correction.planet - 1], correction.owner
    if owner:
        _require_faction(state, owner, at="owner")
    is_home = planet.owner and state.factions[planet.owner].home == planet.id
    _require(owner == planet.owner or not is_home, "A home planet keeps its owner.", at="owner")
    ship = state.ship_at(planet.cell)
    _require(
        not (ship and owner) or ship.seat == owner,
        "A rival's ship is on that planet. Move it first.",
        at="owner",
    )
    facilities = correction.facilities
    _require(len(set(facilities)) == len(facilities), "Name each facility once.", at="facilities")
    _require(owner or not facilities, "A facility needs an owner.", at="facilities")


def _check_ship(state: Galaxy, correction: fix.SetShip) -> None:
    _require_faction(state, correction.seat)
    kind, cell = tables.kind_of(correction.ship), correction.cell
    tokens = ", ".join(design.token for design in tables.DESIGNS.values())
    _require(kind, f"A ship's id is one of {tokens}, and then its number.", at="ship")
    assert kind
    _require_on_map(state, cell)
    terrain, planet, there = state.terrain.get(cell), state.planet_at(cell), state.ship_at(cell)
    _require(terrain not in (None, "star"), f"{cell} is a star, or is unexplored.", at="cell")
    _require(
        not planet or planet.owner in (None, correction.seat), f"{cell} is a rival's.", at="cell"
    )
    own = ship_account(correction.seat, correction.ship)
    _require(not there or there.account == own, f"Another ship is at {cell}.", at="cell")
    ship, levels = correction, Levels(**asdict(correction.levels))
    for technology in correction.levels.__struct_fields__:
        _require(
            technology in tables.fittings(kind) or not getattr(levels, technology),
            f"{tables.a_ship(kind).capitalize()} cannot carry that technology.",
            at=f"levels/{technology}",
        )
    rated = tables.ratings(kind, levels)
    _require(ship.hull <= rated.max_hull, f"Its hull is at most {rated.max_hull}.", at="hull")
    most = rated.max_shields
    _require(ship.shields <= most, f"Its shields hold at most {most}.", at="shields")
    goods = correction.goods.ore + correction.goods.crystal
    _require(goods <= rated.hold, f"Its hold takes at most {rated.hold}.", at="goods")
    _require(
        kind == "colony_ship" or not ship.colonists,
        "Only a Colony Ship carries colonists.",
        at="colonists",
    )

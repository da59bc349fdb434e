"""Moving a ship, and exploring with a Scout."""

from collections.abc import Container, Iterator

from domain.campaign.dice.rolls import EVERYONE, Dice
from domain.campaign.errors import Faults, Refusal, player, require
from domain.campaign.text import counted
from domain.campaign.types import Seat
from domain.games.lightyear import events as ev
from domain.games.lightyear import tables
from domain.games.lightyear.actions import Move
from domain.games.lightyear.board import on_map
from domain.games.lightyear.errors import RuleError
from domain.games.lightyear.guards import label, own_ship, rated
from domain.games.lightyear.sensors import watches
from domain.games.lightyear.state import Galaxy, Ship
from domain.geometry.hexes import Hex, neighbours, straight_path


def move(state: Galaxy, seat: Seat, action: Move, dice: Dice) -> Iterator[ev.Event]:
    ship = own_ship(state, seat, action.ship)
    with Faults() as faults:
        with faults.about("ship"):
            require(
                ship.id not in state.moved,
                RuleError.ALREADY_MOVED,
                f"{label(ship)} has already moved this turn. It can move again on your next.",
            )
        with faults.about("to"):
            path = _plot(state, ship, action.to)
    exploring = action.to not in state.terrain

    here = ship.cell
    for cell in path:
        if state.ship_at(cell):
            if exploring:
                dice.take_faces(tables.DIE, "exploration")
            yield ev.ShipMoved(seat, ship.id, ship.cell, here)
            yield ev.MoveBlocked(seat, ship.id, cell)
            return
        entered_from, here = here, cell

    found = None
    if exploring:
        found = _explore(state, seat, here, dice)
        yield found
    if found and found.terrain == "star":
        yield ev.ShipMoved(seat, ship.id, ship.cell, entered_from, bounced=True)
    else:
        yield ev.ShipMoved(seat, ship.id, ship.cell, here)


def _plot(state: Galaxy, ship: Ship, to: Hex) -> list[Hex]:
    """Check the move against everything that the ship's owner can see."""
    name, reach = label(ship), rated(ship).range
    require(
        on_map(state.settings, to),
        RuleError.OFF_THE_MAP,
        f"{to} is off the map. Choose a cell on it.",
    )
    require(
        to != ship.cell, RuleError.NOT_STRAIGHT, f"{name} is already at {to}. Choose another cell."
    )
    path = straight_path(ship.cell, to)
    if path is None:
        raise Refusal(
            RuleError.NOT_STRAIGHT,
            f"{to} is not in a straight line from {name} at {ship.cell}. "
            "Go along its row or a diagonal, and change direction on a later move.",
        )
    require(
        len(path) <= reach,
        RuleError.OUT_OF_RANGE,
        f"{to} is {counted(len(path), 'cell')} away, and {name} has range {reach}. "
        "Stop sooner, or fit a higher Warp Speed.",
    )
    for cell in path:
        _require_entry(state, ship, cell)
        terrain = state.terrain.get(cell)
        if terrain != "empty" and cell != to:
            place = tables.TERRAIN_NAMES[terrain] if terrain else "unexplored cell"
            raise Refusal(
                RuleError.MUST_STOP,
                f"{name} would have to stop at the {place} at {cell}. End the move there.",
            )
    return path


def _require_entry(state: Galaxy, ship: Ship, cell: Hex) -> None:
    terrain = state.terrain.get(cell)
    if terrain is None:
        require(
            ship.kind == "scout",
            RuleError.UNEXPLORED,
            f"{cell} is unexplored, and {label(ship)} is not a Scout. Send a Scout there first.",
        )
        borders = explored_borders(state.terrain, cell)
        require(
            borders >= tables.BORDERS_TO_EXPLORE,
            RuleError.UNEXPLORED,
            f"{cell} has {counted(borders, 'border')} with explored space, "
            f"and exploring it needs {tables.BORDERS_TO_EXPLORE}. Explore a cell next to it first.",
        )
    if terrain == "star":
        raise Refusal(RuleError.PATH_BLOCKED, f"The star at {cell} is in the way. Go round it.")
    planet = state.planet_at(cell) if terrain == "planet" else None
    if planet and planet.owner is not None and planet.owner != ship.seat:
        raise Refusal(
            RuleError.PATH_BLOCKED,
            f"{planet.label} at {cell} belongs to {player(planet.owner)}. Go round it.",
        )
    if (other := state.ship_at(cell)) and watches(state, ship.seat, cell):
        raise Refusal(
            RuleError.PATH_BLOCKED,
            f"Your {label(other)} at {cell} is in the way. Move it first, or go round it."
            if other.seat == ship.seat
            else f"{player(other.seat)} has {label(other)} in the way at {cell}. Go round it.",
        )


def explored_borders(explored: Container[Hex], cell: Hex) -> int:
    return sum(neighbour in explored for neighbour in neighbours(cell))


def _explore(state: Galaxy, seat: Seat, cell: Hex, dice: Dice) -> ev.Explored:
    place = f"cell:{cell.q},{cell.r}"
    (roll,) = dice.roll(tables.DIE, "exploration", seat=seat, subject=place, seen_by=EVERYONE)
    row = next(row for row in tables.EXPLORATION_CHART if roll <= row.up_to)
    beside_a_star = any(state.terrain.get(other) == "star" for other in neighbours(cell))
    terrain = row.terrain(beside_a_star=beside_a_star)
    return ev.Explored(seat, cell, terrain, len(state.planets) + 1 if terrain == "planet" else None)

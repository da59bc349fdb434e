"""A seat's view, arranged for finding its way about."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from domain.campaign.types import Seat
from domain.games.lightyear.board import on_map
from domain.games.lightyear.movement import explored_borders
from domain.games.lightyear.settings import Settings
from domain.games.lightyear.state import ShipType, Technologies, Terrain
from domain.games.lightyear.tables import BORDERS_TO_EXPLORE
from domain.geometry.hexes import DIRECTIONS, Hex, neighbours, ray
from projections.games.lightyear.view import Sheet, View


class OwnShip(NamedTuple):
    id: str
    kind: ShipType
    cell: Hex
    sheet: Sheet

    @property
    def room(self) -> int:
        return self.sheet.ratings.hold - self.sheet.goods.total


@lru_cache(maxsize=4096)
def _lanes(settings: Settings, cell: Hex) -> tuple[tuple[Hex, ...], ...]:
    """The six straight lines from a cell, as far as the map's edge."""
    lanes = []
    for step in DIRECTIONS:
        lane = []
        for ahead in ray(cell, step, settings.rows + settings.columns):
            if not on_map(settings, ahead):
                break
            lane.append(_shared(ahead))
        lanes.append(tuple(lane))
    return tuple(lanes)


@lru_cache(maxsize=4096)
def _shared(cell: Hex) -> Hex:
    """One object for each cell, or the lanes of a large map would hold 100,000 of them."""
    return cell


class Chart:
    def __init__(self, view: View, seat: Seat) -> None:
        self.view = view
        self.seat = seat
        self.faction = next(faction for faction in view.factions if faction.seat == seat)
        self.technologies = self.faction.technologies or Technologies()
        self.planets = {planet.cell: planet for planet in view.planets}
        self.own_planets = [planet for planet in view.planets if planet.owner == seat]
        self.terrain: dict[Hex, Terrain] = {
            **dict.fromkeys(view.map.empty, "empty"),
            **dict.fromkeys(view.map.stars, "star"),
            **dict.fromkeys(view.map.ore_fields, "ore_field"),
            **dict.fromkeys(view.map.crystal_fields, "crystal_field"),
            **dict.fromkeys(self.planets, "planet"),
        }
        in_sight = [token for token in view.ships if token.last_seen_round is None]
        self.fleet = [
            OwnShip(token.id, token.kind, token.cell, token.sheet)
            for token in in_sight
            if token.seat == seat and token.sheet
        ]
        self.enemies = [token for token in in_sight if token.seat != seat]
        self.enemy_planets = [p for p in view.planets if p.owner not in (None, seat)]
        self.occupied = {token.cell for token in in_sight}
        self._walls = {*view.map.stars, *(planet.cell for planet in self.enemy_planets)}

    def can_explore(self, cell: Hex) -> bool:
        return explored_borders(self.terrain, cell) >= BORDERS_TO_EXPLORE

    def joined_to(self, start: Hex) -> set[Hex]:
        """The explored cells that a ship could get to from here."""
        found, frontier = {start}, [start]
        while frontier:
            for cell in neighbours(frontier.pop()):
                if cell not in found and cell in self.terrain and cell not in self._walls:
                    found.add(cell)
                    frontier.append(cell)
        return found

    def moves(self, ship: OwnShip, start: Hex, *, past_ships: bool = False) -> Iterator[Hex]:
        """Where one move from `start` can end."""
        reach = ship.sheet.ratings.range
        for lane in _lanes(self.view.settings, start):
            for cell in lane[:reach]:
                if cell in self._walls or (cell in self.occupied and not past_ships):
                    break
                terrain = self.terrain.get(cell)
                if terrain or (ship.kind == "scout" and self.can_explore(cell)):
                    yield cell
                if terrain != "empty":
                    break

    def frontier(self, scout: OwnShip) -> dict[Hex, int]:
        """The nearer cells that it could explore, and in how many moves."""
        moves, found, queue = {scout.cell: 0}, dict[Hex, int](), [scout.cell]
        for here in queue:
            if found and moves[here] > min(found.values()) + 1:
                break
            for cell in self.moves(scout, here):
                if cell not in moves:
                    moves[cell] = moves[here] + 1
                    if cell in self.terrain:
                        queue.append(cell)
                    else:
                        found[cell] = moves[cell]
        return found

    def route(
        self, ship: OwnShip, is_goal: Callable[[Hex], bool], *, past_ships: bool = False
    ) -> list[Hex] | None:
        """The fewest moves to a goal. With `past_ships`, as if the other ships were gone."""
        came_from = {ship.cell: ship.cell}
        frontier = deque([ship.cell])
        while frontier:
            here = frontier.popleft()
            for cell in self.moves(ship, here, past_ships=past_ships):
                if cell in came_from:
                    continue
                came_from[cell] = here
                if is_goal(cell):
                    stops = [cell]
                    while came_from[stops[-1]] != ship.cell:
                        stops.append(came_from[stops[-1]])
                    return stops[::-1]
                if cell in self.terrain:
                    frontier.append(cell)
        return None

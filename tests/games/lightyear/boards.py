"""Positions drawn as brick grids.

?  unexplored   .  empty   *  star   o  Ore   c  Crystal   O  planet   A B C  seats' homes
"""

from msgspec.structs import replace

from domain.games.lightyear import tables
from domain.games.lightyear.sensors import sweep
from domain.games.lightyear.settings import Settings
from domain.games.lightyear.state import Faction, Galaxy, Goods, Levels, Planet, Ship
from domain.geometry.hexes import Hex
from projections.games.lightyear import GAME
from tests.support.scene import Scene

TERRAIN = {".": "empty", "*": "star", "o": "ore_field", "c": "crystal_field"}

OPEN_SPACE = """
    A . . . . . . . .
     . . . . . . . .
    . . . . . . . . .
     . . . . . . . .
    O . . . . . . . B
"""


def at(row, column):
    return Hex(column - row // 2, row)


BARE = {"stranded_are_out": False}
"""A drawn board starts with no ships and no goods."""


class Board(Scene):
    """Seat 1 is to move, with plenty of actions. Planets are numbered as they are read."""

    def __init__(self, drawing=OPEN_SPACE, **settings):
        rows = [line.split() for line in drawing.strip().splitlines()]
        terrain, planets, factions = {}, [], {}
        for r, row in enumerate(rows):
            for column, mark in enumerate(row):
                cell = at(r, column)
                if mark != "?":
                    terrain[cell] = TERRAIN.get(mark, "planet")
                if mark == "O":
                    planets.append(Planet(len(planets) + 1, cell))
                elif mark in "ABC":
                    seat, home = "ABC".index(mark) + 1, len(planets) + 1
                    planets.append(Planet(home, cell, seat, ("shipyard", "research_facility")))
                    factions[seat] = Faction(seat, (), mark, home, tables.STARTING_TECHNOLOGIES)
        galaxy = Galaxy(
            Settings(rows=len(rows), columns=len(rows[0]), **BARE | settings),
            order=tuple(sorted(factions)),
            factions=dict(sorted(factions.items())),
            terrain=terrain,
            planets=tuple(planets),
            turn=1,
            round=1,
            to_move=1,
            actions_left=50,
        )
        super().__init__(GAME, galaxy)

    def put(self, seat, kind, cell, hull=5, ore=0, crystal=0, shields=0, colonists=False, **levels):
        built = self.state.factions[seat].built
        number = built.get(kind, 0) + 1
        name = f"{tables.DESIGNS[kind].token}{number}"
        fitted = Levels(**{"warp": 1} | levels)
        ship = Ship(seat, name, kind, cell, hull, fitted, Goods(ore, crystal), shields, colonists)
        self.faction(seat, built={**built, kind: number})
        self.state = replace(self.state, ships={**self.state.ships, ship.account: ship})
        self.run(lambda _: sweep(self.state))
        return self

    def faction(self, seat, **changes):
        factions = {**self.state.factions, seat: replace(self.state.factions[seat], **changes)}
        self.state = replace(self.state, factions=factions)
        return self

    def knows(self, seat, **levels):
        known = self.state.factions[seat].technologies
        return self.faction(seat, technologies=replace(known, **levels))

    def stock(self, planet, ore=0, crystal=0, **changes):
        planets = list(self.state.planets)
        planets[planet - 1] = replace(planets[planet - 1], goods=Goods(ore, crystal), **changes)
        self.state = replace(self.state, planets=tuple(planets))
        return self

    def ship(self, name, seat=1):
        return self.state.ships.get(f"ship:{seat}:{name}")

    def planet(self, number):
        return self.state.planets[number - 1]

    def points(self, seat=1):
        return self.state.factions[seat].military_points

"""Which victory the bot is after, and what it must buy to get there."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from domain.games.lightyear import costs, tables
from domain.games.lightyear.board import cell_count
from domain.games.lightyear.state import Resource, ShipTechnology, ShipType, Technology
from domain.geometry.hexes import Hex
from projections.games.lightyear.chart import Chart, OwnShip
from projections.games.lightyear.view import Token

Aim: TypeAlias = Literal["industrial", "technological", "war"]
AIMS: tuple[Aim, ...] = ("industrial", "technological", "war")

# A field lasts twenty rolls on average, and about one unexplored cell in twelve holds each kind.
GOODS_PER_FIELD = 150
GOODS_PER_UNEXPLORED_CELL = 12
GUARDED_RADIUS = 4
WARSHIPS: tuple[ShipType, ...] = ("light_fighter", "heavy_fighter", "assault_ship")


class Learn(NamedTuple):
    technology: Technology
    level: int


class Own(NamedTuple):
    kind: ShipType
    number: int


Wish: TypeAlias = Learn | Own

OPENING: tuple[Wish, ...] = (
    Own("scout", 1),
    Learn("command", 2),
    Learn("loading", 3),
    Learn("command", 3),
    Own("scout", 2),
    Learn("loading", 4),
    Learn("command", 4),
    Learn("cargo", 2),
    Learn("warp", 2),
    Own("hauler", 1),
    Learn("command", 5),
    Learn("loading", 6),
    Learn("cargo", 3),
    Learn("warp", 3),
    Learn("command", 6),
    Own("hauler", 2),
)
GROWTH: tuple[Wish, ...] = (
    Own("colony_ship", 1),
    Learn("cargo", 5),
    Learn("loading", 8),
    Learn("command", 8),
)
DEFENCE: tuple[Wish, ...] = (Learn("weapon", 5), Own("heavy_fighter", 1))
WAR: tuple[Wish, ...] = (
    *DEFENCE,
    Learn("bombardment", 5),
    Learn("warp", 5),
    Own("assault_ship", 1),
    Learn("shield_capacity", 3),
    Learn("shield_regeneration", 2),
    Own("heavy_fighter", 2),
    Learn("command", 8),
    Learn("weapon", 7),
    Learn("bombardment", 8),
    Own("assault_ship", 2),
)

OUTFITS: dict[ShipType, tuple[ShipTechnology, ...]] = {
    "scout": ("loading", "cargo"),
    "hauler": ("loading", "cargo", "warp"),
    "light_fighter": ("weapon", "warp"),
    "heavy_fighter": ("weapon", "warp", "shield_capacity", "shield_regeneration"),
    "colony_ship": (),
    "assault_ship": ("bombardment", "warp", "weapon"),
}
HULLS: dict[ShipType, int] = {"heavy_fighter": 12, "assault_ship": 14}


class Plan:
    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        self.settings = chart.view.settings
        self.home = next(planet for planet in chart.own_planets if planet.id == chart.faction.home)
        self.docked = next((ship for ship in chart.fleet if ship.cell == self.home.cell), None)

    def ships(self, *kinds: ShipType) -> list[OwnShip]:
        return [ship for ship in self.chart.fleet if ship.kind in kinds]

    def owned(self, resource: Resource) -> int:
        return self.home.goods[resource] + sum(s.sheet.goods[resource] for s in self.chart.fleet)

    @cached_property
    def fields(self) -> dict[Resource, set[Hex]]:
        """The asteroid fields that a Hauler could reach."""
        sectors, joined = self.chart.view.map, self.chart.joined_to(self.home.cell)
        return {
            "ore": joined.intersection(sectors.ore_fields),
            "crystal": joined.intersection(sectors.crystal_fields),
        }

    def prospects(self, resource: Resource) -> int:
        """How much is still to be mined, at a guess."""
        sectors = self.chart.view.map
        known = len(sectors.ore_fields if resource == "ore" else sectors.crystal_fields)
        unexplored = cell_count(self.settings) - len(self.chart.terrain)
        return known * GOODS_PER_FIELD + unexplored * GOODS_PER_UNEXPLORED_CELL

    @cached_property
    def aim(self) -> Aim:
        """Each seat has its own favourite, drawn from what was public before the first turn."""
        view = self.chart.view
        homes = [p.cell.q for p in view.planets if any(p.id == f.home for f in view.factions)]
        favourite = (self.chart.seat + view.order[0] + sum(homes)) % len(AIMS)
        return next(aim for aim in AIMS[favourite:] + AIMS[:favourite] if self._within_reach(aim))

    def _within_reach(self, aim: Aim) -> bool:
        if aim == "industrial":
            ore = self.owned("ore") + self.prospects("ore")
            return self.settings.industrial_victory and ore >= self.settings.monument_ore
        if aim == "technological":
            crystal = self.owned("crystal") + self.prospects("crystal")
            reached = self.chart.technologies.stellar_dominance
            needed = costs.research(self.settings, reached, self.settings.dominance_to_win)
            return self.settings.technological_victory and crystal >= needed
        return True

    @cached_property
    def raiders(self) -> list[Token]:
        """Enemy warships near home."""
        return [
            enemy
            for enemy in self.chart.enemies
            if enemy.kind in WARSHIPS and enemy.cell.distance(self.home.cell) <= GUARDED_RADIUS
        ]

    @cached_property
    def wishes(self) -> list[Wish]:
        """What is still to be bought, the most pressing first."""
        return [wish for wish in self._programme() if not self._has(wish)]

    @cached_property
    def last_throw(self) -> bool:
        """The Crystal is all but gone, and even a bare assault ship hits on a 20."""
        return self.aim == "war" and self.prospects("crystal") <= GOODS_PER_FIELD

    @property
    def affordable_level(self) -> int:
        return costs.highest_level(self.settings, self.home.goods.crystal)

    def _programme(self) -> Iterator[Wish]:
        if self.last_throw:
            yield from (Own("assault_ship", 1), Own("assault_ship", 2))
            return
        if self.raiders:
            yield from DEFENCE
        yield from OPENING
        if any(token.kind in WARSHIPS for token in self.chart.view.ships):
            yield from DEFENCE
        if self.aim == "war":
            yield from WAR
        yield from GROWTH
        if self.aim == "technological":
            yield Learn("stellar_dominance", self.settings.dominance_to_win)

    def _has(self, wish: Wish) -> bool:
        if isinstance(wish, Learn):
            level = self.chart.technologies[wish.technology]
            crystal = self.owned("crystal") + self.prospects("crystal")
            return level >= min(wish.level, costs.highest_level(self.settings, crystal))
        if wish.kind == "colony_ship" and not self._wants_a_colony():
            return True
        return len(self.ships(wish.kind)) >= wish.number

    def _wants_a_colony(self) -> bool:
        free = any(planet.owner is None for planet in self.chart.view.planets)
        return free and len(self.chart.own_planets) == 1

    def refits(self, ship: OwnShip) -> Iterator[tuple[ShipTechnology, int]]:
        """An upgrade costs its whole level, so one step is not worth it except from nothing."""
        if (ship.kind == "scout" and self.ships("hauler")) or (
            self.last_throw and ship.kind != "assault_ship"
        ):
            return
        for technology in OUTFITS[ship.kind]:
            fitted, known = ship.sheet.levels[technology], self.chart.technologies[technology]
            if known > fitted and (fitted <= 1 or known >= fitted + 2):
                yield technology, known

    def price(self, kind: ShipType) -> tuple[int, int]:
        """The Ore and Crystal for a new ship with its outfit."""
        if self.last_throw:
            bare = costs.ship(self.settings, kind)
            return bare.ore, bare.crystal
        hull = HULLS.get(kind, tables.NEW_HULL) * costs.ore_per_hull(self.settings, kind)
        outfit = 0 if kind == "scout" else sum(self.chart.technologies[t] for t in OUTFITS[kind])
        return hull, self.settings.ship_crystal + costs.level(self.settings, outfit).crystal

    @cached_property
    def shortages(self) -> list[Resource]:
        """What to mine, the most pressing first."""
        ore, crystal = self.owned("ore"), self.owned("crystal")
        short: list[Resource] = []
        if len(self.home.facilities) < len(tables.FACILITY_NAMES):
            ore, crystal = (
                ore - costs.facility(self.settings).ore,
                crystal - costs.facility(self.settings).crystal,
            )
        refits = (level for ship in self.chart.fleet for _, level in self.refits(ship))
        crystal -= costs.level(self.settings, sum(refits)).crystal
        for wish in [None, *self.wishes]:
            if isinstance(wish, Learn):
                crystal -= costs.research(
                    self.settings, self.chart.technologies[wish.technology], wish.level
                )
            elif wish:
                ore, crystal = ore - self.price(wish.kind)[0], crystal - self.price(wish.kind)[1]
            if crystal < 0 and "crystal" not in short:
                short.append("crystal")
            if ore < 0 and "ore" not in short:
                short.append("ore")
        if self.aim == "industrial" and "ore" not in short and ore < self.settings.monument_ore:
            short.append("ore")
        return short

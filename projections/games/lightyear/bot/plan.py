"""Which victory the bot is after, what threatens it, and what it must buy."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Final, Literal, TypeAlias

from domain.games.lightyear import costs, tables
from domain.games.lightyear.board import cell_count
from domain.games.lightyear.combat import may_attack
from domain.games.lightyear.state import RESOURCES, Goods, Planet, Resource, ShipType
from domain.geometry.hexes import Hex
from projections.games.lightyear.bot import programmes
from projections.games.lightyear.bot.programmes import Fit, Learn, Own, Style, Toughen, Wish
from projections.games.lightyear.chart import Chart, OwnShip
from projections.games.lightyear.view import Token

Aim: TypeAlias = Literal["industrial", "technological", "war"]
AIMS: Final[tuple[Aim, ...]] = ("industrial", "technological", "war")

# A field lasts twenty rolls on average, and about one unexplored cell in twelve holds each kind.
GOODS_PER_FIELD: Final = 150
GOODS_PER_UNEXPLORED_CELL: Final = 12
GUARDED_RADIUS: Final = 4
LAST_STRETCH: Final = 0.3
"""With this share of a victory left, more growth would not pay for itself."""
WARSHIPS: Final[tuple[ShipType, ...]] = ("light_fighter", "heavy_fighter", "assault_ship")


class Plan:
    def __init__(self, chart: Chart, style: Style) -> None:
        self.chart, self.style, self.settings = chart, style, chart.view.settings
        self.home = next(planet for planet in chart.own_planets if planet.id == chart.faction.home)
        self.docked = next((ship for ship in chart.fleet if ship.cell == self.home.cell), None)
        homes = {faction.home for faction in chart.view.factions}
        self.enemy_homes = {p.owner: p.cell for p in chart.enemy_planets if p.id in homes}

    def ships(self, *kinds: ShipType) -> list[OwnShip]:
        return [ship for ship in self.chart.fleet if ship.kind in kinds]

    def owned(self, resource: Resource) -> int:
        return self.home.goods[resource] + sum(s.sheet.goods[resource] for s in self.chart.fleet)

    @cached_property
    def joined(self) -> set[Hex]:
        return self.chart.joined_to(self.home.cell)

    @cached_property
    def fields(self) -> dict[Resource, set[Hex]]:
        """The asteroid fields that a Hauler could reach."""
        return {each: self.joined.intersection(self._known_fields(each)) for each in RESOURCES}

    def _known_fields(self, resource: Resource) -> list[Hex]:
        sectors = self.chart.view.map
        return sectors.ore_fields if resource == "ore" else sectors.crystal_fields

    def prospects(self, resource: Resource) -> int:
        """How much it has, and how much is still to be mined, at a guess."""
        unexplored = cell_count(self.settings) - len(self.chart.terrain)
        in_fields = len(self._known_fields(resource)) * GOODS_PER_FIELD
        return self.owned(resource) + in_fields + unexplored * GOODS_PER_UNEXPLORED_CELL

    @cached_property
    def victories(self) -> dict[Aim, tuple[Resource, int]]:
        """Those that the map still has the goods for, and what each would take."""
        settings, found = self.settings, dict[Aim, tuple[Resource, int]]()
        if settings.industrial_victory:
            found["industrial"] = "ore", settings.monument_ore
        if settings.technological_victory:
            known = self.chart.technologies.stellar_dominance
            price = costs.research(settings, known, settings.dominance_to_win)
            found["technological"] = "crystal", price
        return {aim: each for aim, each in found.items() if self.prospects(each[0]) >= each[1]}

    @cached_property
    def aim(self) -> Aim:
        """Each seat has its own favourite, drawn from what was public before the first turn."""
        if self.style.races:
            return next((aim for aim in self.victories if self._is_nearly_won(aim)), "war")
        homes = sum(cell.q for cell in (self.home.cell, *self.enemy_homes.values()))
        favourite = (self.chart.seat + self.chart.view.order[0] + homes) % len(AIMS)
        liked = AIMS[favourite:] + AIMS[:favourite]
        allowed = (*self.victories, *["war"] * self.style.starts_fights)
        return next((aim for aim in liked if aim in allowed), "war")

    def _is_nearly_won(self, aim: Aim) -> bool:
        if aim not in self.victories:
            return False
        (resource, price), whole = self.victories[aim], self.settings.monument_ore
        if aim == "technological":
            whole = costs.research(self.settings, 1, self.settings.dominance_to_win)
        return price - self.owned(resource) <= LAST_STRETCH * whole

    @cached_property
    def intruders(self) -> list[Token]:
        """Ships that may be armed, and that are nearer to this home than to their own."""
        return [
            enemy
            for enemy in self.chart.enemies
            if enemy.kind in ("scout", *WARSHIPS)
            and may_attack(self.settings, enemy.kind)
            and (distance := enemy.cell.distance(self.home.cell)) <= GUARDED_RADIUS + 1
            and distance <= enemy.cell.distance(self.enemy_homes.get(enemy.seat, enemy.cell))
        ]

    @cached_property
    def colony_site(self) -> Planet | None:
        """A free planet that is nearer to a Crystal field than home is."""
        home = self.home.cell
        sites = (
            planet
            for planet in self.chart.view.planets
            if planet.owner is None
            and planet.cell.distance(home) <= GUARDED_RADIUS + 1
            and planet.cell in self.joined
            and any(c.distance(planet.cell) < c.distance(home) for c in self.fields["crystal"])
        )
        return min(sites, key=lambda planet: planet.cell.distance(home), default=None)

    @cached_property
    def wishes(self) -> list[Wish]:
        """What is still to be bought, the most pressing first."""
        return [wish for wish in dict.fromkeys(self._programme()) if not self._has(wish)]

    def _programme(self) -> Iterator[Wish]:
        style, aim = self.style, self.aim
        yield from programmes.FIRST_STEPS
        if aim == "war" and self.prospects("crystal") <= GOODS_PER_FIELD:
            yield from programmes.LAST_THROW
            return
        if self.is_threatened:
            yield from programmes.DEFENCE
        if any(each.kind in WARSHIPS for each in self.intruders):
            yield from programmes.GUARD
        if not self._is_nearly_won(aim):
            yield from style.opening
            if any(enemy.kind in WARSHIPS for enemy in self.chart.enemies):
                yield from programmes.GUARD
            if aim == "war":
                yield from style.growth[: style.growth_before_war]
                yield from programmes.RAIDER
                yield from style.growth[:4]
                yield from programmes.INVASION
            yield from style.growth
            if aim != "industrial" and len(self.chart.own_planets) == 1 and self.colony_site:
                yield from programmes.COLONY
        if aim == "technological":
            yield Learn("stellar_dominance", self.settings.dominance_to_win)

    @cached_property
    def is_threatened(self) -> bool:
        """In a way that an armed Scout could answer."""
        return self.settings.armed_scouts and (bool(self.intruders) or self._fears_a_rush)

    @property
    def _fears_a_rush(self) -> bool:
        """A rival with nothing but a Scout, and that not near home, may have armed it."""
        fleets = Counter(each.seat for each in self.chart.enemies)
        return any(
            fleets[each.seat] == 1 and each.cell.distance(self.enemy_homes[each.seat]) > 2
            for each in self.chart.enemies
        )

    @property
    def is_prospecting(self) -> bool:
        """Until it has found Crystal, it keeps back what would arm its Scout."""
        is_new = len(self.chart.fleet) == 1 and self.chart.technologies.loading == 1
        return is_new and not (self.fields["crystal"] or self.is_threatened)

    @property
    def lacks_a_defence(self) -> bool:
        """Either more hull or more actions would do."""
        return self.is_threatened and all(each in self.wishes for each in programmes.DEFENCE[1:])

    def lacking(self, wish: Fit | Toughen) -> list[OwnShip]:
        ships = self.ships(wish.kind)[: wish.ships]
        if isinstance(wish, Toughen):
            return [ship for ship in ships if ship.sheet.hull < wish.hull]
        return [ship for ship in ships if ship.sheet.levels[wish.technology] < wish.level]

    def _has(self, wish: Wish) -> bool:
        if isinstance(wish, Learn):
            return self.chart.technologies[wish.technology] >= wish.level
        if isinstance(wish, Own):
            return len(self.ships(wish.kind)) >= wish.number
        if isinstance(wish, Fit) and not self.ships(wish.kind):
            return self.chart.technologies[wish.technology] >= wish.level
        return not self.lacking(wish)

    def price(self, wish: Wish) -> Goods:
        settings = self.settings
        if isinstance(wish, Own):
            price = costs.ship(settings, wish.kind)
            if wish.kind != "colony_ship":
                return price
            # It leaves at once, so its fittings and the colony's goods must be ready.
            fits = (each for each in programmes.COLONY if isinstance(each, Fit))
            levels = sum(self.chart.technologies[each.technology] for each in fits)
            crystal = costs.level(settings, levels).crystal + settings.facility_crystal
            return Goods(price.ore + settings.facility_ore, price.crystal + crystal)
        if isinstance(wish, Toughen):
            points = sum(wish.hull - ship.sheet.hull for ship in self.lacking(wish))
            return costs.repair(settings, wish.kind, points)
        crystal = costs.research(settings, self.chart.technologies[wish.technology], wish.level)
        if isinstance(wish, Fit):
            crystal += costs.level(settings, wish.level).crystal * len(self.lacking(wish))
        return Goods(crystal=crystal)

    @cached_property
    def shortages(self) -> list[Resource]:
        """What to mine, the most pressing first."""
        missing = len(tables.FACILITY_NAMES) - len(self.home.facilities)
        bills = [*[costs.facility(self.settings)] * missing, *map(self.price, self.wishes)]
        if self.aim != "technological" and "industrial" in self.victories:
            bills.append(costs.monument(self.settings))
        left, short = {each: self.owned(each) for each in RESOURCES}, list[Resource]()
        for bill in bills:
            for resource in RESOURCES[::-1]:
                left[resource] -= bill[resource]
                if left[resource] < 0 and resource not in short:
                    short.append(resource)
        return short

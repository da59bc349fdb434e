"""What a seat can do now. Listing is kept apart from judging, and tests hold the two together."""

from collections.abc import Iterator
from typing import get_args

from msgspec import Struct

from domain.campaign.ruleset.play import Pass, Resign
from domain.campaign.types import Seat
from domain.games.lightyear import actions as act
from domain.games.lightyear import costs, tables
from domain.games.lightyear.board import home_cells
from domain.games.lightyear.combat import may_attack
from domain.games.lightyear.setup import free_symbol
from domain.games.lightyear.state import Goods, Planet, ShipTechnology, Technology
from domain.geometry.hexes import Hex
from projections.game import Bounds, LegalActions
from projections.games.lightyear.chart import Chart, OwnShip
from projections.games.lightyear.view import View


class HomeSite(Struct, frozen=True):
    """A star and planet that can be chosen as home."""

    star: Hex
    """One of the faction's `star_choices`, to send as `star`."""
    planet: Hex
    """A cell next to that star, to send as `planet`."""


class HomeForm(Struct, frozen=True, tag="lightyear.choose_home"):
    """The choices for a faction's home."""

    sites: list[HomeSite]
    """Every pair of `star` and `planet` that is allowed."""
    symbols_taken: list[str]
    """Those that rivals have chosen so far. Changing the case does not make a new one."""
    total: int
    """What `ore` and `crystal` must add up to."""


class TransferForm(Struct, frozen=True, tag="lightyear.transfer"):
    """What one ship can exchange with one partner. Positive amounts go onto `ship`."""

    ship: str
    """The `id` of the ship of yours that this form is for."""
    partner: str | None
    """The `id` of an adjacent ship of yours, or null for the planet under `ship`."""
    ore: Bounds
    """From the most that `ship` can give, as a negative, to the most that it can be given."""
    crystal: Bounds
    """From the most that `ship` can give, as a negative, to the most that it can be given."""
    net: Bounds
    """Where `ore + crystal` must lie, so that neither hold overflows."""
    limit: int
    """The most units moved in all, ignoring their signs. At least 1 must move."""


class RepairForm(Struct, frozen=True, tag="lightyear.repair"):
    """The repairs that a ship at a Shipyard can have."""

    ship: str
    """The `id` of the ship of yours that this form is for."""
    hull: Bounds
    """The points that it can end with, as far as the planet can pay."""
    ore_per_point: int
    """What the planet pays for each hull point gained."""


class UpgradeForm(Struct, frozen=True, tag="lightyear.upgrade"):
    """The levels of one technology that a ship at a Shipyard can be fitted with."""

    ship: str
    """The `id` of the ship of yours that this form is for."""
    technology: ShipTechnology
    """Send it as it is. Each one that can be raised has a form of its own."""
    level: Bounds
    """Those that are researched, and that the planet can pay for. The price is that of the whole
    level, whatever the ship has now.
    """


Form = HomeForm | TransferForm | RepairForm | UpgradeForm
FORMS: tuple[type[Struct], ...] = get_args(Form)


def legal_actions(view: View) -> LegalActions:
    """Each form's largest choices are listed as ready actions too."""
    if view.you is None or view.you not in view.awaiting:
        return LegalActions()
    options = _homes(view, view.you) if view.round == 0 else _turn(Chart(view, view.you))
    return LegalActions.of([*options, Pass(), Resign()], FORMS)


def home_form(view: View, seat: Seat) -> HomeForm:
    (stars,) = (faction.star_choices for faction in view.factions if faction.seat == seat)
    return HomeForm(
        sites=[HomeSite(star, cell) for star in stars for cell in home_cells(view.settings, star)],
        symbols_taken=[faction.symbol for faction in view.factions if faction.symbol],
        total=view.settings.starting_goods,
    )


def _homes(view: View, seat: Seat) -> Iterator[act.Action | Form]:
    form = home_form(view, seat)
    yield form
    symbol, ore = free_symbol(seat, form.symbols_taken), form.total // 2
    for site in form.sites:
        yield act.ChooseHome(symbol, site.star, site.planet, ore, form.total - ore)


def _turn(chart: Chart) -> Iterator[act.Action | Form]:
    for ship in chart.fleet:
        if not ship.sheet.moved:
            yield from (act.Move(ship.id, cell) for cell in chart.moves(ship, ship.cell))
        yield from _work(chart, ship)
        yield from transfers(chart, ship)
        yield from _refits(chart, ship)
        yield from shots(chart, ship)
    for planet in chart.own_planets:
        yield from _purchases(chart, planet)


def affords(planet: Planet, cost: Goods) -> bool:
    return planet.goods.ore >= cost.ore and planet.goods.crystal >= cost.crystal


def _work(chart: Chart, ship: OwnShip) -> Iterator[act.Action]:
    ratings, planet = ship.sheet.ratings, chart.planets.get(ship.cell)
    if chart.terrain[ship.cell] in tables.FIELD_YIELDS and ratings.loading and ship.room:
        yield act.Mine(ship.id)
    if ratings.regeneration and ship.sheet.shields < ratings.max_shields:
        yield act.RegenerateShields(ship.id)
    if ship.kind == "colony_ship" and planet:
        if ship.sheet.colonists and planet.owner is None:
            yield act.Colonize(ship.id)
        if not ship.sheet.colonists and planet.owner == chart.seat:
            yield act.Populate(ship.id)


def transfers(chart: Chart, ship: OwnShip) -> Iterator[act.Action | Form]:
    speed = ship.sheet.ratings.loading
    if planet := chart.planets.get(ship.cell):
        yield from _swaps(ship, None, planet.goods, room=speed, limit=speed)
    for other in chart.fleet:
        if other.cell.distance(ship.cell) == 1:
            limit = min(speed, other.sheet.ratings.loading)
            yield from _swaps(ship, other.id, other.sheet.goods, other.room, limit)


def _swaps(
    ship: OwnShip, partner: str | None, theirs: Goods, room: int, limit: int
) -> Iterator[act.Action | Form]:
    ours = ship.sheet.goods
    ore = Bounds(-min(ours.ore, limit), min(theirs.ore, limit))
    crystal = Bounds(-min(ours.crystal, limit), min(theirs.crystal, limit))
    net = Bounds(-min(room, limit), min(ship.room, limit))
    one_way = [
        *(act.Transfer(ship.id, n, 0, partner) for n in _extremes(ore, net)),
        *(act.Transfer(ship.id, 0, n, partner) for n in _extremes(crystal, net)),
    ]
    swappable = limit > 1 and ((ore.min and crystal.max) or (ore.max and crystal.min))
    if one_way or swappable:
        yield TransferForm(ship.id, partner, ore, crystal, net, limit)
        yield from one_way


def _extremes(amount: Bounds, net: Bounds) -> list[int]:
    return [n for n in (max(amount.min, net.min), min(amount.max, net.max)) if n]


def _refits(chart: Chart, ship: OwnShip) -> Iterator[act.Action | Form]:
    planet = chart.planets.get(ship.cell)
    if planet is None or planet.owner != chart.seat or "shipyard" not in planet.facilities:
        return
    sheet, rate = ship.sheet, costs.ore_per_hull(chart.view.settings, ship.kind)
    least = max(sheet.hull + 1, tables.NEW_HULL)
    cap = tables.NEW_HULL if sheet.hull < tables.NEW_HULL else sheet.ratings.max_hull
    most = min(cap, sheet.hull + planet.goods.ore // rate)
    if least <= most:
        yield RepairForm(ship.id, Bounds(least, most), rate)
        yield act.Repair(ship.id, most)
    for technology in tables.fittings(ship.kind):
        least = sheet.levels[technology] + 1
        most = min(
            chart.technologies[technology],
            costs.highest_level(chart.view.settings, planet.goods.crystal),
        )
        if least <= most:
            yield UpgradeForm(ship.id, technology, Bounds(least, most))
            yield act.Upgrade(ship.id, technology, most)


def shots(chart: Chart, ship: OwnShip) -> Iterator[act.Attack | act.Bombard]:
    if ship.sheet.ratings.damage and may_attack(chart.view.settings, ship.kind):
        for enemy in chart.enemies:
            if enemy.cell.distance(ship.cell) == 1:
                yield act.Attack(ship.id, enemy.seat, enemy.id)
    if tables.DESIGNS[ship.kind].bombards:
        for planet in chart.enemy_planets:
            if planet.cell.distance(ship.cell) == 1:
                for facility in planet.facilities or (None,):
                    yield act.Bombard(ship.id, planet.id, facility)


def _purchases(chart: Chart, planet: Planet) -> Iterator[act.Action]:
    if "shipyard" in planet.facilities and planet.cell not in chart.occupied:
        for kind in tables.DESIGNS:
            if affords(planet, costs.ship(chart.view.settings, kind)):
                yield act.BuildShip(planet.id, kind)
    if "research_facility" in planet.facilities:
        technology: Technology
        for technology in tables.TECHNOLOGY_NAMES:
            if affords(
                planet, costs.level(chart.view.settings, chart.technologies[technology] + 1)
            ):
                yield act.Research(planet.id, technology)
    for facility in tables.FACILITY_NAMES:
        if facility not in planet.facilities and affords(
            planet, costs.facility(chart.view.settings)
        ):
            yield act.BuildFacility(planet.id, facility)
    if chart.view.settings.industrial_victory and affords(
        planet, costs.monument(chart.view.settings)
    ):
        yield act.BuildMonument(planet.id)

"""All that a seat might want to do. What is out of reach is offered once, so that it is known."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.campaign.text import counted, listed
from domain.campaign.types import Seat
from domain.games.lightyear import actions as act
from domain.games.lightyear import costs, tables
from domain.games.lightyear.board import home_cells, on_map
from domain.games.lightyear.guards import in_words
from domain.games.lightyear.settings import Settings
from domain.games.lightyear.setup import free_symbol, usual_home
from domain.games.lightyear.state import Galaxy, Goods, Planet, ShipTechnology
from domain.games.lightyear.tables import TECHNOLOGY_NAMES, ship_name
from domain.geometry.hexes import Hex, neighbours
from projections.explanations import forms
from projections.explanations.forms import Choice
from projections.explanations.types import Offer
from projections.games.lightyear import wording
from projections.games.lightyear.chart import Chart, OwnShip
from projections.games.lightyear.corrections import corrections
from projections.games.lightyear.descriptions import destination
from projections.games.lightyear.legal import TransferForm, affords, shots, transfers
from projections.games.lightyear.lookups import faction_of, is_own_shipyard
from projections.games.lightyear.picture import cell_key, planet_key, ship_key
from projections.games.lightyear.view import FactionView, View
from projections.narrative.phrases import Names, capital


def own_turn(state: Galaxy, seat: Seat) -> Galaxy:
    """It keeps nothing of the rival's turn, whose moves and actions left may be secret."""
    if seat == state.to_move or seat in state.choosing:
        return state
    actions = state.factions[seat].technologies.command
    return replace(state, to_move=seat, actions_left=actions, moved=())


def offers(seen: View, who: Names) -> Iterator[Offer]:
    faction = faction_of(seen, seen.you)
    if faction is None:
        # Only a mover is offered anything, so this is the referee.
        yield from corrections(seen, who) if seen.round else ()
        return
    if faction.home is None:
        yield from _homes(seen, faction)
        return
    chart = Chart(seen, faction.seat)
    for ship in chart.fleet:
        for chapter in (_move, _work, _transfers, _refits, _shots):
            for offer in chapter(chart, ship):
                yield offer._replace(
                    id=f"{ship.id}:{offer.id}",
                    subject=ship_name(ship.id),
                    thing=ship_key(chart.seat, ship.id),
                )
    for planet in chart.own_planets:
        for offer in _purchases(seen, planet):
            key = planet_key(planet.id)
            yield offer._replace(id=f"{key}:{offer.id}", subject=planet.label, thing=key)


def _offer(
    name: str,
    action: act.Action,
    label: str = "",
    effect: str = "",
    **fields: forms.Schema,
) -> Offer:
    """Its ship or planet is added afterwards."""
    return Offer(name, "", action, fields=fields or None, label=label, effect=effect)


def _homes(seen: View, faction: FactionView) -> Iterator[Offer]:
    taken, total = (
        [each.symbol for each in seen.factions if each.symbol],
        seen.settings.starting_goods,
    )
    symbol = "A letter or sign that marks your ships and planets."
    symbol += f" Not {listed(taken, 'or')}." if taken else ""
    split = f"Ore and Crystal must make {total}."
    for star in faction.star_choices:
        cells = home_cells(seen.settings, star)
        yield Offer(
            f"home:{star.q},{star.r}",
            "Your home",
            usual_home(seen.settings, free_symbol(faction.seat, taken), star),
            thing=cell_key(star),
            fields={
                "symbol": forms.words("Your symbol", act.LONGEST_SYMBOL, symbol),
                "planet": forms.choice(
                    "Home planet", (Choice(each, str(each), thing=cell_key(each)) for each in cells)
                ),
                "ore": forms.whole_number("Ore", 0, total, f"It builds ships. {split}"),
                "crystal": forms.whole_number("Crystal", 0, total, f"It buys technology. {split}"),
            },
            label=f"Settle beside the star at {star}",
            effect=f"Your home starts with a Shipyard, a Research Facility, a Scout and {total} "
            "goods, split as you like.",
        )


def _move(chart: Chart, ship: OwnShip) -> Iterator[Offer]:
    label, cells = f"Move {ship_name(ship.id)}", list(chart.moves(ship, ship.cell))
    effect = f"It goes up to {counted(ship.sheet.ratings.range, 'cell')} in a straight line."
    if any(cell not in chart.terrain for cell in cells):
        effect += " Ending in an unexplored cell explores it."
    if not cells:
        blocked = next(each for each in neighbours(ship.cell) if on_map(chart.view.settings, each))
        yield _offer("move", act.Move(ship.id, blocked), label, effect)
        return
    example = next((each for each in cells if each not in chart.terrain), cells[0])
    to = forms.choice("To", (_stop(chart, each) for each in cells))
    yield _offer("move", act.Move(ship.id, example), label, effect, to=to)


def _stop(chart: Chart, cell: Hex) -> Choice:
    terrain, planet = chart.terrain.get(cell), chart.planets.get(cell)
    what = planet.label if planet else tables.TERRAIN_NAMES[terrain] if terrain else "unexplored"
    about = "" if terrain == "empty" else destination(chart.view, cell)
    return Choice(cell, f"{cell}, {what}", about, cell_key(cell))


def _is_carrier(ship: OwnShip) -> bool:
    return bool(ship.kind in ("scout", "hauler") or ship.sheet.ratings.loading)


def _work(chart: Chart, ship: OwnShip) -> Iterator[Offer]:
    if _is_carrier(ship) or chart.terrain[ship.cell] in tables.FIELD_YIELDS:
        yield _offer("mine", act.Mine(ship.id))
    if tables.DESIGNS[ship.kind].shields:
        yield _offer("recharge", act.RegenerateShields(ship.id))
    if ship.kind == "colony_ship":
        yield _offer("populate", act.Populate(ship.id))
        yield _offer("colonize", act.Colonize(ship.id))


def _transfers(chart: Chart, ship: OwnShip) -> Iterator[Offer]:
    """The largest loads to and from a planet are ready actions too, being the usual ones."""
    possible, planet = list(transfers(chart, ship)), chart.planets.get(ship.cell)
    largest = [each for each in possible if isinstance(each, act.Transfer)]
    swaps = [each for each in possible if isinstance(each, TransferForm)]
    for each in largest:
        if each.partner is None:
            way = "load" if each.ore + each.crystal > 0 else "unload"
            yield _offer(f"{way}:{'ore' if each.ore else 'crystal'}", each)
    for swap in swaps:
        ore = -1 if swap.ore.min and swap.crystal.max else 1
        even = act.Transfer(ship.id, ore, -ore, swap.partner)
        example = next((each for each in largest if each.partner == swap.partner), even)
        yield _transfer_form(ship, swap, example, planet)
    if (planet or _is_carrier(ship)) and all(each.partner for each in swaps):
        held, stock = ship.sheet.goods, planet.goods if planet else Goods()
        source, sign = (held, -1) if held.total else (stock, 1)
        unit = Goods(crystal=sign) if source.crystal and not source.ore else Goods(ore=sign)
        yield _offer(
            "transfer",
            act.Transfer(ship.id, unit.ore, unit.crystal),
            f"Load or unload {ship_name(ship.id)} at a planet",
            f"It carries {in_words(held) or 'nothing'}. Only goods on a planet can be spent.",
        )


def _transfer_form(
    ship: OwnShip, swap: TransferForm, example: act.Transfer, planet: Planet | None
) -> Offer:
    name = ship_name(ship.id)
    other = planet.label if planet and not swap.partner else ship_name(swap.partner or "")
    about = f"Plus loads {name}, and minus unloads it."
    return _offer(
        f"transfer:{swap.partner}" if swap.partner else "transfer",
        example,
        f"Transfer between {name} and {other}",
        f"Up to {counted(swap.limit, 'unit')} can move, counting both ways. {name} carries "
        f"{in_words(ship.sheet.goods) or 'nothing'}, and has room for {ship.room} more.",
        ore=forms.whole_number("Ore", swap.ore.min, swap.ore.max, about),
        crystal=forms.whole_number("Crystal", swap.crystal.min, swap.crystal.max, about),
    )


def _refits(chart: Chart, ship: OwnShip) -> Iterator[Offer]:
    planet, fittings = chart.planets.get(ship.cell), tables.fittings(ship.kind)
    if planet and is_own_shipyard(chart.view, planet):
        yield _repair(chart.view.settings, ship, planet)
        yield from (_upgrade(chart, ship, planet, each) for each in fittings)
        return
    levels, known = ship.sheet.levels, chart.technologies
    behind = [each for each in fittings if levels[each] < known[each]]
    if ship.sheet.hull < ship.sheet.ratings.max_hull:
        yield _offer("repair", act.Repair(ship.id, _least_repair(ship)))
    if behind:
        better = listed([f"{TECHNOLOGY_NAMES[each]} {known[each]}" for each in behind], "or")
        yield _offer(
            "upgrade",
            act.Upgrade(ship.id, behind[0], known[behind[0]]),
            f"Upgrade {ship_name(ship.id)}",
            f"It could be fitted with {better}.",
        )


def _least_repair(ship: OwnShip) -> int:
    return min(max(ship.sheet.hull + 1, tables.NEW_HULL), ship.sheet.ratings.max_hull)


def _repair(settings: Settings, ship: OwnShip, planet: Planet) -> Offer:
    hull, least = ship.sheet.hull, _least_repair(ship)
    cap = tables.NEW_HULL if hull < tables.NEW_HULL else ship.sheet.ratings.max_hull
    most = min(cap, hull + planet.goods.ore // costs.ore_per_hull(settings, ship.kind))
    if most <= least:
        return _offer("repair", act.Repair(ship.id, least))
    return _offer(
        "repair",
        act.Repair(ship.id, most),
        f"Add hull points to {ship_name(ship.id)}",
        hull=forms.whole_number("Hull points to end with", least, most),
    )


def _upgrade(chart: Chart, ship: OwnShip, planet: Planet, technology: ShipTechnology) -> Offer:
    least, name = ship.sheet.levels[technology] + 1, f"upgrade:{technology}"
    known = range(least, chart.technologies[technology] + 1)
    prices = {
        n: cost for n in known if affords(planet, cost := costs.level(chart.view.settings, n))
    }
    if len(prices) <= 1:
        return _offer(name, act.Upgrade(ship.id, technology, least))
    choices = (
        Choice(
            level,
            f"Level {level}",
            f"{capital(wording.rating(ship.kind, technology, level))}, for {in_words(cost)}.",
        )
        for level, cost in prices.items()
    )
    return _offer(
        name,
        act.Upgrade(ship.id, technology, max(prices)),
        f"Fit {TECHNOLOGY_NAMES[technology]} to {ship_name(ship.id)}",
        f"It sets {wording.PURPOSES[technology]}. Each level costs its whole price.",
        level=forms.choice("Level", choices),
    )


def _shots(chart: Chart, ship: OwnShip) -> Iterator[Offer]:
    """With no target in reach, the nearest shows what could be done."""
    design, in_reach = tables.DESIGNS[ship.kind], list(shots(chart, ship))
    attacks = [each for each in in_reach if isinstance(each, act.Attack)]
    bombardments = [each for each in in_reach if isinstance(each, act.Bombard)]
    if chart.enemies and not attacks:
        enemy = min(chart.enemies, key=lambda each: ship.cell.distance(each.cell))
        if design.shields or ship.sheet.ratings.damage or ship.cell.distance(enemy.cell) == 1:
            attacks.append(act.Attack(ship.id, enemy.seat, enemy.id))
    if design.bombards and chart.enemy_planets and not bombardments:
        planet = min(chart.enemy_planets, key=lambda each: ship.cell.distance(each.cell))
        bombardments.append(act.Bombard(ship.id, planet.id, next(iter(planet.facilities), None)))
    for attack in attacks:
        yield _offer(f"attack:{attack.target_seat}:{attack.target}", attack)
    for each in bombardments:
        yield _offer(f"bombard:{each.planet}:{each.facility or 'population'}", each)


def _purchases(seen: View, planet: Planet) -> Iterator[Offer]:
    if "shipyard" in planet.facilities:
        for kind in tables.DESIGNS:
            yield _offer(f"build:{kind}", act.BuildShip(planet.id, kind))
    else:
        yield _offer("build:scout", act.BuildShip(planet.id, "scout"))
    if "research_facility" in planet.facilities:
        for technology in TECHNOLOGY_NAMES:
            yield _offer(f"research:{technology}", act.Research(planet.id, technology))
    else:
        yield _offer("research:command", act.Research(planet.id, "command"))
    for facility in tables.FACILITY_NAMES:
        if facility not in planet.facilities:
            yield _offer(f"build:{facility}", act.BuildFacility(planet.id, facility))
    if seen.settings.industrial_victory:
        yield _offer("build:monument", act.BuildMonument(planet.id))

"""A faction with no ship cannot gather goods, so what its planets hold is all that it will have."""

from collections.abc import Iterator

from domain.games.lightyear import combat, costs, tables
from domain.games.lightyear import events as ev
from domain.games.lightyear.state import RESOURCES, Facility, Faction, Galaxy, Goods, Planet


def put_out_the_stranded(state: Galaxy) -> Iterator[ev.Event]:
    """If all are stranded, none is put out, and the game can end in a draw."""
    if state.outcome or state.to_move is None or not state.settings.stranded_are_out:
        return
    with_ships = {ship.seat for ship in state.ships.values()}
    shipless = (seat for seat in state.survivors if seat not in with_ships)
    stranded = [seat for seat in shipless if _is_stranded(state, state.factions[seat])]
    for seat in stranded if len(stranded) < len(state.survivors) else ():
        yield from combat.eliminate(state, seat, "home_lost", stranded=True)


def _is_stranded(state: Galaxy, faction: Faction) -> bool:
    """It has no ship. One that can still pay for a ship or a victory plays on."""
    settings, planets = state.settings, [p for p in state.planets if p.owner == faction.seat]

    def spare(planet: Planet, facility: Facility) -> Goods:
        cost = Goods() if facility in planet.facilities else costs.facility(settings)
        return Goods(*(planet.goods[each] - cost[each] for each in RESOURCES))

    ships = [costs.ship(settings, kind) for kind in tables.DESIGNS]
    yards = [spare(planet, "shipyard") for planet in planets]
    labs = [spare(planet, "research_facility") for planet in planets]
    crystal = sum(lab.crystal for lab in labs if min(lab.ore, lab.crystal) >= 0)
    last = costs.level(settings, settings.dominance_to_win)
    known = faction.technologies.stellar_dominance
    return not (
        any(
            yard.ore >= ship.ore and yard.crystal >= ship.crystal
            for yard in yards
            for ship in ships
        )
        or (
            settings.industrial_victory
            and any(p.goods.ore >= settings.monument_ore for p in planets)
        )
        or (
            settings.technological_victory
            and any(lab.crystal >= last.crystal for lab in labs)
            and crystal >= costs.research(settings, known, settings.dominance_to_win)
        )
    )

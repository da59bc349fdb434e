"""Applying an event to the galaxy."""

from string import ascii_uppercase
from typing import assert_never

from msgspec.structs import asdict, replace

from domain.campaign.ruleset.play import GameEnded, TurnStarted
from domain.campaign.ruleset.postings import Posted
from domain.campaign.ruleset.sequencing import sequencer
from domain.campaign.types import Seat
from domain.games.lightyear import corrections as fix
from domain.games.lightyear import events as ev
from domain.games.lightyear.state import (
    Faction,
    Galaxy,
    Goods,
    Levels,
    Planet,
    Ship,
    ship_account,
)
from domain.games.lightyear.tables import kind_of


def evolve(state: Galaxy, event: ev.Event) -> Galaxy:
    match event:
        case ev.ActionSpent():
            left = state.actions_left - 1
            return replace(state, actions_left=left, last_active_round=state.round)
        case Posted():
            state = _credit(state, event.source, event.resource, -event.amount)
            return _credit(state, event.target, event.resource, event.amount)
        case ev.ShipMoved():
            state = _ship(state, event.seat, event.ship, cell=event.to)
            return replace(state, moved=(*state.moved, event.ship))
        case TurnStarted():
            actions = state.factions[event.seat].technologies.command if event.seat else 0
            return replace(
                state,
                turn=event.turn,
                round=event.round,
                to_move=event.seat,
                actions_left=actions,
                moved=(),
            )
        case ev.Explored():
            state = replace(state, terrain={**state.terrain, event.cell: event.terrain})
            if event.planet is None:
                return state
            return replace(state, planets=(*state.planets, Planet(event.planet, event.cell)))
        case ev.FieldDepleted():
            return replace(state, terrain={**state.terrain, event.cell: "empty"})
        case ev.Researched():
            known = state.factions[event.seat].technologies
            known = replace(known, **{event.technology: event.level})
            return _faction(state, event.seat, technologies=known)
        case ev.ShipBuilt():
            return _launch(state, event)
        case ev.ShipRepaired():
            return _ship(state, event.seat, event.ship, hull=event.hull)
        case ev.ShipUpgraded():
            levels = state.ships[ship_account(event.seat, event.ship)].levels
            levels = replace(levels, **{event.technology: event.level})
            return _ship(state, event.seat, event.ship, levels=levels)
        case ev.ShieldsRegenerated():
            return _ship(state, event.seat, event.ship, shields=event.shields)
        case ev.ColonistsMoved():
            return _ship(state, event.seat, event.ship, colonists=event.aboard)
        case ev.ShipDamaged():
            ship = state.ships[ship_account(event.seat, event.ship)]
            shields, hull = ship.shields - event.shields_lost, ship.hull - event.hull_lost
            return _ship(state, event.seat, event.ship, shields=shields, hull=hull)
        case ev.ShipDestroyed():
            return _destroy(state, ship_account(event.seat, event.ship))
        case ev.FacilityBuilt():
            standing = state.planets[event.planet - 1].facilities
            return _planet(state, event.planet, facilities=(*standing, event.facility))
        case ev.FacilityDestroyed():
            standing = state.planets[event.planet - 1].facilities
            standing = tuple(facility for facility in standing if facility != event.facility)
            return _planet(state, event.planet, facilities=standing)
        case ev.PlanetColonized():
            return _planet(state, event.planet, owner=event.seat)
        case ev.PlanetDepopulated():
            return _planet(state, event.planet, owner=None)
        case ev.PointsScored():
            points = state.factions[event.seat].military_points + event.points
            return _faction(state, event.seat, military_points=points)
        case ev.SensorsSwept():
            for sighting in event.sightings:
                contact = sighting.contact
                known_to = state.factions[sighting.watcher].contacts
                contacts = {**known_to, ship_account(contact.seat, contact.ship): contact}
                state = _faction(state, sighting.watcher, contacts=contacts)
            return state
        case ev.Eliminated():
            return _eliminate(state, event.seat)
        case ev.TableSet():
            factions = {p.seat: Faction(p.seat, p.star_choices) for p in event.places}
            return replace(state, factions=factions, order=event.order)
        case ev.HomeChosen():
            return _settle(state, event)
        case ev.Corrected():
            return _corrected(state, event.correction)
        case GameEnded():
            return replace(state, outcome=event, to_move=None, actions_left=0)
        case (
            ev.Passed()
            | ev.MoveBlocked()
            | ev.MonumentBuilt()
            | ev.ShipAttacked()
            | ev.PlanetBombarded()
        ):
            return state
        case _:
            assert_never(event)


then = sequencer(evolve)


def _ship(state: Galaxy, seat: Seat, ship: str, **changes: object) -> Galaxy:
    account = ship_account(seat, ship)
    return replace(state, ships={**state.ships, account: replace(state.ships[account], **changes)})


def _planet(state: Galaxy, number: int, **changes: object) -> Galaxy:
    planets = list(state.planets)
    planets[number - 1] = replace(planets[number - 1], **changes)
    return replace(state, planets=tuple(planets))


def _faction(state: Galaxy, seat: Seat, **changes: object) -> Galaxy:
    faction = replace(state.factions[seat], **changes)
    return replace(state, factions={**state.factions, seat: faction})


def _credit(state: Galaxy, account: str, resource: str, amount: int) -> Galaxy:
    if ship := state.ships.get(account):
        ship = replace(ship, goods=_plus(ship.goods, resource, amount))
        return replace(state, ships={**state.ships, account: ship})
    if account.startswith("planet:"):
        planet = state.planets[int(account.removeprefix("planet:")) - 1]
        return _planet(state, planet.id, goods=_plus(planet.goods, resource, amount))
    return state


def _plus(goods: Goods, resource: str, amount: int) -> Goods:
    if resource == "ore":
        return Goods(goods.ore + amount, goods.crystal)
    return Goods(goods.ore, goods.crystal + amount)


def _settle(state: Galaxy, home: ev.HomeChosen) -> Galaxy:
    state = replace(
        state,
        terrain={**state.terrain, home.star: "star", home.cell: "planet"},
        planets=(*state.planets, Planet(home.planet, home.cell, home.seat, home.facilities)),
    )
    return _faction(
        state, home.seat, symbol=home.symbol, home=home.planet, technologies=home.technologies
    )


def _launch(state: Galaxy, built: ev.ShipBuilt) -> Galaxy:
    ship = Ship(built.seat, built.ship, built.kind, built.cell, built.hull, built.levels)
    so_far = state.factions[ship.seat].built
    state = _faction(state, ship.seat, built={**so_far, ship.kind: so_far.get(ship.kind, 0) + 1})
    return replace(state, ships={**state.ships, ship.account: ship})


def _corrected(state: Galaxy, correction: fix.Correction | None) -> Galaxy:
    match correction:
        case fix.SetCell(cell, terrain):
            others = {each: kind for each, kind in state.terrain.items() if each != cell}
            added = (Planet(len(state.planets) + 1, cell),) if terrain == "planet" else ()
            known = {**others, cell: terrain} if terrain else others
            return replace(state, terrain=known, planets=(*state.planets, *added))
        case fix.SetPlanet(number, owner, facilities):
            return _planet(state, number, owner=owner, facilities=facilities)
        case fix.SetShip():
            return _place(state, correction)
        case fix.RemoveShip(seat, ship):
            return _destroy(state, ship_account(seat, ship))
        case fix.SetTechnology(seat, technology, level):
            levels = replace(state.factions[seat].technologies, **{technology: level})
            return _faction(state, seat, technologies=levels)
        case fix.SetPoints(seat, points):
            return _faction(state, seat, military_points=points)
        case fix.SetTurn():
            return replace(state, last_active_round=correction.round)
    return state


def _place(state: Galaxy, given: fix.SetShip) -> Galaxy:
    """It keeps its goods, since only a posting changes those."""
    account, kind = ship_account(given.seat, given.ship), kind_of(given.ship)
    assert kind
    goods = state.ships[account].goods if account in state.ships else Goods()
    levels = Levels(**asdict(given.levels))
    figures = given.cell, given.hull, levels, goods, given.shields, given.colonists
    built = state.factions[given.seat].built
    number = max(built.get(kind, 0), int(given.ship.lstrip(ascii_uppercase)))
    state = _faction(state, given.seat, built={**built, kind: number})
    return replace(
        state, ships={**state.ships, account: Ship(given.seat, given.ship, kind, *figures)}
    )


def _destroy(state: Galaxy, account: str) -> Galaxy:
    """Those who were watching strike the ship from their notes; the others never learn."""
    for faction in state.factions.values():
        contact = faction.contacts.get(account)
        if contact and contact.last_seen_round is None:
            contacts = {key: each for key, each in faction.contacts.items() if key != account}
            state = _faction(state, faction.seat, contacts=contacts)
    return replace(state, ships={key: ship for key, ship in state.ships.items() if key != account})


def _eliminate(state: Galaxy, seat: Seat) -> Galaxy:
    for planet in state.planets:
        if planet.owner == seat:
            state = _planet(state, planet.id, owner=None, facilities=())
    for faction in state.factions.values():
        contacts = {key: each for key, each in faction.contacts.items() if each.seat != seat}
        state = _faction(state, faction.seat, contacts=contacts)
    ships = {key: ship for key, ship in state.ships.items() if ship.seat != seat}
    return _faction(replace(state, ships=ships), seat, out=True)

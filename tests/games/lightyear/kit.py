"""What the conformance suite needs to know about Ledger and Lightyear."""

from collections import Counter
from itertools import product

from msgspec.structs import replace

from domain.campaign.ruleset.play import GameEnded
from domain.campaign.ruleset.postings import Posted
from domain.campaign.types import SPECTATOR
from domain.games.lightyear import actions as act
from domain.games.lightyear import events as ev
from domain.games.lightyear.corrections import Correct, SetTechnology
from domain.games.lightyear.sensors import watches
from domain.games.lightyear.state import Goods
from projections.games.lightyear import GAME, legal
from starledger.testing import Twin
from starledger.testing.corpus import by_passing
from tests.support.endings import by_bots

CORRECTION = Correct(SetTechnology(1, "warp", 3), "From paper.")
CUSTOM = {
    "rows": 7,
    "columns": 7,
    "starting_goods": 61,
    "small_hull_ore": 4,
    "medium_hull_ore": 1,
    "ship_crystal": 0,
    "level_crystal": 2,
    "facility_ore": 3,
    "facility_crystal": 0,
    "monument_ore": 120,
    "dominance_to_win": 12,
    "points_to_win": 9,
    "round_limit": 45,
}
SETUPS = [
    (2, {}),
    (3, {"fog": "sensors", "rows": 7, "columns": 8}),
    (2, {"fog": "none", "rows": 6, "columns": 6}),
    (6, {"fog": "sensors", "round_limit": 45}),
    (2, CUSTOM),
]

RECORDINGS = {
    "elimination": lambda: by_bots(GAME, "elimination", 2, fog="sensors"),
    "industrial": lambda: by_bots(GAME, "industrial", 2),
    "technological": lambda: by_bots(GAME, "technological", 2),
    "military": lambda: by_bots(GAME, "military", 4),
    "round_limit": lambda: by_bots(GAME, "round_limit", 3, round_limit=12),
    "ambush": lambda: by_bots(GAME, ev.MoveBlocked, 4, fog="sensors", round_limit=60),
    "rebuilding": lambda: by_bots(GAME, ev.FacilityBuilt, 4),
    "draw": lambda: by_passing(GAME, 2),
}


def span(bounds):
    return range(bounds.min, bounds.max + 1)


def all_fillings(form):
    match form:
        case legal.HomeForm():
            symbol = next(each for each in "☉☿♀♁♂♃♄" if each not in form.symbols_taken)
            return [
                act.ChooseHome(symbol, site.star, site.planet, ore, form.total - ore)
                for site, ore in product(form.sites, range(form.total + 1))
            ]
        case legal.TransferForm():
            return [
                act.Transfer(form.ship, ore, crystal, form.partner)
                for ore, crystal in product(span(form.ore), span(form.crystal))
                if 1 <= abs(ore) + abs(crystal) <= form.limit and ore + crystal in span(form.net)
            ]
        case legal.RepairForm():
            return [act.Repair(form.ship, hull) for hull in span(form.hull)]
        case legal.UpgradeForm():
            return [act.Upgrade(form.ship, form.technology, level) for level in span(form.level)]


def fill(form, rng):
    return rng.choice(all_fillings(form))


def paid(sandbox, applied):
    """A transfer or a wreck is no price, and nor is a correction."""
    spent = Counter()
    for event in applied.record.events:
        if isinstance(event, Posted) and event.target.startswith("sink:"):
            spent[event.resource] += event.amount * (event.reason not in ("wreck", "correction"))
    return spent


def vary_secret(state, rng):
    if state.settings.fog == "none" or not state.ships:
        return None
    ship = rng.choice(list(state.ships.values()))
    outsiders = (*(seat for seat in state.factions if seat != ship.seat), SPECTATOR)
    return rng.choice([_research, _sheet, _cargo, _place])(state, ship, outsiders, rng)


def _with_ship(state, ship, **changes):
    return replace(state, ships={**state.ships, ship.account: replace(ship, **changes)})


def _research(state, ship, outsiders, rng):
    faction = state.factions[ship.seat]
    known = replace(faction.technologies, weapon=faction.technologies.weapon + 3)
    twin = replace(
        state, factions={**state.factions, ship.seat: replace(faction, technologies=known)}
    )
    # The shared ledger shows what the next level costs.
    return Twin(
        twin, outsiders, lambda e: isinstance(e, ev.Researched) and e.technology == "weapon"
    )


def _sheet(state, ship, outsiders, rng):
    levels = replace(ship.levels, weapon=ship.levels.weapon + 4)
    twin = _with_ship(state, ship, hull=ship.hull + 1, levels=levels, colonists=not ship.colonists)

    def reveals(event):
        fired = isinstance(event, ev.ShipAttacked | ev.ShipRepaired) and event.ship == ship.id
        return fired or (isinstance(event, ev.ShipDestroyed) and event.ship == ship.id)

    return Twin(twin, outsiders, reveals)


def _cargo(state, ship, outsiders, rng):
    if not ship.goods.total:
        return None
    twin = _with_ship(state, ship, goods=Goods())

    def reveals(event):
        in_the_tie_break = isinstance(event, GameEnded)
        return in_the_tie_break or (isinstance(event, Posted) and event.reason == "transfer")

    return Twin(twin, outsiders, reveals)


def _place(state, ship, outsiders, rng):
    rivals = outsiders[:-1]

    def unwatched(cell):
        return not any(watches(state, rival, cell) for rival in rivals)

    elsewhere = [
        cell
        for cell, terrain in state.terrain.items()
        if terrain == "empty" and not state.ship_at(cell) and unwatched(cell)
    ]
    if not (elsewhere and unwatched(ship.cell)):
        return None

    def reveals(event):
        if isinstance(event, ev.SensorsSwept):
            seen = {(each.contact.seat, each.contact.ship) for each in event.sightings}
            return (ship.seat, ship.id) in seen
        return isinstance(event, ev.MoveBlocked)

    return Twin(_with_ship(state, ship, cell=rng.choice(elsewhere)), outsiders, reveals)

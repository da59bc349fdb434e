"""Which ships a seat can see under `sensors` fog."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.campaign.dice.rolls import EVERYONE, Audience
from domain.campaign.types import Seat
from domain.games.lightyear import events as ev
from domain.games.lightyear.actions import Action, Move
from domain.games.lightyear.state import Contact, Galaxy
from domain.geometry.hexes import Hex


def watches(state: Galaxy, seat: Seat, cell: Hex) -> bool:
    if state.settings.fog != "sensors":
        return True
    reach = state.settings.sensor_range
    return any(
        ship.seat == seat and ship.cell.distance(cell) <= reach for ship in state.ships.values()
    ) or any(p.owner == seat and p.cell.distance(cell) <= reach for p in state.planets)


def witnesses(state: Galaxy, *cells: Hex) -> Audience:
    if state.settings.fog != "sensors":
        return EVERYONE
    return tuple(seat for seat in state.factions if all(watches(state, seat, c) for c in cells))


def shows_nothing(state: Galaxy, seat: Seat, action: Action) -> bool:
    """A move teaches, even if it finds only empty space. So does taking a home."""
    return state.settings.fog != "sensors" or (state.round > 0 and not isinstance(action, Move))


def sweep(state: Galaxy) -> Iterator[ev.Event]:
    """Follows every action, even with nothing to report, so that its presence tells nothing."""
    if state.settings.fog != "sensors":
        return
    sightings = []
    for watcher, faction in state.factions.items():
        for account, ship in sorted(state.ships.items()):
            known = faction.contacts.get(account)
            now = known
            if ship.seat != watcher and watches(state, watcher, ship.cell):
                now = Contact(ship.seat, ship.id, ship.kind, ship.cell)
            elif known and known.last_seen_round is None:
                now = replace(known, last_seen_round=state.round)
            if now and now != known:
                sightings.append(ev.Sighting(watcher, now))
    yield ev.SensorsSwept(tuple(sightings))

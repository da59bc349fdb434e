"""Applying an event to the skirmish."""

from typing import assert_never

from msgspec.structs import replace

from domain.campaign.ruleset.play import Committed, GameEnded, TurnStarted
from domain.campaign.ruleset.sequencing import sequencer
from domain.campaign.types import Seat
from domain.games.power import events as ev
from domain.games.power.state import Commander, Skirmish


def evolve(state: Skirmish, event: ev.Event) -> Skirmish:
    match event:
        case ev.Activated():
            key = event.seat, event.ship
            ship = replace(state.ships[key], energy=event.energy, at=event.at, facing=event.facing)
            ships, shifted = {**state.ships, key: ship}, dict(state.shifted)
            for other in event.others or ():
                key = event.seat, other.ship
                ships[key] = replace(ships[key], energy=other.energy)
                shifted[other.ship] = shifted.get(other.ship, 0) + other.points
            activated = (*state.activated, event.ship)
            return replace(state, ships=ships, activated=activated, shifted=shifted)
        case ev.VolleyFired():
            return replace(state, has_rolled=True)
        case ev.EnergyLost():
            key = event.seat, event.ship
            ships = {**state.ships, key: replace(state.ships[key], energy=event.energy)}
            afloat = {key: ship for key, ship in ships.items() if ship.energy.total}
            if not event.energy.total:
                lost = (*state.commanders[event.seat].lost, event.ship)
                state = _commander(state, event.seat, lost=lost)
            return replace(state, ships=afloat, loss=None)
        case ev.LossOwed():
            return replace(state, loss=event.loss)
        case TurnStarted():
            return replace(state.afresh(event.seat), turn=event.turn, round=event.round)
        case ev.TableSet():
            zones = enumerate(event.zones, start=1)
            commanders = {seat: Commander(seat, zone) for seat, zone in zones}
            return replace(state, commanders=commanders, order=event.order)
        case ev.DeploymentSealed():
            return _commander(state, event.seat, sealed=event.ships)
        case ev.Deployed():
            return replace(state, ships={(ship.seat, ship.number): ship for ship in event.ships})
        case ev.StandingOrderSet():
            return _commander(state, event.seat, standing_order=event.order)
        case ev.Eliminated():
            ships = {key: ship for key, ship in state.ships.items() if ship.seat != event.seat}
            loss = state.loss if state.loss and state.loss.seat != event.seat else None
            return _commander(replace(state, ships=ships, loss=loss), event.seat, out=True)
        case GameEnded():
            return replace(state, outcome=event, to_move=None, loss=None)
        case Committed() | ev.Passed():
            return state
        case _:
            assert_never(event)


then = sequencer(evolve)


def _commander(state: Skirmish, seat: Seat, **changes: object) -> Skirmish:
    commander = replace(state.commanders[seat], **changes)
    return replace(state, commanders={**state.commanders, seat: commander})

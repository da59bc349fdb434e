"""Applying an event to the engagement."""

from typing import assert_never

from msgspec import UNSET
from msgspec.structs import replace

from domain.campaign.ruleset.play import Committed, GameEnded, TurnStarted
from domain.campaign.ruleset.sequencing import sequencer
from domain.games.vector import events as ev
from domain.games.vector.state import SIDES, Engagement, Ship

_OfAShip = (
    ev.Moved
    | ev.HeatChanged
    | ev.WeaponSet
    | ev.Damaged
    | ev.CriticalSuffered
    | ev.CriticalRepaired
    | ev.ShieldsRegenerated
)


def evolve(state: Engagement, event: ev.Event) -> Engagement:
    if isinstance(event, _OfAShip):
        key = event.seat, event.ship
        return replace(state, ships={**state.ships, key: _mark(state.ships[key], event)})
    match event:
        case ev.NextUp():
            return replace(state, phase=event.phase, to_act=event.seat)
        case ev.ShipLost():
            gone = event.seat, event.ship
            ships = {key: ship for key, ship in state.ships.items() if key != gone}
            return replace(state, ships=ships, lost=(*state.lost, state.ships[gone]))
        case ev.TorpedoFlew():
            torpedoes = {**state.torpedoes, event.torpedo.id: event.torpedo}
            return replace(
                state, torpedoes=torpedoes, launched=max(state.launched, event.torpedo.id)
            )
        case ev.TorpedoGone():
            return replace(
                state, torpedoes={k: t for k, t in state.torpedoes.items() if k != event.id}
            )
        case ev.FireSealed():
            return replace(state, fire_orders={**state.fire_orders, event.seat: event.orders})
        case ev.FleetSealed():
            return replace(state, fleets={**state.fleets, event.seat: event.ships})
        case ev.FleetsRevealed():
            hull = {seat: sum(s.hull for s in event.ships if s.seat == seat) for seat in SIDES}
            ships = {ship.key: ship for ship in event.ships}
            return replace(state, ships=ships, starting_hull=hull, fleets={})
        case TurnStarted():
            ships = {key: _fresh(ship) for key, ship in state.ships.items()}
            return replace(state, round=event.round, ships=ships, fire_orders={})
        case GameEnded():
            return replace(state, phase="over", to_act=None, outcome=event)
        case Committed() | ev.ShotFired() | ev.Resigned():
            return state
        case _:
            assert_never(event)


then = sequencer(evolve)


def _fresh(ship: Ship) -> Ship:
    weapons = tuple(replace(weapon, overwatch=False) for weapon in ship.weapons)
    return replace(ship, moved=False, vented=UNSET, pivots=0, weapons=weapons)


def _mark(ship: Ship, event: _OfAShip) -> Ship:
    match event:
        case ev.Moved():
            ship = replace(ship, at=event.at, heading=event.heading, velocity=event.velocity)
            return replace(ship, pivots=event.pivots, moved=True, vented=event.vented or UNSET)
        case ev.HeatChanged():
            return replace(ship, heat=event.heat)
        case ev.WeaponSet():
            weapons = list(ship.weapons)
            weapons[event.weapon - 1] = replace(
                weapons[event.weapon - 1], overwatch=event.overwatch, charged_in=event.charged_in
            )
            return replace(ship, weapons=tuple(weapons))
        case ev.Damaged():
            shields = ship.shields
            if event.quadrant:
                shields = replace(
                    shields, **{event.quadrant: shields[event.quadrant] - event.shield_lost}
                )
            return replace(ship, shields=shields, hull=max(0, ship.hull - event.hull_lost))
        case ev.CriticalSuffered():
            return replace(ship, criticals=(*ship.criticals, event.critical))
        case ev.CriticalRepaired():
            return replace(ship, criticals=ship.criticals[1:])
        case ev.ShieldsRegenerated():
            return replace(ship, shields=event.shields)

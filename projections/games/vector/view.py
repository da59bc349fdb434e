"""What a viewer knows. It is the whole board, and none of the other side's sealed orders."""

from collections.abc import Sequence
from typing import assert_never

from msgspec import Struct

from domain.campaign.ruleset.play import Committed, GameEnded, Resign, TurnStarted
from domain.campaign.types import REFEREE, Mover, Seat, Viewer
from domain.games.vector import actions as act
from domain.games.vector import events as ev
from domain.games.vector.rounds import awaiting
from domain.games.vector.settings import Settings
from domain.games.vector.state import SIDES, Engagement, Phase, Ship, Torpedo


class SealedOrders(Struct, frozen=True):
    """What a seat has sealed, for those who may know it."""

    seat: Seat
    """Whose they are."""
    fleet: tuple[act.Blueprint, ...] | None
    """Null until it is sealed, and again once both fleets are revealed."""
    fire: tuple[act.FireOrder, ...] | None
    """This round's. Null until they are sealed, and empty if the side holds its fire."""


class View(
    Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="ruleset", tag="vector"
):
    """The whole board, and none of the other side's sealed orders."""

    settings: Settings
    """The house rules in force, with any amendments."""
    you: Seat | None
    """The viewer's seat. Null for a spectator or the referee, and before the start."""
    round: int
    """From 1, and 0 is set-up."""
    phase: Phase
    """What the game waits for. It is never `end`, which resolves along with the fire orders."""
    awaiting: tuple[Seat, ...]
    """The side that is to choose or move, or in `setup` and `combat` those yet to seal."""
    ships: list[Ship]
    """Both sides', less those that are `lost`. Empty until both fleets are sealed."""
    torpedoes: list[Torpedo]
    """Both sides' that are in flight, oldest first."""
    sealed: list[SealedOrders]
    """The viewer's own orders, or both sides' for the referee. Empty for a spectator."""
    outcome: GameEnded | None
    """Null until the game ends."""
    lost: tuple[Ship, ...] = ()
    """The ships that are gone, in that order, each as it was at its end. Absent while empty."""


def view(state: Engagement, viewer: Viewer) -> View:
    return View(
        settings=state.settings,
        you=viewer if isinstance(viewer, int) else None,
        round=state.round,
        phase=state.phase,
        awaiting=awaiting(state),
        ships=list(state.ships.values()),
        torpedoes=list(state.torpedoes.values()),
        sealed=[
            SealedOrders(seat, state.fleets.get(seat), state.fire_orders.get(seat))
            for seat in SIDES
            if viewer in (seat, REFEREE)
        ],
        outcome=state.outcome,
        lost=state.lost,
    )


def board(seen: View) -> Engagement:
    """What is in the open, in the shape that the rules' own functions take."""
    return Engagement(
        seen.settings,
        seen.phase,
        seen.round,
        ships={ship.key: ship for ship in seen.ships},
        lost=seen.lost,
        torpedoes={torpedo.id: torpedo for torpedo in seen.torpedoes},
    )


def notice(state: Engagement, event: ev.Event, viewer: Viewer) -> Sequence[Struct]:
    match event:
        case ev.FleetSealed() | ev.FireSealed():
            return (event,) if viewer == event.seat else ()
        case (
            TurnStarted()
            | Committed()
            | GameEnded()
            | ev.FleetsRevealed()
            | ev.NextUp()
            | ev.Moved()
            | ev.HeatChanged()
            | ev.WeaponSet()
            | ev.ShotFired()
            | ev.Damaged()
            | ev.CriticalSuffered()
            | ev.CriticalRepaired()
            | ev.ShieldsRegenerated()
            | ev.ShipLost()
            | ev.TorpedoFlew()
            | ev.TorpedoGone()
            | ev.Resigned()
        ):
            return (event,)
        case _:
            assert_never(event)


def shows_action(state: Engagement, mover: Mover, action: act.Action, viewer: Viewer) -> bool:
    return state.phase in ("initiative", "movement") or isinstance(action, Resign)

"""What a viewer knows. It is everything, but for rivals' sealed set-up and standing orders."""

from collections.abc import Sequence
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from domain.campaign.ruleset.play import Committed, GameEnded, Resign, TurnStarted
from domain.campaign.types import REFEREE, Mover, Seat, Viewer
from domain.games.power import actions as act
from domain.games.power import events as ev
from domain.games.power.energy import Performance, performance
from domain.games.power.rules import status
from domain.games.power.settings import Settings
from domain.games.power.state import Loss, Ship, Skirmish, StandingOrder
from domain.geometry.measured import Area


class CommanderView(Struct, frozen=True, omit_defaults=True):
    """`sealed` and `standing_order` are null for a rival. `lost` lists its destroyed ships."""

    seat: Seat
    zone: Area
    out: bool
    sealed: tuple[act.Placing, ...] | None
    standing_order: StandingOrder | None
    lost: tuple[int, ...] = ()


class Tracker(Struct, frozen=True):
    """What a ship can do with its energy, and whether it has acted this round."""

    ship: Ship
    performance: Performance
    activated: bool


class View(Struct, frozen=True, kw_only=True, tag_field="ruleset", tag="power"):
    """Round 0 is set-up. Places are in hundredths of an inch."""

    settings: Settings
    you: Seat | None
    round: int
    last_round: int | None
    order: tuple[Seat, ...]
    to_move: Seat | None
    awaiting: tuple[Seat, ...]
    commanders: list[CommanderView]
    trackers: list[Tracker]
    loss: Loss | None
    outcome: GameEnded | None

    @property
    def ships(self) -> list[Ship]:
        return [tracker.ship for tracker in self.trackers]

    @property
    def own(self) -> CommanderView | None:
        return next((each for each in self.commanders if each.seat == self.you), None)

    def fleet(self, seat: Seat | None) -> list[Ship]:
        return [ship for ship in self.ships if ship.seat == seat]

    def ship(self, seat: Seat | None, number: int) -> Ship | None:
        return next((ship for ship in self.fleet(seat) if ship.number == number), None)


def view(state: Skirmish, viewer: Viewer) -> View:
    commanders = []
    for each in state.commanders.values():
        own = viewer in (REFEREE, each.seat)
        sealed = each.sealed if own and state.round == 0 else None
        order = each.standing_order if own else None
        commanders.append(CommanderView(each.seat, each.zone, each.out, sealed, order, each.lost))
    trackers = [
        Tracker(
            ship,
            performance(state.settings, ship.energy),
            activated=ship.seat == state.to_move and ship.number in state.activated,
        )
        for ship in state.ships.values()
    ]
    return View(
        settings=state.settings,
        you=viewer if isinstance(viewer, int) else None,
        round=state.round,
        last_round=state.settings.last_round(len(commanders)),
        order=state.order,
        to_move=state.to_move,
        awaiting=status(state).awaiting,
        commanders=commanders,
        trackers=trackers,
        loss=state.loss,
        outcome=state.outcome,
    )


def own_turn(state: Skirmish, seat: Seat) -> Skirmish:
    if state.round == 0 or seat in status(state).awaiting:
        return state
    activated = state.activated if seat == state.to_move else ()
    return replace(state, to_move=seat, activated=activated, loss=None)


def notice(state: Skirmish, event: ev.Event, viewer: Viewer) -> Sequence[Struct]:
    match event:
        case ev.DeploymentSealed() | ev.StandingOrderSet():
            return (event,) if viewer == event.seat else ()
        case (
            TurnStarted()
            | Committed()
            | GameEnded()
            | ev.TableSet()
            | ev.Deployed()
            | ev.Activated()
            | ev.VolleyFired()
            | ev.LossOwed()
            | ev.EnergyLost()
            | ev.Passed()
            | ev.Eliminated()
        ):
            return (event,)
        case _:
            assert_never(event)


def shows_action(state: Skirmish, mover: Mover, action: act.Action, viewer: Viewer) -> bool:
    in_play = state.round > 0 and not isinstance(action, act.SetStandingOrder)
    return in_play or isinstance(action, Resign)

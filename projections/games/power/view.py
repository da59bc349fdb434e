"""What a viewer knows. It is everything, but for rivals' sealed set-up and standing orders."""

from collections.abc import Sequence
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from domain.campaign.ruleset.play import Committed, GameEnded, Resign, TurnStarted
from domain.campaign.types import REFEREE, Mover, Seat, Viewer
from domain.games.power import actions as act
from domain.games.power import events as ev
from domain.games.power.designs import Figures
from domain.games.power.energy import Performance, ability
from domain.games.power.rules import status
from domain.games.power.settings import Settings
from domain.games.power.shifting import shifts, shifts_left
from domain.games.power.state import Commander, Loss, Ship, Skirmish, StandingOrder
from domain.geometry.measured import Area


class CommanderView(Struct, frozen=True, omit_defaults=True):
    """One seat, as the viewer knows it."""

    seat: Seat
    """Its player's name is in the campaign view's `seats`."""
    zone: Area
    """Where its ships start. It has no effect after set-up."""
    out: bool
    """It has lost its last ship or resigned, and takes no more turns."""
    sealed: tuple[act.Placing, ...] | None
    """Its set-up, for itself and the referee. Null until it is sealed, and once play begins."""
    standing_order: StandingOrder | None
    """Null for any viewer but the seat itself and the referee."""
    lost: tuple[int, ...] = ()
    """The numbers of its destroyed ships, without any that left on resigning. Absent if none."""


class Tracker(Struct, frozen=True, omit_defaults=True):
    """A ship, and what it can do with its energy."""

    ship: Ship
    """Its place and energy, which everyone can see."""
    performance: Performance
    """What its energy gives now, before any shift."""
    activated: bool
    """It has acted in the current turn. False outside its owner's turn."""
    shifts_left: int
    """The points that it can still shift in this turn, or else in its owner's next."""
    figures: Figures | None = None
    """Absent if the campaign has no ship list, since the `settings` then hold them."""


class View(Struct, frozen=True, kw_only=True, tag_field="ruleset", tag="power"):
    """The whole table, without rivals' sealed set-up and standing orders."""

    settings: Settings
    """The house rules in force, with any amendments. Their lengths are in whole inches."""
    you: Seat | None
    """The viewer's seat. Null for a spectator or the referee, and before the start."""
    round: int
    """From 1, and 0 is set-up. Each seat that is not out has one turn in each."""
    last_round: int | None
    """`round_limit` as a number, or null for none. `by_seats` counts no seats before the start."""
    order: tuple[Seat, ...]
    """The seats as they take their turns in each round. One that is out stays, and is skipped."""
    to_move: Seat | None
    """Whose turn it is, even while a rival chooses a `loss`. Null in set-up and after the end."""
    awaiting: tuple[Seat, ...]
    """The seat that owes a `loss`, or else `to_move`. In set-up, all that have yet to seal."""
    commanders: list[CommanderView]
    """One for each seat, from seat 1, even if it is out. Empty before the start."""
    trackers: list[Tracker]
    """One for each ship on the table. Empty until every seat has sealed its set-up."""
    loss: Loss | None
    """What play is waiting for a ship's owner to choose. Null if nothing is owed."""
    outcome: GameEnded | None
    """Null until the game ends."""

    @property
    def ships(self) -> list[Ship]:
        return [tracker.ship for tracker in self.trackers]

    @property
    def own(self) -> CommanderView | None:
        return next((each for each in self.commanders if each.seat == self.you), None)

    def fleet(self, seat: Seat | None) -> list[Ship]:
        return [ship for ship in self.ships if ship.seat == seat]

    def shifts_left(self, ship: Ship) -> int:
        key = ship.seat, ship.number
        return next(t.shifts_left for t in self.trackers if (t.ship.seat, t.ship.number) == key)

    def shifts(self, ship: Ship) -> list[act.Shift]:
        return shifts(self.settings, ship) if self.shifts_left(ship) else []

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
            ability(state.settings, ship),
            activated=ship.seat == state.to_move and ship.number in state.activated,
            shifts_left=shifts_left(state, ship),
            figures=ship.figures(state.settings) if state.settings.ships else None,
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


def board(seen: View) -> Skirmish:
    """What is in the open, in the shape that the rules' own functions take."""
    moving = [each for each in seen.trackers if each.ship.seat == seen.to_move]
    return Skirmish(
        seen.settings,
        seen.order,
        {each.seat: Commander(each.seat, each.zone, out=each.out) for each in seen.commanders},
        {(ship.seat, ship.number): ship for ship in seen.ships},
        round=seen.round,
        to_move=seen.to_move,
        activated=tuple(each.ship.number for each in moving if each.activated),
        shifted={
            each.ship.number: each.ship.figures(seen.settings).shift_size - each.shifts_left
            for each in moving
        },
        loss=seen.loss,
    )


def own_turn(state: Skirmish, seat: Seat) -> Skirmish:
    if state.round == 0 or seat in status(state).awaiting:
        return state
    return replace(state if seat == state.to_move else state.afresh(seat), loss=None)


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

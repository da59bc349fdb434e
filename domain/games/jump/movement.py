"""Two jumps a turn, with a stop at the first for a fleet that meets an enemy."""

from collections.abc import Iterator
from typing import NamedTuple, assert_never

from domain.campaign.dice.rolls import Dice
from domain.campaign.types import Seat
from domain.games.jump import events as ev
from domain.games.jump.actions import ByExit, FleetOrder, IntoTheUnknown, Jump, ToSystem
from domain.games.jump.evolve import then
from domain.games.jump.exploring import JumpPoint, explore
from domain.games.jump.notebook import survey
from domain.games.jump.state import Empire, Galaxy
from domain.games.jump.tables import JUMPS_A_TURN


class Passage(NamedTuple):
    seat: Seat
    order: FleetOrder
    ships: tuple[int, ...]
    point: JumpPoint


def exit_for(empire: Empire, system: int, jump: Jump) -> int | None:
    """The jump point that an order means, by the seat's own notebook."""
    match jump:
        case ByExit():
            return jump.exit if jump.exit <= empire.notebook[system].jump_points else None
        case ToSystem():
            routes = empire.routes.values()
            return next((r.exit for r in routes if (r.system, r.to) == (system, jump.system)), None)
        case IntoTheUnknown():
            return next(iter(empire.unexplored(system)[jump.nth - 1 :]), None)
        case _:
            assert_never(jump)


def gathered(empire: Empire, order: FleetOrder) -> tuple[int | None, tuple[int, ...]]:
    """Where an order's ships are, and which of them are left."""
    ships = tuple(number for number in order.ships if number in empire.ships)
    system = empire.ships[ships[0]].system if ships else None
    return system, tuple(number for number in ships if empire.ships[number].system == system)


def move_fleets(state: Galaxy, dice: Dice) -> Iterator[ev.Event]:
    moving = [
        (empire.seat, order)
        for empire in state.survivors
        for order in (empire.orders.fleets if empire.orders else ())
    ]
    for leg in range(JUMPS_A_TURN):
        forces, passages = state.forces(), []
        for seat, order in moving:
            if leg >= len(order.jumps):
                continue
            system, ships = gathered(state.empires[seat], order)
            if system is None:
                yield ev.OrderFailed(seat, "jump", None, "ships_gone")
            elif leg and state.hostile_to(seat, forces[system]):
                yield ev.OrderFailed(seat, "jump", system, "hostiles")
            elif number := exit_for(state.empires[seat], system, order.jumps[leg]):
                passages.append(Passage(seat, order, ships, (system, number)))
            else:
                yield ev.OrderFailed(seat, "jump", system, "no_such_exit")
        state = yield from then(state, _jump(state, passages, dice))
        state = yield from then(state, survey(state))
        moving = [(passage.seat, passage.order) for passage in passages]


def _jump(state: Galaxy, passages: list[Passage], dice: Dice) -> Iterator[ev.Event]:
    tried: dict[JumpPoint, set[Seat]] = {}
    for passage in passages:
        tried.setdefault(passage.point, set()).add(passage.seat)
    state = yield from then(state, explore(state, tried, dice))
    for passage in passages:
        yield through(state, passage.seat, passage.ships, passage.point)


def through(
    state: Galaxy, seat: Seat, ships: tuple[int, ...], point: JumpPoint, retreating: bool = False
) -> ev.Event:
    system, number = point
    to = state.cards[system].exits[number - 1]
    if to is None:
        # Only for a system that is already linked to every other.
        return ev.OrderFailed(seat, "jump", system, "no_such_exit")
    far_end = state.cards[to].exits
    back = far_end.index(system) + 1 if system in far_end else None
    return ev.Jumped(seat, ships, system, number, to, back, retreating)

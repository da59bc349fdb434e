"""The four phases of a round, and how the game ends."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.campaign.dice.rolls import Dice
from domain.campaign.ruleset.play import GameEnded, TurnStarted
from domain.campaign.types import Seat
from domain.games.vector import combat, fleets, tables, torpedoes
from domain.games.vector import events as ev
from domain.games.vector.damage import roll
from domain.games.vector.evolve import then
from domain.games.vector.movement import heated, vent
from domain.games.vector.settings import Settings
from domain.games.vector.state import SIDES, Engagement, Shields, Ship, other


def awaiting(state: Engagement) -> tuple[Seat, ...]:
    if state.phase == "setup":
        return tuple(seat for seat in SIDES if seat not in state.fleets)
    if state.phase == "combat":
        return tuple(seat for seat in SIDES if seat not in state.fire_orders)
    return (state.to_act,) if state.to_act else ()


def reopen_orders(state: Engagement, seat: Seat) -> Engagement | None:
    if state.phase == "setup" and seat in state.fleets:
        return replace(state, fleets={})
    if state.phase == "combat" and seat in state.fire_orders:
        return replace(state, fire_orders={})
    return None


def after_sealing(state: Engagement, dice: Dice) -> Iterator[ev.Event]:
    if awaiting(state):
        return
    if state.phase == "setup":
        state = yield from then(state, [fleets.reveal(state)])
    else:
        state = yield from then(state, combat.resolve(state, dice))
        # Torpedoes in flight can still turn a win into a mutual kill.
        state = yield from then(state, _end_phase(state, dice))
    if ending := _wiped_out(state) or _out_of_time(state):
        yield ending
    else:
        yield from _begin_round(state, dice)


def _begin_round(state: Engagement, dice: Dice) -> Iterator[ev.Event]:
    state = yield from then(state, [TurnStarted(state.round + 1, state.round + 1)])
    for ship in state.ships.values():
        if ship.suffers("reactor"):
            state = yield from then(state, heated(ship, tables.LEAK_HEAT, "leak"))
    for ship in state.ships.values():
        if ship.heat >= tables.CRITICAL_HEAT:
            yield from vent(ship)
    faces = [0, 0]
    while faces[0] == faces[1]:
        faces = [roll(dice, seat, "initiative") for seat in SIDES]
    yield ev.NextUp("initiative", SIDES[faces[1] > faces[0]])


def next_to_move(state: Engagement, due: Seat) -> ev.Event:
    """Sides alternate until one has no ship left to move."""
    if ending := _wiped_out(state):
        return ending
    for seat in (due, other(due)):
        if not all(ship.moved for ship in state.fleet(seat)):
            return ev.NextUp("movement", seat)
    return ev.NextUp("combat", None)


def _end_phase(state: Engagement, dice: Dice) -> Iterator[ev.Event]:
    yield ev.NextUp("end", None)
    for torpedo in state.torpedoes.values():
        state = yield from then(state, torpedoes.fly(state, torpedo, dice))
    for ship in state.ships.values():
        yield from _recover(state, ship, dice)


def cooled(settings: Settings, heat: int) -> int:
    """Cooling comes too late for a ship at critical Heat."""
    return max(0, heat - settings.cooling) if heat < tables.CRITICAL_HEAT else heat


def _recover(state: Engagement, ship: Ship, dice: Dice) -> Iterator[ev.Event]:
    settings = state.settings
    if (heat := cooled(settings, ship.heat)) != ship.heat:
        yield ev.HeatChanged(ship.seat, ship.number, heat, "cooling")
    shields = ship.shields
    quadrants = (shields.fore, shields.aft, shields.port, shields.starboard)
    raised = Shields(
        *(min(ship.design.shield, n + settings.shield_regeneration) for n in quadrants)
    )
    if raised != shields:
        yield ev.ShieldsRegenerated(ship.seat, ship.number, raised)
    if ship.criticals and roll(dice, ship.seat, "repair") >= settings.repair_on:
        yield ev.CriticalRepaired(ship.seat, ship.number, ship.criticals[0])


def _wiped_out(state: Engagement) -> GameEnded | None:
    left = tuple(seat for seat in SIDES if state.fleet(seat))
    return None if left == SIDES else GameEnded("destruction" if left else "draw", left)


def _out_of_time(state: Engagement) -> GameEnded | None:
    if not state.settings.round_limit or state.round < state.settings.round_limit:
        return None
    # Each side's share of its starting hull, over a common denominator.
    share = {
        seat: sum(ship.hull for ship in state.fleet(seat)) * state.starting_hull[other(seat)]
        for seat in SIDES
    }
    return GameEnded(
        "round_limit", tuple(seat for seat in SIDES if share[seat] == max(share.values()))
    )

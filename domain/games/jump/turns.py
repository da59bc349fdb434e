"""The order in which a turn resolves, and how the game ends."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.campaign.dice.rolls import Dice
from domain.campaign.ruleset.play import GameEnded, TurnStarted
from domain.campaign.types import Seat
from domain.games.jump import battles, colonies, economy, movement, reports, tables
from domain.games.jump import events as ev
from domain.games.jump.evolve import then
from domain.games.jump.notebook import survey
from domain.games.jump.state import Battle, Empire, Galaxy, points


def awaiting(state: Galaxy, known: Sequence[Battle] | None = None) -> tuple[Seat, ...]:
    """With `known`, as far as someone who knows only of those battles can tell."""
    if state.stage == "over":
        return ()
    waiting = {empire.seat for empire in state.survivors if empire.race is None}
    if state.stage == "orders":
        waiting.update(
            empire.seat for empire in state.survivors if empire.orders is None or empire.reviewing
        )
    waiting.update(empire.seat for empire in state.survivors if empire.barred is not None)
    battles_known = state.battles if known is None else known
    waiting.update(seat for battle in battles_known for seat in reports.awaited(state, battle))
    return tuple(sorted(waiting))


def reopen_orders(state: Galaxy, seat: Seat) -> Galaxy | None:
    empire = state.empires[seat]
    if state.stage != "orders" or empire.orders is None or empire.reviewing:
        return None
    return replace(state, empires={**state.empires, seat: replace(empire, reviewing=True)})


def at_next_orders(state: Galaxy) -> Galaxy:
    """As if orders could be given now, for telling a waiting seat what would be wrong with some."""
    if state.stage == "orders":
        return state
    empires = {
        each: replace(empire, orders=None, barred=None) for each, empire in state.empires.items()
    }
    return replace(state, stage="orders", turn=state.turn + 1, empires=empires)


def carry_on(state: Galaxy, dice: Dice) -> Iterator[ev.Event]:
    """Follows every action: take the game as far as it can go without anyone."""
    state = yield from then(state, _eliminations(state))
    if state.stage == "setup" and not awaiting(state):
        yield TurnStarted(turn=1, round=1)
    if state.stage == "orders" and not awaiting(state):
        state = yield from then(state, _open_orders(state, dice))
    if state.stage == "resolving":
        state = yield from then(state, reports.settle_battles(state, dice))
        state = yield from then(state, survey(state))
        if not state.battles:
            state = yield from then(state, _after_battles(state, dice))
    if state.stage in ("resolving", "building") and not state.battles and not _is_building(state):
        yield from _finish_turn(state)


def _is_building(state: Galaxy) -> bool:
    return any(empire.barred is not None for empire in state.survivors)


def _open_orders(state: Galaxy, dice: Dice) -> Iterator[ev.Event]:
    state = yield from then(state, [ev.OrdersOpened(), *_policies(state)])
    state = yield from then(state, movement.move_fleets(state, dice))
    yield from battles.declare_battles(state)


def _policies(state: Galaxy) -> Iterator[ev.Event]:
    for empire in state.survivors:
        if orders := empire.orders:
            peace = empire.peace_with if orders.peace_with is None else orders.peace_with
            policy = tuple(sorted(set(peace))), orders.retreat or empire.retreat
            if policy != (empire.peace_with, empire.retreat):
                yield ev.PolicyChanged(empire.seat, *policy)


def _after_battles(state: Galaxy, dice: Dice) -> Iterator[ev.Event]:
    state = yield from then(state, colonies.settle(state, dice))
    state = yield from then(state, survey(state))
    ports = [event for empire in state.survivors for event in colonies.build_starports(empire)]
    state = yield from then(state, ports)
    state = yield from then(state, survey(state))
    if tables.is_economic(state.turn):
        for empire in state.survivors:
            if empire.first_turn <= state.turn:
                state = yield from then(state, economy.economic_turn(state, empire))
        state = yield from then(state, survey(state))
    yield from _eliminations(state)


def _finish_turn(state: Galaxy) -> Iterator[ev.Event]:
    if state.settings.round_limit and state.turn >= state.settings.round_limit:
        best = max(map(standing, state.survivors))
        yield GameEnded(
            "round_limit", tuple(e.seat for e in state.survivors if standing(e) == best)
        )
    else:
        state = yield from then(state, [TurnStarted(state.turn + 1, state.turn + 1)])
        # A truce may have just run out.
        yield from survey(state)


def standing(empire: Empire) -> tuple[int, int]:
    """What decides the game at the last turn: colonies' value, and then fleet points."""
    value = sum(page.eu or 0 for page in empire.colonies)
    return value, points(ship.hull for ship in empire.ships.values())


def _eliminations(state: Galaxy) -> Iterator[ev.Event]:
    landed = {card.owner for card in state.cards.values()}
    left = []
    for empire in state.survivors:
        if empire.ships or empire.seat in landed:
            left.append(empire.seat)
        else:
            yield ev.Eliminated(empire.seat, resigned=False)
    if len(left) <= 1:
        yield GameEnded("elimination", tuple(left))


def resign(state: Galaxy, empire: Empire) -> Iterator[ev.Event]:
    yield from reports.withdraw(state, empire.seat)
    if empire.ships:
        yield ev.Decommissioned(empire.seat, tuple(empire.ships))
    for page in empire.colonies:
        yield ev.ColonyChanged(page.system, None, False, "abandoned")
    yield ev.Eliminated(empire.seat, resigned=True)

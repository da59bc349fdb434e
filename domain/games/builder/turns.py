"""The order in which a turn resolves, and how the game ends."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from domain.campaign.dice.rolls import Dice
from domain.campaign.ruleset.play import GameEnded, TurnStarted
from domain.campaign.types import Seat
from domain.games.builder import battles, claims, holds, npcs, tasks, trades, yards
from domain.games.builder import events as ev
from domain.games.builder.actions import Orders
from domain.games.builder.evolve import then
from domain.games.builder.state import Battle, Exodus


def awaiting(state: Exodus, known: Iterable[Battle] | None = None) -> tuple[Seat, ...]:
    """With `known`, as far as someone who knows only of those battles can tell."""
    if state.stage == "over":
        return ()
    waiting = {nation.seat for nation in state.survivors if nation.sheet is None and nation.active}
    if state.stage == "orders":
        # If every nation were frozen, the turns would run out with nobody there.
        present = [nation for nation in state.survivors if nation.active] or state.survivors
        waiting.update(
            nation.seat for nation in present if nation.orders is None or nation.reviewing
        )
    for battle in state.battles.values() if known is None else known:
        waiting.update(party for party in battles.awaited(battle) if isinstance(party, int))
    return tuple(sorted(waiting))


def awaits_ruling(state: Exodus) -> bool:
    return state.stage == "resolving" and (
        bool(state.attempts) or state.endgame == "awaits_ranking"
    )


def reopen_orders(state: Exodus, seat: Seat) -> Exodus | None:
    nation = state.nations[seat]
    if state.stage != "orders" or nation.orders is None or nation.reviewing:
        return None
    return replace(state, nations={**state.nations, seat: replace(nation, reviewing=True)})


def carry_on(state: Exodus, dice: Dice) -> Iterator[ev.Event]:
    """Follows every action: take the game as far as it can go without anyone."""
    state = yield from then(state, _fight_and_count(state, dice))
    if state.stage == "setup" and not awaiting(state):
        yield TurnStarted(turn=1, round=1)
    if state.stage == "orders" and not awaiting(state) and not state.battles:
        state = yield from then(state, _open_orders(state, dice))
        state = yield from then(state, _fight_and_count(state, dice))
    if state.stage == "resolving" and not (state.battles or awaits_ruling(state)):
        yield from _close_turn(state, dice)


def _fight_and_count(state: Exodus, dice: Dice) -> Iterator[ev.Event]:
    state = yield from then(state, battles.carry_on(state, dice))
    lost = [nation.seat for nation in state.survivors if nation.sheet and not nation.ships]
    state = yield from then(state, (ev.Eliminated(seat, resigned=False) for seat in lost))
    if not state.survivors:
        yield GameEnded("extinction", ())
    elif state.settings.last_nation_wins and len(state.survivors) == 1 < len(state.nations):
        yield GameEnded("last_nation", (state.survivors[0].seat,))


def _open_orders(state: Exodus, dice: Dice) -> Iterator[ev.Event]:
    state = yield from then(state, [ev.OrdersOpened(), *trades.carry_out(state)])
    for nation in state.working:
        seat, orders = nation.seat, nation.orders or Orders()
        yield ev.OrdersAnnounced(seat, tuple(str(t.__struct_config__.tag) for t in orders.tasks))
        state = yield from then(state, holds.lose(state.nations[seat], orders.jettison, "jettison"))
        state = yield from then(state, yards.requeue(state, seat, orders, dice))
        state = yield from then(state, tasks.carry_out(state, seat, orders, dice))
        state = yield from then(
            state, yards.restock(state.settings, state.nations[seat], orders.restock)
        )
        state = yield from then(state, npcs.risk_pirates(state, state.nations[seat], orders, dice))


def _close_turn(state: Exodus, dice: Dice) -> Iterator[ev.Event]:
    yield ev.TurnClosed()
    for nation in state.working:
        seat, upkeep = nation.seat, holds.upkeep(state.settings, nation)
        earned = holds.move(holds.income(nation), "source:income", nation.account, "income")
        state = yield from then(state, earned)
        state = yield from then(state, yards.work(state, state.nations[seat]))
        state = yield from then(state, holds.lose(state.nations[seat], upkeep, "upkeep"))
        state = yield from then(state, holds.overflow(state.settings, state.nations[seat]))
        if nation.orders and nation.orders.then_inactive:
            yield ev.ActivityChanged(seat, active=False)
    if state.settings.round_limit and state.turn >= state.settings.round_limit:
        yield from [ev.RankingSought()] if state.endgame else claims.claim_colonies(state, (), dice)
    else:
        yield TurnStarted(state.turn + 1, state.turn + 1)

"""Trades are carried out only as the turn resolves, so that a referee can step in."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.campaign.errors import Refusal, require
from domain.campaign.types import Seat
from domain.games.builder import actions as act
from domain.games.builder import events as ev
from domain.games.builder import holds, tables
from domain.games.builder.errors import RuleError
from domain.games.builder.evolve import then
from domain.games.builder.orders import founded
from domain.games.builder.parts import MOST_SHIPS, HullKind
from domain.games.builder.ships import refuse_all
from domain.games.builder.state import Exodus, Lease, Nation, Trade
from domain.games.builder.yards import hirers


def _public_faults(giver: Nation, taker: Nation, bundle: act.Bundle) -> Iterator[str]:
    who = f"Seat {giver.seat}"
    if not giver.count("colony"):
        yield f"{who} has no Colony ship"
    elif not _kept(giver, bundle, "colony"):
        yield f"{who} cannot give up its last Colony ship"
    if not giver.active:
        yield f"{who} is inactive"
    if bundle == act.Bundle():
        yield f"{who} gives nothing"
    for number in dict.fromkeys(bundle.ships):
        if number not in giver.ships:
            yield f"{who} has no ship {number}"
    if len(taker.ships) + len(bundle.ships) > MOST_SHIPS:
        yield f"Seat {taker.seat} would have over {MOST_SHIPS} ships"
    for stat in dict.fromkeys(bundle.technology):
        if giver.technology.get(stat, 0) <= taker.technology.get(stat, 0):
            yield f"{who} has no {stat} research that seat {taker.seat} lacks"
    if bundle.yard_turns and not giver.count("shipyard"):
        yield f"{who} has no Shipyard to lend"
    if bundle.escort_turns and not giver.warships:
        yield f"{who} has no warship for an escort"


def _private_faults(state: Exodus, giver: Nation, bundle: act.Bundle) -> Iterator[str]:
    for resource in tables.RESOURCES:
        if bundle.goods[resource] > giver.hold[resource]:
            yield f"You have {giver.hold[resource]} {resource}, not {bundle.goods[resource]}"
    lent = len(hirers(state, giver.seat)) + bool(bundle.yard_turns)
    if giver.count("shipyard") and _kept(giver, bundle, "shipyard") < lent:
        yield "A Shipyard that is lent cannot be lent again, or sold"


def _kept(giver: Nation, bundle: act.Bundle, kind: HullKind) -> int:
    return sum(s.hull.kind == kind and s.id not in bundle.ships for s in giver.ships.values())


def faults_known_to(state: Exodus, trade: Trade, seat: Seat | None) -> list[str]:
    one, another = state.nations[trade.offered_by], state.nations[trade.to]
    found = [*_public_faults(one, another, trade.give), *_public_faults(another, one, trade.take)]
    if seat:
        found += _private_faults(
            state, state.nations[seat], trade.give if seat == one.seat else trade.take
        )
    return found


def decide(state: Exodus, seat: Seat, action: act.TradeAction) -> Iterator[ev.Event]:
    match action:
        case act.OfferTrade():
            require(action.to != seat, RuleError.UNKNOWN_SEAT, "You cannot trade with yourself.")
            founded(state, action.to)
            last = state.trades.get((seat, action.to))
            number = last.number + 1 if last else 1
            trade = Trade(seat, action.to, number, state.turn, action.give, action.take)
            refuse_all(faults_known_to(state, trade, seat), RuleError.BAD_TRADE)
            yield ev.TradeChanged(trade, "offered")
        case act.AcceptTrade():
            trade = pending(state, action.offered_by, seat)
            require(
                (trade.number, trade.status) == (action.number, "open"),
                RuleError.NO_OFFER,
                f"Seat {action.offered_by}'s newest offer is number {trade.number}, "
                f"and it is {trade.status}.",
            )
            refuse_all(faults_known_to(state, trade, seat), RuleError.BAD_TRADE)
            yield ev.TradeChanged(replace(trade, status="agreed"), "agreed")
        case act.CancelTrade():
            require(
                seat in (action.offered_by, action.to),
                RuleError.NO_OFFER,
                "That is not your trade.",
            )
            trade = pending(state, action.offered_by, action.to)
            yield ev.TradeChanged(replace(trade, status="closed"), "cancelled")


def pending(state: Exodus, offered_by: Seat, to: Seat) -> Trade:
    trade = state.trades.get((offered_by, to))
    if trade is None or trade.status == "closed":
        raise Refusal(RuleError.NO_OFFER, f"Seat {offered_by} has no offer open to seat {to}.")
    return trade


def carry_out(state: Exodus) -> Iterator[ev.Event]:
    for key in sorted(state.trades):
        if state.trades[key].status == "agreed":
            state = yield from then(state, _exchange(state, state.trades[key]))


def _exchange(state: Exodus, trade: Trade) -> Iterator[ev.Event]:
    ways = ((trade.offered_by, trade.to, trade.give), (trade.to, trade.offered_by, trade.take))
    closed, wrong = replace(trade, status="closed"), faults_known_to(state, trade, None)
    for giver, _, bundle in ways:
        if any(_private_faults(state, state.nations[giver], bundle)):
            wrong.append(f"Seat {giver} cannot deliver")
    if wrong:
        yield ev.TradeChanged(closed, "failed", f"{'; '.join(wrong)}.")
        return
    leases = []
    for giver, taker, bundle in ways:
        if bundle.yard_turns:
            leases.append(Lease("yard", giver, taker, state.turn + bundle.yard_turns))
        if bundle.escort_turns:
            leases.append(Lease("escort", giver, taker, state.turn + bundle.escort_turns - 1))
    yield ev.Traded(closed, tuple(leases))
    for giver, taker, bundle in ways:
        yield from _hand_over(state.nations[giver], state.nations[taker], bundle)


def _hand_over(giver: Nation, taker: Nation, bundle: act.Bundle) -> Iterator[ev.Event]:
    yield from holds.move(bundle.goods, giver.account, taker.account, "trade")
    for stat in dict.fromkeys(bundle.technology):
        yield ev.TechnologyGained(taker.seat, stat, "traded")
    if numbers := tuple(dict.fromkeys(bundle.ships)):
        renumbered = enumerate(numbers, start=taker.ships_made + 1)
        yield ev.FleetChanged(giver.seat, "traded", lost=numbers)
        yield ev.FleetChanged(
            taker.seat,
            "traded",
            tuple(replace(giver.ships[old], id=new) for new, old in renumbered),
        )

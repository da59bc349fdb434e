"""Trades are carried out only as the turn resolves, so that a referee can step in."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from domain.campaign.errors import Faults, Refusal, about, player, require
from domain.campaign.types import Seat
from domain.games.builder import actions as act
from domain.games.builder import events as ev
from domain.games.builder import holds, tables
from domain.games.builder.errors import RuleError
from domain.games.builder.evolve import then
from domain.games.builder.fairness import one_sided
from domain.games.builder.orders import founded
from domain.games.builder.parts import MOST_SHIPS, HullKind
from domain.games.builder.state import Exodus, Lease, Nation, Trade
from domain.games.builder.yards import hirers


class Flaw(NamedTuple):
    """What stops one side of a trade. `at` is its place in that side's bundle.

    Views and stored events hold the `note`, so its words cannot change. A refusal has the `detail`.
    """

    note: str
    detail: str
    at: str = ""


def _public_faults(giver: Nation, taker: Nation, bundle: act.Bundle) -> Iterator[Flaw]:
    def flaw(fact: str, remedy: str, at: str = "") -> Flaw:
        return Flaw(f"Seat {giver.seat} {fact}", f"{player(giver.seat)} {fact}. {remedy}.", at)

    if not giver.count("colony"):
        yield flaw("has no Colony ship", "Only nations that have one can trade")
    elif not _kept(giver, bundle, "colony"):
        yield flaw("cannot give up its last Colony ship", "Leave it out of the trade", "ships")
    if not giver.active:
        yield flaw("is inactive", "The nation can trade once it has given orders again")
    if bundle == act.Bundle():
        yield flaw("gives nothing", "Something must go each way")
    for number in dict.fromkeys(bundle.ships):
        if number not in giver.ships:
            yield flaw(f"has no ship {number}", "Leave it out of the trade", "ships")
    if len(taker.ships) + len(bundle.ships) > MOST_SHIPS:
        fact = f"would have over {MOST_SHIPS} ships"
        yield Flaw(
            f"Seat {taker.seat} {fact}", f"{player(taker.seat)} {fact}. Trade fewer.", "ships"
        )
    for stat in dict.fromkeys(bundle.technology):
        if giver.technology.get(stat, 0) <= taker.technology.get(stat, 0):
            yield Flaw(
                f"Seat {giver.seat} has no {stat} research that seat {taker.seat} lacks",
                f"{player(giver.seat)} has no {stat.title()} research that {player(taker.seat)} "
                "lacks. Only the nation that has researched further can teach it.",
                "technology",
            )
    if bundle.yard_turns and not giver.count("shipyard"):
        yield flaw("has no Shipyard to lend", "Leave the loan out of the trade", "yard_turns")
    if bundle.escort_turns and not giver.warships:
        yield flaw("has no warship for an escort", "Leave it out of the trade", "escort_turns")


def _private_faults(state: Exodus, giver: Nation, bundle: act.Bundle) -> Iterator[Flaw]:
    for resource in tables.RESOURCES:
        if bundle.goods[resource] > giver.hold[resource]:
            note = f"You have {giver.hold[resource]} {resource}, not {bundle.goods[resource]}"
            yield Flaw(note, f"{note}. Gather more first, or trade less.", f"goods/{resource}")
    lent = len(hirers(state, giver.seat)) + bool(bundle.yard_turns)
    if giver.count("shipyard") and _kept(giver, bundle, "shipyard") < lent:
        note = "A Shipyard that is lent cannot be lent again, or sold"
        at = "yard_turns" if bundle.yard_turns else "ships"
        yield Flaw(note, f"{note}. Wait until the loan ends.", at)


def _kept(giver: Nation, bundle: act.Bundle, kind: HullKind) -> int:
    return sum(s.hull.kind == kind and s.id not in bundle.ships for s in giver.ships.values())


def _flaws(state: Exodus, trade: Trade, seat: Seat | None) -> Iterator[tuple[str, Flaw]]:
    """Those that this seat can know of, each with the side of the trade that has it."""
    one, another = state.nations[trade.offered_by], state.nations[trade.to]
    yield from (("give", each) for each in _public_faults(one, another, trade.give))
    yield from (("take", each) for each in _public_faults(another, one, trade.take))
    if seat:
        side, bundle = ("give", trade.give) if seat == one.seat else ("take", trade.take)
        yield from ((side, each) for each in _private_faults(state, state.nations[seat], bundle))


def faults_known_to(state: Exodus, trade: Trade, seat: Seat | None) -> list[str]:
    flaws = (flaw.note for _, flaw in _flaws(state, trade, seat))
    return [*flaws, *(each.note for each in one_sided(state, trade, [seat] if seat else []))]


def _require_sound(state: Exodus, trade: Trade, seat: Seat) -> None:
    with Faults() as faults:
        for side, flaw in _flaws(state, trade, seat):
            # An acceptance has no bundles to point at.
            at = f"{side}/{flaw.at}".removesuffix("/") if seat == trade.offered_by else "number"
            with faults.about(at):
                raise Refusal(RuleError.BAD_TRADE, flaw.detail)
    for each in one_sided(state, trade, [seat]):
        at = "number" if seat == trade.to else "give" if each.giver == seat else "take"
        raise Refusal(RuleError.ONE_SIDED, each.detail, at=at)


def decide(state: Exodus, seat: Seat, action: act.TradeAction) -> Iterator[ev.Event]:
    match action:
        case act.OfferTrade():
            with about("to"):
                require(
                    action.to != seat,
                    RuleError.UNKNOWN_SEAT,
                    "You cannot trade with yourself. Choose another nation.",
                )
                founded(state, action.to)
            last = state.trades.get((seat, action.to))
            number = last.number + 1 if last else 1
            trade = Trade(seat, action.to, number, state.turn, action.give, action.take)
            _require_sound(state, trade, seat)
            yield ev.TradeChanged(trade, "offered")
        case act.AcceptTrade():
            trade = pending(state, action.offered_by, seat)
            require(
                (trade.number, trade.status) == (action.number, "open"),
                RuleError.NO_OFFER,
                f"The newest offer from {player(action.offered_by)} is number {trade.number}"
                + (
                    ". Read that one, and accept it instead."
                    if trade.status == "open"
                    else ", and it is agreed already. Wait for it to be carried out."
                ),
                at="number",
            )
            _require_sound(state, trade, seat)
            wait = state.settings.trade_wait * state.refereed
            # Once a turn's trades are done, the next chance is the next turn's.
            due = state.turn + (state.stage != "orders") + wait if wait else UNSET
            yield ev.TradeChanged(replace(trade, status="agreed", due=due), "agreed")
        case act.CancelTrade():
            require(
                seat in (action.offered_by, action.to),
                RuleError.NO_OFFER,
                "That is not your trade. You can call off only an offer from you or to you.",
                at="offered_by",
            )
            trade = pending(state, action.offered_by, action.to)
            yield ev.TradeChanged(replace(trade, status="closed"), "cancelled")


def pending(state: Exodus, offered_by: Seat, to: Seat) -> Trade:
    trade = state.trades.get((offered_by, to))
    if trade is None or trade.status == "closed":
        raise Refusal(
            RuleError.NO_OFFER,
            f"{player(offered_by)} has no offer open to {player(to)}. Choose a trade that is "
            "still pending.",
            at="offered_by",
        )
    return trade


def approve(state: Exodus, offered_by: Seat, to: Seat) -> ev.TradeChanged:
    trade = pending(state, offered_by, to)
    require(
        trade.due,
        RuleError.NO_OFFER,
        "That trade is not waiting for you. Approve it once it has been agreed.",
        at="offered_by",
    )
    return ev.TradeChanged(replace(trade, due=UNSET), "agreed")


def carry_out(state: Exodus) -> Iterator[ev.Event]:
    for key in sorted(state.trades):
        if state.trades[key].status == "agreed" and (state.trades[key].due or 0) <= state.turn:
            state = yield from then(state, _exchange(state, state.trades[key]))


def _exchange(state: Exodus, trade: Trade) -> Iterator[ev.Event]:
    ways = ((trade.offered_by, trade.to, trade.give), (trade.to, trade.offered_by, trade.take))
    closed, wrong = replace(trade, status="closed"), [f.note for _, f in _flaws(state, trade, None)]
    wrong += (each.note for each in one_sided(state, trade, [trade.offered_by, trade.to]))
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

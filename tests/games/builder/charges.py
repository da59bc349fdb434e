"""What an action is really charged, found by playing on until its postings are made."""

from collections import Counter

from msgspec.structs import replace

from domain.campaign.dice.rolls import Dice
from domain.campaign.dice.source import DiceSource
from domain.campaign.ruleset.play import Pass
from domain.campaign.ruleset.postings import Posted
from domain.campaign.types import REFEREE
from domain.games.builder import actions as act
from domain.games.builder import events as ev
from domain.games.builder.parts import Goods
from domain.games.builder.rules import RULES
from domain.games.builder.yards import yards

PLENTY = Goods(9999, 9999, 9999, 9999)


class Playout:
    def __init__(self, applied):
        self.state, self.events = applied.after.position.game, list(applied.record.events)
        self.dice = Dice(DiceSource("00", "00", 0), {}, declared=None)

    def do(self, mover, action):
        for event in list(RULES.decide(self.state, mover, action, self.dice)):
            self.state = RULES.evolve(self.state, event)
            self.events.append(event)

    def pass_until(self, is_done):
        while not is_done() and self.state.stage != "over":
            awaited = RULES.status(self.state).awaiting
            self.do(awaited[0] if awaited else REFEREE, Pass())

    def finish_turn(self, turn):
        self.pass_until(lambda: self.state.turn > turn)

    def enrich(self, seat):
        nations = {**self.state.nations, seat: replace(self.state.nations[seat], hold=PLENTY)}
        self.state = replace(self.state, nations=nations)

    def taken(self, seat, *reasons):
        total = Counter()
        for event in self.events:
            if isinstance(event, Posted) and event.source == f"hold:{seat}":
                total[event.resource] += event.amount * (event.reason in reasons)
        return total


def paid(sandbox, applied):
    action, seat, before = applied.record.action, applied.record.actor, applied.before.position.game
    match action:
        case act.Orders():
            return _for_orders(Playout(applied), before, seat, action)
        case act.OfferTrade():
            return _for_a_trade(Playout(applied), seat, (seat, action.to))
        case act.AcceptTrade():
            return _for_a_trade(Playout(applied), seat, (action.offered_by, seat))
        case act.AnswerDeal():
            return Playout(applied).taken(seat, "deal")
    # It may have let the turn resolve, but what that charges is for sealed orders and upkeep.
    return Playout(applied).taken(seat, "setup", "ruling")


def _for_a_trade(playout, seat, key):
    trade = playout.state.trades[key]
    other = trade.to if seat == trade.offered_by else trade.offered_by
    # The other nation agrees, and can pay.
    playout.enrich(other)
    playout.state = replace(playout.state, trades={key: replace(trade, status="agreed")})
    playout.pass_until(lambda: playout.state.trades[key].status == "closed")
    was_done = any(isinstance(event, ev.Traded) for event in playout.events)
    return playout.taken(seat, "trade") if was_done else None


def _for_orders(playout, before, seat, orders):
    mends = orders.restock or any(isinstance(task, act.Repair) for task in orders.tasks)
    harvests = any(getattr(task, "resource", None) == "metal" for task in orders.tasks)
    trading = any(seat in key and each.status == "agreed" for key, each in before.trades.items())
    fighting = any(seat in battle.seats for battle in before.battles.values())
    if (mends and harvests) or ((mends or orders.jettison != Goods()) and (trading or fighting)):
        return None  # The dice, a trade or a battle decide how far the hold goes.
    if not mends and not orders.builds and orders.jettison == Goods():
        return playout.taken(seat, "jettison", "repair", "craft")
    playout.state = replace(
        playout.state, settings=replace(before.settings, round_limit=None, pirate_risk=0)
    )
    playout.finish_turn(before.turn)
    total = playout.taken(seat, "jettison", "repair", "craft")
    if not orders.builds:
        return total
    if playout.state.nations[seat].out:
        return None
    while playout.state.nations[seat].builds:
        if playout.state.stage == "over" or not yards(playout.state, seat):
            return None
        turn = playout.state.turn
        playout.enrich(seat)
        playout.do(seat, Pass())
        playout.finish_turn(turn)
    total += playout.taken(seat, "building")
    for place, build in enumerate(before.nations[seat].builds, start=1):
        if place not in orders.scrap:
            total["metal"] -= build.cost.metal - build.paid.metal
            total["exotics"] -= build.cost.exotics - build.paid.exotics
    return total

"""The bot takes trades that are even by the campaign's `values`, and offers to swap research."""

from collections.abc import Iterator
from random import Random
from typing import Final

from domain.campaign.errors import player
from domain.games.builder import actions as act
from domain.games.builder import tables
from domain.games.builder.joining import price_of
from domain.games.builder.parts import MOST_SHIPS, Goods
from domain.games.builder.rules import Action
from domain.games.builder.settings import Values
from projections.bots.advice import Advice
from projections.games.builder.legal import trade_forms, yards_lent
from projections.games.builder.view import Books, NationView, View

LOW_TANK: Final = 3
_GOOD: Final = "That offer gives you at least as much as it asks, and you can spare the price."
_BAD: Final = "That offer asks for more than it gives, or for something that you need."


def _price(values: Values, goods: Goods) -> int:
    return sum(getattr(values, resource) * goods[resource] for resource in tables.RESOURCES)


def _worth(values: Values, bundle: act.Bundle, giver: NationView, *, wants_services: bool) -> int:
    services = values.yard_turn * bundle.yard_turns + values.escort_turn * bundle.escort_turns
    ships = (ship for ship in giver.ships if ship.id in bundle.ships)
    return (
        _price(values, bundle.goods)
        + values.technology * len(set(bundle.technology))
        + values.bp * sum(ship.hull.bp * ship.hp // ship.hull.hp for ship in ships)
        + services * wants_services
    )


def answers(view: View, nation: NationView, books: Books) -> Iterator[Advice[Action]]:
    values = view.settings.values
    for deal in view.deals:
        gain = _price(values, deal.goods) + values.bp * price_of(deal.ships, view.catalogue)
        can_pay = all(deal.price[each] <= books.hold[each] for each in tables.RESOURCES)
        has_room = len(nation.ships) + len(deal.ships) <= MOST_SHIPS
        can_trade = has_room and any(ship.hull.kind == "colony" for ship in nation.ships)
        is_good = nation.active and gain >= _price(values, deal.price) and not deal.price_ships
        if not view.battles:
            accept = can_pay and can_trade and is_good
            yield Advice(
                act.AnswerDeal(nation.seat, deal.number, accept), _GOOD if accept else _BAD
            )
    for each in view.trades:
        trade = each.trade
        if (trade.to, trade.status) == (nation.seat, "open"):
            gain = _worth(values, trade.give, view.nation(trade.offered_by), wants_services=False)
            fair = gain >= _worth(values, trade.take, nation, wants_services=True)
            asked = trade.take.goods
            spare = all(
                not asked[r] or books.hold[r] - asked[r] > LOW_TANK for r in ("water", "fuel")
            )
            if fair and spare and not (each.faults or trade.take.ships):
                yield Advice(act.AcceptTrade(trade.offered_by, trade.number), _GOOD)
            yield Advice(act.CancelTrade(trade.offered_by, trade.to), _BAD)


def offers(view: View, nation: NationView, books: Books, rng: Random) -> Iterator[Advice[Action]]:
    values = view.settings.values
    mine = [each.trade for each in view.trades if each.trade.offered_by == nation.seat]
    if any(trade.turn == view.turn or trade.status != "closed" for trade in mine):
        return
    lent = yards_lent(view, nation)
    # A lender that has lost one of its lent Shipyards cannot trade until a loan ends.
    if 0 < sum(ship.hull.kind == "shipyard" for ship in nation.ships) < lent:
        return
    busy = {each.trade.offered_by for each in view.trades if each.trade.status != "closed"}
    forms = [form for form in trade_forms(view, nation, books) if form.to not in busy]
    rng.shuffle(forms)
    for form in forms:
        if form.give.technology and form.take.technology:
            give, take = (act.Bundle(technology=(w.technology[0],)) for w in (form.give, form.take))
            why = f"You and {player(form.to)} would each gain a level of research, and lose none."
            yield Advice(act.OfferTrade(form.to, give, take), why)
    # A stricter ratio, or other values, could make this too one-sided.
    ratio, given, got = view.settings.trade_ratio, 4 * values.water, 3 * values.fuel
    is_even = ratio is None or max(given, got) <= ratio * min(given, got)
    if (
        is_even
        and forms
        and books.hold.fuel <= view.settings.tank - LOW_TANK
        and books.hold.water > max(2 * view.settings.tank - LOW_TANK, 4 + LOW_TANK)
    ):
        swap = act.OfferTrade(forms[0].to, act.Bundle(Goods(water=4)), act.Bundle(Goods(fuel=3)))
        yield Advice(swap, "You have more water than your tank holds, and could use the fuel.")

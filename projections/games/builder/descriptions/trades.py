"""Offering, accepting and calling off trades."""

from collections.abc import Iterator

from domain.campaign.text import counted
from domain.campaign.types import Seat
from domain.games.builder import actions as act
from domain.games.builder import tables
from domain.games.builder.state import Trade
from projections.explanations.types import Caution, Description
from projections.games.builder import known, words
from projections.games.builder.view import View
from projections.narrative.phrases import Names
from projections.narrative.quoting import named


def terms(seen: View, trade: Trade, who: Names) -> str:
    give = words.bundle(trade.give, known.fleet_of(seen, trade.offered_by))
    take = words.bundle(trade.take, known.fleet_of(seen, trade.to))
    giver, taker = ("you" if s == seen.you else who(s) for s in (trade.offered_by, trade.to))
    return f"{give} from {giver}, for {take} from {taker}"


def when(seen: View) -> str:
    wait = seen.settings.trade_wait * seen.refereed
    if not wait:
        return "as the turn resolves"
    return f"after {counted(wait, 'more turn')}, or sooner if the referee approves it"


def answer_deal(seen: View, action: act.AnswerDeal, who: Names) -> Description:
    deal = next((d for d in seen.deals if (d.to, d.number) == (action.to, action.number)), None)
    if deal is None:
        return Description("Answer an NPC's offer", "That offer is not open.", "trades")
    gets, gives = words.deal(deal, known.fleet_of(seen, deal.to))
    offer = f"the offer from {named(deal.npc)}"
    if not action.accept:
        label = f"Withdraw {offer} to {who(deal.to)}" if seen.is_referee else f"Turn down {offer}"
        return Description(label, f"Nothing changes hands. It was {gets} for {gives}.", "trades")
    price = act.Bundle(deal.price, deal.price_ships)
    return Description(
        f"Accept {offer}",
        f"You give {gives}, and get {gets}. It is done at once.",
        "trades",
        cost=_goods(price),
        warnings=list(_parting(seen, price, "")),
    )


def offer(seen: View, action: act.OfferTrade, who: Names) -> Description:
    return Description(
        f"Offer {who(action.to)} a trade",
        f"{_exchange(seen, action.to, action.give, action.take)} If {who(action.to)} accepts, it "
        f"is carried out {when(seen)}. Nothing is paid until then.",
        "trades",
        cost=_goods(action.give),
        warnings=[*_replacing(seen, action.to, who), *_parting(seen, action.give, "give/ships")],
    )


def accept(seen: View, action: act.AcceptTrade, who: Names) -> Description:
    label = f"Accept {who.of(action.offered_by)} offer"
    trade = known.pending_trade(seen, action.offered_by, seen.you)
    if trade is None:
        return Description(label, f"An accepted offer is carried out {when(seen)}.", "trades")
    return Description(
        label,
        f"{_exchange(seen, trade.offered_by, trade.take, trade.give)} It is carried out "
        f"{when(seen)}, and either of you can call it off until then.",
        "trades",
        cost=_goods(trade.take),
        warnings=[*_parting(seen, trade.take, ""), *_lateness(seen)],
    )


def cancel(seen: View, action: act.CancelTrade, who: Names) -> Description:
    trade = known.pending_trade(seen, action.offered_by, action.to)
    is_yours = action.offered_by == seen.you
    if trade and trade.status == "agreed":
        label = (
            f"Call off your agreed trade with {who(action.to if is_yours else trade.offered_by)}"
        )
    elif is_yours:
        label = f"Withdraw your offer to {who(action.to)}"
    else:
        label = f"Turn down {who.of(action.offered_by)} offer"
    was = f" It was {terms(seen, trade, who)}." if trade else ""
    return Description(label, f"Nothing changes hands.{was}", "trades")


def _exchange(seen: View, other: Seat, give: act.Bundle, take: act.Bundle) -> str:
    return (
        f"You give {words.bundle(give, known.fleet_of(seen, seen.you))}, and get "
        f"{words.bundle(take, known.fleet_of(seen, other))}."
    )


def _goods(bundle: act.Bundle) -> dict[str, int]:
    return {resource: bundle.goods[resource] for resource in tables.RESOURCES}


def _replacing(seen: View, to: Seat, who: Names) -> Iterator[Caution]:
    last = known.pending_trade(seen, seen.you, to)
    if last and last.status == "agreed":
        yield Caution(
            "cancels_agreed_trade",
            f"This cancels the trade that {who(to)} has agreed to: {terms(seen, last, who)}. To "
            "keep that one, make this offer once it has been carried out.",
            "to",
        )
    elif last:
        yield Caution(
            "replaces_offer",
            f"This replaces your open offer to {who(to)}: {terms(seen, last, who)}.",
            "to",
        )


def _lateness(seen: View) -> Iterator[Caution]:
    last, wait = known.last_round(seen), seen.settings.trade_wait * seen.refereed
    if last and wait and seen.turn + wait > last:
        yield Caution("too_late", "The game ends before it is due, unless the referee approves it.")


def _parting(seen: View, bundle: act.Bundle, at: str) -> Iterator[Caution]:
    yards = [ship.id for ship in known.fleet_of(seen, seen.you) if ship.hull.kind == "shipyard"]
    if yards and set(yards) <= set(bundle.ships):
        yield Caution(
            "no_shipyard", "You give up your last Mobile Shipyard, and need one to build.", at
        )

"""Offering, accepting and calling off trades."""

from collections.abc import Iterator

from domain.campaign.types import Seat
from domain.games.builder import actions as act
from domain.games.builder import tables
from domain.games.builder.state import Trade
from projections.explanations.types import Caution, Description
from projections.games.builder import known, words
from projections.games.builder.view import View
from projections.narrative.phrases import Names


def terms(seen: View, trade: Trade, who: Names) -> str:
    give = words.bundle(trade.give, known.fleet_of(seen, trade.offered_by))
    take = words.bundle(trade.take, known.fleet_of(seen, trade.to))
    giver, taker = ("you" if s == seen.you else who(s) for s in (trade.offered_by, trade.to))
    return f"{give} from {giver}, for {take} from {taker}"


def offer(seen: View, action: act.OfferTrade, who: Names) -> Description:
    return Description(
        f"Offer {who(action.to)} a trade",
        f"{_exchange(seen, action.to, action.give, action.take)} If {who(action.to)} accepts, it "
        "is carried out as the turn resolves. Nothing is paid until then.",
        "trades",
        cost=_goods(action.give),
        warnings=[*_replacing(seen, action.to, who), *_parting(seen, action.give, "give/ships")],
    )


def accept(seen: View, action: act.AcceptTrade, who: Names) -> Description:
    label = f"Accept {who.of(action.offered_by)} offer"
    trade = known.pending_trade(seen, action.offered_by, seen.you)
    if trade is None:
        return Description(
            label, "An accepted offer is carried out as the turn resolves.", "trades"
        )
    return Description(
        label,
        f"{_exchange(seen, trade.offered_by, trade.take, trade.give)} It is carried out as the "
        "turn resolves, and either of you can call it off until then.",
        "trades",
        cost=_goods(trade.take),
        warnings=list(_parting(seen, trade.take, "")),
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
            "keep that one, make this offer next turn.",
            "to",
        )
    elif last:
        yield Caution(
            "replaces_offer",
            f"This replaces your open offer to {who(to)}: {terms(seen, last, who)}.",
            "to",
        )


def _parting(seen: View, bundle: act.Bundle, at: str) -> Iterator[Caution]:
    yards = [ship.id for ship in known.fleet_of(seen, seen.you) if ship.hull.kind == "shipyard"]
    if yards and set(yards) <= set(bundle.ships):
        yield Caution(
            "no_shipyard", "You give up your last Mobile Shipyard, and cannot build another.", at
        )

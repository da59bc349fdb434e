"""Trades to answer, and trades to offer."""

from collections.abc import Iterator

from domain.games.builder import actions as act
from domain.games.builder import tables
from domain.games.builder.fairness import worth
from domain.games.builder.parts import Goods
from projections.explanations import forms
from projections.explanations.forms import Choice, Schema
from projections.explanations.types import Offer
from projections.games.builder import known
from projections.games.builder.descriptions.trades import terms, when
from projections.games.builder.legal import Wares, trade_form
from projections.games.builder.offers import fields
from projections.games.builder.picture import fleet_key
from projections.games.builder.view import Books, NationView, View
from projections.narrative.phrases import Names

SUBJECT = "Trades"


def offers(seen: View, nation: NationView, books: Books, who: Names) -> Iterator[Offer]:
    for trade in known.pending_trades(seen):
        other = known.nation_at(
            seen, trade.to if trade.offered_by == nation.seat else trade.offered_by
        )
        thing = fleet_key(other.seat) if other and not other.out else None
        if (trade.to, trade.status) == (nation.seat, "open"):
            accept = act.AcceptTrade(trade.offered_by, trade.number)
            yield Offer(f"accept:{trade.offered_by}", SUBJECT, accept, thing)
        cancel = act.CancelTrade(trade.offered_by, trade.to)
        yield Offer(f"cancel:{trade.offered_by}:{trade.to}", SUBJECT, cancel, thing)
    for deal in seen.deals:
        for verb, accept_it in (("accept", True), ("decline", False)):
            answer = act.AnswerDeal(deal.to, deal.number, accept_it)
            yield Offer(f"{verb}-deal:{deal.number}", SUBJECT, answer)
    for rival in seen.nations:
        if rival.seat != nation.seat and not rival.out:
            yield _offer(seen, nation, books, rival, who)


def _offer(seen: View, nation: NationView, books: Books, rival: NationView, who: Names) -> Offer:
    form = trade_form(seen, nation, books, rival)
    give = next(_tokens(form.give, books.hold), act.Bundle(Goods(water=1)))
    take = _in_return(seen, nation, give)
    effect = f"Something must go each way. Once accepted, it is carried out {when(seen)}."
    if (ratio := seen.settings.trade_ratio) and not seen.refereed:
        effect += f" Neither side may give more than {ratio} times the value that it gets."
    if last := known.pending_trade(seen, nation.seat, rival.seat):
        undone = "cancels your agreed trade" if last.status == "agreed" else "replaces your last"
        effect += f" A new offer {undone}: {terms(seen, last, who)}."
    return Offer(
        f"offer:{rival.seat}",
        SUBJECT,
        act.OfferTrade(rival.seat, give, take),
        thing=fleet_key(rival.seat),
        fields={
            "to": forms.choice("To", [Choice(rival.seat, who(rival.seat))]),
            "give": _bundle("You give", nation, form.give),
            "take": _bundle("You get", rival, form.take, take.goods.water + take.goods.fuel),
        },
        effect=effect,
    )


def _in_return(seen: View, nation: NationView, give: act.Bundle) -> act.Bundle:
    """Goods of about the same value, so that the example is not one-sided."""
    values, wanted = seen.settings.values, "water" if give.goods.fuel else "fuel"
    given = worth(seen.settings, seen.turn, nation.ships, give)
    return act.Bundle(Goods(**{wanted: max(1, given // max(1, getattr(values, wanted)))}))


def _tokens(wares: Wares, hold: Goods) -> Iterator[act.Bundle]:
    """Small things to give, of which the first makes the form's example."""
    if hold[most := max(tables.RESOURCES, key=hold.__getitem__)]:
        yield act.Bundle(Goods(**{str(most): 1}))
    yield from (act.Bundle(technology=(stat,)) for stat in wares.technology)
    yield from [act.Bundle(escort_turns=1)] * wares.escort
    yield from [act.Bundle(yard_turns=1)] * wares.yard
    yield from (act.Bundle(ships=(ship,)) for ship in wares.ships)


def _bundle(title: str, giver: NationView, wares: Wares, least_room: int = 0) -> Schema:
    def service(field: str, name: str, about: str, is_offered: bool) -> Schema:
        return (
            fields.whole_number(act.Bundle, field, name, about)
            if is_offered
            else forms.fixed(name, 0)
        )

    # Another nation's hold is a secret, but not what its ships can store.
    room = max(1, least_room, sum(ship.hull.storage for ship in giver.ships))
    ships = (fields.ship(giver.seat, ship) for ship in giver.ships if ship.id in wares.ships)
    research = (
        Choice(stat, stat.title(), "Gives +1. The giver keeps it.") for stat in wares.technology
    )
    return forms.group(
        title,
        {
            "goods": fields.goods("Goods", lambda r: wares.goods[r] if wares.goods else room),
            "ships": fields.several("Ships", "Ship", ships),
            "technology": fields.several("Research", "Stat", research),
            "yard_turns": service(
                "yard_turns", "Turns of a Shipyard", "Besides this turn.", wares.yard
            ),
            "escort_turns": service(
                "escort_turns", "Turns of escort", "Keeps pirates off.", wares.escort
            ),
        },
    )

"""The referee as a storyteller: rulings on tasks, rolls, narration, NPCs' offers, the endgame."""

from collections.abc import Iterator
from typing import Final

from msgspec import to_builtins

from domain.campaign.ruleset.play import Pass
from domain.campaign.types import MAX_NAME
from domain.games.builder import actions as act
from domain.games.builder import powers, tables
from domain.games.builder.parts import Goods
from domain.games.builder.state import Attempted
from projections.explanations import forms
from projections.explanations.forms import Choice, Schema
from projections.explanations.types import Offer
from projections.games.builder import known, words
from projections.games.builder.offers import fields, outcomes
from projections.games.builder.picture import fleet_key
from projections.games.builder.view import NationView, View
from projections.narrative.phrases import Names
from projections.narrative.quoting import quoted

WAITING: Final = "Waiting for you"
SUBJECT: Final = "The story"


def pending(seen: View, who: Names) -> Iterator[Offer]:
    for attempt in seen.attempts:
        yield _ruling(seen, attempt, who)
    if seen.endgame == "awaits_ranking":
        yield from _ranking(seen, who)
    if seen.awaits_ruling:
        yield Offer("no-ruling", WAITING, Pass())


def _ruling(seen: View, attempt: Attempted, who: Names) -> Offer:
    seat, total, nation = attempt.seat, attempt.check.total, [seen.nation(attempt.seat)]
    kinds = [*outcomes.on_nations(seen, nation, who), outcomes.site(seen, nation, who)]
    effect = forms.either("Effect", map(_as_an_effect, kinds))
    return Offer(
        f"rule:{seat}:{attempt.number}",
        WAITING,
        powers.RuleOn(seat, attempt.number, "It goes as well as the roll says."),
        thing=fleet_key(seat),
        fields={
            "text": fields.text(powers.RuleOn, "text", "What happens", "Only that nation is told."),
            "effects": forms.many(
                "Effects", effect, fields.limits(powers.RuleOn, "effects").max_length
            ),
        },
        label=f"Rule on {who.of(seat)} task",
        effect=(
            f"{who(seat)} tries {quoted(attempt.task.words)}, and has rolled {total}, which is "
            f"{tables.band_of(total).name} on the chart."
        ),
    )


def _as_an_effect(offer: Offer) -> Schema:
    """The ruling's own text is the reason."""
    asked = {name: each for name, each in (offer.fields or {}).items() if name != "reason"}
    parts = {
        name: asked[name] | {"default": value}
        if name in asked
        else forms.fixed(name.title(), value)
        for name, value in to_builtins(offer.action).items()
    }
    if "reason" in parts:
        parts["reason"] = forms.fixed("Reason", "As ruled.")
    return forms.group(offer.label or "", parts, offer.effect or "")


def _ranking(seen: View, who: Names) -> Iterator[Offer]:
    able = [n for n in seen.nations if any(ship.hull.kind == "colony" for ship in n.ships)]
    able.sort(key=lambda each: -known.score(seen, each))
    if not able:
        return
    seats = [
        fields.party(each.seat, who, f"Score {known.score(seen, each)}, fleet {each.fleet_bp} BP.")
        for each in able
    ]
    yield Offer(
        "rank-claims",
        WAITING,
        powers.RankClaims(tuple(each.seat for each in able), "By their scores."),
        fields={
            "order": forms.many("Order", forms.choice("Place", seats), len(able), least=1),
            "reason": fields.text(powers.RankClaims, "reason", "Reason", "Everyone is told it."),
        },
        label="Rank the claims",
        effect="This ends the game. The first nation wins, and each takes the best site left.",
    )


def offers(seen: View, who: Names) -> Iterator[Offer]:
    present = [each for each in seen.nations if not each.out]
    if not present:
        return
    seats = [fields.party(each.seat, who) for each in present]
    npc = [
        forms.fixed("The referee", None),
        forms.words("An NPC, by name", MAX_NAME) | {"default": "A stranger"},
    ]
    yield Offer(
        "narrate",
        SUBJECT,
        powers.Narrate("A signal crosses the dark."),
        fields={
            "text": fields.text(powers.Narrate, "text", "Text"),
            "npc": forms.either("Speaker", npc),
            "seen_by": _audience(seats, least=1),
        },
        label="Add to the story, or speak as an NPC",
        effect="It goes in the log, for everyone or for the nations that you choose.",
    )
    yield Offer(
        "roll",
        SUBJECT,
        powers.RollDice(1, 100, "Fate"),
        fields={
            "number": fields.whole_number(powers.RollDice, "number", "How many dice"),
            "die": fields.whole_number(powers.RollDice, "die", "Sides"),
            "reason": fields.text(powers.RollDice, "reason", "What it is for"),
            "seen_by": _audience(seats, least=0),
        },
        label="Roll dice",
        effect="The engine rolls any dice, and logs the roll like any other.",
    )
    yield from (_deal(seen, each, who) for each in present if each.sheet)
    for deal in seen.deals:
        withdrawal = act.AnswerDeal(deal.to, deal.number, accept=False)
        yield Offer(f"withdraw-deal:{deal.to}:{deal.number}", "Trades", withdrawal)
    yield Offer(
        "begin-endgame",
        SUBJECT,
        powers.BeginEndgame(3),
        fields={"turns": fields.whole_number(powers.BeginEndgame, "turns", "Turns after this one")},
        label="Begin the endgame",
        effect="Set the last turn. After it, you say in which order nations claim their colonies.",
    )


def _audience(seats: list[Choice], least: int) -> Schema:
    nation = forms.choice("Nation", seats)
    some = forms.many("Only these nations", nation, len(seats), least=least, distinct=True)
    return forms.either("Seen by", [forms.fixed("Everyone", None), some])


def _deal(seen: View, nation: NationView, who: Names) -> Offer:
    most, hold = tables.LARGEST_FIGURE, next(b.hold for b in seen.books if b.seat == nation.seat)
    ships = (fields.ship(nation.seat, ship) for ship in nation.ships)
    for_sale = fields.limits(powers.OfferDeal, "ships").max_length
    return Offer(
        f"offer-deal:{nation.seat}",
        "Trades",
        powers.OfferDeal("Free Traders", nation.seat, Goods(metal=10), price=Goods(water=5)),
        thing=fleet_key(nation.seat),
        fields={
            "npc": fields.text(powers.OfferDeal, "npc", "The NPC's name"),
            "goods": fields.goods("Goods that the nation gets", lambda resource: most),
            "ships": forms.many("Ships that the nation gets", fields.any_design(seen), for_sale),
            "price": fields.goods("Goods that the nation gives", lambda resource: most),
            "price_ships": fields.several("Ships that the nation gives", "Ship", ships),
        },
        label=f"Offer {who(nation.seat)} a trade as an NPC",
        effect=f"It is done once accepted. The nation holds {words.goods(hold)}.",
    )

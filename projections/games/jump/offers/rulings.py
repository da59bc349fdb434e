"""The referee's notes, and a form for each kind of correction."""

from collections.abc import Iterator, Mapping
from typing import Final

from domain.games.jump import actions as act
from domain.games.jump import tables
from domain.games.jump.referee import MOST_NOTES
from domain.games.jump.state import Card
from projections.explanations import forms
from projections.explanations.forms import Choice, Schema
from projections.explanations.types import Offer
from projections.games.jump import known, words
from projections.games.jump.descriptions.rulings import WHO_IS_TOLD
from projections.games.jump.offers import fields
from projections.games.jump.view import View
from projections.narrative.phrases import Names

_EFFECTS: Final[dict[type, str]] = {
    act.SetValue: "A colony there earns its value on each economic turn.",
    act.SetColony: "If a colony changes hands, the ships being built there are lost.",
    act.SetNeutrals: "The ships that you list replace any neutrals there.",
    act.AdjustTreasury: f"The change is in points, {tables.EU} to the EU, and is made at once.",
    act.GrantShip: "The ship is free and in service at once, and needs upkeep like any other.",
    act.SetLink: "Players who knew the old link forget it, and must explore it afresh.",
    act.MoveShip: "The ship drops out of any sealed order. One in a battle cannot be moved.",
}


def offers(seen: View, who: Names) -> Iterator[Offer]:
    cards = seen.index_box or []
    roomy = [card for card in cards if len(card.notes) < MOST_NOTES] or cards
    yield Offer(
        "note",
        "The cards",
        act.AddNote(roomy[0].system, "Two moons and an asteroid belt."),
        fields={"system": _systems(roomy), "text": fields.text(act.AddNote, "text", "Note")},
        label="Write a note on a card",
    )
    yield from _to_cards(seen, cards, who)
    yield from _to_empires(seen, cards, who)


def _systems(cards: list[Card], *more: Choice) -> Schema:
    choices = (fields.system(card, f"It is worth {card.eu} EU.") for card in cards)
    return forms.choice("System", [*choices, *more])


def _correction(label: str, example: act.Correction, *shapes: Mapping[str, Schema]) -> Offer:
    kinds = [fields.tagged(type(example), label, shape) for shape in shapes]
    if kinds[1:]:
        kinds = [kind | {"title": kind["properties"]["seat"]["title"]} for kind in kinds]
    return Offer(
        f"correct:{example.__struct_config__.tag}",
        "Corrections",
        act.Correct(example, "To put the record right."),
        fields={
            "correction": forms.either(label, kinds) if kinds[1:] else kinds[0],
            "reason": fields.text(act.Correct, "reason", "Reason", "Those it touches are told."),
        },
        label=label,
        effect=f"{_EFFECTS[type(example)]} {WHO_IS_TOLD}",
    )


def _quiet(seen: View, system: int) -> bool:
    return all(battle.system != system for battle in seen.battles)


def _a_link(cards: list[Card]) -> act.SetLink:
    quiet = {card.system for card in cards}
    links = ((c.system, n) for c in cards for n, to in enumerate(c.exits, 1) if to in quiet)
    if point := next(links, None):
        return act.SetLink(*point, None)
    return act.SetLink(cards[0].system, 1, cards[-1].system)


def _linked_systems(seen: View, cards: list[Card]) -> Schema:
    def leads(card: Card) -> str:
        ends = (words.system(seen, to) if to else "unexplored" for to in card.exits)
        return f"Its jump points: {', '.join(f'{n} {end}' for n, end in enumerate(ends, 1))}."

    return forms.choice("System", (fields.system(card, leads(card)) for card in cards))


def _to_cards(seen: View, cards: list[Card], who: Names) -> Iterator[Offer]:
    first, settings, value = cards[0], seen.settings, fields.limits(act.SetValue, "eu")
    yield _correction(
        "Change a system's value",
        act.SetValue(first.system, min(first.eu + 1, value.le)),
        {"system": _systems(cards), "eu": forms.whole_number("Value in EU", value.ge, value.le)},
    )
    seats = known.rivals(seen)
    owners = [*fields.players(seats, who), Choice(None, "Nobody")]
    yield _correction(
        "Change a colony's owner or starport",
        act.SetColony(first.system, first.owner or seats[0], starport=not first.starport),
        {
            "system": _systems(cards),
            "owner": forms.choice("Owner", owners),
            "starport": forms.flag("It has a starport", "A starport needs an owner."),
        },
    )
    quiet = [card for card in cards if _quiet(seen, card.system)] or cards
    yield _correction(
        "Change where a jump point leads",
        _a_link(quiet),
        {
            "system": _linked_systems(seen, quiet),
            "exit": forms.whole_number("Jump point", 1, max(len(card.exits) for card in quiet)),
            "to": _systems(cards, Choice(None, "Unexplored again")) | {"title": "Leads to"},
            "two_way": forms.flag(
                "It leads back too", "That takes an unexplored jump point there."
            ),
        },
    )
    site = min(quiet, key=lambda card: card.owner is not None)
    most = fields.limits(act.SetNeutrals, "ships").max_length
    yield _correction(
        "Change a system's neutrals",
        act.SetNeutrals(site.system, settings.races[0], (act.Purchase(settings.ships[0].kind),)),
        {
            "system": _systems(quiet),
            "race": fields.race(settings),
            "ships": forms.many(
                "Their ships",
                fields.purchase(settings, None),
                most,
                "Leave it empty to clear them.",
            ),
        },
    )


def _to_empires(seen: View, cards: list[Card], who: Names) -> Iterator[Offer]:
    playing = [books for books in seen.books if books.seat in known.rivals(seen)]
    first, most = playing[0], fields.limits(act.AdjustTreasury, "points").le
    yield _correction(
        "Add to or take from a treasury",
        act.AdjustTreasury(first.seat, tables.EU),
        *(
            {
                "seat": forms.fixed(who(books.seat), books.seat),
                "points": forms.whole_number(
                    "Points to add",
                    -min(most, books.treasury),
                    most,
                    f"It holds {words.money(books.treasury)}. A negative number takes some away.",
                ),
            }
            for books in playing
        ),
    )
    yield _correction(
        "Give a player a ship",
        act.GrantShip(first.seat, seen.settings.ships[0].kind, first.homeworld),
        {
            "seat": forms.choice("Player", fields.players(known.rivals(seen), who)),
            "kind": fields.kind(seen.settings),
            "system": _systems(cards),
        },
    )
    movable = {b.seat: [s for s in b.ships if _quiet(seen, s.system)] for b in playing}
    movable = {seat: ships for seat, ships in movable.items() if ships}
    if not movable:
        return
    owner = next(books for books in playing if books.seat in movable)
    names = {card.system: words.place(card) for card in cards}
    yield _correction(
        "Move or remove a ship",
        act.MoveShip(owner.seat, movable[owner.seat][0].hull.id, owner.homeworld),
        *(
            {
                "seat": forms.fixed(who(seat), seat),
                "ship": forms.choice(
                    "Ship", (fields.ship(s.hull, f"It is in {names[s.system]}.") for s in ships)
                ),
                "system": _systems(cards, Choice(None, "Out of the game")),
            }
            for seat, ships in movable.items()
        ),
    )

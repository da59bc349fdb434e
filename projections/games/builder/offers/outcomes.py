"""The powers that change one nation. Each can stand alone, or be an effect of a ruling."""

from collections.abc import Iterator

from domain.games.builder import powers, tables
from domain.games.builder.parts import Bonus
from projections.explanations import forms
from projections.explanations.forms import Choice, Schema
from projections.explanations.types import Offer
from projections.games.builder import catalogue, words
from projections.games.builder.offers import fields
from projections.games.builder.picture import fleet_key
from projections.games.builder.view import NationView, View
from projections.narrative.phrases import Names
from projections.narrative.quoting import named


def _bonus(title: str, about: str) -> Schema:
    return forms.group(
        title,
        {
            "name": fields.text(Bonus, "name", "Name", "It replaces any of the same name."),
            "effect": fields.effect("Added to"),
            "amount": fields.whole_number(Bonus, "amount", "Amount", about),
        },
    )


def on_nations(seen: View, nations: list[NationView], who: Names) -> Iterator[Offer]:
    first, seat = nations[0].seat, fields.seat(nations, who)
    yield Offer(
        "grant-bonus",
        "Nations",
        powers.GrantBonus(first, Bonus("Old charts", "scout", 5)),
        fields={"seat": seat, "bonus": _bonus("Bonus", "With 0, the bonus is removed.")},
        label="Grant a bonus",
        effect="Add to one kind of a nation's rolls, to a stat, or to its action dice.",
    )
    yield Offer(
        "set-project",
        "Nations",
        powers.SetProject(
            first, seen.settings.research_needed, Bonus("Deep scanners", "scout", 10)
        ),
        fields={
            "seat": seat,
            "needed": fields.whole_number(powers.SetProject, "needed", "Progress needed"),
            "reward": _bonus("Reward", "The project takes the reward's name."),
            "progress": fields.whole_number(powers.SetProject, "progress", "Progress so far"),
        },
        label="Set a research project",
        effect="The nation can research it, and gets the reward as a bonus when it is finished.",
    )
    holders = (
        fields.party(books.seat, who, f"Holds {words.goods(books.hold)}.")
        for books in seen.books
        if any(each.seat == books.seat for each in nations)
    )
    yield Offer(
        "adjust-stock",
        "Nations",
        powers.AdjustStock(first, "metal", 10, "Salvage from a wreck."),
        fields={
            "seat": forms.choice("Nation", holders),
            "resource": forms.choice("Resource", (Choice(r, r.title()) for r in tables.RESOURCES)),
            "amount": fields.whole_number(
                powers.AdjustStock, "amount", "Amount", "Below 0 takes it away."
            ),
            "reason": fields.reason(powers.AdjustStock),
        },
        label="Give or take goods",
        effect="A nation's hold changes at once, and only that nation is told your reason.",
    )
    frigate, design = catalogue.example(seen.catalogue, "Frigate"), fields.any_design(seen)
    yield Offer(
        "grant-ship",
        "Ships",
        powers.GrantShip(first, frigate, "A derelict, made good."),
        fields={"seat": seat, "design": design, "reason": fields.reason(powers.GrantShip)},
        label="Give a ship",
        effect="A nation gets a ship of any hull, free.",
    )
    for nation in nations:
        yield from _on_ships(seen, nation, design, who)
        yield from _technology(seen, nation, who)


def _on_ships(seen: View, nation: NationView, design: Schema, who: Names) -> Iterator[Offer]:
    if not nation.ships:
        return
    seat, whose, newest = nation.seat, who.of(nation.seat), nation.ships[-1]
    which = {
        "seat": fields.seat([nation], who),
        "ship": forms.choice("Ship", (fields.ship(seat, ship) for ship in nation.ships)),
    }
    why = {"reason": fields.reason(powers.Hazard)}
    yield Offer(
        f"hazard:{seat}",
        "Hazards",
        powers.Hazard(seat, newest.id, 1, "A meteor swarm."),
        thing=fleet_key(seat),
        fields=which | {"damage": fields.whole_number(powers.Hazard, "damage", "Damage")} | why,
        label=f"Damage one of {whose} ships",
        effect="Defense and shields do not count. Enough damage destroys the ship.",
    )
    worst = max(nation.ships, key=lambda ship: ship.hull.hp - ship.hp)
    yield Offer(
        f"heal:{seat}",
        "Ships",
        powers.HealShip(seat, worst.id, max(1, worst.hull.hp - worst.hp), "A friendly dock."),
        thing=fleet_key(seat),
        fields=which | {"hp": fields.whole_number(powers.HealShip, "hp", "HP mended")} | why,
        label=f"Mend one of {whose} ships",
        effect="It is free, and goes no further than the ship's full HP.",
    )
    yield Offer(
        f"refit:{seat}",
        "Ships",
        powers.RefitShip(
            seat, newest.id, catalogue.example(seen.catalogue, newest.hull.name), "New fittings."
        ),
        thing=fleet_key(seat),
        fields=which | {"design": design | {"title": "Refitted as"}} | why,
        label=f"Refit one of {whose} ships",
        effect="It gets this hull and these modules, and keeps its number, name and damage.",
    )


def _technology(seen: View, nation: NationView, who: Names) -> Iterator[Offer]:
    if new := [each.name for each in seen.settings.technologies if each.name not in nation.learned]:
        yield Offer(
            f"grant-technology:{nation.seat}",
            "Nations",
            powers.GrantTechnology(nation.seat, new[0]),
            thing=fleet_key(nation.seat),
            fields={
                "seat": fields.seat([nation], who),
                "technology": forms.choice("Technology", (Choice(n, named(n)) for n in new)),
            },
            label=f"Give {who(nation.seat)} a technology",
            effect="It needs no research, and comes with its bonus.",
        )


def site(seen: View, founded: list[NationView], who: Names) -> Offer:
    seats = (fields.party(each.seat, who) for each in founded)
    worth = f"The best ordinary site is worth {seen.settings.best_site}."
    return Offer(
        "add-site",
        "The galaxy",
        powers.AddSite("Eden", 90),
        fields={
            "name": fields.text(powers.AddSite, "name", "Name"),
            "value": fields.whole_number(powers.AddSite, "value", "Worth", worth),
            "seat": forms.choice("Known to", [Choice(None, "Everyone"), *seats]),
        },
        label="Add a colony site",
        effect=f"Those who know of it can claim it at the end. {words.site_score(seen.settings)}",
    )

"""A nation's sheet, and its first fleet."""

from collections.abc import Iterator
from itertools import count

from msgspec.structs import replace

from domain.campaign.text import listed
from domain.campaign.types import MAX_NAME
from domain.games.builder import actions as act
from domain.games.builder.joining import default_founding, mentions
from domain.games.builder.parts import Sheet
from projections.explanations import forms
from projections.explanations.forms import Schema
from projections.explanations.types import Offer
from projections.games.builder import catalogue, words
from projections.games.builder.descriptions.founding import lateness
from projections.games.builder.offers import fields
from projections.games.builder.picture import fleet_key
from projections.games.builder.view import NationView, View
from projections.narrative.quoting import named, quoted

SUBJECT = "Your nation"


def found(seen: View, nation: NationView) -> Iterator[Offer]:
    budget, hulls = seen.settings.starting_bp, catalogue.hulls_for(seen.catalogue, nation.learned)
    standard = default_founding(seen.settings, nation.seat)
    design = catalogue.design_form(
        seen.catalogue,
        (hull for hull in hulls if hull.bp <= budget),
        lambda hull: f"{hull.bp} BP. {catalogue.about_hull(hull, nation.stats)}",
        nation.learned,
    )
    about = f"Up to {budget} BP in all, besides your free Colony ship."
    if dear := [f"{named(hull.name)} ({hull.bp} BP)" for hull in hulls if hull.bp > budget]:
        about += f" Beyond your means: {listed(dear)}."
    if not any(hull.kind == "titan" for hull in seen.catalogue.hulls):
        about += " A Titan can be bought only once a referee gives it stats."
    yield Offer(
        "found",
        SUBJECT,
        replace(standard, sheet=_allowed(seen, standard.sheet)),
        thing=fleet_key(nation.seat),
        fields={"sheet": _sheet(seen), "ships": forms.many("Ships", design, budget, about)},
        label="Found your nation",
        effect=(
            f"Name your nation, and spend up to {budget} BP on its fleet. You rolled "
            f"{words.stats(nation.stats)} and shield strength {nation.stats.shields}. Weapons and "
            f"defences are free, and only a referee can change them later.{lateness(seen)}"
        ),
    )


def revise(seen: View, nation: NationView) -> Offer:
    return Offer(
        "revise",
        SUBJECT,
        act.Revise(_allowed(seen, nation.sheet or Sheet("Nation"))),
        thing=fleet_key(nation.seat),
        fields={"sheet": _sheet(seen)},
        effect="Change your nation's name, races or history. It is free, and affects no rule.",
    )


def name_ship(seen: View, nation: NationView) -> Offer:
    ship = next((each for each in nation.ships if not each.name), nation.ships[0])
    return Offer(
        "name-ship",
        SUBJECT,
        act.NameShip(ship.id, _allowed(seen, Sheet("Far Hope")).name),
        thing=fleet_key(nation.seat),
        fields={
            "ship": forms.choice("Ship", (fields.ship(nation.seat, s) for s in nation.ships)),
            "name": fields.text(act.NameShip, "name", "Name"),
        },
        effect="Everyone sees the name. It is free, and affects no rule.",
    )


def _allowed(seen: View, sheet: Sheet) -> Sheet:
    """The referee may have banned even the name that the engine gave."""
    names = (f"Fleet{n}" if n else sheet.name for n in count())
    name = next(name for name in names if not any(mentions(name, ban) for ban in seen.banned))
    return replace(sheet, name=name)


def _sheet(seen: View) -> Schema:
    banned = listed([quoted(each) for each in seen.banned])
    races = forms.many(
        "Races", forms.words("Race", MAX_NAME), fields.limits(Sheet, "races").max_length
    )
    return forms.group(
        "Sheet",
        {
            "name": fields.text(Sheet, "name", "Nation's name"),
            "races": races,
            "history": fields.text(Sheet, "history", "History"),
        },
        f"Everyone can read it.{f' The referee has banned {banned}.' if banned else ''}",
    )

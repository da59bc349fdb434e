"""Founding a nation, and rewriting its sheet."""

from collections.abc import Iterator, Sequence

from domain.campaign.text import counted
from domain.games.builder import actions as act
from domain.games.builder.joining import price_of
from domain.games.builder.parts import Design
from projections.explanations.types import Caution, Description
from projections.games.builder import catalogue, known, words
from projections.games.builder.view import View
from projections.narrative.quoting import named


def found(seen: View, action: act.Found) -> Description:
    ships = words.some(["a free Colony ship", *(f"a {words.design(d)}" for d in action.ships)])
    return Description(
        f"Found {named(action.sheet.name)}",
        f"You start with {ships}. Your hold has {words.goods(seen.settings.starting_stock)}."
        + lateness(seen),
        "founding-a-nation",
        uses={"BP": price_of(action.ships, seen.catalogue)},
        warnings=list(_cautions(seen, action)),
    )


def lateness(seen: View) -> str:
    """A sentence to add for a nation that joins after set-up."""
    if not seen.turn:
        return ""
    last = known.last_round(seen)
    return (
        f" You are joining in turn {seen.turn}{f' of {last}' if last else ''}, with no allowance "
        "for the turns that you missed."
    )


def revise(action: act.Revise) -> Description:
    return Description(
        "Rewrite your nation's sheet",
        f"Everyone reads the new sheet of {named(action.sheet.name)}. Nothing else changes.",
        "founding-a-nation",
    )


def name_ship(seen: View, action: act.NameShip) -> Description:
    label = words.ship_label(action.ship, known.fleet_of(seen, seen.you))
    effect = f"Everyone will know {label} as {named(action.name)}. It is free, and affects no rule."
    return Description("Name a ship", effect, "ships")


def unfitted(seen: View, designs: Sequence[Design], field: str) -> Iterator[Caution]:
    for index, design in enumerate(designs):
        hull = seen.catalogue.hull(design)
        if hull and (empty := catalogue.empty_slots(seen.catalogue, hull, design)):
            yield Caution(
                "empty_slots",
                f"The {named(hull.name)} has {counted(empty, 'empty slot')}, which you cannot fill "
                "later. Weapons and defences are free.",
                f"{field}/{index}",
            )


def _cautions(seen: View, action: act.Found) -> Iterator[Caution]:
    hulls = [hull for design in action.ships if (hull := seen.catalogue.hull(design))]
    if (left := seen.settings.starting_bp - price_of(action.ships, seen.catalogue)) > 0:
        yield Caution("unspent_bp", f"You leave {left} BP unspent, and cannot keep any.", "ships")
    if not any(hull.kind == "shipyard" for hull in hulls):
        yield Caution(
            "no_shipyard",
            "With no Mobile Shipyard you can build only in a hired one.",
            "ships",
        )
    if seen.settings.pirate_risk and all(hull.civilian for hull in hulls):
        yield Caution(
            "no_escort",
            f"With no warship, each turn of work has a {seen.settings.pirate_risk}% chance of "
            "drawing pirates.",
            "ships",
        )
    yield from unfitted(seen, action.ships, "ships")

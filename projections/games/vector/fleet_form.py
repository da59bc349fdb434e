"""The form for building a fleet, with the figures of every hull, weapon and trait."""

from domain.campaign.text import counted, listed
from domain.campaign.types import Seat
from domain.games.vector import tables
from domain.games.vector.actions import MOST_SHIPS
from domain.games.vector.names import HEADINGS
from domain.games.vector.settings import Settings
from domain.games.vector.weapons import WeaponClass, fits
from projections.explanations import forms
from projections.explanations.forms import Choice, Schema
from projections.games.vector import wording
from projections.narrative.phrases import capital
from projections.narrative.quoting import named


def ships_field(settings: Settings, seat: Seat) -> Schema:
    given = settings.given_hulls(seat)
    hulls = [hull for hull in settings.hulls if not given or hull.name in given]
    most_traits = max(hull.traits_a_weapon for hull in hulls)
    hull_choices = (
        Choice(
            hull.name,
            _priced(settings, wording.hull_title(hull.name), hull.points),
            wording.hull_figures(hull),
        )
        for hull in hulls
    )
    mounts = (_mount(settings, each, most_traits) for each in settings.weapons)
    ship = forms.group(
        "Ship",
        {
            "hull": forms.choice("Hull", hull_choices),
            "at": _place(settings, seat),
            "heading": forms.choice(
                "Heading",
                (Choice(n, capital(way)) for n, way in enumerate(HEADINGS)),
                f"The enemy starts to the {'east' if seat == 1 else 'west'}.",
            ),
            "weapons": forms.many(
                "Weapons",
                forms.either("Weapon", mounts),
                max(hull.primaries + hull.point_defence for hull in hulls),
                "Weapons are free. " * wording.weapons_are_free(settings)
                + "Fit as many as the hull has room for.",
            ),
        },
    )
    if given:
        order = listed([wording.hull_title(hull) for hull in given])
        about = f"Your hulls are fixed, in this order: {order}. Traits are free."
        return forms.many("Ships", ship, len(given), about, least=len(given))
    most = min(MOST_SHIPS, settings.budget // min(hull.points for hull in hulls))
    about = f"The whole fleet may cost {counted(settings.budget, 'point')}."
    return forms.many("Ships", ship, most, about, least=1)


def _priced(settings: Settings, title: str, points: int) -> str:
    return title if settings.fleets else f"{title} ({counted(points, 'point')})"


def _mount(settings: Settings, made: WeaponClass, most_traits: int) -> Schema:
    kind, name = made.kind, settings.mount_of(made).name
    traits = (
        Choice(
            trait,
            _priced(settings, tables.TRAIT_NAMES[trait], points),
            wording.trait_effect(settings, trait),
        )
        for trait, points in tables.TRAIT_POINTS.items()
        if fits(trait, kind)
    )
    trait = forms.choice("Trait", traits) if most_traits else None
    role = "Point defence." if kind == "point_defence" else "A primary weapon."
    return forms.group(
        _priced(settings, named(made.name), made.points) if made.points else named(made.name),
        {
            "kind": forms.fixed("Kind", kind),
            "traits": forms.many("Traits", trait, most_traits, distinct=True),
            **({"name": forms.fixed("Name", name)} if name else {}),
        },
        f"{role} {wording.weapon_figures(made)}",
    )


def _place(settings: Settings, seat: Seat) -> Schema:
    """A shape for each row, since the zone's coordinates shift from row to row."""
    zone = settings.zone(seat)
    rows = (
        forms.group(
            f"Row {row}",
            {
                "q": forms.whole_number(
                    "Place in the row", zone[0] - row // 2, zone[-1] - row // 2
                ),
                "r": forms.fixed("Row", row),
            },
        )
        for row in range(settings.height)
    )
    about = "A cell in your zone. Rows count from the top, and places rise from west to east."
    return forms.either("Starting cell", rows, about)

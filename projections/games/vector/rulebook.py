"""The tables and the legend that go with rules.md."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.campaign.text import listed
from domain.games.vector import tables
from domain.games.vector.actions import MOST_SHIPS, Blueprint
from domain.games.vector.fleets import launch
from domain.games.vector.names import hull_name
from domain.games.vector.settings import FLEETS_APART, PRICED_WEAPONS, Settings
from domain.games.vector.state import SIDES, Shields, Torpedo
from domain.games.vector.weapons import PRINTED, WEAPONS, fits
from domain.geometry.hexes import Hex
from projections.explanations.rulebook import LegendEntry, RulebookSource, Table
from projections.games.vector import wording
from projections.games.vector.picture import (
    asteroid,
    charge_sign,
    critical_sign,
    drift,
    fore_arc,
    heat_ticks,
    hull_bar,
    marker,
    torpedo_marker,
    zone_shade,
)
from projections.narrative.phrases import capital
from projections.svg import drawing as draw
from projections.svg.drawing import Box, Svg

_SIDE_NAMES = dict(zip(SIDES, ("western", "eastern"), strict=True))


def _tables(settings: Settings) -> Iterator[Table]:
    def price(cell: object) -> list[object]:
        """Nothing is paid for when the fleets are given."""
        return [] if settings.fleets else [cell]

    points = [] if settings.fleets else ["Points"]
    yield Table.of(
        "Hulls",
        ("Kind", *points, "Engine Points", "Hull", "Shield in each quadrant", "Armor",
         "Primary weapons", "Point defence", "Traits on a weapon", "Light hull"),
        (
            (hull_name(h.name), *price(h.points), h.engine_points, h.hull, h.shield, h.armor,
             h.primaries, h.point_defence, h.traits_a_weapon, "yes" if h.light else "no")
            for h in settings.hulls
        ),
    )  # fmt: skip
    if settings.fleets:
        yield Table.of(
            "Given fleets",
            ("Side", "Ships"),
            (
                (capital(side), listed([f"{hull_name(h)} {n}" for n, h in enumerate(hulls, 1)]))
                for side, hulls in zip(_SIDE_NAMES.values(), settings.fleets, strict=True)
            ),
        )
    priced = not wording.weapons_are_free(settings)
    yield Table.of(
        "Weapons",
        ("Weapon", *["Points"] * priced, "Range in cells", "Hits on", "Damage", "Heat", "Special"),
        (
            (
                made.name,
                *[made.points] * priced,
                wording.bands(made)
                if wording.has_bands(made)
                else wording.span(made.nearest, made.long),
                f"{made.target_number} or more" if made.target_number else "no roll",
                made.damage,
                made.heat,
                wording.WEAPON_NOTES[made.kind],
            )
            for made in settings.weapons
        ),
    )
    yield Table.of(
        "Traits",
        ("Trait", *points, "Fits", "Effect on the weapon"),
        (
            (
                tables.TRAIT_NAMES[trait],
                *price(cost),
                _suited(settings, [w.name for w in settings.weapons if fits(trait, w.kind)]),
                wording.trait_effect(settings, trait),
            )
            for trait, cost in tables.TRAIT_POINTS.items()
        ),
    )
    yield Table.of(
        "Criticals",
        ("Roll", "Critical", "Effect on the ship"),
        (
            (
                listed([str(n) for n, s in enumerate(tables.CRITICALS, 1) if s == system], "or"),
                critical,
                f"{capital(wording.CRITICAL_EFFECTS[system])}.",
            )
            for system, critical in wording.CRITICAL_NAMES.items()
        ),
    )


def _suited(settings: Settings, weapons: list[str]) -> str:
    if len(weapons) == len(settings.weapons):
        return "Any weapon"
    return listed(weapons, "or") or "No weapon"


def _legend(settings: Settings) -> Iterator[LegendEntry]:
    def entry(label: str, meaning: str, box: Box, *parts: Svg) -> LegendEntry:
        return LegendEntry(label, meaning, draw.sample(box, *parts))

    here, wide, small = Hex(0, 0), Box(-30, -30, 140, 60), Box(-6, -10, 40, 24)
    plan = Blueprint(settings.hulls[0].name, here, 0)
    for seat, side in _SIDE_NAMES.items():
        meaning = (
            f"A ship of the {side} side, marked {draw.symbol(seat)}, with its name. It points the "
            "way it faces, and a stronger hull is drawn larger."
        )
        sign = marker(launch(settings, seat, 1, plan), 0)
        yield entry(f"{capital(side)} ship", meaning, wide, sign)
    ship = launch(settings, SIDES[0], 1, plan)
    full = max(1, ship.design.shield)
    yield entry(
        "Shields",
        "The four curves round a ship are its quadrants. A blue one thins as its shield weakens, "
        "and a dotted red one is down.",
        Box(-24, -24, 46, 48),
        marker(replace(ship, shields=Shields(0, full, full, full)), 0),
    )
    worn = replace(ship, hull=ship.hull // 2)
    meaning = "The bar under a ship's name is the share of its hull that is left."
    yield entry("Hull bar", meaning, small, hull_bar(0, 0, worn))
    meaning = f"One tick for each point of Heat. They turn red at {tables.OVERHEATING}."
    yield entry("Heat ticks", meaning, small, heat_ticks(0, 0, tables.OVERHEATING - 1))
    meaning = "The ship has a critical that is not yet repaired."
    yield entry("Exclamation mark", meaning, small, critical_sign(14, 2))
    meaning = "One of the ship's weapons holds a Capacitor's charge."
    yield entry("Lightning bolt", meaning, small, charge_sign(14, 2))
    meaning = "A ship's fore arc, where primary weapons fire. It shows direction, not range."
    yield entry("Wedge", meaning, Box(-10, -120, 180, 240), fore_arc(ship))
    meaning = "A ship's velocity. It ends where the ship will drift if it makes no manoeuvre."
    yield entry("Dashed arrow", meaning, wide, drift(replace(ship, velocity=Hex(2, 0))))
    damage = PRINTED["torpedo"].damage
    for (seat, side), look in zip(_SIDE_NAMES.items(), ("solid", "hollow"), strict=True):
        torpedo = Torpedo(
            seat, seat, here, Hex(1, 0), tables.TORPEDO_BOOST, tables.TORPEDO_FUEL, damage, False
        )
        meaning = (
            f"A torpedo of the {side} side: {look}, in its colour, and marked {draw.symbol(seat)}. "
            f"T{torpedo.id} is {wording.torpedo_name(torpedo.id)}. "
            "The dotted arrow is its course and speed, before it steers."
        )
        yield entry(f"{capital(side)} torpedo", meaning, wide, torpedo_marker(torpedo))
    meaning = "It blocks sight, but not movement."
    yield entry("Asteroid", meaning, Box(-24, -24, 48, 48), asteroid(here))
    meaning = "During set-up, the band in a side's colour is where it may place its ships."
    yield entry("Zone", meaning, wide, zone_shade(SIDES[0], Box(-30, -30, 60, 60)))


RULEBOOK = RulebookSource(
    __package__,
    {
        "t": tables,
        "printed": (WEAPONS, PRICED_WEAPONS),
        "are_free": wording.weapons_are_free,
        "most_ships": MOST_SHIPS,
        "fleets_apart": FLEETS_APART,
    },
    _tables,
    _legend,
)

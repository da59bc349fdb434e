"""The figures and tables that go into rules.md."""

from collections.abc import Iterator
from itertools import pairwise

from domain.campaign.text import listed
from domain.games.builder import joining, orders, tables, tasks
from domain.games.builder.catalogue import Catalogue, as_gun
from domain.games.builder.limits import MOST_OF_A_KIND
from domain.games.builder.parts import MOST_SHIPS
from domain.games.builder.settings import MOST_DEFINED, Settings
from domain.games.builder.tables import Hull
from projections.explanations.rulebook import RulebookSource, Table
from projections.games.builder import catalogue, words
from projections.games.builder.descriptions.definitions import figures
from projections.games.builder.picture import legend
from projections.narrative.phrases import capital


def _adjustments(hull: Hull) -> str:
    offense, defense, mobility = (
        f"{n:+}" if n else "0" for n in (hull.offense, hull.defense, hull.mobility)
    )
    if hull.kind == "corvette":
        defense = f"half {defense}".removesuffix(" 0")
        mobility = f"double ({tables.CORVETTE_TOP_MOBILITY} at most) {mobility}".removesuffix(" 0")
    return f"{offense}, {defense}, {mobility}"


def _arming(hull: Hull) -> str:
    """Of a civilian, which has none as printed."""
    slots = hull.weapon_slots, hull.defence_slots, hull.wing_slots
    said = " Slots for weapons, defences and wings: {}, {}, {}.".format(*slots) * any(slots)
    is_adjusted = any((hull.offense, hull.defense, hull.mobility))
    return said + f" Offense, Defense, Mobility: {_adjustments(hull)}." * is_adjusted


def _ships(settings: Settings) -> Iterator[Table]:
    hulls, needs = Catalogue(settings).hulls, {h.name: h.needs for h in settings.hulls}
    yield Table.of(
        "Civilian ships",
        ("Hull", "BP", "HP", "What it is for"),
        ((h.name, h.bp, h.hp, catalogue.purpose(h) + _arming(h)) for h in hulls if h.civilian),
    )
    yield Table.of(
        "Warships",
        (
            "Hull",
            "BP",
            "HP",
            "Weapon slots",
            "Defence slots",
            "Wing slots",
            "Offense, Defense, Mobility",
        ),
        (
            (h.name, h.bp, h.hp, h.weapon_slots, h.defence_slots, h.wing_slots, _adjustments(h))
            for h in hulls
            if not h.civilian
        ),
    )
    yield Table.of(
        "Building costs",
        ("Hull", "Metal", "Exotics", "Turns", "BP", "Technology needed"),
        (
            (h.name, h.metal, h.exotics, h.turns, h.bp, needs.get(h.name) or "none")
            for h in hulls
            if h.buildable
        ),
    )


def _chart(settings: Settings) -> Table:
    highest = [after.lowest - 1 for _, after in pairwise(tables.CHART)] + [tables.CHART[-1].lowest]
    return Table.of(
        "Task results",
        ("Total", "Result", "Water, fuel or progress", "Metal", "Exotics with the metal"),
        (
            (
                band.lowest if band.lowest == top else f"{band.lowest} to {top}",
                band.name.capitalize(),
                settings.chart.at(band.lowest),
                *tasks.harvest_yield(settings, "metal", settings.chart.at(band.lowest)),
            )
            for band, top in zip(tables.CHART, highest, strict=True)
        ),
    )


def _arms(settings: Settings) -> Iterator[Table]:
    guns = [(capital(words.module(name)), gun, None) for name, gun in tables.GUNS.items()]
    own = [(f"{each.name} (a {each.like})", as_gun(each), each.needs) for each in settings.weapons]
    yield Table.of(
        "Weapons",
        ("Weapon", "Slots", "DC", "Damage dice", "Reduced by", "Fires", "Technology needed"),
        (
            (
                name,
                gun.slots,
                catalogue.dc(settings, gun),
                catalogue.damage_dice(gun),
                words.module(gun.armor),
                "every other round" if gun.cooldown else "every round",
                needs or "none",
            )
            for name, gun, needs in (*guns, *own)
        ),
    )
    yield Table.of(
        "Defences",
        ("Defence", "What it does"),
        ((capital(words.module(name)), about) for name, about in catalogue.DEFENCES.items()),
    )
    yield Table.of(
        "ECM modes",
        ("Mode", "What it does"),
        ((mode.title(), about) for mode, about in catalogue.ECM_MODES.items()),
    )
    yield Table.of(
        "Craft",
        (
            "Craft",
            "Offense",
            "Defense",
            "Mobility",
            "HP",
            "DC",
            "Damage dice",
            "Reduced by",
            "Metal",
        ),
        (
            (
                kind.title(),
                *(craft.stats.offense, craft.stats.defense, craft.stats.mobility, craft.hp),
                *(craft.gun.dc, catalogue.damage_dice(craft.gun), words.module(craft.gun.armor)),
                craft.metal,
            )
            for kind, craft in tables.CRAFT.items()
        ),
    )
    yield Table.of(
        "Pilots",
        ("Skill", "Added to their rolls"),
        ((skill.title(), f"{bonus:+}" if bonus else 0) for skill, bonus in tables.SKILL.items()),
    )


def _tables(settings: Settings) -> Iterator[Table]:
    yield from _ships(settings)
    yield _chart(settings)
    yield from _arms(settings)
    if settings.technologies:
        rows = ((each.name, figures(settings, each)) for each in settings.technologies)
        yield Table.of("Technologies", ("Technology", "Figures"), rows)


def _standard_fleet(settings: Settings) -> str:
    ships = joining.default_founding(settings, 1).ships
    return listed([f"a {words.design(each)}" for each in ships]) or "only the Colony ship"


def _unbuildable(settings: Settings) -> str:
    buildable = {hull.name: hull.buildable for hull in Catalogue(settings).hulls}
    buildable.setdefault("Titan", False)
    return listed([name for name, can in buildable.items() if not can]) or "none"


RULEBOOK = RulebookSource(
    __package__,
    {
        "t": tables,
        "most_defined": MOST_DEFINED,
        "most_dice": orders.MOST_DICE,
        "most_ships": MOST_SHIPS,
        "most_of_a_kind": MOST_OF_A_KIND,
        "goods": words.goods,
        "standard_fleet": _standard_fleet,
        "unbuildable": _unbuildable,
    },
    _tables,
    lambda settings: legend(),
)

"""The figures and tables that go into rules.md."""

from collections.abc import Iterator
from itertools import pairwise

from domain.campaign.text import listed
from domain.games.builder import joining, npcs, orders, referee, tables, tasks, turns
from domain.games.builder.parts import MOST_SHIPS
from domain.games.builder.settings import Settings
from domain.games.builder.tables import Hull
from projections.explanations.rulebook import RulebookSource, Table
from projections.games.builder import catalogue, words
from projections.games.builder.picture import legend
from projections.narrative.phrases import capital


def _adjustments(hull: Hull) -> str:
    offense, defense, mobility = (
        f"{n:+}" if n else "0" for n in (hull.offense, hull.defense, hull.mobility)
    )
    if hull.kind == "corvette":
        defense, mobility = "half", f"double ({tables.CORVETTE_TOP_MOBILITY} at most)"
    return f"{offense}, {defense}, {mobility}"


def _ships() -> Iterator[Table]:
    hulls = tables.HULLS.values()
    yield Table.of(
        "Civilian ships",
        ("Hull", "BP", "HP", "What it is for"),
        ((h.name, h.bp, h.hp, catalogue.purpose(h)) for h in hulls if h.civilian),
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
        ("Hull", "Metal", "Exotics", "Turns", "BP"),
        ((h.name, h.metal, h.exotics, h.turns, h.bp) for h in hulls if h.buildable),
    )


def _chart() -> Table:
    highest = [after.lowest - 1 for _, after in pairwise(tables.CHART)] + [tables.CHART[-1].lowest]
    return Table.of(
        "Task results",
        ("Total", "Result", "Water, fuel or progress", "Metal", "Exotics with the metal"),
        (
            (
                band.lowest if band.lowest == top else f"{band.lowest} to {top}",
                band.name.capitalize(),
                band.value,
                *tasks.harvest_yield("metal", band.value),
            )
            for band, top in zip(tables.CHART, highest, strict=True)
        ),
    )


def _arms() -> Iterator[Table]:
    yield Table.of(
        "Weapons",
        ("Weapon", "Slots", "DC", "Damage dice", "Reduced by"),
        (
            (
                capital(words.module(name)),
                gun.slots,
                catalogue.dc(gun),
                catalogue.damage_dice(gun),
                words.module(gun.armor),
            )
            for name, gun in tables.GUNS.items()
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
    yield from _ships()
    yield _chart()
    yield from _arms()


def _standard_fleet(settings: Settings) -> str:
    ships = joining.default_founding(settings, 1).ships
    return listed([f"a {words.design(each)}" for each in ships]) or "only the Colony ship"


RULEBOOK = RulebookSource(
    __package__,
    {
        "t": tables,
        "npcs": npcs,
        "turns": turns,
        "most_dice": orders.MOST_DICE,
        "most_ships": MOST_SHIPS,
        "most_of_a_kind": referee.MOST_OF_A_KIND,
        "starting_stock": words.goods(tables.STARTING_STOCK),
        "standard_fleet": _standard_fleet,
        "unbuildable": listed(
            [h.name for h in tables.HULLS.values() if not h.buildable] + ["Titan"]
        ),
    },
    _tables,
    lambda settings: legend(),
)

"""Designs, the slots that they must fit, and a ship's stats."""

from collections.abc import Iterator, Sequence

from domain.campaign.errors import ErrorCode, Refusal, require
from domain.campaign.text import counted, listed
from domain.games.builder import tables
from domain.games.builder.errors import RuleError
from domain.games.builder.parts import Design, HullKind, Skill, Stats
from domain.games.builder.state import Nation, Ship, Wing
from domain.games.builder.tables import Hull


def hull_of(kind: HullKind, titan: Hull | None) -> Hull | None:
    return titan if kind == "titan" else tables.HULLS[kind]


def stats_of(hull: Hull, core: Stats) -> Stats:
    defense, mobility = core.defense + hull.defense, core.mobility + hull.mobility
    if hull.civilian:
        defense, mobility = core.defense // 2, core.mobility // 2
    if hull.kind == "corvette":
        defense, mobility = core.defense // 2, min(2 * core.mobility, tables.CORVETTE_TOP_MOBILITY)
    offense = core.offense + hull.offense
    return Stats(max(0, offense), max(0, defense), max(0, mobility), core.shields)


def faults(label: str, hull: Hull, design: Design) -> Iterator[str]:
    needed = sum(tables.GUNS[weapon].slots for weapon in design.weapons)
    if needed > hull.weapon_slots:
        names = listed([f"a {weapon.replace('_', ' ')}" for weapon in design.weapons])
        verb = "needs" if len(design.weapons) == 1 else "need"
        yield f"{label} has {counted(hull.weapon_slots, 'weapon slot')} and {names} {verb} {needed}"
    for noun, slots, fitted in (
        ("defence", hull.defence_slots, len(design.defences)),
        ("wing", hull.wing_slots, len(design.wings)),
    ):
        if fitted > slots:
            yield f"{label} has {counted(slots, f'{noun} slot')} and {counted(fitted, noun)}"
    for defence in dict.fromkeys(design.defences):
        if defence.endswith("armor") and design.defences.count(defence) > 1:
            yield f"{label} has {defence.replace('_', ' ')} more than once"


def fleet_faults(designs: Sequence[Design], titan: Hull | None, first: int) -> Iterator[str]:
    for number, design in enumerate(designs, start=first):
        if hull := hull_of(design.hull, titan):
            yield from faults(f"{hull.name} {number}", hull, design)
        else:
            yield f"Titan {number} has no stats until a referee gives it some"


def refuse_all(found: Sequence[str], reason: ErrorCode) -> None:
    require(not found, reason, f"{'; '.join(found)}.")


def launch(
    designs: Sequence[Design], titan: Hull | None, first: int, skill: Skill
) -> tuple[Ship, ...]:
    ships = []
    for number, design in enumerate(designs, start=first):
        hull = hull_of(design.hull, titan)
        assert hull, "the designs have been checked"
        wings = tuple(Wing(kind, tables.CRAFT_A_WING, skill) for kind in design.wings)
        ships.append(Ship(number, hull, hull.hp, design.weapons, design.defences, wings))
    return tuple(ships)


def own_ship(nation: Nation, number: int) -> Ship:
    if ship := nation.ships.get(number):
        return ship
    raise Refusal(RuleError.UNKNOWN_SHIP, f"Seat {nation.seat} has no ship {number}.")

"""Designs, the slots that they must fit, and a ship's stats."""

from collections.abc import Sequence

from domain.campaign.errors import ErrorCode, Faults, Refusal, player, require
from domain.campaign.text import counted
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


def check_design(label: str, hull: Hull, design: Design, reason: ErrorCode) -> None:
    with Faults() as faults:
        needed = sum(tables.GUNS[weapon].slots for weapon in design.weapons)
        if needed > hull.weapon_slots:
            first, *others = design.weapons
            need = "its weapons need" if others else f"a {first.replace('_', ' ')} needs"
            with faults.about("weapons"):
                raise Refusal(
                    reason,
                    f"{label} has {counted(hull.weapon_slots, 'weapon slot')} and {need} "
                    f"{needed}. Fit less, or choose a hull with more slots.",
                )
        for noun, slots, fitted in (
            ("defence", hull.defence_slots, len(design.defences)),
            ("wing", hull.wing_slots, len(design.wings)),
        ):
            with faults.about(f"{noun}s"):
                require(
                    fitted <= slots,
                    reason,
                    f"{label} has {counted(slots, f'{noun} slot')} and {counted(fitted, noun)}. "
                    f"Remove {fitted - slots}, or choose a hull with more slots.",
                )
        for defence in dict.fromkeys(design.defences):
            with faults.about("defences"):
                require(
                    not defence.endswith("armor") or design.defences.count(defence) == 1,
                    reason,
                    f"{label} has {defence.replace('_', ' ')} more than once. Each kind of armor "
                    "fits once, so choose another defence.",
                )


def check_fleet(designs: Sequence[Design], titan: Hull | None, first: int) -> None:
    """Ships are called by the numbers that they would have, starting with `first`."""
    with Faults() as faults:
        for place, design in enumerate(designs):
            with faults.about(place):
                hull, number = hull_of(design.hull, titan), first + place
                if hull is None:
                    raise Refusal(
                        RuleError.BAD_FLEET,
                        f"Titan {number} has no stats until a referee gives it some. "
                        "Choose another hull.",
                        at="hull",
                    )
                check_design(f"{hull.name} {number}", hull, design, RuleError.BAD_FLEET)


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
    raise Refusal(
        RuleError.UNKNOWN_SHIP,
        f"{player(nation.seat)} has no ship {number}. Choose a ship on that fleet's sheet.",
    )

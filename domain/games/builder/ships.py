"""Designs, the slots that they must fit, and a ship's stats."""

from collections.abc import Collection, Sequence
from itertools import chain

from msgspec import UNSET

from domain.campaign.errors import ErrorCode, Faults, Refusal, passes, player, require
from domain.campaign.text import counted
from domain.games.builder import tables
from domain.games.builder.catalogue import Catalogue
from domain.games.builder.errors import RuleError
from domain.games.builder.parts import Design, Skill, Stats
from domain.games.builder.state import Nation, Ship, Wing
from domain.games.builder.tables import Hull


def stats_of(hull: Hull, core: Stats) -> Stats:
    defense, mobility = core.defense, core.mobility
    if hull.civilian:
        defense, mobility = core.defense // 2, core.mobility // 2
    if hull.kind == "corvette":
        defense, mobility = core.defense // 2, min(2 * core.mobility, tables.CORVETTE_TOP_MOBILITY)
    rated = core.offense + hull.offense, defense + hull.defense, mobility + hull.mobility
    return Stats(max(0, rated[0]), max(0, rated[1]), max(0, rated[2]), core.shields)


def hull_for(catalogue: Catalogue, design: Design, reason: ErrorCode) -> Hull:
    if hull := catalogue.hull(design):
        return hull
    detail = "A Titan has no stats until a referee gives it some. Choose another hull."
    if design.model:
        detail = (
            f"No hull {design.model!r} is like a {tables.HULL_NAMES[design.hull]}. Choose another."
        )
    raise Refusal(reason, detail, at="model" if design.model else "hull")


def require_known(catalogue: Catalogue, design: Design, learned: Collection[str]) -> None:
    for part, technology in catalogue.needs(design):
        require(
            technology in learned,
            RuleError.NEEDS_TECHNOLOGY,
            f"{part} needs the technology {technology}. Research that first.",
        )


def can_have(catalogue: Catalogue, design: Design, learned: Collection[str] = ()) -> bool:
    return passes(lambda: check_fleet([design], catalogue, first=1, learned=learned))


def check_design(
    label: str, catalogue: Catalogue, hull: Hull, design: Design, reason: ErrorCode
) -> None:
    with Faults() as faults:
        for n, name in enumerate(design.custom_weapons or ()):
            with faults.about("custom_weapons", n):
                require(
                    catalogue.weapon(name), reason, f"There is no weapon {name!r}. Choose another."
                )
        needed = catalogue.slots_used(design)
        if needed > hull.weapon_slots:
            first, *others = list(chain(design.weapons, design.custom_weapons or ()))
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


def check_fleet(
    designs: Sequence[Design],
    catalogue: Catalogue,
    first: int,
    learned: Collection[str] | None = None,
) -> None:
    """Ships are called by the numbers that they would have. With no `learned`, all is known."""
    with Faults() as faults:
        for place, design in enumerate(designs):
            with faults.about(place):
                hull = hull_for(catalogue, design, RuleError.BAD_FLEET)
                label = f"{hull.name} {first + place}"
                check_design(label, catalogue, hull, design, RuleError.BAD_FLEET)
                if learned is not None:
                    require_known(catalogue, design, learned)


def launch(
    designs: Sequence[Design], catalogue: Catalogue, first: int, skill: Skill
) -> tuple[Ship, ...]:
    ships = []
    for number, design in enumerate(designs, start=first):
        hull, custom = catalogue.hull(design), tuple(catalogue.custom_weapons(design))
        assert hull, "the designs have been checked"
        wings = tuple(Wing(kind, tables.CRAFT_A_WING, skill) for kind in design.wings)
        weapons = (*design.weapons, *(each.like for each in custom))
        ships.append(
            Ship(
                number, hull, hull.hp, weapons, design.defences, wings, custom or UNSET, design.name
            )
        )
    return tuple(ships)


def own_ship(nation: Nation, number: int) -> Ship:
    if ship := nation.ships.get(number):
        return ship
    raise Refusal(
        RuleError.UNKNOWN_SHIP,
        f"{player(nation.seat)} has no ship {number}. Choose a ship on that fleet's sheet.",
    )

"""A campaign's hulls and weapons: the printed ones, with its own beside them or in their place."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import UNSET

from domain.games.builder import tables
from domain.games.builder.definitions import CustomHull, CustomWeapon
from domain.games.builder.parts import Design
from domain.games.builder.settings import Settings
from domain.games.builder.tables import Gun, Hull


def as_hull(made: CustomHull) -> Hull:
    same = {name: getattr(made, name) for name in Hull.__struct_fields__ if hasattr(made, name)}
    civilian = made.like in tables.HULLS and tables.HULLS[made.like].civilian
    return Hull(made.like, **same, civilian=civilian, buildable=made.metal + made.exotics > 0)


def as_gun(made: CustomWeapon) -> Gun:
    like = tables.GUNS[made.like]
    return Gun(made.die, made.dice, made.dc, like.tracks, like.armor, made.slots, made.cooldown)


def bare(hull: Hull) -> Design:
    """It has a `model` only if it needs one."""
    return Design(
        hull.kind, model=UNSET if hull.name == tables.HULL_NAMES[hull.kind] else hull.name
    )


def name_of(design: Design) -> str:
    return design.model or tables.HULL_NAMES[design.hull]


class Catalogue(NamedTuple):
    settings: Settings
    titan: Hull | None = None

    @property
    def hulls(self) -> list[Hull]:
        printed = (*tables.HULLS.values(), *filter(None, [self.titan]))
        return list({h.name: h for h in (*printed, *map(as_hull, self.settings.hulls))}.values())

    def hull(self, design: Design) -> Hull | None:
        name = name_of(design)
        for made in self.settings.hulls:
            if (made.name, made.like) == (name, design.hull):
                return as_hull(made)
        if name != tables.HULL_NAMES[design.hull]:
            return None
        return self.titan if design.hull == "titan" else tables.HULLS[design.hull]

    def weapon(self, name: str) -> CustomWeapon | None:
        return next((each for each in self.settings.weapons if each.name == name), None)

    def custom_weapons(self, design: Design) -> list[CustomWeapon]:
        """Those that exist."""
        return [made for name in design.custom_weapons or () if (made := self.weapon(name))]

    def slots_used(self, design: Design) -> int:
        printed = sum(tables.GUNS[weapon].slots for weapon in design.weapons)
        return printed + sum(each.slots for each in self.custom_weapons(design))

    def needs(self, design: Design) -> Iterator[tuple[str, str]]:
        """Each part of it that takes a technology, and that technology."""
        hulls = (each for each in self.settings.hulls if each.name == name_of(design))
        parts: list[CustomHull | CustomWeapon] = [*hulls, *self.custom_weapons(design)]
        return ((each.name, each.needs) for each in parts if each.needs)

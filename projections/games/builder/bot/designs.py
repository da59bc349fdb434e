"""Fitting out ships for the enemies that they may meet, and weighing one fleet against another."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, cycle, islice, repeat
from typing import Final, NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from domain.games.builder import tables
from domain.games.builder.catalogue import as_gun, bare
from domain.games.builder.parts import Craft, Defence, Design, Stats, Weapon
from domain.games.builder.ships import stats_of
from domain.games.builder.state import Ship
from domain.games.builder.tables import Gun, Hull
from projections.games.builder.view import NationView, View

AVERAGE: Final = Stats(5, 5, 5, 10)
_AGAINST: Final[dict[Defence, Defence]] = {
    "energy_armor": "shield",
    "explosive_armor": "anti_missile",
    "kinetic_armor": "kinetic_armor",
}
"""For the armor that lessens a weapon, the defence that does most against it."""
_WINGS: Final[tuple[Craft, ...]] = ("bomber", "fighter")


class Fleet(NamedTuple):
    stats: Stats
    ships: Sequence[Ship]

    @property
    def warships(self) -> list[Ship]:
        return [ship for ship in self.ships if not ship.hull.civilian]


def harm(gun: Gun, offense: int, target: Stats, *, is_missile: bool = False) -> float:
    """The hull that it takes in an average round."""
    chance = max(0, 101 - gun.dc - target.mobility * gun.tracks) / 100
    faces = range(1, gun.die + 1) if gun.dice else [0]
    damage = sum(max(0, face * gun.dice + offense - target.defense) for face in faces) / len(faces)
    if gun.armor == "energy_armor":
        damage /= 1 + target.shields / 50
    return chance * (chance if is_missile else 1) * damage / (1 + gun.cooldown)


def _strength(ours: Fleet, theirs: Fleet) -> float:
    """Firepower times hull, since both fall together as ships are lost."""
    targets = theirs.warships or theirs.ships
    if not targets:
        return 0
    target = stats_of(max(targets, key=lambda ship: ship.hp).hull, theirs.stats)
    guns: Counter[tuple[Gun, int, bool]] = Counter()
    for ship in ours.warships:
        offense = ours.stats.offense + ship.hull.offense
        for weapon, gun in zip(ship.weapons, ship.guns, strict=True):
            guns[gun, offense, weapon.endswith("missile")] += 1
        for wing in ship.wings:
            craft = tables.CRAFT[wing.kind]
            guns[craft.gun, craft.stats.offense, False] += wing.craft
    fire = sum(n * harm(g, o, target, is_missile=m) for (g, o, m), n in guns.items())
    return fire * sum(ship.hp for ship in ours.warships)


def odds(ours: Fleet, theirs: Fleet) -> float:
    return _strength(ours, theirs) / max(1, _strength(theirs, ours))


def fitted(view: View, nation: NationView, hull: Hull) -> Design:
    """For its strongest rival, or with none, for an NPC fleet."""
    if hull.civilian and not hull.weapon_slots + hull.defence_slots + hull.wing_slots:
        return bare(hull)
    rivals = (each for each in view.nations if each.seat != nation.seat and not each.out)
    rival = max(rivals, key=lambda each: each.fleet_bp, default=None)
    target, offense = rival.stats if rival else AVERAGE, nation.stats.offense + hull.offense
    arms: list[tuple[Weapon, str | None, Gun]] = [
        *((name, None, gun) for name, gun in tables.GUNS.items()),
        *(
            (each.like, each.name, as_gun(each))
            for each in view.settings.weapons
            if each.needs in (None, *nation.learned)
        ),
    ]
    # A little for the larger dice, which still get through when nothing else would.
    arms.sort(
        key=lambda each: (
            -(
                harm(each[2], offense, target, is_missile=each[0].endswith("missile"))
                / each[2].slots
            )
            - each[2].die * each[2].dice / 100
        )
    )
    room, weapons, custom = hull.weapon_slots, list[Weapon](), list[str]()
    # The second best too, so that no one defence stops them all.
    for like, name, gun in chain(*[arms[:2]] * hull.weapon_slots, arms * hull.weapon_slots):
        if gun.slots <= room:
            room -= gun.slots
            custom += [name] if name else []
            weapons += [] if name else [like]
    met = Counter(gun.armor for ship in (rival.ships if rival else ()) for gun in ship.guns)
    wanted = dict.fromkeys([*(_AGAINST[armor] for armor, _ in met.most_common()), "shield", "ecm"])
    return replace(
        bare(hull),
        weapons=tuple(weapons),
        custom_weapons=tuple(custom) or UNSET,
        defences=tuple(islice(chain(wanted, repeat("anti_missile")), hull.defence_slots)),
        wings=tuple(islice(cycle(_WINGS), hull.wing_slots)),
    )

"""The fleets that the bot builds."""

from collections.abc import Iterator
from itertools import cycle, islice
from random import Random
from typing import Final, NamedTuple

from msgspec.structs import replace

from domain.campaign.types import BotLevel, Seat
from domain.games.vector import actions as act
from domain.games.vector import tables
from domain.games.vector.fleets import cost, hull_class, in_line
from domain.games.vector.settings import HullClass, Settings
from domain.games.vector.weapons import WeaponClass
from projections.bots.advice import Advice

LIGHT, MEDIUM, HEAVY = 0.0, 0.5, 1.0


class Doctrine(NamedTuple):
    sizes: tuple[float, ...]
    """The hulls to buy, by their places from the cheapest to the dearest, over and over."""
    arms: tuple[act.WeaponKind, ...]
    traits: tuple[tuple[act.Trait, act.WeaponKind], ...]
    """What the points that are left go on."""
    why: str
    most_ships: int = act.MOST_SHIPS


PLAIN: Final = Doctrine(
    (MEDIUM, LIGHT),
    ("railgun", "torpedo"),
    (("tracking", "railgun"), ("escort", "point_defence")),
    "Medium hulls forgive mistakes, and these weapons make little Heat.",
    most_ships=3,
)
BRAWLERS: Final = Doctrine(
    (MEDIUM,),
    ("railgun", "plasma"),
    (("overclocked", "railgun"), ("capacitor", "plasma")),
    "Plasma strips a shield, and a Railgun then finds the hull behind it.",
)
SWARM: Final = Doctrine(
    (LIGHT,),
    ("plasma",),
    (("capacitor", "plasma"),),
    "Light hulls carry the most weapons for their points, and can get behind a slower enemy.",
)
LANCERS: Final = Doctrine(
    (LIGHT,),
    ("railgun",),
    (("capacitor", "railgun"),),
    "Many light hulls with Railguns can bring their fire to bear on one ship.",
)
SNIPERS: Final = Doctrine(
    (MEDIUM,),
    ("railgun",),
    (("capacitor", "railgun"),),
    "Railguns are free and outrange plasma, and medium hulls can take a volley in return.",
)
LINE: Final = Doctrine(
    (HEAVY, MEDIUM),
    ("railgun",),
    (("twin_linked", "railgun"), ("overclocked", "railgun")),
    "A heavy hull outlasts its enemies, and keeps all its weapons until the end.",
)
FLAGSHIP: Final = Doctrine(
    (HEAVY, LIGHT),
    ("plasma", "railgun", "railgun"),
    (("spinal", "plasma"), ("armor_piercing", "railgun"), ("tracking", "railgun")),
    "The light ship goes round the side, while the heavy one holds the enemy's bow.",
    most_ships=2,
)
BOMBERS: Final = Doctrine(
    (MEDIUM,),
    ("plasma", "torpedo"),
    (("armor_piercing", "torpedo"), ("tracking", "plasma"), ("escort", "point_defence")),
    "Torpedoes make no Heat, so they leave all of it for the Plasma Beams.",
)
DOCTRINES: Final[dict[BotLevel, tuple[Doctrine, ...]]] = {
    "easy": (PLAIN, BOMBERS),
    "normal": (BRAWLERS, SWARM, LANCERS, SNIPERS, LINE, FLAGSHIP, BOMBERS),
    "hard": (SWARM, LANCERS, SNIPERS, LINE),
}


def build(
    settings: Settings, seat: Seat, doctrine: Doctrine, rng: Random
) -> Advice[act.BuildFleet]:
    given = [hull_class(settings, name) for name in settings.given_hulls(seat) or ()]
    armed = [(hull, _arms(settings, hull, doctrine, rng)) for hull in given] or list(
        _bought(settings, doctrine, rng)
    )
    ships = [in_line(settings, seat, n, hull, arms) for n, (hull, arms) in enumerate(armed)]
    left = None if given else settings.budget - sum(cost(settings, ship) for ship in ships)
    weapons = sum(len(ship.weapons) for ship in ships)
    for trait, kind in doctrine.traits * weapons:
        can_pay = left is None or left >= tables.TRAIT_POINTS[trait]
        if can_pay and (changed := _with_trait(settings, ships, trait, kind)):
            ships, left = changed, left and left - tables.TRAIT_POINTS[trait]
    return Advice(act.BuildFleet(tuple(ships)), doctrine.why)


def _with_trait(
    settings: Settings, ships: list[act.Blueprint], trait: act.Trait, kind: act.WeaponKind
) -> list[act.Blueprint] | None:
    """On the first weapon of that kind that has room for it."""
    for n, ship in enumerate(ships):
        room, mounts = hull_class(settings, ship.hull).traits_a_weapon, list(ship.weapons)
        for place, mount in enumerate(mounts):
            if mount.kind == kind and trait not in mount.traits and len(mount.traits) < room:
                mounts[place] = replace(mount, traits=(*mount.traits, trait))
                return [*ships[:n], replace(ship, weapons=tuple(mounts)), *ships[n + 1 :]]
    return None


def _arms(
    settings: Settings, hull: HullClass, doctrine: Doctrine, rng: Random
) -> list[WeaponClass]:
    """A club may have several weapons of a kind."""
    return [
        rng.choice([other for other in settings.weapons if other.kind == each.kind])
        for each in settings.arms(hull, doctrine.arms)
    ]


def _bought(
    settings: Settings, doctrine: Doctrine, rng: Random
) -> Iterator[tuple[HullClass, list[WeaponClass]]]:
    """Where the hull that it wants is too dear, it takes the dearest below it that is not."""
    hulls, left = sorted(settings.hulls, key=settings.armed_price), settings.budget
    is_large = left > 2 * settings.armed_price(hulls[-1])
    for size in islice(cycle(doctrine.sizes), act.MOST_SHIPS if is_large else doctrine.most_ships):
        choices = (
            (hull, arms)
            for hull in hulls[round(size * (len(hulls) - 1)) :: -1]
            for arms in (_arms(settings, hull, doctrine, rng), settings.arms(hull))
        )
        for hull, arms in choices:
            if (price := hull.points + sum(each.points for each in arms)) <= left:
                left -= price
                yield hull, arms
                break

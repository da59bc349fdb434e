"""What the map, the story and the refusals call things."""

from collections.abc import Sequence

from domain.games.vector import tables
from domain.games.vector.state import Ship, Weapon
from domain.geometry.hexes import DIRECTIONS, Hex

HEADINGS = ("east", "south-east", "south-west", "west", "north-west", "north-east")

_ORDINALS = ("first", "second", "third")


def hull_name(hull: str) -> str:
    words = " ".join(hull.split())
    return words[:1].upper() + words[1:]


def ship_name(ship: Ship) -> str:
    return f"{hull_name(ship.design.name)} {ship.number}"


def full_name(weapon: Weapon) -> str:
    traits = (tables.TRAIT_NAMES[trait] for trait in weapon.mount.traits)
    return " ".join((*traits, *weapon.profile.name.split()))


def name_among(weapons: Sequence[Weapon], number: int) -> str:
    """Such as `Plasma Beam`, or `second Railgun` where a ship has several alike."""
    names = list(map(full_name, weapons))
    name = names[number - 1]
    if names.count(name) == 1:
        return name
    place = names[:number].count(name)
    return f"{_ORDINALS[place - 1] if place <= len(_ORDINALS) else f'{place}th'} {name}"


def weapon_name(ship: Ship, number: int) -> str:
    return name_among(ship.weapons, number)


def velocity_name(velocity: Hex) -> str:
    """Such as `2 east and 1 south-east`. Any velocity is a sum of two neighbouring headings."""
    for heading, first in enumerate(DIRECTIONS):
        following = (heading + 1) % len(DIRECTIONS)
        second = DIRECTIONS[following]
        along = velocity.q * second.r - velocity.r * second.q
        beside = first.q * velocity.r - first.r * velocity.q
        if along > 0 and beside >= 0:
            main = f"{along} {HEADINGS[heading]}"
            return f"{main} and {beside} {HEADINGS[following]}" if beside else main
    return "zero"

"""What the map, the story and the refusals call things."""

from collections.abc import Sequence

from domain.games.vector import tables
from domain.games.vector.actions import Mount
from domain.games.vector.state import Ship
from domain.geometry.hexes import DIRECTIONS, Hex

HEADINGS = ("east", "south-east", "south-west", "west", "north-west", "north-east")

_ORDINALS = ("first", "second", "third")


def hull_name(hull: str) -> str:
    words = " ".join(hull.split())
    return words[:1].upper() + words[1:]


def ship_name(ship: Ship) -> str:
    return f"{hull_name(ship.design.name)} {ship.number}"


def mount_name(mount: Mount) -> str:
    traits = (tables.TRAIT_NAMES[trait] for trait in mount.traits)
    return " ".join((*traits, tables.PROFILES[mount.kind].name))


def name_among(mounts: Sequence[Mount], number: int) -> str:
    """Such as `Plasma Beam`, or `second Railgun` where a ship has several alike."""
    mount = mounts[number - 1]
    if mounts.count(mount) == 1:
        return mount_name(mount)
    place = mounts[:number].count(mount)
    ordinal = _ORDINALS[place - 1] if place <= len(_ORDINALS) else f"{place}th"
    return f"{ordinal} {mount_name(mount)}"


def weapon_name(ship: Ship, number: int) -> str:
    return name_among([weapon.mount for weapon in ship.weapons], number)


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

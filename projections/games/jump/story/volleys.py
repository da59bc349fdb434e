"""What a battle's roll did, as far as the viewer can work it out."""

from collections.abc import Collection
from typing import NamedTuple

from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.types import Seat
from domain.games.jump.state import Galaxy, Hull, points
from domain.games.jump.tables import DAMAGE_DIVISOR
from projections.games.jump.story.fights import Fight, Side


class Shot(NamedTuple):
    """Damage is in the rules' own tenths of a point. What the viewer cannot tell is None."""

    volley: int
    strength: int | None
    target: Side | None = None
    next_to_go: Hull | None = None
    built_up: int | None = None
    """All the damage that the target has taken and not yet lost a ship to."""


def shot(fight: Fight, roll: DiceRolled, retreated: Collection[Seat], galaxy: Galaxy) -> Shot:
    """For the roll after those that the fight has. `retreated` leave at some time in it."""
    rolls = [*fight.rolls, roll]
    afloat = [*fight.ships_when, {seat: side.ships for seat, side in fight.sides.items()}]
    own = [n for n, each in enumerate(rolls) if each.seat == roll.seat]
    others = [side for side in fight.sides.values() if side.seat != roll.seat]
    # Among several enemies, the target depends on their points and on who is at peace.
    target = others[0] if len(others) == 1 else None

    def present(side: Side, volley: int) -> list[Hull] | None:
        """Ships that retreat are recorded only at the end, so their going must be worked out."""
        ships = afloat[own[volley]][side.seat]
        if not side.began:
            return None
        if side.seat not in retreated or not volley or not side.cornered:
            return ships
        empire = galaxy.empires.get(side.seat) if side.seat else None
        enemy = next(each for each in fight.sides.values() if each is not side)
        if empire and empire.retreat == "always":
            has_left = True
        elif empire and target and enemy.began and enemy.seat not in retreated:
            starts = (afloat[n] for n in own[1 : volley + 1])
            has_left = any(points(at[enemy.seat]) > points(at[side.seat]) for at in starts)
        else:
            return None
        return [hull for hull in ships if hull.id in side.cornered or not has_left]

    fired = [present(fight.sides[roll.seat], volley) for volley in range(len(own))]
    strength = None if fired[-1] is None else points(fired[-1])
    facing = present(target, len(own) - 1) if target else None
    if not target or not facing:
        return Shot(len(own), strength, target)
    cheapest = min(facing, key=lambda hull: (hull.points, hull.id))
    if None in fired:
        return Shot(len(own), strength, target, cheapest)
    dealt = sum(
        points(ships or ()) * rolls[n].faces[0] for ships, n in zip(fired, own, strict=True)
    )
    built_up = dealt - points(target.lost) * DAMAGE_DIVISOR
    return Shot(len(own), strength, target, cheapest, built_up)

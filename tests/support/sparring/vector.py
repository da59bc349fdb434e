"""Simple ways to play vector combat. The normal bot flies each fleet, unless one says otherwise."""

from msgspec.structs import replace

from domain.games.vector import actions as act
from domain.games.vector.fleets import cost, hull_class, in_line
from domain.geometry.bearings import within_30_degrees
from projections.games.vector import GAME
from projections.games.vector.legal import courses, unmoved


def _all_alike(seen, rng, hull, *mounts):
    """As many as the budget buys. Where the weapons are dear, what is left buys one without."""
    if seen.phase != "setup":
        return GAME.bot(seen, "normal", rng).action
    settings, ships, left = seen.settings, [], seen.settings.budget
    for weapons in (mounts, (act.Mount("railgun"), act.Mount("point_defence"))):
        while True:
            placed = in_line(settings, seen.you, len(ships), hull_class(settings, hull), ())
            ship = replace(placed, weapons=weapons)
            if cost(settings, ship) > left:
                break
            ships.append(ship)
            left -= cost(settings, ship)
    return act.BuildFleet(tuple(ships))


def plasma_swarm(seen, rng):
    """As many light hulls with plasma as the budget buys."""
    return _all_alike(seen, rng, "light", act.Mount("plasma"), act.Mount("point_defence"))


def sit_and_shoot(seen, rng):
    """Medium hulls with Spinal Railguns, which only turn, and wait for the enemy."""
    if seen.phase != "movement":
        spinal = act.Mount("railgun", ("spinal",))
        return _all_alike(seen, rng, "medium", spinal, spinal, act.Mount("point_defence"))
    ship = unmoved(seen)[0]
    enemy = min((e.at for e in seen.ships if e.seat != seen.you), key=ship.at.distance)
    still = [each for each in courses(seen, ship) if not each.velocity.length]
    facing = [each for each in still if within_30_degrees(each.heading, enemy - ship.at)]
    return act.Move(ship.number, facing[0].manoeuvres if facing else ())


def charged_plasma(seen, rng):
    """Medium hulls with two Plasma Beams each, and a Capacitor on one."""
    beams = act.Mount("plasma", ("capacitor",)), act.Mount("plasma")
    return _all_alike(seen, rng, "medium", *beams, act.Mount("point_defence"))


STRATEGIES = plasma_swarm, sit_and_shoot, charged_plasma

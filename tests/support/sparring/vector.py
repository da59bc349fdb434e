"""Simple ways to play vector combat. The normal bot flies each fleet, unless one says otherwise."""

from msgspec.structs import replace

from domain.games.vector import actions as act
from domain.games.vector.fleets import cost, hull_class, in_line
from projections.games.vector import GAME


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
    """Light hulls with plasma: six of them, while it is free."""
    return _all_alike(seen, rng, "light", act.Mount("plasma"), act.Mount("point_defence"))

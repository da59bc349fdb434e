"""Simple ways to play the power allocation skirmish."""

from msgspec.structs import replace

from domain.campaign.ruleset.play import Pass
from domain.games.power import actions as act
from domain.games.power.deployment import default_deployment
from projections.games.power import GAME
from projections.games.power.legal import plans, ready_ships


def _deployed(seen, energy):
    line = default_deployment(seen.settings, seen.you, seen.own.zone).ships
    return act.Deploy(tuple(replace(each, energy=energy) for each in line))


def _shots(seen, ship, shift=None):
    """The likeliest to hit first, and of those, the one at the weakest ship."""
    shots = [plan for plan in plans(seen, ship, shift) if plan.action.target]

    def order(plan):
        target = plan.action.target
        return -plan.hit_chance, seen.ship(target.seat, target.ship).energy.total

    return [plan.action for plan in sorted(shots, key=order)]


def five_and_wait(seen, rng):
    """Five in weapons, and wait for the first shot."""
    if seen.round == 0:
        return _deployed(seen, act.Energy(weapons=5, shields=1))
    if seen.loss:
        return GAME.bot(seen, "normal", rng).action
    for ship in ready_ships(seen):
        if shots := _shots(seen, ship):
            return shots[0]
    if all(each.energy.total == each.generator for each in seen.ships):
        return Pass()
    return next(plans(seen, ready_ships(seen)[0], None)).action


def charge(seen, rng):
    """Two in the engine and four in weapons, straight at the weakest ship."""
    if seen.round == 0:
        return _deployed(seen, act.Energy(engine=2, weapons=4))
    if seen.loss:
        return GAME.bot(seen, "normal", rng).action
    ship = ready_ships(seen)[0]
    arming = next((each for each in seen.shifts(ship) if each.target == "weapons"), None)
    shots = _shots(seen, ship, arming) or _shots(seen, ship)
    return shots[0] if shots else next(plans(seen, ship, None)).action


def shield_wall(seen, rng):
    """Half in shields and half in weapons, and let the enemy come."""
    if seen.round == 0:
        return _deployed(seen, act.Energy(weapons=3, shields=3))
    return Pass() if seen.loss else five_and_wait(seen, rng)


STRATEGIES = five_and_wait, charge, shield_wall

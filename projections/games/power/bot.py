"""A bot that loads its weapons, closes, and finishes off the weakest ship in reach."""

from random import Random

from domain.games.power import actions as act
from domain.games.power import energy
from domain.games.power.deployment import default_deployment
from domain.games.power.state import Ship, StandingOrder
from projections.games.power.legal import Plan, plans, ready_ships
from projections.games.power.view import View

WEAPONS_LAST = StandingOrder(("engine", "stealth", "radar", "shields"))


def bot(view: View, rng: Random) -> act.Action:
    if view.round == 0:
        (own,) = (each for each in view.commanders if each.seat == view.you)
        line = default_deployment(view.settings, own.seat, own.zone).ships
        return act.Deploy(
            tuple(
                act.Placing(each.at, each.facing, _allocate(each.energy.total, rng))
                for each in line
            )
        )
    ships = {(ship.seat, ship.number): ship for ship in view.ships}
    if loss := view.loss:
        hit = ships[loss.seat, loss.ship]
        return act.LoseEnergy(energy.by_standing_order(hit.energy, WEAPONS_LAST, loss.points))

    ship = ready_ships(view)[0]
    shifts = [each for each in energy.shifts(view.settings, ship) if each.target == "weapons"]
    options = [plan for shift in (None, *shifts) for plan in plans(view, ship, shift)]
    return max(options, key=lambda plan: _worth(view, ship, plan, ships)).action


def _allocate(generator: int, rng: Random) -> act.Energy:
    """An even split seldom gets through an even split's shields, so most goes to the weapons."""
    weapons = rng.randint(min(generator - 1, 2 * generator // 3), generator - 1)
    engine = rng.randint(0, (generator - weapons) // 2)
    return act.Energy(engine, weapons, generator - weapons - engine)


def _worth(
    view: View, ship: Ship, plan: Plan, ships: dict[tuple[int, int], Ship]
) -> tuple[float, int]:
    """The share of its target that a volley should take, and failing that, how near it gets."""
    nearest = min(plan.ends_at.distance(each.at) for each in view.ships if each.seat != ship.seat)
    if plan.action.target is None:
        return 0.0, -nearest
    target = ships[plan.action.target.seat, plan.action.target.ship]
    hits = plan.shots * plan.hit_chance
    attempts = min(hits, energy.performance(view.settings, target.energy).deflections)
    through = hits - attempts * (7 - view.settings.deflect_on) / 6
    return through / target.energy.total, nearest

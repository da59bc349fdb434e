"""A bot that loads its weapons, closes, and finishes off the weakest ship in reach."""

from collections.abc import Iterator
from random import Random

from msgspec import UNSET
from msgspec.structs import replace

from domain.games.power import actions as act
from domain.games.power import energy
from domain.games.power.deployment import default_deployment
from domain.games.power.state import Ship, StandingOrder
from projections.games.power.fields import caps
from projections.games.power.legal import Plan, plans, ready_ships
from projections.games.power.odds import chance
from projections.games.power.view import View

WEAPONS_LAST = StandingOrder(("engine", "stealth", "radar", "shields"))


def bot(view: View, rng: Random) -> act.Action:
    if view.round == 0:
        (own,) = (each for each in view.commanders if each.seat == view.you)
        line = default_deployment(view.settings, own.seat, own.zone).ships
        return act.Deploy(
            tuple(
                act.Placing(each.at, each.facing, _allocate(each.energy.total, cap, rng))
                for each, cap in zip(line, caps(view.settings, own.seat), strict=True)
            )
        )
    ships = {(ship.seat, ship.number): ship for ship in view.ships}
    if loss := view.loss:
        hit = ships[loss.seat, loss.ship]
        return act.LoseEnergy(energy.by_standing_order(hit.energy, WEAPONS_LAST, loss.points))

    ship, *later = ready_ships(view)
    shifts = [each for each in view.shifts(ship) if each.target == "weapons"]
    options = [plan for shift in (None, *shifts) for plan in plans(view, ship, shift)]
    best = max(options, key=lambda plan: _worth(view, ship, plan, ships)).action
    if best.target and view.settings.shift_at == "turn_start":
        # The others cannot shift once these dice are rolled.
        best = replace(best, shifts=tuple(_arming(view, later)) or UNSET)
    return best


def _arming(view: View, ships: list[Ship]) -> Iterator[act.ShipShift]:
    for ship in ships:
        sources = [each.source for each in view.shifts(ship) if each.target == "weapons"]
        if source := next((each for each in WEAPONS_LAST.first if each in sources), None):
            yield act.ShipShift(source, "weapons", ship.number)


def _allocate(generator: int, cap: int, rng: Random) -> act.Energy:
    """An even split seldom gets through an even split's shields, so most goes to the weapons."""
    weapons = rng.randint(min(cap, 2 * generator // 3), cap)
    rest = generator - weapons
    engine = max(rng.randint(0, rest // 2), rest - cap)
    return act.Energy(engine, weapons, rest - engine)


def _worth(
    view: View, ship: Ship, plan: Plan, ships: dict[tuple[int, int], Ship]
) -> tuple[float, int]:
    """The share of its target that a volley should take, and failing that, how near it gets."""
    nearest = min(plan.ends_at.distance(each.at) for each in view.ships if each.seat != ship.seat)
    if plan.action.target is None:
        return 0.0, -nearest
    target = ships[plan.action.target.seat, plan.action.target.ship]
    hits = plan.shots * plan.hit_chance
    attempts = min(hits, energy.ability(view.settings, target).deflections)
    through = hits - attempts * chance(view.settings.deflect_on, view.settings.die)
    return through / target.energy.total, nearest

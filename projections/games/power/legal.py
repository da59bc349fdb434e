"""What a seat can do now. A measured move cannot be listed, so some good ones are worked out."""

from collections.abc import Iterator
from typing import Final, get_args

from msgspec import Struct
from msgspec.structs import replace

from domain.campaign.ruleset.play import Pass, Resign
from domain.games.power import actions as act
from domain.games.power import energy
from domain.games.power.activation import needed_to_hit
from domain.games.power.deployment import default_deployment
from domain.games.power.shifting import shifted
from domain.games.power.state import Ship, StandingOrder
from domain.games.power.zones import table
from domain.geometry.measured import INCH, Area, Point
from projections.game import LegalActions
from projections.games.power.fields import caps
from projections.games.power.odds import chance
from projections.games.power.view import View

CROWD: Final = 96
"""With more ships than this on the table, each has plans only for its nearest enemies."""
NEAREST: Final = 3


class DeployForm(Struct, frozen=True, tag="power.deploy"):
    """What a seat has to deploy, and where. It stays on offer until every seat has sealed."""

    zone: Area
    """Where each of the seat's ships must start."""
    spacing: int
    """The least distance between two ships, in hundredths of an inch."""
    generators: tuple[int, ...]
    """Each ship's points, in order. All must be assigned."""
    components: tuple[act.Component, ...]
    """Those that can hold points in this campaign. A ship's design may lack some."""
    caps: tuple[int, ...]
    """For each ship, in order, the most points that one component takes."""
    fitted: tuple[tuple[str, ...], ...]
    """For each ship, in order, those of the `components` that it has."""


class ShiftChoice(Struct, frozen=True):
    """A shift that is allowed, and what the ship could do after it."""

    shift: act.Shift | None
    """Send it as it is. Null is the choice to shift nothing."""
    performance: energy.Performance
    """The ship's figures after that shift, which count for this activation."""


class Plan(Struct, frozen=True):
    """A suggested activation, with its odds."""

    action: act.Activate
    """Ready to send as it is."""
    ends_at: Point
    """Where the ship is after it, whether or not it moves."""
    shots: int
    """The dice that it rolls, or 0 without a target."""
    needed: int | None
    """The least face that hits. Null without a target."""
    hit_chance: float
    """For each shot, from 0 to 1, before any deflection. It is 0 without a target."""


class ActivateForm(Struct, frozen=True, tag="power.activate"):
    """What one ship can do in its activation."""

    ship: int
    """The `number` of one of yours that has not been activated this turn."""
    at: Point
    """Where it is now. It can move as far from here as the chosen shift's `speed`."""
    shifts: list[ShiftChoice]
    """Every one that is allowed, starting with no shift at all."""
    table: Area
    """Where the move must end."""
    spacing: int
    """How far from every other ship the move must end, in hundredths of an inch."""
    plans: list[Plan]
    """Some likely activations, none with a shift. They are also among the ready actions."""


class LossForm(Struct, frozen=True, tag="power.lose_energy"):
    """The points that a ship which has been hit can give up."""

    total: int
    """What the action's `points` must add up to."""
    energy: act.Energy
    """What the ship has now, and so the most that each component can lose."""


class StandingOrderForm(Struct, frozen=True, tag="power.standing_order"):
    """What a standing order can name. It is on offer even out of turn."""

    components: tuple[act.Component, ...]
    """`first` can have any of these, in any order."""


Form = DeployForm | ActivateForm | LossForm | StandingOrderForm
FORMS: tuple[type[Struct], ...] = get_args(Form)


def legal_actions(view: View) -> LegalActions:
    own = next((each for each in view.commanders if each.seat == view.you and not each.out), None)
    if own is None:
        return LegalActions()
    settings, fitted = view.settings, energy.components(*view.settings.kinds)
    options: list[act.Action | Form] = []
    if view.round == 0:
        generators, most = settings.fleet_of(own.seat), caps(settings, own.seat)
        ships = (settings.figures(own.seat, n + 1) for n in range(len(generators)))
        each_has = tuple(map(energy.components, ships))
        options.append(
            DeployForm(own.zone, settings.spacing * INCH, generators, fitted, most, each_has)
        )
    if view.you in view.awaiting:
        options += _turn(view) if view.round else [default_deployment(settings, own.seat, own.zone)]
        options += [Pass(), Resign()]
    return LegalActions.of([*options, StandingOrderForm(fitted)], FORMS)


def _turn(view: View) -> Iterator[act.Action | Form]:
    settings = view.settings
    if loss := view.loss:
        (hit,) = (s for s in view.ships if (s.seat, s.number) == (loss.seat, loss.ship))
        yield LossForm(loss.points, hit.energy)
        orders = (StandingOrder((component,)) for component in energy.components(*settings.kinds))
        losses = (energy.by_standing_order(hit.energy, order, loss.points) for order in orders)
        yield from map(act.LoseEnergy, dict.fromkeys(losses))
        return
    for ship in ready_ships(view):
        choices = [
            ShiftChoice(shift, energy.performance(ship.figures(settings), shifted(ship, shift)))
            for shift in (None, *view.shifts(ship))
        ]
        offered = list(dict.fromkeys(plans(view, ship, None)))
        yield ActivateForm(
            ship.number, ship.at, choices, table(settings), settings.spacing * INCH, offered
        )
        yield from (plan.action for plan in offered)


def ready_ships(view: View) -> list[Ship]:
    return [
        each.ship for each in view.trackers if each.ship.seat == view.you and not each.activated
    ]


def plans(view: View, ship: Ship, shift: act.Shift | None) -> Iterator[Plan]:
    """For each enemy: fire from here, and close to short range and fire. Lastly, stay put."""
    settings = view.settings
    ship = replace(ship, energy=shifted(ship, shift))
    able = energy.ability(settings, ship)
    enemies = [each for each in view.ships if each.seat != ship.seat]
    if len(view.trackers) > CROWD:
        enemies = sorted(enemies, key=lambda each: (each.at - ship.at).squared)[:NEAREST]
    for enemy in enemies:
        for at in dict.fromkeys((ship.at, approach(view, ship, enemy, able.speed))):
            needed = needed_to_hit(settings, replace(ship, at=at), enemy) if able.shots else None
            target = act.Target(enemy.seat, enemy.number) if needed else None
            if needed or at != ship.at:
                action = act.Activate(ship.number, shift, at, enemy.at - at, target)
                odds = round(chance(needed, settings.die), 4) if needed else 0.0
                yield Plan(action, at, able.shots if needed else 0, needed, odds)
    yield Plan(act.Activate(ship.number, shift), ship.at, 0, None, 0.0)


def approach(view: View, ship: Ship, enemy: Ship, speed: int) -> Point:
    gap = view.settings.spacing * INCH
    # A few hundredths more than is needed, since each coordinate rounds towards the start.
    short_range = ship.figures(view.settings).short_range * INCH
    wanted = min(speed, ship.at.distance(enemy.at) - short_range + 5)
    others = [
        each.at for each in view.ships if (each.seat, each.number) != (ship.seat, ship.number)
    ]
    for length in (*range(wanted, speed + 1, gap), *range(wanted, 0, -gap)) if wanted > 0 else ():
        at = ship.at.towards(enemy.at, length)
        if all((at - other).squared >= gap**2 for other in others):
            return at
    return ship.at

"""What a side can do now, with where each move ends and each shot's chance."""

from collections.abc import Iterator
from functools import lru_cache
from typing import get_args

from msgspec import Struct

from domain.campaign.ruleset.play import Pass, Resign
from domain.games.vector import actions as act
from domain.games.vector import tables
from domain.games.vector.aiming import hindrance, solution
from domain.games.vector.damage import added_by
from domain.games.vector.fleets import default_fleet
from domain.games.vector.movement import Helm, is_mixed
from domain.games.vector.settings import HullClass
from domain.games.vector.state import Ship
from domain.games.vector.weapons import PRINTED, WeaponClass, attack_dice, fits
from domain.geometry.bearings import Quadrant, quadrant
from domain.geometry.hexes import Hex
from projections.game import Bounds, LegalActions
from projections.games.vector.view import View


class TraitOffer(Struct, frozen=True):
    """A trait, its price, and the weapons that can take it."""

    trait: act.Trait
    """As it goes in a weapon's `traits`."""
    points: int
    """Its price for each weapon that has it. It is free if there is no `budget`."""
    fits: list[act.WeaponKind]
    """The kinds of weapon that can take it."""


class FleetForm(Struct, frozen=True, tag="vector.build_fleet"):
    """What a side can build, and where it can deploy."""

    budget: int | None
    """The points for hulls, weapons and traits. Null if there are `given_hulls`."""
    given_hulls: tuple[str, ...] | None
    """The names of the hulls that the fleet must have, in order. Null if there is a `budget`."""
    most_ships: int
    """The limit on the fleet's size, however cheap its hulls."""
    hulls: tuple[HullClass, ...]
    """The kinds of ship in this campaign, with their prices and hardpoints."""
    traits: list[TraitOffer]
    """All that can be added to weapons."""
    columns: Bounds
    """Where the side's ships can start. A cell's column is `q + r / 2`, rounded down."""
    rows: Bounds
    """The values of `r` at which the side's ships can start."""
    weapons: tuple[WeaponClass, ...]
    """The weapons in this campaign, with their prices."""


class Course(Struct, frozen=True):
    """A set of manoeuvres, and how it leaves the ship."""

    manoeuvres: tuple[act.Manoeuvre, ...]
    """Send them as they are in `vector.move`. With none, the ship only drifts."""
    ends_at: Hex
    """The ship's cell after the drift."""
    heading: int
    """The way that it then faces: 0 to 5, clockwise from 0 for the right."""
    velocity: Hex
    """The step that it drifts in this move, and keeps for the next round."""
    pivots: int
    """How many of the manoeuvres are turns. Too many lock its Railguns for this round."""
    heat: int
    """What the ship gains, not its total. It is 0 unless every Engine Point is spent."""
    leaves_the_map: bool
    """`ends_at` is over the edge. The move is allowed, and the ship is lost."""


class MoveForm(Struct, frozen=True, tag="vector.move"):
    """The moves that one ship can make."""

    ship: int
    """The `number` of one of yours that has yet to move this round."""
    engine_points: int
    """What it can spend on manoeuvres, after any engine damage."""
    courses: list[Course]
    """The cheapest way to each heading and velocity that it can reach, and a dearer way too where
    only that leaves its Railguns free to fire.
    """


class Shot(Struct, frozen=True):
    """An enemy that a weapon can fire at, and the odds."""

    target: int
    """The enemy ship's `number`."""
    range: int
    """The distance to it, in cells."""
    quadrant: Quadrant
    """The target's side that faces the firer. A torpedo may strike another."""
    needed: int | None
    """The least face that hits, after all modifiers. Null for a torpedo, which needs no roll."""
    hit_chance: float | None
    """From 0 to 1, counting any extra die. Null for a torpedo."""
    damage: int
    """What a hit deals, with any charge and loss to range, before shields and Armor."""
    aft_damage: int
    """What a hit adds to that for striking the rear. It is 0 for any other `quadrant`."""


class WeaponChoice(Struct, frozen=True):
    """A weapon that can be given an order, and each shot that it has."""

    ship: int
    """The `number` of the ship of yours that carries it."""
    weapon: int
    """Its place in that ship's `weapons`, from 1."""
    heat: int
    """What the ship gains when it fires, or each time that it tries to intercept a torpedo."""
    shots: list[Shot]
    """One for each enemy in range, arc and sight. Empty if it is locked, or is an Escort array."""
    can_overwatch: bool
    """It is point defence, and so can take an `overwatch` order."""
    can_charge: bool
    """It has a Capacitor, and so can take a `charge` order."""


class FireForm(Struct, frozen=True, tag="vector.fire"):
    """The fire orders that a side can seal. It stays on offer until both sides have sealed."""

    weapons: list[WeaponChoice]
    """All of the side's that are not offline. Each takes at most one order."""


Form = FleetForm | MoveForm | FireForm
FORMS: tuple[type[Struct], ...] = get_args(Form)

_MANOEUVRES: tuple[act.Manoeuvre, ...] = (
    act.Accelerate(),
    *map(act.Decelerate, range(6)),
    act.Pivot("port"),
    act.Pivot("starboard"),
)


def legal_actions(view: View) -> LegalActions:
    """A side that has sealed its orders keeps the form, since it may still replace them."""
    if view.you is None:
        return LegalActions()
    settings, awaited = view.settings, view.you in view.awaiting
    options: list[act.Action | Form] = []
    if view.phase == "setup":
        options += [fleet_form(view, view.you), *[default_fleet(settings, view.you)] * awaited]
    elif view.phase == "combat":
        options.append(FireForm(list(weapon_choices(view))))
    elif awaited and view.phase == "initiative":
        options += [act.ChooseOrder(move_first=False), act.ChooseOrder(move_first=True)]
    elif awaited:
        for ship in unmoved(view):
            offered = courses(view, ship)
            options.append(MoveForm(ship.number, ship.engine_points, offered))
            options += [
                act.Move(ship.number, c.manoeuvres) for c in offered if len(c.manoeuvres) < 2
            ]
    return LegalActions.of([*options, *[Pass(), Resign()] * awaited], FORMS)


def fleet_form(view: View, seat: int) -> FleetForm:
    settings, zone = view.settings, view.settings.zone(seat)
    traits = [
        TraitOffer(trait, points, [kind for kind in PRINTED if fits(trait, kind)])
        for trait, points in tables.TRAIT_POINTS.items()
    ]
    columns, rows = Bounds(zone[0], zone[-1]), Bounds(0, settings.height - 1)
    given = settings.given_hulls(seat)
    return FleetForm(
        None if given else settings.budget,
        given,
        act.MOST_SHIPS,
        settings.hulls,
        traits,
        columns,
        rows,
        settings.weapons,
    )


def unmoved(view: View) -> list[Ship]:
    return [ship for ship in view.ships if ship.seat == view.you and not ship.moved]


@lru_cache(maxsize=512)
def reachable(
    start: Helm, engine_points: int, may_mix: bool
) -> tuple[tuple[Helm, tuple[act.Manoeuvre, ...]], ...]:
    ways: dict[Helm, tuple[act.Manoeuvre, ...]] = {start: ()}
    frontier = [start]
    for helm in frontier:
        for manoeuvre in _MANOEUVRES:
            after = helm.after(manoeuvre)
            if not may_mix and is_mixed((*ways[helm], manoeuvre)):
                continue
            if after and after.spent <= engine_points and after not in ways:
                ways[after] = (*ways[helm], manoeuvre)
                frontier.append(after)
    # A dearer way is worth listing if it keeps the Railgun free.
    best: dict[tuple[int, Hex, bool], Helm] = {}
    for helm in sorted(ways, key=lambda each: (each.spent, each.pivots)):
        locked = helm.pivots >= tables.PIVOTS_THAT_LOCK
        if (helm.heading, helm.velocity, False) not in best:
            best.setdefault((helm.heading, helm.velocity, locked), helm)
    return tuple((helm, ways[helm]) for helm in best.values())


def courses(view: View, ship: Ship) -> list[Course]:
    return [
        Course(
            manoeuvres,
            ends_at=ship.at + helm.velocity,
            heading=helm.heading,
            velocity=helm.velocity,
            pivots=helm.pivots,
            heat=helm.heat(ship),
            leaves_the_map=not view.settings.on_map(ship.at + helm.velocity),
        )
        for helm, manoeuvres in reachable(
            Helm(ship.heading, ship.velocity), ship.engine_points, view.settings.mixed_manoeuvres
        )
    ]


def hit_chance(needed: int, dice: int = 1) -> float:
    return round(1 - (min(tables.DIE, max(0, needed - 1)) / tables.DIE) ** dice, 4)


def shots(view: View, ship: Ship, number: int, enemies: list[Ship]) -> Iterator[Shot]:
    dice = attack_dice(ship.weapons[number - 1].mount)
    for enemy in enemies:
        if not hindrance(view.settings, ship, number, enemy.at):
            needed, damage = solution(view.settings, view.round, ship, number, enemy)
            chance = None if needed is None else hit_chance(needed, dice)
            side = quadrant(enemy.heading, ship.at - enemy.at)
            distance, rear = ship.at.distance(enemy.at), added_by(view.settings, side)
            yield Shot(enemy.number, distance, side, needed, chance, damage, rear)


def weapon_choices(view: View) -> Iterator[WeaponChoice]:
    enemies = [ship for ship in view.ships if ship.seat != view.you]
    for ship in (each for each in view.ships if each.seat == view.you):
        for number, weapon in enumerate(ship.weapons, start=1):
            if not ship.is_offline(number):
                yield WeaponChoice(
                    ship.number,
                    number,
                    heat=weapon.profile.heat,
                    shots=list(shots(view, ship, number, enemies)),
                    can_overwatch=weapon.mount.kind == "point_defence",
                    can_charge="capacitor" in weapon.mount.traits,
                )

"""Shots, damage, criticals and torpedoes in words, with the rolls that decided them."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec import Struct

from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.text import counted, listed
from domain.games.vector import events as ev
from domain.games.vector import tables
from domain.games.vector.actions import WeaponKind
from domain.games.vector.aiming import modifiers, solution
from domain.games.vector.combat import share_of
from domain.games.vector.damage import added_by, impact
from domain.games.vector.state import Ship, Torpedo, other
from domain.games.vector.torpedoes import flight
from projections.games.vector import wording
from projections.games.vector.replay import board_now, pointed, ship_now
from projections.games.vector.view import View
from projections.games.vector.wording import CRITICAL_NAMES, weapon_name
from projections.narrative.scene import Line, Scene


def _firer(scene: Scene[View], shot: ev.ShotFired) -> Ship:
    """As it was when the phase began, which is what its aim goes by."""
    return next(ship for ship in scene.before.ships if ship.key == (shot.seat, shot.ship))


def _next(scene: Scene[View]) -> Struct | None:
    return next(iter(scene.later), None)


def _rolls(events: Sequence[Struct], purpose: str) -> list[DiceRolled]:
    return [each for each in events if isinstance(each, DiceRolled) and each.purpose == purpose]


def weapon_set(event: ev.WeaponSet, scene: Scene[View]) -> Line | None:
    if isinstance(following := _next(scene), ev.Damaged) and following.quadrant is None:
        return None
    ship, name = ship_now(scene, event.seat, event.ship)
    weapon = weapon_name(ship, event.weapon)
    if event.overwatch:
        return Line(f"{name} puts its {weapon} on Overwatch.", "torpedoes", minor=True)
    if event.charged_in is None:
        return None
    return Line(
        f"{name} charges its {weapon}, for {tables.CHARGE_FACTOR} times the damage next round."
    )


def shot_fired(event: ev.ShotFired, scene: Scene[View]) -> str:
    ship = _firer(scene, event)
    name, weapon = pointed(scene, ship), ship.weapons[event.weapon - 1]
    target, target_name = ship_now(scene, other(event.seat), event.target)
    changes = modifiers(scene.before.settings, ship, event.weapon, target)
    reasons = [f"{abs(n)} {'less' if n > 0 else 'more'} for {why}" for why, n in changes.items()]
    usual = weapon.profile.target_number
    needs = f"{event.needed} (usually {usual}, {listed(reasons)})" if reasons else event.needed
    faces = scene.use_last("attack")
    rolls = listed(list(map(str, faces))) + f", keeping the {max(faces)}" * (len(faces) > 1)
    result = "a hit" if event.hit else "a miss"
    if event.hit and not isinstance(_next(scene), ev.Damaged):
        result = "a hit on a system, for a critical instead of damage"
    return (
        f"{name} fires its {weapon_name(ship, event.weapon)} at {target_name} at range "
        f"{ship.at.distance(target.at)}, needs {needs}, rolls {rolls}: {result}."
    )


def damaged(event: ev.Damaged, scene: Scene[View]) -> str:
    ship, name = ship_now(scene, event.seat, event.ship)
    cause, left = scene.earlier[-1], max(0, ship.hull - event.hull_lost)
    hull = f"{ship.hull - left} hull ({left} of {ship.design.hull} left)"
    if not left:
        hull = f"its last {ship.hull} hull"
    if event.quadrant is None:
        assert isinstance(cause, ev.WeaponSet), "a discharge follows the loss of its charge"
        return (
            f"The hit sets off the charged {weapon_name(ship, cause.weapon)} aboard {name}, for "
            f"{event.hull_lost} damage: it loses {hull}."
        )
    kind, damage, piercing, notes = _blow(scene, cause, ship)
    if rear := added_by(scene.before.settings, event.quadrant):
        damage += rear
        notes.append(f"The rear is vulnerable, which adds {rear}.")
    hit, shield = impact(ship, event.quadrant, kind, damage, piercing), ship.shields[event.quadrant]
    losses = []
    if event.shield_lost:
        losses.append(f"{event.shield_lost} shield ({shield - event.shield_lost} left)")
    if left < ship.hull:
        losses.append(hull)
    if shield and kind == "railgun":
        notes.append(f"A Railgun always puts {tables.RAILGUN_BLEED} past the shield.")
    if shield and kind == "plasma":
        notes.append(f"Each point of plasma strips {tables.PLASMA_STRIPS} shield.")
    if hit.overshot:
        notes.append(f"Armor-Piercing wastes {hit.overshot} on a bare light hull.")
    if hit.stopped_by_armor:
        notes.append(f"Armor stops {hit.stopped_by_armor}.")
    result = f"it loses {listed(losses)}" if losses else "it loses nothing"
    if not ship.hull and not losses:
        result = "it already has no hull left"
    return " ".join(
        (f"{name} takes {damage} damage on its {event.quadrant} quadrant: {result}.", *notes)
    )


def _blow(
    scene: Scene[View], cause: Struct, target: Ship
) -> tuple[WeaponKind, int, bool, list[str]]:
    """The kind of weapon, its damage, whether it pierces, and what changed that damage."""
    if isinstance(cause, ev.TorpedoGone):
        torpedo = _torpedo(scene, cause.id)
        return "torpedo", torpedo.damage, torpedo.piercing, []
    assert isinstance(cause, ev.ShotFired), "damage follows a torpedo or a shot"
    seen, ship, notes = scene.before, _firer(scene, cause), []
    weapon = ship.weapons[cause.weapon - 1]
    volley = [
        each
        for each in scene.events
        if isinstance(each, ev.ShotFired)
        and (each.seat, each.ship, each.weapon) == (cause.seat, cause.ship, cause.weapon)
    ]
    whole = solution(seen.settings, seen.round, ship, cause.weapon, target).damage
    if weapon.is_charged(seen.round):
        notes.append(f"The charge multiplied the damage by {tables.CHARGE_FACTOR}.")
    if "long range" in modifiers(seen.settings, ship, cause.weapon, target):
        notes.append(f"Long range took {tables.LONG_RANGE_DAMAGE_LOSS} off the damage.")
    if len(volley) > 1:
        notes.append(f"The fire was split among {len(volley)} ships.")
    share = share_of(whole, len(volley) - 1, is_main=cause is volley[0])
    return weapon.mount.kind, share, "armor_piercing" in weapon.mount.traits, notes


def critical_rolled(roll: DiceRolled, scene: Scene[View]) -> Line:
    shot = next(each for each in reversed(scene.earlier) if isinstance(each, ev.ShotFired))
    (face,), (target, name) = scene.use(roll), ship_now(scene, other(shot.seat), shot.target)
    system = tables.CRITICALS[face - 1]
    lands = any(
        isinstance(each, ev.CriticalSuffered)
        and (each.seat, each.ship, each.critical.system) == (*target.key, system)
        for each in scene.later
    )
    when = "at the end of the phase" if lands else "but that system can be damaged no further"
    combat = takewhile(lambda each: not isinstance(each, ev.NextUp), scene.later)
    if ev.ShipLost(*target.key, "destroyed") in combat:
        when = "but the ship does not survive the phase"
    return Line(
        f"A {tables.CRITICAL_FACE} that damages the hull is a critical. The roll against {name} "
        f"is {face}: {CRITICAL_NAMES[system]}, {when}.",
        "criticals",
        minor=True,
    )


def critical_suffered(event: ev.CriticalSuffered, scene: Scene[View]) -> str:
    (ship, name), critical = ship_now(scene, event.seat, event.ship), event.critical
    picked = "".join(
        f" A roll of {scene.use(roll)[0]} picked it from {roll.die} working primary weapons."
        for roll in scene.rolls("weapon offline")
    )
    return (
        f"{name} suffers a critical, {CRITICAL_NAMES[critical.system]}: until it is repaired, "
        f"{wording.critical_effect(ship, critical)}.{picked}"
    )


def repair_rolled(roll: DiceRolled, scene: Scene[View]) -> Line:
    """Each ship that has a critical rolls once, in the order of their numbers."""
    state = board_now(scene)
    mended = {(e.seat, e.ship) for e in scene.earlier if isinstance(e, ev.CriticalRepaired)}
    rollers = [ship for ship in state.ships.values() if ship.criticals or ship.key in mended]
    ship = rollers[len(_rolls(scene.earlier, "repair"))]
    (face,), needed, critical = scene.use(roll), state.settings.repair_on, ship.criticals[0]
    what: str = critical.system
    if critical.weapon:
        what = f"offline {weapon_name(ship, critical.weapon)}"
    return Line(
        f"{pointed(scene, ship)} tries to repair its {what}, needs {needed}, rolls {face}: "
        f"{'repaired' if face >= needed else 'not repaired'}.",
        "criticals",
        minor=face < needed,
    )


def _torpedo(scene: Scene[View], number: int) -> Torpedo:
    """As it last was, even if it has just gone."""
    flown = (each.torpedo for each in reversed(scene.earlier) if isinstance(each, ev.TorpedoFlew))
    return next(each for each in (*flown, *scene.before.torpedoes) if each.id == number)


def _torpedo_name(scene: Scene[View], torpedo: Torpedo) -> str:
    """One that is launched and gone within a record is in no picture."""
    name = wording.torpedo_name(torpedo.id)
    if any(each.id == torpedo.id for each in (*scene.before.torpedoes, *scene.after.torpedoes)):
        scene.thing(wording.torpedo_key(torpedo.id), name)
    return f"{scene.of(torpedo.seat)} {name}"


def torpedo_flew(event: ev.TorpedoFlew, scene: Scene[View]) -> Line:
    torpedo = event.torpedo
    name = _torpedo_name(scene, torpedo)
    if torpedo.fuel < tables.TORPEDO_FUEL:
        left = counted(torpedo.fuel, "flight")
        return Line(f"{name} flies to {torpedo.at}, with {left} left.", minor=True)
    return Line(
        f"{name} is launched at {torpedo.at}, at speed {torpedo.speed}. It does {torpedo.damage} "
        "damage if it reaches a ship."
    )


def interception_rolled(roll: DiceRolled, scene: Scene[View]) -> Line:
    """The roll is for the torpedo whose flight is told next, by the next array on its way."""
    of_a_flight = ev.TorpedoFlew | ev.TorpedoGone
    end = next(each for each in scene.later if isinstance(each, of_a_flight))
    torpedo = _torpedo(scene, end.torpedo.id if isinstance(end, ev.TorpedoFlew) else end.id)
    since = list(takewhile(lambda each: not isinstance(each, of_a_flight), scene.earlier[::-1]))
    way = flight(torpedo, board_now(scene).fleet(other(torpedo.seat)))
    ship, number = [each for _, guards in way for each in guards][
        len(_rolls(since, "interception"))
    ]
    (face,) = scene.use(roll)
    return Line(
        f"{pointed(scene, ship)} fires its {weapon_name(ship, number)} at "
        f"{_torpedo_name(scene, torpedo)}, needs {tables.INTERCEPT_ON}, rolls {face}: "
        f"{'a hit' if face >= tables.INTERCEPT_ON else 'a miss'}.",
        "torpedoes",
    )


def torpedo_gone(event: ev.TorpedoGone, scene: Scene[View]) -> Line:
    name = _torpedo_name(scene, _torpedo(scene, event.id))
    if isinstance(hit := _next(scene), ev.Damaged):
        return Line(f"{name} hits {ship_now(scene, hit.seat, hit.ship)[1]} at {event.at}.")
    if event.cause == "intercepted":
        return Line(f"{name} is shot down at {event.at}.")
    return Line(f"{name} runs out of fuel at {event.at}.", minor=True)

"""Warnings of orders that are legal, but probably unmeant."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from domain.campaign.text import counted, listed
from domain.campaign.types import Seat
from domain.games.vector import actions as act
from domain.games.vector import fleets, tables
from domain.games.vector.aiming import lock
from domain.games.vector.movement import Helm
from domain.games.vector.rounds import cooled
from domain.games.vector.state import Ship
from projections.explanations.types import Caution
from projections.games.vector.legal import WeaponChoice, courses, weapon_choices
from projections.games.vector.view import View
from projections.games.vector.wording import (
    gun,
    hull_title,
    name,
    torpedo_name,
    weapon_name,
    weapons_are_free,
)


def of_fleet(seen: View, seat: Seat, action: act.BuildFleet, spent: int) -> Iterator[Caution]:
    settings = seen.settings
    dearest_of_the_cheapest = max(
        min((w.points for w in settings.weapons if (w.kind == "point_defence") == each), default=0)
        for each in (False, True)
    )
    is_affordable = dearest_of_the_cheapest <= max(0, settings.budget - spent)
    for number, plan in fleets.known_ships(settings, action).items():
        ship, at = fleets.launch(settings, seat, number, plan), f"ships/{number - 1}"
        rooms = fleets.hardpoints(ship.design, plan.weapons)
        spare = [counted(room - n, f"more {what}") for what, n, room in rooms if n < room]
        if spare and (is_affordable or weapons_are_free(settings)):
            price = "weapons are free" if weapons_are_free(settings) else "you can afford one"
            detail = f"{name(ship)} has room for {listed(spare)}, and {price}."
            yield Caution("empty_hardpoint", detail, at)
        if any(each.kind == "torpedo" and "tracking" in each.traits for each in plan.weapons):
            detail = f"Tracking does nothing for {name(ship)}'s torpedoes, which roll no dice."
            yield Caution("idle_trait", detail, at)
    left, cheapest = settings.budget - spent, min(settings.hulls, key=settings.armed_price)
    if (
        not settings.fleets
        and settings.armed_price(cheapest) <= left
        and len(action.ships) < act.MOST_SHIPS
    ):
        detail = (
            f"You leave {counted(left, 'point')} unspent, enough for another "
            f"{hull_title(cheapest.name)} hull. Points are worth nothing later."
        )
        yield Caution("unspent_points", detail, "ships")


def of_move(seen: View, ship: Ship, helm: Helm) -> Iterator[Caution]:
    at, field = ship.at + helm.velocity, "manoeuvres" if helm.spent else "ship"
    if not seen.settings.on_map(at):
        last = sum(each.seat == ship.seat for each in seen.ships) == 1
        detail = f"This takes {name(ship)} off the map, and it is lost."
        yield Caution(
            "leaves_the_map", detail + " It is your last ship, so you lose." * last, field
        )
        return
    after = replace(ship, at=at, heading=helm.heading, velocity=helm.velocity, pivots=helm.pivots)
    venting = list(_forced_vent(seen, ship, helm.heat(ship), field))
    yield from venting
    if not venting and _cannot_stop(seen, after):
        detail = (
            f"At this speed {name(ship)} cannot steer clear of the map's edge next round. "
            "It will be lost, unless it vents."
        )
        yield Caution("cannot_stop", detail, field)
    locked = [
        weapon_name(ship, number)
        for number, weapon in enumerate(ship.weapons, start=1)
        if weapon.mount.kind == "railgun" and lock(after, number) and not ship.is_offline(number)
    ]
    if locked:
        detail = (
            f"After {helm.pivots} pivots, {name(ship)}'s {listed(locked)} cannot fire this round."
        )
        yield Caution("railgun_locked", detail, field)
    for torpedo in seen.torpedoes:
        if torpedo.seat != ship.seat and torpedo.at == at:
            detail = (
                f"{name(ship)} ends on the enemy's {torpedo_name(torpedo.id)}, which hits it in "
                "the End Phase unless it is shot down."
            )
            yield Caution("meets_torpedo", detail, field)


def _cannot_stop(seen: View, ship: Ship) -> bool:
    if seen.round == seen.settings.round_limit or seen.settings.on_map(ship.at + ship.velocity):
        return False
    return all(course.leaves_the_map for course in courses(seen, ship))


def forces_vent(seen: View, ship: Ship, added: int) -> bool:
    """Whether this much more Heat would cost the ship its next move."""
    if not added or seen.round == seen.settings.round_limit:
        return False
    heat = min(tables.CRITICAL_HEAT, ship.heat + added)
    leak = tables.LEAK_HEAT if ship.suffers("reactor") else 0
    return cooled(seen.settings, heat) + leak >= tables.CRITICAL_HEAT


def _forced_vent(seen: View, ship: Ship, added: int, at: str) -> Iterator[Caution]:
    if forces_vent(seen, ship, added):
        heat = min(tables.CRITICAL_HEAT, ship.heat + added)
        unless = "Unless its Reactor Leak is repaired, it" if heat < tables.CRITICAL_HEAT else "It"
        detail = (
            f"{name(ship)} reaches Heat {heat}. {unless} must vent next round: it stops dead, "
            "and cannot move or pivot."
        )
        yield Caution("forced_vent", detail, at)


def of_fire(seen: View, action: act.Fire, heat: Mapping[int, int]) -> Iterator[Caution]:
    """`heat` is what the orders add to each ship."""
    places = {(order.ship, order.weapon): n for n, order in enumerate(action.orders)}
    choices = list(weapon_choices(seen))
    for ship in (each for each in seen.ships if each.seat == seen.you):
        own = [n for (number, _), n in places.items() if number == ship.number]
        if own:
            yield from _forced_vent(seen, ship, heat.get(ship.number, 0), f"orders/{own[-1]}")
        idle = []
        for choice in (each for each in choices if each.ship == ship.number):
            place = places.get((choice.ship, choice.weapon))
            if place is not None:
                yield from _of_order(seen, ship, choice, action.orders[place], f"orders/{place}")
            elif use := _use_for(seen, ship, choice, heat.get(ship.number, 0)):
                idle.append(f"its {weapon_name(ship, choice.weapon)} {use}")
        if idle and own:
            yield Caution("unused_weapon", f"{name(ship)} leaves a weapon unused: {listed(idle)}.")
        elif idle:
            yield Caution("unused_ship", f"{name(ship)} has no orders, though {listed(idle)}.")


def _use_for(seen: View, ship: Ship, choice: WeaponChoice, heat: int) -> str | None:
    """A shot that would force a vent is well left unfired."""
    is_too_hot = choice.heat and forces_vent(seen, ship, heat + choice.heat)
    if not is_too_hot and any(shot.hit_chance != 0 for shot in choice.shots):
        charged = ship.weapons[choice.weapon - 1].is_charged(seen.round)
        return "has a target" + " and a charge that lapses after this round" * charged
    if choice.can_overwatch and any(torpedo.seat != seen.you for torpedo in seen.torpedoes):
        return "could be on Overwatch against the enemy's torpedoes"
    return None


def _of_order(
    seen: View, ship: Ship, choice: WeaponChoice, order: act.FireOrder, at: str
) -> Iterator[Caution]:
    weapon = gun(ship, choice.weapon)
    if isinstance(order, act.Shoot):
        for shot in choice.shots:
            if shot.target == order.target and shot.hit_chance == 0:
                detail = f"{weapon} needs {shot.needed} on a d{tables.DIE}, so it cannot hit."
                yield Caution("cannot_hit", detail, at)
    elif isinstance(order, act.Charge) and choice.can_charge:
        if seen.round == seen.settings.round_limit:
            detail = f"This is the last round, so {weapon} will never fire its charge."
            yield Caution("wasted_charge", detail, at)
        elif ship.weapons[choice.weapon - 1].is_charged(seen.round) and choice.shots:
            detail = f"{weapon} is already charged and has a target. Charges do not add up."
            yield Caution("wasted_charge", detail, at)

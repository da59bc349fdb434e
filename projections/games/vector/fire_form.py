"""The form for fire orders: each order that a weapon can be given now, with its chances."""

from collections.abc import Iterator, Sequence

from domain.games.vector import actions as act
from domain.games.vector import tables
from domain.games.vector.state import Ship
from projections.explanations import forms
from projections.explanations.forms import Choice, Schema
from projections.games.vector import wording
from projections.games.vector.descriptions import OVERWATCH, charging, odds
from projections.games.vector.legal import WeaponChoice
from projections.games.vector.view import View
from projections.games.vector.wording import gun, key, name
from projections.narrative.phrases import capital


def orders_field(seen: View, choices: Sequence[WeaponChoice]) -> Schema:
    own = {ship.number: ship for ship in seen.ships if ship.seat == seen.you}
    by_weapon = [list(_orders(seen, own[choice.ship], choice)) for choice in choices]
    orders = [order for each in by_weapon for order in each]
    return forms.many(
        "Orders",
        forms.either("Order", orders) if orders else None,
        sum(map(bool, by_weapon)),
        "At most one for each weapon. Shots land in this order. A weapon with no order holds fire.",
        distinct=True,
    )


def _orders(seen: View, ship: Ship, choice: WeaponChoice) -> Iterator[Schema]:
    weapon, thing = gun(ship, choice.weapon), {"x-thing": key(ship)}
    if choice.shots:
        yield _shoot(seen, ship, choice)
    if choice.can_overwatch:
        order = act.Overwatch(choice.ship, choice.weapon)
        yield forms.fixed(f"Put {weapon} on Overwatch", order, OVERWATCH) | thing
    if choice.can_charge:
        charge, about = act.Charge(choice.ship, choice.weapon), charging(ship, choice.weapon)
        yield forms.fixed(f"Charge {weapon}", charge, about) | thing


def _shoot(seen: View, ship: Ship, choice: WeaponChoice) -> Schema:
    weapon = ship.weapons[choice.weapon - 1]
    enemies = {each.number: each for each in seen.ships if each.seat != ship.seat}
    targets = [
        Choice(shot.target, name(enemy), f"{capital(odds(shot, enemy, shot.damage))}.", key(enemy))
        for shot in choice.shots
        for enemy in [enemies[shot.target]]
    ]
    fields = {
        "type": forms.fixed("Order", "shoot"),
        "ship": forms.fixed("Ship", choice.ship),
        "weapon": forms.fixed("Weapon", choice.weapon),
        "target": forms.choice("Target", targets),
        "also": forms.fixed("Further targets", ()),
        "subsystem": forms.fixed("Aim at", None),
    }
    if weapon.mount.kind == "point_defence":
        light = [
            Choice(enemy.number, name(enemy), thing=key(enemy))
            for shot in choice.shots
            if (enemy := enemies[shot.target]).design.light
        ]
        further = min(len(light), choice.shots[0].damage // tables.STRAFE_DAMAGE) - 1
        if further > 0:
            about = f"Each light hull has its own roll, for {tables.STRAFE_DAMAGE} of the damage."
            item = forms.choice("Target", light)
            fields["also"] = forms.many("Further targets", item, further, about, distinct=True)
        if "tracking" not in weapon.mount.traits:
            fields["subsystem"] = _systems()
    about = f"It makes {choice.heat} Heat, and the ship is at Heat {ship.heat}."
    if weapon.is_charged(seen.round):
        about += " It is charged for this round only, which the damage shown includes."
    return forms.group(f"Fire {gun(ship, choice.weapon)}", fields, about, thing=key(ship))


def _systems() -> Schema:
    systems = (
        Choice(system, capital(system), f"{critical}: {wording.CRITICAL_EFFECTS[system]}.")
        for system, critical in wording.CRITICAL_NAMES.items()
    )
    about = "Where the shield is down, a hit on a system causes its critical instead of damage."
    return forms.choice("Aim at", [Choice(None, "The ship itself"), *systems], about)

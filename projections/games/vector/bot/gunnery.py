"""Fire orders, and what a side's fire can be expected to do."""

from collections.abc import Iterator
from random import Random
from typing import Final, NamedTuple

from domain.campaign.text import listed
from domain.campaign.types import Seat
from domain.games.vector import actions as act
from domain.games.vector import tables
from domain.games.vector.aiming import hindrance, solution
from domain.games.vector.damage import added_by
from domain.games.vector.names import ship_name
from domain.games.vector.state import Engagement, Ship, Weapon, other
from domain.games.vector.weapons import attack_dice
from domain.geometry.bearings import Quadrant, quadrant
from projections.bots.advice import Advice
from projections.games.vector.legal import hit_chance

TORPEDO_CHANCE: Final = 0.4
"""Most are shot down."""
TORPEDO_REACH: Final = 7
SHIELD_WORTH: Final = 0.3
"""Of a point of hull."""
WASTED_WORTH: Final = 0.35
"""Of a hit on a ship that the other shots should have destroyed. They may miss."""


def torpedo_chance(distance: int) -> float:
    return TORPEDO_CHANCE / (1 if distance <= TORPEDO_REACH else 3)


def worth(ship: Ship) -> float:
    """Of each point of its hull: a ship that is nearly gone still has all its weapons."""
    return ship.design.points * (0.5 / ship.design.hull + 0.5 / ship.hull)


class Shot(NamedTuple):
    target: Ship
    side: Quadrant
    stripped: float
    through: float
    """To the hull, on average."""


class Volley:
    """One side's shots, chosen one by one, each allowing for the damage of those before it."""

    def __init__(self, state: Engagement, seat: Seat, careless: Random | None = None) -> None:
        self.state, self.enemies, self._careless = state, state.fleet(other(seat)), careless
        self.hull_lost = dict.fromkeys((each.number for each in self.enemies), 0.0)
        self._stripped: dict[tuple[int, Quadrant], float] = {}
        self.harm, self.held = 0.0, list[Ship]()
        self.orders = [order for ship in state.fleet(seat) for order in self._orders(ship)]

    def _shots(self, ship: Ship, number: int, weapon: Weapon) -> Iterator[Shot]:
        settings, kind, made = self.state.settings, weapon.mount.kind, weapon.profile
        for enemy in self.enemies:
            distance = ship.at.distance(enemy.at)
            if distance > made.long or hindrance(settings, ship, number, enemy.at):
                continue
            needed, damage = solution(settings, self.state.round, ship, number, enemy)
            if needed is None:
                chance = torpedo_chance(distance)
            else:
                chance = hit_chance(needed, attack_dice(weapon.mount))
            side = quadrant(enemy.heading, ship.at - enemy.at)
            damage += added_by(settings, side)
            shield = enemy.shields[side] - self._stripped.get((enemy.number, side), 0)
            strips = tables.PLASMA_STRIPS if kind == "plasma" else 1
            absorbed = min(damage - tables.RAILGUN_BLEED * (kind == "railgun"), shield / strips)
            through = max(min(1, damage - absorbed), damage - absorbed - enemy.design.armor)
            if chance:
                yield Shot(enemy, side, chance * absorbed * strips, chance * through)

    def _value(self, shot: Shot) -> float:
        left = max(0, shot.target.hull - self.hull_lost[shot.target.number])
        useful = min(left, shot.through)
        gain = useful + WASTED_WORTH * (shot.through - useful) + SHIELD_WORTH * shot.stripped
        return gain * worth(shot.target)

    def _orders(self, ship: Ship) -> Iterator[act.FireOrder]:
        heat, last_round = ship.heat, self.state.settings.round_limit
        weapons = [(n, w) for n, w in enumerate(ship.weapons, start=1) if not ship.is_offline(n)]
        for number, weapon in sorted(weapons, key=lambda each: each[1].mount.kind != "plasma"):
            shots, is_array = list(self._shots(ship, number, weapon)), _is_array(weapon)
            if is_array and (not shots or self._fears_torpedoes(ship)):
                yield act.Overwatch(ship.number, number)
            elif not shots:
                if "capacitor" in weapon.mount.traits and self._is_safe(ship):
                    yield act.Charge(ship.number, number)
            elif (
                heat < tables.CRITICAL_HEAT <= heat + weapon.profile.heat
                and self.state.round != last_round
            ):
                self.held.append(ship)
            else:
                heat += weapon.profile.heat
                yield self._shoot(ship, number, weapon, shots)

    def _shoot(self, ship: Ship, number: int, weapon: Weapon, shots: list[Shot]) -> act.Shoot:
        shot = self._careless.choice(shots) if self._careless else max(shots, key=self._value)
        target, key = shot.target, (shot.target.number, shot.side)
        self.harm += self._value(shot)
        self.hull_lost[target.number] += shot.through
        self._stripped[key] = self._stripped.get(key, 0) + shot.stripped
        disables = (
            _is_array(weapon)
            and "tracking" not in weapon.mount.traits
            and not (target.shields[shot.side] or target.design.light)
        )
        return act.Shoot(
            ship.number, number, target.number, subsystem="weapons" if disables else None
        )

    def _fears_torpedoes(self, ship: Ship) -> bool:
        return any(each.seat != ship.seat for each in self.state.torpedoes.values()) or any(
            weapon.mount.kind == "torpedo" for each in self.enemies for weapon in each.weapons
        )

    def _is_safe(self, ship: Ship) -> bool:
        """A hit on the hull would set a charge off inside it."""
        return not any(
            ship.at.distance(each.at) <= weapon.profile.medium
            and not hindrance(self.state.settings, each, number, ship.at)
            for each in self.enemies
            for number, weapon in enumerate(each.weapons, start=1)
        )


def _is_array(weapon: Weapon) -> bool:
    return weapon.mount.kind == "point_defence"


def fire(state: Engagement, seat: Seat, careless: Random | None = None) -> Advice[act.Fire]:
    """With `careless`, each weapon takes any target that it has."""
    volley = Volley(state, seat, careless)
    shots = {order.target for order in volley.orders if isinstance(order, act.Shoot)}
    if targets := [ship_name(each) for each in volley.enemies if each.number in shots]:
        why = f"Your weapons can do the most damage to the enemy's {listed(targets)}"
    elif any(isinstance(order, act.Charge) for order in volley.orders):
        why = "With no shot to take, Capacitors can charge for the next round"
    else:
        why = "There is no shot to take, so any point defence watches for torpedoes"
    if volley.held:
        why += f", and {ship_name(volley.held[0])} holds a weapon back so as not to vent"
    return Advice(act.Fire(tuple(volley.orders)), f"{why}.")

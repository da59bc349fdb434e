"""How the house fights: for NPC fleets, for a side that passes, and for the bot."""

from collections import Counter
from collections.abc import Sequence

from domain.games.builder import actions as act
from domain.games.builder import aiming, tables
from domain.games.builder.parts import EcmMode, Target
from domain.games.builder.state import Battle, Role, Side, Unit, Wing, other
from domain.games.builder.tables import Gun

CRIPPLED = 4
"""A ship with less than this fraction of its hull left runs."""
SHIELD_WORTH = 0.25


def default_ecm(systems: int) -> tuple[EcmMode, ...]:
    return tuple("jam" if n else "screen" for n in range(systems))


def _harm(gun: Gun, offense: int, enemy: Side, target: Target) -> float:
    """Roughly, the hull that one shot can be expected to take."""
    chance = max(0, 101 - aiming.dc(gun, enemy, target)) / 100
    edge = offense + aiming.total(aiming.protection(gun, enemy, target))
    if aiming.shield_against(gun, enemy, target):
        worth_it = edge + gun.die * gun.dice > 0
        return chance * SHIELD_WORTH * (offense + gun.die * gun.dice / 2) * worth_it
    faces = range(1, gun.die + 1) if gun.dice else [0]
    return chance * sum(max(0, face * gun.dice + edge) for face in faces) / len(faces)


class Gunlayer:
    """Picks targets one after another, and spreads fire once a target should be dead."""

    def __init__(self, battle: Battle, role: Role) -> None:
        self.enemy = battle.sides[other(role)]
        self._expected: Counter[int] = Counter()

    def _only(self, unit: Unit) -> Side:
        return Side((unit,), evades_damage=self.enemy.evades_damage)

    def _best(self, harms: Sequence[tuple[Unit, float]]) -> Target | None:
        def merit(each: tuple[Unit, float]) -> float:
            ship, harm = each[0].ship, each[1]
            doomed = self._expected[ship.id] >= 2 * ship.hp
            return harm / ship.hp / (4 if ship.hull.civilian else 1) / (10 if doomed else 1)

        unit, harm = max(harms, key=merit, default=(None, 0.0))
        if unit is None or not harm:
            return None
        self._expected[unit.ship.id] += round(harm)
        return Target(unit.ship.id)

    def for_ship(self, unit: Unit, *, flanked: bool = False) -> Target | None:
        guns, harms = Counter(unit.ship.guns), []
        for each in self.enemy.engaged if guns else ():
            target, alone = Target(each.ship.id), self._only(each)
            offense = (
                2 * unit.stats.offense if flanked else aiming.total(aiming.offense(unit, target))
            )
            harms.append(
                (each, sum(n * _harm(gun, offense, alone, target) for gun, n in guns.items()))
            )
        return self._best(harms)

    def for_wing(self, wing: Wing) -> Target | None:
        craft = tables.CRAFT[wing.kind]
        rivals = sorted(self.enemy.flying(), key=lambda each: each[1].kind != "bomber")
        if wing.kind == "fighter" and rivals:
            return rivals[0][0]
        harms = []
        for each in self.enemy.engaged:
            target, alone = Target(each.ship.id), self._only(each)
            if aiming.can_strike(wing, alone, target):
                harms.append(
                    (each, wing.craft * _harm(craft.gun, craft.stats.offense, alone, target))
                )
        return self._best(harms)


def house_command(battle: Battle, role: Role, *, can_retreat: bool) -> act.Command:
    """Fire if that can hurt, flank if that would let it, and otherwise get away."""
    layer, orders = Gunlayer(battle, role), list[act.ShipOrder]()
    for unit in battle.sides[role].engaged:
        ship, ships = unit.ship, (unit.ship.id,)
        if can_retreat and ship.hp * CRIPPLED < ship.hull.hp:
            orders.append(act.Retreat(ships))
        elif target := layer.for_ship(unit):
            orders.append(act.Fire(ships, (target,)))
        elif target := layer.for_ship(unit, flanked=True):
            orders.append(act.Flank(target, ships))
        elif any(wing.craft and layer.for_wing(wing) for wing in ship.wings):
            orders += [] if unit.in_formation else [act.FormUp(ships)]
        elif can_retreat:
            orders.append(act.Retreat(ships))
    return act.Command(tuple(orders))

"""Attacking and bombarding."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from domain.campaign.errors import player
from domain.games.lightyear import actions as act
from domain.games.lightyear import tables
from domain.games.lightyear.combat import may_attack
from projections.bots.advice import Advice
from projections.games.lightyear.bot.plan import WARSHIPS, Plan
from projections.games.lightyear.chart import Chart, OwnShip
from projections.games.lightyear.legal import shots
from projections.games.lightyear.view import Token

WARSHIP_HULL: Final = 10
INTRUDER_HULL: Final = 8


class Strike(NamedTuple):
    ship: OwnShip
    target: Token
    first: act.Move | act.Attack
    damage: int
    """The most that it could deal, with all the actions that are left."""

    @property
    def advice(self) -> Advice[act.Action]:
        ship, target = tables.ship_name(self.ship.id), tables.ship_name(self.target.id)
        why = (
            f"{ship} can deal up to {self.damage} damage in this turn to {target} of "
            f"{player(self.target.seat)}, which cannot fire back."
        )
        return Advice(self.first, why)


def within_reach(chart: Chart) -> list[Strike]:
    """Each armed ship's attack on each enemy that it is beside, or can move beside."""
    view, found = chart.view, []
    for ship in (each for each in chart.fleet if may_attack(view.settings, each.kind)):
        damage, actions = ship.sheet.ratings.damage, view.actions_left or 0
        for enemy in chart.enemies if damage else ():
            distance = enemy.cell.distance(ship.cell)
            if distance == 1:
                attack = act.Attack(ship.id, enemy.seat, enemy.id)
                found.append(Strike(ship, enemy, attack, damage * actions))
            elif distance <= ship.sheet.ratings.range + 1 and not ship.sheet.moved and actions > 1:
                cells = (c for c in chart.moves(ship, ship.cell) if c in chart.terrain)
                if cell := next((c for c in cells if c.distance(enemy.cell) == 1), None):
                    found.append(
                        Strike(ship, enemy, act.Move(ship.id, cell), damage * (actions - 1))
                    )
    return sorted(found, key=lambda each: (-each.damage, each.target.kind not in WARSHIPS))


def likely_hull(plan: Plan, enemy: Token) -> int:
    if enemy.sheet:
        return enemy.sheet.hull + enemy.sheet.shields
    if enemy.kind in WARSHIPS:
        return WARSHIP_HULL
    return INTRUDER_HULL if enemy in plan.intruders else tables.NEW_HULL


def strikes(plan: Plan) -> Iterator[Advice[act.Action]]:
    """A hull is a secret, so it closes in only where it should destroy the ship, at once or,
    if it can stand a reply, in its next turn."""
    for each in within_reach(plan.chart):
        is_beside = isinstance(each.first, act.Attack)
        is_hunter = plan.style.starts_fights and each.ship.kind in WARSHIPS
        hull, is_sturdy = likely_hull(plan, each.target), each.ship.sheet.hull >= WARSHIP_HULL
        is_worth_it = is_beside or each.damage * (2 if is_sturdy else 1) >= hull
        if is_worth_it and (is_hunter or each.target in plan.intruders):
            yield each.advice


def bombardment(plan: Plan) -> Iterator[Advice[act.Action]]:
    for ship in plan.ships("assault_ship"):
        for shot in shots(plan.chart, ship):
            if isinstance(shot, act.Bombard):
                why = "Once a planet's facilities are gone, one more hit takes its population."
                yield Advice(shot, why)

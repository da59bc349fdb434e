"""Checking a fleet's command, and giving each ship and wing its part of it."""

from domain.campaign.errors import naming_order, require
from domain.campaign.text import counted
from domain.games.builder import actions as act
from domain.games.builder import aiming
from domain.games.builder.errors import RuleError
from domain.games.builder.parts import Target
from domain.games.builder.state import Battle, Role, Side, other


def _name(target: Target) -> str:
    return f"wing {target.wing} of ship {target.ship}" if target.wing else f"ship {target.ship}"


def _require_target(enemy: Side, target: Target) -> None:
    require(enemy.has(target), RuleError.BAD_SHOT, f"The enemy has no {_name(target)} engaged.")


def ship_orders(
    battle: Battle, role: Role, command: act.Command, *, can_retreat: bool
) -> dict[int, act.ShipOrder]:
    side, enemy = battle.sides[role], battle.sides[other(role)]
    given: dict[int, act.ShipOrder] = {}
    for_the_rest = None
    for number, order in enumerate(command.orders, start=1):
        with naming_order(f"Order {number}"):
            _check_order(enemy, order, can_retreat)
            if order.ships is None:
                require(
                    for_the_rest is None,
                    RuleError.ORDERED_TWICE,
                    "Only one order can be for the rest.",
                )
                for_the_rest = order
            for ship in order.ships or ():
                require(
                    side.unit(ship), RuleError.UNKNOWN_SHIP, f"You have no ship {ship} engaged."
                )
                require(
                    ship not in given, RuleError.ORDERED_TWICE, f"Ship {ship} has an order already."
                )
                given[ship] = order
    rest = (unit.ship.id for unit in side.engaged if unit.ship.id not in given)
    return given | dict.fromkeys(rest, for_the_rest) if for_the_rest else given


def _check_order(enemy: Side, order: act.ShipOrder, can_retreat: bool) -> None:
    match order:
        case act.Fire():
            for target in order.targets:
                _require_target(enemy, target)
        case act.Flank():
            require(
                order.target.wing is None,
                RuleError.CANNOT_FLANK,
                "A strike wing cannot be flanked.",
            )
            _require_target(enemy, order.target)
        case act.Retreat():
            require(can_retreat, RuleError.NO_FUEL, "You have no fuel to retreat with.")


def sorties(battle: Battle, role: Role, command: act.Command) -> dict[Target, Target | None]:
    side, enemy = battle.sides[role], battle.sides[other(role)]
    given: dict[Target, Target | None] = {}
    for number, sortie in enumerate(command.sorties, start=1):
        with naming_order(f"Sortie {number}"):
            place = Target(sortie.ship, sortie.wing)
            wing = side.wing(place)
            require(wing, RuleError.UNKNOWN_SHIP, f"You have no {_name(place)} flying.")
            require(place not in given, RuleError.ORDERED_TWICE, "That wing has an order already.")
            if wing and sortie.target:
                _require_target(enemy, sortie.target)
                require(
                    aiming.can_strike(wing, enemy, sortie.target),
                    RuleError.BAD_SHOT,
                    f"Bombers have Mobility 10, and cannot catch {_name(sortie.target)} "
                    f"at {aiming.stats(enemy, sortie.target).mobility}.",
                )
            given[place] = sortie.target
    return given


def check_ecm(side: Side, command: act.Command) -> None:
    systems = aiming.ecm_systems(side)
    require(
        command.ecm is None or len(command.ecm) == systems,
        RuleError.UNKNOWN_SHIP,
        f"You have {counted(systems, 'ECM system')} engaged, so `ecm` needs that many modes.",
    )

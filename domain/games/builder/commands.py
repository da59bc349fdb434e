"""Checking a fleet's command, and giving each ship and wing its part of it."""

from domain.campaign.errors import Faults, Refusal, about, require
from domain.campaign.text import counted
from domain.games.builder import actions as act
from domain.games.builder import aiming, tables
from domain.games.builder.errors import RuleError
from domain.games.builder.parts import Target
from domain.games.builder.state import Battle, Role, Side, other


def label(side: Side, target: Target) -> str:
    """Such as `Frigate 3` or `bomber wing 2 of Carrier 4`, even if it has left the battle."""
    ship = next((unit.ship for unit in side.units if unit.ship.id == target.ship), None)
    name = ship.label if ship else f"ship {target.ship}"
    if not target.wing:
        return name
    wings = ship.wings[target.wing - 1 : target.wing] if ship else ()
    return f"{f'{wings[0].kind} ' if wings else ''}wing {target.wing} of {name}"


def checked(
    battle: Battle, role: Role, command: act.Command, *, can_retreat: bool
) -> tuple[dict[int, act.ShipOrder], dict[Target, Target | None]]:
    """Each ship's order, and the target of each wing that has been given one."""
    side, enemy = battle.sides[role], battle.sides[other(role)]
    with Faults() as faults:
        for index, order in enumerate(command.orders):
            name = f"Order {index + 1}" if len(command.orders) > 1 else ""
            with faults.about("orders", index, order=name):
                _check_order(enemy, order, can_retreat)
            with faults.about("orders", index, "ships", order=name):
                _check_ships(side, order, command.orders[:index])
        for index, sortie in enumerate(command.sorties):
            with faults.about("sorties", index, order=f"Sortie {index + 1}"):
                _check_sortie(side, enemy, sortie, command.sorties[:index])
        with faults.about("ecm"):
            _check_ecm(side, command)
    sorties = {Target(each.ship, each.wing): each.target for each in command.sorties}
    return ship_orders(side, command), sorties


def ship_orders(side: Side, command: act.Command) -> dict[int, act.ShipOrder]:
    given = {ship: order for order in command.orders for ship in order.ships or ()}
    for_the_rest = next((order for order in command.orders if order.ships is None), None)
    rest = (unit.ship.id for unit in side.engaged if unit.ship.id not in given)
    return given | dict.fromkeys(rest, for_the_rest) if for_the_rest else given


def _require_target(enemy: Side, target: Target) -> None:
    if not enemy.has(target):
        raise Refusal(
            RuleError.BAD_SHOT,
            f"The enemy has no {label(enemy, target)} engaged. Choose a target that is in the "
            "battle.",
        )


def _check_order(enemy: Side, order: act.ShipOrder, can_retreat: bool) -> None:
    match order:
        case act.Fire():
            with Faults() as faults:
                for index, target in enumerate(order.targets):
                    with faults.about("targets", index):
                        _require_target(enemy, target)
        case act.Flank():
            with about("target"):
                require(
                    order.target.wing is None,
                    RuleError.CANNOT_FLANK,
                    "A strike wing cannot be flanked. Flank a ship, or fire at the wing.",
                )
                _require_target(enemy, order.target)
        case act.Retreat():
            require(
                can_retreat,
                RuleError.NO_FUEL,
                "You have no fuel to retreat with. Your ships must stay and fight.",
            )


def _check_ships(side: Side, order: act.ShipOrder, earlier: tuple[act.ShipOrder, ...]) -> None:
    if order.ships is None:
        require(
            all(each.ships is not None for each in earlier),
            RuleError.ORDERED_TWICE,
            "Only one order can be for the rest of the fleet. Choose the ships for this one.",
        )
        return
    ordered = {ship for each in earlier for ship in each.ships or ()}
    with Faults() as faults:
        for index, ship in enumerate(order.ships):
            with faults.about(index):
                name = label(side, Target(ship))
                require(
                    side.unit(ship),
                    RuleError.UNKNOWN_SHIP,
                    f"You have no {name} engaged. Leave it out.",
                )
                require(
                    ship not in ordered,
                    RuleError.ORDERED_TWICE,
                    f"{name} has an order already. Give it only one.",
                )
                ordered.add(ship)


def _check_sortie(
    side: Side, enemy: Side, sortie: act.Sortie, earlier: tuple[act.Sortie, ...]
) -> None:
    place = Target(sortie.ship, sortie.wing)
    wing, name = side.wing(place), label(side, place)
    if wing is None:
        raise Refusal(
            RuleError.UNKNOWN_SHIP, f"You have no {name} flying. Leave it out.", at="wing"
        )
    require(
        all((each.ship, each.wing) != (sortie.ship, sortie.wing) for each in earlier),
        RuleError.ORDERED_TWICE,
        f"Your {name} has an order already. Give it only one.",
        at="wing",
    )
    if sortie.target:
        with about("target"):
            _require_target(enemy, sortie.target)
            require(
                aiming.can_strike(wing, enemy, sortie.target),
                RuleError.BAD_SHOT,
                f"Bombers have Mobility {tables.CRAFT['bomber'].stats.mobility}, and cannot catch "
                f"{label(enemy, sortie.target)} at {aiming.stats(enemy, sortie.target).mobility}. "
                "Choose a slower target.",
            )


def _check_ecm(side: Side, command: act.Command) -> None:
    systems = aiming.ecm_systems(side)
    require(
        command.ecm is None or len(command.ecm) == systems,
        RuleError.UNKNOWN_SHIP,
        f"You have {counted(systems, 'ECM system')} engaged. Give one mode for each, or leave "
        "them as they are.",
    )

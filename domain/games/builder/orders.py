"""Action dice, and checking a turn's orders against what the nation knows."""

from msgspec.structs import replace

from domain.campaign.errors import Refusal, naming_order, require
from domain.campaign.text import counted, listed
from domain.campaign.types import Seat
from domain.games.builder import actions as act
from domain.games.builder import tables, yards
from domain.games.builder.errors import RuleError
from domain.games.builder.parts import Goods
from domain.games.builder.ships import own_ship
from domain.games.builder.state import Exodus, Nation

MOST_DICE = 20


def action_dice(nation: Nation) -> int:
    dice = max(2, nation.count("colony") + 1) + nation.bonus("action_dice")
    return max(1, min(dice, MOST_DICE) - (nation.hold.water == 0))


def dice_for(task: act.Task) -> int:
    return task.dice if isinstance(task, act.Rolled) else 1


def founded(state: Exodus, seat: Seat) -> Nation:
    nation = state.nations.get(seat)
    if nation is None or nation.out or nation.sheet is None:
        raise Refusal(RuleError.UNKNOWN_SEAT, f"Seat {seat} has no nation in the game.")
    return nation


def check_orders(state: Exodus, nation: Nation, orders: act.Orders) -> None:
    for resource in tables.RESOURCES:
        require(
            orders.jettison[resource] <= nation.hold[resource],
            RuleError.BAD_TASK,
            f"You have only {nation.hold[resource]} {resource} to jettison.",
        )
    left = (nation.hold[resource] - orders.jettison[resource] for resource in tables.RESOURCES)
    nation = replace(nation, hold=Goods(*left))
    used, held = sum(map(dice_for, orders.tasks)), action_dice(nation)
    require(
        used <= held,
        RuleError.TOO_MANY_DICE,
        f"Those tasks take {counted(used, 'die roll')}, and you have {held} to spend.",
    )
    for number, task in enumerate(orders.tasks, start=1):
        with naming_order(f"Task {number}"):
            _check_task(state, nation, task)
    targets = [task.target for task in orders.tasks if isinstance(task, act.Raid)]
    require(
        len(set(targets)) == len(targets),
        RuleError.BAD_TASK,
        "Stack your dice to raid a target twice.",
    )
    for number in orders.restock:
        ship = own_ship(nation, number)
        require(ship.wings, RuleError.BAD_TASK, f"{ship.label} has no wings to restock.")
    yards.check_builds(state, nation, orders)


def _check_task(state: Exodus, nation: Nation, task: act.Task) -> None:
    if isinstance(task, act.Scout | act.Raid):
        require(nation.hold.fuel, RuleError.NO_FUEL, "You have no fuel.")
    match task:
        case act.Research():
            known = list(dict.fromkeys([*tables.CORE_STATS, *nation.projects]))
            require(
                task.project in known,
                RuleError.UNKNOWN_PROJECT,
                f"There is no project {task.project!r}. Choose {listed(known, 'or')}.",
            )
        case act.Raid():
            require(nation.warships, RuleError.NO_WARSHIP, "A raid needs a warship.")
            if isinstance(task.target, int):
                require(
                    task.target != nation.seat, RuleError.UNKNOWN_SEAT, "You cannot raid yourself."
                )
                founded(state, task.target)
            else:
                met = task.target in nation.contacts
                require(met, RuleError.UNKNOWN_FLEET, f"You know of no fleet {task.target!r}.")
        case act.Repair(ship=None):
            has_yard = yards.yards(state, nation.seat)
            require(
                has_yard, RuleError.BAD_TASK, "Without a Shipyard, name the one `ship` to repair."
            )
            hurt = any(ship.hp < ship.hull.hp for ship in nation.ships.values())
            require(hurt, RuleError.BAD_TASK, "None of your ships is damaged.")
        case act.Repair(ship=int(number)):
            ship = own_ship(nation, number)
            require(ship.hp < ship.hull.hp, RuleError.BAD_TASK, f"{ship.label} is not damaged.")
        case act.Train():
            ship = own_ship(nation, task.ship)
            require(
                can_train(nation, task),
                RuleError.BAD_TASK,
                f"{ship.label} has no untrained wing {task.wing}. Only battle teaches the rest.",
            )


def can_train(nation: Nation, task: act.Train) -> bool:
    ship = nation.ships.get(task.ship)
    wings = ship.wings[task.wing - 1 : task.wing] if ship else ()
    return any(wing.craft and wing.skill == "untrained" for wing in wings)

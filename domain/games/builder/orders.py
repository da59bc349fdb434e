"""Action dice, and checking a turn's orders against what the nation knows."""

from msgspec.structs import replace

from domain.campaign.errors import Faults, Refusal, about, player, require
from domain.campaign.text import listed
from domain.campaign.types import Seat
from domain.games.builder import actions as act
from domain.games.builder import raids, tables, yards
from domain.games.builder.errors import RuleError
from domain.games.builder.parts import Bonus, Goods
from domain.games.builder.settings import Settings
from domain.games.builder.ships import own_ship
from domain.games.builder.state import Exodus, Nation, Project

MOST_DICE = 20


def action_dice(nation: Nation) -> int:
    dice = max(tables.LEAST_ACTION_DICE, nation.count("colony") + 1) + nation.bonus("action_dice")
    return max(1, min(dice, MOST_DICE) - (nation.hold.water == 0))


def dice_for(task: act.Task) -> int:
    return task.dice if isinstance(task, act.Rolled) else 1


def dice_for_builds(settings: Settings, orders: act.Orders) -> int:
    return len(orders.builds) * settings.build_takes_a_die


def dice_used(settings: Settings, orders: act.Orders) -> int:
    return sum(map(dice_for, orders.tasks)) + dice_for_builds(settings, orders)


def projects_of(settings: Settings, nation: Nation) -> dict[str, Project]:
    """All that it can research, begun or not."""
    core = (Project(stat, 0, settings.research_needed) for stat in tables.CORE_STATS)
    technologies = (
        Project(each.name, 0, each.needed, Bonus(each.name, each.effect, each.amount))
        for each in settings.technologies
        if each.name not in nation.learned
    )
    return {each.name: each for each in (*core, *technologies)} | nation.projects


def founded(state: Exodus, seat: Seat) -> Nation:
    nation = state.nations.get(seat)
    if nation is None:
        wrong = "has no nation in the game. Choose a player who has one"
    elif nation.out:
        wrong = "is out of the game. Choose a player who is still in it"
    elif nation.sheet is None:
        wrong = "has not founded a nation yet. Wait for that, or choose another player"
    else:
        return nation
    raise Refusal(RuleError.UNKNOWN_SEAT, f"{player(seat)} {wrong}.")


def after_jettison(nation: Nation, jettison: Goods) -> Nation:
    left = (max(0, nation.hold[resource] - jettison[resource]) for resource in tables.RESOURCES)
    return replace(nation, hold=Goods(*left))


def check_orders(state: Exodus, nation: Nation, orders: act.Orders) -> None:
    with Faults() as faults:
        for resource in tables.RESOURCES:
            if orders.jettison[resource] > (held := nation.hold[resource]):
                with faults.about("jettison", resource):
                    raise Refusal(
                        RuleError.BAD_TASK,
                        f"You have only {held} {resource} to jettison. Lower the amount.",
                    )
        nation = after_jettison(nation, orders.jettison)
        with faults.about("tasks"):
            _check_dice(state.settings, nation, orders)
        for index, task in enumerate(orders.tasks):
            order = f"Task {index + 1}" if len(orders.tasks) > 1 else ""
            with faults.about("tasks", index, order=order):
                _check_task(state, nation, task)
        raided = [(n, t.target) for n, t in enumerate(orders.tasks) if isinstance(t, act.Raid)]
        for index, target in raided:
            with faults.about("tasks", index, "target", order=f"Task {index + 1}"):
                require(
                    not any(n < index and other == target for n, other in raided),
                    RuleError.BAD_TASK,
                    "You raid that fleet already. Stack your dice on the one raid instead.",
                )
                nations = [other for n, other in raided if n <= index and isinstance(other, int)]
                require(
                    not (state.settings.raid_rest and isinstance(target, int) and nations[1:]),
                    RuleError.RAID_TOO_SOON,
                    "You can raid only one nation in a turn. Stack your dice on that raid instead.",
                )
        for index, number in enumerate(orders.restock):
            with faults.about("restock", index):
                ship = own_ship(nation, number)
                require(
                    ship.wings,
                    RuleError.BAD_TASK,
                    f"{ship.label} has no wings to restock. Choose a ship that carries some.",
                )
        yards.check_builds(state, nation, orders)


def _check_dice(settings: Settings, nation: Nation, orders: act.Orders) -> None:
    what = "Those tasks and builds" if dice_for_builds(settings, orders) else "Those tasks"
    used, held = dice_used(settings, orders), action_dice(nation)
    dry = "" if nation.hold.water else ", with no water in the hold"
    require(
        used <= held,
        RuleError.TOO_MANY_DICE,
        f"{what} take {used} action dice, and you have {held}{dry}. "
        "Drop a task, or stack fewer dice.",
    )


def _check_task(state: Exodus, nation: Nation, task: act.Task) -> None:
    match task:
        case act.Scout():
            _require_fuel(nation, "scout")
        case act.Attempt():
            require(
                state.refereed,
                RuleError.NEEDS_REFEREE,
                "This campaign has no referee to rule on that. Choose one of the usual tasks.",
            )
        case act.Research():
            known = list(projects_of(state.settings, nation))
            require(
                task.project in known,
                RuleError.UNKNOWN_PROJECT,
                f"There is no project {task.project!r}. Choose {listed(known, 'or')}.",
                at="project",
            )
        case act.Raid():
            _check_raid(state, nation, task)
        case act.Repair():
            with about("ship"):
                _check_repair(state, nation, task)
        case act.Train():
            with about("ship"):
                ship = own_ship(nation, task.ship)
            require(
                can_train(nation, task),
                RuleError.BAD_TASK,
                f"{ship.label} has no untrained wing {task.wing}. Choose a wing of new pilots, "
                "since trained ones improve only in battle.",
                at="wing",
            )


def _require_fuel(nation: Nation, verb: str) -> None:
    require(
        nation.hold.fuel,
        RuleError.NO_FUEL,
        f"You have no fuel to {verb} with. Harvest some or trade for it, and {verb} next turn.",
    )


def _check_raid(state: Exodus, nation: Nation, task: act.Raid) -> None:
    with Faults() as faults:
        with faults.about():
            _require_fuel(nation, "raid")
        with faults.about():
            require(
                nation.warships,
                RuleError.NO_WARSHIP,
                "A raid needs a warship. Build one, or trade for one.",
            )
        with faults.about("target"):
            if isinstance(task.target, int):
                require(
                    task.target != nation.seat,
                    RuleError.UNKNOWN_SEAT,
                    "You cannot raid yourself. Choose another fleet.",
                )
                founded(state, task.target)
                raids.require_ready(state, nation)
            else:
                require(
                    task.target in nation.contacts,
                    RuleError.UNKNOWN_FLEET,
                    f"You know of no fleet {task.target!r}. Scout to find NPC fleets.",
                )


def _check_repair(state: Exodus, nation: Nation, task: act.Repair) -> None:
    if task.ship:
        ship = own_ship(nation, task.ship)
        require(
            ship.hp < ship.hull.hp,
            RuleError.BAD_TASK,
            f"{ship.label} is not damaged. Spend the die on something else.",
        )
        return
    require(
        yards.yards(state, nation.seat),
        RuleError.BAD_TASK,
        "Only a Shipyard mends a whole fleet at once. Choose the one ship to repair.",
    )
    require(
        any(ship.hp < ship.hull.hp for ship in nation.ships.values()),
        RuleError.BAD_TASK,
        "No ship of yours is damaged. Spend the die on something else.",
    )


def can_train(nation: Nation, task: act.Train) -> bool:
    ship = nation.ships.get(task.ship)
    wings = ship.wings[task.wing - 1 : task.wing] if ship else ()
    return any(wing.craft and wing.skill == "untrained" for wing in wings)

"""What a nation's action dice do."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.campaign.dice.rolls import Dice
from domain.games.builder import actions as act
from domain.games.builder import events as ev
from domain.games.builder import holds, npcs, tables, yards
from domain.games.builder.battle_events import BattleQueued
from domain.games.builder.evolve import then
from domain.games.builder.orders import action_dice, can_train, dice_for
from domain.games.builder.parts import Effect, Goods, Harvested
from domain.games.builder.state import Check, Deposit, Exodus, Modifier, Nation, Project, Site

HARVESTS: dict[Harvested, Effect] = {
    "water": "harvest_water",
    "fuel": "harvest_fuel",
    "metal": "harvest_metal",
}


def modifiers(nation: Nation, effect: Effect) -> tuple[Modifier, ...]:
    """A second ship of a kind, or a second site, adds nothing."""
    found = []
    if (kind := tables.ROLL_BONUSES.get(effect)) and nation.count(kind):
        found.append(Modifier(tables.HULLS[kind].name, tables.SHIP_BONUS))
    if any(HARVESTS[deposit.resource] == effect for deposit in nation.deposits):
        found.append(Modifier("Resource site", tables.DEPOSIT_BONUS))
    return (*found, *(Modifier(b.name, b.amount) for b in nation.bonuses if b.effect == effect))


def stacked(faces: Sequence[int], bonuses: tuple[Modifier, ...]) -> Check:
    """The highest die counts, unless any shows 1. Bonuses neither cure a 1 nor make a 100."""
    natural = 1 if 1 in faces else max(faces)
    total = natural + sum(each.amount for each in bonuses)
    total = min(tables.HIGHEST_TOTAL, max(tables.LOWEST_TOTAL, total))
    return Check(natural, bonuses, natural if natural in (1, 100) else total)


def effect_of(task: act.Rolled) -> Effect:
    if isinstance(task, act.Harvest):
        return HARVESTS[task.resource]
    return (
        "research"
        if isinstance(task, act.Research)
        else "scout"
        if isinstance(task, act.Scout)
        else "raid"
    )


def carry_out(state: Exodus, seat: int, orders: act.Orders, dice: Dice) -> Iterator[ev.Event]:
    left = action_dice(state.nations[seat])
    for task in orders.tasks:
        nation = state.nations[seat]
        cause = _setback(state, nation, task) if dice_for(task) <= left else "no_die"
        left -= dice_for(task)
        outcome = [ev.TaskFailed(seat, task, cause)] if cause else _task(state, nation, task, dice)
        state = yield from then(state, outcome)


def _setback(state: Exodus, nation: Nation, task: act.Task) -> ev.Setback | None:
    """A trade or a battle may have changed things since the orders were checked."""
    match task:
        case act.Scout() | act.Raid() if not nation.hold.fuel:
            return "no_fuel"
        case act.Raid() if not nation.warships:
            return "no_warship"
        case act.Raid(target=int(seat)):
            target = state.nations[seat]
            return "gone" if target.out else None if target.active else "held_back"
        case act.Raid() if task.target not in nation.contacts:
            return "gone"
        case act.Research() if task.project not in (*tables.CORE_STATS, *nation.projects):
            return "gone"
        case act.Train() if not can_train(nation, task):
            return "gone"
    return None


def _task(state: Exodus, nation: Nation, task: act.Task, dice: Dice) -> Iterator[ev.Event]:
    seat = nation.seat
    if isinstance(task, act.Repair):
        yield from yards.repair(nation, task, in_yard=yards.yards(state, seat) > 0)
        return
    if isinstance(task, act.Train):
        ship = nation.ships[task.ship]
        wings = list(ship.wings)
        wings[task.wing - 1] = replace(wings[task.wing - 1], skill="trained")
        yield ev.FleetChanged(seat, "trained", (replace(ship, wings=tuple(wings)),))
        return

    effect = effect_of(task)
    faces = dice.roll(100, effect.replace("_", " "), seat=seat, number=task.dice, seen_by=(seat,))
    check = stacked(faces, modifiers(nation, effect))
    band = tables.band_of(check.total)
    yield ev.TaskRolled(seat, task, check, band.name, band.value)
    match task:
        case act.Harvest():
            yield from _harvest(nation, task.resource, band.value)
        case act.Research():
            yield from _research(nation, task.project, band.value)
        case act.Scout():
            yield from _scout(state, nation, check.total, dice)
        case act.Raid():
            yield BattleQueued(seat, task.target, surprised=check.total >= tables.SURPRISE_FROM)


def harvest_yield(resource: Harvested, value: int) -> tuple[int, int]:
    """How much is gained, or if it is negative lost, and the exotics that come with it."""
    if resource != "metal":
        return value, 0
    amount = tables.METAL_YIELD * value
    return amount, max(0, amount // tables.METAL_AN_EXOTIC)


def _harvest(nation: Nation, resource: Harvested, value: int) -> Iterator[ev.Event]:
    amount, exotics = harvest_yield(resource, value)
    if amount < 0:
        yield from holds.lose(nation, Goods(**{str(resource): -amount}), "mishap")
    yield from holds.post("source:harvest", nation.account, resource, amount, "harvest")
    yield from holds.post("source:harvest", nation.account, "exotics", exotics, "harvest")
    if any(deposit.resource == resource for deposit in nation.deposits):
        yield _deposits(nation, resource, -1)


def _deposits(nation: Nation, resource: Harvested, change: int) -> ev.DepositsChanged:
    left = {deposit.resource: deposit.harvests_left for deposit in nation.deposits}
    left[resource] = left.get(resource, 0) + change
    return ev.DepositsChanged(nation.seat, tuple(Deposit(r, n) for r, n in left.items() if n))


def research_yield(nation: Nation, value: int) -> int:
    return max(0, value) if nation.count("science") else value


def _research(nation: Nation, name: str, value: int) -> Iterator[ev.Event]:
    project = nation.projects.get(name) or Project(name, 0, tables.RESEARCH_NEEDED)
    progress = min(project.needed, max(0, project.progress + research_yield(nation, value)))
    finished = progress == project.needed
    yield ev.ProjectChanged(nation.seat, replace(project, progress=progress), finished)
    if finished and project.reward:
        yield ev.BonusGranted(nation.seat, project.reward)
    for stat in tables.CORE_STATS:
        if finished and stat == name:
            yield ev.TechnologyGained(nation.seat, stat, "researched")


def _scout(state: Exodus, nation: Nation, total: int, dice: Dice) -> Iterator[ev.Event]:
    """Where a find would be no use, the scouts bring back the next best."""
    seat = nation.seat
    if total >= tables.SITE_FROM and all(site.value < total for site in nation.sites):
        yield ev.SiteFound(seat, Site(f"Haven {seat}-{len(nation.sites) + 1}", total))
    elif total >= tables.NPC_FROM and len(nation.contacts) < tables.MOST_CONTACTS:
        yield from npcs.convoy(state, seat, dice)
    elif total >= tables.DEPOSIT_FROM:
        (face,) = dice.roll(3, "resource site", seat=seat, seen_by=(seat,))
        yield _deposits(nation, list(HARVESTS)[face - 1], tables.DEPOSIT_HARVESTS)

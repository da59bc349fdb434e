"""What a nation's action dice do."""

from collections.abc import Iterator, Sequence

from msgspec import UNSET
from msgspec.structs import replace

from domain.campaign.dice.rolls import Dice
from domain.games.builder import actions as act
from domain.games.builder import events as ev
from domain.games.builder import holds, mishaps, npcs, raids, tables, yards
from domain.games.builder.battle_events import BattleQueued
from domain.games.builder.evolve import then
from domain.games.builder.orders import (
    action_dice,
    can_train,
    dice_for,
    dice_for_builds,
    projects_of,
)
from domain.games.builder.parts import Effect, Goods, Harvested
from domain.games.builder.settings import Settings
from domain.games.builder.state import Attempted, Check, Deposit, Exodus, Modifier, Nation, Site

HARVESTS: dict[Harvested, Effect] = {
    "water": "harvest_water",
    "fuel": "harvest_fuel",
    "metal": "harvest_metal",
}


def modifiers(settings: Settings, nation: Nation, effect: Effect | None) -> tuple[Modifier, ...]:
    """A second ship of a kind, or a second site, adds nothing."""
    found = []
    if effect and (kind := tables.ROLL_BONUSES.get(effect)) and nation.count(kind):
        found.append(Modifier(tables.HULLS[kind].name, tables.SHIP_BONUS))
    if any(HARVESTS[deposit.resource] == effect for deposit in nation.deposits):
        found.append(Modifier("Resource site", settings.deposit_bonus))
    return (*found, *(Modifier(b.name, b.amount) for b in nation.bonuses if b.effect == effect))


def stacked(faces: Sequence[int], bonuses: tuple[Modifier, ...]) -> Check:
    """The highest die counts, unless any shows 1. Bonuses neither cure a 1 nor make a 100."""
    natural = 1 if 1 in faces else max(faces)
    total = natural + sum(each.amount for each in bonuses)
    total = min(tables.HIGHEST_TOTAL, max(tables.LOWEST_TOTAL, total))
    return Check(natural, bonuses, natural if natural in (1, 100) else total)


def effect_of(task: act.Rolled) -> Effect | None:
    if isinstance(task, act.Attempt):
        return None
    if isinstance(task, act.Harvest):
        return HARVESTS[task.resource]
    return (
        "research"
        if isinstance(task, act.Research)
        else "scout"
        if isinstance(task, act.Scout)
        else "raid"
    )


def purpose_of(task: act.Rolled) -> str:
    return (effect_of(task) or "attempt").replace("_", " ")


def carry_out(state: Exodus, seat: int, orders: act.Orders, dice: Dice) -> Iterator[ev.Event]:
    left = action_dice(state.nations[seat]) - dice_for_builds(state.settings, orders)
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
        case act.Research() if task.project not in projects_of(state.settings, nation):
            return "gone"
        case act.Train() if not can_train(nation, task):
            return "gone"
    return None


def _task(state: Exodus, nation: Nation, task: act.Task, dice: Dice) -> Iterator[ev.Event]:
    seat = nation.seat
    if isinstance(task, act.Repair):
        yield from yards.repair(state.settings, nation, task, in_yard=yards.yards(state, seat) > 0)
        return
    if isinstance(task, act.Train):
        ship = nation.ships[task.ship]
        wings = list(ship.wings)
        wings[task.wing - 1] = replace(wings[task.wing - 1], skill="trained")
        yield ev.FleetChanged(seat, "trained", (replace(ship, wings=tuple(wings)),))
        return

    settings = state.settings
    faces = dice.roll(100, purpose_of(task), seat=seat, number=task.dice, seen_by=(seat,))
    check = stacked(faces, modifiers(settings, nation, effect_of(task)))
    value = settings.chart.at(check.total)
    band, guarded = tables.band_of(check.total).name, _is_guarded(state, task) or UNSET
    yield ev.TaskRolled(seat, task, check, band, value, guarded)
    state = yield from then(state, _result(state, nation, task, check, dice))
    if check.natural == 1 and isinstance(task, act.Scout | act.Raid):
        yield from mishaps.to_a_ship(settings, state.nations[seat])
    elif check.natural == 1 and not isinstance(task, act.Attempt):
        yield from mishaps.to_the_stores(settings, state.nations[seat])


def _is_guarded(state: Exodus, task: act.Rolled) -> bool:
    if not (isinstance(task, act.Raid) and isinstance(task.target, int)):
        return False
    return raids.is_guarded(state.settings, state.nations[task.target].ships.values())


def _result(
    state: Exodus, nation: Nation, task: act.Rolled, check: Check, dice: Dice
) -> Iterator[ev.Event]:
    seat, settings, total = nation.seat, state.settings, check.total
    match task:
        case act.Harvest():
            yield from _harvest(settings, nation, task.resource, settings.chart.at(total))
        case act.Research():
            yield from _research(settings, nation, task.project, settings.chart.at(total))
        case act.Scout():
            yield from _scout(state, nation, total, dice)
        case act.Raid() if total >= settings.raid_from:
            surprised = total >= settings.surprise_from and not _is_guarded(state, task)
            yield BattleQueued(seat, task.target, surprised)
        case act.Attempt():
            number = sum(each.seat == seat for each in state.attempts) + 1
            yield ev.RulingSought(Attempted(seat, number, task, check))


def harvest_yield(settings: Settings, resource: Harvested, value: int) -> tuple[int, int]:
    """How much is gained, or if it is negative lost, and the exotics that come with it."""
    if resource != "metal":
        return value, 0
    amount = settings.metal_yield * value
    return amount, max(0, amount // settings.metal_an_exotic)


def _harvest(
    settings: Settings, nation: Nation, resource: Harvested, value: int
) -> Iterator[ev.Event]:
    amount, exotics = harvest_yield(settings, resource, value)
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


def _research(settings: Settings, nation: Nation, name: str, value: int) -> Iterator[ev.Event]:
    project = projects_of(settings, nation)[name]
    progress = min(project.needed, max(0, project.progress + research_yield(nation, value)))
    finished = progress == project.needed
    yield ev.ProjectChanged(nation.seat, replace(project, progress=progress), finished)
    is_technology = any(each.name == name for each in settings.technologies)
    if finished and is_technology and name not in nation.learned:
        yield ev.TechnologyLearned(nation.seat, name)
    if finished and project.reward and (project.reward.amount or not is_technology):
        yield ev.BonusGranted(nation.seat, project.reward)
    for stat in tables.CORE_STATS:
        if finished and stat == name:
            yield ev.TechnologyGained(nation.seat, stat, "researched")


def _scout(state: Exodus, nation: Nation, total: int, dice: Dice) -> Iterator[ev.Event]:
    """Where a find would be no use, the scouts bring back the next best."""
    seat, settings = nation.seat, state.settings
    if total >= settings.site_from and all(site.value < total for site in nation.sites):
        yield ev.SiteFound(seat, Site(f"Haven {seat}-{len(nation.sites) + 1}", total))
    elif total >= settings.npc_from and len(nation.contacts) < settings.most_contacts:
        yield from npcs.convoy(state, seat, dice)
    elif total >= settings.deposit_from:
        (face,) = dice.roll(3, "resource site", seat=seat, seen_by=(seat,))
        yield _deposits(nation, list(HARVESTS)[face - 1], settings.deposit_harvests)

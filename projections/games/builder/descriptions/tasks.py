"""What one task can be expected to do, for this nation as it stands."""

from domain.campaign.text import counted
from domain.games.builder import actions as act
from domain.games.builder import holds, tables, tasks, yards
from domain.games.builder.parts import Harvested
from domain.games.builder.raids import is_guarded
from domain.games.builder.settings import Settings
from domain.games.builder.state import Modifier, Nation
from projections.games.builder import known, odds, words
from projections.games.builder.view import View
from projections.narrative.quoting import named


def least_total(settings: Settings, value: int) -> int | None:
    """The first on the chart that gives this much."""
    return next((b.lowest for b in tables.CHART if settings.chart.at(b.lowest) >= value), None)


def prospects(seen: View, nation: Nation, task: act.Task, *, in_yard: bool) -> str:
    settings = seen.settings
    if isinstance(task, act.Repair):
        return _repair(settings, nation, task, in_yard)
    if isinstance(task, act.Train):
        return f"Its pilots become Trained, and no longer roll at {tables.SKILL['untrained']}."
    bonuses = tasks.modifiers(settings, nation, tasks.effect_of(task))
    roll = "a d100" if task.dice == 1 else f"the best of {task.dice} d100s"
    opening = f"You roll {roll}{f' ({words.modifiers(bonuses)})' if bonuses else ''}"
    match task:
        case act.Harvest():
            return f"{opening}{_harvest(settings, task, bonuses)} {_room(settings, nation, task)}"
        case act.Research():
            return f"{opening}{_research(settings, nation, task, bonuses)}"
        case act.Scout():
            return (
                f"{opening}. {_scout(settings, task.dice, bonuses)} {_colony_sites(seen, nation)}"
            )
        case act.Raid():
            chances = raid(settings, task.dice, bonuses, can_surprise=not _is_guarded(seen, task))
            return f"{opening}. {chances} {stakes(seen, task)}"
        case act.Attempt():
            return f"{opening}, and the referee says what comes of it. The turn waits for that."


def raid(
    settings: Settings, dice: int, bonuses: tuple[Modifier, ...], *, can_surprise: bool = True
) -> str:
    found, surprise = (
        f"{total} or more ({odds.to_reach(total, dice, bonuses)})"
        for total in (settings.raid_from, settings.surprise_from)
    )
    when = f"on {found}" if settings.raid_from > 1 else "whatever it shows"
    how = f", by surprise on {surprise}" if can_surprise else ""
    return f"There is a battle {when}{how}.{_mishap(settings)}"


def _is_guarded(seen: View, raid: act.Raid) -> bool:
    fleet = known.fleet_of(seen, raid.target)
    return isinstance(raid.target, int) and is_guarded(seen.settings, fleet)


def _mishap(settings: Settings) -> str:
    return f" A 1 does {settings.mishap_damage} damage to a ship." if settings.mishap_damage else ""


def stakes(seen: View, raid: act.Raid) -> str:
    fleet = known.fleet_of(seen, raid.target)
    armed = [ship for ship in fleet if not ship.hull.civilian]
    loot = next((npc.loot for npc in seen.npcs if npc.name == raid.target), None)
    prize = (
        words.goods(loot) if loot else f"1/{seen.settings.plunder_share} of its metal and exotics"
    )
    guard = f"{counted(len(armed), 'warship')}, of {sum(s.hull.bp for s in armed)} BP"
    watch = ", so it cannot be surprised" * _is_guarded(seen, raid)
    return (
        f"Their fleet has {guard if armed else 'no warships'}{watch}. Drive it off to take {prize}."
    )


def storage(settings: Settings, nation: Nation) -> str:
    room = holds.storage(nation)
    tank = holds.tank_size(settings, room)
    return (
        f"Your hold has {words.goods(nation.hold)}. It stores {room}, of which {tank} is reserved "
        f"for water and {tank} for fuel."
    )


def room_for(settings: Settings, nation: Nation, resource: Harvested) -> int:
    """How much more would be kept. Spare water gives way to fuel, and both give way to metal."""
    room, hold = holds.storage(nation), nation.hold
    tank = holds.tank_size(settings, room)
    shared = room - 2 * tank - hold.metal - hold.exotics
    if resource == "metal":
        return max(0, shared)
    if resource == "water":
        shared -= max(0, hold.fuel - tank)
    return max(0, tank + max(0, shared) - hold[resource])


def _room(settings: Settings, nation: Nation, task: act.Harvest) -> str:
    room = f"You have room for {room_for(settings, nation, task.resource) or 'no'} more"
    if task.resource != "metal":
        return f"{room}."
    tank = holds.tank_size(settings, holds.storage(nation))
    return (
        f"{room}, since {tank} of the hold is reserved for water and {tank} for fuel. A build in "
        "a yard is paid before any is dropped."
    )


def _colony_sites(seen: View, nation: Nation) -> str:
    sites = sorted((*nation.sites, *seen.sites), key=lambda site: -site.value)
    if not sites:
        return "You know of no colony site yet."
    known_sites = [f"{named(site.name)} (worth {site.value})" for site in sites]
    return f"You know of {words.some(known_sites)}."


def _harvest(settings: Settings, task: act.Harvest, bonuses: tuple[Modifier, ...]) -> str:
    def harvested(total: int) -> int:
        return tasks.harvest_yield(settings, task.resource, settings.chart.at(total))[0]

    said = f" for about {odds.average(harvested, task.dice, bonuses)} {task.resource}"
    if task.resource == "metal":
        said += f", with 1 exotic for every {settings.metal_an_exotic}"
    if gain := least_total(settings, 1):
        said += f". It takes {gain} to gain any ({odds.to_reach(gain, task.dice, bonuses)})"
    safe = least_total(settings, 0)
    return f"{said}, and below {safe} you lose some." if safe and safe > 1 else f"{said}."


def _research(
    settings: Settings, nation: Nation, task: act.Research, bonuses: tuple[Modifier, ...]
) -> str:
    mean = odds.average(
        lambda total: tasks.research_yield(nation, settings.chart.at(total)), task.dice, bonuses
    )
    project = nation.projects.get(task.project)
    standing = (
        f" The project is at {project.progress}/{project.needed}, and its reward is "
        f"{words.reward(project)}."
        if project
        else ""
    )
    return f" for about {mean} progress.{standing}"


def _scout(settings: Settings, dice: int, bonuses: tuple[Modifier, ...]) -> str:
    deposit, convoy, site = (
        f"{total} or more ({odds.to_reach(total, dice, bonuses)})"
        for total in (settings.deposit_from, settings.npc_from, settings.site_from)
    )
    return (
        f"On {deposit} you find something: a resource site, or on {convoy} an NPC convoy, or on "
        f"{site} a colony site.{_mishap(settings)}"
    )


def _repair(settings: Settings, nation: Nation, task: act.Repair, in_yard: bool) -> str:
    ships = (each for each in nation.ships.values() if in_yard or each.id == task.ship)
    missing = sum(ship.hull.hp - ship.hp for ship in ships)
    return (
        f"{'Your Shipyard mends every ship' if in_yard else 'One ship is mended'}, at "
        f"{yards.repair_price(settings, in_yard=in_yard)} metal for each HP, as far as your "
        f"metal goes. There {'is' if missing == 1 else 'are'} {missing} HP to mend."
    )

"""What one task can be expected to do, for this nation as it stands."""

from domain.campaign.text import counted
from domain.games.builder import actions as act
from domain.games.builder import holds, tables, tasks, yards
from domain.games.builder.parts import Harvested
from domain.games.builder.state import Modifier, Nation
from projections.games.builder import known, odds, words
from projections.games.builder.view import View
from projections.narrative.quoting import named

_FIRST_GAIN = next(band.lowest for band in tables.CHART if band.value > 0)
_FIRST_SAFE = next(band.lowest for band in tables.CHART if band.value >= 0)


def prospects(seen: View, nation: Nation, task: act.Task, *, in_yard: bool) -> str:
    if isinstance(task, act.Repair):
        return _repair(nation, task, in_yard)
    if isinstance(task, act.Train):
        return f"Its pilots become Trained, and no longer roll at {tables.SKILL['untrained']}."
    bonuses = tasks.modifiers(nation, tasks.effect_of(task))
    roll = "a d100" if task.dice == 1 else f"the best of {task.dice} d100s"
    opening = f"You roll {roll}{f' ({words.modifiers(bonuses)})' if bonuses else ''}"
    match task:
        case act.Harvest():
            return f"{opening}{_harvest(task.resource, task.dice, bonuses)} {_room(nation, task)}"
        case act.Research():
            return f"{opening}{_research(nation, task, bonuses)}"
        case act.Scout():
            return f"{opening}. {_scout(task.dice, bonuses)} {_colony_sites(seen, nation)}"
        case act.Raid():
            surprise = odds.to_reach(tables.SURPRISE_FROM, task.dice, bonuses)
            return (
                f"{opening}. There is a battle whatever it shows, by surprise on "
                f"{tables.SURPRISE_FROM} or more ({surprise}). {stakes(seen, task)}"
            )


def stakes(seen: View, raid: act.Raid) -> str:
    fleet = known.fleet_of(seen, raid.target)
    armed = [ship for ship in fleet if not ship.hull.civilian]
    loot = next((npc.loot for npc in seen.npcs if npc.name == raid.target), None)
    prize = words.goods(loot) if loot else f"1/{tables.PLUNDER_SHARE} of its metal and exotics"
    guard = f"{counted(len(armed), 'warship')}, of {sum(s.hull.bp for s in armed)} BP"
    return f"Their fleet has {guard if armed else 'no warships'}. Drive it off to take {prize}."


def storage(nation: Nation) -> str:
    room = holds.storage(nation)
    tank = holds.tank_size(room)
    return (
        f"Your hold has {words.goods(nation.hold)}. It stores {room}, of which {tank} is reserved "
        f"for water and {tank} for fuel."
    )


def room_for(nation: Nation, resource: Harvested) -> int:
    """How much more would be kept. Spare water gives way to fuel, and both give way to metal."""
    room, hold = holds.storage(nation), nation.hold
    tank = holds.tank_size(room)
    shared = room - 2 * tank - hold.metal - hold.exotics
    if resource == "metal":
        return max(0, shared)
    if resource == "water":
        shared -= max(0, hold.fuel - tank)
    return max(0, tank + max(0, shared) - hold[resource])


def _room(nation: Nation, task: act.Harvest) -> str:
    room = f"You have room for {room_for(nation, task.resource) or 'no'} more"
    if task.resource != "metal":
        return f"{room}."
    tank = holds.tank_size(holds.storage(nation))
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


def _harvest(resource: Harvested, dice: int, bonuses: tuple[Modifier, ...]) -> str:
    mean = odds.average(lambda value: tasks.harvest_yield(resource, value)[0], dice, bonuses)
    extra = f", with 1 exotic for every {tables.METAL_AN_EXOTIC}" if resource == "metal" else ""
    return (
        f" for about {mean} {resource}{extra}. It takes {_FIRST_GAIN} to gain any "
        f"({odds.to_reach(_FIRST_GAIN, dice, bonuses)}), and below {_FIRST_SAFE} you lose some."
    )


def _research(nation: Nation, task: act.Research, bonuses: tuple[Modifier, ...]) -> str:
    mean = odds.average(lambda value: tasks.research_yield(nation, value), task.dice, bonuses)
    project = nation.projects.get(task.project)
    standing = (
        f" The project is at {project.progress}/{project.needed}, and its reward is "
        f"{words.reward(project)}."
        if project
        else ""
    )
    return f" for about {mean} progress.{standing}"


def _scout(dice: int, bonuses: tuple[Modifier, ...]) -> str:
    deposit, convoy, site = (
        f"{total} or more ({odds.to_reach(total, dice, bonuses)})"
        for total in (tables.DEPOSIT_FROM, tables.NPC_FROM, tables.SITE_FROM)
    )
    return (
        f"On {deposit} you find something: a resource site, or on {convoy} an NPC convoy, or on "
        f"{site} a colony site."
    )


def _repair(nation: Nation, task: act.Repair, in_yard: bool) -> str:
    ships = (each for each in nation.ships.values() if in_yard or each.id == task.ship)
    missing = sum(ship.hull.hp - ship.hp for ship in ships)
    return (
        f"{'Your Shipyard mends every ship' if in_yard else 'One ship is mended'}, at "
        f"{yards.repair_price(in_yard=in_yard)} metal for each HP, as far as your metal goes. "
        f"There {'is' if missing == 1 else 'are'} {missing} HP to mend."
    )

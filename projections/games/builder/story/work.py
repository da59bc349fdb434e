"""Tasks, builds and the hold."""

from typing import Final

from msgspec import Struct

from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.ruleset.postings import Posted
from domain.campaign.text import counted, listed
from domain.games.builder import actions as act
from domain.games.builder import aiming, npcs, tasks
from domain.games.builder import events as ev
from domain.games.builder.settings import Settings
from domain.games.builder.state import Build, Check
from projections.games.builder import entries, known, words
from projections.games.builder.descriptions.tasks import least_total
from projections.games.builder.story.chronicle import Chronicle
from projections.games.builder.view import View
from projections.narrative.scene import Line, Scene

_SETBACKS: Final[dict[ev.Setback, str]] = {
    "no_die": "there is no action die left for it",
    "no_fuel": "there is no fuel",
    "no_metal": "there is not enough metal",
    "no_warship": "there is no warship",
    "held_back": "that nation is inactive",
}
_TASKS: Final = {"attempt": "try something out of the ordinary"}
_GONE: Final[dict[type, str]] = {
    act.Raid: "that fleet is gone",
    act.Research: "the project is finished already",
    act.Repair: "there is nothing left for it to mend",
    act.Train: "that wing is gone, or trained already",
}
_POSTING_CHAPTERS: Final = {
    "setup": "founding-a-nation",
    "harvest": "tasks",
    "mishap": "tasks",
    "repair": "tasks",
    "building": "building-ships",
    "craft": "building-ships",
    "trade": "trades",
    "deal": "trades",
    "loot": "battles",
    "plunder": "battles",
    "ruling": "the-referee",
}
_NOTABLE_POSTINGS: Final = ("mishap", "loot", "plunder", "ruling", "overflow")


def tell(event: Struct, scene: Scene[View], chronicle: Chronicle) -> str | Line | None:
    match event:
        case Posted():
            return _posting(event, scene)
        case ev.OrdersAnnounced() if event.tasks:
            kinds = listed([_TASKS.get(each, each) for each in dict.fromkeys(event.tasks)])
            return Line(f"{chronicle.fleet(scene, event.seat)} sets out to {kinds}.", minor=True)
        case ev.TaskRolled():
            return _task(event, scene, chronicle)
        case ev.TaskFailed():
            # A trade earlier in this record may have taken the ship away.
            fleet = scene.before.nation(event.seat).ships
            why = _GONE[type(event.task)] if event.cause == "gone" else _SETBACKS[event.cause]
            return (
                f"{chronicle.fleet(scene, event.seat)} cannot "
                f"{words.task(event.task, fleet, scene)}: {why}."
            )
        case ev.ProjectChanged():
            return _project(event, scene, chronicle)
        case ev.DepositsChanged():
            return _deposits(event, scene, chronicle)
        case ev.BuildsChanged():
            return _builds(event, scene, chronicle)
        case DiceRolled(purpose="pirates", seat=int(seat)):
            (face,), risk = scene.use(event), scene.before.settings.pirate_risk
            return Line(
                f"{chronicle.fleet(scene, seat)} works with no escort. Pirates come on {risk} or "
                f"less, and the roll is {face}: {'they attack' if face <= risk else 'none come'}.",
                "npc-fleets",
                minor=face > risk,
            )
        case DiceRolled(purpose="NPC shields"):
            return Line(_npc_rolls(event, scene), "npc-fleets", minor=True)
    return None


def _posting(event: Posted, scene: Scene[View]) -> Line:
    said = f"{entries.in_words(event, scene)}."
    chapter = _POSTING_CHAPTERS.get(event.reason)
    books = known.books_of(scene.after, entries.holder(event.source))
    if event.reason == "upkeep" and books and not getattr(books.hold, event.resource):
        return Line(
            f"{said} That was the last. Without any, {words.WITHOUT[event.resource]}.", chapter
        )
    return Line(said, chapter, minor=event.reason not in _NOTABLE_POSTINGS)


def _working(faces: tuple[int, ...], check: Check) -> str:
    """From the dice to the total, with whatever held it."""
    said = f"rolls {listed([str(face) for face in faces]) or check.natural}"
    if len(faces) > 1:
        said += (
            ", of which a 1 always counts" if check.natural == 1 else f", keeping {check.natural}"
        )
    if not check.modifiers:
        return said
    if check.natural in (1, 100):
        return f"{said}, and no bonus changes a natural {check.natural}"
    full = check.natural + aiming.total(check.modifiers)
    held = "" if full == check.total else f", held to {check.total}"
    return f"{said}, which makes {full} ({words.modifiers(check.modifiers)}){held}"


def _task(event: ev.TaskRolled, scene: Scene[View], chronicle: Chronicle) -> str:
    task, total, settings = event.task, event.check.total, scene.before.settings
    faces = scene.use_last(tasks.purpose_of(task), f"seat:{event.seat}")
    opening = (
        f"To {words.task(task, (), scene)}, {chronicle.fleet(scene, event.seat)} "
        f"{_working(faces, event.check)}"
    )
    band = event.band.capitalize()
    match task:
        case act.Harvest():
            amount, exotics = tasks.harvest_yield(settings, task.resource, event.value)
            result = f"{amount} {task.resource}"
            if exotics:
                result += f" and {words.amount(exotics, 'exotics')}"
            if amount < 0:
                result = f"up to {-amount} {task.resource} is lost"
            return f"{opening}. {band}: {result if amount else _nothing(settings)}."
        case act.Research():
            result = f"{event.value:+} progress" if event.value else _nothing(settings)
            fleet = chronicle.position(scene).fleets[event.seat].values()
            if event.value < 0 and any(ship.hull.kind == "science" for ship in fleet):
                result = f"the Science ship prevents a setback of {-event.value}"
            return f"{opening}. {band}: {result}."
        case act.Scout():
            return f"{opening}. {_find(total, scene)}."
        case act.Attempt():
            return f"{opening}. On the chart, that is {event.band}."
        case act.Raid() if total < settings.raid_from:
            return f"{opening}. It takes {settings.raid_from} to find them, so there is no battle."
        case act.Raid() if event.guarded:
            return f"{opening}. The defender has too many warships to be surprised."
        case act.Raid():
            caught = "is surprised" if total >= settings.surprise_from else "sees it coming"
            return f"{opening}. Surprise needs {settings.surprise_from}, so the defender {caught}."


def _nothing(settings: Settings) -> str:
    least = least_total(settings, 1)
    return f"nothing, since it takes {least} to gain" if least else "nothing"


def _find(total: int, scene: Scene[View]) -> str:
    settings = scene.before.settings
    if total < min(settings.deposit_from, settings.npc_from, settings.site_from):
        return f"It takes {settings.deposit_from} to find anything"
    found = next((each for each in scene.later if not isinstance(each, DiceRolled)), None)
    if not isinstance(found, ev.SiteFound | ev.DepositsChanged | ev.NpcChanged | ev.NpcMet):
        return "That finds nothing new"
    if isinstance(found, ev.SiteFound):
        return f"On {settings.site_from} or more, that finds a colony site"
    passed_over = []
    if total >= settings.site_from:
        passed_over.append("a colony site as good is known already")
    if not isinstance(found, ev.DepositsChanged):
        said = f"On {settings.npc_from} or more, that finds a convoy"
    else:
        said = f"On {settings.deposit_from} or more, that finds a resource site"
        if total >= settings.npc_from:
            passed_over.append(f"no more than {settings.most_contacts} NPC fleets can be tracked")
    return f"{said}, since {listed(passed_over)}" if passed_over else said


def _npc_rolls(shields: DiceRolled, scene: Scene[View]) -> str:
    size = scene.use_last("NPC size", shields.subject)
    offense, defense, mobility = scene.use_last("NPC stats", shields.subject)
    (strength,) = scene.use(shields)
    stats = (
        f"Offense {offense}, Defense {defense}, Mobility {mobility} and shield strength {strength}"
    )
    if not size:
        return f"The pirates roll {stats}."
    growth = npcs.growth(scene.before.settings, scene.before.turn)
    added = f", which with {growth} for the turns played makes {size[0] + growth}" if growth else ""
    return f"The convoy rolls {size[0]} BP for its size{added}. It rolls {stats}."


def _project(event: ev.ProjectChanged, scene: Scene[View], chronicle: Chronicle) -> str | Line:
    project, whose = event.project, chronicle.fleets(scene, event.seat)
    name, reward = words.project_name(project.name), words.reward(project)
    standing = f"{project.progress}/{project.needed}"
    if event.finished:
        return f"{whose} {name} project is finished. Its reward is {reward}."
    if scene.earlier and isinstance(scene.earlier[-1], ev.TaskRolled):
        return Line(f"{whose} {name} project is at {standing}.", minor=True)
    return f"{whose} new project, {name}, starts at {standing}. Its reward is {reward}."


def _deposits(event: ev.DepositsChanged, scene: Scene[View], chronicle: Chronicle) -> str | Line:
    left = {each.resource: each.harvests_left for each in event.deposits}
    whose = chronicle.fleets(scene, event.seat)
    if faces := scene.use_last("resource site", f"seat:{event.seat}"):
        resource = list(tasks.HARVESTS)[faces[0] - 1]
        return (
            f"A d{len(tasks.HARVESTS)} shows {faces[0]}, so the site has {resource}. {whose} next "
            f"{left[resource]} harvests of it get +{scene.before.settings.deposit_bonus}."
        )
    for deposit in chronicle.position(scene).deposits[event.seat]:
        if (now := left.get(deposit.resource, 0)) < deposit.harvests_left:
            state = f"has {counted(now, 'harvest')} left" if now else "is worked out"
            return Line(f"{whose} site of {deposit.resource} {state}.", minor=True)
    return Line(f"{whose} resource sites have changed.", minor=True)


def _queued(build: Build) -> str:
    rolled = f", which on a roll of {build.roll} needs {counted(build.turns_needed, 'turn')}"
    return f"a {words.design(build.design)}{rolled if build.roll else ''}"


def _builds(event: ev.BuildsChanged, scene: Scene[View], chronicle: Chronicle) -> Line | None:
    position = chronicle.position(scene)
    before, orders = position.builds[event.seat], position.orders.get(event.seat)
    if orders and event.seat in position.requeuing:
        scene.use(*(r for r in scene.rolls("build") if r.subject == f"seat:{event.seat}"))
        scrapped = [
            f"the {words.hull_name(build.design)}"
            for place, build in enumerate(before, start=1)
            if place in orders.scrap
        ]
        new = [_queued(each) for each in event.builds[len(before) - len(scrapped) :]]
        stopped = len(orders.builds) - len(new)
        deeds = [
            f"{verb} {listed(ships)}"
            for verb, ships in (("scraps", scrapped), ("queues", new))
            if ships
        ]
        if stopped:
            deeds.append(f"cannot start {counted(stopped, 'build')} that the rules no longer allow")
        return Line(f"{chronicle.fleet(scene, event.seat)} {listed(deeds)}.", minor=not stopped)
    worked_on = [
        f"{words.hull_name(build.design)} is at {words.progress(build)}"
        for build in event.builds
        if build not in before
    ]
    if not worked_on:
        return None
    return Line(f"{chronicle.fleets(scene, event.seat)} {'; the '.join(worked_on)}.", minor=True)

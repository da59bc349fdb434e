"""A turn's sealed orders."""

from collections import Counter
from collections.abc import Iterator

from domain.campaign.text import counted, listed
from domain.games.builder import actions as act
from domain.games.builder import tables
from domain.games.builder.orders import action_dice, after_jettison, dice_used
from domain.games.builder.parts import Goods
from domain.games.builder.settings import Settings
from domain.games.builder.state import Build, Nation
from projections.explanations.types import Caution, Description
from projections.games.builder import catalogue, known, words
from projections.games.builder.descriptions import costs, founding, tasks
from projections.games.builder.view import Books, View
from projections.narrative.phrases import Names, capital


def orders(seen: View, action: act.Orders, who: Names) -> Description:
    public, books = known.nation_at(seen, seen.you), known.books_of(seen, seen.you)
    if public is None or books is None:
        return Description("Seal orders", "Only a nation gives orders.", "a-turn")
    nation = known.as_nation(public, books)
    steps = list(_steps(nation, action, who))
    return Description(
        capital(words.some(steps)) or "Seal empty orders",
        " ".join(_effects(seen, nation, books, action, who)),
        "building-ships" if action.builds else "tasks" if action.tasks else "a-turn",
        cost=costs.cost_of(seen.catalogue, nation, action, in_yard=books.yards > 0),
        uses={"action dice": dice_used(seen.settings, action)},
        warnings=list(_cautions(seen, nation, books, action, who)) if nation.sheet else (),
    )


def about_build(seen: View, nation: Nation, build: Build) -> str:
    hull = seen.catalogue.hull(build.design)
    assert hull, "it has been laid down"
    return (
        f"A {words.design(build.design)} takes {words.goods(build.cost)}, paid as you get them, "
        f"and about {counted(build.turns_needed, 'turn')} in a Shipyard. It adds {hull.bp} BP, "
        f"and has {catalogue.about_hull(hull, nation.stats)}"
    )


def about_the_die(settings: Settings) -> str:
    if not settings.build_takes_a_die:
        return "A build takes no action die."
    return (
        f"A build takes an action die: below {settings.build_slowed_below} it needs a turn more, "
        f"and from {settings.build_hastened_from} a turn less."
    )


def _steps(nation: Nation, action: act.Orders, who: Names) -> Iterator[str]:
    fleet = list(nation.ships.values())
    yield from (f"build a {words.hull_name(each)}" for each in action.builds)
    yield from (words.task(task, fleet, who) for task in action.tasks)
    yield from (f"restock {words.ship_label(number, fleet)}" for number in action.restock)
    for place in dict.fromkeys(action.scrap):
        build = nation.builds[place - 1 : place]
        yield (f"scrap the {words.hull_name(build[0].design)}" if build else f"scrap build {place}")
    if action.jettison != Goods():
        yield f"jettison {words.goods(action.jettison)}"
    if action.then_inactive:
        yield "go inactive"


def _effects(
    seen: View, nation: Nation, books: Books, action: act.Orders, who: Names
) -> Iterator[str]:
    fleet, builds = list(nation.ships.values()), costs.laid_down(seen.catalogue, action.builds)
    if not nation.hold.water:
        yield f"With no water, {words.WITHOUT['water']} this turn."
    yield from (about_build(seen, nation, build) for build in builds)
    if builds:
        yield about_the_die(seen.settings)
    if builds and nation.builds:
        yield f"Your queue holds {counted(len(nation.builds), 'build')} already."
    for task in dict.fromkeys(action.tasks):
        prospects = tasks.prospects(seen, nation, task, in_yard=books.yards > 0)
        yield f"{capital(words.task(task, fleet, who))}: {prospects}"
    if action.restock:
        prices = listed([f"{spec.metal} metal a {kind}" for kind, spec in tables.CRAFT.items()])
        yield f"Lost craft are replaced at {prices}, as far as your metal goes."
    if action.scrap:
        yield "What was paid for a scrapped build is lost."
    if action.jettison != Goods():
        yield "What you jettison is gone before any task is rolled."
    if action.then_inactive:
        yield (
            "From next turn your nation is frozen until you give orders again: it is not waited "
            "for, cannot be raided, and neither earns nor pays."
        )
    if not action.tasks and not builds:
        yield "Your income, builds and upkeep go on this turn as usual."


def _cautions(
    seen: View, nation: Nation, books: Books, action: act.Orders, who: Names
) -> Iterator[Caution]:
    left = after_jettison(nation, action.jettison)
    if (spare := action_dice(left) - dice_used(seen.settings, action)) > 0:
        yield Caution(
            "unspent_dice",
            f"You leave {words.action_dice(spare)} unspent, and dice do not carry over. Add a "
            "task, or stack more dice on one.",
            "tasks",
        )
    if nation.orders:
        old, new = (Counter(_steps(nation, each, who)) for each in (nation.orders, action))
        if dropped := [f"{step} as often" if step in new else step for step in old - new]:
            yield Caution(
                "replaces_orders",
                f"This replaces your sealed orders, so you will not {listed(dropped, 'or')}.",
            )
    yield from _task_cautions(seen, left, books, action, who)
    yield from _hold_cautions(seen.settings, left, books, action)
    yield from _yard_cautions(seen, nation, books, action)


def _task_cautions(
    seen: View, nation: Nation, books: Books, action: act.Orders, who: Names
) -> Iterator[Caution]:
    risk = seen.settings.pirate_risk
    # Giving orders puts an inactive nation's own warships back on guard.
    is_guarded = books.escorted or nation.warships
    if risk and not is_guarded and any(isinstance(task, act.Rolled) for task in action.tasks):
        yield Caution(
            "no_escort",
            f"With no warship and no hired escort, this work has a {risk}% chance of drawing "
            "pirates.",
            "tasks",
        )
    for index, task in enumerate(action.tasks):
        target = known.nation_at(seen, task.target) if isinstance(task, act.Raid) else None
        if target and not target.active:
            yield Caution(
                "target_inactive",
                f"The raid will fail unless {who(target.seat)}, who is inactive, comes back.",
                f"tasks/{index}/target",
            )


def _hold_cautions(
    settings: Settings, nation: Nation, books: Books, action: act.Orders
) -> Iterator[Caution]:
    harvested = {task.resource for task in action.tasks if isinstance(task, act.Harvest)}
    for resource, loss in words.WITHOUT.items():
        held, earned, due = (
            getattr(each, resource) for each in (nation.hold, books.income, books.upkeep)
        )
        if held + earned <= due and resource not in harvested:
            when = "After this turn's upkeep you will have" if held else "You have"
            yield Caution("running_dry", f"{when} no {resource}, and without it {loss}.", "tasks")
    repairs = any(isinstance(task, act.Repair) for task in action.tasks)
    is_spent = any((action.builds, nation.builds, action.restock, repairs))
    if "metal" in harvested and not is_spent and not tasks.room_for(settings, nation, "metal"):
        yield Caution(
            "hold_full",
            f"{tasks.storage(settings, nation)} The rest is full, so more metal will be dropped "
            "unless a build takes it.",
            "tasks",
        )


def _yard_cautions(
    seen: View, nation: Nation, books: Books, action: act.Orders
) -> Iterator[Caution]:
    mending = costs.mending(seen.settings, nation, action, in_yard=books.yards > 0)
    if mending.paid < mending.needs:
        yield Caution(
            "short_of_metal",
            f"The repairs and new craft need {mending.needs} metal, and you can pay only "
            f"{mending.paid}. Harvest metal first.",
            "restock" if action.restock else "tasks",
        )
    for index, place in enumerate(action.scrap):
        for build in nation.builds[place - 1 : place]:
            if build.paid != Goods():
                yield Caution(
                    "payment_lost",
                    f"You lose the {words.goods(build.paid)} paid for the "
                    f"{words.hull_name(build.design)}.",
                    f"scrap/{index}",
                )
    last = known.last_round(seen)
    for index, design in enumerate(action.builds):
        for build in costs.laid_down(seen.catalogue, [design]):
            if last and seen.turn + build.turns_needed - 1 > last:
                yield Caution(
                    "too_late",
                    f"A {words.hull_name(design)} takes {build.turns_needed} turns, and the "
                    f"game ends with turn {last}. It is unlikely to be launched.",
                    f"builds/{index}",
                )
    yield from founding.unfitted(seen, action.builds, "builds")

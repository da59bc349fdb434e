"""A turn's orders: the whole form, and a ready set for each thing that can go on it."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from domain.campaign.text import counted
from domain.games.builder import actions as act
from domain.games.builder import tables, tasks, yards
from domain.games.builder.catalogue import bare
from domain.games.builder.orders import dice_for, dice_for_builds
from domain.games.builder.state import Nation
from projections.explanations import forms
from projections.explanations.forms import Choice, Schema
from projections.explanations.types import Offer
from projections.games.builder import catalogue, known, words
from projections.games.builder.descriptions.orders import about_build, about_the_die
from projections.games.builder.descriptions.tasks import prospects, raid, stakes, storage
from projections.games.builder.legal import orders_form
from projections.games.builder.offers import fields
from projections.games.builder.picture import fleet_key, ship_key
from projections.games.builder.view import Books, NationView, View
from projections.narrative.phrases import Names, capital
from projections.narrative.quoting import named

SUBJECT = "Your orders"
_KEPT = "The rest of your sealed orders stay, and count in the cost."
_IN_OWN_WORDS = act.Attempt("Search the old wreck for its star charts.")


def before_founding(nation: NationView) -> Offer:
    return Offer(
        "orders",
        SUBJECT,
        act.Orders(),
        thing=fleet_key(nation.seat),
        label="Seal your orders",
        effect="Each turn you spend action dice to harvest, research, scout or raid, and build.",
    )


def offers(seen: View, public: NationView, books: Books, who: Names) -> Iterator[Offer]:
    nation = known.as_nation(public, books)
    possible = orders_form(seen, public, books).tasks
    yield _form(seen, nation, books, possible, who)
    # In the thick of a battle, a list of next turn's shortcuts would bury what matters.
    if seen.stage != "resolving" or not (seen.battles or seen.awaits_ruling):
        yield from _tasks(seen, nation, books, possible, who)
        yield from _builds(seen, nation, books)


def _tasks(
    seen: View, nation: Nation, books: Books, possible: list[act.Task], who: Names
) -> Iterator[Offer]:
    """Each puts every free die on one task, and keeps the rest of any sealed orders."""
    rivals = (each for each in seen.nations if each.sheet and not each.out)
    wanted: list[act.Task] = [*possible, act.Scout()]
    wanted += [act.Raid(each.seat) for each in rivals if each.seat != nation.seat]
    wanted += [act.Raid(npc.name) for npc in seen.npcs if not npc.pirates]
    if not any(isinstance(task, act.Repair) for task in possible):
        wanted.append(act.Repair(None if books.yards else next(iter(nation.ships), None)))
    if not any(isinstance(task, act.Train) for task in possible):
        wanted += [act.Train(ship.id, 1) for ship in nation.ships.values() if ship.wings][:1]
    fleet, sealed = list(nation.ships.values()), nation.orders or act.Orders()
    if seen.settings.build_takes_a_die:
        sealed = replace(sealed, builds=sealed.builds[: books.action_dice - 1])
    dice = books.action_dice - dice_for_builds(seen.settings, sealed)
    for task in dict.fromkeys(wanted):
        name, subject, thing = _filed(nation, task)
        label = capital(words.task(task, fleet, who))
        if isinstance(task, act.Rolled):
            task = replace(task, dice=dice)
            label += f" with {words.action_dice(dice)}"
        effect = prospects(seen, nation, task, in_yard=books.yards > 0)
        if replace(sealed, tasks=()) != act.Orders():
            effect += f" This takes the place of your sealed tasks. {_KEPT}"
        yield Offer(
            name, subject, replace(sealed, tasks=(task,)), thing, label=label, effect=effect
        )


def _filed(nation: Nation, task: act.Task) -> tuple[str, str, str]:
    """Its id, its subject, and its thing in the picture."""
    seat, ours = nation.seat, fleet_key(nation.seat)
    match task:
        case act.Harvest():
            kind = tables.ROLL_BONUSES.get(tasks.HARVESTS[task.resource])
            helpers = (ship_key(seat, s.id) for s in nation.ships.values() if s.hull.kind == kind)
            return f"harvest:{task.resource}", "Harvesting", next(helpers, ours)
        case act.Research():
            return f"research:{task.project}", "Research", ours
        case act.Scout():
            return "scout", "Scouting", ours
        case act.Raid():
            name = f"raid:{'seat' if isinstance(task.target, int) else 'npc'}:{task.target}"
            return name, "Raiding", fleet_key(task.target)
        case act.Repair(ship=int(ship)):
            return f"repair:{ship}", "Repairs and training", ship_key(seat, ship)
        case act.Train():
            return (
                f"train:{task.ship}:{task.wing}",
                "Repairs and training",
                ship_key(seat, task.ship),
            )
    return "repair", "Repairs and training", ours


def _builds(seen: View, nation: Nation, books: Books) -> Iterator[Offer]:
    """Each is added to the sealed orders, or else to a harvest that helps to pay for it."""
    base = nation.orders or act.Orders((act.Harvest("metal", books.action_dice),))
    most = books.action_dice if seen.settings.build_takes_a_die else tables.MOST_BUILDS
    seat, ships = nation.seat, nation.ships.values()
    yard = next((ship_key(seat, s.id) for s in ships if s.hull.kind == "shipyard"), fleet_key(seat))
    for hull in (each for each in seen.catalogue.hulls if each.buildable):
        design = catalogue.fitted_out(hull)
        orders = replace(base, builds=(*base.builds[: min(most, tables.MOST_BUILDS) - 1], design))
        left = books.action_dice - dice_for_builds(seen.settings, orders)
        orders = replace(orders, tasks=tuple(_cut_to(orders.tasks, left)))
        besides = ", and harvest metal" if orders.tasks and not nation.orders else ""
        rest = "Any other action dice go on harvesting metal for it."
        if nation.orders:
            rest = (
                _KEPT if orders.tasks == base.tasks else f"Your last task gives up a die. {_KEPT}"
            )
        about = about_build(seen, nation, yards.laid_down(hull, design))
        yield Offer(
            f"build:model:{design.model}" if design.model else f"build:{hull.kind}",
            "Building",
            orders,
            yard,
            label=f"Build a {named(hull.name)}{besides}",
            effect=f"{about} {about_the_die(seen.settings)} {rest}",
        )


def _cut_to(tasks: Iterable[act.Task], dice: int) -> Iterator[act.Task]:
    for task in tasks:
        if dice > 0:
            yield replace(task, dice=dice) if dice_for(task) > dice else task
        dice -= dice_for(task)


def _form(seen: View, nation: Nation, books: Books, possible: list[act.Task], who: Names) -> Offer:
    dice = books.action_dice
    example: list[act.Task] = [act.Harvest("metal", max(1, dice - 1)), act.Research("offense")]
    scrap = (
        Choice(place, f"{place}: {words.design(build.design)}", words.progress(build))
        for place, build in enumerate(nation.builds, start=1)
    )
    depleted = (
        fields.ship(nation.seat, ship, f"{lost} craft lost.")
        for ship in nation.ships.values()
        if (lost := sum(tables.CRAFT_A_WING - wing.craft for wing in ship.wings))
    )
    task = forms.either("Task", _task_forms(seen, nation, books, possible, who))
    return Offer(
        "orders",
        SUBJECT,
        act.Orders(tuple(example[:dice])),
        thing=fleet_key(nation.seat),
        fields={
            "tasks": forms.many(
                "Tasks", task, dice, f"They share {words.action_dice(dice)}, and are done in order."
            ),
            "builds": _build_form(seen, nation, books),
            "scrap": fields.several("Builds to scrap", "Build", scrap, "What was paid is lost."),
            "restock": fields.several(
                "Wings to restock", "Carrier", depleted, "Replaces lost craft, and takes no die."
            ),
            "jettison": fields.goods(
                "Jettison", nation.hold.__getitem__, storage(seen.settings, nation)
            ),
            "then_inactive": forms.flag(
                "Go inactive after this turn", "Freezes your nation until you next give orders."
            ),
        },
        label="Replace your sealed orders" if nation.orders else "Seal your orders",
        effect=(
            f"Spend {words.action_dice(dice)} on tasks. {about_the_die(seen.settings)} "
            f"{storage(seen.settings, nation)} Each turn you earn {words.goods(books.income)}, "
            f"and pay {words.goods(books.upkeep)}. "
            "You can replace your orders until everyone has sealed."
        ),
    )


def _build_form(seen: View, nation: Nation, books: Books) -> Schema:
    def about(hull: tables.Hull) -> str:
        return (
            f"{words.goods(yards.laid_down(hull, bare(hull)).cost)}, over "
            f"about {counted(hull.turns, 'turn')}. {hull.bp} BP, "
            f"{catalogue.about_hull(hull, nation.stats)}"
        )

    hulls = [hull for hull in catalogue.hulls_for(seen.catalogue, nation.learned) if hull.buildable]
    if not books.yards:
        return forms.many("Ships to build", None, 0, "It takes a Shipyard, your own or hired.")
    return forms.many(
        "Ships to build",
        catalogue.design_form(seen.catalogue, hulls, about, nation.learned),
        min(tables.MOST_BUILDS, books.action_dice)
        if seen.settings.build_takes_a_die
        else tables.MOST_BUILDS,
        f"Your queue holds {len(nation.builds)} of {tables.MOST_BUILDS}. A build is paid for as "
        f"you get the goods. {about_the_die(seen.settings)}",
    )


def _task_forms(
    seen: View, nation: Nation, books: Books, possible: list[act.Task], who: Names
) -> Iterator[Schema]:
    def about(task: act.Task) -> str:
        return prospects(seen, nation, task, in_yard=books.yards > 0)

    stack = "The highest die counts, unless any shows 1."
    dice = {"dice": forms.whole_number("Dice", 1, books.action_dice, stack)}
    harvests, projects, raids, wings = [], [], [], []
    for task in possible:
        match task:
            case act.Harvest():
                harvests.append(Choice(task.resource, task.resource.title(), about(task)))
            case act.Research():
                projects.append(Choice(task.project, words.project_name(task.project), about(task)))
            case act.Raid():
                name = words.party(task.target, who)
                raids.append(Choice(task.target, name, stakes(seen, task), fleet_key(task.target)))
            case act.Train():
                wings.append(task)
    yield fields.tagged(
        act.Harvest, "Harvest", {"resource": forms.choice("Resource", harvests), **dice}
    )
    yield fields.tagged(
        act.Research, "Research", {"project": forms.choice("Project", projects), **dice}
    )
    if act.Scout() in possible:
        yield fields.tagged(act.Scout, "Scout", dice, about(act.Scout()))
    if raids:
        surprise = raid(seen.settings, 1, tasks.modifiers(seen.settings, nation, "raid"))
        yield fields.tagged(
            act.Raid, "Raid", {"target": forms.choice("Target", raids), **dice}, surprise
        )
    if seen.refereed:
        said = fields.text(act.Attempt, "words", "What your nation tries")
        title = "A task in your own words"
        yield fields.tagged(
            act.Attempt,
            title,
            {"words": said | {"default": _IN_OWN_WORDS.words}, **dice},
            about(_IN_OWN_WORDS),
        )
    if hurt := [ship for ship in nation.ships.values() if ship.hp < ship.hull.hp]:
        ships = [Choice(None, "The whole fleet")] if books.yards else []
        ships += (fields.ship(nation.seat, ship) for ship in hurt)
        metal = yards.repair_price(seen.settings, in_yard=books.yards > 0)
        price = f"Takes one die, and {metal} metal for each HP."
        which = forms.choice("First ship" if books.yards else "Ship", ships)
        yield fields.tagged(act.Repair, "Repair", {"ship": which}, price)
    for task in wings:
        title = capital(words.task(task, list(nation.ships.values()), who))
        place = {"ship": forms.fixed("Ship", task.ship), "wing": forms.fixed("Wing", task.wing)}
        yield fields.tagged(act.Train, title, place, about(task))

"""Building ships, mending them, and refilling their wings."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.campaign.dice.rolls import Dice
from domain.campaign.errors import Faults, about, passes, require
from domain.campaign.text import counted
from domain.campaign.types import Seat
from domain.games.builder import events as ev
from domain.games.builder import holds, mishaps, tables
from domain.games.builder.actions import Orders, Repair
from domain.games.builder.errors import RuleError
from domain.games.builder.evolve import then
from domain.games.builder.joining import require_unbanned
from domain.games.builder.parts import MOST_SHIPS, Design, Goods
from domain.games.builder.settings import Settings
from domain.games.builder.ships import check_design, hull_for, launch, require_known
from domain.games.builder.state import Build, Exodus, Nation, Ship, Wing
from domain.games.builder.tables import Hull


def hirers(state: Exodus, lender: Seat) -> list[Seat]:
    leases = (each for each in state.leases if (each.service, each.lender) == ("yard", lender))
    return [lease.hirer for lease in leases]


def yards(state: Exodus, seat: Seat) -> int:
    """Its own, less those lent, and those hired from a nation that still has one."""

    def lent_to(lender: Seat) -> list[Seat]:
        return hirers(state, lender)[: state.nations[lender].count("shipyard")]

    hired = sum(lent_to(each.seat).count(seat) for each in state.survivors)
    return state.nations[seat].count("shipyard") - len(lent_to(seat)) + hired


def laid_down(hull: Hull, design: Design) -> Build:
    craft = sum(tables.CRAFT[kind].metal * tables.CRAFT_A_WING for kind in design.wings)
    return Build(design, Goods(metal=hull.metal + craft, exotics=hull.exotics), hull.turns)


def check_builds(state: Exodus, nation: Nation, orders: Orders) -> None:
    with Faults() as faults:
        for index, place in enumerate(orders.scrap):
            with faults.about("scrap", index):
                require(
                    place <= len(nation.builds),
                    RuleError.CANNOT_BUILD,
                    f"You have no build {place} to scrap: your queue has "
                    f"{counted(len(nation.builds), 'build')}. Leave it out.",
                )
        if not orders.builds:
            return
        with faults.about("builds"):
            require(
                yards(state, nation.seat),
                RuleError.CANNOT_BUILD,
                "Your Mobile Shipyard is lent out. Wait for it to come back, or hire another."
                if nation.count("shipyard")
                else "You have no Shipyard, and have hired none. Hire or buy one in a trade.",
            )
        for index, design in enumerate(orders.builds):
            with faults.about("builds", index, order=f"Build {index + 1}"):
                _check_build(state, nation, design)
        queued = len(nation.builds) - len(set(orders.scrap)) + len(orders.builds)
        require(
            queued <= tables.MOST_BUILDS,
            RuleError.CANNOT_BUILD,
            f"That queues {queued} of {tables.MOST_BUILDS} builds. Order fewer, or scrap some.",
            at="builds",
        )


def _can_build(state: Exodus, nation: Nation, design: Design) -> bool:
    return passes(lambda: _check_build(state, nation, design))


def _check_build(state: Exodus, nation: Nation, design: Design) -> None:
    catalogue = state.catalogue
    hull = hull_for(catalogue, design, RuleError.CANNOT_BUILD)
    require(
        hull.buildable,
        RuleError.CANNOT_BUILD,
        f"A {hull.name} comes only from starting BP. Build another hull, or trade for one.",
        at="hull",
    )
    check_design(f"A {hull.name}", catalogue, hull, design, RuleError.CANNOT_BUILD)
    require_known(catalogue, design, nation.learned)
    with about("name"):
        require_unbanned(state, "That name", design.name or "")


def turns_after(settings: Settings, turns: int, roll: int) -> int:
    return max(
        1, turns + (roll < settings.build_slowed_below) - (roll >= settings.build_hastened_from)
    )


def requeue(state: Exodus, seat: Seat, orders: Orders, dice: Dice) -> Iterator[ev.Event]:
    settings, new = state.settings, []
    # The referee may have changed a hull or a weapon since the orders were checked.
    for design in (each for each in orders.builds if _can_build(state, state.nations[seat], each)):
        build = laid_down(hull_for(state.catalogue, design, RuleError.CANNOT_BUILD), design)
        if settings.build_takes_a_die:
            (roll,) = dice.roll(100, "build", seat=seat, seen_by=(seat,))
            turns = turns_after(settings, build.turns_needed, roll)
            build = replace(build, turns_needed=turns, roll=roll)
        new.append(build)
    if orders.builds or orders.scrap:
        queue = enumerate(state.nations[seat].builds, start=1)
        yield ev.BuildsChanged(seat, (*(each for n, each in queue if n not in orders.scrap), *new))
    for _ in (each for each in new if each.roll == 1):
        state = yield from then(state, mishaps.to_the_stores(settings, state.nations[seat]))


def work(state: Exodus, nation: Nation) -> Iterator[ev.Event]:
    """The builds that have a berth, in order, each take a turn's work and what can be paid."""
    free = yards(state, nation.seat) * tables.BERTHS_A_YARD
    metal, exotics = nation.hold.metal, nation.hold.exotics
    queue, done = [], list[Design]()
    for build in nation.builds:
        free -= tables.berths(build.design.hull)
        if free >= 0:
            instalment = Goods(
                metal=min(metal, build.cost.metal - build.paid.metal),
                exotics=min(exotics, build.cost.exotics - build.paid.exotics),
            )
            metal, exotics = metal - instalment.metal, exotics - instalment.exotics
            yield from holds.move(instalment, nation.account, "sink:building", "building")
            paid = Goods(
                metal=build.paid.metal + instalment.metal,
                exotics=build.paid.exotics + instalment.exotics,
            )
            build = replace(build, paid=paid, turns=min(build.turns + 1, build.turns_needed))
        ready = build.paid == build.cost and build.turns == build.turns_needed
        if ready and len(nation.ships) + len(done) < MOST_SHIPS:
            done.append(build.design)
        else:
            queue.append(build)
    if tuple(queue) != nation.builds:
        yield ev.BuildsChanged(nation.seat, tuple(queue))
    if done:
        ships = launch(done, state.catalogue, nation.ships_made + 1, "untrained")
        yield ev.FleetChanged(nation.seat, "built", ships)


def repair_price(settings: Settings, *, in_yard: bool) -> int:
    """In metal, for one hull point."""
    return settings.yard_repair_metal if in_yard else settings.repair_metal


def repair(
    settings: Settings, nation: Nation, task: Repair, *, in_yard: bool
) -> Iterator[ev.Event]:
    """As far as the metal goes. A Shipyard goes on from the named ship to the rest."""
    price = repair_price(settings, in_yard=in_yard)
    hurt = [s for s in nation.ships.values() if s.hp < s.hull.hp and (in_yard or s.id == task.ship)]
    affordable, mended = nation.hold.metal // price, []
    for ship in sorted(hurt, key=lambda ship: ship.id != task.ship):
        if points := min(affordable, ship.hull.hp - ship.hp):
            affordable -= points
            mended.append(replace(ship, hp=ship.hp + points))
            yield from holds.post(nation.account, "sink:repair", "metal", points * price, "repair")
    if mended:
        yield ev.FleetChanged(nation.seat, "repaired", tuple(mended))
    else:
        yield ev.TaskFailed(nation.seat, task, "no_metal" if hurt else "gone")


def restock(settings: Settings, nation: Nation, carriers: Sequence[int]) -> Iterator[ev.Event]:
    """New pilots are untrained, and a wing's skill is that of most of its craft."""
    metal, refilled = nation.hold.metal, list[Ship]()
    for ship in (each for each in nation.ships.values() if each.id in carriers):
        wings = []
        for wing in ship.wings:
            price = tables.CRAFT[wing.kind].metal
            bought = min(tables.CRAFT_A_WING - wing.craft, metal // price)
            metal -= bought * price
            craft, is_diluted = (
                wing.craft + bought,
                settings.raw_replacements and bought >= wing.craft,
            )
            fresh = Wing(wing.kind, craft, "untrained")
            wings.append(fresh if is_diluted or not wing.craft else replace(wing, craft=craft))
        if [wing.craft for wing in wings] != [wing.craft for wing in ship.wings]:
            refilled.append(replace(ship, wings=tuple(wings)))
    yield from holds.lose(nation, Goods(metal=nation.hold.metal - metal), "craft")
    if refilled:
        yield ev.FleetChanged(nation.seat, "restocked", tuple(refilled))

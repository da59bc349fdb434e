"""Building ships, mending them, and refilling their wings."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.campaign.errors import Faults, Refusal, require
from domain.campaign.text import counted
from domain.campaign.types import Seat
from domain.games.builder import events as ev
from domain.games.builder import holds, tables
from domain.games.builder.actions import Orders, Repair
from domain.games.builder.errors import RuleError
from domain.games.builder.parts import MOST_SHIPS, Design, Goods
from domain.games.builder.ships import check_design, launch
from domain.games.builder.state import Build, Exodus, Nation, Ship, Wing


def hirers(state: Exodus, lender: Seat) -> list[Seat]:
    leases = (each for each in state.leases if (each.service, each.lender) == ("yard", lender))
    return [lease.hirer for lease in leases]


def yards(state: Exodus, seat: Seat) -> int:
    """Its own, less those lent, and those hired from a nation that still has one."""

    def lent_to(lender: Seat) -> list[Seat]:
        return hirers(state, lender)[: state.nations[lender].count("shipyard")]

    hired = sum(lent_to(each.seat).count(seat) for each in state.survivors)
    return state.nations[seat].count("shipyard") - len(lent_to(seat)) + hired


def laid_down(design: Design) -> Build:
    hull = tables.HULLS[design.hull]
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
                _check_build(design)
        queued = len(nation.builds) - len(set(orders.scrap)) + len(orders.builds)
        require(
            queued <= tables.MOST_BUILDS,
            RuleError.CANNOT_BUILD,
            f"That queues {queued} of {tables.MOST_BUILDS} builds. Order fewer, or scrap some.",
            at="builds",
        )


def _check_build(design: Design) -> None:
    hull = tables.HULLS.get(design.hull)
    if hull is None or not hull.buildable:
        raise Refusal(
            RuleError.CANNOT_BUILD,
            f"A {hull.name if hull else 'Titan'} comes only from starting BP. Build another hull, "
            "or trade for one.",
            at="hull",
        )
    check_design(f"A {hull.name}", hull, design, RuleError.CANNOT_BUILD)


def requeue(nation: Nation, orders: Orders) -> Iterator[ev.Event]:
    if orders.builds or orders.scrap:
        kept = (each for n, each in enumerate(nation.builds, start=1) if n not in orders.scrap)
        yield ev.BuildsChanged(nation.seat, (*kept, *map(laid_down, orders.builds)))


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
        ships = launch(done, None, nation.ships_made + 1, "untrained")
        yield ev.FleetChanged(nation.seat, "built", ships)


def repair_price(*, in_yard: bool) -> int:
    """In metal, for one hull point."""
    return tables.YARD_REPAIR_METAL if in_yard else tables.REPAIR_METAL


def repair(nation: Nation, task: Repair, *, in_yard: bool) -> Iterator[ev.Event]:
    """As far as the metal goes. A Shipyard goes on from the named ship to the rest."""
    price = repair_price(in_yard=in_yard)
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


def restock(nation: Nation, carriers: Sequence[int]) -> Iterator[ev.Event]:
    """A wing that was wiped out starts again with raw pilots."""
    metal, refilled = nation.hold.metal, list[Ship]()
    for ship in (each for each in nation.ships.values() if each.id in carriers):
        wings = []
        for wing in ship.wings:
            price = tables.CRAFT[wing.kind].metal
            bought = min(tables.CRAFT_A_WING - wing.craft, metal // price)
            metal -= bought * price
            fresh = Wing(wing.kind, bought, "untrained")
            wings.append(replace(wing, craft=wing.craft + bought) if wing.craft else fresh)
        if [wing.craft for wing in wings] != [wing.craft for wing in ship.wings]:
            refilled.append(replace(ship, wings=tuple(wings)))
    yield from holds.lose(nation, Goods(metal=nation.hold.metal - metal), "craft")
    if refilled:
        yield ev.FleetChanged(nation.seat, "restocked", tuple(refilled))

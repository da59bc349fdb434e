"""Routes of many jumps, and what makes a plan stop."""

from collections import deque
from collections.abc import Collection, Iterator
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from domain.campaign.text import counted
from domain.campaign.types import Input
from domain.games.jump import actions as act
from domain.games.jump.state import Route, Ship
from domain.games.jump.tables import JUMPS_A_TURN
from projections.games.jump import words
from projections.games.jump.picture import system_key
from projections.games.jump.view import Books, View
from projections.narrative.phrases import Names
from projections.plans.types import (
    Done,
    Progress,
    Send,
    StandingOrders,
    StepLine,
    Stuck,
    Wait,
    Watch,
)


class Travel(Input, frozen=True, tag="jump.go_to"):
    """Take ships to a system over as many turns as that needs, by the jumps in your notebook."""

    ships: Annotated[tuple[act.ShipId, ...], Meta(min_length=1, max_length=2000)]
    """Their `id`s. They need not start together."""
    to: act.System
    """The way there avoids others' forces that you know of, if any way does."""
    colonize: bool = False
    """Colonize it on arrival."""


def _way(books: Books, start: int, end: int) -> list[Route] | None:
    onward: dict[int, list[Route]] = {}
    for route in books.routes:
        onward.setdefault(route.system, []).append(route)
    held = {page.system for page in books.notebook if page.rivals or page.neutrals} - {end}
    for avoided in (held, set()):
        ways: dict[int, list[Route]] = {start: []}
        frontier = deque([start])
        while frontier and end not in ways:
            here = frontier.popleft()
            for route in onward.get(here, ()):
                if route.to not in ways and route.to not in avoided:
                    ways[route.to] = [*ways[here], route]
                    frontier.append(route.to)
        if end in ways:
            return ways[end]
    return None


def _fleets(books: Books, order: Travel) -> dict[int, list[Ship]]:
    """By the system that each is in."""
    fleets: dict[int, list[Ship]] = {}
    named = set(order.ships)
    for ship in books.ships:
        if ship.hull.id in named:
            fleets.setdefault(ship.system, []).append(ship)
    return fleets


def follow(seen: View, order: Travel) -> Progress:
    (books,) = seen.books
    if lost := set(order.ships) - {ship.hull.id for ship in books.ships}:
        return Stuck(f"You have no ship {min(lost)}.")
    if seen.stage != "orders":
        return Wait("A battle must be settled first.")
    fleets = []
    for system, ships in _fleets(books, order).items():
        way = _way(books, system, order.to)
        if way is None:
            start, end = words.system(seen, system), words.system(seen, order.to)
            return Stuck(f"Your notebook has no way from {start} to {end}.")
        if way:
            jumps = tuple(act.ByExit(each.exit) for each in way[:JUMPS_A_TURN])
            settles = order.colonize and len(way) <= JUMPS_A_TURN
            fleets.append(act.FleetOrder(tuple(ship.hull.id for ship in ships), jumps, settles))
    return Send(act.Orders(tuple(fleets))) if fleets else Done()


def merge(first: Struct, second: Struct) -> Struct | None:
    if not (isinstance(first, act.Orders) and isinstance(second, act.Orders)):
        return None
    ordered = {ship for fleet in first.fleets for ship in fleet.ships}
    more = (
        replace(fleet, ships=tuple(ship for ship in fleet.ships if ship not in ordered))
        for fleet in second.fleets
    )
    return replace(first, fleets=(*first.fleets, *(fleet for fleet in more if fleet.ships)))


def describe(seen: View, order: Travel, who: Names) -> StepLine:
    fleets = _fleets(seen.books[0], order) if seen.books else {}
    hulls = [ship.hull for ships in fleets.values() for ship in ships]
    name = words.ships(hulls) if hulls else counted(len(order.ships), "ship")
    text = f"Take {name} to {words.system(seen, order.to)}{', and colonize it' * order.colonize}"
    for start in fleets:
        if way := _way(seen.books[0], start, order.to):
            return StepLine(text, [system_key(start), *(system_key(each.to) for each in way)])
    return StepLine(text)


def subjects(step: Struct) -> Collection[object]:
    return step.ships if isinstance(step, Travel) else ()


def _contacts(seen: View, books: Books, who: Names) -> Iterator[tuple[str, str]]:
    for battle in seen.battles:
        yield f"battle {seen.turn} {battle.id}", "You are in a battle."
    for page in books.notebook:
        sides = {each.seat for each in page.rivals} | ({None} if page.neutrals else set())
        for side in sides | ({page.owner} - {None, books.seat}):
            said = f"You have come upon {words.side(side, who)} in {words.place(page)}."
            yield f"{page.system} {side}", said


def watch(seen: View, who: Names) -> Watch:
    if not seen.books:
        return Watch()
    (books,) = seen.books
    colonies = (page.system for page in books.notebook if page.owner == books.seat)
    names = [words.ships([ship.hull]) for ship in books.ships]
    names += (f"your colony in System {system}" for system in colonies)
    return Watch(dict.fromkeys(names, 1), dict(_contacts(seen, books, who)))


STANDING_ORDERS = StandingOrders(
    kinds=(Travel,), follow=follow, describe=describe, subjects=subjects, merge=merge
)

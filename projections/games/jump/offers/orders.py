"""Single orders that are ready to send. Each is added to those that the seat has sealed."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from domain.games.jump import tables
from domain.games.jump.actions import Build, ByExit, FleetOrder, Orders
from domain.games.jump.names import kind_name
from domain.games.jump.state import Hull, Page
from projections.explanations.types import Offer
from projections.games.jump import known, words
from projections.games.jump.descriptions.orders import parts
from projections.games.jump.offers.order_form import what_is_known
from projections.games.jump.picture import system_key
from projections.games.jump.plans import Plan
from projections.games.jump.view import View
from projections.narrative.phrases import Names


def offers(seen: View, sealed: Orders, who: Names) -> Iterator[Offer]:
    menu = _Menu(seen, sealed, who)
    for system, hulls in known.fleets(menu.empire).items():
        yield from menu.jumps(menu.empire.notebook[system], hulls)
        yield from menu.colony(menu.empire.notebook[system], hulls)
    yield from menu.starports()
    yield from menu.builds()
    yield from menu.peace()
    yield from menu.retreats()


class _Menu:
    def __init__(self, seen: View, sealed: Orders, who: Names) -> None:
        self.seen, self.sealed, self.who = seen, sealed, who
        self.plan = Plan(seen, sealed)
        self.empire = self.plan.empire
        self.home = self.empire.notebook[seen.books[0].homeworld]

    def _offer(self, name: str, at: Page | None, label: str, effect: str, **change: Any) -> Offer:
        if self.sealed == Orders():
            rest = "It seals your turn, but you can add to it until everyone is ready."
        else:
            rest = "Your other sealed orders stay, and are counted in the cost."
        return Offer(
            name,
            words.place(at) if at else "Standing orders",
            replace(self.sealed, **change),
            system_key(at.system) if at else None,
            label=label,
            effect=f"{effect} {rest}",
        )

    def _alone(self, order: Orders) -> str:
        with_peace = replace(order, peace_with=self.sealed.peace_with)
        return next(parts(Plan(self.seen, with_peace), self.who))

    def _with_fleet(self, order: FleetOrder) -> tuple[FleetOrder, ...]:
        others = (
            replace(each, ships=tuple(n for n in each.ships if n not in order.ships))
            for each in self.sealed.fleets
        )
        return (*(each for each in others if each.ships), order)

    def _free(self, hulls: Sequence[Hull]) -> tuple[int, ...]:
        """Those with no order yet, or else all of them."""
        ordered = {ship for order in self.sealed.fleets for ship in order.ships}
        numbers = tuple(hull.id for hull in hulls)
        return tuple(n for n in numbers if n not in ordered) or numbers

    def jumps(self, page: Page, hulls: list[Hull]) -> Iterator[Offer]:
        ships, here = self._free([h for h in hulls if h.jumps] or hulls), words.place(page)
        for number in range(1, page.jump_points + 1):
            order = FleetOrder(ships, (ByExit(number),))
            link = self.empire.routes.get((page.system, number))
            end = self.empire.notebook[link.to] if link else None
            yield self._offer(
                f"jump:{page.system}:{number}",
                page,
                f"Jump from {here} to {words.place(end)}"
                if end
                else f"Explore jump point {number} of {here}",
                f"{self._alone(Orders((order,)))} {what_is_known(end, self.plan, self.who)}",
                fleets=self._with_fleet(order),
            )

    def colony(self, page: Page, hulls: list[Hull]) -> Iterator[Offer]:
        """An empire whose ships are all at its own colonies is shown why it cannot colonize."""
        elsewhere = {s.system for s in self.empire.ships.values()}
        elsewhere -= {colony.system for colony in self.empire.colonies}
        if page.owner == self.empire.seat and (elsewhere or page is not self.home):
            return
        order = FleetOrder(self._free(hulls), colonize=True)
        is_rivals = page.owner not in (None, self.empire.seat)
        yield self._offer(
            f"colonize:{page.system}",
            page,
            f"{'Conquer' if is_rivals else 'Colonize'} {words.place(page)}",
            f"{self._alone(Orders((order,)))} A colony needs a system with no hostile ships.",
            fleets=self._with_fleet(order),
        )

    def starports(self) -> Iterator[Offer]:
        sites = [page for page in self.empire.colonies if not page.yard]
        for page in sites or self.empire.colonies[:1]:
            if page.system not in self.sealed.starports:
                yield self._offer(
                    f"starport:{page.system}",
                    page,
                    f"Build a starport in {words.place(page)}",
                    self._alone(Orders(starports=(page.system,))),
                    starports=(*self.sealed.starports, page.system),
                )

    def builds(self) -> Iterator[Offer]:
        yards = (page for page in self.empire.colonies if page.yard)
        yard = min(yards, key=lambda p: (p.occupied, p is not self.home), default=self.home)
        due = tables.next_economic(self.plan.turn) + tables.ECONOMY_EVERY
        for design in self.seen.settings.ships:
            yield self._offer(
                f"build:{design.kind}",
                yard,
                f"Lay down one {kind_name(design.kind)} in {words.place(yard)}",
                f"{words.design(design)} It would arrive at the end of turn {due}.",
                builds=(*self.sealed.builds, Build(design.kind, yard.system)),
            )

    def peace(self) -> Iterator[Offer]:
        sealed = self.sealed.peace_with
        declared = set(self.empire.peace_with if sealed is None else sealed)
        for seat in known.rivals(self.seen):
            name, agreed = self.who(seat), seat in self.seen.books[0].peace_from
            if seat in declared:
                label = f"End your peace with {name}"
                effect = "From this turn on, your ships fight theirs wherever they meet."
            else:
                label = f"Declare peace with {name}"
                effect = (
                    "They have declared it too, so from this turn on your ships will not fight."
                    if agreed
                    else "Your ships go on fighting theirs until they declare it too."
                )
            change = tuple(sorted(declared ^ {seat}))
            yield self._offer(f"peace:{seat}", None, label, effect, peace_with=change)

    def retreats(self) -> Iterator[Offer]:
        now = self.sealed.retreat or self.empire.retreat
        for when, said in words.RETREATS.items():
            if when != now:
                effect = (
                    "This holds in every battle that the dice settle, until you change it. "
                    f"At present they {words.RETREATS[now]}."
                )
                label = f"Order your fleets to {said}"
                yield self._offer(f"retreat:{when}", None, label, effect, retreat=when)

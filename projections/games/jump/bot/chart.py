"""A seat's notebook, arranged for planning."""

from collections.abc import Iterator
from typing import Final

from domain.games.jump import tables
from domain.games.jump.exploring import neutral_fleet
from domain.games.jump.state import Page, Presence, points
from projections.games.jump.plans import DEAREST_COLONY
from projections.games.jump.view import View

AVERAGE_VALUE: Final = 7
AVERAGE_ALIEN_STRENGTH: Final = 11
FORGOTTEN_AFTER: Final = 6
"""The turns after which a rival's warships are taken to have moved on."""

Path = tuple[int, ...]
"""The jump points to take, by number."""


class Chart:
    def __init__(self, view: View) -> None:
        (self.books,) = view.books
        self.view, self.settings, self.seat = view, view.settings, self.books.seat
        self.pages = {page.system: page for page in self.books.notebook}
        self.routes: dict[int, dict[int, int]] = {system: {} for system in self.pages}
        for route in self.books.routes:
            self.routes[route.system][route.exit] = route.to
        rivals = [each.seat for each in view.seats if not each.out and each.seat != self.seat]
        self.gone = {each.seat for each in view.seats if each.out}
        # Peace with a last rival would only keep whoever is ahead in front.
        self.friends = [s for s in rivals if s in self.books.peace_from and len(rivals) > 1]
        self.colonies = [page for page in self.books.notebook if page.owner == self.seat]
        self.has_met = any(
            p.rivals or p.owner not in (None, self.seat) for p in self.books.notebook
        )
        # A rival is taken to buy the best ship of each class.
        self.guesses = {
            each.category: each.points
            for each in sorted(self.settings.ships, key=lambda d: d.points)
        }
        self.usual_neutrals = points(neutral_fleet(self.settings, AVERAGE_ALIEN_STRENGTH))
        self.danger = {system: self._danger(page) for system, page in self.pages.items()}
        self.threat = dict.fromkeys(self.pages, 0)
        """The strongest rival's fleet that was lately seen a jump away."""
        for page in (each for each in self.pages.values() if each.rivals and self.age(each) <= 2):
            strongest = max(self.strength(e) * (e.seat not in self.friends) for e in page.rivals)
            for to in self.routes[page.system].values():
                self.threat[to] = max(self.threat[to], strongest)

    @property
    def turns_left(self) -> int:
        """With this one."""
        return self.settings.round_limit - self.view.turn + 1 if self.settings.round_limit else 99

    def strength(self, seen: Presence) -> int:
        return sum(getattr(seen, category) * n for category, n in self.guesses.items())

    def age(self, page: Page) -> int:
        return 0 if page.seen_turn is None else self.view.turn - page.seen_turn

    def _danger(self, page: Page) -> int:
        rivals = sum(self.strength(each) for each in page.rivals if each.seat not in self.friends)
        if self.age(page) > FORGOTTEN_AFTER:
            rivals //= 2
        if self.is_hostile(page) and self.age(page):
            rivals = max(rivals, min(self.guesses.values()))
        return rivals + points(page.neutrals.ships if page.neutrals else ())

    def is_hostile(self, page: Page) -> bool:
        return page.owner not in (None, self.seat, *self.friends)

    def is_open(self, system: int) -> bool:
        """Whether a fleet can count on passing through."""
        page = self.pages[system]
        is_watched = page.owner == self.seat or self.age(page) <= 2 or not self.has_met
        return is_watched and not (self.danger[system] or self.threat[system])

    def price(self, page: Page) -> int:
        """The most that settling there could cost."""
        if page.owner and page.owner not in self.gone:
            return tables.CONQUEST_COST
        # A rival may get there first.
        return max(page.colony_cost or DEAREST_COLONY, tables.CONQUEST_COST)

    def neighbours(self, page: Page) -> Iterator[Page]:
        return (self.pages[to] for to in self.routes[page.system].values())

    def unexplored(self, system: int) -> list[int]:
        exits = range(1, self.pages[system].jump_points + 1)
        return [number for number in exits if number not in self.routes[system]]

    def outwards(self, start: int, strength: float) -> Iterator[tuple[Page, Path]]:
        """The nearest systems first, by way of those with no more danger than the `strength`."""
        paths: dict[int, Path] = {start: ()}
        queue = [start]
        for system in queue:
            yield self.pages[system], paths[system]
            if system == start or self.danger[system] <= strength:
                for number, to in self.routes[system].items():
                    if to not in paths:
                        paths[to] = (*paths[system], number)
                        queue.append(to)

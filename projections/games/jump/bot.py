"""A bot that explores, settles what it can afford, and attacks what it can beat."""

from collections import deque
from collections.abc import Iterator
from random import Random

from domain.campaign.ruleset.play import Pass
from domain.games.jump import actions as act
from domain.games.jump import tables
from domain.games.jump.orders import least_colony_cost
from domain.games.jump.settings import Design, Settings
from domain.games.jump.state import Page, Ship, points
from projections.games.jump.legal import is_unfounded
from projections.games.jump.view import Books, View

ODDS_WANTED = 1.25
COLONY_FUND = 4 * tables.EU
COLONIES_A_STARPORT = 5
UPKEEP_SHARE = 0.6
SCOUTS = 3
MOST_BUILDS = 12
GUESSED_POINTS = {"capital": 300, "cruiser": 150, "destroyer": 30}


def bot(view: View, rng: Random) -> act.Action:
    (books,) = view.books
    if is_unfounded(view):
        fleet = _shopping(view.settings, books.treasury * 7 // 10, scouts=2)
        ships = tuple(act.Purchase(design.kind) for design in fleet)
        return act.Found(rng.choice(view.settings.races), ships)
    for battle in view.battles:
        # A bot cannot come to a real table, so it takes its opponent's word, and casts no vote.
        if battle.report and books.seat in battle.awaiting and not battle.appeal:
            return act.ConfirmBattle(battle.id, battle.report.number)
    for gift in view.gifts:
        if gift.to == books.seat and view.stage == "orders":
            return act.AnswerGift(gift.seat, gift.to, gift.number, accept=True)
    return Admiralty(view, books, rng).orders() if view.stage == "orders" else Pass()


def _shopping(settings: Settings, money: int, scouts: int) -> list[Design]:
    """Big ships fight best, since damage that sinks nothing is repaired."""
    mobile = sorted((design for design in settings.ships if design.jumps), key=lambda d: d.points)
    bought: list[Design] = []
    for design in [*mobile[-1:], *mobile[:1] * scouts, *mobile[-1:] * MOST_BUILDS, *mobile[-2:-1]]:
        if design.points <= money:
            bought.append(design)
            money -= design.points
    return bought


class Admiralty:
    def __init__(self, view: View, books: Books, rng: Random) -> None:
        self.view, self.books, self.rng = view, books, rng
        self.pages = {page.system: page for page in books.notebook}
        self.routes: dict[int, dict[int, int]] = {system: {} for system in self.pages}
        for route in books.routes:
            self.routes[route.system][route.exit] = route.to
        self.friends = set(books.peace_with) & set(books.peace_from)
        self.money = books.treasury
        self.claimed: set[tuple[int, int]] = set()
        """Jump points, or systems as jump point 0, that a fleet is already bound for."""

    def orders(self) -> act.Orders:
        fleets = [order for fleet in self._fleets() if (order := self._order(fleet))]
        starports = self._starports()
        builds = tuple(self._builds()) if self.view.economic_turn else ()
        return act.Orders(tuple(fleets), starports, builds, retreat="outgunned")

    def _fleets(self) -> Iterator[list[Ship]]:
        """Ships sail alone while the empire is young, and warships later in pairs."""
        mobile = [ship for ship in self.books.ships if ship.hull.jumps]
        size = 2 if len(mobile) > 10 else 1
        warships: dict[int, list[Ship]] = {}
        for ship in mobile:
            if ship.hull.category != "destroyer":
                warships.setdefault(ship.system, []).append(ship)
        for ships in warships.values():
            yield from (ships[n : n + size] for n in range(0, len(ships), size))
        yield from ([ship] for ship in mobile if ship.hull.category == "destroyer")

    def _danger(self, page: Page) -> int:
        rivals = [each for each in page.rivals if each.seat not in self.friends]
        recent = page.seen_turn is None or self.view.turn - page.seen_turn < 4
        guess = sum(getattr(r, kind) * n for r in rivals for kind, n in GUESSED_POINTS.items())
        return (guess if recent else 0) + points(page.neutrals.ships if page.neutrals else ())

    def _worth_taking(self, page: Page) -> bool:
        if (page.system, 0) in self.claimed or page.owner in self.friends:
            return False
        if page.owner == self.books.seat:
            return page.occupied
        # In its first turns a rival's colony may be a homeworld, which cannot be taken.
        early = page.owner is not None and self.view.turn <= self.view.settings.truce_turns
        return not early and self.money >= least_colony_cost(page)

    def _order(self, fleet: list[Ship]) -> act.FleetOrder | None:
        """Make for the nearest prize or unexplored jump point, by systems that it can survive."""
        ships, strength = tuple(s.hull.id for s in fleet), points(s.hull for s in fleet)
        paths: dict[int, tuple[int, ...]] = {fleet[0].system: ()}
        frontier, unknown = deque(paths), None
        while frontier:
            page = self.pages[frontier.popleft()]
            system, path = page.system, paths[page.system]
            if unknown and len(path) > len(unknown[1]) + 1:
                break
            if self._worth_taking(page):
                self.claimed.add((system, 0))
                settles = len(path) <= 2 and page.owner != self.books.seat
                self.money -= least_colony_cost(page) if settles else 0
                return act.FleetOrder(ships, tuple(map(act.ByExit, path[:2])), settles)
            exits = list(range(1, page.jump_points + 1))
            self.rng.shuffle(exits)
            for number in exits:
                to = self.routes[system].get(number)
                if to is None and not unknown and (system, number) not in self.claimed:
                    unknown = (system, number), (*path, number)
                elif (
                    to
                    and to not in paths
                    and self._danger(self.pages[to]) * ODDS_WANTED <= strength
                ):
                    paths[to] = (*path, number)
                    frontier.append(to)
        if unknown is None:
            return None
        self.claimed.add(unknown[0])
        return act.FleetOrder(ships, tuple(map(act.ByExit, unknown[1][:2])), colonize=True)

    def _starports(self) -> tuple[int, ...]:
        safe = [p for p in self.pages.values() if p.owner == self.books.seat and not p.occupied]
        sites = [page for page in safe if not page.yard]
        yards = len(safe) - len(sites)
        if (
            not sites
            or yards * COLONIES_A_STARPORT > len(safe)
            or self.money < tables.STARPORT_COST
        ):
            return ()
        self.money -= tables.STARPORT_COST
        return (max(sites, key=self._frontier).system,)

    def _frontier(self, page: Page) -> int:
        return page.jump_points - len(self.routes[page.system])

    def _builds(self) -> Iterator[act.Build]:
        books, last_turn = self.books, self.view.settings.round_limit
        yards = [page for page in self.pages.values() if page.yard and not page.occupied]
        too_late = last_turn is not None and self.view.turn + tables.ECONOMY_EVERY > last_turn
        if not yards or too_late:
            return
        hulls = [ship.hull for ship in books.ships] + [keel.hull for keel in books.keels]
        scouts = max(0, SCOUTS - sum(hull.category == "destroyer" for hull in hulls))
        upkeep = sum(hull.upkeep_points for hull in hulls)
        reserve = min(COLONY_FUND * max(1, len(hulls) // 3), books.income // 3)
        money = self.money + books.income - books.upkeep - reserve
        for design in _shopping(self.view.settings, money, scouts):
            upkeep += design.upkeep_points
            if upkeep <= books.income * UPKEEP_SHARE:
                yield act.Build(design.kind, self.rng.choice(yards).system)

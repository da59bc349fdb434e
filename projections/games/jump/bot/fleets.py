"""Giving each ship something to do."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Final, Literal, NamedTuple

from domain.games.jump import actions as act
from domain.games.jump import tables
from domain.games.jump.state import Hull, Page, points
from projections.games.jump.bot.chart import AVERAGE_VALUE, Chart, Path
from projections.games.jump.bot.styles import Style

Purpose = Literal["settle", "conquer", "relieve", "guard", "explore", "gather"]

CHOICES: Final = 14
"""The nearest tasks that a fleet chooses among, besides one for each of its ships."""
YOUNG_EMPIRE: Final = 12
"""With more colonies than this, an unexplored jump point too often leads to one of them."""
FIRST_LAUNCH: Final = 2 * tables.ECONOMY_EVERY
LIKELY_PRICE: Final = 2 * tables.EU


class Task(NamedTuple):
    purpose: Purpose
    page: Page
    path: Path
    """To `page`, and for exploring, through the jump point there."""
    value: float
    needs: float
    """In points."""

    @property
    def key(self) -> tuple[int, int]:
        return self.page.system, self.path[-1] if self.purpose == "explore" else 0


class Fleets:
    def __init__(self, chart: Chart, style: Style) -> None:
        self.chart, self.style, self.money = chart, style, chart.books.treasury
        self.orders: list[act.FleetOrder] = []
        self.purposes: Counter[Purpose] = Counter()
        self.staying: dict[int, list[Hull]] = {}
        self._taken: set[tuple[int, int]] = set()
        self.cheapest = min((d.points for d in chart.settings.ships if d.jumps), default=0)
        stacks: dict[int, list[Hull]] = {}
        for ship in sorted(chart.books.ships, key=lambda each: each.hull.points):
            (stacks if ship.hull.jumps else self.staying).setdefault(ship.system, []).append(
                ship.hull
            )
        for system, ships in stacks.items():
            self._leave_a_guard(chart.pages[system], ships)
        self._assign(stacks)

    def _wants_a_guard(self, page: Page) -> bool:
        chart = self.chart
        is_grown = page.system == chart.books.homeworld and chart.view.turn > FIRST_LAUNCH
        return page.owner == chart.seat and (chart.has_met or is_grown)

    def _leave_a_guard(self, page: Page, ships: list[Hull]) -> None:
        """Only a yard is worth a ship that could be doing something else."""
        is_wanted = page.yard and self._wants_a_guard(page) and page.system not in self.staying
        if is_wanted and ships[0].category == "destroyer":
            self.staying[page.system] = [ships.pop(0)]

    def _tasks(self, start: int, ships: Sequence[Hull]) -> Iterator[Task]:
        chart, odds, strength = self.chart, self.style.odds, points(ships)
        for page, path in chart.outwards(start, strength / odds):
            danger, value = chart.danger[page.system], page.eu or AVERAGE_VALUE
            if danger * odds > strength and path:
                continue
            needs = max(danger * odds, chart.threat[page.system])
            if page.owner is None:
                yield Task("settle", page, path, value, needs)
            elif page.owner == chart.seat and danger:
                yield Task("relieve", page, path, 1.5 * value, needs)
            elif chart.is_hostile(page) and self._may_conquer():
                yield Task("conquer", page, path, 1.6 * value, needs)
            if not danger and chart.turns_left > 1:
                for number in chart.unexplored(page.system):
                    yield Task("explore", page, (*path, number), 0.5 * AVERAGE_VALUE, 0)

    def _may_conquer(self) -> bool:
        # In its first turns a rival's colony may be a homeworld, which cannot be taken.
        return self.style.conquers and self.chart.view.turn > self.chart.settings.truce_turns

    def _assign(self, stacks: dict[int, list[Hull]]) -> None:
        """The best tasks go first, each to the nearest ships that can do it."""
        offers = []
        for system, ships in stacks.items():
            nearest = islice(self._tasks(system, ships), CHOICES + len(ships)) if ships else ()
            offers += [(system, task) for task in nearest]
        offers.sort(key=lambda each: -self._merit(each[1]))
        # Small ships settle behind the warships, which are then free to go on.
        for system, task in offers:
            is_easy = task.purpose in ("settle", "conquer") and not task.needs
            is_small = stacks[system] and stacks[system][0].category == "destroyer"
            if is_easy and is_small and self._jumps(system, task.path) == task.path:
                self._take(system, stacks[system], task)
        for system, task in offers:
            if stacks[system]:
                self._take(system, stacks[system], task)
        for system, ships in stacks.items():
            tasks = (t for t in self._tasks(system, ships) if t.key not in self._taken)
            for task in tasks if ships else ():
                self._take(system, ships, task)
                if not ships:
                    break
            self._gather(system, ships)
            self._post_guards(system, ships)

    def _merit(self, task: Task) -> float:
        turns = -(-len(task.path) // tables.JUMPS_A_TURN)
        if turns > self.chart.turns_left:
            return 0
        return task.value / (max(1, turns) + 0.1 * len(task.path)) + 99 * (not task.path)

    def _take(self, system: int, ships: list[Hull], task: Task) -> None:
        if task.key in self._taken:
            return
        chart, needs, is_exploring = self.chart, task.needs, task.purpose == "explore"
        if is_exploring and ships[0].points > 2 * self.cheapest:
            # A warship is too dear to send where it would probably lose.
            needs = min(chart.usual_neutrals * self.style.odds, max(chart.guesses.values()))
        if not (team := _team(ships, max(needs, self._danger_on_the_way(system, task)))):
            return
        jumps, price = self._jumps(system, task.path), self._price(task)
        settles = jumps == task.path and self._would_settle(task, team)
        if settles and price > self.money:
            if not (is_exploring or needs or tables.is_economic(chart.view.turn)):
                return
            settles = False
        self.money -= price * settles
        self._taken.add(task.key)
        self._send(ships, team, jumps, task.purpose, settles=settles)

    def _would_settle(self, task: Task, team: Sequence[Hull]) -> bool:
        chart = self.chart
        if task.purpose != "explore":
            return task.purpose != "relieve"
        is_likely = points(team) > chart.usual_neutrals and len(chart.colonies) <= YOUNG_EMPIRE
        # Before the first income, a turn that is saved is worth many failures.
        is_early = chart.view.turn <= tables.ECONOMY_EVERY
        return self.style.gambles and (is_likely or is_early) and not chart.threat[task.page.system]

    def _price(self, task: Task) -> int:
        """What to set aside for the colony."""
        if task.purpose == "explore":
            return tables.EU
        most = self.chart.price(task.page)
        return LIKELY_PRICE if self.style.gambles and not task.page.colony_cost else most

    def _danger_on_the_way(self, system: int, task: Task) -> float:
        most = 0
        for number in task.path[:-1]:
            system = self.chart.routes[system][number]
            most = max(most, self.chart.danger[system])
        return most * self.style.odds

    def _jumps(self, system: int, path: Path) -> Path:
        """It stops where it might be stopped."""
        first = self.chart.routes[system].get(path[0]) if path else None
        return path[: tables.JUMPS_A_TURN if first and self.chart.is_open(first) else 1]

    def _gather(self, system: int, ships: list[Hull]) -> None:
        """Warships with nothing that they can beat make for the nearest enemy, and mass there."""
        chart = self.chart
        warships = [hull for hull in ships if hull.category != "destroyer"]
        for page, path in chart.outwards(system, 0) if warships else ():
            is_prize = page.owner is None or (chart.is_hostile(page) and self._may_conquer())
            if is_prize and chart.danger[page.system] and (page.system, 0) not in self._taken:
                if jumps := self._jumps(system, path[:-1]):
                    self._send(ships, warships, jumps, "gather", settles=False)
                return

    def _post_guards(self, system: int, ships: list[Hull]) -> None:
        """Any ship keeps a colony from being taken by a passing scout."""
        for page, path in self.chart.outwards(system, 0) if ships else ():
            if not ships or ships[0].category != "destroyer":
                return
            is_empty = not (self.staying.get(page.system) or self.chart.danger[page.system])
            if is_empty and self._wants_a_guard(page):
                self.staying[page.system] = ships[:1]
                self._send(ships, ships[:1], self._jumps(system, path), "guard", settles=False)

    def _send(
        self, ships: list[Hull], team: list[Hull], jumps: Path, purpose: Purpose, *, settles: bool
    ) -> None:
        numbers = tuple(hull.id for hull in team)
        ships[:] = [hull for hull in ships if hull.id not in numbers]
        if jumps or settles:
            self.purposes[purpose] += 1
            self.orders.append(act.FleetOrder(numbers, tuple(map(act.ByExit, jumps)), settles))


def _team(ships: Sequence[Hull], needs: float) -> list[Hull]:
    """The fewest with that many points, and of those the cheapest. `ships` are cheapest first."""
    team, left = list[Hull](), list(ships)
    while left:
        enough = next((hull for hull in left if hull.points >= needs), None)
        if enough:
            return [*team, enough]
        team.append(left.pop())
        needs -= team[-1].points
    return []

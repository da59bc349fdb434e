"""What the bot buys, and where it builds it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle
from random import Random
from typing import Final

from domain.games.jump import actions as act
from domain.games.jump import tables
from domain.games.jump.settings import Design, Settings
from domain.games.jump.state import Hull, Page
from projections.bots.advice import Advice
from projections.games.jump.bot.chart import Chart
from projections.games.jump.bot.styles import STYLES, Style
from projections.games.jump.view import Books, View

MOST_SHIPS: Final = 60
"""In one economic turn."""
MOST_IN_SERVICE: Final = 200
COLONIES_A_YARD: Final = 4
FUND_A_SHIP: Final = 3 * tables.EU
"""Kept back for colonies on an economic turn."""
LARGEST_FUND: Final = 0.6
"""Of its income."""
NEAR_ENOUGH: Final = 1.2


def _mobile(settings: Settings) -> list[Design]:
    return sorted((each for each in settings.ships if each.jumps), key=lambda each: each.points)


def _hulls(books: Books) -> list[Hull]:
    """Those in service, and those being built."""
    return [each.hull for each in books.ships] + [each.hull for each in books.keels]


def _scout(mobile: Sequence[Design], rng: Random) -> Design:
    return rng.choice([each for each in mobile if each.points == mobile[0].points])


def founding(settings: Settings, money: int, style: Style, rng: Random) -> Advice[act.Action]:
    mobile, bought, opening = _mobile(settings), list[Design](), rng.choice(style.openings)
    warships = [each for each in mobile if each.points <= money * opening.warship]
    scouts = [_scout(mobile, rng) for _ in range(opening.scouts)] if mobile else []
    for design in (*warships[-1:], *scouts):
        if design.points <= money - (tables.COLONY_DIE * tables.EU if bought else 0):
            bought.append(design)
            money -= design.points
    ships = tuple(act.Purchase(*each) for each in Counter(d.kind for d in bought).items())
    why = (
        f"These ships can explore at once, and {tables.in_eu(money)} are left for colonies, "
        f"since no income comes before turn {tables.ECONOMY_EVERY}."
    )
    return Advice(act.Found(rng.choice(settings.races), ships), why)


def _frontier(chart: Chart, page: Page) -> int:
    """How much there is to do within a jump of it."""
    near = chart.neighbours(page)
    return len(chart.unexplored(page.system)) + sum(each.owner != chart.seat for each in near)


def _risk(chart: Chart, page: Page) -> int:
    """Ships that are being built are lost with their colony."""
    near = chart.neighbours(page)
    seen = chart.danger[page.system] + chart.threat[page.system]
    return 4 * bool(seen) + sum(map(chart.is_hostile, near))


def starports(chart: Chart, money: int) -> tuple[int, ...]:
    """They wait for an economic turn, when it is known where the ships will be wanted."""
    safe = [page for page in chart.colonies if not _risk(chart, page)]
    sites = sorted((p for p in safe if not p.yard), key=lambda page: -_frontier(chart, page))
    wanted = -(-len(chart.colonies) // COLONIES_A_YARD) - (len(safe) - len(sites))
    return tuple(
        page.system for page in sites[: max(0, min(wanted, money // tables.STARPORT_COST))]
    )


def _wishes(chart: Chart, style: Style, rng: Random) -> Iterator[Sequence[Design]]:
    """Of each, it takes the first that it can pay for."""
    books, mobile = chart.books, _mobile(chart.settings)
    hulls = _hulls(books)
    small = sum(hull.points <= NEAR_ENOUGH * mobile[0].points for hull in hulls)
    has_room = any(chart.unexplored(system) for system in chart.pages)
    scouts = style.scouts * has_room - (0 if chart.has_met else small)
    guards = (len(chart.colonies) * chart.has_met - small) // 2
    # Big ships fight best, since damage that sinks nothing is repaired.
    warships = [each for each in mobile[::-1] if each.points > NEAR_ENOUGH * mobile[0].points]
    sturdy = [each for each in mobile[::-1] if each not in warships]
    for n in range(min(MOST_SHIPS, MOST_IN_SERVICE - len(hulls))):
        if n % 4 and scouts > 0:
            scouts -= 1
            yield [_scout(mobile, rng)]
        elif n % 4 and guards > 0:
            guards -= 1
            yield sturdy
        else:
            yield warships or sturdy


def _base(chart: Chart, yards: Sequence[Page]) -> Design | None:
    """One guards the homeworld, once there is a rival to guard it from."""
    books = chart.books
    hulls = _hulls(books)
    is_yard = any(page.system == books.homeworld for page in yards)
    if not (chart.has_met and is_yard and all(hull.jumps for hull in hulls)):
        return None
    allowed = (each for each in chart.settings.ships if each.category not in (books.barred or ()))
    return next((each for each in allowed if not each.jumps), None)


def builds(
    chart: Chart, style: Style, money: int, new_yards: Sequence[int], rng: Random
) -> tuple[act.Build, ...]:
    """`money` is what is left after income and upkeep."""
    books = chart.books
    yards = [p for p in chart.colonies if (p.yard or p.system in new_yards) and not p.occupied]
    safest = min(yards, key=lambda page: _risk(chart, page), default=None)
    yards = [page for page in yards if not _risk(chart, page) or page is safest]
    if not (yards and _mobile(chart.settings)) or chart.turns_left <= tables.ECONOMY_EVERY:
        return ()
    settlers = len(books.ships) + len(books.keels)
    fund = FUND_A_SHIP * settlers
    money -= int(min(fund, max(LARGEST_FUND * books.income, tables.COLONY_DIE * 2 * tables.EU)))
    spare = style.upkeep_share * books.income - books.upkeep
    spare -= sum(keel.hull.upkeep_points for keel in books.keels)
    if chart.turns_left <= 2 * tables.ECONOMY_EVERY:
        # These come too late to cost upkeep, and they can still break a tie.
        spare = money
    yards.sort(key=lambda page: -_frontier(chart, page))
    ordered: Counter[tuple[str, int]] = Counter()
    places = cycle(page.system for page in yards[: 1 + len(yards) // 2] for _ in range(4))
    if (base := _base(chart, yards)) and 4 * base.points <= money and base.upkeep_points <= spare:
        money, spare = money - base.points, spare - base.upkeep_points
        ordered[base.kind, books.homeworld] = 1
    for choices in _wishes(chart, style, rng):
        allowed = (each for each in choices if each.category not in (books.barred or ()))
        if design := next(
            (d for d in allowed if d.points <= money and d.upkeep_points <= spare), None
        ):
            money, spare = money - design.points, spare - design.upkeep_points
            ordered[design.kind, next(places)] += 1
    return tuple(act.Build(kind, system, number) for (kind, system), number in ordered.items())


def held_builds(view: View, books: Books) -> Advice[act.Action]:
    """A bot never holds its own, but a hint or a stand-in can find a player's held."""
    chosen = builds(Chart(view), STYLES["normal"], books.treasury, (), Random(0))
    return Advice(act.LayDown(chosen), "These ships leave enough for colonies and for upkeep.")

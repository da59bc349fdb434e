"""Simple ways to play Ledger and Lightyear."""

from msgspec.structs import replace

from domain.campaign.ruleset.play import Pass
from domain.games.lightyear import actions as act
from projections.games.lightyear import GAME
from projections.games.lightyear.bot import usual_action
from projections.games.lightyear.bot.plan import Plan
from projections.games.lightyear.bot.programmes import (
    FIRST_STEPS,
    GROWTH,
    INVASION,
    OPENING,
    Own,
    Style,
)
from projections.games.lightyear.chart import Chart
from projections.games.lightyear.legal import shots


def _home(seen, rng, ore):
    chosen = GAME.bot(seen, "normal", rng).action
    return replace(chosen, ore=ore, crystal=seen.settings.starting_goods - ore)


def _hunt(chart, ship):
    """Fire at what is beside it, or else go for the nearest ship, exploring if it must."""
    yield from shots(chart, ship)
    if ship.sheet.moved or not chart.enemies:
        return

    def distance(cell):
        return min(cell.distance(enemy.cell) for enemy in chart.enemies)

    if route := chart.route(ship, lambda cell: distance(cell) == 1):
        yield act.Move(ship.id, route[0])
    if frontier := chart.frontier(ship):
        yield act.Move(ship.id, chart.route(ship, min(frontier, key=distance).__eq__)[0])


def _rush(chart, research):
    home, known = chart.planets.get(chart.fleet[0].cell), chart.technologies
    scout = chart.fleet[0]
    if home and home.owner == chart.seat and "shipyard" in home.facilities:
        for technology, level in research.items():
            if known[technology] < level and home.goods.crystal > known[technology]:
                yield act.Research(home.id, technology)
        if scout.sheet.levels.weapon < known.weapon <= home.goods.crystal:
            yield act.Upgrade(scout.id, "weapon", known.weapon)
        if home.goods.ore and scout.sheet.hull == 5:
            yield act.Repair(scout.id, min(10, 5 + home.goods.ore))
    yield from _hunt(chart, scout)


def scout_rush(seen, rng):
    """Start with 17 Crystal, research Command 4 and Weapon 3, arm the first Scout and hunt."""
    if seen.round == 0:
        return _home(seen, rng, ore=3)
    chart = Chart(seen, seen.you)
    return next(_rush(chart, {"command": 4, "weapon": 3}), Pass()) if chart.fleet else Pass()


def tough_rush(seen, rng):
    """Start with 15 Crystal, research Command 5, give the first Scout 10 hull points and hunt."""
    if seen.round == 0:
        return _home(seen, rng, ore=5)
    chart = Chart(seen, seen.you)
    return next(_rush(chart, {"command": 5}), Pass()) if chart.fleet else Pass()


class _Miser(Plan):
    aim, is_prospecting = "industrial", False

    def _programme(self):
        return iter((*OPENING[1:], *GROWTH))


def monument_race(seen, rng):
    """Start with a Hauler, spend nothing on weapons, and mine for the Monument."""
    if seen.round == 0:
        return _home(seen, rng, ore=10)
    return usual_action(_Miser(Chart(seen, seen.you), Style(0.5, (), (), False))).action


class _Invader(Plan):
    aim = "war"

    def _programme(self):
        return iter((*FIRST_STEPS, *OPENING, *INVASION, Own("assault_ship", 3)))


def early_assault(seen, rng):
    """Fit out one Hauler, and spend all that it mines on Assault Ships."""
    if seen.round == 0:
        return _home(seen, rng, ore=3)
    return usual_action(_Invader(Chart(seen, seen.you), Style(0.15, (), (), True))).action


STRATEGIES = scout_rush, tough_rush, monument_race, early_assault

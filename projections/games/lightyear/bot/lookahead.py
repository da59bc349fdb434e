"""Near an enemy, the hard bot plays the fight out, against guesses at what the rival has fitted."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Final

from msgspec.structs import replace

from domain.campaign.ruleset.play import Pass
from domain.campaign.types import Seat
from domain.games.lightyear import actions as act
from domain.games.lightyear import costs, tables
from domain.games.lightyear.rules import RULES
from domain.games.lightyear.state import Faction, Galaxy, Levels, Ship
from projections.bots.advice import Advice
from projections.bots.lookahead import Candidate, Lookahead
from projections.games.lightyear.bot.fighting import likely_hull, within_reach
from projections.games.lightyear.bot.plan import WARSHIPS, Plan
from projections.games.lightyear.chart import Chart
from projections.games.lightyear.view import Token, view

SAMPLES: Final = 2
EFFORT: Final = 3000
"""Actions, times the ships on the map."""
STRIKES: Final = 3
ESCAPES: Final = 3
DANGER: Final = 7
"""Further from a warship than this, a ship is taken to be safe."""


def _guessed(plan: Plan, token: Token, rng: Random) -> Ship:
    """A rival is taken to know about as much as the bot does."""
    if sheet := token.sheet:
        figures = sheet.hull, sheet.levels, sheet.goods, sheet.shields, sheet.colonists
        return Ship(token.seat, token.id, token.kind, token.cell, *figures)
    known, hull = plan.chart.technologies, likely_hull(plan, token)
    levels = Levels(2, known.cargo, known.loading)
    if token.kind in WARSHIPS:
        levels = Levels(warp=3, weapon=rng.randint(4, 5))
    elif token.kind == "scout":
        levels = Levels(warp=1, weapon=3 if token in plan.intruders else rng.choice((0, 1, 3)))
    return Ship(token.seat, token.id, token.kind, token.cell, hull, levels)


def _imagine(plan: Plan, rng: Random) -> Galaxy:
    chart, seen, known = plan.chart, plan.chart.view, plan.chart.technologies
    in_sight = (token for token in seen.ships if token.last_seen_round is None)
    ships = [_guessed(plan, token, rng) for token in in_sight]
    guess = replace(known, command=max(4, known.command), stellar_dominance=1)
    factions = {
        each.seat: Faction(
            each.seat,
            each.star_choices,
            each.symbol,
            each.home,
            each.technologies or guess,
            each.military_points or 0,
            # New ships take numbers that none on the map has.
            built=dict.fromkeys(tables.DESIGNS, 9999),
            out=each.out,
        )
        for each in seen.factions
    }
    return Galaxy(
        replace(seen.settings, fog="none", stranded_are_out=False),
        seen.order,
        factions,
        chart.terrain,
        seen.planets,
        {ship.account: ship for ship in ships},
        round=seen.round,
        to_move=chart.seat,
        actions_left=seen.actions_left or 0,
        moved=tuple(ship.id for ship in chart.fleet if ship.sheet.moved),
        last_active_round=seen.round,
    )


def _lead(state: Galaxy, seat: Seat) -> float:
    """In goods: what the ships cost, and the turns that it takes to replace them."""
    total = 0.0
    for ship in state.ships.values():
        levels = sum(ship.levels[each] for each in tables.fittings(ship.kind))
        price = costs.ship(state.settings, ship.kind).total + levels
        worth = (3 if ship.kind == "hauler" else 1.5) * price + ship.hull / 2
        total += worth if ship.seat == seat else -worth / (len(state.survivors) - 1 or 1)
    return total


def _fight_on(last_turn: int, state: Galaxy, seat: Seat) -> act.Action | None:
    """Each side destroys what it can, and does nothing else."""
    if state.turn > last_turn:
        return None
    for strike in within_reach(Chart(view(state, seat), seat)):
        sheet = strike.target.sheet
        if sheet and strike.damage >= sheet.hull + sheet.shields:
            return strike.first
    return Pass()


def _escapes(plan: Plan) -> Iterator[Advice[act.Action]]:
    chart = plan.chart
    hunters = [e.cell for e in chart.enemies if e.kind in WARSHIPS or e in plan.intruders]
    for ship in chart.fleet:
        if not ship.sheet.moved and any(ship.cell.distance(cell) <= DANGER for cell in hunters):
            cells = [cell for cell in chart.moves(ship, ship.cell) if cell in chart.terrain]
            cells.sort(key=lambda cell: -min(map(cell.distance, hunters)))
            why = (
                f"{tables.ship_name(ship.id)} gets away from a rival's ship that could destroy it."
            )
            yield from (Advice(act.Move(ship.id, cell), why) for cell in cells[:1])


def best(plan: Plan, usual: Advice[act.Action], rng: Random) -> Advice[act.Action]:
    chart = plan.chart
    # Damage is never seen, so a fight that has begun is finished.
    if isinstance(usual.action, act.Attack | act.BuildMonument):
        return usual
    play_on = partial(_fight_on, len(chart.view.order))
    actions, rate = chart.view.actions_left or 0, chart.technologies.loading
    # A fight takes actions from the Haulers.
    candidates = [Candidate(usual, play_on, bias=2)]
    for strike in (each for each in within_reach(chart)[:STRIKES] if each.first != usual.action):
        shots = min(actions, -(-tables.NEW_HULL // strike.ship.sheet.ratings.damage))
        candidates.append(Candidate(strike.advice, play_on, bias=-shots * rate / 2))
    if actions <= len(chart.fleet) or isinstance(usual.action, act.Move):
        candidates += [Candidate(each, play_on) for each in list(_escapes(plan))[:ESCAPES]]
    return Lookahead(
        rules=RULES,
        seat=chart.seat,
        imagine=partial(_imagine, plan, rng),
        value=partial(_lead, seat=chart.seat),
        samples=SAMPLES,
        most_actions=EFFORT // (len(chart.view.ships) or 1),
    ).best(candidates, rng)

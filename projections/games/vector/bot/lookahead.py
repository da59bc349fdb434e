"""The hard bot tries its best few courses against the enemy's replies, as far as the firing."""

from functools import partial
from random import Random
from typing import Final

from msgspec.structs import replace

from domain.campaign.types import Seat
from domain.games.vector import actions as act
from domain.games.vector.rules import RULES
from domain.games.vector.state import SIDES, Engagement, other
from projections.bots.advice import Advice
from projections.bots.lookahead import Candidate, Lookahead
from projections.games.vector.bot.gunnery import Volley
from projections.games.vector.bot.piloting import Course, Pilot, next_to_move

COURSES: Final = 5
EFFORT: Final = 2400
"""Actions, times the weapons of both sides."""
CONTACT: Final = 20
"""Further apart than this, no reply can matter."""
OUTLOOK: Final = 0.5


def _strength(state: Engagement, seat: Seat) -> float:
    ships = state.fleet(seat)
    left = sum(each.design.points * (0.5 + 0.5 * each.hull / each.design.hull) for each in ships)
    return left + (Volley(state, seat).harm if state.phase == "combat" else 0)


def move(board: Engagement, seat: Seat, rng: Random) -> Advice[act.Action]:
    pilot = Pilot(board, next_to_move(board, seat))
    by_cell: dict[object, Course] = {}
    for course in sorted(pilot.courses(), key=lambda each: -each.merit):
        by_cell.setdefault(course.helm.velocity, course)
    is_far = pilot.ship.at.distance(pilot.enemies[0][1]) > CONTACT

    def play_on(state: Engagement, mover: Seat) -> act.Action | None:
        if state.phase == "combat":
            return None
        flier = Pilot(state, next_to_move(state, mover))
        best = max(flier.courses(), key=lambda each: each.merit)
        return act.Move(flier.ship.number, best.manoeuvres)

    candidates = [
        Candidate(pilot.advice(each), play_on, OUTLOOK * each.outlook)
        for each in list(by_cell.values())[: 1 if is_far else COURSES]
    ]
    every_ship = (*board.ships.values(), *board.lost)
    hull = {side: sum(s.design.hull for s in every_ship if s.seat == side) for side in SIDES}
    launched = max(board.torpedoes, default=0)
    return Lookahead(
        rules=RULES,
        seat=seat,
        imagine=partial(replace, board, to_act=seat, starting_hull=hull, launched=launched),
        value=lambda state: _strength(state, seat) - _strength(state, other(seat)),
        samples=1,
        most_actions=EFFORT // max(1, sum(len(each.weapons) for each in board.ships.values())),
    ).best(candidates, rng)

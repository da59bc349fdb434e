"""Whose turn comes next, and when the game ends."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from domain.campaign.ruleset.play import GameEnded, TurnStarted, next_in_order
from domain.campaign.types import Seat
from domain.games.lightyear import events as ev
from domain.games.lightyear.state import Galaxy, Goods, Planet


def carry_on(state: Galaxy, *, passed: bool) -> Iterator[ev.Event]:
    """Follows every action: end the game, end the turn, or let the seat go on."""
    if state.outcome:
        return
    if won := _victory(state):
        yield won
    elif state.to_move is None:
        if not state.choosing:
            yield from _next_turn(state)
    elif passed or state.actions_left == 0 or state.factions[state.to_move].out:
        yield from _next_turn(state)


class Claim(NamedTuple):
    seat: Seat
    ending: str
    progress: Fraction
    """The share of what that victory takes."""


def claims(state: Galaxy) -> Iterator[Claim]:
    settings = state.settings
    for seat in state.survivors:
        faction = state.factions[seat]
        dominance, points = faction.technologies.stellar_dominance, faction.military_points
        if settings.technological_victory and dominance >= settings.dominance_to_win:
            yield Claim(seat, "technological", Fraction(dominance, settings.dominance_to_win))
        if settings.military_victory and points >= settings.points_to_win:
            yield Claim(seat, "military", Fraction(points, settings.points_to_win))


def _victory(state: Galaxy) -> GameEnded | None:
    """An amendment can bring several seats to a victory at once. The furthest ahead wins."""
    if len(state.survivors) == 1:
        return GameEnded("elimination", state.survivors)
    if not (made := list(claims(state))):
        return None
    best = max(made, key=lambda claim: claim.progress)
    level = (each.seat for each in made if each.progress == best.progress)
    return GameEnded(best.ending, tuple(dict.fromkeys(level)))


def _next_turn(state: Galaxy) -> Iterator[ev.Event]:
    following, new_round = next_in_order(state.order, state.to_move, state.survivors)
    if not new_round:
        yield TurnStarted(state.turn + 1, state.round, following)
    elif state.settings.round_limit and state.round >= state.settings.round_limit:
        best = max(_standing(state, seat) for seat in state.survivors)
        leaders = tuple(seat for seat in state.survivors if _standing(state, seat) == best)
        yield GameEnded("round_limit", leaders)
    elif state.round - state.last_active_round >= state.settings.draw_rounds:
        yield GameEnded("draw", ())
    else:
        yield TurnStarted(state.turn + 1, state.round + 1, following)


def _standing(state: Galaxy, seat: Seat) -> tuple[int, int, int]:
    planets = [planet for planet in state.planets if planet.owner == seat]
    holds = [ship.goods for ship in state.fleet(seat)]
    return tie_break(state.factions[seat].military_points, planets, holds)


def tie_break(
    points: int, planets: Sequence[Planet], holds: Iterable[Goods]
) -> tuple[int, int, int]:
    """Military points, then planets, then goods on those planets and in holds."""
    goods = sum(each.goods.total for each in planets) + sum(each.total for each in holds)
    return points, len(planets), goods

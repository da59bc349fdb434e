"""The chances of this game's rolls."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from domain.games.builder import aiming, tasks
from domain.games.builder.state import Modifier


def percent(chance: float) -> str:
    """Only a certainty is 0% or 100%."""
    rounded = round(100 * chance)
    return f"{min(99, max(1, rounded)) if 1e-12 < chance < 1 - 1e-12 else rounded}%"


@lru_cache(maxsize=256)
def _totals(dice: int, bonus: int) -> tuple[tuple[int, float], ...]:
    """Each face that can count, as its total, with its chance."""

    def from_two_to(face: int) -> float:
        return ((face - 1) / 100) ** dice

    chances = {face: from_two_to(face) - from_two_to(face - 1) for face in range(2, 101)}
    chances[1] = 1 - from_two_to(100)
    bonuses = (Modifier("", bonus),)
    return tuple((tasks.stacked([face], bonuses).total, p) for face, p in chances.items())


def to_reach(total: int, dice: int, bonuses: Sequence[Modifier]) -> str:
    return percent(sum(p for each, p in _totals(dice, aiming.total(bonuses)) if each >= total))


def average(worth: Callable[[int], int], dice: int, bonuses: Sequence[Modifier]) -> int:
    """`worth` is what a total comes to for this task."""
    totals = _totals(dice, aiming.total(bonuses))
    return round(sum(p * worth(total) for total, p in totals))


def to_pass(dc: int, bonus: int = 0, rolls: int = 1) -> str:
    return percent((min(100, max(0, 101 - dc + bonus)) / 100) ** rolls)


def to_outroll(lead: int) -> str:
    """Two d100s, of which the first has this much more added, and loses a tie."""
    return percent(sum(min(100, max(0, face + lead - 1)) for face in range(1, 101)) / 100**2)

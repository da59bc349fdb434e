"""The exact chances of a volley."""

from functools import lru_cache
from math import comb

from domain.games.power.tables import DIE


def chance(needed: int) -> float:
    return (DIE + 1 - needed) / DIE


def _successes(dice: int, needed: int) -> list[float]:
    each = chance(needed)
    return [comb(dice, n) * each**n * (1 - each) ** (dice - n) for n in range(dice + 1)]


@lru_cache(maxsize=1024)
def getting_through(shots: int, needed: int, tries: int, deflect_on: int) -> tuple[float, ...]:
    """The chance that no hits get through, that 1 does, and so on."""
    chances = [0.0] * (shots + 1)
    for hits, of_hits in enumerate(_successes(shots, needed)):
        for deflected, of_deflected in enumerate(_successes(min(hits, tries), deflect_on)):
            chances[hits - deflected] += of_hits * of_deflected
    return tuple(chances)


def percent(share: float) -> str:
    """No roll is certain or hopeless, so neither is said."""
    return "under 1%" if share < 0.01 else "over 99%" if share > 0.99 else f"{share:.0%}"

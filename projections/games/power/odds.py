"""The exact chances of a volley."""

from functools import lru_cache
from math import comb


def chance(needed: int, die: int) -> float:
    return (die + 1 - needed) / die


def _successes(dice: int, each: float) -> list[float]:
    return [comb(dice, n) * each**n * (1 - each) ** (dice - n) for n in range(dice + 1)]


@lru_cache(maxsize=1024)
def getting_through(shots: int, hit: float, tries: int, deflection: float) -> tuple[float, ...]:
    """The chance that no hits get through, that 1 does, and so on."""
    chances = [0.0] * (shots + 1)
    for hits, of_hits in enumerate(_successes(shots, hit)):
        for deflected, of_deflected in enumerate(_successes(min(hits, tries), deflection)):
            chances[hits - deflected] += of_hits * of_deflected
    return tuple(chances)


def percent(share: float) -> str:
    """No roll is certain or hopeless, so neither is said."""
    return "under 1%" if share < 0.01 else "over 99%" if share > 0.99 else f"{share:.0%}"

"""A captain who plays the odds."""

from math import comb
from random import Random

from contraband import model as m
from contraband.picture import least_claim
from contraband.view import View
from starledger import sdk

RASHNESS = {"easy": 0.6, "normal": 0.25, "hard": 0.1}


def chance(seen: View, count: int, grade: int) -> float:
    """That a claim holds. An unseen crate bears it out one time in three."""
    own = [crate for each in seen.captains for crate in each.crates or ()]
    needed, unseen = count - sum(crate in (grade, m.WILD) for crate in own), seen.crates - len(own)
    ways = sum(comb(unseen, n) << (unseen - n) for n in range(max(0, needed), unseen + 1))
    return ways / float(3**unseen)


def bot(seen: View, level: sdk.BotLevel, rng: Random) -> sdk.Advice[m.Action]:
    claims = (least_claim(seen, grade) for grade in m.GRADES)
    odds: dict[m.Action, float] = {
        each: chance(seen, each.count, each.grade) for each in claims if each.count <= seen.crates
    }
    if seen.claim:
        odds[m.Inspect()] = 1 - chance(seen, seen.claim.count, seen.claim.grade)
    best = max(odds, key=lambda action: odds[action] + rng.gauss(0, RASHNESS[level]))
    return sdk.Advice(best, f"Going by your own crates, you have a {odds[best]:.0%} chance.")

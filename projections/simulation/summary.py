"""What many games say about the balance of some house rules, and how sure that is."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from math import sqrt
from statistics import NormalDist, fmean, median, stdev
from typing import Final, NamedTuple

from msgspec import Struct

from projections.game import AnyGame
from projections.simulation.bot_games import Result

_Z: Final = NormalDist().inv_cdf(0.975)
"""For intervals of 95%."""

Test = Callable[[Result], bool]


class Share(NamedTuple):
    name: str
    games: int
    of: int

    @property
    def share(self) -> float:
        return self.games / self.of

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, which holds for few games and for shares near 0 or 1."""
        share, weight = self.share, _Z**2 / self.of
        spread = sqrt(weight * share * (1 - share) + weight**2 / 4)
        low, high = ((share + weight / 2 + side * spread) / (1 + weight) for side in (-1, 1))
        return max(0, low), min(1, high)


class Difference(NamedTuple):
    """Between the averages of two runs on the same seeds."""

    name: str
    before: float
    after: float
    margin: float | None
    """Half its interval, from the differences seed by seed. One game gives none."""
    is_share: bool

    @property
    def change(self) -> float:
        return self.after - self.before

    @property
    def is_clear(self) -> bool:
        return self.margin is not None and abs(self.change) > self.margin


def _ordinal(n: int) -> str:
    return f"{n}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(n, 'th') }"


def _win_tests(results: Sequence[Result]) -> dict[str, dict[str, Test]]:
    """A shared win is nobody's."""
    seats, names = range(1, len(results[0].players) + 1), dict.fromkeys(results[0].players)

    def by_seat(seat: int) -> Test:
        return lambda game: game.winners == (seat,)

    def by_order(place: int) -> Test:
        return lambda game: bool(game.order) and game.winners == (game.order[place - 1],)

    def by_player(name: str) -> Test:
        return lambda game: len(game.winners) == 1 and game.players[game.winners[0] - 1] == name

    tests = {"Wins by seat": {f"Seat {seat}": by_seat(seat) for seat in seats}}
    tests["Wins by seat"]["No one winner"] = lambda game: len(game.winners) != 1
    if any(game.order for game in results):
        tests["Wins by turn order"] = {f"{_ordinal(n)} to move": by_order(n) for n in seats}
    if len(names) > 1:
        tests["Wins by player"] = {name: by_player(name) for name in sorted(names)}
    return tests


class Summary:
    def __init__(self, game: AnyGame, settings: Struct, results: Sequence[Result]) -> None:
        self.results, games = results, len(results)
        self.wins = {
            title: [Share(name, sum(map(test, results)), games) for name, test in tests.items()]
            for title, tests in _win_tests(results).items()
        }
        endings = Counter(each.ending for each in results)
        self.endings = [Share(name, n, games) for name, n in endings.most_common()]
        self.rounds = sorted(each.rounds for each in results)
        self.median_rounds = median(self.rounds)
        self.actions = sum(each.actions for each in results)
        self.refusals = sum(each.refusals for each in results)
        used = Counter(
            (k, name) for each in results for k, names in each.used.items() for name in names
        )
        self.use: dict[str, list[Share]] = {}
        """In how many games each of the game's choices was made."""
        for kind, name in dict.fromkeys(game.balance.choices(settings)):
            self.use.setdefault(kind, []).append(Share(name, used[kind, name], games))
        never = {"Endings": [each for each in game.rules.endings if each not in endings]} | {
            kind: [each.name for each in shares if not each.games]
            for kind, shares in self.use.items()
        }
        self.never_used = {kind: names for kind, names in never.items() if names}


def differences(before: Sequence[Result], after: Sequence[Result]) -> Iterator[Difference]:
    def of(name: str, measure: Callable[[Result], float], *, is_share: bool = True) -> Difference:
        old, new = list(map(measure, before)), list(map(measure, after))
        changes = [float(b - a) for a, b in zip(old, new, strict=True)]
        if len(changes) == 1:
            return Difference(name, old[0], new[0], None, is_share)
        # Without a change each way added, a few games that all agreed would look like proof.
        spread = stdev([*changes, -1, 1] if is_share else changes)
        return Difference(name, fmean(old), fmean(new), _Z * spread / sqrt(len(changes)), is_share)

    def ends_in(ending: str) -> Test:
        return lambda game: game.ending == ending

    for tests in _win_tests([*before, *after]).values():
        yield from (of(name, test) for name, test in tests.items())
    for ending in sorted({game.ending for game in (*before, *after)}):
        yield of(f"Ends in {ending}", ends_in(ending))
    yield of("Mean rounds", lambda game: game.rounds, is_share=False)

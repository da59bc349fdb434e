"""Playing many games, on every core."""

import os
import signal
from collections.abc import Generator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import UNSET

from api.plugins.installed import GAMES
from domain.campaign.commands import Join
from infra.archive import simulated
from projections.simulation.bot_games import Result, bot_sandbox, play_out
from projections.simulation.players import LEVELS


class Run(NamedTuple):
    """The games that were played under one set of house rules."""

    name: str
    """That of the option that gave them."""
    settings: Mapping[str, Any]
    results: list[Result]


class Match(NamedTuple):
    ruleset: str
    rules: str
    settings: Mapping[str, Any]
    seed: int
    players: tuple[str, ...]
    folder: Path | None

    @property
    def export_path(self) -> Path | None:
        name = f"{self.ruleset}-{self.seed}{'-against' * (self.rules == 'against')}.jsonl"
        return self.folder and self.folder / name


def _joiner(seat: int, player: str) -> Join:
    level = next((each for each in LEVELS if each == player), None)
    return Join(f"{player.title()} {seat}", entropy="", bot=bool(level), level=level or UNSET)


def play(match: Match) -> Result:
    game, path = GAMES[match.ruleset], match.export_path
    joiners = [_joiner(seat, player) for seat, player in enumerate(match.players, start=1)]
    host = simulated.Host() if path else None
    terms = host.terms(f"{game.rules.name}, seed {match.seed}") if host else {}
    table = bot_sandbox(game, len(joiners), match.seed, match.settings, joiners=joiners, **terms)
    result = play_out(table, match.players)
    if host and path:
        path.write_bytes(b"".join(host.export(table, GAMES)))
    return result


def play_all(matches: Sequence[Match], jobs: int | None) -> Generator[Result, None, None]:
    """In order, so the output does not depend on how many cores there are."""
    jobs = min(jobs or os.cpu_count() or 1, len(matches))
    if jobs == 1:
        yield from map(play, matches)
        return
    # Ctrl+C reaches every process, and this one alone should answer it.
    pool = ProcessPoolExecutor(
        jobs, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    )
    try:
        yield from pool.map(play, matches)
    finally:
        pool.shutdown(cancel_futures=True)

"""The report that `simulate` writes: one file, with no script and nothing to fetch."""

from collections import Counter
from collections.abc import Sequence
from importlib.metadata import version
from typing import Final

from jinja2 import Environment, PackageLoader, StrictUndefined

from api.cli.simulate import text
from api.cli.simulate.playing import Run
from projections.game import AnyGame
from projections.simulation.summary import Share, differences

MOST_BARS: Final = 12


def _lengths(runs: Sequence[Run]) -> list[list[Share]]:
    """For each run, its games by length. The bins are the same in all."""
    rounds = [each.rounds for run in runs for each in run.results]
    least, width = min(rounds), -(-(max(rounds) - min(rounds) + 1) // MOST_BARS)
    starts = range(least, max(rounds) + 1, width)
    names = [f"{start} to {start + width - 1}" if width > 1 else str(start) for start in starts]
    counts = [Counter((each.rounds - least) // width for each in run.results) for run in runs]
    return [[Share(name, each[n], each.total()) for n, name in enumerate(names)] for each in counts]


def report(game: AnyGame, runs: Sequence[Run], *, rotated: bool) -> str:
    templates = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    summaries = [text.summary_of(game, run) for run in runs]
    return templates.get_template("report.html").render(
        text=text,
        heading=text.heading(game, runs[0]),
        seating=text.seating(runs[0], rotated=rotated),
        seeds=(runs[0].results[0].seed, runs[0].results[-1].seed),
        runs=list(zip(runs, summaries, _lengths(runs), strict=True)),
        differences=list(differences(runs[0].results, runs[1].results)) if runs[1:] else [],
        version=version("starledger"),
    )

"""The summary that `simulate` prints, and the phrases that the HTML report shares."""

from collections.abc import Iterator, Sequence

import msgspec

from api.cli.simulate.playing import Run
from domain.campaign.text import counted, listed
from projections.game import AnyGame
from projections.narrative.quoting import one_line
from projections.simulation.summary import Difference, Share, Summary, differences


def summary_of(game: AnyGame, run: Run) -> Summary:
    return Summary(game, msgspec.convert(run.settings, game.rules.settings), run.results)


def heading(game: AnyGame, run: Run) -> str:
    games, seats = len(run.results), len(run.results[0].players)
    return f"{game.rules.name}: {counted(games, 'game')} at {counted(seats, 'seat')}"


def seating(run: Run, *, rotated: bool) -> str:
    players = run.results[0].players
    if len(set(players)) == 1:
        return f"Every seat is {players[0]}."
    if rotated:
        return f"The players are {listed(list(players))}, who move a seat along with each seed."
    return (
        f"By seat, the players are {listed(list(players))}. "
        "Add --rotate to tell a seat's advantage from its player's."
    )


def house_rules(run: Run) -> str:
    return msgspec.json.format(msgspec.json.encode(run.settings), indent=0).decode()


def interval(share: Share) -> str:
    return "{:.0%} to {:.0%}".format(*share.interval)


def figures(each: Difference) -> tuple[str, str, str, str]:
    """Before, after, the change, and its interval. A share changes by percentage points."""
    scale, digits, unit = (100, 0, "%") if each.is_share else (1, 1, "")
    before, after = (f"{n * scale:.{digits}f}{unit}" for n in (each.before, each.after))
    change, margin = each.change * scale, (each.margin or 0) * scale
    low, middle, high = (f"{change + side * margin:+z.{digits}f}" for side in (-1, 0, 1))
    return before, after, middle, "" if each.margin is None else f"{low} to {high}"


def _run(summary: Summary) -> Iterator[str]:
    yield from (f"  {e.name:<14}{e.games:>5}  {e.share:>4.0%}" for e in summary.endings)
    rounds = summary.rounds
    yield f"Rounds: median {summary.median_rounds:g}, from {rounds[0]} to {rounds[-1]}"
    yield f"Actions: {summary.actions:,}, of which {summary.refusals} were refused"
    for title, shares in summary.wins.items():
        yield f"{title}, with 95% intervals:"
        yield from (f"  {e.name:<14}{e.games:>5}  {e.share:>4.0%}  {interval(e)}" for e in shares)
    yield "Never used:" if summary.never_used else "Everything was used."
    for kind, names in summary.never_used.items():
        yield f"  {kind}: {', '.join(map(one_line, names))}"


def report(game: AnyGame, runs: Sequence[Run], *, rotated: bool) -> Iterator[str]:
    yield heading(game, runs[0])
    for run in runs:
        if runs[1:]:
            yield f"\nWith --{run.name} {house_rules(run)}"
        yield from _run(summary_of(game, run))
    if runs[1:]:
        yield f"\n{'On the same seeds:':<26}settings  against  change  95% interval"
        for each in differences(runs[0].results, runs[1].results):
            row = "{:>8} {:>8} {:>7}  {}".format(*figures(each))
            yield f"  {each.name:<24}{row}{' *' * each.is_clear}".rstrip()
        yield "A * marks a change that luck is unlikely to explain."
    yield seating(runs[0], rotated=rotated)

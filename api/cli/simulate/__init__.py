"""`starledger simulate`."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Final

import click
import msgspec

from api import parsing
from api.cli.shared import progress
from api.cli.simulate import html, text
from api.cli.simulate.playing import Match, Run, play_all
from api.plugins.installed import GAMES
from domain.campaign.errors import CampaignError, Refusal, require
from domain.campaign.text import counted, listed
from projections.game import AnyGame
from projections.simulation.bot_games import Endless, Result, bot_sandbox, round_limit, with_an_end
from projections.simulation.players import PLAYERS

LARGEST_SEED: Final = 2**53
MOST_ROUNDS: Final = 10_000


@click.command()
@click.argument("ruleset", type=click.Choice(list(GAMES), case_sensitive=False))
@click.option("--seats", type=int, help="[default: one for each of --players, or else 2]")
@click.option("--games", default=1, type=click.IntRange(1), help="How many to play.")
@click.option("--seed", default=1, help="The first game's seed. The next has the next number.")
@click.option("--settings", default="{}", metavar="JSON", help="House rules, as JSON text.")
@click.option("--against", metavar="JSON", help="Other house rules, to play on the same seeds.")
@click.option(
    "--players",
    default="normal",
    metavar="A,B",
    help=f"Who takes each seat, or every seat: {listed(list(PLAYERS), 'or')}.",
)
@click.option("--rotate", is_flag=True, help="Move the players one seat along with each seed.")
@click.option("--jobs", type=click.IntRange(1), help="Games to play at once. [default: all cores]")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each game.")
@click.option(
    "--html",
    "report",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Also write a report with charts.",
)
@click.option(
    "--export",
    "folder",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    help="Save each game there, for `starledger import`.",
)
def simulate(
    ruleset: str,
    seats: int | None,
    games: int,
    seed: int,
    settings: str,
    against: str | None,
    players: str,
    rotate: bool,
    jobs: int | None,
    as_json: bool,
    report: Path | None,
    folder: Path | None,
) -> None:
    """Have bots play whole games, to test a game's balance.

    A game with no round limit is given one of 300.
    """
    game = GAMES[ruleset]
    seated = _seated(game, players, seats)
    given = {"settings": settings} | ({} if against is None else {"against": against})
    runs = [Run(name, _read(game, name, json, len(seated)), []) for name, json in given.items()]
    if len({_house_rules(game, run) for run in runs}) < len(runs):
        raise click.BadParameter("They are the same as --settings.", param_hint="--against")
    if folder and abs(seed) + games > LARGEST_SEED:
        raise click.BadParameter(f"An export's is under {LARGEST_SEED}.", param_hint="--seed")
    with _writing():
        # Before the games, which may take long.
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
        if report and not report.exists():
            report.touch()
            report.unlink()
    matches = [
        Match(ruleset, run.name, run.settings, each, _turned(seated, (each - 1) * rotate), folder)
        for each in range(seed, seed + games)
        for run in runs
    ]
    results = play_all(matches, jobs)
    # Closed here, or else the exit would wait for all the games that are left.
    with _writing(), suppress(KeyboardInterrupt), closing(results), progress() as bar:
        played = zip(matches, results, strict=True)
        for match, result in bar.track(played, len(matches), description=game.rules.name):
            next(run for run in runs if run.name == match.rules).results.append(result)
            if as_json:
                bar.stop()
                click.echo(_line(result, match.rules if against is not None else None))
                bar.start()
    if not (done := len(runs[-1].results)):
        raise click.Abort
    del runs[0].results[done:]
    if report:
        with _writing():
            report.write_text(html.report(game, runs, rotated=rotate), "utf-8")
    if not as_json:
        click.echo("\n".join(text.report(game, runs, rotated=rotate)))
    if folder:
        example = matches[0].export_path
        click.echo(f"To open a game in the page, begin with: starledger import {example}", err=True)
    if done < games:
        raise click.ClickException(f"Stopped after {done} of {games} games.")


def _house_rules(game: AnyGame, run: Run) -> bytes:
    return msgspec.json.encode(msgspec.convert(run.settings, game.rules.settings))


def _line(result: Result, rules: str | None) -> bytes:
    return msgspec.json.encode(msgspec.structs.asdict(result) | ({"rules": rules} if rules else {}))


def _turned(players: Sequence[str], places: int) -> tuple[str, ...]:
    return tuple(players[(n - places) % len(players)] for n in range(len(players)))


@contextmanager
def _writing() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except Endless as error:
        raise click.ClickException(str(error)) from error
    except OSError as error:
        raise click.ClickException(f"Cannot write {error.filename}: {error.strerror}.") from error


def _seated(game: AnyGame, players: str, seats: int | None) -> list[str]:
    rules, names = game.rules, [each.strip().lower() for each in players.split(",")]
    if unknown := [each for each in names if each not in PLAYERS]:
        sentence = f"There is no player {unknown[0]!r}. Choose {listed(list(PLAYERS), 'or')}."
        raise click.BadParameter(sentence, param_hint="--players")
    at_fault = "--players" if seats is None else "--seats"
    if seats is None:
        seats = len(names) if names[1:] else max(2, rules.min_seats)
    if not rules.min_seats <= seats <= rules.max_seats:
        most = f" to {rules.max_seats}" * (rules.max_seats > rules.min_seats)
        sentence = f"{rules.name} takes {rules.min_seats}{most} seats."
        raise click.BadParameter(sentence, param_hint=at_fault)
    if len(names) not in (1, seats):
        sentence = f"That is {len(names)} players for {counted(seats, 'seat')}. Name one for each."
        raise click.BadParameter(sentence, param_hint="--players")
    return names * (seats // len(names))


def _read(game: AnyGame, option: str, json: str, seats: int) -> Mapping[str, Any]:
    try:
        house_rules = parsing.read_json(json.encode(errors="replace"))
        read = parsing.convert(house_rules, game.rules.settings, "settings")
        obstacle, rounds = game.balance.obstacle(read), round_limit(game, house_rules)
        require(not obstacle, CampaignError.BAD_SETTINGS, obstacle or "")
        require(
            not isinstance(rounds, int) or rounds <= MOST_ROUNDS,
            CampaignError.BAD_SETTINGS,
            f"A simulated game is held in memory, so its `{game.rules.round_limit_setting}` "
            f"is at most {MOST_ROUNDS}.",
        )
        bot_sandbox(game, seats, 1, house_rules)
    except Refusal as refusal:
        detail = refusal.detail
        if refusal.reason == CampaignError.TABLE_FULL:
            room = game.rules.room_in(game.rules.lobby(read, False))
            detail = f"These house rules have room for {counted(room, 'seat')}, not {seats}."
        raise click.BadParameter(detail, param_hint=f"--{option}") from refusal
    return with_an_end(game, house_rules)

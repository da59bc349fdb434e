"""`starledger simulate`."""

from collections import Counter
from statistics import median

import click
import msgspec

from api import parsing
from api.cli.shared import progress
from domain.campaign.battles.house_rules import check_battle_rules
from domain.campaign.errors import Refusal
from domain.campaign.text import counted
from projections.registry import GAMES
from projections.simulation.bot_games import Result, bot_sandbox, play_out


@click.command()
@click.argument("ruleset", type=click.Choice(list(GAMES), case_sensitive=False))
@click.option("--seats", type=int, help="[default: 2, or the game's minimum if that is more]")
@click.option("--games", default=1, type=click.IntRange(1), help="How many to play.")
@click.option("--seed", default=1, help="The first game's seed. The next has the next number.")
@click.option("--settings", default="{}", metavar="JSON", help="House rules, as for a campaign.")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each game.")
def simulate(
    ruleset: str, seats: int | None, games: int, seed: int, settings: str, as_json: bool
) -> None:
    """Have bots play whole games. A game with no round limit is given one of 300."""
    game, results = GAMES[ruleset], []
    rules = game.rules
    seats = max(2, rules.min_seats) if seats is None else seats
    if not rules.min_seats <= seats <= rules.max_seats:
        sentence = f"{rules.name} takes {rules.min_seats} to {rules.max_seats} seats."
        raise click.BadParameter(sentence, param_hint="--seats")
    try:
        house_rules = parsing.read_json(settings.encode(errors="replace"))
        read = parsing.convert(house_rules, rules.settings, "settings")
        check_battle_rules({name: each.rules for name, each in GAMES.items()}, rules, read)
        bot_sandbox(game, seats, seed, house_rules)
    except Refusal as refusal:
        raise click.BadParameter(refusal.detail, param_hint="--settings") from refusal

    with progress() as bar:
        for each in bar.track(range(seed, seed + games), description=f"Playing {rules.name}"):
            results.append(play_out(bot_sandbox(game, seats, each, house_rules)))
            if as_json:
                bar.stop()
                click.echo(msgspec.json.encode(results[-1]))
                bar.start()
    if not as_json:
        click.echo(f"{rules.name}: {counted(games, 'game')} at {counted(seats, 'seat')}")
        click.echo(_summary(results))


def _summary(results: list[Result]) -> str:
    endings = Counter(result.ending for result in results).most_common()
    rounds = sorted(result.rounds for result in results)
    return "\n".join(
        [
            *(f"  {ending:<14}{n:>5}  {n / len(results):>4.0%}" for ending, n in endings),
            f"Rounds: median {median(rounds):g}, from {rounds[0]} to {rounds[-1]}",
            f"Actions: {sum(result.actions for result in results):,}, "
            f"of which {sum(result.refusals for result in results)} were refused",
        ]
    )

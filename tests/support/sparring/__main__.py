"""`make sparring`: play the bots against each other and the simple strategies.

It prints each game's table, as its page has it, and fails if a margin is missed.
"""

import json
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import click

from domain.games.jump.actions import Orders
from domain.games.jump.events import OrderFailed
from projections.registry import GAMES
from projections.simulation.players import LEVELS
from tests.support.sparring import bout, strategies

MARGIN = 0.6
MOST_FAILED = 0.05


def jump_orders(table, players):
    """A fleet's jumps, its colony, a starport and a build are one order each."""
    counts = Counter()
    for record in (each.record for each in table.records):
        if isinstance(orders := record.action, Orders):
            given = sum(bool(each.jumps) + each.colonize for each in orders.fleets)
            counts["given", players[record.actor - 1]] += given + len(
                orders.starports + orders.builds
            )
        failed = (each for each in record.events if isinstance(each, OrderFailed))
        counts.update(("failed", players[each.seat - 1]) for each in failed)
    return counts


def tally(match):
    table, result = bout(*match)
    winner = result.players[result.winners[0] - 1] if len(result.winners) == 1 else None
    return Counter({winner: 1, "refused": result.refusals}) + jump_orders(table, result.players)


@click.command()
@click.argument("rulesets", nargs=-1, type=click.Choice(list(GAMES)))
@click.option("--games", default=100, help="For each pair.")
@click.option("--seed", default=1, help="The first game's.")
@click.option("--settings", default="{}", metavar="JSON")
@click.option("--pair", "chosen", multiple=True, metavar="A,B", help="Only these players.")
def main(rulesets, games, seed, settings, chosen):
    missed, seeds = [], range(seed, seed + games)
    with ProcessPoolExecutor() as pool:
        for ruleset in rulesets or GAMES:
            simple, total = strategies(ruleset), Counter()
            pairs = [("normal", "easy"), ("hard", "normal"), *(("hard", each) for each in simple)]
            print(f"\n{ruleset}\n\n| Bot | Against | Won | Lost | Neither |\n|---|---|---|---|---|")
            for bot, other in [each.split(",") for each in chosen] or pairs:
                matches = [(ruleset, bot, other, each, json.loads(settings)) for each in seeds]
                counts = sum(pool.map(tally, matches), Counter())
                total += counts
                name = (
                    simple[other].__doc__.split(". ")[0].rstrip(".")
                    if other in simple
                    else f"`{other}`"
                )
                print(
                    f"| `{bot}` | {name} | {counts[bot]} | {counts[other]} | {counts[None]} |",
                    flush=True,
                )
                if (
                    counts[other] > MARGIN * games
                    if other in simple
                    else counts[bot] < MARGIN * games
                ):
                    missed.append(f"{ruleset}: {bot} against {other}")
            print(f"\nActions refused: {total['refused']}")
            missed += [f"{ruleset}: refusals"] * bool(total["refused"])
            for level in (each for each in LEVELS if total["given", each]):
                share = total["failed", level] / total["given", level]
                print(f"Of {total['given', level]:,} orders by `{level}`, {share:.1%} failed.")
                missed += [f"{ruleset}: {level}'s orders"] * (share >= MOST_FAILED)
    sys.exit(f"Missed: {'; '.join(missed)}." if missed else 0)


if __name__ == "__main__":
    main()

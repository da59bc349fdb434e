import gc
import json
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from bench.crowd import crowd
from bench.fairness import fairness
from bench.growth import long_campaigns
from bench.measure import flush_ms, say
from bench.pressure import pressure
from bench.race import Contestants, race, workers
from bench.replay import replay
from bench.rewinds import rewinds
from bench.sizes import sizes
from bench.stalls import stalls

PARTS = (
    "race",
    "replay",
    "growth",
    "rewinds",
    "sizes",
    "stalls",
    "fairness",
    "pressure",
    "workers",
    "crowd",
)
HEADLINES = (
    "vs_memory",
    "vs_flatfile",
    "latency",
    "page_bytes",
    "postgres",
    "two_workers",
    "rewinds",
    "verify",
    "sizes",
    "bytes",
    "rss",
    "proved",
    "growth",
    "replay",
    "fair_p99_ms",
    "fair_growth_mb",
)


def rounded(found):
    return {k: rounded(v) for k, v in found.items()} if isinstance(found, dict) else round(found, 3)


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--runs", default=3, type=click.IntRange(1), help="Each figure is their median.")
@click.option("--floods", default="", help="For `fairness`: only names that match this pattern.")
def main(parts, runs, floods):
    """Measure the PARTS that are named, or all. The last line is JSON."""
    with TemporaryDirectory(prefix="starledger-bench-") as temporary:
        folder = Path(temporary)
        contestants = cache(lambda: Contestants(folder))
        measures = {
            "race": lambda: race(contestants(), runs),
            "replay": lambda: replay(folder, max(runs, 7)),
            "growth": lambda: long_campaigns(folder, runs),
            "rewinds": lambda: rewinds(folder),
            "sizes": sizes,
            "stalls": lambda: stalls(folder, runs),
            "fairness": lambda: fairness(folder, runs, floods),
            "pressure": lambda: pressure(folder),
            "workers": lambda: workers(contestants(), runs),
            "crowd": lambda: crowd(folder),
        }
        found = {"flush_ms": flush_ms(folder)}
        for part in parts or PARTS:
            # Or a collection of what earlier parts left behind would be timed as the server's.
            gc.freeze()
            found |= (result := measures[part]())
            say(f"{part}: {json.dumps(rounded(result))}")
    click.echo(json.dumps(rounded({key: found[key] for key in HEADLINES if key in found} | found)))


main()

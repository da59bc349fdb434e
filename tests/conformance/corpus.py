"""The games that the conformance suite examines.

Each registered game has a `tests/games/<id>/kit.py` with:

    TABLES                     the seat counts and settings to try
    fill(form, rng)            an action within a form's bounds
    vary_secret(state, rng)    a `Twin`, or None if this position has no secret
    RECORDINGS                 for each ending, a function that plays a game to it
"""

import gzip
from functools import cache
from importlib import import_module
from pathlib import Path
from random import Random

from domain.campaign.play import Resign
from domain.campaign.records import GENESIS, SALT_BYTES, seal
from projections.moments import Moment
from projections.registry import GAMES
from projections.sandbox import Sandbox
from projections.simulation import bot_table, play_out
from projections.views import hint, legal_actions


def kit(ruleset):
    return import_module(f"tests.games.{ruleset}.kit")


def recordings_folder(ruleset):
    return Path(kit(ruleset).__file__).with_name("recorded")


TABLES = [(ruleset, n) for ruleset in GAMES for n in range(len(kit(ruleset).TABLES))]


@cache
def bot_game(ruleset, n):
    seats, settings = kit(ruleset).TABLES[n]
    table = bot_table(GAMES[ruleset], seats, seed=n + 1, settings=settings)
    return table, play_out(table)


@cache
def wild_game(ruleset, n, actions=900):
    """Hints keep the game moving, and random choices visit what no bot would."""
    seats, settings = kit(ruleset).TABLES[n]
    table, rng = Sandbox(GAMES[ruleset], seats=seats, seed=n + 100, settings=settings), Random(n)
    while table.awaiting and len(table.moments) < actions:
        seat = rng.choice(table.awaiting)
        if rng.random() < 0.8:
            table.act(seat, hint(table.game, table.campaign, seat))
            continue
        by_type = {}
        for action in options(table, table.campaign, seat, rng):
            by_type.setdefault(type(action), []).append(action)
        del by_type[Resign]
        table.act(seat, rng.choice(rng.choice(list(by_type.values()))))
    return table


def options(table, campaign, seat, rng):
    legal, fill = legal_actions(table.game, campaign, seat), kit(table.game.rules.id).fill
    return [*legal.actions, *(fill(form, rng) for form in legal.forms)]


def replayed(game, bodies):
    moments = []
    for body in bodies:
        last = moments[-1] if moments else None
        sealed = seal(body, bytes(SALT_BYTES), last.sealed.hash if last else GENESIS)
        moments.append(Moment(game, last and last.after, sealed, lambda n: moments[n - 1].after))
    return moments


@cache
def recording(ruleset, name):
    raw = gzip.decompress((recordings_folder(ruleset) / f"{name}.jsonl.gz").read_bytes())
    return replayed(GAMES[ruleset], raw.splitlines())


def recording_names(ruleset):
    files = recordings_folder(ruleset).glob("*.jsonl.gz")
    return sorted(path.name.removesuffix(".jsonl.gz") for path in files)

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

from domain.campaign.commands import Join
from domain.campaign.play import Resign
from domain.campaign.records import GENESIS, SALT_BYTES, seal
from domain.campaign.words import REFEREE
from projections import registry
from projections.moments import Moment
from projections.sandbox import Sandbox
from projections.simulation import bot_table, play_out
from projections.views import hint, legal_actions
from tests.games.salvage.shown import GAME as SALVAGE

GAMES = {**registry.GAMES, "salvage": SALVAGE}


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
    """Hints keep it moving. Random choices, a referee and a late joiner do what no bot would."""
    seats, settings = kit(ruleset).TABLES[n]
    game, rng = GAMES[ruleset], Random(n)
    table = Sandbox(game, seats=seats, seed=n + 100, settings=settings, refereed=True)
    while table.campaign.phase == "playing" and len(table.moments) < actions:
        if len(table.moments) == 40 and game.rules.admit and seats < game.rules.max_seats:
            table.act("guest", Join("Latecomer", entropy="", bot=False))
        luck = rng.random()
        if table.awaiting and luck < 0.75:
            seat = rng.choice(table.awaiting)
            table.act(seat, hint(game, table.campaign, seat))
            continue
        mover = rng.choice(table.awaiting) if table.awaiting and luck < 0.95 else REFEREE
        by_type = {}
        for action in options(table, table.campaign, mover, rng):
            by_type.setdefault(type(action), []).append(action)
        by_type.pop(Resign, None)
        if by_type:
            table.act(actor_for(mover), rng.choice(rng.choice(list(by_type.values()))))
    return table


def actor_for(mover):
    return "organiser" if mover == REFEREE else mover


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

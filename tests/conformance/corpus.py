"""The games that the conformance suite examines.

Each registered game has a `tests/games/<id>/kit.py` with:

    SETUPS                     the seat counts and settings to try, `CUSTOM` among them
    fill(form, rng)            an action within a form's bounds
    paid(sandbox, applied)     what the ledger charges for that record's action, by resource,
                               playing on if need be; or None if this position cannot show it
    vary_secret(state, rng)    a `Twin`, or None if this position has no secret
    unasked(sandbox, rng)      if it has any: actors, with actions to try that no form offers
    RECORDINGS                 for each ending, a function that plays a game to it
"""

import gzip
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from random import Random

import pytest

from domain.campaign.commands import Join
from domain.campaign.errors import Refusal
from domain.campaign.log.chain import GENESIS, SALT_BYTES, hash_record
from domain.campaign.ruleset.play import Resign
from domain.campaign.types import REFEREE, SPECTATOR
from projections import registry
from projections.bots.choosing import hint
from projections.log.append import Head
from projections.log.applied import AppliedRecord
from projections.simulation.bot_games import bot_sandbox, play_out
from projections.simulation.sandbox import Sandbox
from projections.views import legal_actions
from tests.games.salvage.game import GAME as SALVAGE

GAMES = {**registry.GAMES, "salvage": SALVAGE}


def kit(ruleset):
    return import_module(f"tests.games.{ruleset}.kit")


def recordings_folder(ruleset):
    return Path(kit(ruleset).__file__).with_name("recorded")


SETUPS = [(ruleset, n) for ruleset in GAMES for n in range(len(kit(ruleset).SETUPS))]


# `make test-fast` takes only each game's first set-up.
SETUP_PARAMS = [
    pytest.param((ruleset, n), id=f"{ruleset}-{n}", marks=[pytest.mark.slow] if n else [])
    for ruleset, n in SETUPS
]
each_game = pytest.mark.parametrize("ruleset", GAMES)


@cache
def bot_game(ruleset, n):
    seats, settings = kit(ruleset).SETUPS[n]
    sandbox = bot_sandbox(GAMES[ruleset], seats, seed=n + 1, settings=settings)
    return sandbox, play_out(sandbox)


@cache
def random_game(ruleset, n, actions=900):
    """Hints keep it moving. Random choices, a referee and a late joiner do what no bot would."""
    seats, settings = kit(ruleset).SETUPS[n]
    game, rng = GAMES[ruleset], Random(n)
    sandbox = Sandbox(
        game, seats=seats, seed=n + 100, settings=settings, refereed=True, take_back=True
    )
    while sandbox.campaign.phase == "playing" and len(sandbox.records) < actions:
        if len(sandbox.records) == 40 and game.rules.admit and seats < game.rules.max_seats:
            sandbox.act("guest", Join("Latecomer", entropy="", bot=False))
        if len(sandbox.records) == 20 and (correction := getattr(kit(ruleset), "CORRECTION", None)):
            sandbox.act(actor_for(REFEREE), correction)
        if len(sandbox.records) % 17 == 0 and hasattr(kit(ruleset), "unasked"):
            for actor, action in list(kit(ruleset).unasked(sandbox, rng)):
                with suppress(Refusal):
                    sandbox.act(actor, action)
        luck = rng.random()
        if sandbox.awaiting and luck < 0.75:
            seat = rng.choice(sandbox.awaiting)
            sandbox.act(seat, hint(game, sandbox.campaign, seat))
            continue
        mover = rng.choice(sandbox.awaiting) if sandbox.awaiting and luck < 0.95 else REFEREE
        by_type = {}
        for action in options(sandbox, sandbox.campaign, mover, rng):
            by_type.setdefault(type(action), []).append(action)
        by_type.pop(Resign, None)
        if by_type:
            sandbox.act(actor_for(mover), rng.choice(rng.choice(list(by_type.values()))))
    return sandbox


def step(sandbox, campaign, request):
    """The record that a request would make from any position."""
    return sandbox.following(Head(campaign, GENESIS), request)


def positions(sandbox, how_many=40):
    playing = [each.after for each in sandbox.records if each.after.phase == "playing"]
    return playing[:3] + playing[3 :: max(1, len(playing) // how_many)]


def viewers(campaign):
    return [*campaign.position.entered, SPECTATOR, REFEREE]


def actor_for(mover):
    return "organiser" if mover == REFEREE else mover


def options(sandbox, campaign, seat, rng):
    legal, fill = legal_actions(sandbox.game, campaign, seat), kit(sandbox.game.rules.id).fill
    return [*legal.actions, *(fill(form, rng) for form in legal.forms)]


def replayed(game, bodies):
    applied_records = []
    for body in bodies:
        last = applied_records[-1] if applied_records else None
        stored = hash_record(body, bytes(SALT_BYTES), last.stored.hash if last else GENESIS)
        applied_records.append(
            AppliedRecord(game, last and last.after, stored, lambda n: applied_records[n - 1].after)
        )
    return applied_records


@cache
def recording(ruleset, name):
    raw = gzip.decompress((recordings_folder(ruleset) / f"{name}.jsonl.gz").read_bytes())
    return replayed(GAMES[ruleset], raw.splitlines())


def recording_names(ruleset):
    files = recordings_folder(ruleset).glob("*.jsonl.gz")
    return sorted(path.name.removesuffix(".jsonl.gz") for path in files)

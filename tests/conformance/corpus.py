"""The built-in games' kits for the conformance suite, and their recorded games.

Each has a `tests/games/<id>/kit.py` with the fields of a `Kit`, and `RECORDINGS`: for each ending,
a function that plays a game to it.
"""

import gzip
from functools import cache, partial
from importlib import import_module
from pathlib import Path

from domain.campaign.log.chain import GENESIS, SALT_BYTES, hash_record
from projections.log.applied import AppliedRecord
from projections.registry import GAMES
from starledger.testing import Kit, corpus


def kit(ruleset):
    return import_module(f"tests.games.{ruleset}.kit")


def recordings_folder(ruleset):
    return Path(kit(ruleset).__file__).with_name("recorded")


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


def _kit_of(ruleset):
    own = kit(ruleset)
    return Kit(
        game=GAMES[ruleset],
        setups=own.SETUPS,
        vary_secret=own.vary_secret,
        games=1,
        fleeting=getattr(own, "FLEETING", ()),
        fill=own.fill,
        paid=own.paid,
        unasked=getattr(own, "unasked", Kit.unasked),
        correction=getattr(own, "CORRECTION", None),
        recorded=lambda: map(partial(recording, ruleset), recording_names(ruleset)),
    )


KITS = {ruleset: _kit_of(ruleset) for ruleset in GAMES}
SETUPS = [(ruleset, n) for ruleset in GAMES for n in range(len(KITS[ruleset].setups))]


def bot_game(ruleset, n):
    return corpus.bot_game(KITS[ruleset], n, 0)


def random_game(ruleset, n):
    return corpus.random_game(KITS[ruleset], n, 0)

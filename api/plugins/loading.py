"""Loading games from entry points. One that is at fault is left out, and the rest go on."""

import sys
from collections.abc import Iterable, Mapping
from contextlib import redirect_stdout
from importlib.metadata import EntryPoint
from traceback import extract_tb
from typing import Final, NamedTuple

from api.plugins.guarding import guarded
from api.plugins.requirements import Unfit, require_fit
from projections.game import AnyGame

GROUP: Final = "starledger.games"
_TEMPLATE: Final = ("<template>", "<unknown>")
"""What Jinja calls a text that has no file, as it runs it and as it parses it."""


class Plugins(NamedTuple):
    games: dict[str, AnyGame]
    packages: dict[str, str]
    """Each game's package, with its version."""
    left_out: list[str]
    """One line for each entry point that could not be used."""


def load(entry_points: Iterable[EntryPoint], built_in: Mapping[str, AnyGame]) -> Plugins:
    """In order of their packages' names, so that every worker settles a clash in the same way."""
    found = Plugins({}, {}, [])
    for entry in sorted(entry_points, key=lambda each: (_package(each).lower(), each.name)):
        try:
            # What a package prints would otherwise end up inside an export or a contract.
            with redirect_stdout(sys.stderr):
                game = entry.load()
                require_fit(game, {**built_in, **found.games}, found.packages)
                found.games[game.rules.id] = guarded(game)
        except (Exception, SystemExit) as error:
            line = f"The game {entry.name!r} of {_package(entry)} is left out: {_cause(error)}."
            found.left_out.append(" ".join(line.split()))
        else:
            found.packages[game.rules.id] = _package(entry)
    return found


def _package(entry: EntryPoint) -> str:
    return f"{entry.dist.name} {entry.dist.version}" if entry.dist else entry.module


def _cause(error: BaseException) -> str:
    said = str(error).rstrip(".")
    if isinstance(error, Unfit):
        return said
    place = ""
    for each in extract_tb(error.__traceback__):
        if each.filename in _TEMPLATE or each.name == "<module>":
            file = "rules.md" if each.filename in _TEMPLATE else each.filename
            place = f", at line {each.lineno} of {file}"
    return f"{type(error).__name__}: {said}{place}"

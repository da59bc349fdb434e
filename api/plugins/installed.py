"""The games that this installation plays: its own, and then its plug-ins'."""

import sys
from collections import ChainMap
from collections.abc import Mapping
from importlib.metadata import entry_points
from multiprocessing import parent_process
from typing import Final

from api.plugins.loading import GROUP, load
from projections import registry
from projections.game import AnyGame

PLUGINS: Final = load(entry_points(group=GROUP), registry.GAMES)
GAMES: Final[Mapping[str, AnyGame]] = ChainMap(PLUGINS.games, registry.GAMES)

# A worker's parent has said so already.
for line in () if parent_process() else PLUGINS.left_out:
    print(line, file=sys.stderr)

"""How the bot grows at each level."""

from typing import Final, NamedTuple

from domain.campaign.types import BotLevel
from domain.games.builder.parts import HullKind


class Style(NamedTuple):
    fleets: tuple[tuple[HullKind, ...], ...]
    """It starts with one of these."""
    mining_ships: int
    """It builds up to so many, while there is time for them to pay."""
    whim: float
    """How far it strays from the best build, and how often it scouts for the sake of it."""
    civilians: float
    """What it makes of a civilian's BP, which cannot fight."""
    raids: bool = True
    """Whether it raids other nations."""


STYLES: Final[dict[BotLevel, Style]] = {
    "easy": Style(
        (
            ("shipyard", "science", "freighter", "destroyer"),
            ("shipyard", "refinery", "frigate", "destroyer"),
        ),
        mining_ships=0,
        whim=0.9,
        civilians=0.7,
        raids=False,
    ),
    "normal": Style(
        (
            ("shipyard", "mining", "frigate", "frigate"),
            ("shipyard", "mining", "light_cruiser"),
            ("shipyard", "mining", "light_carrier", "corvette"),
            ("shipyard", "mining", "freighter", "destroyer"),
        ),
        mining_ships=2,
        whim=0.4,
        civilians=0.6,
    ),
    "hard": Style((("shipyard", "mining", "mining"),), mining_ships=3, whim=0, civilians=0.9),
}

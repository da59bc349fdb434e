"""How boldly the bot plays at each level."""

from typing import Final, NamedTuple

from domain.campaign.types import BotLevel


class Opening(NamedTuple):
    scouts: int
    warship: float = 0
    """The share of the starting money that can go on one."""


class Style(NamedTuple):
    openings: tuple[Opening, ...]
    odds: float
    """The points that it brings for each of an enemy's."""
    scouts: int
    """The cheap ships that it keeps for exploring."""
    upkeep_share: float
    """The most of its income that a fleet may cost."""
    conquers: bool = True
    gambles: bool = False
    """It orders colonies beyond unexplored jump points, and at prices that it may not meet."""


STYLES: Final[dict[BotLevel, Style]] = {
    "easy": Style((Opening(3, 0.2),), odds=2, scouts=2, upkeep_share=0.3, conquers=False),
    "normal": Style(
        (Opening(5), Opening(3, 0.35), Opening(2, 0.45)), odds=1.5, scouts=3, upkeep_share=0.5
    ),
    "hard": Style((Opening(8),), odds=1.25, scouts=6, upkeep_share=0.9, gambles=True),
}

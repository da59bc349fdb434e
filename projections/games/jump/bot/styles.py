"""How boldly the bot plays at each level."""

from typing import Final, NamedTuple

from domain.campaign.types import BotLevel


class Style(NamedTuple):
    odds: float
    """The points that it brings for each of an enemy's."""
    scouts: int
    """The cheap ships that it keeps for exploring."""
    first_scouts: int
    first_warship: float
    """The share of its starting money that can go on one."""
    upkeep_share: float
    """The most of its income that a fleet may cost."""
    conquers: bool = True
    gambles: bool = False
    """It orders colonies beyond unexplored jump points, and at prices that it may not meet."""


STYLES: Final[dict[BotLevel, Style]] = {
    "easy": Style(2, scouts=2, first_scouts=3, first_warship=0.2, upkeep_share=0.3, conquers=False),
    "normal": Style(1.4, scouts=4, first_scouts=6, first_warship=0, upkeep_share=0.6),
    "hard": Style(1.25, scouts=6, first_scouts=8, first_warship=0, upkeep_share=0.9, gambles=True),
}

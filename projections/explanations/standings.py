"""Who is ahead, as far as a viewer knows, and how the game ended."""

from collections.abc import Sequence
from typing import Final

from msgspec import Struct

from domain.campaign.state import AnyCampaign
from domain.campaign.types import Viewer
from projections.explanations.types import Measure, Standing
from projections.game import AnyGame
from projections.narrative.phrases import Names
from projections.views import game_view

LAST_ROUND: Final = "This is the last round."


class Standings(Struct, frozen=True, omit_defaults=True):
    """Who is ahead, as far as the viewer knows, and how the game ended."""

    seats: Sequence[Standing]
    """In order of seat, not of rank. Empty before the start."""
    last_round: int | None = None
    """The game ends after this round at the latest. Absent with no limit, or before the start."""
    warning: str | None = None
    """A sentence to show while the last round is being played. Otherwise absent."""
    ending: str | None = None
    """Who won and why, in sentences. Absent until the game is over."""


def standings(game: AnyGame, campaign: AnyCampaign, viewer: Viewer) -> Standings:
    if not campaign.started_at:
        return Standings(())
    seen, position = game_view(game, campaign, viewer), campaign.position
    seats, last = sorted(game.standings(seen), key=lambda each: each.seat), game.last_round(seen)
    if position.outcome:
        return Standings(seats, last, ending=game.ending(seen, Names.at(campaign)))
    is_last = last and position.turn and position.turn.round >= last
    return Standings(seats, last, warning=LAST_ROUND if is_last else None)


def in_words(measure: Measure) -> str:
    target = "" if measure.target is None else f" of {measure.target:,}"
    return f"{measure.name} {measure.value:,}{target}"

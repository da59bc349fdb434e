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
    """`seats` is empty before the start. `ending` says who won and why, once the game is over.

    `last_round` is given if the game has one, and `warning` while it is being played.
    """

    seats: Sequence[Standing]
    last_round: int | None = None
    warning: str | None = None
    ending: str | None = None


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

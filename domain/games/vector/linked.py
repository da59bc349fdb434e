"""Serving as another campaign's battle."""

from collections.abc import Sequence

from domain.campaign.battles.types import Fate, Weight
from domain.games.vector.settings import Settings
from domain.games.vector.state import SIDES, Engagement


def settings_for(squadrons: Sequence[tuple[Weight, ...]]) -> Settings:
    """The house hulls are named for the weights."""
    return Settings(fleets=tuple(squadrons))


def fates(state: Engagement) -> tuple[Fate, ...]:
    assert state.outcome, "asked only of a finished battle"
    found = []
    for seat, hulls in zip(SIDES, state.settings.fleets or (), strict=True):
        numbers = range(1, len(hulls) + 1) if state.starting_hull else ()
        lost = tuple(number for number in numbers if (seat, number) not in state.ships)
        if seat in state.outcome.winners:
            found.append(Fate(lost, "held"))
        else:
            found.append(
                Fate(lost, "beaten" if state.outcome.ending == "round_limit" else "conceded")
            )
    return tuple(found)

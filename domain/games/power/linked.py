"""Serving as another campaign's battle."""

from collections.abc import Sequence
from typing import Final

from domain.campaign.battles.types import Fate, Weight
from domain.games.power.settings import Settings
from domain.games.power.state import Skirmish

GENERATORS: Final[dict[Weight, int]] = {"light": 4, "medium": 6, "heavy": 10}


def settings_for(squadrons: Sequence[tuple[Weight, ...]]) -> Settings:
    return Settings(fleets=tuple(tuple(GENERATORS[ship] for ship in each) for each in squadrons))


def fates(state: Skirmish) -> tuple[Fate, ...]:
    assert state.outcome, "asked only of a finished battle"
    winners = state.outcome.winners
    return tuple(
        Fate(each.lost, "held" if seat in winners else "conceded" if each.out else "beaten")
        for seat, each in state.commanders.items()
    )

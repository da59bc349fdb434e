"""Serving as another campaign's battle."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from domain.campaign.battles.house_rules import battle_settings
from domain.campaign.battles.types import Fate, HouseRules, Squadron, Weight
from domain.campaign.errors import passes
from domain.games.power.settings import EARLIER, Settings, check_settings
from domain.games.power.state import Skirmish

GENERATORS: Final[dict[Weight, int]] = {"light": 4, "medium": 6, "heavy": 10}
POINTS_AN_ENERGY: Final = 15
SMALLEST, LARGEST = 2, 40


def settings_for(sides: Sequence[Squadron], house_rules: HouseRules | None) -> Settings:
    rules = dict(EARLIER) if house_rules is None else house_rules
    settings = battle_settings(Settings, rules, ("fleets", "ships", "generators"))
    if not any(side.points for side in sides):
        return replace(
            settings, fleets=tuple(tuple(map(GENERATORS.__getitem__, s.ships)) for s in sides)
        )
    sized = (_sized(settings, sides, largest) for largest in range(LARGEST, SMALLEST - 1, -1))
    return next(filter(_is_playable, sized), None) or _sized(settings, sides, LARGEST)


def _sized(settings: Settings, sides: Sequence[Squadron], largest: int) -> Settings:
    worth = [points for side in sides for points in side.points or ()]
    # The rate changes only if it would make a generator too small or too large.
    rate = max(min(POINTS_AN_ENERGY, min(worth) // SMALLEST), -(-max(worth) // largest))
    fleets = (
        tuple(max(SMALLEST, (2 * points + rate) // (2 * rate)) for points in side.points or ())
        for side in sides
    )
    return replace(settings, fleets=tuple(fleets))


def _is_playable(settings: Settings) -> bool:
    """House rules can leave no room for a large generator."""
    return passes(lambda: check_settings(settings, refereed=False))


def fates(state: Skirmish) -> tuple[Fate, ...]:
    assert state.outcome, "asked only of a finished battle"
    winners = state.outcome.winners
    return tuple(
        Fate(each.lost, "held" if seat in winners else "conceded" if each.out else "beaten")
        for seat, each in state.commanders.items()
    )

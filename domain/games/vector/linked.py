"""Serving as another campaign's battle."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from domain.campaign.battles.house_rules import battle_settings
from domain.campaign.battles.types import Fate, HouseRules, Squadron
from domain.games.vector.settings import EARLIER, FREE_WEAPONS, HullClass, Settings
from domain.games.vector.state import SIDES, Engagement

MOST_HARDPOINTS: Final = 8
STRONGEST: Final = 350
"""A battle with a dearer ship than this is scaled down as a whole."""


def settings_for(sides: Sequence[Squadron], house_rules: HouseRules | None) -> Settings:
    rules = dict(EARLIER) if house_rules is None else {**FREE_WEAPONS, **house_rules}
    settings = battle_settings(Settings, rules, ("fleets",))
    worth = {k: p for s in sides for k, p in zip(s.kinds or (), s.points or (), strict=True)}
    if not worth:
        # The house hulls are named for the weights.
        return replace(settings, fleets=tuple(side.ships for side in sides))
    dearest = max(STRONGEST, *worth.values())
    own = {hull.name.lower(): hull for hull in settings.hulls if "hulls" in rules}
    hulls = (
        replace(
            own.get(kind.lower()) or _scaled(settings, points * STRONGEST // dearest), name=kind
        )
        for kind, points in worth.items()
    )
    return replace(settings, hulls=tuple(hulls), fleets=tuple(side.kinds or () for side in sides))


def _scaled(settings: Settings, points: int) -> HullClass:
    """The hull of the nearest price, made as much stronger or weaker as the points say."""
    base = min(settings.hulls, key=lambda hull: abs(hull.points - points))

    def scaled(figure: int, most: int) -> int:
        return figure and min(
            most, max(1, (2 * figure * points + base.points) // (2 * base.points))
        )

    return replace(
        base,
        points=max(1, points),
        # By the square, since many small ships would otherwise outgun one of the same price.
        hull=scaled(scaled(base.hull, 1000), 1000),
        shield=scaled(base.shield, 1000),
        primaries=scaled(base.primaries, MOST_HARDPOINTS),
    )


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

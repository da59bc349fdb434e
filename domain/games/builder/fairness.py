"""With no referee to stop one nation feeding another, a trade's two sides are weighed."""

from collections.abc import Collection, Iterable, Iterator
from typing import Final, NamedTuple

from domain.campaign.errors import player
from domain.campaign.types import Seat
from domain.games.builder import tables
from domain.games.builder.actions import Bundle
from domain.games.builder.settings import Settings
from domain.games.builder.state import Exodus, Ship, Trade

MOST_TURNS_COUNTED: Final = 10


class OneSided(NamedTuple):
    giver: Seat
    note: str
    detail: str


def worth(settings: Settings, turn: int, fleet: Iterable[Ship], bundle: Bundle) -> int:
    """`fleet` is the giver's."""
    values, last = settings.values, settings.round_limit
    left = min(MOST_TURNS_COUNTED, max(0, last - turn) + 1) if last else MOST_TURNS_COUNTED
    ships = (ship for ship in fleet if ship.id in bundle.ships)
    goods: int = sum(getattr(values, each) * bundle.goods[each] for each in tables.RESOURCES)
    levels = len(set(bundle.technology))
    scored = values.bp * settings.research_points * levels
    return (
        goods
        + values.bp * sum(ship.hull.bp for ship in ships)
        + max(values.technology * levels * left // MOST_TURNS_COUNTED, scored)
        + values.yard_turn * min(left, bundle.yard_turns)
        + values.escort_turn * min(left, bundle.escort_turns)
    )


def one_sided(state: Exodus, trade: Trade, known: Collection[Seat]) -> Iterator[OneSided]:
    """Water and fuel for a fleet with none are not counted. A hold not `known` may have none."""
    ratio, values = state.settings.trade_ratio, state.settings.values
    if state.refereed or ratio is None:
        return
    sides = (state.nations[trade.offered_by], trade.give), (state.nations[trade.to], trade.take)
    for (giver, given), (taker, got) in (sides, sides[::-1]):
        relief = sum(
            getattr(values, each) * getattr(given.goods, each)
            for each in ("water", "fuel")
            if taker.seat not in known or not getattr(taker.hold, each)
        )
        gives = worth(state.settings, state.turn, giver.ships.values(), given)
        gets = worth(state.settings, state.turn, taker.ships.values(), got)
        if gives - relief > ratio * gets:
            fact = f"would give more than {ratio} times the value that it gets"
            detail = f"{player(giver.seat)} {fact}: {gives} for {gets}. Make the sides more even."
            yield OneSided(giver.seat, f"Seat {giver.seat} {fact}", detail)

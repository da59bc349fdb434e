"""What `simulate` counts."""

from collections.abc import Iterator
from typing import Final

from domain.campaign.types import Seat
from domain.games.vector import actions as act
from domain.games.vector.names import hull_name
from domain.games.vector.settings import Settings
from domain.games.vector.state import other
from domain.games.vector.tables import TRAIT_NAMES
from projections.games.vector.view import View
from projections.simulation.balance import Balance, Choice

_ORDERS: Final[dict[type, str]] = {
    act.Shoot: "shooting",
    act.Overwatch: "Overwatch",
    act.Charge: "charging",
}


def _choices(settings: Settings) -> Iterator[Choice]:
    yield from (("Hulls", hull_name(each.name)) for each in settings.hulls)
    yield from (("Weapons", each.name) for each in settings.weapons)
    yield from (("Traits", each) for each in TRAIT_NAMES.values())
    yield from (("Fire orders", each) for each in _ORDERS.values())


def _chosen(settings: Settings, action: act.Action) -> Iterator[Choice]:
    if isinstance(action, act.Fire):
        yield from (("Fire orders", _ORDERS[type(each)]) for each in action.orders)
    for ship in action.ships if isinstance(action, act.BuildFleet) else ():
        yield "Hulls", hull_name(ship.hull)
        for mount in ship.weapons:
            yield from (("Weapons", each.name) for each in [settings.weapon(mount)] if each)
            yield from (("Traits", TRAIT_NAMES[each]) for each in mount.traits)


def _turn_order(seen: View) -> tuple[Seat, ...]:
    """In the first round. Each later one has its own roll."""
    return (seen.awaiting[0], other(seen.awaiting[0])) if seen.phase == "movement" else ()


BALANCE: Balance[View, act.Action] = Balance(
    choices=_choices, chosen=_chosen, turn_order=_turn_order
)

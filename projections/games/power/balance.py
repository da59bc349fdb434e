"""What `simulate` counts."""

from collections.abc import Iterator

from domain.games.power import actions as act
from domain.games.power.energy import FIRST_TO_GO, components
from domain.games.power.settings import Settings
from projections.games.power.view import View
from projections.simulation.balance import Balance, Choice

_AT_THE_START, _SHIFTED = "Components at the start", "Components shifted to"


def _choices(settings: Settings) -> Iterator[Choice]:
    fitted = components(*settings.kinds)
    return ((kind, each) for kind in (_AT_THE_START, _SHIFTED) for each in fitted)


def _chosen(settings: Settings, action: act.Action) -> Iterator[Choice]:
    if isinstance(action, act.Deploy):
        for ship in action.ships:
            yield from ((_AT_THE_START, each) for each in FIRST_TO_GO if ship.energy[each])
    if isinstance(action, act.Activate):
        shifts = (action.shift, *(action.shifts or ()))
        yield from ((_SHIFTED, each.target) for each in shifts if each)


BALANCE: Balance[View, act.Action] = Balance(
    choices=_choices, chosen=_chosen, turn_order=lambda seen: seen.order
)

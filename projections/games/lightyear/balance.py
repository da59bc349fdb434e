"""What `simulate` counts."""

from collections.abc import Iterator
from typing import Final

from domain.games.lightyear import actions as act
from domain.games.lightyear.settings import Settings
from domain.games.lightyear.tables import DESIGNS, FACILITY_NAMES, TECHNOLOGY_NAMES
from projections.games.lightyear.view import View
from projections.simulation.balance import Balance, Choice

_ACTIONS: Final[dict[type, str]] = {
    act.Mine: "mining",
    act.Repair: "repairs",
    act.Upgrade: "upgrades",
    act.Colonize: "colonizing",
    act.Attack: "attacks",
    act.RegenerateShields: "recharging",
    act.Bombard: "bombardment",
}


def _choices(settings: Settings) -> Iterator[Choice]:
    yield from (("Ships built", each.name) for each in DESIGNS.values())
    yield from (("Facilities built", each) for each in FACILITY_NAMES.values())
    yield from (("Technologies", each) for each in TECHNOLOGY_NAMES.values())
    yield from (("Actions", each) for each in _ACTIONS.values())


def _chosen(settings: Settings, action: act.Action) -> Iterator[Choice]:
    match action:
        case act.BuildShip():
            yield "Ships built", DESIGNS[action.kind].name
        case act.BuildFacility():
            yield "Facilities built", FACILITY_NAMES[action.facility]
        case act.Research():
            yield "Technologies", TECHNOLOGY_NAMES[action.technology]
        case _ if type(action) in _ACTIONS:
            yield "Actions", _ACTIONS[type(action)]


BALANCE: Balance[View, act.Action] = Balance(
    choices=_choices, chosen=_chosen, turn_order=lambda seen: seen.order
)

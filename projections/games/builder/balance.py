"""What `simulate` counts."""

from collections.abc import Iterator
from typing import Final, get_args

from domain.games.builder import actions as act
from domain.games.builder import tables
from domain.games.builder.catalogue import Catalogue, name_of
from domain.games.builder.parts import Defence, Design
from domain.games.builder.rules import Action
from domain.games.builder.settings import Settings
from projections.games.builder.view import View
from projections.games.builder.words import module
from projections.simulation.balance import Balance, Choice

_TASKS: Final[dict[type, str]] = {
    act.Harvest: "harvesting",
    act.Research: "research",
    act.Scout: "scouting",
    act.Raid: "raids",
    act.Repair: "repairs",
    act.Train: "training",
}


def _choices(settings: Settings) -> Iterator[Choice]:
    yield from (("Hulls", each.name) for each in Catalogue(settings).hulls)
    yield from (("Modules", module(each)) for each in (*tables.GUNS, *get_args(Defence)))
    yield from (("Modules", module(each)) for each in tables.CRAFT)
    yield from (("Modules", each.name) for each in settings.weapons)
    yield from (("Projects", each) for each in tables.CORE_STATS)
    yield from (("Projects", each.name) for each in settings.technologies)
    yield from (("Tasks", each) for each in (*_TASKS.values(), "trades"))


def _in_a_ship(design: Design) -> Iterator[Choice]:
    yield "Hulls", name_of(design)
    fitted: tuple[str, ...] = (*design.weapons, *design.defences, *design.wings)
    yield from (
        ("Modules", each) for each in (*map(module, fitted), *(design.custom_weapons or ()))
    )


def _chosen(settings: Settings, action: Action) -> Iterator[Choice]:
    match action:
        case act.Found():
            yield from (each for design in action.ships for each in _in_a_ship(design))
        case act.Orders():
            yield from (each for design in action.builds for each in _in_a_ship(design))
            yield from (("Tasks", _TASKS[type(t)]) for t in action.tasks if type(t) in _TASKS)
            yield from (
                ("Projects", t.project) for t in action.tasks if isinstance(t, act.Research)
            )
        case act.AcceptTrade():
            yield "Tasks", "trades"


BALANCE: Balance[View, Action] = Balance(choices=_choices, chosen=_chosen)

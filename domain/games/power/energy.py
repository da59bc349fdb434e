"""What the points in each component give, and how they are moved and lost."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from domain.campaign.errors import Faults, require
from domain.campaign.text import counted, listed
from domain.games.power import events as ev
from domain.games.power.actions import Component, Energy
from domain.games.power.designs import Figures
from domain.games.power.errors import RuleError
from domain.games.power.settings import Settings
from domain.games.power.state import Loss, Ship, Skirmish, StandingOrder
from domain.geometry.measured import INCH

FIRST_TO_GO: tuple[Component, ...] = ("engine", "shields", "weapons", "radar", "stealth")
"""Settles a tie for the fullest component."""


class Performance(Struct, frozen=True):
    """What a ship can do with its energy as it is spread."""

    speed: int
    """The furthest that it moves in one activation, in hundredths of an inch."""
    shots: int
    """The dice that it rolls in a volley. With none, it cannot fire."""
    deflections: int
    """The most hits of each volley that it can try to deflect, with one die for each."""


def performance(figures: Figures, energy: Energy) -> Performance:
    return Performance(
        speed=(figures.base_move + figures.move_per_point * energy.engine) * INCH,
        shots=figures.base_shots + figures.shots_per_point * energy.weapons,
        deflections=figures.base_deflections + figures.deflections_per_point * energy.shields,
    )


def ability(settings: Settings, ship: Ship) -> Performance:
    return performance(ship.figures(settings), ship.energy)


def components(*ships: Figures) -> tuple[Component, ...]:
    """Those that any of them has."""
    fitted = {"radar": any(s.radar for s in ships), "stealth": any(s.stealth for s in ships)}
    return tuple(component for component in FIRST_TO_GO if fitted.get(component, True))


def not_fitted(figures: Figures, component: Component) -> str:
    fitted = listed(list(components(figures)), "or")
    lack = "It has no {}" if figures.name else "Ships have no {} in this campaign"
    return f"{lack.format(component)}. Use {fitted}."


def _correction(surplus: int) -> str:
    return f"{surplus} fewer" if surplus > 0 else f"{-surplus} more"


def require_allocation(figures: Figures, name: str, generator: int, energy: Energy) -> None:
    most, fitted = figures.cap(generator), components(figures)
    with Faults() as faults:
        with faults.about():
            require(
                energy.total == generator,
                RuleError.BAD_ALLOCATION,
                f"{name} has {generator} points, and you have assigned {energy.total}. "
                f"Assign {_correction(energy.total - generator)}.",
            )
        for component in (each for each in FIRST_TO_GO if energy[each]):
            held = f"{name} has {energy[component]} in {component}"
            with faults.about(component):
                require(
                    component in fitted,
                    RuleError.BAD_ALLOCATION,
                    f"{held}. {not_fitted(figures, component)}",
                )
                require(
                    energy[component] <= most,
                    RuleError.BAD_ALLOCATION,
                    f"{held}, and one component takes at most {most}. Put the rest in another.",
                )


def plus(energy: Energy, component: Component, points: int) -> Energy:
    return replace(energy, **{component: energy[component] + points})


def by_standing_order(energy: Energy, order: StandingOrder, points: int) -> Energy:
    lost = Energy()
    for _ in range(min(points, energy.total)):
        named = (component for component in order.first if energy[component])
        component = next(named, max(FIRST_TO_GO, key=energy.__getitem__))
        energy, lost = plus(energy, component, -1), plus(lost, component, 1)
    return lost


def suffer(state: Skirmish, ship: Ship, points: int) -> Iterator[ev.Event]:
    """The owner is asked only if there is a choice to make."""
    order = state.commanders[ship.seat].standing_order
    powered = sum(1 for component in FIRST_TO_GO if ship.energy[component])
    if order.always or powered == 1 or points >= ship.energy.total:
        yield _lose(ship, by_standing_order(ship.energy, order, points))
    else:
        yield ev.LossOwed(Loss(ship.seat, ship.number, points))


def choose_loss(state: Skirmish, loss: Loss, lost: Energy | None) -> Iterator[ev.Event]:
    ship = state.ships[loss.seat, loss.ship]
    if lost is None:
        lost = by_standing_order(
            ship.energy, state.commanders[ship.seat].standing_order, loss.points
        )
    with Faults() as faults:
        with faults.about("points"):
            require(
                lost.total == loss.points,
                RuleError.BAD_LOSS,
                f"Ship {ship.number} must lose {counted(loss.points, 'point')}, not {lost.total}. "
                f"Choose {_correction(lost.total - loss.points)}.",
            )
        for component in FIRST_TO_GO:
            with faults.about("points", component):
                require(
                    lost[component] <= ship.energy[component],
                    RuleError.BAD_LOSS,
                    f"Ship {ship.number} has {ship.energy[component]} in {component}, so it cannot "
                    f"lose {lost[component]} there. Take the rest from another component.",
                )
    yield _lose(ship, lost)


def less(energy: Energy, lost: Energy) -> Energy:
    return Energy(**{component: energy[component] - lost[component] for component in FIRST_TO_GO})


def _lose(ship: Ship, lost: Energy) -> ev.EnergyLost:
    return ev.EnergyLost(ship.seat, ship.number, lost, less(ship.energy, lost))

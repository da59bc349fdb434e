"""Moving points of energy between a ship's components."""

from collections.abc import Iterable

from msgspec.structs import replace

from domain.campaign.errors import Refusal, require
from domain.campaign.text import counted, listed
from domain.games.power.actions import Energy, Shift
from domain.games.power.energy import components, not_fitted, plus
from domain.games.power.errors import RuleError
from domain.games.power.settings import Settings
from domain.games.power.state import Ship, Skirmish


def is_too_late(state: Skirmish) -> bool:
    return state.has_rolled and state.settings.shift_at == "turn_start"


def shifts_left(state: Skirmish, ship: Ship) -> int:
    """In this turn, or in its owner's next."""
    size = ship.figures(state.settings).shift_size
    if ship.seat != state.to_move:
        return size
    if is_too_late(state) or ship.number in state.activated:
        return 0
    return max(0, size - state.shifted.get(ship.number, 0))


def shifts(settings: Settings, ship: Ship) -> list[Shift]:
    """Those that its components have the points and the room for."""
    figures = ship.figures(settings)
    fitted, cap = components(figures), figures.cap(ship.generator)
    return [
        Shift(source, target)
        for source in fitted
        for target in fitted
        if source != target and ship.energy[source] and ship.energy[target] < cap
    ]


def shifted(ship: Ship, shift: Shift | None) -> Energy:
    if shift is None:
        return ship.energy
    return plus(plus(ship.energy, shift.source, -1), shift.target, 1)


def after_shifts(settings: Settings, ship: Ship, wanted: Iterable[Shift | None]) -> Ship:
    """Any that it has not the points or the room for is left out."""
    for each in wanted:
        if each and Shift(each.source, each.target) in shifts(settings, ship):
            ship = replace(ship, energy=shifted(ship, each))
    return ship


def make_shift(state: Skirmish, ship: Ship, shift: Shift, already: int) -> Ship:
    """`already` counts the points that it has moved earlier in the same action."""
    name, size = f"Ship {ship.number}", ship.figures(state.settings).shift_size
    require(
        not is_too_late(state),
        RuleError.TOO_LATE_TO_SHIFT,
        f"Dice have been rolled in this turn, so {name} can no longer shift. Shift all your ships "
        "before the turn's first volley, or with it.",
    )
    require(
        already < shifts_left(state, ship),
        RuleError.BAD_SHIFT,
        f"{name} shifts at most {counted(size, 'point')} in a turn, and not after its activation.",
    )
    if Shift(shift.source, shift.target) not in shifts(state.settings, ship):
        raise _bad_shift(state.settings, ship, shift)
    return replace(ship, energy=shifted(ship, shift))


def _bad_shift(settings: Settings, ship: Ship, shift: Shift) -> Refusal:
    name, figures = f"Ship {ship.number}", ship.figures(settings)
    if shift.source == shift.target:
        at, reason = "to", "A shift moves a point between two components. Choose two that differ."
    elif not ship.energy[shift.source]:
        powered = listed([each for each in components(figures) if ship.energy[each]], "or")
        at, reason = "from", f"{name} has no points in {shift.source}. Shift from {powered}."
    elif shift.target not in components(figures):
        at, reason = "to", not_fitted(figures, shift.target)
    else:
        full = f"{name} already has {figures.cap(ship.generator)} in {shift.target}"
        at, reason = "to", f"{full}, the most that it takes. Shift to another, or not at all."
    return Refusal(RuleError.BAD_SHIFT, reason, at=at)

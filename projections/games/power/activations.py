"""An activation in words, before it is made: its shift, its move, and its volley's dice."""

from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from domain.campaign.text import counted, listed
from domain.games.power.actions import Activate
from domain.games.power.activation import moved, needed_to_hit
from domain.games.power.energy import performance, shifted, shifts
from domain.games.power.measures import length, place
from domain.games.power.settings import Settings
from domain.games.power.state import Ship
from domain.games.power.tables import DIE
from domain.geometry.measured import INCH
from projections.explanations.types import Caution, Description
from projections.games.power import phrases
from projections.games.power.odds import getting_through, percent
from projections.games.power.phrases import at_least, range_of, ship_name
from projections.games.power.view import View
from projections.narrative.phrases import Names

IN_GENERAL: Final = (
    "It may shift one point of energy, then move and turn, then fire at one enemy. "
    "Each part can be left out."
)
NEAR_MISS: Final = INCH // 2
"""A range this little over short is probably a slip of the hand or of the tape."""


def describe_activation(seen: View, action: Activate, who: Names) -> Description:
    settings, before = seen.settings, seen.ship(seen.you, action.ship)
    if before is None:
        return Description(f"Activate Ship {action.ship}", IN_GENERAL, "a-turn")
    ship = moved(before, action)
    if action.shift in shifts(settings, before):
        ship = replace(ship, energy=shifted(settings, before, action.shift))
    aim = action.target
    target = seen.ship(aim.seat, aim.ship) if aim and aim.seat != seen.you else None

    effect = list(_shift_and_move(settings, before, ship, action))
    effect += _volley(settings, ship, target, who) if target else ["It fires at nothing."]
    return Description(
        _label(before, ship, ship_name(target, who) if target else ""),
        " ".join(effect),
        "shooting" if aim else "a-turn",
        warnings=list(_cautions(seen, before, ship, action, target, who)),
    )


def _label(before: Ship, ship: Ship, target: str) -> str:
    name = f"Ship {ship.number}"
    if ship.at != before.at:
        return f"Move {name} and fire at {target}" if target else f"Move {name}"
    return f"Fire {name} at {target}" if target else f"Activate {name} where it is"


def _shift_and_move(
    settings: Settings, before: Ship, ship: Ship, action: Activate
) -> Iterator[str]:
    name = f"Ship {ship.number}"
    if action.shift and ship.energy != before.energy:
        yield (
            f"After shifting a point from {action.shift.source} to {action.shift.target}, "
            f"{name} {phrases.abilities(settings, ship.energy)}."
        )
        name = "It"
    if ship.at == before.at:
        yield f"{name} stays where it is."
    else:
        yield (
            f"{name} moves {length(before.at.distance(ship.at))} (it can move "
            f"{length(performance(settings, ship.energy).speed)}), to {place(ship.at)}."
        )


def _volley(settings: Settings, ship: Ship, target: Ship, who: Names) -> Iterator[str]:
    yield f"The range is {range_of(settings, ship.at.distance(target.at))}."
    shots, needed = performance(settings, ship.energy).shots, needed_to_hit(settings, ship, target)
    if not shots or not needed:
        return
    yield (
        f"Your roll is {shots}d{DIE}, a die for each shot, "
        f"and each hits on {phrases.roll_to_hit(settings, ship, target)}."
    )
    if tries := min(shots, performance(settings, target.energy).deflections):
        yield (
            f"Then comes {who.of(target.seat)} roll: a d{DIE} for each hit, up to {tries}, "
            f"and each deflects a hit on {at_least(settings.deflect_on)}."
        )
    else:
        yield f"The target cannot deflect, so {who(target.seat)} rolls nothing."
    left, chances = target.energy.total, getting_through(shots, needed, tries, settings.deflect_on)
    odds = [f"damage is {percent(sum(chances[1:]))}"]
    if left <= shots:
        odds.append(f"of destroying it {percent(sum(chances[left:]))}")
    yield f"The target has {counted(left, 'point')} left. The chance of {listed(odds)}."


def _cautions(
    seen: View, before: Ship, ship: Ship, action: Activate, target: Ship | None, who: Names
) -> Iterator[Caution]:
    settings, name = seen.settings, f"Ship {ship.number}"
    if target:
        yield from _just_long(settings, ship, target)
    elif not action.target and (enemy := nearest_in_range(seen, ship)):
        yield Caution(
            "holds_fire",
            f"{name} holds its fire, though {ship_name(enemy, who)} would be in range. "
            "It cannot fire later in this turn.",
        )
    elif not action.target and ship == before:
        yield Caution("does_nothing", f"{name} does nothing, and cannot act again in this turn.")


def nearest_in_range(seen: View, ship: Ship) -> Ship | None:
    if not performance(seen.settings, ship.energy).shots:
        return None
    nearest = enemies_by_distance(seen, ship)[:1]
    return next((each for each in nearest if needed_to_hit(seen.settings, ship, each)), None)


def enemies_by_distance(seen: View, ship: Ship) -> list[Ship]:
    enemies = (each for each in seen.ships if each.seat != ship.seat)
    return sorted(enemies, key=lambda each: (each.at - ship.at).squared)


def _just_long(settings: Settings, ship: Ship, target: Ship) -> Iterator[Caution]:
    distance = ship.at.distance(target.at)
    over = distance - settings.short_range * INCH
    needed = needed_to_hit(settings, ship, target)
    at_short = needed_to_hit(settings, replace(ship, at=target.at), target)
    if 0 < over <= NEAR_MISS and needed and at_short and at_short < needed:
        yield Caution(
            "just_long",
            f"At {length(distance)} the target is only {length(over)} beyond short range, so "
            f"shots need {at_least(needed)}. That much nearer, they would need "
            f"{at_least(at_short)}. If your tape reads short, correct the ship's place.",
            "target",
        )

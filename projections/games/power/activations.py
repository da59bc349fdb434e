"""An activation in words, before it is made: its shift, its move, and its volley's dice."""

from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from domain.campaign.text import counted, listed
from domain.games.power.actions import Activate
from domain.games.power.activation import moved, needed_to_hit
from domain.games.power.energy import ability
from domain.games.power.measures import length, place
from domain.games.power.settings import Settings
from domain.games.power.shifting import after_shifts
from domain.games.power.state import Ship
from domain.geometry.measured import INCH
from projections.explanations.types import Caution, Description
from projections.games.power import phrases
from projections.games.power.odds import chance, getting_through, percent
from projections.games.power.phrases import at_least, range_of, ship_name
from projections.games.power.view import View
from projections.narrative.phrases import Names

IN_GENERAL: Final = (
    "It may shift energy, then move and turn, then fire at one enemy. Each part can be left out."
)
NEAR_MISS: Final = INCH // 2
"""A range this little over short is probably a slip of the hand or of the tape."""


def describe_activation(seen: View, action: Activate, who: Names) -> Description:
    settings, before = seen.settings, seen.ship(seen.you, action.ship)
    if before is None:
        return Description(f"Activate Ship {action.ship}", IN_GENERAL, "a-turn")
    ship = moved(_after_shifts(settings, before, action), action)
    aim = action.target
    target = seen.ship(aim.seat, aim.ship) if aim and aim.seat != seen.you else None

    effect = [*_others_shift(seen, action), *_shift_and_move(settings, before, ship)]
    effect += _volley(settings, ship, target, who) if target else ["It fires at nothing."]
    return Description(
        _label(before, ship, ship_name(target, who) if target else ""),
        " ".join(effect),
        "shooting" if aim else "a-turn",
        warnings=list(_cautions(seen, before, ship, action, target, who)),
    )


def _after_shifts(settings: Settings, ship: Ship, action: Activate) -> Ship:
    ahead = (each for each in action.shifts or () if each.ship == ship.number)
    return after_shifts(
        settings, ship, (*ahead, action.shift if action.ship == ship.number else None)
    )


def _others_shift(seen: View, action: Activate) -> Iterator[str]:
    for ship in seen.fleet(seen.you) if action.shifts else ():
        energy = _after_shifts(seen.settings, ship, action).energy
        if ship.number != action.ship and energy != ship.energy:
            yield f"Ship {ship.number} shifts {phrases.change(ship.energy, energy)}."


def _label(before: Ship, ship: Ship, target: str) -> str:
    name = f"Ship {ship.number}"
    if ship.at != before.at:
        return f"Move {name} and fire at {target}" if target else f"Move {name}"
    return f"Fire {name} at {target}" if target else f"Activate {name} where it is"


def _shift_and_move(settings: Settings, before: Ship, ship: Ship) -> Iterator[str]:
    name = f"Ship {ship.number}"
    if ship.energy != before.energy:
        yield (
            f"After shifting {phrases.change(before.energy, ship.energy)}, "
            f"{name} {phrases.abilities(ship.figures(settings), ship.energy)}."
        )
        name = "It"
    if ship.at == before.at:
        yield f"{name} stays where it is."
    else:
        yield (
            f"{name} moves {length(before.at.distance(ship.at))} (it can move "
            f"{length(ability(settings, ship).speed)}), to {place(ship.at)}."
        )


def _volley(settings: Settings, ship: Ship, target: Ship, who: Names) -> Iterator[str]:
    yield f"The range is {range_of(ship.figures(settings), ship.at.distance(target.at))}."
    shots, needed = ability(settings, ship).shots, needed_to_hit(settings, ship, target)
    if not shots or not needed:
        return
    yield (
        f"Your roll is {shots}d{settings.die}, a die for each shot, "
        f"and each hits on {phrases.roll_to_hit(settings, ship, target)}."
    )
    if tries := min(shots, ability(settings, target).deflections):
        yield (
            f"Then comes {who.of(target.seat)} roll: a d{settings.die} for each hit, "
            f"up to {tries}, and each deflects a hit on {at_least(settings, settings.deflect_on)}."
        )
    else:
        yield f"The target cannot deflect, so {who(target.seat)} rolls nothing."
    hit, deflection = (chance(each, settings.die) for each in (needed, settings.deflect_on))
    left, chances = target.energy.total, getting_through(shots, hit, tries, deflection)
    odds = [f"damage is {percent(sum(chances[1:]))}"]
    if (to_destroy := -(-left // settings.damage)) <= shots:
        odds.append(f"of destroying it {percent(sum(chances[to_destroy:]))}")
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
    if not ability(seen.settings, ship).shots:
        return None
    nearest = enemies_by_distance(seen, ship)[:1]
    return next((each for each in nearest if needed_to_hit(seen.settings, ship, each)), None)


def enemies_by_distance(seen: View, ship: Ship) -> list[Ship]:
    enemies = (each for each in seen.ships if each.seat != ship.seat)
    return sorted(enemies, key=lambda each: (each.at - ship.at).squared)


def _just_long(settings: Settings, ship: Ship, target: Ship) -> Iterator[Caution]:
    distance = ship.at.distance(target.at)
    over = distance - ship.figures(settings).short_range * INCH
    needed = needed_to_hit(settings, ship, target)
    at_short = needed_to_hit(settings, replace(ship, at=target.at), target)
    if 0 < over <= NEAR_MISS and needed and at_short and at_short < needed:
        yield Caution(
            "just_long",
            f"At {length(distance)} the target is only {length(over)} beyond short range, so "
            f"shots need {at_least(settings, needed)}. That much nearer, they would need "
            f"{at_least(settings, at_short)}. If your tape reads short, correct the ship's place.",
            "target",
        )

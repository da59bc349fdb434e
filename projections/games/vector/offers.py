"""What a side might want to do in each phase."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.campaign.text import counted
from domain.campaign.types import Seat
from domain.games.vector import actions as act
from domain.games.vector import tables
from domain.games.vector.fleets import default_fleet
from domain.games.vector.movement import Helm
from domain.games.vector.settings import Settings
from domain.games.vector.state import Engagement, Ship
from domain.geometry.hexes import DIRECTIONS
from projections.explanations import forms
from projections.explanations.forms import Choice, Schema
from projections.explanations.types import Offer
from projections.games.vector.cautions import forces_vent
from projections.games.vector.descriptions import manoeuvre_name
from projections.games.vector.fire_form import orders_field
from projections.games.vector.fleet_form import ships_field
from projections.games.vector.legal import WeaponChoice, courses, weapon_choices
from projections.games.vector.view import View
from projections.games.vector.wording import gun, key, name, sheet, weapons_are_free
from projections.narrative.phrases import Names, capital

_FLEET = "Your fleet"
_FIRE = (
    "Choose what each weapon does this round. Your orders stay secret, and you can replace them, "
    "until both sides have sealed theirs. Then all fire at once."
)


def own_turn(state: Engagement, seat: Seat) -> Engagement:
    """Only a side with a ship still to move has a turn coming in this phase."""
    if state.phase == "movement" and not all(ship.moved for ship in state.fleet(seat)):
        return replace(state, to_act=seat)
    return state


def offers(seen: View, who: Names) -> Iterator[Offer]:
    if seen.you is None:
        return
    own = [ship for ship in seen.ships if ship.seat == seen.you]
    if seen.phase == "setup":
        yield from _building(seen, seen.you)
    elif seen.phase == "combat":
        yield from _firing(seen, own)
    else:
        if seen.phase == "initiative":
            yield Offer("move-first", "The initiative", act.ChooseOrder(move_first=True))
            yield Offer("move-second", "The initiative", act.ChooseOrder(move_first=False))
        for ship in own:
            yield from _moving(seen, ship)
        yield Offer("fire", _FLEET, act.Fire(), fields={}, label="Give fire orders", effect=_FIRE)


def _building(seen: View, seat: Seat) -> Iterator[Offer]:
    settings, sealed = seen.settings, seen.sealed[0].fleet
    standard = default_fleet(settings, seat)
    task = (
        "Arm and place the ships that you were given. Weapons and traits are free."
        if settings.fleets
        else f"Spend up to {counted(settings.budget, 'point')} on ships, and place them."
        + " Weapons are free." * weapons_are_free(settings)
    )
    yield Offer(
        "fleet",
        _FLEET,
        act.BuildFleet(sealed) if sealed else standard,
        fields={"ships": ships_field(settings, seat)},
        label="Replace your sealed fleet" if sealed else "Build your fleet",
        effect=f"{task} The fleet stays secret, and you can replace it, until both are sealed.",
    )
    yield Offer("standard-fleet", _FLEET, standard, label="Take the standard fleet")


def _moving(seen: View, ship: Ship) -> Iterator[Offer]:
    def ready(kind: str, *manoeuvres: act.Manoeuvre) -> Offer:
        move = act.Move(ship.number, manoeuvres)
        return Offer(f"{kind}:{ship.number}", name(ship), move, key(ship))

    yield ready("drift")
    if ship.moved:
        return
    yield ready("accelerate", act.Accelerate())
    if brakes := Helm(ship.heading, ship.velocity).brakes():
        yield ready("decelerate", act.Decelerate(brakes[0]))
    example: tuple[act.Manoeuvre, ...] = ()
    if not seen.settings.on_map(ship.at + ship.velocity):
        example = next((c.manoeuvres for c in courses(seen, ship) if not c.leaves_the_map), ())
    yield ready("move", *example)._replace(
        fields={"manoeuvres": _manoeuvres(seen.settings, ship)},
        label=f"Steer {name(ship)}",
        effect=f"Make manoeuvres in order, and then it drifts. {sheet(ship, seen.round)}",
    )


def _manoeuvres(settings: Settings, ship: Ship) -> Schema:
    pivot = f"{tables.PIVOT_EP} EP. It turns 60 degrees"
    abouts: dict[act.Manoeuvre, str] = {
        act.Accelerate(): f"{tables.ACCELERATE_EP} EP. Its velocity gains a cell the way it faces.",
        act.Pivot("port"): f"{pivot} to its left.",
        act.Pivot("starboard"): f"{pivot} to its right.",
    }
    # After accelerating, a ship may be able to brake in any direction.
    directions: Sequence[int] = range(len(DIRECTIONS))
    if ship.engine_points < tables.DECELERATE_EP + tables.ACCELERATE_EP:
        can_brake = ship.engine_points >= tables.DECELERATE_EP
        directions = Helm(ship.heading, ship.velocity).brakes() if can_brake else ()
    for direction in directions:
        abouts[act.Decelerate(direction)] = f"{tables.DECELERATE_EP} EP. It must lower the speed."
    choices = (Choice(each, capital(manoeuvre_name(each)), about) for each, about in abouts.items())
    about = f"It has {counted(ship.engine_points, 'Engine Point')} (EP)."
    if not ship.engine_points:
        return forms.many("Manoeuvres", None, 0, about)
    about += f" Using them all makes {tables.ENGINE_HEAT} Heat."
    if not settings.mixed_manoeuvres:
        about += " One move can only accelerate, only pivot or only decelerate."
    if any(weapon.mount.kind == "railgun" for weapon in ship.weapons):
        about += f" {tables.PIVOTS_THAT_LOCK} or more pivots lock its Railguns for the round."
    return forms.many("Manoeuvres", forms.choice("Manoeuvre", choices), ship.engine_points, about)


def _firing(seen: View, own: Sequence[Ship]) -> Iterator[Offer]:
    choices, sealed = list(weapon_choices(seen)), seen.sealed[0].fire
    everything = act.Fire(tuple(order for each in choices if (order := _best_order(each))))
    yield Offer(
        "fire",
        _FLEET,
        act.Fire(tuple(_cool_orders(seen, own, choices)) if sealed is None else sealed),
        fields={"orders": orders_field(seen, choices)},
        label="Give fire orders" if sealed is None else "Replace your sealed fire orders",
        effect=_FIRE,
    )
    if everything.orders:
        label = "Fire every weapon that has a target"
        if not any(isinstance(order, act.Shoot) for order in everything.orders):
            label = "Put all point defence on Overwatch"
        yield Offer("fire-all", _FLEET, everything, label=label)
    yield Offer("hold-fire", _FLEET, act.Fire())

    # A weapon with no shot is missing from the form. Trying one has the rules say why.
    armed = {(choice.ship, choice.weapon) for choice in choices if choice.shots}
    enemies = [ship for ship in seen.ships if ship.seat != seen.you]
    for ship in own:
        nearest = min(enemies, key=lambda enemy: enemy.at.distance(ship.at))
        for number in range(1, len(ship.weapons) + 1):
            if (ship.number, number) not in armed:
                yield Offer(
                    f"shoot:{ship.number}:{number}",
                    name(ship),
                    act.Fire((act.Shoot(ship.number, number, nearest.number),)),
                    key(ship),
                    label=f"Fire {gun(ship, number)}",
                    effect=f"It has no shot at any enemy. The nearest is {name(nearest)}.",
                )


def _cool_orders(
    seen: View, own: Sequence[Ship], choices: Sequence[WeaponChoice]
) -> Iterator[act.FireOrder]:
    """The best order for each weapon, but for shots that would force their ship to vent."""
    for ship in own:
        heat = 0
        for choice in (each for each in choices if each.ship == ship.number):
            order = _best_order(choice)
            added = choice.heat if isinstance(order, act.Shoot) else 0
            if order and not (added and forces_vent(seen, ship, heat + added)):
                heat += added
                yield order


def _best_order(choice: WeaponChoice) -> act.FireOrder | None:
    if possible := [shot for shot in choice.shots if shot.hit_chance != 0]:
        best = max(possible, key=lambda shot: ((shot.hit_chance or 1) * shot.damage, -shot.range))
        return act.Shoot(choice.ship, choice.weapon, best.target)
    return act.Overwatch(choice.ship, choice.weapon) if choice.can_overwatch else None

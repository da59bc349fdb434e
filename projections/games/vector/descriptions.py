"""Any action in words, however wrong it is."""

from collections import Counter
from dataclasses import replace
from itertools import groupby

from domain.campaign.ruleset.play import Pass, Resign
from domain.campaign.text import counted, listed
from domain.campaign.types import Seat
from domain.games.vector import actions as act
from domain.games.vector import fleets, tables
from domain.games.vector.combat import share_of
from domain.games.vector.movement import steer
from domain.games.vector.names import HEADINGS
from domain.games.vector.rules import default_action
from domain.games.vector.state import Ship, other
from projections.explanations.types import Caution, Description
from projections.games.vector import cautions, wording
from projections.games.vector.legal import Shot, shots, unmoved
from projections.games.vector.view import View, board
from projections.games.vector.wording import gun, name
from projections.narrative.phrases import Names

OVERWATCH = (
    f"It rolls once for each enemy torpedo that comes within "
    f"{counted(tables.INTERCEPT_RANGE, 'cell')} this round, and destroys it on "
    f"{tables.INTERCEPT_ON} or more."
)


def describe(seen: View, action: act.Action, who: Names) -> Description:
    if seen.you is None:
        return Description("Watch", "Only the two sides give orders.", "how-to-play")
    match action:
        case act.BuildFleet():
            return _fleet(seen, seen.you, action)
        case act.ChooseOrder():
            return _order(action, who(other(seen.you)))
        case act.Move():
            return _move(seen, action)
        case act.Fire():
            return _fire(seen, action)
        case Pass():
            return _pass(seen, seen.you, who)
        case Resign():
            effect = f"You give up the battle, and {who(other(seen.you))} wins at once."
            return Description("Resign", effect, "winning")


def _pass(seen: View, seat: Seat, who: Names) -> Description:
    if seen.phase == "movement" and not unmoved(seen):
        return Description("Pass", "All your ships have moved this round.", "moving")
    action = default_action(board(seen), seat)
    meant = describe(seen, action, who)
    warnings = [each._replace(at="") for each in meant.warnings]
    if isinstance(action, act.Move) and (ship := unmoved(seen)[0]).engine_points:
        detail = (
            f"A pass is {name(ship)}'s move for this round, and leaves its "
            f"{counted(ship.engine_points, 'Engine Point')} unused."
        )
        warnings.append(Caution("unused_ship", detail))
    if any(each.fire or each.fleet for each in seen.sealed):
        warnings.append(Caution("replaces_orders", "A pass replaces what you have sealed."))
    label = "take the standard fleet" if seen.phase == "setup" else meant.label
    return replace(meant, label=f"Pass, and {label[0].lower()}{label[1:]}", warnings=warnings)


def _fleet(seen: View, seat: Seat, action: act.BuildFleet) -> Description:
    settings, plans = seen.settings, fleets.known_ships(seen.settings, action)
    spent = sum(fleets.cost(settings, plan) for plan in plans.values())
    ships = (fleets.launch(settings, seat, number, plan) for number, plan in plans.items())
    said = [
        f"{name(ship)} starts at {ship.at}, facing {HEADINGS[ship.heading]}, with "
        f"{wording.armament(ship, seen.round)}."
        for ship in ships
    ]
    if not settings.fleets:
        said.append(f"The fleet costs {spent} of your {counted(settings.budget, 'point')}.")
    said.append("It stays secret, and you can replace it, until both fleets are sealed.")
    return Description(
        f"Seal a fleet of {counted(len(action.ships), 'ship')}",
        " ".join(said),
        "fleets",
        uses={} if settings.fleets else {"points": spent},
        warnings=list(cautions.of_fleet(seen, seat, action, spent)),
    )


def _order(action: act.ChooseOrder, rival: str) -> Description:
    if action.move_first:
        effect = f"You move a ship, then {rival} does, and so on. They see your move before theirs."
        return Description("Move first", effect, "a-round")
    effect = f"{rival} moves a ship, then you do, and so on. You see their move before yours."
    return Description("Move second", effect, "a-round")


def _own(seen: View, number: int) -> Ship | None:
    return next((ship for ship in seen.ships if ship.key == (seen.you, number)), None)


def manoeuvre_name(manoeuvre: act.Manoeuvre) -> str:
    if isinstance(manoeuvre, act.Pivot):
        return f"pivot to {manoeuvre.to}"
    if isinstance(manoeuvre, act.Decelerate):
        return f"decelerate towards the {HEADINGS[manoeuvre.direction]}"
    return "accelerate"


def _move(seen: View, action: act.Move) -> Description:
    if not (ship := _own(seen, action.ship)):
        return Description("Move a ship", "You have no such ship on the map.", "moving")
    runs = ((manoeuvre_name(each), len(list(run))) for each, run in groupby(action.manoeuvres))
    steps = ", then ".join(step if n == 1 else f"{step} {n} times" for step, n in runs)
    label = f"Move {name(ship)} ({steps})" if steps else f"Let {name(ship)} drift"
    if ship.moved:
        return Description(
            label, f"It has moved or vented this round, and is at {ship.at}.", "moving"
        )
    helm, faults = steer(seen.settings, ship, action.manoeuvres)
    points, uses = counted(ship.engine_points, "Engine Point"), {"EP": helm.spent}
    if faults:
        return Description(
            label, f"It has {points}, and cannot fly that course.", "moving", uses=uses
        )
    effect = (
        f"It uses {helm.spent} of its {points}, and ends at {ship.at + helm.velocity}, "
        f"{wording.motion(helm.heading, helm.velocity)}."
    )
    if helm.heat(ship):
        effect += f" Using them all takes it {_heating(ship, helm.heat(ship))}."
    warnings = list(cautions.of_move(seen, ship, helm))
    return Description(label, effect, "moving", uses=uses, warnings=warnings)


def _heating(ship: Ship, added: int) -> str:
    heat = min(tables.CRITICAL_HEAT, ship.heat + added)
    return f"from Heat {ship.heat} to {heat}{wording.heat_effect(heat)}"


def odds(shot: Shot, target: Ship, damage: int) -> str:
    if shot.hit_chance is None:
        return f"range {shot.range}, {damage} damage if it reaches a ship (it homes on the nearest)"
    return (
        f"range {shot.range}, needs {shot.needed} ({shot.hit_chance:.0%}), {damage} damage to "
        f"its {shot.quadrant} quadrant (shield {target.shields[shot.quadrant]})"
    ) + f", and {shot.aft_damage} more for the rear" * bool(shot.aft_damage)


def charging(ship: Ship, number: int) -> str:
    damage = ship.weapons[number - 1].profile.damage
    return (
        f"It does {damage * tables.CHARGE_FACTOR} damage instead of {damage} if it fires next "
        f"round. If the ship's hull is damaged first, the charge does {damage} more to that hull."
    )


def _fire(seen: View, action: act.Fire) -> Description:
    said, heat = [], Counter[int]()
    for order in action.orders:
        ship = _own(seen, order.ship)
        if not ship or order.weapon > len(ship.weapons):
            said.append("One order is for a weapon that you do not have.")
        elif isinstance(order, act.Shoot):
            said.append(_shot(seen, ship, order))
            heat[ship.number] += ship.weapons[order.weapon - 1].profile.heat
        elif isinstance(order, act.Charge):
            said.append(f"{gun(ship, order.weapon)} charges. {charging(ship, order.weapon)}")
        else:
            said.append(f"{gun(ship, order.weapon)} goes on Overwatch.")
    said += [
        f"{name(ship)} goes {_heating(ship, heat[ship.number])}."
        for ship in seen.ships
        if ship.seat == seen.you and heat[ship.number]
    ]
    return Description(
        f"Seal {counted(len(action.orders), 'fire order')}" if action.orders else "Hold fire",
        " ".join(said) or "No weapon fires, charges or goes on Overwatch this round.",
        "firing",
        warnings=list(cautions.of_fire(seen, action, heat)) if seen.phase == "combat" else (),
    )


def _shot(seen: View, ship: Ship, order: act.Shoot) -> str:
    enemies, aims = {each.number: each for each in seen.ships if each.seat != ship.seat}, []
    for number in (order.target, *order.also):
        if not (target := enemies.get(number)):
            aims.append("a ship that is not on the map")
            continue
        shot = next(shots(seen, ship, order.weapon, [target]), None)
        if shot and not ship.is_offline(order.weapon):
            share = share_of(shot.damage, len(order.also), is_main=number == order.target)
            aims.append(f"the enemy's {name(target)}: {odds(shot, target, max(0, share))}")
        else:
            aims.append(f"the enemy's {name(target)}, but has no shot")
    charged = ", charged," * ship.weapons[order.weapon - 1].is_charged(seen.round)
    said = f"{gun(ship, order.weapon)}{charged} aims at {listed(aims)}."
    if order.subsystem:
        critical = wording.CRITICAL_NAMES[order.subsystem]
        said += f" If that shield is down, a hit causes {critical} instead of damage."
    return said

"""Choosing forces, and commanding a round."""

from collections.abc import Iterator

from domain.campaign.text import counted, listed
from domain.games.builder import actions as act
from domain.games.builder import aiming, commands
from domain.games.builder.parts import Party, Target
from domain.games.builder.settings import Settings
from domain.games.builder.state import Battle, Role, Ship, Side, Unit, other
from domain.games.builder.tables import Gun
from domain.games.builder.tactics import house_command
from projections.explanations.types import Caution, Description
from projections.games.builder import known, odds, words
from projections.games.builder.view import NationView, View
from projections.narrative.phrases import Names, capital

_MOST_TOLD = 12


def every_warship(nation: NationView) -> act.DeclareForces:
    warships = tuple(ship.id for ship in nation.ships if not ship.hull.civilian)
    return act.DeclareForces(warships, in_formation=True)


def forces(seen: View, action: act.DeclareForces, who: Names) -> Description:
    fleet, battle = known.fleet_of(seen, seen.you), known.battle_of(seen, seen.you)
    sent = [ship for ship in fleet if ship.id in action.ships]
    foes = (side.party for side in battle.sides if side.party != seen.you) if battle else ()
    against = "".join(f" against {words.party(foe, who)}" for foe in foes)
    cautions = []
    if civilians := [ship.label for ship in sent if ship.hull.civilian]:
        detail = f"You put {words.some(civilians)} at risk, and civilians have no weapons."
        cautions.append(Caution("civilians_committed", detail, "ships"))
    if not action.ships:
        detail = (
            f"With no ships you give up the field. An attacker then takes "
            f"1/{seen.settings.plunder_share} of your metal and exotics."
        )
        cautions.append(Caution("field_given_up", detail, "ships"))
    return Description(
        f"Send {counted(len(set(action.ships)), 'ship')} into battle{against}",
        f"You commit {words.some([ship.label for ship in sent]) or 'nothing'}"
        f"{', in formation' if action.in_formation and sent else ''}. Ships that are held back "
        "are safe. The enemy learns your choice only when the fighting starts.",
        "battles",
        warnings=cautions,
    )


def _commanded(seen: View, fleet: str | None) -> Party | None:
    """A referee who names no fleet commands the first that is waiting."""
    return seen.you or fleet or next(known.fleets_waiting(seen), None)


def _fighting(seen: View, party: Party | None) -> tuple[Battle, Role] | None:
    battle = known.battle_of(seen, party)
    if battle is None or battle.stage != "fighting":
        return None
    return battle.as_fought(), battle.side_of(party).role


def engines_command(seen: View, fleet: str | None) -> act.Command:
    books, fighting = known.books_of(seen, seen.you), _fighting(seen, _commanded(seen, fleet))
    if fighting is None:
        return act.Command(fleet=fleet)
    orders = house_command(*fighting, can_retreat=not books or books.hold.fuel > 0).orders
    return act.Command(orders, fleet=fleet)


def command(seen: View, action: act.Command, who: Names) -> Description:
    party = _commanded(seen, action.fleet)
    label = f"Command {words.party(party, who) if isinstance(party, str) else 'your fleet'}"
    if (fighting := _fighting(seen, party)) is None:
        return Description(label, "In battle, each ship takes one order a round.", "fighting")
    battle, role = fighting
    side, enemy = battle.sides[role], battle.sides[other(role)]
    given = commands.ship_orders(side, action)
    alike: dict[str, list[str]] = {}
    for unit in (each for each in side.engaged if each.ship.id in given):
        deed = _deed(seen.settings, battle, role, unit, given[unit.ship.id])
        alike.setdefault(deed, []).append(unit.ship.label)
    told = [f"{words.some(ships)} will {deed}." for deed, ships in alike.items()]
    told += (_sortie(side, enemy, each) for each in action.sorties)
    if len(told) > _MOST_TOLD:
        told[_MOST_TOLD - 1 :] = [f"There are {len(told) - _MOST_TOLD + 1} more orders."]
    if {at for at, _ in side.flying()} - {Target(each.ship, each.wing) for each in action.sorties}:
        told.append("Wings with no order pick their own targets.")
    if action.ecm:
        told.append(f"Your ECM is set to {words.some(action.ecm)}.")
    return Description(
        label,
        " ".join(told) or "Every ship waits.",
        "fighting",
        warnings=list(_cautions(battle, role, action)),
    )


def chance_to_hit(battle: Battle, role: Role, ship: Ship, slot: int, target: Target) -> str:
    dc = aiming.dc(ship.gun(slot), battle.sides[other(role)], target)
    bonus = aiming.total(aiming.to_hit(battle, role))
    return odds.to_pass(dc, bonus, rolls=2 if ship.weapons[slot - 1].endswith("missile") else 1)


def _volley(battle: Battle, unit: Unit, order: act.Fire) -> list[tuple[int, Target]]:
    return [
        (slot, order.targets[min(slot, len(order.targets)) - 1])
        for slot in aiming.ready_slots(unit, battle.round)
        if order.targets
    ]


def _damage(gun: Gun, unit: Unit, enemy: Side, target: Target) -> tuple[int, int]:
    """The least and the most that a hit does, once past any shield."""
    edge = aiming.total((*aiming.offense(unit, target), *aiming.protection(gun, enemy, target)))
    return max(0, gun.dice + edge), max(0, gun.dice * gun.die + edge)


def _shot(battle: Battle, role: Role, unit: Unit, slot: int, target: Target) -> str:
    enemy, gun = battle.sides[other(role)], unit.ship.gun(slot)
    shot = f"a {words.weapon(unit.ship, slot)} at {commands.label(enemy, target)}"
    if not enemy.has(target):
        return shot
    least, most = _damage(gun, unit, enemy, target)
    shield = aiming.shield_against(gun, enemy, target)
    return (
        f"{shot} ({chance_to_hit(battle, role, unit.ship, slot, target)} to hit, for "
        f"{f'{least} to {most}' if most else 'no'} damage"
        f"{f' once its shield of {shield} is down' if shield else ''})"
    )


def _deed(settings: Settings, battle: Battle, role: Role, unit: Unit, order: act.ShipOrder) -> str:
    enemy = battle.sides[other(role)]

    def chance_against(mobility: int) -> str:
        return odds.to_outroll(aiming.speed(unit.stats.mobility - mobility).amount)

    match order:
        case act.Fire() if not aiming.ready_slots(unit, battle.round):
            return "not fire, having no weapon ready"
        case act.Fire() if not order.targets:
            return "fire where the most harm can be done"
        case act.Fire():
            shots = [_shot(battle, role, unit, *each) for each in _volley(battle, unit, order)]
            return f"fire {listed(shots)}"
        case act.FormUp() if unit.in_formation:
            return "stay in formation"
        case act.FormUp():
            return f"try to join the formation ({odds.to_pass(settings.formation_dc)})"
        case act.Flank():
            rival = enemy.unit(order.target.ship)
            return (
                f"try to flank {commands.label(enemy, order.target)}"
                f"{f' ({chance_against(rival.stats.mobility)})' if rival else ''}, for double "
                "Offense on the next volley there"
            )
        case act.Retreat():
            if pursuer := aiming.pursuer(settings, enemy, unit.ship.id):
                name = commands.label(enemy, pursuer.at)
                return f"try to escape {name} ({chance_against(pursuer.mobility)})"
            return "leave the battle unopposed"


def _sortie(side: Side, enemy: Side, sortie: act.Sortie) -> str:
    name = capital(commands.label(side, Target(sortie.ship, sortie.wing)))
    if sortie.target is None:
        return f"{name} will hold its fire."
    verb = "dogfight" if sortie.target.wing else "attack"
    return f"{name} will {verb} {commands.label(enemy, sortie.target)}."


def _cautions(battle: Battle, role: Role, action: act.Command) -> Iterator[Caution]:
    side, enemy = battle.sides[role], battle.sides[other(role)]
    given = commands.ship_orders(side, action)
    armed = [unit for unit in side.engaged if aiming.ready_slots(unit, battle.round)]
    if idle := [unit.ship.label for unit in armed if unit.ship.id not in given]:
        detail = f"With no order, {words.some(idle)} will not fire this round."
        yield Caution("idle_ships", detail, "orders")
    for unit in armed:
        order = given.get(unit.ship.id)
        if not isinstance(order, act.Fire):
            continue
        volley = _volley(battle, unit, order)
        shots = {(words.weapon(unit.ship, n), at): unit.ship.gun(n) for n, at in volley}
        for (weapon, target), gun in shots.items():
            if enemy.has(target) and not _damage(gun, unit, enemy, target)[1]:
                yield Caution(
                    "cannot_hurt",
                    f"The {weapon} of {unit.ship.label} cannot get through the "
                    f"Defense of {commands.label(enemy, target)}. Flank it, or choose another "
                    "target.",
                    f"orders/{action.orders.index(order)}/targets",
                )

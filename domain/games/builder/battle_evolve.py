"""Applying an event to a battle."""

from msgspec import UNSET
from msgspec.structs import replace

from domain.games.builder import battle_events as bev
from domain.games.builder.state import Battle, Chase, Role, Side, Unit


def evolve_battle(battle: Battle, event: bev.InABattle) -> Battle:
    match event:
        case bev.BattleDeclared():
            return replace(battle, stage="declaring")
        case bev.ForcesSealed():
            return replace(battle, declared={**battle.declared, event.side: event.forces})
        case bev.BattleJoined():
            sides: dict[Role, Side] = {"attacker": event.attacker, "defender": event.defender}
            return replace(battle, stage="fighting", declared={}, sides=sides)
        case bev.SideUp():
            side = battle.sides[event.side]
            units = tuple(replace(unit, aimed_at=()) for unit in side.units)
            side = replace(side, units=units, chases=UNSET)
            sides = {**battle.sides, event.side: side}
            return replace(battle, round=event.round, to_act=event.side, sides=sides)
        case bev.WingAttacked():
            side = battle.sides[event.side]
            side = replace(
                side, chases=(*(side.chases or ()), Chase(event.wing, event.target.ship))
            )
            return replace(battle, sides={**battle.sides, event.side: side})
        case bev.Dogfight() | bev.Intercepted():
            return battle
        case _:
            if isinstance(event, bev.Damaged) and event.shield_lost + event.hull_lost:
                battle = replace(battle, last_loss=battle.round)
            side = _side(battle.sides[event.side], event, battle.round)
            return replace(battle, sides={**battle.sides, event.side: side})


def _side(side: Side, event: bev.OfASide, now: int) -> Side:
    if isinstance(event, bev.EcmSet):
        return replace(side, ecm=event.modes)
    if isinstance(event, bev.MissileArrived):
        return replace(side, missiles=side.missiles[1:])
    if isinstance(event, bev.ShotFired) and event.missile:
        side = replace(side, missiles=(*side.missiles, event.missile))
    ship = event.at.ship if isinstance(event, bev.WingChanged) else event.ship
    units = (_unit(unit, event, now) if unit.ship.id == ship else unit for unit in side.units)
    return replace(side, units=tuple(units))


def _unit(
    unit: Unit, event: bev.Manoeuvred | bev.ShotFired | bev.Damaged | bev.WingChanged, now: int
) -> Unit:
    match event:
        case bev.Manoeuvred(manoeuvre="form_up"):
            return replace(unit, in_formation=event.succeeded)
        case bev.Manoeuvred(manoeuvre="flank"):
            flanking = event.targets if event.succeeded else unit.flanking
            return replace(unit, in_formation=False, flanking=flanking, aimed_at=event.targets)
        case bev.Manoeuvred():
            status = "retreated" if event.succeeded else "engaged"
            return replace(unit, in_formation=False, status=status)
        case bev.ShotFired():
            fired = tuple(
                now if n == event.slot else r for n, r in enumerate(unit.fired_in, start=1)
            )
            unit = replace(unit, fired_in=fired)
            if event.target.wing:
                return unit
            flanking = () if event.target.ship in unit.flanking else unit.flanking
            return replace(unit, flanking=flanking, aimed_at=(*unit.aimed_at, event.target.ship))
        case bev.Damaged():
            return replace(
                unit,
                ship=replace(unit.ship, hp=unit.ship.hp - event.hull_lost),
                shield=unit.shield - event.shield_lost,
                status="destroyed" if event.destroyed else unit.status,
            )
        case bev.WingChanged():
            wings, slot = unit.ship.wings, event.at.wing or 0
            wings = (*wings[: slot - 1], event.wing, *wings[slot:])
            return replace(unit, ship=replace(unit.ship, wings=wings))

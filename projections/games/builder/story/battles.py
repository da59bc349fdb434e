"""A battle, roll by roll."""

from msgspec import Struct

from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.text import counted, listed
from domain.games.builder import aiming, tables
from domain.games.builder import battle_events as bev
from domain.games.builder.parts import Target
from domain.games.builder.state import ROLES, Check, Role, Ship, Side, other
from domain.games.builder.tables import Gun
from projections.games.builder import words
from projections.games.builder.story.chronicle import Chronicle
from projections.games.builder.view import View
from projections.narrative.phrases import possessive
from projections.narrative.quoting import named
from projections.narrative.scene import Line, Scene


def tell(event: bev.BattleEvent, scene: Scene[View], chronicle: Chronicle) -> str | Line | None:
    if isinstance(event, bev.BattleQueued | bev.BattleDeclared):
        attacker, defender = (chronicle.fleet(scene, p) for p in (event.attacker, event.defender))
        if isinstance(event, bev.BattleQueued):
            return Line(f"A battle is due: {attacker} will attack {defender}.", minor=True)
        if event.surprised:
            return (
                f"{attacker} attacks {defender}, who is surprised and must fight with every ship."
            )
        return f"{attacker} attacks {defender}, who is forewarned and will go first."
    return _Reporter(event.battle, scene, chronicle).tell(event)


def harmless_hit(event: Struct, scene: Scene[View]) -> Line | None:
    """A hit that does nothing to a wing has no event but its roll."""
    if not isinstance(event, DiceRolled) or event.purpose != "damage":
        return None
    match scene.events[scene.index + 1]:
        case bev.Damaged(by=by) if by != "fighter":
            return None
        case bev.WingChanged(cause="gunfire"):
            return None
    said = f"A hit on a wing rolls {sum(scene.use(event))} for damage, and its Defense stops that."
    return Line(said, "strike-craft", minor=True)


def _rolled(check: Check) -> str:
    if not check.modifiers:
        return str(check.natural)
    return f"{check.natural}, making {check.total} ({words.modifiers(check.modifiers)})"


def _attempt(check: Check) -> str:
    return f"needs {check.needed}, rolls {_rolled(check)}"


def _aim(check: Check, gun: Gun) -> str:
    dc = gun.dc
    mobility = (check.needed or dc) - dc
    why = f" ({dc} + Mobility {mobility})" if mobility else ""
    return f"needs {check.needed}{why}, rolls {_rolled(check)}"


class _Reporter:
    """It knows the battle as it stood just before the event."""

    def __init__(self, battle: str, scene: Scene[View], chronicle: Chronicle) -> None:
        self.battle = chronicle.position(scene).battles[battle]
        self.scene, self.chronicle = scene, chronicle

    def tell(self, event: bev.InABattle | bev.BattleEnded) -> str | Line | None:
        match event:
            case bev.BattleJoined():
                sides = zip(ROLES, (event.attacker, event.defender), strict=True)
                return f"The forces are revealed: {'; '.join(self._force(*s) for s in sides)}."
            case bev.SideUp():
                said = f"Round {event.round} of the battle: {self._fleet(event.side)} is to act."
                return Line(said, minor=True)
            case bev.EcmSet():
                modes = words.some(event.modes) or "nothing"
                return Line(f"The ECM of {self._fleet(event.side)} is set to {modes}.", minor=True)
            case bev.Manoeuvred():
                return self._manoeuvre(event)
            case bev.ShotFired():
                return self._shot(event)
            case bev.MissileArrived():
                return self._missile(event)
            case bev.WingAttacked():
                return self._strike(event)
            case bev.Dogfight():
                return self._dogfight(event)
            case bev.Intercepted():
                return self._interception(event)
            case bev.Damaged():
                return self._damage(event)
            case bev.WingChanged():
                return self._wing(event)
            case bev.BattleEnded():
                return self._end(event)
        return None

    def _fleet(self, role: Role) -> str:
        return self.chronicle.fleet(self.scene, self.battle.party(role))

    def _hull(self, role: Role, number: int) -> Ship:
        return next(u.ship for u in self.battle.sides[role].units if u.ship.id == number)

    def _name(self, role: Role, target: Target) -> str:
        """With its owner, since both sides number their ships from 1."""
        party, ship = self.battle.party(role), self._hull(role, target.ship)
        name = f"{possessive(words.party(party, self.scene))} "
        label = self.chronicle.unit(self.scene, party, ship)
        wings = ship.wings[target.wing - 1 : target.wing] if target.wing else ()
        return name + (f"{wings[0].kind} wing {target.wing} of {label}" if wings else label)

    def _use(self, purpose: str, number: int = 1) -> tuple[int, ...]:
        return self.scene.use(*self.scene.rolls(purpose)[-number:])

    def _force(self, role: Role, side: Side) -> str:
        party = self.battle.party(role)
        ships = words.some([self.chronicle.unit(self.scene, party, u.ship) for u in side.units])
        formed = ", in formation" if any(unit.in_formation for unit in side.units) else ""
        return f"{words.party(party, self.scene)} has {ships or 'no ships'}{formed}"

    def _manoeuvre(self, event: bev.Manoeuvred) -> Line:
        name, foe = self._name(event.side, Target(event.ship)), other(event.side)
        if event.check is None:
            return Line(f"{name} retreats unopposed.")
        if event.against is None:
            self._use("formation")
            result = "it joins the formation" if event.succeeded else "it fails"
            return Line(f"{name} tries to form up, {_attempt(event.check)}: {result}.", minor=True)
        self._use(event.manoeuvre, 2)
        if event.manoeuvre == "flank":
            whole = f"the formation of {self._fleet(foe)}"
            aim = (
                f"flank {whole if event.targets[1:] else self._name(foe, Target(event.targets[0]))}"
            )
            result = "its next volley there has double Offense"
        else:
            pursuer = aiming.pursuer(self.scene.before.settings, self.battle.sides[foe], event.ship)
            # Under earlier rules, it may have been a slower enemy that rolled.
            aim = "retreat"
            if pursuer and aiming.speed(pursuer.mobility) in event.against.modifiers:
                aim += f" from {self._name(foe, pursuer.at)}"
            result = "it gets away"
        return Line(
            f"{name} tries to {aim}, needs {event.against.total + 1}, rolls "
            f"{_rolled(event.check)}: {result if event.succeeded else 'it fails'}. It had to beat "
            f"the enemy's roll of {_rolled(event.against)}.",
            minor=event.manoeuvre == "flank" or not event.succeeded,
        )

    def _shot(self, event: bev.ShotFired) -> Line:
        self._use("aim")
        result = "a hit" if event.check.passed else "a miss"
        ship = self._hull(event.side, event.ship)
        weapon, aim = words.weapon(ship, event.slot), _aim(event.check, ship.gun(event.slot))
        return Line(
            f"{self._name(event.side, Target(event.ship))} fires a {weapon} at "
            f"{self._name(other(event.side), event.target)}, {aim}: "
            f"{'it locks on, and arrives next round' if event.missile else result}.",
            minor=True,
        )

    def _missile(self, event: bev.MissileArrived) -> Line:
        custom = event.missile.custom
        weapon = named(custom.name) if custom else words.module(event.missile.weapon)
        missile = f"{possessive(self._fleet(event.side))} {weapon}"
        target = self._name(other(event.side), event.missile.target)
        if event.check is None:
            return Line(f"{missile} is lost, since {target} is no longer there.", minor=True)
        self._use("aim")
        result = "a hit" if event.check.passed else "a miss"
        said = f"{missile} reaches {target}, {_aim(event.check, event.missile.gun)}: {result}."
        return Line(said, minor=True)

    def _strike(self, event: bev.WingAttacked) -> Line:
        self._use("strike")
        first, hits = event.checks[0], sum(check.passed for check in event.checks)
        bonuses = f" (each with {words.modifiers(first.modifiers)})" if first.modifiers else ""
        rolls = f"Its one craft {_attempt(first)}"
        if event.checks[1:]:
            faces = listed([str(check.natural) for check in event.checks])
            rolls = f"Each craft needs {first.needed}, and the dice show {faces}{bonuses}"
        return Line(
            f"{self._name(event.side, event.wing)} attacks "
            f"{self._name(other(event.side), event.target)}. {rolls}: "
            f"{counted(hits, 'hit') if hits else 'no hits'}.",
            minor=True,
        )

    def _dogfight(self, event: bev.Dogfight) -> Line:
        self._use("dogfight", 2)
        lead = event.check.total - event.against.total
        winner = self.battle.party(event.side if lead > 0 else other(event.side))
        result = f"{words.party(winner, self.scene)} wins it" if lead else "a draw"
        return Line(
            f"In a dogfight, {self._name(event.side, event.wing)} rolls {_rolled(event.check)}, "
            f"and {self._name(other(event.side), event.target)} rolls {_rolled(event.against)}: "
            f"{result}.",
            minor=True,
        )

    def _interception(self, event: bev.Intercepted) -> Line:
        threat = f"a {words.module(event.threat)}"
        if event.check is None or event.ship is None:
            return Line(f"The ECM of {self._fleet(event.side)} jams {threat}.", minor=True)
        self._use("anti-missile")
        result = "the hit is stopped" if event.stopped else "it gets through"
        return Line(
            f"{self._name(event.side, Target(event.ship))} tries to shoot down {threat}, "
            f"{_attempt(event.check)}: {result}.",
            minor=True,
        )

    def _damage(self, event: bev.Damaged) -> Line:
        if event.by != "fighter":
            self._use("damage")
        unit = self.battle.sides[event.side].unit(event.ship)
        ship, full = self._hull(event.side, event.ship), aiming.total(event.items)
        left = ship.hp - event.hull_lost
        if event.destroyed:
            result = f"It had {ship.hp} HP left, and is destroyed"
        else:
            result = f"It {'has' if event.hull_lost else 'still has'} {left}/{ship.hull.hp} HP"
            if event.shield_lost and unit:
                result += f", and its shield is down to {unit.shield - event.shield_lost}"
        items = ", ".join(
            f"{each.name} rolls {each.amount}"
            if each.name[0].isdigit()
            else f"{each.name} {each.amount:+}"
            for each in event.items
            if each.amount
        )
        weapon = named(event.weapon) if event.weapon else words.module(event.by)
        return Line(
            f"A {weapon} does {full if full > 0 else 'no'} damage to "
            f"{self._name(event.side, Target(event.ship))} ({items}). {result}.",
            minor=not event.hull_lost,
        )

    def _wing(self, event: bev.WingChanged) -> Line:
        wing, was = event.wing, self.battle.sides[event.side].wing(event.at)
        if event.cause == "landed" or was is None:
            carrier = self._name(event.side, Target(event.at.ship))
            return Line(f"A homeless wing of {counted(wing.craft, wing.kind)} lands on {carrier}.")
        cause = {"dogfight": "The dogfight", "anti_missile": "Anti-missile fire"}.get(event.cause)
        cause = cause or f"Gunfire, with a damage roll of {sum(self._use('damage'))},"
        name = self._name(event.side, event.at)
        if wing.craft < was.craft:
            left = f"leaving {wing.craft}" if wing.craft else "the last"
            return Line(f"{cause} destroys one craft of {name}, {left}.", minor=bool(wing.craft))
        hp = tables.CRAFT[wing.kind].hp
        return Line(
            f"{cause} does {wing.damage - was.damage} damage to one craft of {name}, leaving it "
            f"{hp - wing.damage}/{hp} HP.",
            minor=True,
        )

    def _end(self, event: bev.BattleEnded) -> str:
        if not self.battle.sides:
            return "The battle is called off, since one side can no longer fight."
        if event.held_by:
            result = f"{self._fleet(event.held_by)} holds the field"
        elif all(side.engaged for side in self.battle.sides.values()):
            quiet = counted(self.scene.before.settings.quiet_rounds, "round")
            result = f"no shield or hull has been damaged for {quiet}"
        else:
            result = "neither side holds the field"
        losses = "; ".join(self._losses(role) for role in ROLES)
        return f"The battle is over: {result}. In all, {losses}."

    def _losses(self, role: Role) -> str:
        party, units = self.battle.party(role), self.battle.sides[role].units
        fates = [
            f"{verb} {words.some(ships)}"
            for verb, status in (("lost", "destroyed"), ("withdrew", "retreated"))
            if (ships := [unit.ship.label for unit in units if unit.status == status])
        ]
        return f"{words.party(party, self.scene)} {', and '.join(fates) or 'lost no ships'}"

"""One side's turn in a battle: its attacks, then the enemy's defences, then the damage."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from domain.campaign.dice.rolls import Dice
from domain.games.builder import actions as act
from domain.games.builder import aiming, commands, tables
from domain.games.builder import battle_events as bev
from domain.games.builder.battle_evolve import evolve_battle
from domain.games.builder.definitions import CustomWeapon
from domain.games.builder.parts import Craft, Target, Weapon
from domain.games.builder.settings import Settings
from domain.games.builder.state import (
    Battle,
    Check,
    Missile,
    Modifier,
    Role,
    Side,
    Unit,
    Wing,
    other,
)
from domain.games.builder.tables import Gun
from domain.games.builder.tactics import Gunlayer

Events = Iterator[bev.InABattle]


class Hit(NamedTuple):
    """`wing` is the one that scored it, if a craft did."""

    by: Weapon | Craft
    gun: Gun
    target: Target
    offense: tuple[Modifier, ...]
    wing: Target | None = None
    custom: CustomWeapon | None = None

    @property
    def is_missile(self) -> bool:
        return self.by.endswith("missile")


class Exchange:
    def __init__(
        self, settings: Settings, battle: Battle, role: Role, turn: int, dice: Dice
    ) -> None:
        self._settings = settings
        self.battle, self.role, self.foe = battle, role, other(role)
        self._id, self._turn, self._dice = battle.id, turn, dice
        self._layer = Gunlayer(battle, role)
        self._hits: list[Hit] = []

    @property
    def side(self) -> Side:
        return self.battle.sides[self.role]

    @property
    def enemy(self) -> Side:
        return self.battle.sides[self.foe]

    def play(self, command: act.Command, *, can_retreat: bool) -> Events:
        orders, sorties = commands.checked(self.battle, self.role, command, can_retreat=can_retreat)
        for event in self._steps(command, orders, sorties):
            self.battle = evolve_battle(self.battle, event)
            yield event

    def _steps(
        self,
        command: act.Command,
        orders: dict[int, act.ShipOrder],
        sorties: dict[Target, Target | None],
    ) -> Events:
        if command.ecm is not None and command.ecm != self.side.ecm:
            yield bev.EcmSet(self._id, self.role, command.ecm)
        for missile in self.side.missiles:
            yield self._arrive(missile)
        for unit in self.side.engaged:
            if order := orders.get(unit.ship.id):
                yield from self._obey(unit, order)
        for place, wing in self.side.flying():
            self._layer.enemy = self.enemy
            target = sorties[place] if place in sorties else self._layer.for_wing(wing)
            if target:
                yield from (self._dogfight if target.wing else self._strike)(place, wing, target)
        yield from self._jam()
        yield from self._shoot_down()
        for hit in self._hits:
            if self.enemy.has(hit.target):
                yield from self._land(hit)

    def _roll(self, role: Role, die: int, purpose: str, number: int = 1) -> tuple[int, ...]:
        mine, theirs = self.battle.party(role), self.battle.party(other(role))
        subject = "/".join(f"seat:{p}" if isinstance(p, int) else "npc" for p in (mine, theirs))
        seat, seen_by = mine if isinstance(mine, int) else None, self.battle.seats
        return self._dice.roll(
            die,
            purpose,
            seat=seat,
            subject=subject,
            number=number,
            turn=self._turn,
            seen_by=seen_by,
        )

    def _check(
        self, role: Role, purpose: str, modifiers: tuple[Modifier, ...], needed: int | None = None
    ) -> Check:
        (face,) = self._roll(role, 100, purpose)
        return Check(face, modifiers, face + aiming.total(modifiers), needed)

    def _aim(self, gun: Gun, target: Target) -> Check:
        modifiers = aiming.to_hit(self.battle, self.role)
        return self._check(self.role, "aim", modifiers, aiming.dc(gun, self.enemy, target))

    def _arrive(self, missile: Missile) -> bev.MissileArrived:
        gun, custom = missile.gun, missile.custom or None
        check = self._aim(gun, missile.target) if self.enemy.has(missile.target) else None
        if check and check.passed:
            self._hits.append(
                Hit(missile.weapon, gun, missile.target, missile.offense, custom=custom)
            )
        return bev.MissileArrived(self._id, self.role, missile, check)

    def _obey(self, unit: Unit, order: act.ShipOrder) -> Events:
        ship = unit.ship.id
        match order:
            case act.Fire():
                yield from self._fire(unit, order.targets)
            case act.FormUp() if not unit.in_formation:
                check = self._check(self.role, "formation", (), self._settings.formation_dc)
                yield bev.Manoeuvred(self._id, self.role, ship, "form_up", check.passed, check)
            case act.Flank():
                (rival,) = (
                    each for each in self.enemy.engaged if each.ship.id == order.target.ship
                )
                formation = [each for each in self.enemy.engaged if each.in_formation]
                targets = tuple(
                    each.ship.id for each in (formation if rival.in_formation else [rival])
                )
                outcome = self._outrun(unit, rival.stats.mobility, "flank")
                yield bev.Manoeuvred(self._id, self.role, ship, "flank", *outcome, targets)
            case act.Retreat():
                fastest = aiming.pursuer(self._settings, self.enemy, ship)
                escape = (
                    self._outrun(unit, fastest.mobility, "retreat")
                    if fastest
                    else (True, None, None)
                )
                yield bev.Manoeuvred(self._id, self.role, ship, "retreat", *escape)

    def _outrun(self, unit: Unit, rival: int, purpose: str) -> tuple[bool, Check, Check]:
        ours, theirs = (
            self._check(role, purpose, (aiming.speed(mobility),))
            for role, mobility in ((self.role, unit.stats.mobility), (self.foe, rival))
        )
        return ours.total > theirs.total, ours, theirs

    def _fire(self, unit: Unit, targets: tuple[Target, ...]) -> Events:
        slots = aiming.ready_slots(unit, self.battle.round)
        if slots and not targets:
            targets = (self._layer.for_ship(unit) or Target(self.enemy.engaged[0].ship.id),)
        for slot in slots:
            weapon, target = unit.ship.weapons[slot - 1], targets[min(slot, len(targets)) - 1]
            gun, custom = unit.ship.gun(slot), unit.ship.custom(slot)
            check, missile = self._aim(gun, target), None
            hit = Hit(weapon, gun, target, aiming.offense(unit, target), custom=custom)
            if check.passed and hit.is_missile:
                missile = Missile(weapon, target, hit.offense, custom or UNSET)
            elif check.passed:
                self._hits.append(hit)
            yield bev.ShotFired(
                self._id, self.role, unit.ship.id, slot, weapon, target, check, missile
            )

    def _strike(self, place: Target, wing: Wing, target: Target) -> Events:
        craft, modifiers = tables.CRAFT[wing.kind], aiming.to_hit(self.battle, self.role, wing)
        checks = tuple(
            Check(face, modifiers, face + aiming.total(modifiers), craft.gun.dc)
            for face in self._roll(self.role, 100, "strike", wing.craft)
        )
        hit = Hit(wing.kind, craft.gun, target, (Modifier("Offense", craft.stats.offense),), place)
        self._hits += [hit for check in checks if check.passed]
        yield bev.WingAttacked(self._id, self.role, place, target, checks)

    def _dogfight(self, place: Target, wing: Wing, target: Target) -> Events:
        def roll(role: Role, flier: Wing) -> Check:
            mobility = tables.DOGFIGHT_CHECK * tables.CRAFT[flier.kind].stats.mobility
            return self._check(
                role, "dogfight", (Modifier("Mobility", mobility), *aiming.pilots(flier))
            )

        for _ in range(wing.craft):
            ours, theirs = self.side.wing(place), self.enemy.wing(target)
            if ours is None or theirs is None:
                return
            check, against = roll(self.role, ours), roll(self.foe, theirs)
            yield bev.Dogfight(self._id, self.role, place, target, check, against)
            if check.total != against.total:
                won = check.total > against.total
                role, at, loser = (self.foe, target, theirs) if won else (self.role, place, ours)
                yield from self._hurt_craft(role, at, tables.CRAFT[loser.kind].hp, "dogfight")

    def _hurt_craft(self, role: Role, at: Target, damage: int, cause: bev.WingCause) -> Events:
        wing = self.battle.sides[role].wing(at)
        if wing and damage > 0:
            killed = wing.damage + damage >= tables.CRAFT[wing.kind].hp
            wing = replace(
                wing, craft=wing.craft - killed, damage=0 if killed else wing.damage + damage
            )
            yield bev.WingChanged(self._id, role, at, wing, cause)

    def _threats(self) -> list[Hit]:
        """The hits that can be stopped, worst first."""
        stoppable = (hit for hit in self._hits if hit.is_missile or hit.wing)
        return sorted(stoppable, key=lambda hit: -hit.gun.die * hit.gun.dice)

    def _jam(self) -> Events:
        jammers = aiming.working_ecm(self.battle, self.foe).count("jam")
        for hit in [hit for hit in self._threats() if hit.is_missile][:jammers]:
            self._hits.remove(hit)
            yield bev.Intercepted(self._id, self.foe, hit.by, stopped=True)

    def _shoot_down(self) -> Events:
        formation = {unit.ship.id for unit in self.enemy.engaged if unit.in_formation}
        for unit in self.enemy.engaged:
            covered = formation if unit.in_formation else {unit.ship.id}
            for _ in range(unit.ship.defences.count("anti_missile")):
                threats = (
                    h for h in self._threats() if not h.target.wing and h.target.ship in covered
                )
                if (hit := next(threats, None)) is None:
                    break
                check = self._check(self.foe, "anti-missile", (), tables.ANTI_MISSILE_DC)
                yield bev.Intercepted(self._id, self.foe, hit.by, check.passed, unit.ship.id, check)
                if check.passed:
                    self._hits.remove(hit)
                if check.passed and hit.wing and self.side.has(hit.wing):
                    damage = ceil(unit.stats.offense / tables.ANTI_MISSILE_SHARE)
                    damage -= aiming.stats(self.side, hit.wing).defense
                    yield from self._hurt_craft(self.role, hit.wing, damage, "anti_missile")

    def _land(self, hit: Hit) -> Events:
        gun, target = hit.gun, hit.target
        faces = self._roll(self.role, gun.die, "damage", gun.dice) if gun.dice else ()
        items = [*([Modifier(f"{gun.dice}d{gun.die}", sum(faces))] if faces else ()), *hit.offense]
        absorbed = min(aiming.total(items), aiming.shield_against(gun, self.enemy, target))
        items += [Modifier("Shield", -absorbed)] if absorbed else []
        items += aiming.protection(gun, self.enemy, target)
        unit = self.enemy.unit(target.ship)
        if target.wing or unit is None:
            yield from self._hurt_craft(self.foe, target, aiming.total(items), "gunfire")
            return
        lost = min(unit.ship.hp, max(0, aiming.total(items)))
        destroyed = lost == unit.ship.hp
        name = hit.custom.name if hit.custom else UNSET
        yield bev.Damaged(
            self._id, self.foe, target.ship, hit.by, tuple(items), absorbed, lost, destroyed, name
        )
        for wing in unit.ship.wings if destroyed else ():
            if wing.craft and (berth := self._empty_slot()):
                yield bev.WingChanged(self._id, self.foe, berth, wing, "landed")

    def _empty_slot(self) -> Target | None:
        for unit in self.enemy.engaged:
            for slot in range(1, unit.ship.hull.wing_slots + 1):
                if not self.enemy.has(Target(unit.ship.id, slot)):
                    return Target(unit.ship.id, slot)
        return None

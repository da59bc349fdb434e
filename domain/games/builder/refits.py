"""Ships that are given, mended, refitted, harmed or named, outside a battle."""

from collections.abc import Iterator
from typing import TypeAlias

from msgspec.structs import replace

from domain.campaign.errors import Refusal, about, require
from domain.games.builder import events as ev
from domain.games.builder import powers
from domain.games.builder.actions import NameShip
from domain.games.builder.errors import RuleError
from domain.games.builder.joining import require_unbanned
from domain.games.builder.limits import at_peace, require_berths
from domain.games.builder.mishaps import damaged
from domain.games.builder.parts import Design, Skill
from domain.games.builder.ships import check_design, hull_for, launch, own_ship
from domain.games.builder.state import Exodus, Nation, Ship

OnShips: TypeAlias = powers.Hazard | powers.GrantShip | powers.HealShip | powers.RefitShip


def rule(state: Exodus, power: OnShips) -> Iterator[ev.Event]:
    change = _change(state, at_peace(state, power.seat), power)
    yield ev.RulingGiven(power.seat, power.reason)
    yield change


def _change(state: Exodus, nation: Nation, power: OnShips) -> ev.FleetChanged:
    if isinstance(power, powers.GrantShip):
        require_berths(nation, 1, at="seat")
        new = _made(state, power.design, nation.ships_made + 1, "trained")
        return ev.FleetChanged(nation.seat, "granted", (new,))
    with about("ship"):
        ship = own_ship(nation, power.ship)
    if isinstance(power, powers.Hazard):
        return damaged(nation, ship, power.damage)
    if isinstance(power, powers.RefitShip):
        new = _made(state, power.design, ship.id, "untrained")
        return ev.FleetChanged(nation.seat, "refitted", (_refitted(ship, new),))
    require(
        ship.hp < ship.hull.hp,
        RuleError.BAD_RULING,
        f"{ship.label} is not damaged. Only a damaged ship can be mended.",
        at="ship",
    )
    healed = replace(ship, hp=min(ship.hull.hp, ship.hp + power.hp))
    return ev.FleetChanged(nation.seat, "healed", (healed,))


def _made(state: Exodus, design: Design, number: int, skill: Skill) -> Ship:
    with about("design"):
        hull = hull_for(state.catalogue, design, RuleError.BAD_FLEET)
        check_design(f"{hull.name} {number}", state.catalogue, hull, design, RuleError.BAD_FLEET)
    return launch([design], state.catalogue, number, skill)[0]


def _refitted(old: Ship, new: Ship) -> Ship:
    kept = {(n, wing.kind): wing for n, wing in enumerate(old.wings)}
    wings = tuple(kept.get((n, wing.kind), wing) for n, wing in enumerate(new.wings))
    hp = max(1, new.hp - (old.hull.hp - old.hp))
    return replace(new, hp=hp, wings=wings, name=new.name or old.name)


def name_ship(state: Exodus, nation: Nation, action: NameShip) -> ev.FleetChanged:
    with about("ship"):
        ship = own_ship(nation, action.ship)
        if state.battle_of(nation.seat):
            raise Refusal(RuleError.IN_BATTLE, "You are in a battle. Name the ship after it.")
    with about("name"):
        require_unbanned(state, "That name", action.name)
    return ev.FleetChanged(nation.seat, "renamed", (replace(ship, name=action.name.strip(" ")),))

"""Shields, attacks, bombardment and elimination."""

from collections.abc import Iterator
from typing import Literal

from msgspec import UNSET

from domain.campaign.dice.rolls import EVERYONE, Dice
from domain.campaign.errors import Faults, Refusal, about, player, require
from domain.campaign.text import listed
from domain.campaign.types import Seat
from domain.games.lightyear import events as ev
from domain.games.lightyear import tables
from domain.games.lightyear.actions import Attack, Bombard, RegenerateShields
from domain.games.lightyear.errors import RuleError
from domain.games.lightyear.guards import (
    label,
    own_ship,
    planet_numbered,
    postings,
    rated,
    require_type,
)
from domain.games.lightyear.sensors import witnesses
from domain.games.lightyear.settings import Settings
from domain.games.lightyear.state import Galaxy, Planet, Ship, ShipType, ship_account
from domain.geometry.hexes import Hex


def regenerate_shields(state: Galaxy, seat: Seat, action: RegenerateShields) -> Iterator[ev.Event]:
    ship = own_ship(state, seat, action.ship)
    name, ratings = label(ship), rated(ship)
    with about("ship"):
        require(
            tables.DESIGNS[ship.kind].shields,
            RuleError.WRONG_SHIP_TYPE,
            f"{name} has no shields. Use a Light Fighter or a Heavy Fighter.",
        )
        require(
            ratings.max_shields and ratings.regeneration,
            RuleError.NOT_FITTED,
            f"{name} needs both Shield Capacity and Shield Regeneration. Fit them at a Shipyard.",
        )
        require(
            ship.shields < ratings.max_shields,
            RuleError.SHIELDS_FULL,
            f"{name}'s shields are full. To hold more, fit a higher Shield Capacity.",
        )

    shields = min(ship.shields + ratings.regeneration, ratings.max_shields)
    yield ev.ShieldsRegenerated(seat, ship.id, shields)


def may_attack(settings: Settings, kind: ShipType) -> bool:
    return kind != "scout" or settings.armed_scouts


def attack(state: Galaxy, seat: Seat, action: Attack, dice: Dice) -> Iterator[ev.Event]:
    """Deal the lower of a d20 and the ship's damage limit, to shields first."""
    ship = own_ship(state, seat, action.ship)
    limit = rated(ship).damage
    with Faults() as faults:
        with faults.about("ship"):
            require(
                may_attack(state.settings, ship.kind),
                RuleError.WRONG_SHIP_TYPE,
                "Scouts cannot attack in this campaign. Use another ship.",
            )
            require(
                limit,
                RuleError.NOT_FITTED,
                f"{label(ship)} has no weapon. Fit Weapon Power at a Shipyard.",
            )
        target = _target(state, ship, action)

    damage = min(_fire(state, dice, "attack", seat, ship.cell, target.cell), limit)
    shields_lost = min(damage, target.shields)
    hull_lost = min(damage - shields_lost, target.hull)
    yield ev.ShipAttacked(seat, ship.id, target.seat, target.id, damage)
    yield ev.ShipDamaged(target.seat, target.id, shields_lost, hull_lost)
    if hull_lost == target.hull:
        yield from _lose_cargo(target)
        yield ev.ShipDestroyed(target.seat, target.id)
        yield ev.PointsScored(seat, tables.DESIGNS[target.kind].weight.military_points)


def _target(state: Galaxy, ship: Ship, action: Attack) -> Ship:
    require(
        action.target_seat != ship.seat,
        RuleError.NO_TARGET,
        "You cannot attack your own ships. Choose a rival's.",
        at="target_seat",
    )
    target = state.ships.get(ship_account(action.target_seat, action.target))
    # One sentence for a ship that is far away and one that does not exist: fog may hide which.
    if target is None or ship.cell.distance(target.cell) != 1:
        raise Refusal(
            RuleError.NO_TARGET,
            f"{player(action.target_seat)} has no {tables.ship_name(action.target)} adjacent to "
            f"your {label(ship)}. Move next to a ship to attack it.",
            at="target",
        )
    return target


def bombard(state: Galaxy, seat: Seat, action: Bombard, dice: Dice) -> Iterator[ev.Event]:
    """A hit takes one facility, or the population if there is none."""
    ship = own_ship(state, seat, action.ship)
    with Faults() as faults:
        with faults.about("ship"):
            require_type(ship, "assault_ship", "bombard")
        planet = planet_numbered(state, action.planet)
        if planet.owner is None or planet.owner == seat:
            raise Refusal(
                RuleError.NO_TARGET,
                f"{planet.label} is not an enemy's planet. Choose one that a rival owns.",
                at="planet",
            )
        with faults.about("planet"):
            require(
                ship.cell.distance(planet.cell) == 1,
                RuleError.NO_TARGET,
                f"{label(ship)} is not adjacent to {planet.label}. Move it next to {planet.cell}.",
            )
        with faults.about("facility"):
            _require_aim(planet, action)

    roll = _fire(state, dice, "bombardment", seat, ship.cell)
    hit = roll >= tables.bombardment_needs(ship.levels.bombardment)
    yield ev.PlanetBombarded(seat, ship.id, planet.id, action.facility, hit)
    if hit and action.facility:
        yield ev.FacilityDestroyed(planet.id, action.facility)
        yield ev.PointsScored(seat, tables.FACILITY_POINTS)
    elif hit:
        yield ev.PlanetDepopulated(planet.id)
        yield ev.PointsScored(seat, tables.DEPOPULATION_POINTS)
        if state.factions[planet.owner].home == planet.id:
            yield from eliminate(state, planet.owner, "home_lost")


def _require_aim(planet: Planet, action: Bombard) -> None:
    if planet.facilities:
        standing = listed([f"the {tables.FACILITY_NAMES[f]}" for f in planet.facilities], "or")
        require(
            action.facility in planet.facilities,
            RuleError.NAME_THE_FACILITY,
            f"While {planet.label} has a facility, you must aim at one. Choose {standing}.",
        )
    else:
        require(
            action.facility is None,
            RuleError.NAME_THE_FACILITY,
            f"{planet.label} has no facilities left. Name none, to aim at its population.",
        )


def _fire(state: Galaxy, dice: Dice, purpose: str, seat: Seat, *cells: Hex) -> int:
    seen_by = witnesses(state, *cells)
    if seen_by is EVERYONE:
        return dice.roll(tables.DIE, purpose, seat=seat, seen_by=EVERYONE)[0]
    # Counted by place and turn, so that the count says nothing of fights that a witness missed.
    subject = f"seat:{seat}" + "".join(f"@{cell.q},{cell.r}" for cell in cells)
    return dice.roll(
        tables.DIE,
        purpose,
        seat=seat,
        subject=subject,
        turn=state.turn,
        seen_by=seen_by,
        in_the_open=True,
    )[0]


def eliminate(
    state: Galaxy, seat: Seat, cause: Literal["home_lost", "resigned"], *, stranded: bool = False
) -> Iterator[ev.Event]:
    fleet = state.fleet(seat)
    for ship in fleet:
        yield from _lose_cargo(ship)
    yield ev.Eliminated(seat, cause, tuple(ship.id for ship in fleet), stranded or UNSET)


def _lose_cargo(ship: Ship) -> Iterator[ev.Event]:
    return postings(ship.account, "sink:wreck", ship.goods, "wreck")

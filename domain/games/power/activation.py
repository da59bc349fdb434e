"""A ship's shift, move and volley."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.campaign.dice.rolls import EVERYONE, Dice
from domain.campaign.errors import Refusal, require
from domain.campaign.types import Seat
from domain.games.power import events as ev
from domain.games.power.actions import Activate, Target
from domain.games.power.deployment import require_facing, require_spacing, table
from domain.games.power.energy import performance, shifted, suffer
from domain.games.power.errors import RuleError
from domain.games.power.settings import Settings
from domain.games.power.state import Ship, Skirmish
from domain.geometry.measured import INCH, Point, in_arc, inches


def activate(state: Skirmish, seat: Seat, action: Activate, dice: Dice) -> Iterator[ev.Event]:
    settings, ship = state.settings, state.ships.get((seat, action.ship))
    if ship is None:
        raise Refusal(RuleError.UNKNOWN_SHIP, f"You have no ship {action.ship}.")
    require(
        ship.number not in state.activated,
        RuleError.ALREADY_ACTIVATED,
        f"Ship {ship.number} has already been activated this turn.",
    )
    ship = replace(ship, energy=shifted(settings, ship, action.shift))
    if action.to:
        _require_move(state, ship, action.to)
    ship = replace(ship, at=action.to or ship.at, facing=action.facing or ship.facing)
    require_facing(ship.facing)
    target = _aim(state, ship, action.target) if action.target else None

    yield ev.Activated(seat, ship.number, ship.energy, ship.at, ship.facing)
    if target:
        yield from _volley(state, ship, target, dice)


def _require_move(state: Skirmish, ship: Ship, to: Point) -> None:
    settings, name = state.settings, f"Ship {ship.number}"
    speed = performance(settings, ship.energy).speed
    require(to in table(settings), RuleError.BAD_PLACE, f"{name} would be off the table.")
    require(
        ship.at.within(to, speed),
        RuleError.TOO_FAR,
        f"That is {inches(ship.at.distance(to))} inches, "
        f"and ship {ship.number} moves {inches(speed)}.",
    )
    others = (each for key, each in state.ships.items() if key != (ship.seat, ship.number))
    require_spacing(settings, name, to, ((each.label, each.at) for each in others))


def _aim(state: Skirmish, ship: Ship, named: Target) -> Ship:
    settings, target = state.settings, state.ships.get((named.seat, named.ship))
    if target is None or target.seat == ship.seat:
        raise Refusal(RuleError.NO_TARGET, f"Seat {named.seat} has no enemy ship {named.ship}.")
    require(
        performance(settings, ship.energy).shots,
        RuleError.NO_SHOTS,
        f"Ship {ship.number} has no shots.",
    )
    require(
        needed_to_hit(settings, ship, target),
        RuleError.OUT_OF_RANGE,
        f"Range {inches(ship.at.distance(target.at))} "
        f"is beyond the weapons' {settings.long_range}.",
    )
    require(
        in_arc(ship.facing, target.at - ship.at, settings.arc),
        RuleError.OUT_OF_ARC,
        f"The target is more than {settings.arc // 2} degrees off ship {ship.number}'s facing.",
    )
    return target


def needed_to_hit(settings: Settings, ship: Ship, target: Ship) -> int | None:
    if not ship.at.within(target.at, settings.long_range * INCH):
        return None
    short = ship.at.within(target.at, settings.short_range * INCH)
    needed = settings.hit_at_short if short else settings.hit_at_long
    return min(6, max(2, needed - ship.energy.radar + target.energy.stealth))


def _volley(state: Skirmish, ship: Ship, target: Ship, dice: Dice) -> Iterator[ev.Event]:
    settings = state.settings

    def successes(roller: Ship, purpose: str, number: int, needed: int) -> int:
        if not number:
            return 0
        faces = dice.roll(6, purpose, seat=roller.seat, number=number, seen_by=EVERYONE)
        return sum(face >= needed for face in faces)

    needed = needed_to_hit(settings, ship, target) or 0
    hits = successes(ship, "shooting", performance(settings, ship.energy).shots, needed)
    attempts = min(hits, performance(settings, target.energy).deflections)
    deflected = successes(target, "deflection", attempts, settings.deflect_on)
    yield ev.VolleyFired(
        ship.seat,
        ship.number,
        target.seat,
        target.number,
        ship.at.distance(target.at),
        needed,
        hits,
        deflected,
    )
    if hits > deflected:
        yield from suffer(state, target, hits - deflected)

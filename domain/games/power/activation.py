"""A ship's shift, move and volley."""

from collections import Counter
from collections.abc import Iterator

from msgspec import UNSET
from msgspec.structs import replace

from domain.campaign.dice.rolls import EVERYONE, Dice
from domain.campaign.errors import Faults, Refusal, player, require
from domain.campaign.text import listed
from domain.campaign.types import Seat
from domain.games.power import events as ev
from domain.games.power.actions import Activate, Target
from domain.games.power.deployment import require_facing, require_spacing
from domain.games.power.designs import Figures
from domain.games.power.energy import ability, suffer
from domain.games.power.errors import RuleError
from domain.games.power.measures import extent, half, length
from domain.games.power.settings import Settings
from domain.games.power.shifting import make_shift
from domain.games.power.state import Ship, Skirmish
from domain.games.power.tables import DEFLECTION, EASIEST_ROLL, SHOOTING
from domain.games.power.zones import table
from domain.geometry.measured import INCH, Point, in_arc


def activate(state: Skirmish, seat: Seat, action: Activate, dice: Dice) -> Iterator[ev.Event]:
    ship, target = _own_ship(state, seat, action.ship), None
    shifted, points = {ship.number: ship}, Counter[int]()
    with Faults() as faults:
        with faults.about("ship"):
            require(
                ship.number not in state.activated,
                RuleError.ALREADY_ACTIVATED,
                f"Ship {ship.number} has already been activated this turn. "
                "Activate another ship, or end your turn.",
            )
        for n, each in enumerate(action.shifts or ()):
            with faults.about("shifts", n):
                other = shifted.get(each.ship) or _own_ship(state, seat, each.ship)
                shifted[each.ship] = make_shift(state, other, each, points[each.ship])
                points[each.ship] += 1
        ship = shifted.pop(ship.number)
        if action.shift and ship.number not in state.activated:
            with faults.about("shift"):
                ship = make_shift(state, ship, action.shift, points[ship.number])
        if action.to:
            with faults.about("to"):
                _require_move(state, ship, action.to)
        ship = moved(ship, action)
        with faults.about("facing"):
            require_facing(f"Ship {ship.number}", ship.facing)
        if action.target:
            with faults.about("target"):
                target = _enemy(state, seat, action.target)
                _require_shot(state.settings, ship, target)

    others = tuple(ev.Shifted(n, points[n], each.energy) for n, each in shifted.items())
    yield ev.Activated(seat, ship.number, ship.energy, ship.at, ship.facing, others or UNSET)
    if target:
        yield from _volley(state, ship, target, dice)


def moved(ship: Ship, action: Activate) -> Ship:
    return replace(ship, at=action.to or ship.at, facing=action.facing or ship.facing)


def _own_ship(state: Skirmish, seat: Seat, number: int) -> Ship:
    if ship := state.ships.get((seat, number)):
        return ship
    is_lost = number in state.commanders[seat].lost
    reason = f"Ship {number} has been destroyed" if is_lost else f"You have no Ship {number}"
    raise Refusal(RuleError.UNKNOWN_SHIP, f"{reason}. Choose {_any_of(state, seat)}.", at="ship")


def _any_of(state: Skirmish, seat: Seat) -> str:
    return f"Ship {listed([str(each.number) for each in state.fleet(seat)], 'or')}"


def _require_move(state: Skirmish, ship: Ship, to: Point) -> None:
    settings, name = state.settings, f"Ship {ship.number}"
    speed = ability(settings, ship).speed
    others = (
        (f"Ship {each.number}" + f" ({player(each.seat)})" * (each.seat != ship.seat), each.at)
        for key, each in state.ships.items()
        if key != (ship.seat, ship.number)
    )
    with Faults() as faults:
        with faults.about():
            require(
                to in table(settings),
                RuleError.BAD_PLACE,
                f"{name} would be off the table. Keep it {extent(table(settings))}.",
            )
        with faults.about():
            require(
                ship.at.within(to, speed),
                RuleError.TOO_FAR,
                f"That move is {length(ship.at.distance(to))}, and {name} moves at most "
                f"{length(speed)}. Choose a nearer place.",
            )
        require_spacing(settings, name, to, others)


def _enemy(state: Skirmish, seat: Seat, named: Target) -> Ship:
    if named.seat == seat:
        reason = "You cannot fire at your own ships. Choose an enemy ship."
    elif target := state.ships.get((named.seat, named.ship)):
        return target
    elif state.fleet(named.seat):
        reason = (
            f"{player(named.seat)} has no Ship {named.ship} on the table. "
            f"Choose {_any_of(state, named.seat)}."
        )
    else:
        reason = "That player has no ships on the table. Choose another enemy."
    raise Refusal(RuleError.NO_TARGET, reason)


def _require_shot(settings: Settings, ship: Ship, target: Ship) -> None:
    name, distance = f"Ship {ship.number}", ship.at.distance(target.at)
    figures = ship.figures(settings)
    reach = figures.long_range * INCH
    arming = "Shift a point into its weapons, or hold" if figures.shots_per_point else "Hold"
    with Faults() as faults:
        with faults.about():
            require(
                ability(settings, ship).shots,
                RuleError.NO_SHOTS,
                f"{name} has no shots. {arming} its fire.",
            )
        with faults.about():
            require(
                needed_to_hit(settings, ship, target),
                RuleError.OUT_OF_RANGE,
                f"The target is {length(distance)} from {name}, and weapons reach {length(reach)}. "
                f"Move {length(distance - reach)} nearer, or hold fire.",
            )
        require(
            in_arc(ship.facing, target.at - ship.at, figures.arc),
            RuleError.OUT_OF_ARC,
            f"The target is more than {half(figures.arc)} degrees off the way that {name} faces. "
            "Turn to face it, which costs nothing.",
        )


def is_short(firer: Figures, distance: int) -> bool:
    return distance <= firer.short_range * INCH


def needed_at(settings: Settings, ship: Ship, target: Ship) -> int:
    """By range alone."""
    is_near = is_short(ship.figures(settings), ship.at.distance(target.at))
    return settings.hit_at_short if is_near else settings.hit_at_long


def unlimited_roll(settings: Settings, ship: Ship, target: Ship) -> int:
    """With radar and stealth, before it is held to what a die can hit and miss with."""
    return needed_at(settings, ship, target) - ship.energy.radar + target.energy.stealth


def needed_to_hit(settings: Settings, ship: Ship, target: Ship) -> int | None:
    if not ship.at.within(target.at, ship.figures(settings).long_range * INCH):
        return None
    return min(settings.die, max(EASIEST_ROLL, unlimited_roll(settings, ship, target)))


def _volley(state: Skirmish, ship: Ship, target: Ship, dice: Dice) -> Iterator[ev.Event]:
    settings = state.settings

    def successes(roller: Ship, purpose: str, number: int, needed: int) -> int:
        if not number:
            return 0
        faces = dice.roll(settings.die, purpose, seat=roller.seat, number=number, seen_by=EVERYONE)
        return sum(face >= needed for face in faces)

    needed = needed_to_hit(settings, ship, target) or 0
    hits = successes(ship, SHOOTING, ability(settings, ship).shots, needed)
    attempts = min(hits, ability(settings, target).deflections)
    deflected = successes(target, DEFLECTION, attempts, settings.deflect_on)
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
        yield from suffer(state, target, (hits - deflected) * settings.damage)

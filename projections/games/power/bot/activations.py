"""The activations that a ship has, and what each stands to win and to lose."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Final, Literal, NamedTuple, TypeAlias

from msgspec import UNSET
from msgspec.structs import replace

from domain.campaign.errors import player
from domain.campaign.types import Seat
from domain.games.power import actions as act
from domain.games.power import energy, shifting
from domain.games.power.state import Ship, Skirmish
from domain.games.power.tables import EASIEST_ROLL
from domain.games.power.zones import table
from domain.geometry.measured import INCH, Point
from projections.bots.advice import Advice
from projections.games.power.bot.energy import FIRST_LOST
from projections.games.power.odds import chance, getting_through

Range: TypeAlias = Literal["short", "long", "out of reach"]

AFLOAT: Final = 2
"""What a ship is worth beyond its points, for the shot and the shield that need none."""
NEAREST: Final = 3
MARGIN: Final = 10
"""In hundredths of an inch, since each coordinate of a move is rounded."""
CAUTION: Final = 0.3
PATIENCE: Final = 6
"""The rounds for which the bot waits for an enemy to come into its reach."""


class Option(NamedTuple):
    shift: act.Shift | None
    to: Point
    enemy: Ship
    range: Range
    harm: float
    """What its volley should take from the enemy. It is 0 if it cannot fire."""


@lru_cache(maxsize=4096)
def _harm(shots: int, hit: float, tries: int, deflection: float, damage: int, left: int) -> float:
    worth = 0.0
    for hits, share in enumerate(getting_through(shots, hit, tries, deflection)):
        lost = min(left, hits * damage)
        # The points of a weak ship count for more, since it is nearer to being silenced.
        worth += share * (lost + AFLOAT * lost / left)
    return worth


class Helm:
    """One ship's choices."""

    def __init__(self, state: Skirmish, ship: Ship) -> None:
        self.state, self.settings, self.ship = state, state.settings, ship
        self.figures = ship.figures(self.settings)
        others = [each for each in state.ships.values() if each is not ship]
        rivals = (each for each in others if each.seat != ship.seat)
        self.enemies = sorted(rivals, key=lambda each: (each.at - ship.at).squared)[:NEAREST]
        self._others = [each.at for each in others]
        self._allowed = (
            shifting.shifts(self.settings, ship) if shifting.shifts_left(state, ship) else []
        )

    def shift_to(self, target: act.Component | None) -> act.Shift | None:
        """From the component that it can best spare, if there is one."""
        for source in FIRST_LOST.first if target else ():
            if target and (shift := act.Shift(source, target)) in self._allowed:
                return shift
        return None

    def _volley(self, firer: Ship, held: act.Energy, target: Ship, distance: int) -> float:
        settings, figures = self.settings, firer.figures(self.settings)
        if distance > figures.long_range * INCH:
            return 0.0
        is_short = distance <= figures.short_range * INCH
        needed = settings.hit_at_short if is_short else settings.hit_at_long
        needed = min(settings.die, max(EASIEST_ROLL, needed - held.radar + target.energy.stealth))
        return _harm(
            energy.performance(figures, held).shots,
            chance(needed, settings.die),
            energy.ability(settings, target).deflections,
            chance(settings.deflect_on, settings.die),
            settings.damage,
            target.energy.total,
        )

    def _stride(self, enemy: Ship) -> int:
        """How far it could move, after a shift to its engine."""
        figures = enemy.figures(self.settings)
        boosted = energy.plus(enemy.energy, "engine", min(1, figures.shift_size))
        return energy.performance(figures, boosted).speed

    def _place(self, enemy: Ship, wanted: int, speed: int) -> Point:
        """On the line through the enemy, and as near as it can get to that distance from it."""
        at, gap, area = self.ship.at, self.settings.spacing * INCH, table(self.settings)
        way, now = enemy.at - at, at.distance(enemy.at)
        step = max(-speed + 2, min(speed - 2, now - wanted)) if speed else 0
        for length in (*range(step, min(speed - 1, step + 3 * gap), gap), step - gap, step // 2):
            to = Point(at.x + way.x * length // now, at.y + way.y * length // now)
            if (
                to in area
                and at.within(to, speed)
                and all((to.x - o.x) ** 2 + (to.y - o.y) ** 2 >= gap**2 for o in self._others)
            ):
                return to
        return at

    def option(self, shift: act.Shift | None, enemy: Ship, at_range: Range) -> Option:
        held = shifting.shifted(self.ship, shift)
        if at_range == "out of reach":
            wanted = enemy.figures(self.settings).long_range * INCH + self._stride(enemy) + MARGIN
        else:
            inches = self.figures.short_range if at_range == "short" else self.figures.long_range
            wanted = inches * INCH - MARGIN
        to = self._place(enemy, wanted, energy.performance(self.figures, held).speed)
        harm = self._volley(self.ship, held, enemy, to.distance(enemy.at))
        return Option(shift, to, enemy, at_range, harm)

    def risk(self, option: Option) -> float:
        """What the enemies could do to the ship there, in their next turns."""
        there = replace(self.ship, energy=shifting.shifted(self.ship, option.shift))
        return sum(
            self._volley(each, each.energy, there, option.to.distance(each.at) - self._stride(each))
            for each in self.enemies
        )

    def shots(self, *targets: act.Component | None, at_range: Range = "short") -> Iterator[Option]:
        """Those that it has after a shift to one of the targets."""
        for shift in dict.fromkeys(map(self.shift_to, targets)):
            for enemy in self.enemies:
                if (option := self.option(shift, enemy, at_range)).harm:
                    yield option

    def hardest_shot(self, at_range: Range = "short") -> Option | None:
        shots = self.shots("weapons", "engine", at_range=at_range)
        return max(shots, key=lambda each: each.harm, default=None)

    def waiting(self) -> Option:
        """Just beyond the nearest enemy's reach, with an engine that outreaches its own."""
        enemy = self.enemies[0]
        is_slower = self._stride(self.ship) <= self._stride(enemy)
        can_spare = self.ship.energy.engine < self.ship.energy.total // 3
        shift = self.shift_to("engine" if is_slower and can_spare else None)
        return self.option(shift, enemy, "out of reach")

    def closing(self) -> Option:
        return self.option(self.shift_to("shields"), self.enemies[0], "short")

    def gentle(self) -> Option:
        """It flies at the nearest enemy, and leaves its energy alone."""
        return self.option(None, self.enemies[0], "short")

    def quick(self) -> Option:
        return self.hardest_shot() or self.option(None, self.enemies[0], "out of reach")

    def sound(self) -> Option:
        shots = self.shots(None, "weapons", "engine", "shields", "radar", "stealth")
        best = max(shots, key=lambda each: each.harm - CAUTION * self.risk(each), default=None)
        if best:
            return best
        fleet = self.state.fleet(self.ship.seat)
        is_engaged = any(each.energy.total < each.generator for each in fleet)
        if self.state.round <= PATIENCE and not is_engaged:
            return self.waiting()
        return self.closing()


Choice: TypeAlias = Callable[[Helm], Option]


def ready(state: Skirmish, seat: Seat) -> list[Ship]:
    return [each for each in state.fleet(seat) if each.number not in state.activated]


def activation(state: Skirmish, seat: Seat, choose: Choice) -> tuple[act.Activate, Option]:
    ship, *later = ready(state, seat)
    option = choose(Helm(state, ship))
    enemy, shifts = option.enemy, []
    if option.harm and state.settings.shift_at == "turn_start" and not state.has_rolled:
        # The others cannot shift once these dice are rolled.
        for other in later:
            if shift := choose(Helm(state, other)).shift:
                shifts.append(act.ShipShift(shift.source, shift.target, other.number))
    action = act.Activate(
        ship.number,
        option.shift,
        option.to,
        enemy.at - option.to,
        act.Target(enemy.seat, enemy.number) if option.harm else None,
        tuple(shifts) or UNSET,
    )
    return action, option


def announced(state: Skirmish, seat: Seat, choose: Choice) -> Advice[act.Action]:
    action, option = activation(state, seat, choose)
    ship, enemy = f"Ship {action.ship}", option.enemy
    target = f"Ship {enemy.number} in {player(enemy.seat)}'s fleet"
    if option.harm:
        shifted = f", with a point more in {option.shift.target}," if option.shift else ""
        why = f"{ship}{shifted} can do the most damage to {target} for the least risk."
    elif option.range == "out of reach":
        why = f"{ship} stops beyond the reach of {target}, since the first to fire usually wins."
    else:
        why = f"{ship} has no enemy in range, so it closes on {target}."
    return Advice(action, why)

"""Where a jump point leads, and what is found there."""

from collections.abc import Container, Iterator, Mapping

from domain.campaign.dice.rolls import REFEREE_ONLY, Dice
from domain.campaign.types import Seat
from domain.games.jump import events as ev
from domain.games.jump import tables
from domain.games.jump.actions import Purchase
from domain.games.jump.evolve import then
from domain.games.jump.settings import Settings
from domain.games.jump.ships import hulls
from domain.games.jump.state import Card, Galaxy, Hull, Neutrals

JumpPoint = tuple[int, int]
"""A system, and the number of one of its exits."""


def percentile(dice: Dice, purpose: str, subject: str, barred: Container[int]) -> int:
    """A roll that had to be made again would say what is taken, so no seat sees these."""
    while True:
        (system,) = dice.roll(tables.SYSTEMS, purpose, subject=subject, seen_by=REFEREE_ONLY)
        if system not in barred:
            return system


def explore(state: Galaxy, tried: Mapping[JumpPoint, set[Seat]], dice: Dice) -> Iterator[ev.Event]:
    """Open up the jump points that nobody has been through, all in the same instant."""
    leads_to: dict[JumpPoint, int] = {}
    for system, number in sorted(tried):
        if state.cards[system].exits[number - 1] is None:
            barred = _barred(state, system, leads_to)
            if len(barred) < tables.SYSTEMS:
                place = f"system:{system}/exit:{number}"
                leads_to[system, number] = percentile(dice, "destination", place, barred)

    known_before = set(state.cards)
    for found in sorted(set(leads_to.values()) - known_before):
        finders = {seat for point, to in leads_to.items() if to == found for seat in tried[point]}
        state = yield from then(state, [_generate(state, found, tuple(sorted(finders)), dice)])

    for (system, number), to in leads_to.items():
        exits = enumerate(state.cards[to].exits, start=1)
        free = [n for n, end in exits if end is None and (to, n) not in leads_to]
        if len(free) > 1 and to in known_before:
            # Always the lowest would tell a visitor how many its owner has explored.
            place = f"system:{system}/exit:{number}"
            (face,) = dice.roll(len(free), "far end", subject=place, seen_by=REFEREE_ONLY)
            free = [free[face - 1]]
        back = free[0] if free else None
        state = yield from then(state, [ev.Linked(system, number, to, back)])


def _barred(state: Galaxy, system: int, pending: Mapping[JumpPoint, int]) -> set[int]:
    card = state.cards[system]
    barred = {system, *card.one_way_from, *filter(None, card.exits)}
    for (start, _), end in pending.items():
        if system in (start, end):
            barred |= {start, end}
    if card.homeworld_of:
        barred.update(other.system for other in state.cards.values() if other.homeworld_of)
    return barred


def _generate(state: Galaxy, system: int, finders: tuple[Seat, ...], dice: Dice) -> ev.CardWritten:
    place = f"system:{system}"
    discoverer = finders[0]
    if len(finders) > 1:
        discoverer = finders[
            dice.roll(len(finders), "naming", subject=place, seen_by=finders)[0] - 1
        ]

    def roll(purpose: str, die: int, number: int = 1) -> int:
        return sum(
            dice.roll(die, purpose, seat=discoverer, subject=place, number=number, seen_by=finders)
        )

    def d6(purpose: str, number: int = 1) -> int:
        return roll(purpose, tables.DIE, number)

    eu, neutrals = d6("economic value", tables.CARD_DICE), None
    if d6("alien presence", tables.CARD_DICE) >= tables.HOSTILE_FROM:
        races = state.settings.races
        ships = neutral_fleet(state.settings, d6("alien strength") + eu)
        race = races[roll("alien race", len(races)) - 1] if races[1:] else races[0]
        if ships:
            neutrals = Neutrals(
                races[0] if any(race == state.empires[seat].race for seat in finders) else race,
                ships,
            )
    exits = (None,) * tables.AVERAGE_DIE[d6("jump points") - 1]
    return ev.CardWritten(
        Card(system=system, discoverer=discoverer, eu=eu, neutrals=neutrals, exits=exits)
    )


def neutral_fleet(settings: Settings, size: int) -> tuple[Hull, ...]:
    if chart := settings.neutral_chart:
        total = max((line.total for line in chart if line.total <= size), default=None)
        lines = (Purchase(line.kind, line.number) for line in chart if line.total == total)
        return hulls(settings, lines, made=0)
    left, bought = size * settings.neutral_points, []
    for design in settings.neutral_kinds:
        number, left = divmod(left, design.points)
        bought.append(Purchase(design.kind, number))
    return hulls(settings, bought, made=0)

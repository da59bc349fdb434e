"""Colonizing, conquering, and building starports."""

from collections.abc import Iterator

from msgspec import UNSET
from msgspec.structs import replace

from domain.campaign.dice.rolls import REFEREE_ONLY, Dice
from domain.campaign.ruleset.postings import Posted
from domain.campaign.types import Seat
from domain.games.jump import events as ev
from domain.games.jump import tables
from domain.games.jump.actions import FleetOrder
from domain.games.jump.evolve import then
from domain.games.jump.movement import gathered
from domain.games.jump.notebook import priced
from domain.games.jump.state import Card, Empire, Force, Galaxy


def settle(state: Galaxy, dice: Dice) -> Iterator[ev.Event]:
    claims: dict[int, list[Seat]] = {}
    for empire in state.survivors:
        for order in empire.orders.fleets if empire.orders else ():
            if order.colonize:
                system, _ = gathered(empire, _settlers(state, empire, order))
                if system is None:
                    diverted = any(ship in empire.ships for ship in order.ships) or UNSET
                    yield ev.OrderFailed(
                        empire.seat, "colonize", None, "ships_gone", None, diverted
                    )
                elif empire.seat not in claims.setdefault(system, []):
                    claims[system].append(empire.seat)

    forces = state.forces()
    for system, seats in sorted(claims.items()):
        first = 0
        if len(seats) > 1:
            place = f"system:{system}"
            # Unseen, or a seat would learn that its neighbour had meant to settle there too.
            first = dice.roll(len(seats), "first claim", subject=place, seen_by=REFEREE_ONLY)[0] - 1
        held_by = state.cards[system].owner
        for seat in seats[first:] + seats[:first]:
            if state.cards[system].owner == held_by:
                claim = _claim(
                    state, state.empires[seat], state.cards[system], forces[system], dice
                )
                state = yield from then(state, claim)
            else:
                yield ev.OrderFailed(seat, "colonize", system, "already_settled")


def _settlers(state: Galaxy, empire: Empire, order: FleetOrder) -> FleetOrder:
    """Without the ships that did not end where they were sent."""
    if state.settings.colonize == "wherever":
        return order
    on_course = (n for n in order.ships if empire.jumped.get(n, 0) == len(order.jumps))
    return replace(order, ships=tuple(on_course))


def _claim(
    state: Galaxy, empire: Empire, card: Card, forces: list[Force], dice: Dice
) -> Iterator[ev.Event]:
    seat, system = empire.seat, card.system
    if setback := _obstacle(state, seat, card, forces):
        yield ev.OrderFailed(seat, "colonize", system, setback)
        return

    cost = tables.CONQUEST_COST if card.owner else card.colony_cost
    if cost is None:
        # Unseen, or a seat that was told a price with no roll would know that a rival had tried.
        (face,) = dice.roll(
            tables.COLONY_DIE, "colony cost", subject=f"system:{system}", seen_by=REFEREE_ONLY
        )
        cost = face * tables.EU
        yield ev.ColonyPriced(system, cost)
    if cost > empire.treasury:
        yield ev.OrderFailed(seat, "colonize", system, "cannot_pay", cost)
        if card.owner is None:
            yield priced(state, seat, system, cost)
        return
    reason = "conquest" if card.owner else "colony"
    yield Posted(empire.account, f"sink:{reason}", "points", cost, reason)
    yield ev.ColonyChanged(system, seat, card.starport, "conquered" if card.owner else "colonized")


def _obstacle(state: Galaxy, seat: Seat, card: Card, forces: list[Force]) -> ev.Setback | None:
    if card.owner and not state.at_war(seat, card.owner):
        return "already_settled"
    if state.hostile_to(seat, forces):
        return "hostiles"
    return "under_truce" if state.under_truce(card) else None


def build_starports(empire: Empire) -> Iterator[ev.Event]:
    money = empire.treasury
    for system in empire.orders.starports if empire.orders else ():
        page = empire.notebook[system]
        if page.owner != empire.seat:
            yield ev.OrderFailed(empire.seat, "starport", system, "colony_lost")
        elif page.occupied:
            yield ev.OrderFailed(empire.seat, "starport", system, "occupied")
        elif money < tables.STARPORT_COST:
            yield ev.OrderFailed(empire.seat, "starport", system, "cannot_pay")
        elif not page.yard:
            money -= tables.STARPORT_COST
            yield Posted(
                empire.account, "sink:starport", "points", tables.STARPORT_COST, "starport"
            )
            yield ev.ColonyChanged(system, empire.seat, True, "starport_built")

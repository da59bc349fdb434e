"""Mining, and moving goods about."""

from collections.abc import Iterator

from domain.campaign.dice.rolls import EVERYONE, Dice
from domain.campaign.errors import Refusal, require
from domain.campaign.ruleset.postings import Posted
from domain.campaign.types import Seat
from domain.games.lightyear import events as ev
from domain.games.lightyear import tables
from domain.games.lightyear.actions import Mine, Transfer
from domain.games.lightyear.errors import RuleError
from domain.games.lightyear.guards import label, own_ship, rated
from domain.games.lightyear.state import RESOURCES, Galaxy, Goods, Planet, Ship


def mine(state: Galaxy, seat: Seat, action: Mine, dice: Dice) -> Iterator[ev.Event]:
    ship = own_ship(state, seat, action.ship)
    resource = tables.FIELD_YIELDS.get(state.terrain[ship.cell])
    if resource is None:
        raise Refusal(RuleError.NO_FIELD, f"{label(ship)} is not in an asteroid field.")
    loading, room = _loading(ship), _free_hold(ship)
    require(
        rated(ship).hold,
        RuleError.NOT_FITTED,
        f"{label(ship)} has no hold. Upgrade its Cargo Capacity.",
    )
    require(room > 0, RuleError.HOLD_FULL, f"{label(ship)} has no room for more cargo.")

    seen_by = EVERYONE if state.settings.fog == "none" else (seat,)
    (roll,) = dice.roll(20, "mining", seat=seat, seen_by=seen_by)
    field = f"source:field:{ship.cell.q},{ship.cell.r}"
    yield Posted(field, ship.account, resource, min(roll, loading, room), "mining")
    if roll == tables.DEPLETING_ROLL:
        yield ev.FieldDepleted(ship.cell)


def transfer(state: Galaxy, seat: Seat, action: Transfer) -> Iterator[ev.Event]:
    ship = own_ship(state, seat, action.ship)
    partner = _partner(state, ship, action.partner)
    taken = Goods(action.ore, action.crystal)
    limit = min(_loading(each) for each in (ship, partner) if isinstance(each, Ship))
    units = abs(taken.ore) + abs(taken.crystal)
    require(units > 0, RuleError.NOTHING_TO_TRANSFER, "Say how much Ore or Crystal to transfer.")
    require(
        units <= limit,
        RuleError.OVER_LOADING_SPEED,
        f"That moves {units} units, and the Loading Speed for this transfer is {limit}.",
    )
    for holder, gain in ((ship, taken.total), (partner, -taken.total)):
        if isinstance(holder, Ship):
            require(
                gain <= _free_hold(holder),
                RuleError.HOLD_FULL,
                f"{label(holder)} has room for {_free_hold(holder)} more, not {gain}.",
            )

    for resource in RESOURCES:
        giver, taker = (partner, ship) if taken[resource] > 0 else (ship, partner)
        if amount := abs(taken[resource]):
            name = label(giver) if isinstance(giver, Ship) else giver.label
            require(
                giver.goods[resource] >= amount,
                RuleError.NOT_ENOUGH_GOODS,
                f"{name} holds {giver.goods[resource]} {resource.title()}, not {amount}.",
            )
            yield Posted(giver.account, taker.account, resource, amount, "transfer")


def _partner(state: Galaxy, ship: Ship, named: str | None) -> Ship | Planet:
    if named is not None:
        other = own_ship(state, ship.seat, named)
        require(
            ship.cell.distance(other.cell) == 1,
            RuleError.NO_PARTNER,
            f"{label(other)} is not adjacent to {label(ship)}.",
        )
        return other
    # No ship can stand on a rival's planet, so any planet here is its own or unpopulated.
    if planet := state.planet_at(ship.cell):
        return planet
    raise Refusal(
        RuleError.NO_PARTNER,
        f"{label(ship)} is not at a planet. Name an adjacent ship as `partner`.",
    )


def _loading(ship: Ship) -> int:
    loading = rated(ship).loading
    require(
        loading,
        RuleError.NOT_FITTED,
        f"{label(ship)} has no Loading Speed. Upgrade it at a Shipyard.",
    )
    return loading


def _free_hold(ship: Ship) -> int:
    return rated(ship).hold - ship.goods.total

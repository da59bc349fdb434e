"""Mining, and moving goods about."""

from collections.abc import Iterator

from domain.campaign.dice.rolls import EVERYONE, Dice
from domain.campaign.errors import Faults, Refusal, require
from domain.campaign.ruleset.postings import Posted
from domain.campaign.text import counted
from domain.campaign.types import Seat
from domain.games.lightyear import events as ev
from domain.games.lightyear import tables
from domain.games.lightyear.actions import Mine, Transfer
from domain.games.lightyear.errors import RuleError
from domain.games.lightyear.guards import label, own_ship, rated
from domain.games.lightyear.state import RESOURCES, Galaxy, Goods, Planet, Resource, Ship


def mine(state: Galaxy, seat: Seat, action: Mine, dice: Dice) -> Iterator[ev.Event]:
    ship = own_ship(state, seat, action.ship)
    terrain = state.terrain[ship.cell]
    with Faults() as faults:
        with faults.about("ship"):
            require(
                terrain in tables.FIELD_YIELDS,
                RuleError.NO_FIELD,
                f"{label(ship)} is not in an asteroid field. Move it to an Ore or Crystal field.",
            )
        with faults.about("ship"):
            _require_loading(ship)
        with faults.about("ship"):
            require(rated(ship).hold, RuleError.NOT_FITTED, _no_hold(ship))
            require(
                _free_hold(ship) > 0,
                RuleError.HOLD_FULL,
                f"{label(ship)} has no room for more cargo. Unload it at a planet.",
            )

    seen_by = EVERYONE if state.settings.fog == "none" else (seat,)
    (roll,) = dice.roll(tables.DIE, "mining", seat=seat, seen_by=seen_by)
    field = f"source:field:{ship.cell.q},{ship.cell.r}"
    mined = min(roll, rated(ship).loading, _free_hold(ship))
    yield Posted(field, ship.account, tables.FIELD_YIELDS[terrain], mined, "mining")
    if roll == tables.DEPLETING_ROLL:
        yield ev.FieldDepleted(ship.cell)


def transfer(state: Galaxy, seat: Seat, action: Transfer) -> Iterator[ev.Event]:
    ship = own_ship(state, seat, action.ship)
    partner = _partner(state, ship, action.partner)
    taken = Goods(action.ore, action.crystal)
    ships = {"ship": ship} | ({"partner": partner} if isinstance(partner, Ship) else {})
    flows: list[tuple[Resource, Ship | Planet, Ship | Planet]] = [
        (each, partner, ship) if taken[each] > 0 else (each, ship, partner)
        for each in RESOURCES
        if taken[each]
    ]
    with Faults() as faults:
        for field, each in ships.items():
            with faults.about(field):
                _require_loading(each)
        with faults.about(max(RESOURCES, key=lambda each: abs(taken[each]))):
            _require_units(taken, min(rated(each).loading for each in ships.values()))
        for each, sign in zip(ships.values(), (1, -1), strict=False):
            with faults.about("ore" if sign * taken.ore > 0 else "crystal"):
                _require_room(each, sign * taken.total)
        for resource, giver, _ in flows:
            with faults.about(resource):
                _require_held(giver, resource, abs(taken[resource]))

    for resource, giver, taker in flows:
        yield Posted(giver.account, taker.account, resource, abs(taken[resource]), "transfer")


def _partner(state: Galaxy, ship: Ship, named: str | None) -> Ship | Planet:
    if named is not None:
        other = own_ship(state, ship.seat, named, at="partner")
        require(
            ship.cell.distance(other.cell) == 1,
            RuleError.NO_PARTNER,
            f"{label(ship)} cannot transfer to itself. Choose a ship next to it."
            if other is ship
            else f"{label(other)} is not adjacent to {label(ship)}. Move them next to each other.",
            at="partner",
        )
        return other
    # No ship can stand on a rival's planet, so any planet here is its own or unpopulated.
    if planet := state.planet_at(ship.cell):
        return planet
    raise Refusal(
        RuleError.NO_PARTNER,
        f"{label(ship)} is not at a planet. Move it onto one, or transfer with an adjacent ship.",
        at="partner",
    )


def _require_loading(ship: Ship) -> None:
    require(
        rated(ship).loading,
        RuleError.NOT_FITTED,
        f"{label(ship)} has no Loading Speed. Fit it at a Shipyard.",
    )


def _require_units(taken: Goods, limit: int) -> None:
    units = abs(taken.ore) + abs(taken.crystal)
    require(units > 0, RuleError.NOTHING_TO_TRANSFER, "Say how much Ore or Crystal to transfer.")
    # A ship with no Loading Speed at all has been reported already.
    require(
        units <= limit or not limit,
        RuleError.OVER_LOADING_SPEED,
        f"That moves {counted(units, 'unit')}, and the loading rate for this transfer is {limit}. "
        "Move fewer at a time.",
    )


def _require_room(ship: Ship, gain: int) -> None:
    room = _free_hold(ship)
    if gain > room:
        remedy = "Load less." if room else "Unload it first."
        full = f"{label(ship)} has room for {room} more, not {gain}. {remedy}"
        raise Refusal(RuleError.HOLD_FULL, full if rated(ship).hold else _no_hold(ship))


def _require_held(giver: Ship | Planet, resource: Resource, amount: int) -> None:
    held = giver.goods[resource]
    if held < amount:
        name = label(giver) if isinstance(giver, Ship) else giver.label
        remedy = f"Move {held} at most." if held else "It must get some first."
        raise Refusal(
            RuleError.NOT_ENOUGH_GOODS,
            f"{name} holds {held} {resource.title()}, not {amount}. {remedy}",
        )


def _no_hold(ship: Ship) -> str:
    return f"{label(ship)} has no hold. Fit Cargo Capacity at a Shipyard."


def _free_hold(ship: Ship) -> int:
    return rated(ship).hold - ship.goods.total

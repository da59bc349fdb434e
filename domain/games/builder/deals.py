"""Trades that the referee offers in an NPC's name."""

from collections.abc import Iterator

from domain.campaign.errors import Faults, Refusal, require
from domain.campaign.types import REFEREE, Mover
from domain.games.builder import events as ev
from domain.games.builder import holds, tables
from domain.games.builder.actions import AnswerDeal
from domain.games.builder.errors import RuleError
from domain.games.builder.limits import at_peace, nation_at, require_berths, require_room
from domain.games.builder.parts import Goods
from domain.games.builder.powers import OfferDeal
from domain.games.builder.ships import check_fleet, launch, own_ship
from domain.games.builder.state import Deal, Exodus, Nation
from domain.games.builder.yards import hirers


def offer(state: Exodus, power: OfferDeal) -> Iterator[ev.Event]:
    nation = nation_at(state, power.to, at="to")
    require_room(len(state.deals), "offers", "Withdraw one")
    with Faults() as faults:
        with faults.about("ships"):
            check_fleet(power.ships, state.catalogue, first=1)
        for n, number in enumerate(power.price_ships):
            with faults.about("price_ships", n):
                own_ship(nation, number)
        require(
            max(power.goods[each] for each in tables.RESOURCES) <= tables.LARGEST_FIGURE,
            RuleError.BAD_RULING,
            f"An NPC gives at most {tables.LARGEST_FIGURE} of a resource. Offer less.",
            at="goods",
        )
        is_empty = power.goods == power.price == Goods() and not (power.ships or power.price_ships)
        require(not is_empty, RuleError.BAD_TRADE, "Nothing would change hands. Offer something.")
    wanted, number = tuple(dict.fromkeys(power.price_ships)), nation.deals_offered + 1
    deal = Deal(power.npc, power.to, number, power.goods, power.ships, power.price, wanted)
    yield ev.DealChanged(deal, "offered")


def answer(state: Exodus, mover: Mover, action: AnswerDeal) -> Iterator[ev.Event]:
    deal = next((d for d in state.deals if (d.to, d.number) == (action.to, action.number)), None)
    if deal is None or mover not in (REFEREE, deal.to):
        detail = "That offer is not open. Choose one that your view lists."
        raise Refusal(RuleError.NO_OFFER, detail, at="number")
    if not action.accept:
        yield ev.DealChanged(deal, "withdrawn" if mover == REFEREE else "declined")
        return
    require(
        mover != REFEREE,
        RuleError.NO_OFFER,
        "Only the nation can accept it. Wait for that.",
        at="accept",
    )
    nation = at_peace(state, deal.to, at="accept")
    _require_means(state, nation, deal)
    yield ev.DealChanged(deal, "accepted")
    yield from holds.move(deal.price, nation.account, "sink:npc", "deal")
    yield from holds.move(deal.goods, "source:npc", nation.account, "deal")
    if deal.price_ships:
        yield ev.FleetChanged(deal.to, "traded", lost=deal.price_ships)
    if deal.ships:
        ships = launch(deal.ships, state.catalogue, nation.ships_made + 1, "trained")
        yield ev.FleetChanged(deal.to, "traded", ships)


def _require_means(state: Exodus, nation: Nation, deal: Deal) -> None:
    with Faults() as faults:
        for each in tables.RESOURCES:
            with faults.about("accept"):
                require(
                    deal.price[each] <= nation.hold[each],
                    RuleError.BAD_TRADE,
                    f"You have {nation.hold[each]} {each}, not {deal.price[each]}. Gather more.",
                )
        for number in deal.price_ships:
            with faults.about("accept"):
                own_ship(nation, number)
        kept = [s.hull.kind for s in nation.ships.values() if s.id not in deal.price_ships]
        with faults.about("accept"):
            require(nation.active, RuleError.BAD_TRADE, "You are inactive. Give orders first.")
        with faults.about("accept"):
            require(
                kept.count("shipyard")
                >= min(nation.count("shipyard"), len(hirers(state, deal.to))),
                RuleError.BAD_TRADE,
                "A Shipyard that is lent cannot be sold. Wait until the loan ends.",
            )
        require(
            "colony" in kept,
            RuleError.BAD_TRADE,
            "A nation trades only while it has a Colony ship, and keeps it. Turn this down.",
            at="accept",
        )
        require_berths(nation, len(deal.ships) - len(deal.price_ships), at="accept")

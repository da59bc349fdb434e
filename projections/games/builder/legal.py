"""What a nation can do now. Most of it is too open-ended to list, so it comes as forms."""

from collections import Counter
from collections.abc import Iterator
from typing import get_args

from msgspec import Struct

from domain.campaign.ruleset.play import Pass, Resign
from domain.campaign.types import Seat
from domain.games.builder import actions as act
from domain.games.builder import aiming, tables
from domain.games.builder.catalogue import bare
from domain.games.builder.joining import default_founding
from domain.games.builder.parts import CoreStat, Craft, Goods, Party, Stats, Target, Weapon
from domain.games.builder.ships import can_have, stats_of
from domain.games.builder.state import Role, other
from domain.games.builder.tactics import house_command
from projections.game import LegalActions
from projections.games.builder import rulings
from projections.games.builder.view import BattleView, Books, NationView, View


class HullOffer(Struct, frozen=True):
    """A hull that this nation can choose."""

    hull: tables.Hull
    """A design has its `kind`, and as `model` any `name` that is not printed."""
    stats: Stats
    """What such a ship would have in this nation's fleet now."""


class WeaponOffer(Struct, frozen=True):
    """A weapon that can be fitted, and the slots that it takes."""

    weapon: Weapon
    """As it is written in a design's `weapons`."""
    slots: int
    """How many of a hull's `weapon_slots` each one fills."""


class FoundForm(Struct, frozen=True, tag="builder.found"):
    """The bounds for founding a nation. A defence or wing takes a slot. An armor fits once."""

    budget: int
    """The most that the ships' `bp` can add up to. The first Colony ship is free."""
    hulls: list[HullOffer]
    """Every one that there is, even those beyond the `budget`. Each can be bought many times."""
    weapons: list[WeaponOffer]
    """Every kind, with the room that it takes. They cost no BP."""
    banned: tuple[str, ...]
    """The words and phrases that the sheet must not mention."""


class ReviseForm(Struct, frozen=True, tag="builder.revise"):
    """The bounds for rewriting the nation's sheet."""

    banned: tuple[str, ...]
    """The words and phrases that the sheet must not mention."""


class OrdersForm(Struct, frozen=True, kw_only=True, tag="builder.orders"):
    """The bounds for a turn's orders."""

    dice: int
    """The action dice that the tasks share. A `repair` or `train` takes one."""
    dice_a_build: int
    """How many of them each new build takes: 1 or 0."""
    tasks: list[act.Task]
    """Each can go in the orders as it is, with one die. Those that have `dice` can stack more."""
    one_nation_raided: bool
    """The orders can hold only one of the `tasks` that raid a nation."""
    hulls: list[HullOffer]
    """Those that can be built, affordable or not. Empty if the nation has no Shipyard to use."""
    weapons: list[WeaponOffer]
    """Every kind that a build can fit, with the room that it takes."""
    free_places: int
    """How many more builds the queue can take. Each that is scrapped makes room for another."""
    queued: int
    """How many builds are in the queue, and so the highest place that `scrap` can name."""
    restock: list[int]
    """The ids of the ships whose wings have lost craft."""
    hold: Goods
    """What the nation has now, which is the most that it can `jettison`."""


class Wares(Struct, frozen=True):
    """What one side of a trade has to offer."""

    goods: Goods | None
    """All that is in the giver's hold. Null for the other nation's, which is a secret."""
    ships: list[int]
    """The ids of those that it can give. It must keep a Colony ship, and any lent Shipyard."""
    technology: list[CoreStat]
    """The stats that it has researched further than the taker."""
    yard: bool
    """It has a Shipyard to lend, for `yard_turns`. The other nation's may be lent already."""
    escort: bool
    """It has a warship, and so can give `escort_turns`."""


class TradeForm(Struct, frozen=True, tag="builder.offer_trade"):
    """The bounds for an offer to one nation. Something must go each way."""

    to: Seat
    """The other nation's seat. There is a form for each that can trade."""
    give: Wares
    """What the viewer can hand over."""
    take: Wares
    """What the viewer can ask for, as far as it can tell."""
    ratio: int | None
    """The most that a side can give for each 1 that it gets, by the settings' `values`, or null."""


class ForcesForm(Struct, frozen=True, tag="builder.declare_forces"):
    """The bounds for choosing which ships go into a battle."""

    ships: list[int]
    """The ids of all the nation's ships, civilians too. Any can be sent."""
    one_of: list[int]
    """The ids of its warships, of which at least one must be sent. Empty if none need be."""


class ShipChoice(Struct, frozen=True):
    """An engaged ship that can be given an order."""

    ship: int
    """Its `id` within the fleet being commanded."""
    ready: list[int]
    """The places in its `weapons`, from 1, of those that can fire this round."""


class WingChoice(Struct, frozen=True):
    """A strike wing, and what it can be sent against."""

    wing: Target
    """Its carrier and its place there, which are a sortie's `ship` and `wing`."""
    kind: Craft
    """What its craft are. Bombers cannot attack anything with more Mobility than their own."""
    targets: list[Target]
    """The enemy ships that it can attack, and wings that it can dogfight."""


class CommandForm(Struct, frozen=True, kw_only=True, tag="builder.command"):
    """The bounds for a fleet's round in a battle."""

    fleet: str | None
    """The NPC fleet's name, for the referee to send as `fleet`. Null for a nation's own."""
    ships: list[ShipChoice]
    """The fleet's that are still engaged."""
    wings: list[WingChoice]
    """The fleet's that have craft left, on ships that are still engaged."""
    targets: list[Target]
    """The enemy's engaged ships, then its wings. Ships can fire at any, and flank only ships."""
    ecm_systems: int
    """How many are on engaged ships. A command's `ecm` must have that many modes, or be null."""
    can_retreat: bool
    """False for a nation with no fuel, whose `retreat` would be refused."""


Form = FoundForm | ReviseForm | OrdersForm | TradeForm | ForcesForm | CommandForm
FORMS: tuple[type[Struct], ...] = (*get_args(Form), *rulings.FORMS)
WEAPONS = [WeaponOffer(weapon, gun.slots) for weapon, gun in tables.GUNS.items()]


def legal_actions(view: View) -> LegalActions:
    """A nation that has committed keeps its forms, since it may still change its orders."""
    options: list[Struct] = []
    if view.is_referee:
        for battle in view.battles:
            for fleet in (party for party in battle.awaiting if isinstance(party, str)):
                options += _command(battle, fleet, can_retreat=True)
        options += [Pass()] * view.awaits_ruling
        return LegalActions.of([*options, *rulings.forms(view)], FORMS)
    if view.you is None or view.nation(view.you).out:
        return LegalActions()
    nation = view.nation(view.you)
    options += _for_a_nation(view, nation, view.books[0])
    if view.you in view.awaiting or (not nation.active and view.stage == "orders"):
        options += [Pass(), Resign()]
    return LegalActions.of(options, FORMS)


def _offers(view: View, nation: NationView) -> list[HullOffer]:
    hulls = (h for h in view.catalogue.hulls if can_have(view.catalogue, bare(h), nation.learned))
    return [HullOffer(hull, stats_of(hull, nation.stats)) for hull in hulls]


def _for_a_nation(view: View, nation: NationView, books: Books) -> Iterator[Struct]:
    seat = nation.seat
    if nation.sheet is None:
        yield FoundForm(view.settings.starting_bp, _offers(view, nation), WEAPONS, view.banned)
        if not view.banned:
            yield default_founding(view.settings, seat)
        return
    for battle in view.battles:
        side = battle.side_of(seat)
        if battle.stage == "declaring" and side.declares:
            must_fight = side.role == "attacker" or not view.refereed
            warships = [ship.id for ship in nation.ships if not ship.hull.civilian]
            yield ForcesForm([ship.id for ship in nation.ships], warships if must_fight else [])
        elif seat in battle.awaiting:
            yield from _command(battle, seat, can_retreat=books.hold.fuel > 0)
    if view.stage == "orders":
        yield orders_form(view, nation, books)
    for each in view.trades:
        trade = each.trade
        if (trade.to, trade.status) == (seat, "open") and not each.faults:
            yield act.AcceptTrade(trade.offered_by, trade.number)
        if trade.status != "closed":
            yield act.CancelTrade(trade.offered_by, trade.to)
    yield from (act.AnswerDeal(seat, deal.number, accept=False) for deal in view.deals)
    yield from trade_forms(view, nation, books)
    yield ReviseForm(view.banned)


def possible_tasks(view: View, nation: NationView, books: Books) -> list[act.Task]:
    tasks: list[act.Task] = [act.Harvest("metal"), act.Harvest("fuel"), act.Harvest("water")]
    tasks += [act.Research(project.name) for project in books.projects]
    if books.hold.fuel:
        tasks.append(act.Scout())
    if books.hold.fuel and any(not ship.hull.civilian for ship in nation.ships):
        is_rested = max(1, view.turn) >= books.raids_from
        rivals = (each for each in view.nations if each.sheet and each.active and not each.out)
        tasks += [act.Raid(each.seat) for each in rivals if each.seat != nation.seat and is_rested]
        tasks += [act.Raid(npc.name) for npc in view.npcs if not npc.pirates]
    hurt = [ship.id for ship in nation.ships if ship.hp < ship.hull.hp]
    tasks += [act.Repair()] if hurt and books.yards else map(act.Repair, hurt)
    for ship in nation.ships:
        raw = (n for n, w in enumerate(ship.wings, start=1) if w.craft and w.skill == "untrained")
        tasks += [act.Train(ship.id, number) for number in raw]
    return tasks


def orders_form(view: View, nation: NationView, books: Books) -> OrdersForm:
    return OrdersForm(
        dice=books.action_dice,
        dice_a_build=int(view.settings.build_takes_a_die),
        tasks=possible_tasks(view, nation, books),
        one_nation_raided=view.settings.raid_rest > 0,
        hulls=[offer for offer in _offers(view, nation) if offer.hull.buildable and books.yards],
        weapons=WEAPONS,
        free_places=tables.MOST_BUILDS - len(books.builds),
        queued=len(books.builds),
        restock=[s.id for s in nation.ships if any(w.craft < tables.CRAFT_A_WING for w in s.wings)],
        hold=books.hold,
    )


def wares(giver: NationView, taker: NationView, goods: Goods | None, lent: int) -> Wares:
    held = Counter(ship.hull.kind for ship in giver.ships)
    needed = {"colony": held["colony"] == 1, "shipyard": 0 < held["shipyard"] <= lent}
    return Wares(
        goods,
        ships=[ship.id for ship in giver.ships if not needed.get(ship.hull.kind)],
        technology=[s for s in tables.CORE_STATS if giver.level(s) > taker.level(s)],
        yard=held["shipyard"] > lent,
        escort=any(not ship.hull.civilian for ship in giver.ships),
    )


def trade_form(view: View, nation: NationView, books: Books, rival: NationView) -> TradeForm:
    lent = yards_lent(view, nation)
    return TradeForm(
        rival.seat,
        wares(nation, rival, books.hold, lent),
        wares(rival, nation, None, 0),
        None if view.refereed else view.settings.trade_ratio,
    )


def yards_lent(view: View, nation: NationView) -> int:
    return sum((each.service, each.lender) == ("yard", nation.seat) for each in view.leases)


def trade_forms(view: View, nation: NationView, books: Books) -> Iterator[TradeForm]:
    def can_trade(each: NationView) -> bool:
        return each.active and any(ship.hull.kind == "colony" for ship in each.ships)

    for rival in view.nations if can_trade(nation) else ():
        if rival.seat != nation.seat and can_trade(rival):
            yield trade_form(view, nation, books, rival)


def _command(seen: BattleView, party: Party, *, can_retreat: bool) -> Iterator[Struct]:
    battle, fleet = seen.as_fought(), party if isinstance(party, str) else None
    role: Role = battle.role_of(party)
    side, enemy = battle.sides[role], battle.sides[other(role)]
    targets = [*(Target(unit.ship.id) for unit in enemy.engaged), *(at for at, _ in enemy.flying())]
    yield CommandForm(
        fleet=fleet,
        ships=[
            ShipChoice(unit.ship.id, aiming.ready_slots(unit, battle.round))
            for unit in side.engaged
        ],
        wings=[
            WingChoice(at, wing.kind, [t for t in targets if aiming.can_strike(wing, enemy, t)])
            for at, wing in side.flying()
        ],
        targets=targets,
        ecm_systems=aiming.ecm_systems(side),
        can_retreat=can_retreat,
    )
    yield act.Command(house_command(battle, role, can_retreat=can_retreat).orders, fleet=fleet)
    yield act.Command((act.Fire(),), fleet=fleet)
    if can_retreat:
        yield act.Command((act.Retreat(),), fleet=fleet)

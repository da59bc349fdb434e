"""A bot that keeps its tanks up and its yard busy, trades fairly, and raids what it can beat."""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec.structs import replace

from domain.campaign.ruleset.play import Pass
from domain.games.builder import actions as act
from domain.games.builder import tables
from domain.games.builder.catalogue import as_hull
from domain.games.builder.definitions import CustomWeapon
from domain.games.builder.joining import STANDARD_FLEET, mentions, price_of
from domain.games.builder.parts import MOST_SHIPS, Design, Goods, Sheet, Stats
from domain.games.builder.rules import Action
from domain.games.builder.settings import Values
from domain.games.builder.ships import can_have
from domain.games.builder.state import Ship
from domain.games.builder.tactics import house_command
from projections.games.builder.catalogue import fitted_out
from projections.games.builder.legal import orders_form, trade_forms
from projections.games.builder.view import Books, NationView, View

LOW_TANK = 3
ODDS_WANTED = 1.5
ODDS_AGAINST_A_NATION = 3
NAMES = ("Ashfall", "Long Ember", "Quiet Tide", "Ninth Orchard", "Iron Psalm", "Far Lantern")
FLEETS = (
    STANDARD_FLEET,
    (
        Design("shipyard"),
        Design("mining"),
        Design("light_cruiser", ("missile", "laser"), ("shield", "ecm")),
    ),
    (
        Design("shipyard"),
        Design("science"),
        Design("freighter"),
        Design("destroyer", ("railgun", "missile"), ("shield",)),
    ),
    (
        Design("shipyard"),
        Design("mining"),
        Design("light_carrier", (), ("anti_missile",), ("fighter", "bomber")),
        Design("corvette", ("laser",)),
    ),
)
SHOPPING = (
    Design("destroyer", ("missile", "railgun"), ("shield",)),
    Design("frigate", ("laser",), ("anti_missile",)),
    Design("light_cruiser", ("laser", "missile"), ("shield", "kinetic_armor")),
    Design("heavy_cruiser", ("heavy_railgun",), ("shield", "anti_missile", "ecm")),
    Design("light_carrier", (), ("shield",), ("bomber", "fighter")),
)


def bot(view: View, rng: Random) -> Action:
    nation, (books,) = view.nation(view.you), view.books
    if nation.sheet is None:
        return _found(view, nation, rng)
    for battle in view.battles:
        if nation.seat in battle.awaiting and battle.to_act:
            return house_command(battle.as_fought(), battle.to_act, can_retreat=books.hold.fuel > 0)
        if nation.seat in battle.awaiting:
            warships = tuple(ship.id for ship in nation.ships if not ship.hull.civilian)
            return act.DeclareForces(warships, in_formation=True)
    return next(_trades(view, nation, books, rng), None) or _orders(view, nation, books, rng)


def _found(view: View, nation: NationView, rng: Random) -> Action:
    name = f"{rng.choice(NAMES)} Fleet {nation.seat}"
    left, ships = view.settings.starting_bp, []
    for design in (*rng.choice(FLEETS), *_warships(view, nation, rng) * 3):
        price = price_of([design], view.catalogue)
        if price <= left and can_have(view.catalogue, design, nation.learned):
            left -= price
            ships.append(design)
    banned = any(mentions(name, concept) for concept in view.banned)
    return Pass() if banned else act.Found(Sheet(name), tuple(ships))


def _warships(view: View, nation: NationView, rng: Random) -> list[Design]:
    """The club's own hulls first, and with its own weapons where they fit."""

    def is_allowed(design: Design) -> bool:
        return can_have(view.catalogue, design, nation.learned)

    def rearmed(design: Design, weapon: CustomWeapon) -> Design:
        return replace(
            design, weapons=design.weapons[weapon.slots :], custom_weapons=(weapon.name,)
        )

    own = (fitted_out(hull) for hull in map(as_hull, view.settings.hulls) if not hull.civilian)
    designs = []
    for design in filter(is_allowed, (*own, *SHOPPING)):
        other = (
            rearmed(design, rng.choice(view.settings.weapons)) if view.settings.weapons else None
        )
        designs.append(other if other and is_allowed(other) else design)
    return designs


def _price(values: Values, goods: Goods) -> int:
    return sum(getattr(values, resource) * goods[resource] for resource in tables.RESOURCES)


def _worth(values: Values, bundle: act.Bundle, giver: NationView, *, wants_services: bool) -> int:
    services = values.yard_turn * bundle.yard_turns + values.escort_turn * bundle.escort_turns
    ships = (ship for ship in giver.ships if ship.id in bundle.ships)
    return (
        _price(values, bundle.goods)
        + values.technology * len(set(bundle.technology))
        + values.bp * sum(ship.hull.bp * ship.hp // ship.hull.hp for ship in ships)
        + services * wants_services
    )


def _trades(view: View, nation: NationView, books: Books, rng: Random) -> Iterator[Action]:
    values = view.settings.values
    for deal in view.deals:
        gain = _price(values, deal.goods) + values.bp * price_of(deal.ships, view.catalogue)
        can_pay = all(deal.price[each] <= books.hold[each] for each in tables.RESOURCES)
        has_room = len(nation.ships) + len(deal.ships) <= MOST_SHIPS
        can_trade = has_room and any(ship.hull.kind == "colony" for ship in nation.ships)
        is_good = nation.active and gain >= _price(values, deal.price) and not deal.price_ships
        if not view.battles:
            yield act.AnswerDeal(nation.seat, deal.number, can_pay and can_trade and is_good)
    for each in view.trades:
        trade = each.trade
        if (trade.to, trade.status) == (nation.seat, "open"):
            gain = _worth(values, trade.give, view.nation(trade.offered_by), wants_services=False)
            fair = gain >= _worth(values, trade.take, nation, wants_services=True)
            asked = trade.take.goods
            spare = all(
                not asked[r] or books.hold[r] - asked[r] > LOW_TANK for r in ("water", "fuel")
            )
            if fair and spare and not (each.faults or trade.take.ships):
                yield act.AcceptTrade(trade.offered_by, trade.number)
            yield act.CancelTrade(trade.offered_by, trade.to)
    mine = [each.trade for each in view.trades if each.trade.offered_by == nation.seat]
    if any(trade.turn == view.turn or trade.status != "closed" for trade in mine):
        return
    busy = {each.trade.offered_by for each in view.trades if each.trade.status != "closed"}
    forms = [form for form in trade_forms(view, nation, books) if form.to not in busy]
    rng.shuffle(forms)
    for form in forms:
        if form.give.technology and form.take.technology:
            give, take = (act.Bundle(technology=(w.technology[0],)) for w in (form.give, form.take))
            yield act.OfferTrade(form.to, give, take)
    # A stricter ratio, or other values, could make this too one-sided.
    ratio, given, got = view.settings.trade_ratio, 4 * values.water, 3 * values.fuel
    is_even = ratio is None or max(given, got) <= ratio * min(given, got)
    if (
        is_even
        and forms
        and books.hold.water > max(2 * view.settings.tank - LOW_TANK, 4 + LOW_TANK)
    ):
        yield act.OfferTrade(forms[0].to, act.Bundle(Goods(water=4)), act.Bundle(Goods(fuel=3)))


def _strength(stats: Stats, ships: Sequence[Ship]) -> float:
    armed = sum(ship.hull.bp * ship.hp / ship.hull.hp for ship in ships if not ship.hull.civilian)
    return armed * (stats.offense + 4) * (stats.defense + 4)


def _orders(view: View, nation: NationView, books: Books, rng: Random) -> act.Orders:
    form, ours = orders_form(view, nation, books), _strength(nation.stats, nation.ships)
    beatable = [
        npc.name for npc in view.npcs if _strength(npc.stats, npc.ships) * ODDS_WANTED < ours
    ]
    weak = [
        each.seat
        for each in view.nations
        if _strength(each.stats, each.ships) * ODDS_AGAINST_A_NATION < ours and rng.random() < 0.05
    ]
    furthest = max(books.projects, key=lambda project: (project.progress, rng.random()))
    wishes: list[act.Task] = [
        *[act.Harvest("water")] * (books.hold.water <= LOW_TANK),
        *[act.Harvest("fuel")] * (books.hold.fuel + books.income.fuel <= LOW_TANK),
        *(task for task in form.tasks if isinstance(task, act.Repair) and books.hold.metal),
        *map(act.Raid, beatable[:1] or weak[:1]),
        *[act.Harvest("metal")] * bool(books.yards),
        *(task for task in form.tasks if isinstance(task, act.Train)),
        *[act.Scout()] * (rng.random() < 0.3),
        *[act.Research(furthest.name)] * form.dice,
    ]
    buildable = [offer.hull for offer in form.hulls]
    wanted = [d for d in _warships(view, nation, rng) if view.catalogue.hull(d) in buildable]
    can_build = wanted and not books.builds and form.dice > form.dice_a_build
    builds = (rng.choice(wanted),) if can_build else ()
    dice = form.dice - form.dice_a_build * len(builds)
    tasks = tuple(task for task in wishes if task in form.tasks)[:dice]
    return act.Orders(tasks, builds, restock=tuple(form.restock))

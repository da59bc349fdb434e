"""What the conformance suite needs to know about the Space Fleet Builder."""

from random import Random

from msgspec.structs import replace

from domain.campaign.ruleset.play import GameEnded, Pass, Resign
from domain.campaign.types import REFEREE, SPECTATOR
from domain.games.builder import actions as act
from domain.games.builder import battle_events as bev
from domain.games.builder import events as ev
from domain.games.builder import powers, tables
from domain.games.builder.catalogue import bare
from domain.games.builder.definitions import CustomHull, CustomWeapon, Technology
from domain.games.builder.parts import Bonus, Design, Goods, Sheet, Stats
from domain.games.builder.state import Npc, Project, Site
from projections.explanations.options import legal_actions
from projections.games.builder import GAME, legal, rulings
from projections.simulation.sandbox import Sandbox
from starledger.testing import Twin
from tests.games.builder.charges import paid as paid
from tests.support.endings import by_bots

REVISION = act.Revise(Sheet("The Remainder"))
CUSTOM = {
    "hulls": [
        {
            "name": "Monitor [A]",
            "bp": 7,
            "hp": 40,
            "weapon_slots": 4,
            "defence_slots": 8,
            "metal": 60,
        },
        {"name": "Frigate", "like": "frigate", "bp": 2, "hp": 9, "weapon_slots": 2, "exotics": 2},
        {"name": "Ark", "like": "colony", "bp": 5, "hp": 30, "storage": 300, "metal": 90},
        {"name": "Hive", "bp": 9, "hp": 25, "wing_slots": 3, "metal": 40, "needs": "Swarms"},
    ],
    "weapons": [
        {"name": "Ion lance", "like": "laser", "die": 8, "dice": 2, "dc": 55, "cooldown": True},
        {"name": "Torpedo", "like": "missile", "die": 20, "dc": 30, "slots": 2},
        {"name": "Sting", "like": "railgun", "die": 4, "dc": 10, "needs": "Swarms"},
    ],
    "technologies": [
        {"name": "Swarms", "needed": 12},
        {"name": "Optics", "needed": 20, "effect": "to_hit", "amount": 5},
    ],
    "chart": {"catastrophe": -30, "wasted": 1, "legendary": 200},
    "mobility": "against_damage",
    "starting_stock": {"water": 30, "fuel": 30, "metal": 50},
    "metal_yield": 5,
    "tank": 4,
    "trade_wait": 2,
    "npc_from": 30,
    "starting_bp": 30,
    "round_limit": 14,
}
SETUPS = [
    (1, {"round_limit": 40}),
    (4, {"starting_bp": 40}),
    (12, {"round_limit": 10, "truce_turns": 0, "raid_rest": 0}),
    (3, CUSTOM),
]


def unasked(sandbox, rng):
    """What no form of `legal-actions` offers."""
    state = sandbox.campaign.position.game
    nation, catalogue = rng.choice(state.survivors), state.catalogue
    seat, ship = nation.seat, max(nation.ships, default=1)
    plan = design(rng.choice(catalogue.hulls), rng)
    if state.settings.weapons and plan.weapons[2:]:
        plan = replace(plan, weapons=plan.weapons[2:], custom_weapons=("Torpedo",), name="Spite")
    effects = (powers.GrantShip(seat, plan, "So."), powers.AdjustStock(seat, "fuel", 5, "So."))
    for each in state.attempts:
        yield "organiser", powers.RuleOn(each.seat, each.number, "It works.", some(effects, rng))
    for deal in state.deals:
        yield deal.to, act.AnswerDeal(deal.to, deal.number, accept=rng.random() < 0.8)
    for trade in state.trades.values():
        yield "organiser", powers.ApproveTrade(trade.offered_by, trade.to)
    yield seat, act.Orders((act.Attempt("Parley with the void."),))
    yield seat, act.NameShip(ship, "Far Hope")
    seen_by = rng.choice([None, (seat,)])
    choices = [
        powers.RollDice(2, 6, "Weather", seen_by),
        powers.Narrate("The stars go out.", rng.choice([None, "The Oracle"]), seen_by),
        powers.OfferDeal("Tinkers", seat, Goods(metal=9), some([plan], rng), Goods(water=1)),
        powers.HealShip(seat, ship, 3, "A dock."),
        powers.RefitShip(seat, ship, plan, "A refit."),
        powers.GrantTechnology(seat, "Swarms"),
        powers.DefineHull(CustomHull("Sloop", 2, 8, weapon_slots=1, metal=20)),
        powers.DefineWeapon(CustomWeapon("Flak", "railgun", 4, 20)),
        powers.DefineTechnology(Technology("Swarms", 12)),
        powers.UnlockHull("shipyard", 80, 5, 2),
    ]
    yield from (("organiser", each) for each in rng.sample(choices, 2))


def by_the_referees_story():
    table = Sandbox(GAME, seats=2, seed=1, settings=CUSTOM, refereed=True)
    lancer = Design("heavy_cruiser", model="Monitor [A]", custom_weapons=("Ion lance", "Torpedo"))
    for seat in (1, 2):
        table.act(seat, act.Found(Sheet(f"Nation {seat}"), (lancer,)))
    table.act(1, act.NameShip(2, "Spite"))
    table.act(1, act.OfferTrade(2, act.Bundle(Goods(water=1)), act.Bundle(Goods(fuel=1))))
    table.act(2, act.AcceptTrade(1, 1))
    for power in (
        powers.ApproveTrade(1, 2),
        powers.RollDice(2, 6, "Weather", (1,)),
        powers.Narrate("Turn back.", "The Oracle"),
        powers.OfferDeal("Tinkers", 1, Goods(metal=9), price=Goods(water=1)),
        powers.DefineHull(CustomHull("Sloop", 2, 8, weapon_slots=1, metal=20)),
        powers.DefineWeapon(CustomWeapon("Flak", "railgun", 4, 20)),
        powers.DefineTechnology(Technology("Flak shells")),
        powers.UnlockHull("shipyard", 80, 5, 2),
        powers.GrantTechnology(1, "Optics"),
        powers.Hazard(1, 2, 9, "A flare."),
        powers.HealShip(1, 2, 3, "A dock."),
        powers.RefitShip(2, 2, replace(lancer, defences=("shield",)), "A refit."),
        powers.GrantShip(2, Design("corvette", ("laser",)), "A stray."),
        powers.DeclareBattle(1, 2),
        powers.BeginEndgame(1),
    ):
        table.act("organiser", power)
    while table.campaign.position.game.battles:
        table.act(table.awaiting[0], Pass())
    table.act(1, act.AnswerDeal(1, 1, accept=True))
    for seat in (1, 2):
        table.act(seat, act.Orders((act.Attempt("Parley with the void."),)))
    table.act("organiser", powers.RuleOn(1, 1, "It answers.", (powers.AddSite("Eden", 99, 1),)))
    for actor in ("organiser", 1, 2):
        table.act(actor, Pass())
    table.act("organiser", powers.RankClaims((2,), "They kept faith."))
    return table


def by_resigning():
    table = Sandbox(GAME, seats=2, seed=1, settings={})
    table.act(1, Pass())
    table.act(2, Resign())
    return table


def by_hazards():
    table = Sandbox(GAME, seats=1, seed=1, settings={"starting_bp": 0}, refereed=True)
    table.act(1, Pass())
    table.act("organiser", powers.Hazard(1, ship=1, damage=20, reason="A rogue comet."))
    return table


def with_every_power():
    table, rng = Sandbox(GAME, seats=2, seed=1, settings={}, refereed=True), Random(1)
    table.act(1, Pass())
    table.act(2, Pass())
    table.act(1, act.OfferTrade(2, act.Bundle(Goods(water=1)), act.Bundle(Goods(fuel=1))))
    table.act(2, act.Orders((act.Raid(1),)))
    table.act(1, act.Orders(then_inactive=True))
    while table.campaign.position.game.battles:
        table.act(table.awaiting[0], Pass())
    table.act(1, Pass())
    for kind in reversed(rulings.FORMS):
        offered = legal_actions(GAME, table.campaign, REFEREE).forms
        table.act("organiser", fill(next(f for f in offered if isinstance(f, kind)), rng))
        while table.campaign.position.game.battles and table.awaiting:
            table.act(table.awaiting[0], Pass())
    return table


def with_ecm():
    table = Sandbox(GAME, seats=1, seed=1, settings={}, refereed=True)
    table.act(1, act.Found(Sheet("Ghosts"), (Design("dreadnought", defences=("ecm",)),)))
    table.act("organiser", powers.SendPirates(1, bp=1))
    table.act(1, act.Command(ecm=("break",)))
    return table


RECORDINGS = {
    "ecm": with_ecm,
    "story": by_the_referees_story,
    "last_nation": by_resigning,
    "round_limit": lambda: by_bots(GAME, "round_limit", 3, round_limit=15),
    "extinction": by_hazards,
    "dogfight": lambda: by_bots(GAME, bev.Dogfight, 6, round_limit=10),
    "every_power": with_every_power,
}


def some(things, rng):
    return tuple(thing for thing in things if rng.random() < 0.5)


def design(hull, rng):
    weapons, left = [], hull.weapon_slots
    while fitting := [name for name, gun in tables.GUNS.items() if gun.slots <= left]:
        weapons.append(rng.choice(fitting))
        left -= tables.GUNS[weapons[-1]].slots
    kinds = ["shield", "ecm", "ecm", "anti_missile", "kinetic_armor", "explosive_armor"]
    defences = rng.sample(kinds, min(6, hull.defence_slots))
    wings = rng.choices(list(tables.CRAFT), k=hull.wing_slots)
    return replace(bare(hull), weapons=tuple(weapons), defences=tuple(defences), wings=tuple(wings))


def bonus(rng):
    effect = rng.choice(["harvest_metal", "research", "to_hit", "defense", "action_dice"])
    return Bonus(rng.choice(["Old charts", "Luck"]), effect, rng.randint(-2, 3))


def fill(form, rng):
    match form:
        case legal.FoundForm():
            left, ships = form.budget, []
            for hull in (offer.hull for offer in rng.choices(form.hulls, k=20)):
                if hull.bp <= left:
                    left -= hull.bp
                    ships.append(design(hull, rng))
            return act.Found(Sheet("The Remnant", ("Human",), "They left."), tuple(ships))
        case legal.ReviseForm():
            return REVISION
        case legal.OrdersForm():
            builds = [design(offer.hull, rng) for offer in some(form.hulls, rng)]
            builds = builds[: min(1, form.free_places)]
            dice = form.dice - form.dice_a_build * len(builds)
            raids = [t for t in form.tasks if isinstance(getattr(t, "target", None), int)]
            tasks = [t for t in form.tasks if not (form.one_nation_raided and t in raids[1:])]
            return act.Orders(
                tuple(rng.sample(tasks, min(dice, len(tasks)))),
                tuple(builds),
                scrap=some(range(1, form.queued + 1), rng),
                restock=some(form.restock, rng),
                jettison=Goods(water=form.hold.water // 4),
            )
        case legal.TradeForm(ratio=int()):
            # No more than the smallest fleet could store.
            fuel = act.Bundle(Goods(fuel=min(form.give.goods.fuel // 2, 10)))
            return act.OfferTrade(form.to, fuel, fuel) if fuel != act.Bundle() else REVISION
        case legal.TradeForm():
            give, take = _bundle(form.give, rng), _bundle(form.take, rng)
            return act.OfferTrade(form.to, give, take) if give != act.Bundle() else REVISION
        case legal.ForcesForm():
            ships = tuple(dict.fromkeys((*some(form.ships, rng), *form.one_of[:1])))
            return act.DeclareForces(ships, rng.random() < 0.5)
        case legal.CommandForm():
            return _command(form, rng)
    return _ruling(form, rng)


def _bundle(wares, rng):
    bundle = act.Bundle(
        Goods(fuel=wares.goods.fuel // 2 if wares.goods else 1),
        technology=some(wares.technology, rng),
        yard_turns=2 * wares.yard * rng.randint(0, 1),
        escort_turns=2 * wares.escort * rng.randint(0, 1),
    )
    if wares.ships and not bundle.yard_turns and (bundle == act.Bundle() or rng.random() < 0.2):
        return replace(bundle, ships=(wares.ships[-1],))
    return bundle


def _command(form, rng):
    orders, hulls = [], [each for each in form.targets if not each.wing]
    for ships in ((each.ship,) for each in form.ships):
        choices = [
            act.Fire(ships, tuple(rng.choices(form.targets, k=2))),
            act.Fire(ships),
            act.FormUp(ships),
            act.Flank(rng.choice(hulls), ships),
            *[act.Retreat(ships)] * form.can_retreat,
        ]
        orders.append(rng.choice(choices))
    sorties = (
        act.Sortie(each.wing.ship, each.wing.wing, rng.choice([None, *each.targets]))
        for each in form.wings
    )
    ecm = rng.choices(["screen", "jam", "break"], k=form.ecm_systems)
    return act.Command(tuple(orders), tuple(sorties), tuple(ecm) or None, form.fleet)


def _ruling(form, rng):
    match form:
        case rulings.BonusForm():
            return powers.GrantBonus(rng.choice(form.seats), bonus(rng))
        case rulings.ProjectForm():
            return powers.SetProject(rng.choice(form.seats), 15, bonus(rng))
        case rulings.StockForm():
            return powers.AdjustStock(
                form.seat, "metal", rng.randint(-form.hold.metal, 99), "Salvage."
            )
        case rulings.HazardForm():
            return powers.Hazard(form.seat, form.ships[-1], 6, "A flare.")
        case rulings.NpcForm():
            ships = tuple(design(hull, rng) for hull in rng.choices(form.hulls, k=2))
            name, met = f"Hermits {rng.random()}", some(form.seats, rng)
            return powers.CreateNpc(
                name, Stats(4, 4, 4, 9), ships, Goods(fuel=9), met, len(met) == 1
            )
        case rulings.BattleForm():
            parties = rng.sample([form.seat, rng.choice(form.rivals)], 2)
            return powers.DeclareBattle(*parties, surprised=rng.random() < 0.5)
        case rulings.PiratesForm():
            return powers.SendPirates(rng.choice(form.seats), 2)
        case rulings.TitanForm():
            return powers.DefineTitan(form.least_bp, 150, 9, 6, 2)
        case rulings.BlockForm():
            return powers.BlockTrade(form.offered_by, form.to, "Too generous.")
        case rulings.BanForm():
            return powers.BanConcept("magic")
        case rulings.SiteForm():
            return powers.AddSite("Eden", 90, rng.choice([None, *form.seats]))
        case rulings.ActiveForm():
            return powers.SetActive(rng.choice(form.seats), active=True)


def vary_secret(state, rng):
    nation = rng.choice(state.survivors)
    outsiders = (*(seat for seat in state.nations if seat != nation.seat), SPECTATOR)

    def twin(reveals, base=state, **changes):
        nations = {**base.nations, nation.seat: replace(nation, **changes)}
        return Twin(replace(base, nations=nations), outsiders, lambda e: isinstance(e, reveals))

    for battle in state.battles.values():
        role = battle.role_of(nation.seat)
        if nation.seat in battle.seats and role in battle.declared:
            forces = replace(
                battle.declared[role], in_formation=not battle.declared[role].in_formation
            )
            battle = replace(battle, declared={**battle.declared, role: forces})
            return twin(
                bev.BattleJoined, replace(state, battles={**state.battles, battle.id: battle})
            )
    secret = rng.choice(["stock", "project", "finds", "orders"])
    if secret == "stock":
        hold = replace(nation.hold, exotics=nation.hold.exotics + 4)
        return twin((ev.FleetChanged, bev.BattleEnded, ev.Traded), hold=hold)
    if secret == "project":
        project = Project("A secret", 3, 90, bonus(rng))
        return twin((), projects={**nation.projects, project.name: project})
    if secret == "finds":
        npc = Npc("Hidden ones", Stats(1, 1, 1, 1), tuple(nation.ships.values()), Goods())
        return twin(
            (GameEnded, ev.TaskRolled),
            replace(state, npcs={**state.npcs, npc.name: npc}),
            contacts=(*nation.contacts, npc.name),
            sites=(*nation.sites, Site("Paradise", 100)),
        )
    if state.stage == "orders" and nation.orders and nation.orders.tasks:
        return twin(ev.OrdersOpened, orders=act.Orders())
    return None

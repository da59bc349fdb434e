"""Out of battle."""

import pytest

from domain.campaign.ruleset.play import Pass, Resign
from domain.campaign.ruleset.postings import Posted
from domain.campaign.types import REFEREE
from domain.games.builder import actions as act
from domain.games.builder import battle_events as bev
from domain.games.builder import events as ev
from domain.games.builder import powers
from domain.games.builder.actions import Bundle, Harvest, Orders, Research
from domain.games.builder.orders import action_dice
from domain.games.builder.parts import Bonus, Goods
from domain.games.builder.settings import Chart
from domain.games.builder.state import Modifier, Wing
from domain.games.builder.tasks import stacked
from projections.games.builder import GAME
from tests.games.builder.fleets import Fleets, first_sentences, ship
from tests.support.scene import of_type


def posted(events, reason):
    return {each.resource: each.amount for each in of_type(events, Posted) if each.reason == reason}


def failures(events):
    return [each.cause for each in of_type(events, ev.TaskFailed)]


@pytest.mark.parametrize(("colonies", "dice"), [(1, 2), (2, 3), (3, 4)])
def test_each_colony_ship_after_the_first_adds_a_die(colonies, dice):
    scene = Fleets(["colony"] * (colonies - 1))
    assert action_dice(scene.nation()) == dice
    scene.refuses(1, Orders((Harvest("fuel", dice), act.Scout())), "too_many_dice", f"have {dice}")
    assert action_dice(scene.stock(water=0).nation()) == dice - 1


def test_a_nation_always_has_a_die():
    scene = Fleets([]).stock(water=0).set(bonuses=(Bonus("Despair", "action_dice", -5),))
    assert action_dice(scene.nation()) == 1


@pytest.mark.parametrize(
    ("faces", "bonus", "total"),
    [
        ((1, 97), 0, 1),
        ((34, 81), 0, 81),
        ((1,), 50, 1),
        ((95,), 10, 99),
        ((100,), -10, 100),
        ((5,), -10, 2),
    ],
)
def test_stacked_dice_and_bonuses(faces, bonus, total):
    assert stacked(faces, (Modifier("Luck", bonus),)).total == total


def test_the_chart():
    edges = (1, 2, 4, 5, 9, 10, 19, 20, 29, 30, 39, 40, 59, 60, 79, 80, 94, 95, 99, 100)
    values = [-10, -5, -5, 0, 0, 0, 0, 5, 5, 8, 8, 10, 10, 15, 15, 20, 20, 30, 30, 50]
    assert [Chart().at(total) for total in edges] == values


def test_metal_yields_double_and_a_tenth_as_many_exotics_and_a_mishap_loses_stock():
    events = Fleets(["freighter"]).turn(Harvest("metal"), Harvest("water"), rolls=[35, 2])
    assert posted(events, "harvest") == {"metal": 16, "exotics": 1}
    assert posted(events, "mishap") == {"water": 5}


def test_income_stacks_and_roll_bonuses_do_not_and_each_is_itemised():
    scene = Fleets(["mining", "mining", "refinery", "freighter"])
    scene.do(REFEREE, powers.GrantBonus(1, Bonus("Belters", "harvest_metal", 5)))
    events = scene.turn(Harvest("metal"), Harvest("fuel"), rolls=[45, 45])
    metal, fuel = (each.check for each in of_type(events, ev.TaskRolled))
    assert (metal.modifiers, metal.total) == (
        (Modifier("Mining ship", 10), Modifier("Belters", 5)),
        60,
    )
    assert (fuel.modifiers, fuel.total) == ((Modifier("Refinery ship", 10),), 55)
    assert posted(events, "income") == {"metal": 20, "fuel": 10}
    scene.do(REFEREE, powers.GrantBonus(1, Bonus("Belters", "harvest_metal", 0)))
    assert scene.nation().bonuses == ()


def test_overflow_is_dropped_but_never_from_the_tanks():
    scene = Fleets([]).stock(water=13, fuel=3)
    events = scene.turn(Harvest("metal"), rolls=[80])
    assert posted(events, "overflow") == {"water": 2, "metal": 39}
    assert scene.nation().hold == Goods(water=10, fuel=2, metal=1, exotics=4)


def test_jettisoning_is_free():
    scene = Fleets([])
    scene.refuses(1, Orders(jettison=Goods(fuel=11)), "bad_task", "only 10 fuel")
    assert posted(scene.turn(jettison=Goods(fuel=4)), "jettison") == {"fuel": 4}


@pytest.mark.parametrize(("ships", "rations"), [(10, 1), (11, 2)])
def test_upkeep_is_for_each_started_ten_ships(ships, rations):
    events = Fleets(["corvette"] * (ships - 1)).turn()
    assert posted(events, "upkeep") == {"water": rations, "fuel": rations}


def test_with_no_fuel_there_is_no_scouting_or_raiding():
    scene = Fleets(["corvette"], []).stock(fuel=0)
    for task in (act.Scout(), act.Raid(2)):
        scene.refuses(1, Orders((task,)), "no_fuel", "You have no fuel to")
    scene.refuses(1, Orders((Harvest("fuel"), act.Scout())), "no_fuel", "Task 2")


def test_a_build_is_paid_in_instalments_from_income_and_needs_its_time():
    scene = Fleets(["shipyard", "mining"]).stock(exotics=10)
    scene.turn(Harvest("metal"), builds=(ship("destroyer", "laser"),), rolls=[50, 100])
    (build,) = scene.nation().builds
    assert (build.paid, build.cost, build.turns) == (Goods(0, 0, 110, 10), Goods(0, 0, 125, 10), 1)
    scene.turn()
    assert (len(scene.nation().ships), scene.nation().builds[0].turns) == (3, 2)
    scene.turn()
    assert (scene.nation().ships[4].label, scene.nation().builds) == ("Destroyer 4", ())


def test_a_paid_build_waits_for_its_time_and_its_craft_cost_metal_and_start_untrained():
    scene = Fleets(["shipyard", "freighter"]).stock(metal=150, exotics=20)
    events = scene.turn(builds=(ship("light_carrier", "fighter", "bomber"),), rolls=[50])
    assert posted(events, "building") == {"metal": 125 + 5 * 1 + 5 * 2, "exotics": 20}
    assert len(scene.nation().ships) == 3
    scene.turn()
    assert [wing.skill for wing in scene.nation().ships[4].wings] == ["untrained"] * 2
    scene.turn(act.Train(4, 2))
    assert [wing.skill for wing in scene.nation().ships[4].wings] == ["untrained", "trained"]
    scene.refuses(1, Orders((act.Train(4, 2),)), "bad_task", "only in battle")


def test_a_yard_turns_out_two_corvettes_or_one_frigate_a_turn():
    scene = Fleets(["shipyard", "freighter", "freighter"], build_takes_a_die=False)
    scene.stock(metal=300, exotics=30)
    scene.turn(builds=(*[ship("corvette")] * 2, *[ship("frigate")] * 2))
    assert (len(scene.nation().ships), len(scene.nation().builds)) == (6, 2)
    scene.turn()
    assert len(scene.nation().ships) == 7
    scene.turn(scrap=(1,))
    assert (len(scene.nation().ships), scene.nation().builds) == (7, ())


def test_building_needs_a_yard_and_a_hull_that_it_can_make():
    orders = Orders(builds=(ship("colony"), ship("dreadnought"), ship("frigate", "laser", "laser")))
    assert first_sentences(
        Fleets([], build_takes_a_die=False).faults(1, orders, "cannot_build")
    ) == [
        ("builds", "You have no Shipyard, and have hired none"),
        ("builds/0/hull", "Build 1: A Colony ship comes only from starting BP"),
        ("builds/1/hull", "Build 2: A Dreadnought comes only from starting BP"),
        ("builds/2/weapons", "Build 3: A Frigate has 1 weapon slot and its weapons need 2"),
    ]


def test_restocking_costs_one_metal_a_fighter_and_two_a_bomber():
    wings = (Wing("fighter", 4, "ace", 6), Wing("bomber", 0, "veteran", 3))
    scene = Fleets(["light_carrier"]).refit(2, wings=wings).stock(metal=4)
    assert posted(scene.turn(restock=(2,)), "craft") == {"metal": 3}
    assert scene.nation().ships[2].wings == (
        Wing("fighter", 5, "ace", 6),
        Wing("bomber", 1, "untrained"),
    )


def test_repair_mends_one_ship_at_two_metal_or_all_in_a_yard_at_one():
    scene = Fleets(["frigate"]).refit(1, hp=18).refit(2, hp=10).stock(metal=5)
    scene.refuses(1, Orders((act.Repair(),)), "bad_task", "Shipyard")
    assert posted(scene.turn(act.Repair(2)), "repair") == {"metal": 4}
    assert [each.hp for each in scene.nation().ships.values()] == [18, 12]
    scene = Fleets(["shipyard"]).refit(1, hp=18).refit(2, hp=17).stock(metal=5)
    scene.turn(act.Repair())
    assert ([each.hp for each in scene.nation().ships.values()], scene.nation().hold.metal) == (
        [20, 20],
        0,
    )


def test_research_is_out_of_fifty_and_a_science_ship_helps_and_prevents_setbacks():
    scene = Fleets([])
    scene.turn(Research("defense"), Research("defense"), rolls=[95, 2])
    assert scene.nation().projects["defense"].progress == 25
    scene = Fleets(["science"])
    scene.turn(Research("defense"), Research("defense"), rolls=[85, 1])
    assert scene.nation().projects["defense"].progress == 30
    scene.turn(Research("defense"), rolls=[70])
    assert (scene.nation().stats.defense, scene.nation().projects) == (7, {})
    scene.refuses(1, Orders((Research("warp"),)), "unknown_project", "offense, defense or mobility")


def test_a_referees_project_gives_its_reward():
    scene = Fleets([])
    scene.do(REFEREE, powers.SetProject(1, 10, Bonus("Better admin", "action_dice", 1)))
    scene.turn(Research("Better admin"), rolls=[40])
    assert action_dice(scene.nation()) == 3


def test_scouting_finds_nothing_a_resource_site_a_fleet_or_a_colony_site():
    scene = Fleets(["corvette"], [])
    scene.turn(act.Scout(), act.Scout(), rolls=[19, 20, 3])
    (rolled,) = of_type(scene.turn(Harvest("metal"), rolls=[50]), ev.TaskRolled)
    assert (rolled.check.total, scene.nation().deposits[0].harvests_left) == (65, 2)
    scene.turn(act.Scout(), act.Scout(), rolls=[60, 4, 1, 2, 3, 9, 80])
    (npc,), (site,) = scene.view(1).npcs, scene.view(1).books[0].sites
    assert ([each.label for each in npc.ships], site.value) == (["Destroyer 1"], 80)
    assert (scene.view(2).npcs, scene.view(2).books[0].sites) == ([], ())
    assert [each.tasks for each in of_type(scene.told(2), ev.OrdersAnnounced)] == [
        ("scout", "scout"),
        (),
    ]
    scene.refuses(2, Orders((act.Raid(npc.name),)), "no_warship")


@pytest.mark.parametrize(("face", "surprised"), [(79, False), (80, True)])
def test_a_raid_starts_a_battle_by_surprise_on_eighty(face, surprised):
    scene = Fleets(["corvette"], [])
    (declared,) = of_type(scene.turn(act.Raid(2), rolls=[face]), bev.BattleDeclared)
    assert (declared.attacker, declared.defender, declared.surprised) == (1, 2, surprised)
    assert scene.state.turn == 1


def test_only_unescorted_work_risks_pirates():
    assert Fleets(["corvette"], pirate_risk=100).turn(Harvest("fuel"), rolls=[50])
    assert Fleets([], pirate_risk=100).turn()
    assert not of_type(
        Fleets([], pirate_risk=10).turn(Harvest("fuel"), rolls=[50, 11]), bev.BattleQueued
    )
    events = Fleets([], pirate_risk=10).turn(Harvest("fuel"), rolls=[50, 10, 3, 3, 3, 9, 1])
    (declared,) = of_type(events, bev.BattleDeclared)
    assert (declared.attacker, declared.surprised) == ("Pirates 1-1", True)


def agree(scene, give, take):
    (offered,) = scene.do(1, act.OfferTrade(2, give, take))
    scene.do(2, act.AcceptTrade(1, offered.trade.number))
    scene.do(REFEREE, powers.ApproveTrade(1, 2))
    return scene


def test_a_trade_needs_both_consents_and_moves_goods_ships_and_technology():
    scene = Fleets(["corvette"], ["freighter"], refereed=False).set(technology={"offense": 1})
    give, take = Bundle(ships=(2,), technology=("offense",)), Bundle(Goods(water=3), ships=(2,))
    scene.do(1, act.OfferTrade(2, give, take))
    assert not of_type(scene.turn(), ev.Traded)
    scene.do(1, act.OfferTrade(2, give, take))
    scene.refuses(2, act.AcceptTrade(1, 1), "no_offer", "number 2")
    scene.do(2, act.AcceptTrade(1, 2))
    assert posted(scene.turn(), "trade") == {"water": 3}
    assert [scene.nation(seat).ships[3].hull.kind for seat in (1, 2)] == ["freighter", "corvette"]
    assert [scene.nation(seat).stats.offense for seat in (1, 2)] == [7, 7]


def test_a_trade_needs_colony_ships_and_something_real_each_way():
    scene = Fleets(["corvette"], ["corvette"])
    scene.do(REFEREE, powers.Hazard(2, 1, 20, "A comet."))
    give = Bundle(Goods(metal=1), technology=("mobility",), yard_turns=1)
    assert first_sentences(scene.faults(1, act.OfferTrade(2, give, Bundle()), "bad_trade")) == [
        ("give/technology", "Seat 1 has no Mobility research that seat 2 lacks"),
        ("give/yard_turns", "Seat 1 has no Shipyard to lend"),
        ("take", "Seat 2 has no Colony ship"),
        ("take", "Seat 2 gives nothing"),
        ("give/goods/metal", "You have 0 metal, not 1"),
    ]


def test_a_trade_that_cannot_be_delivered_fails_whole_and_a_referee_can_block_one():
    water, fuel = Bundle(Goods(water=9)), Bundle(Goods(fuel=1))
    scene = agree(Fleets([], []), fuel, water).stock(2, water=8)
    (failed,) = of_type(events := scene.turn(), ev.TradeChanged)
    assert (failed.reason, posted(events, "trade")) == ("Seat 2 cannot deliver.", {})
    agree(scene, fuel, fuel).do(REFEREE, powers.BlockTrade(1, 2, "Pointless."))
    assert not of_type(scene.turn(), ev.Traded)


def test_a_hired_yard_and_escort_serve_for_their_turns():
    scene = Fleets(["freighter"], ["shipyard", "corvette"], pirate_risk=100)
    agree(scene, Bundle(Goods(fuel=1)), Bundle(yard_turns=1, escort_turns=1))
    scene.turn(Harvest("fuel"), rolls=[50])
    assert [books.yards for books in scene.view(REFEREE).books] == [1, 0]
    assert not scene.view(1).books[0].escorted
    scene.stock(metal=50, exotics=5).turn(builds=(ship("corvette"),), rolls=[50])
    assert [books.yards for books in scene.view(REFEREE).books] == [0, 1]
    assert len(scene.nation().ships) == 3


def test_an_inactive_nation_is_held_back_frozen_and_not_waited_for_from_the_next_turn():
    scene = Fleets(["corvette"], ["mining"])
    scene.do(2, Orders(then_inactive=True))
    scene.do(1, Pass())
    frozen = scene.nation(2).hold
    assert failures(scene.turn(act.Raid(2), then_inactive=True)) == ["held_back"]
    assert (scene.nation(2).hold, scene.state.turn, scene.view(1).awaiting) == (frozen, 3, (1, 2))
    scene.do(2, Pass())
    assert (scene.nation(2).hold.metal, scene.state.turn) == (20, 4)


def test_an_inactive_nation_claims_last():
    scene = Fleets([], ["battleship"], round_limit=1)
    scene.do(REFEREE, powers.SetActive(2, active=False))
    scene.turn()
    assert [colony.seat for colony in scene.state.colonies] == [1, 2]


def test_a_lent_yard_and_a_last_colony_ship_are_not_for_sale_and_a_lease_ends_with_its_hirer():
    fuel = Bundle(Goods(fuel=1))
    scene = agree(Fleets(["shipyard"], [], []), Bundle(yard_turns=9), fuel)
    scene.turn()
    scene.refuses(1, act.OfferTrade(3, Bundle(ships=(2,)), fuel), "bad_trade", "is lent")
    scene.refuses(1, act.OfferTrade(3, Bundle(ships=(1,)), fuel), "bad_trade", "last Colony ship")
    scene.do(2, Resign())
    assert scene.view(1).books[0].yards == 1


def test_tasks_are_checked_against_what_is_left_after_jettisoning():
    Fleets([]).refuses(1, Orders((act.Scout(),), jettison=Goods(fuel=10)), "no_fuel")


def test_colonies_are_claimed_by_fleet_bp_and_the_first_claimant_wins():
    scene = Fleets(
        ["corvette"], ["battleship"], ["carrier"], ["frigate"], round_limit=1, site_points=0
    )
    scene.do(REFEREE, powers.Hazard(2, 1, 20, "A comet."))
    scene.do(REFEREE, powers.AddSite("Eden", 90, seat=1))
    scene.turn()
    claims = [(line.owner, line.name) for line in GAME.ledger(scene.view("spectator")).planets]
    assert claims == [(3, "Landfall 1"), (4, "Landfall 2"), (1, "Eden")]
    assert scene.state.outcome.winners == (3,)


def test_equal_fleets_draw_lots():
    scene = Fleets([], [], round_limit=1)
    scene.turn(rolls=[2])
    assert scene.state.outcome.winners == (2,)


def test_the_last_nation_can_play_on_and_with_none_the_game_ends():
    scene = Fleets([], [], last_nation_wins=False)
    scene.do(2, Resign())
    assert scene.state.outcome is None
    scene.do(REFEREE, powers.Hazard(1, 1, 20, "A comet."))
    assert scene.state.outcome.ending == "extinction"


def test_only_its_owner_sees_a_hold_and_only_the_referee_rules():
    scene = Fleets([], [])
    assert [line.owner for line in GAME.ledger(scene.view(2)).holdings] == [2]
    assert GAME.ledger(scene.view("spectator")).holdings == ()
    scene.refuses(1, powers.AdjustStock(1, "metal", 5, "Mine."), "wrong_role")
    scene.refuses(REFEREE, powers.AdjustStock(1, "fuel", -11, "A leak."), "bad_ruling", "only 10")

"""The corrected rules, and a club's own numbers, hulls, weapons and technologies."""

from random import Random

import pytest
from msgspec.structs import replace

from domain.campaign.ruleset.play import GameEnded, Pass, Resign
from domain.campaign.types import REFEREE
from domain.games.builder import actions as act
from domain.games.builder import battle_events as bev
from domain.games.builder import events as ev
from domain.games.builder import powers
from domain.games.builder.actions import Bundle, Fire, Harvest, Orders, Research, Retreat
from domain.games.builder.definitions import CustomHull, CustomWeapon, Technology
from domain.games.builder.parts import Design, Goods, Target
from domain.games.builder.rules import RULES
from domain.games.builder.settings import Chart, Settings, check_settings
from domain.games.builder.state import Site, Wing
from projections.games.builder import GAME
from projections.narrative.phrases import Names
from tests.games.builder.fleets import Fleets, hull_lost, ship
from tests.support.scene import of_type, refused

FRIGATE = ship("frigate", "railgun")
MONITOR = CustomHull("Monitor", bp=7, hp=40, weapon_slots=3, metal=60, needs="Keels")
LANCE = CustomWeapon("Lance", "railgun", die=20, dc=25, dice=2, slots=2)
CLUB = {"hulls": (MONITOR,), "weapons": (LANCE,), "technologies": (Technology("Keels", 10),)}


def time_out(scene, seat):
    return scene.run(lambda dice: RULES.time_out(scene.state, seat, dice))


def test_a_nation_that_times_out_is_inactive_and_a_raid_finds_nothing_to_fight():
    scene = Fleets(["battleship"], [FRIGATE])
    time_out(scene, 2)
    events = scene.turn(act.Raid(2))
    assert [each.cause for each in of_type(events, ev.TaskFailed)] == ["held_back"]
    assert (scene.nation(2).active, len(scene.nation(2).ships)) == (False, 2)


def test_timing_out_when_asked_for_forces_holds_them_all_back():
    scene = Fleets(["battleship"], [FRIGATE]).stock(2, metal=4)
    scene.turn(act.Raid(2), rolls=[50])
    time_out(scene, 2)
    assert (scene.state.battles, len(scene.nation(2).ships)) == ({}, 2)
    assert scene.nation(2).hold.metal == 4


def test_timing_out_is_no_escape_from_a_battle_that_has_begun():
    scene = Fleets(["freighter"], [FRIGATE]).fight()
    time_out(scene, 1)
    assert scene.nation().active


def test_a_build_takes_an_action_die():
    orders = Orders((Harvest("metal"), Harvest("fuel")), builds=(FRIGATE,))
    Fleets(["shipyard"]).refuses(1, orders, "too_many_dice", "take 3 action dice, and you have 2")


@pytest.mark.parametrize(("roll", "turns"), [(2, 4), (19, 4), (20, 3), (79, 3), (80, 2)])
def test_its_roll_slows_or_hastens_it(roll, turns):
    scene = Fleets(["shipyard"])
    scene.turn(builds=(ship("light_cruiser"),), rolls=[roll])
    assert scene.nation().builds[0].turns_needed == turns


@pytest.mark.parametrize("task", [act.Scout(), act.Raid(2)])
@pytest.mark.parametrize(("roll", "hp"), [(1, 10), (2, 15)])
def test_a_raid_or_a_scouting_that_rolls_1_damages_a_ship(task, roll, hp):
    scene = Fleets([FRIGATE], [FRIGATE])
    scene.turn(task, rolls=[roll])
    assert (scene.nation().ships[2].hp, scene.state.battles) == (hp, {})


def test_other_work_that_rolls_1_loses_a_fifth_of_the_stores():
    scene = Fleets(["freighter"]).stock(metal=51)
    scene.turn(Research("offense"), rolls=[1])
    assert scene.nation().hold == Goods(water=7, fuel=7, metal=40)


GIFT = act.OfferTrade(2, Bundle(ships=(2,)), Bundle(Goods(water=1)))


def test_with_no_referee_a_fleet_cannot_be_sold_for_one_water():
    Fleets(["battleship"], [], refereed=False).refuses(1, GIFT, "one_sided", "540 for 2")


def test_with_a_referee_a_trade_on_the_last_turn_needs_approval():
    for is_approved, winner in ((False, 1), (True, 2)):
        scene = Fleets(["battleship"], [], round_limit=1)
        scene.do(1, GIFT)
        scene.do(2, act.AcceptTrade(1, 1))
        if is_approved:
            scene.do(REFEREE, powers.ApproveTrade(1, 2))
        scene.turn()
        assert scene.state.outcome.winners == (winner,)


def test_a_trade_that_the_referee_leaves_alone_is_done_a_turn_later():
    scene = Fleets(["battleship"], [])
    scene.do(1, GIFT)
    scene.do(2, act.AcceptTrade(1, 1))
    assert [len(of_type(scene.turn(), ev.Traded)) for _ in range(2)] == [0, 1]


@pytest.mark.parametrize(("left", "skill"), [(1, "untrained"), (2, "untrained"), (3, "ace")])
def test_replacement_craft_are_not_aces(left, skill):
    scene = Fleets(["carrier"]).refit(2, wings=(Wing("fighter", left, "ace", 5),)).stock(metal=4)
    scene.turn(restock=(2,))
    (wing,) = scene.nation().ships[2].wings
    assert (wing.craft, wing.skill) == (5, skill)


def test_the_last_nation_of_several_wins_and_a_lone_one_plays_on():
    scene = Fleets([], [])
    scene.do(2, Resign())
    assert scene.state.outcome == GameEnded("last_nation", (1,))
    alone = Fleets([])
    alone.turn()
    assert alone.state.outcome is None


def test_fighters_oppose_the_retreat_of_a_ship_with_no_mobility():
    scene = Fleets([ship("light_carrier", "fighter")], ["destroyer"]).stats(2, 6, 6, 0, 10)
    scene.refit(2, seat=2, hull=replace(scene.nation(2).ships[2].hull, mobility=0)).fight()
    scene.order(1, sorties=(act.Sortie(2, 1, Target(2)),), rolls=[2] * 5)
    (tried,) = of_type(scene.order(2, Retreat(), rolls=[100, 1]), bev.Manoeuvred)
    assert (tried.check.total, tried.against.total, tried.succeeded) == (100, 151, False)


@pytest.mark.parametrize(
    ("reading", "needed", "lost"), [("against_the_roll", 66, 10), ("against_damage", 60, 4)]
)
def test_mobility_counts_against_a_railguns_roll_or_its_damage(reading, needed, lost):
    scene = Fleets([FRIGATE], ["heavy_cruiser"], mobility=reading).fight()
    events = scene.order(1, Fire(None, (Target(2),)), rolls=[99, 10])
    assert (of_type(events, bev.ShotFired)[0].check.needed, hull_lost(events)) == (needed, [lost])


def test_the_chart_and_the_yields_are_settings():
    scene = Fleets(["freighter"], chart=Chart(sound=7), metal_yield=3, metal_an_exotic=4)
    scene.turn(Harvest("metal"), rolls=[50])
    assert (scene.nation().hold.metal, scene.nation().hold.exotics) == (21, 5)


def test_a_clubs_hull_needs_its_technology_and_fights_with_a_clubs_weapon():
    design = Design("heavy_cruiser", model="Monitor", custom_weapons=("Lance",), name="Spite")
    scene = Fleets(["shipyard", "freighter"], ["heavy_cruiser"], **CLUB).stock(metal=60)
    scene.refuses(1, Orders(builds=(design,)), "needs_technology", "Keels")
    scene.turn(Research("Keels"), rolls=[50])
    scene.turn(builds=(design,), rolls=[50])
    built = scene.nation().ships[4]
    assert (built.label, built.hp, scene.nation().fleet_bp) == ("Monitor 4 “Spite”", 40, 25)
    events = scene.fight().order(1, Fire((4,), (Target(2),)), rolls=[31, 20, 19])
    assert (of_type(events, bev.ShotFired)[0].check.needed, hull_lost(events)) == (31, [39])


def test_a_clubs_weapon_takes_its_slots():
    design = Design("frigate", custom_weapons=("Lance",))
    Fleets(["shipyard"], **CLUB).refuses(1, Orders(builds=(design,)), "cannot_build", "needs 2")


def test_the_rules_and_the_options_follow_the_clubs_content():
    tables = {each.id: each.rows for each in GAME.rulebook.written_for(Settings(**CLUB)).tables}
    assert ["Monitor", "60", "0", "1", "7", "Keels"] in tables["building-costs"]
    assert tables["weapons"][-1][:4] == ["Lance (a railgun)", "2", "25 + Mobility", "2d20"]
    seen = Fleets(["shipyard"], **CLUB).view(1)
    assert {"build:model:Monitor", "research:Keels"} <= {o.id for o in GAME.offers(seen, str)}


def test_every_clash_in_a_clubs_content_is_refused_at_once():
    frigate = replace(MONITOR, name="Frigate", needs=None)
    with refused("bad_settings") as caught:
        check_settings(Settings(hulls=(MONITOR, frigate, MONITOR)), refereed=False)
    assert sorted(each.at.removeprefix("settings/hulls/") for each in caught.value.faults) == [
        "0/needs",
        "1/like",
        "2/name",
        "2/needs",
    ]


def test_a_stored_campaign_keeps_its_readings():
    stored = RULES.settings_in({"ruleset": "builder", "starting_bp": 20})
    assert (stored.build_takes_a_die, stored.trade_ratio, stored.raid_from) == (False, None, 1)
    scene = Fleets([], [], last_nation_wins=stored.last_nation_wins)
    scene.do(2, Resign())
    scene.do(1, Pass())
    assert (scene.state.outcome, scene.state.turn) == (None, 2)


def test_research_buys_no_fleet_on_the_last_turn():
    offer = act.OfferTrade(2, Bundle(technology=("offense",)), Bundle(ships=(2,)))
    early, late = (
        Fleets([], [FRIGATE], refereed=False, round_limit=n, research_points=0) for n in (30, 1)
    )
    assert early.set(technology={"offense": 1}).do(1, offer)
    late.set(technology={"offense": 1}).refuses(1, offer, "one_sided", "90 for 8")


def test_research_is_never_sold_for_much_less_than_it_scores():
    offer = act.OfferTrade(2, Bundle(technology=("offense",)), Bundle(Goods(water=5)))
    late = Fleets([], [], refereed=False, round_limit=1).set(technology={"offense": 1})
    late.refuses(1, offer, "one_sided", "90 for 10")


def test_no_nation_is_raided_during_the_truce():
    scene = Fleets([FRIGATE], [], truce_turns=2)
    for _ in range(2):
        scene.refuses(1, act.Orders((act.Raid(2),)), "raid_too_soon", "Wait for turn 3")
        scene.turn()
    assert scene.turn(act.Raid(2), rolls=[50])


def test_a_raider_rests_even_if_it_found_nobody_and_raids_one_nation_at_a_time():
    scene = Fleets([FRIGATE], [], [], raid_rest=2)
    scene.refuses(1, act.Orders((act.Raid(2), act.Raid(3))), "raid_too_soon", "only one nation")
    scene.turn(act.Raid(2), rolls=[10])
    assert scene.view(1).books[0].raids_from == 4
    for _ in range(2):
        scene.refuses(1, act.Orders((act.Raid(3),)), "raid_too_soon", "you wait 2 turns")
        scene.turn()
    assert scene.turn(act.Raid(3), rolls=[10])


@pytest.mark.parametrize(
    ("frigates", "guard_bp", "surprised"), [(2, 9, True), (3, 9, False), (3, None, True)]
)
def test_enough_warships_are_never_surprised_by_a_raid(frigates, guard_bp, surprised):
    scene = Fleets([FRIGATE], [FRIGATE] * frigates + ["mining"], guard_bp=guard_bp)
    told = GAME.describe(scene.view(1), Orders((act.Raid(2),)), Names({})).effect
    assert ("by surprise" in told, "cannot be surprised" in told) == (surprised, not surprised)
    scene.turn(act.Raid(2), rolls=[100])
    assert scene.state.battle_of(2).surprised == surprised


def test_research_and_a_site_count_towards_the_claims_and_the_site_is_secret_until_then():
    scene = Fleets([], [FRIGATE] * 3, round_limit=1).set(technology={"offense": 1, "defense": 1})
    scene.set(sites=(Site("Eden", 90), Site("Elysium", 95)))
    assert [each.score for each in scene.view(2).nations] == [8 + 2 * 3, 8 + 9]
    scene.turn()
    assert [(each.seat, each.points) for each in scene.state.colonies] == [(1, 8 + 6 + 5), (2, 17)]
    assert "wins with a score of 19 and a fleet of 8 BP" in GAME.ending(scene.view(2), Names({}))


def test_the_referee_is_offered_the_ranking_by_score_with_secret_sites_counted():
    scene = Fleets([], [FRIGATE]).set(sites=(Site("Eden", 90),))
    scene.do(REFEREE, powers.BeginEndgame(0))
    scene.turn()
    offered = [each.action for each in GAME.offers(scene.view(REFEREE), Names({}))]
    assert [each.order for each in offered if isinstance(each, powers.RankClaims)] == [(1, 2)]


@pytest.mark.parametrize(("metal", "repairs"), [(1, False), (2, True)])
def test_a_hint_repairs_only_with_the_metal_for_a_hull_point(metal, repairs):
    scene = Fleets([FRIGATE], []).refit(2, hp=1).stock(metal=metal)
    orders = GAME.bot(scene.view(1), "normal", Random(1)).action
    assert any(isinstance(task, act.Repair) for task in orders.tasks) == repairs

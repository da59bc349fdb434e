import pytest

from domain.campaign.ruleset.play import Pass, Resign
from domain.campaign.types import REFEREE
from domain.games.builder import actions as act
from domain.games.builder import battle_events as bev
from domain.games.builder import powers
from domain.games.builder.actions import Command, DeclareForces, Fire, Flank, Retreat, Sortie
from domain.games.builder.parts import Bonus, Goods, Stats, Target
from domain.games.builder.state import Modifier, Wing
from infra.history import snapshots
from projections.games.builder import GAME
from projections.simulation.sandbox import Sandbox
from tests.games.builder.fleets import Fleets, hull_lost, ship
from tests.support.scene import of_type

SHIP, WING = Target(2), Target(2, 1)
"""A destroyer has Defense 5 and Mobility 7."""


def duel(ours, theirs="destroyer", **more):
    return Fleets([ours], [theirs]).fight(**more)


def test_forces_are_declared_in_secret_and_the_defender_goes_first():
    scene = Fleets(["corvette", "frigate"], ["corvette"], [])
    scene.do(REFEREE, powers.DeclareBattle(2, 1))
    scene.refuses(2, DeclareForces((1,)), "no_warship", "As the attacker")
    scene.do(1, DeclareForces((3,), in_formation=True))
    assert scene.told(2) == []
    assert scene.view(2).battles[0].sides[1].declared is None
    scene.do(2, Pass())
    assert [(unit.ship.id, unit.in_formation) for unit in scene.side(1).units] == [(3, True)]
    assert scene.view(1).battles[0].awaiting == (1,)
    assert (scene.told(3), scene.view(3).battles) == ([], [])
    scene.refuses(2, Command(), "no_battle")


@pytest.mark.parametrize("refereed", [True, False])
def test_without_a_referee_a_defender_commits_a_warship(refereed):
    scene = Fleets(["corvette"], ["corvette"], refereed=refereed).stock(2, metal=5, exotics=2)
    scene.turn(act.Raid(2), rolls=[50])
    scene.do(1, Pass())
    if not refereed:
        scene.refuses(2, DeclareForces(()), "no_warship", "As the defender")
        return
    (ended,) = of_type(scene.do(2, DeclareForces(())), bev.BattleEnded)
    assert (ended.held_by, scene.nation().hold.metal, scene.nation(2).hold.exotics) == (
        "attacker",
        2,
        1,
    )


def test_surprise_puts_the_attacker_first_and_forbids_holding_back_or_forming_up():
    scene = Fleets(["corvette"], ["corvette"])
    scene.do(REFEREE, powers.DeclareBattle(2, 1, surprised=True))
    scene.refuses(1, DeclareForces((2,)), "no_battle", "surprised")
    scene.do(2, Pass())
    assert [(unit.ship.id, unit.in_formation) for unit in scene.side(1).units] == [
        (1, False),
        (2, False),
    ]
    assert scene.view(1).battles[0].awaiting == (2,)


@pytest.mark.parametrize(
    ("weapon", "needed"), [("laser", 40), ("missile", 47), ("railgun", 67), ("heavy_railgun", 67)]
)
def test_the_targets_mobility_is_added_to_railgun_and_missile_dcs(weapon, needed):
    (shot,) = of_type(
        duel(ship("heavy_cruiser", weapon)).order(1, Fire(), rolls=[needed - 1]), bev.ShotFired
    )
    assert (shot.check.needed, shot.check.passed) == (needed, False)


@pytest.mark.parametrize(
    ("defence", "lost"), [("shield", 8), ("kinetic_armor", 6), ("energy_armor", 8)]
)
def test_a_railgun_with_offense_six_rolls_seven_against_defense_five(defence, lost):
    scene = duel(ship("destroyer", "railgun"), ship("destroyer", defence))
    assert hull_lost(scene.order(1, Fire(), rolls=[67, 7])) == [lost]


def test_a_shield_absorbs_a_laser_before_defense_and_refills_after_the_battle():
    scene = Fleets([ship("destroyer", "laser")], [ship("destroyer", "shield")]).stats(2, 6, 6, 6, 3)
    (hit,) = of_type(scene.fight().order(1, Fire(), rolls=[40, 4]), bev.Damaged)
    assert [item.amount for item in hit.items] == [4, 6, -3, -5]
    assert (scene.unit(2).shield, scene.unit(2).ship.hp) == (0, 18)
    scene.order(2, Retreat(), rolls=[100, 1])
    assert (scene.fight().unit(2).shield, scene.unit(2).ship.hp) == (3, 18)


def test_each_shield_array_is_a_pool_and_damage_is_never_negative():
    scene = duel(ship("corvette", "laser"), ship("battleship", "shield", "shield"))
    assert hull_lost(scene.order(1, Fire(), rolls=[40, 6])) == [0]
    assert scene.unit(2).shield == 20 - 11


def test_a_heavy_weapon_rolls_two_dice_adds_offense_once_and_rests_a_turn():
    scene = duel(ship("heavy_cruiser", "heavy_laser"))
    assert hull_lost(scene.order(1, Fire(), rolls=[40, 3, 4])) == [8]
    scene.order(2)
    assert not of_type(scene.order(1, Fire()), bev.ShotFired)
    scene.order(2)
    assert of_type(scene.order(1, Fire(), rolls=[1]), bev.ShotFired)


def test_each_weapon_can_take_its_own_target_and_one_order_serves_a_fleet():
    gunship = ship("destroyer", "laser", "laser")
    scene = Fleets([gunship, gunship, "corvette"], ["destroyer", "destroyer"]).fight()
    events = scene.order(1, Fire(None, (SHIP, Target(3))), act.FormUp((4,)), rolls=[1, 1, 1, 1, 40])
    assert [(e.ship, e.target.ship) for e in of_type(events, bev.ShotFired)] == [
        (2, 2),
        (2, 3),
        (3, 2),
        (3, 3),
    ]
    assert scene.unit(1, 4).in_formation
    scene.refuses(2, Command((Fire((2,)), Retreat((2,)))), "ordered_twice", "Order 2")
    scene.refuses(2, Command((Fire(None, (Target(1),)),)), "bad_shot", "no ship 1")


@pytest.mark.parametrize(("second", "damage"), [([46], []), ([47, 5], [4])])
def test_a_missile_rolls_again_on_the_firers_next_turn(second, damage):
    scene = duel(ship("destroyer", "missile"), ship("destroyer", "explosive_armor"))
    assert hull_lost(scene.order(1, Fire(), rolls=[47])) == []
    scene.order(2)
    assert hull_lost(scene.order(1, rolls=second)) == damage
    assert scene.side(1).missiles == ()


def test_a_missile_lands_though_its_firer_is_gone():
    scene = duel(ship("corvette", "missile"), ship("destroyer", "laser"))
    scene.order(1, Fire(), rolls=[99])
    events = scene.order(2, Fire(), rolls=[99, 6, 99, 10])
    assert hull_lost(events) == [5, 10]
    assert (list(scene.nation().ships), scene.nation(2).ships[2].hp) == ([1], 10)


@pytest.mark.parametrize(("face", "landed"), [(59, 2), (60, 1)])
def test_an_anti_missile_system_rolls_once_a_round_after_the_attacks(face, landed):
    scene = duel(ship("destroyer", "missile", "missile"), ship("destroyer", "anti_missile"))
    scene.order(1, Fire(), rolls=[99, 99])
    scene.order(2)
    assert hull_lost(scene.order(1, rolls=[99, 99, face, *[1] * landed])) == [2] * landed


@pytest.mark.parametrize("in_formation", [True, False])
def test_a_formation_shares_anti_missile_cover(in_formation):
    scene = Fleets([ship("corvette", "missile")], ["corvette", ship("frigate", "anti_missile")])
    scene.fight(in_formation).order(1, Fire(None, (SHIP,)), rolls=[99])
    scene.order(2)
    events = scene.order(1, rolls=[99, 60 if in_formation else 1])
    assert hull_lost(events) == ([] if in_formation else [3])


def test_forming_up_has_a_dc_of_forty():
    scene = duel("destroyer")
    scene.order(1, act.FormUp(), rolls=[39])
    scene.order(2, act.FormUp(), rolls=[40])
    assert (scene.unit(1).in_formation, scene.unit(2).in_formation) == (False, True)


def test_ecm_screens_its_side_once_or_jams_a_missile_or_breaks_an_enemys():
    scene = duel(ship("heavy_cruiser", "missile", "ecm"), ship("heavy_cruiser", "ecm", "ecm"))

    def penalties(**more):
        events = scene.order(1, Fire(), rolls=[99] * (1 + len(scene.side(1).missiles)), **more)
        return of_type(events, bev.ShotFired)[0].check.modifiers, of_type(events, bev.Intercepted)

    assert penalties() == ((Modifier("Enemy ECM", -10),), [])
    scene.order(2, ecm=("screen", "jam"))
    modifiers, (jammed,) = penalties(ecm=("break",))
    assert (modifiers, jammed.stopped, jammed.check) == ((), True, None)
    scene.refuses(2, Command(ecm=("jam",)), "unknown_ship", "2 ECM systems")
    scene.order(2, ecm=("screen", "screen"))
    events = scene.order(1, Fire(), ecm=("screen",), rolls=[1, 1])
    assert of_type(events, bev.ShotFired)[0].check.total == -9


def test_a_referees_bonus_to_hit_is_itemised():
    scene = Fleets([ship("corvette", "laser")], ["destroyer"])
    scene.do(REFEREE, powers.GrantBonus(1, Bonus("Drill", "to_hit", 5)))
    (shot,) = of_type(scene.fight().order(1, Fire(), rolls=[35, 1]), bev.ShotFired)
    assert (shot.check.modifiers, shot.check.passed) == ((Modifier("Drill", 5),), True)


@pytest.mark.parametrize(("face", "damage"), [(50, [2, 2]), (51, [8, 8])])
def test_a_flank_doubles_offense_for_the_next_attack_and_a_tie_fails(face, damage):
    scene = duel(ship("destroyer", "laser", "laser"))
    (tried,) = of_type(scene.order(1, Flank(SHIP), rolls=[face, 50]), bev.Manoeuvred)
    assert (tried.check.total, tried.against.total) == (face + 70, 120)
    scene.order(2)
    assert hull_lost(scene.order(1, Fire(), rolls=[99, 99, 1, 1])) == damage
    scene.order(2)
    assert hull_lost(scene.order(1, Fire(), rolls=[99, 1, 1])) == [2]


def test_a_formation_is_flanked_whole_and_a_wing_not_at_all():
    scene = Fleets(["corvette"], [ship("carrier", "fighter"), "frigate"]).fight(in_formation=True)
    scene.refuses(1, Command((Flank(WING),)), "cannot_flank")
    scene.order(1, Flank(SHIP), rolls=[50, 50])
    assert (scene.unit(1).flanking, scene.unit(1).in_formation) == ((2, 3), False)


def test_a_retreat_is_opposed_only_by_a_ship_that_targeted_it_and_needs_fuel():
    scene = Fleets([ship("destroyer", "laser")], ["destroyer", "destroyer"]).fight()
    scene.order(1, Fire(None, (SHIP,)), rolls=[1])
    events = scene.order(2, Retreat(), rolls=[50, 50])
    assert [(e.ship, e.succeeded) for e in of_type(events, bev.Manoeuvred)] == [
        (2, False),
        (3, True),
    ]
    scene.stock(fuel=0).refuses(1, Command((Retreat(),)), "no_fuel")


def test_fighters_and_bombers_attack_one_by_one_with_their_skill():
    wings = (Wing("fighter", 2, "untrained"), Wing("bomber", 2, "ace"))
    scene = Fleets(["carrier"], [ship("frigate", "explosive_armor")]).stats(2, 6, 3, 6, 1)
    scene.refit(2, wings=wings).fight()
    assert hull_lost(scene.order(1, rolls=[49, 50, 24, 25, 3])) == [3 - 1, 3 + 4 - 1 - 2]


def test_a_bomber_cannot_catch_a_faster_ship_and_a_wing_can_stay_aboard():
    scene = duel(ship("carrier", "bomber"), "corvette")
    scene.refuses(1, Command(sorties=(Sortie(2, 1, SHIP),)), "bad_shot", "at 12")
    assert not of_type(scene.order(1, sorties=(Sortie(2, 1, None),)), bev.WingAttacked)


@pytest.mark.parametrize(("offense", "wing"), [(7, (2, 2)), (13, (1, 0))])
def test_an_anti_missile_system_hurts_the_craft_that_it_stops(offense, wing):
    scene = Fleets(["carrier"], [ship("destroyer", "anti_missile")]).stats(2, offense, 6, 6, 1)
    scene.refit(2, wings=(Wing("bomber", 2, "trained"),)).fight().order(1, rolls=[50, 1, 60])
    (left,) = scene.unit(1).ship.wings
    assert (left.craft, left.damage) == wing


def test_a_dogfight_adds_five_times_mobility_and_the_loser_loses_a_craft():
    scene = Fleets(["carrier"], [ship("carrier", "bomber")])
    scene.refit(2, wings=(Wing("fighter", 3, "trained"),)).fight()
    events = scene.order(1, sorties=(Sortie(2, 1, WING),), rolls=[50, 74, 50, 75, 50, 76])
    first = of_type(events, bev.Dogfight)[0]
    assert (first.check.modifiers[0].amount, first.against.modifiers[0].amount) == (75, 50)
    assert [scene.unit(seat).ship.wings[0].craft for seat in (1, 2)] == [2, 4]


def test_craft_land_on_another_carrier_if_it_has_room_and_are_otherwise_lost():
    doomed, spare = ship("light_carrier", "fighter", "bomber"), ship("light_carrier", "bomber")
    scene = Fleets([ship("destroyer", "laser")], [doomed, spare]).refit(2, seat=2, hp=1).fight()
    scene.order(1, Fire(None, (SHIP,)), rolls=[99, 6])
    assert [wing.kind for _, wing in scene.side(2).flying()] == ["bomber", "fighter"]


@pytest.mark.parametrize(
    ("before", "after"), [(0, "trained"), (1, "veteran"), (3, "veteran"), (4, "ace")]
)
def test_pilots_are_veterans_after_two_battles_with_a_loss_and_aces_after_five(before, after):
    wings = (Wing("bomber", 1, "trained", before),)
    scene = Fleets(["carrier"], ["destroyer"]).refit(2, wings=wings)
    scene.fight().order(1, Retreat())
    assert scene.nation().ships[2].wings == wings
    scene.fight().order(1, rolls=[99, 3])
    scene.order(2, Retreat(), rolls=[99, 2])
    assert scene.nation().ships[2].wings[0].skill == after


def test_the_referee_can_hold_back_an_absent_defender():
    scene = Fleets(["corvette"], ["corvette"]).stock(2, metal=4)
    scene.turn(act.Raid(2), rolls=[50])
    scene.do(REFEREE, powers.SetActive(2, active=False))
    assert (scene.state.turn, scene.nation(2).hold.metal) == (2, 4)


def test_a_stray_pass_in_battle_does_not_wipe_sealed_orders():
    scene = Fleets(["corvette"], ["corvette"])
    scene.do(2, act.Orders((act.Scout(),)))
    scene.fight().refuses(2, Pass(), "not_your_turn")


def test_the_largest_figures_that_a_referee_can_give_survive_the_log():
    table = Sandbox(GAME, seats=1, seed=1, settings={}, refereed=True)
    table.act(1, Pass())
    giant = Stats(*[100_000] * 4), (ship("dreadnought"),)
    table.act("organiser", powers.CreateNpc("Giant", *giant))
    table.act("organiser", powers.AdjustStock(1, "water", 100_000, "A sea."))
    table.act("organiser", powers.DeclareBattle("Giant", 1, surprised=True))
    assert snapshots.restore(GAME, snapshots.take(table.records[-1]))


def test_a_battle_ends_after_ten_rounds_with_no_loss():
    scene = duel(ship("destroyer", "laser"))
    scene.order(1, Fire(), rolls=[99, 1])
    scene.order(2)
    for _ in range(10):
        scene.order(1)
        events = scene.order(2)
    assert [ended.held_by for ended in of_type(events, bev.BattleEnded)] == [None]


def npc(scene, **more):
    raider = (ship("corvette", "laser"),)
    scene.do(REFEREE, powers.CreateNpc("Hermits", Stats(6, 6, 6, 1), raider, Goods(fuel=3), **more))


def test_the_bot_runs_an_npc_fleet_which_is_secret_until_met_and_leaves_its_loot():
    scene = Fleets([ship("destroyer", "laser")], [])
    npc(scene)
    assert scene.told(1) == []
    scene.do(REFEREE, powers.DeclareBattle(1, "Hermits"))
    assert hull_lost(scene.do(1, Pass(), rolls=[99, 6])) == [6]
    assert (len(scene.view(1).npcs), scene.view(2).npcs) == (1, [])
    scene.do(1, Pass(), rolls=[99, 6])
    assert (scene.nation().hold.fuel, scene.state.npcs, scene.nation().contacts) == (13, {}, ())


def test_the_referee_can_command_an_npc_fleet():
    scene = Fleets(["destroyer"])
    npc(scene, referee_commands=True)
    scene.do(REFEREE, powers.DeclareBattle("Hermits", 1, surprised=True))
    scene.refuses(1, Command(fleet="Hermits"), "wrong_role")
    events = scene.do(REFEREE, Command((Fire(None, (Target(1),)),), fleet="Hermits"), rolls=[99, 1])
    assert hull_lost(events) == [3]


def test_a_second_battle_waits_unseen_for_the_first_and_the_turn_waits_for_both():
    scene = Fleets(["corvette"], ["corvette"], ["corvette"]).fight()
    scene.do(REFEREE, powers.DeclareBattle(3, 1))
    for seat in (1, 2, 3):
        scene.do(seat, act.Orders())
    assert (scene.view(3).battles, scene.view(3).awaiting, scene.state.turn) == ([], (), 1)
    scene.do(2, Resign())
    assert scene.view(3).awaiting == (1, 3)

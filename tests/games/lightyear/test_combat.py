import pytest

from domain.campaign.ruleset.play import GameEnded
from domain.games.lightyear.actions import Attack, Bombard, RegenerateShields, Upgrade
from domain.games.lightyear.events import PlanetBombarded, ShipAttacked
from domain.games.lightyear.state import Goods, Levels
from domain.games.lightyear.tables import ratings
from tests.games.lightyear.boards import Board, at
from tests.support.scene import of_type

SIEGE = """
    A . . . C
     . . . .
    . . . B .
     . . O .
    . . . . .
"""
RIVAL_HOME, COLONY = 3, 4


@pytest.mark.parametrize(
    ("kind", "limits"),
    [("light_fighter", [1, 1, 2]), ("heavy_fighter", [1, 2, 3]), ("assault_ship", [2, 4, 6])],
)
def test_the_damage_limit_follows_weapon_and_weight(kind, limits):
    assert [ratings(kind, Levels(weapon=level)).damage for level in (1, 2, 3)] == limits


@pytest.mark.parametrize(("roll", "damage"), [(5, 5), (17, 12)])
def test_damage_is_the_lower_of_the_roll_and_the_limit(roll, damage):
    scene = Board().put(1, "assault_ship", at(2, 2), weapon=6).put(2, "hauler", at(2, 3), hull=20)
    events = scene.do(1, Attack("PA1", 2, "H1"), rolls=[roll])
    assert of_type(events, ShipAttacked)[0].damage == damage
    assert scene.ship("H1", 2).hull == 20 - damage


def test_damage_5_on_3_charges_costs_the_charges_and_2_hull():
    scene = Board().put(1, "heavy_fighter", at(2, 2), weapon=5)
    scene.put(2, "light_fighter", at(2, 3), shields=3, shield_capacity=3)
    scene.do(1, Attack("HF1", 2, "LF1"), rolls=[9])
    assert (scene.ship("LF1", 2).shields, scene.ship("LF1", 2).hull) == (0, 3)


def test_an_attack_needs_a_weapon_and_an_adjacent_enemy():
    scene = Board().put(1, "scout", at(2, 2), weapon=1).put(1, "hauler", at(2, 3))
    scene.put(2, "scout", at(2, 4))
    scene.refuses(1, Attack("H1", 2, "S1"), "not_fitted")
    scene.refuses(1, Attack("S1", 2, "S1"), "no_target", "adjacent to your Scout 1")
    scene.refuses(1, Attack("S1", 1, "H1"), "no_target", "your own")


@pytest.mark.parametrize(
    ("kind", "name", "points"), [("scout", "S1", 1), ("hauler", "H1", 2), ("colony_ship", "C1", 3)]
)
def test_a_ship_at_0_hull_is_removed_with_its_cargo_and_scores(kind, name, points):
    scene = Board().put(1, "heavy_fighter", at(2, 2), weapon=9)
    scene.put(2, kind, at(2, 3), cargo=1, ore=4, crystal=3)
    scene.do(1, Attack("HF1", 2, name), rolls=[4])
    assert scene.points() == 0
    scene.do(1, Attack("HF1", 2, name), rolls=[1])
    assert (scene.ship(name, 2), scene.points()) == (None, points)


@pytest.mark.parametrize(("before", "outcome"), [(48, None), (49, GameEnded("military", (1,)))])
def test_50_military_points_win(before, outcome):
    scene = Board().put(1, "heavy_fighter", at(2, 2), weapon=9).put(2, "scout", at(2, 3))
    scene.faction(1, military_points=before).do(1, Attack("HF1", 2, "S1"), rolls=[20])
    assert scene.state.outcome == outcome


@pytest.mark.parametrize(
    ("kind", "name", "charges"),
    [("light_fighter", "LF1", [2, 3]), ("heavy_fighter", "HF1", [4, 6])],
)
def test_shield_capacity_3_and_regeneration_2(kind, name, charges):
    scene = Board().put(1, kind, at(2, 2), shield_capacity=3, shield_regeneration=2)
    for expected in charges:
        scene.do(1, RegenerateShields(name))
        assert scene.ship(name).shields == expected
    scene.refuses(1, RegenerateShields(name), "shields_full")


def test_only_a_fitted_fighter_regenerates_and_capacity_adds_no_charges():
    scene = Board().put(1, "light_fighter", at(0, 0)).put(1, "scout", at(2, 2)).stock(1, crystal=1)
    scene.do(1, Upgrade("LF1", "shield_capacity", 1))
    assert scene.ship("LF1").shields == 0
    scene.refuses(1, RegenerateShields("LF1"), "not_fitted")
    scene.refuses(1, RegenerateShields("S1"), "wrong_ship_type")


def besieged(effectiveness=4):
    return Board(SIEGE).put(1, "assault_ship", at(2, 2), bombardment=effectiveness)


@pytest.mark.parametrize(
    ("effectiveness", "roll", "hit"), [(4, 16, True), (4, 15, False), (0, 20, True), (0, 19, False)]
)
def test_bombardment_needs_20_less_its_effectiveness(effectiveness, roll, hit):
    scene = besieged(effectiveness)
    events = scene.do(1, Bombard("PA1", RIVAL_HOME, "shipyard"), rolls=[roll])
    assert of_type(events, PlanetBombarded)[0].hit is hit
    assert ("shipyard" in scene.planet(RIVAL_HOME).facilities) is not hit


def test_a_home_takes_three_successes_and_its_fall_eliminates_the_seat():
    scene = (
        besieged().stock(RIVAL_HOME, 7, 8).stock(COLONY, 1, 2, owner=2, facilities=("shipyard",))
    )
    scene.put(2, "hauler", at(4, 4), cargo=1, ore=5)
    scene.do(1, Bombard("PA1", RIVAL_HOME, "research_facility"), rolls=[16])
    scene.do(1, Bombard("PA1", RIVAL_HOME, "shipyard"), rolls=[16])
    assert (scene.planet(RIVAL_HOME).owner, scene.points()) == (2, 8)
    scene.do(1, Bombard("PA1", RIVAL_HOME), rolls=[16])
    assert (scene.state.survivors, scene.points(), scene.ship("H1", 2)) == ((1, 3), 13, None)
    assert [(p.owner, p.facilities, p.goods) for p in scene.state.planets[2:]] == [
        (None, (), Goods(7, 8)),
        (None, (), Goods(1, 2)),
    ]
    assert scene.state.outcome is None


def test_depopulating_a_colony_eliminates_nobody():
    scene = besieged().stock(COLONY, ore=3, owner=2).put(2, "scout", at(3, 2))
    scene.do(1, Bombard("PA1", COLONY), rolls=[20])
    assert (scene.planet(COLONY).owner, scene.planet(COLONY).goods.ore) == (None, 3)
    assert (scene.state.survivors, scene.points()) == ((1, 2, 3), 5)
    assert scene.ship("S1", 2)


def test_a_bombardment_needs_an_assault_ship_an_adjacent_enemy_and_its_aim():
    scene = besieged().put(1, "heavy_fighter", at(2, 4), weapon=3)
    scene.refuses(1, Bombard("HF1", RIVAL_HOME, "shipyard"), "wrong_ship_type")
    scene.refuses(1, Bombard("PA1", 2, "shipyard"), "no_target", "not adjacent")
    scene.refuses(1, Bombard("PA1", COLONY), "no_target", "not an enemy's")
    scene.refuses(1, Bombard("PA1", RIVAL_HOME), "name_the_facility", "Shipyard or the Research")
    scene.stock(COLONY, owner=2)
    scene.refuses(1, Bombard("PA1", COLONY, "shipyard"), "name_the_facility", "no facilities left")

import pytest

from domain.games.lightyear import actions as act
from domain.games.lightyear.state import Goods, Levels
from domain.games.lightyear.tables import ratings
from tests.games.lightyear.boards import Board, at

MINES = """
    A . o c .
     . . . .
    . . O . .
     . . . .
    . . . . B
"""
HOME, ORE, CRYSTAL, FREE_PLANET = at(0, 0), at(0, 2), at(0, 3), at(2, 2)


@pytest.mark.parametrize(
    ("kind", "holds"),
    [
        ("scout", [10, 10, 20]),
        ("light_fighter", [10, 10, 20]),
        ("heavy_fighter", [10, 20, 30]),
        ("colony_ship", [10, 20, 30]),
        ("assault_ship", [10, 20, 30]),
        ("hauler", [20, 40, 60]),
    ],
)
def test_the_hold_follows_cargo_level_and_type(kind, holds):
    assert [ratings(kind, Levels(cargo=level)).hold for level in (1, 2, 3)] == holds
    assert ratings(kind, Levels(loading=3)).loading == (6 if kind == "hauler" else 3)


@pytest.mark.parametrize(
    ("roll", "mined", "left"), [(3, 3, "ore_field"), (12, 5, "ore_field"), (20, 5, "empty")]
)
def test_mining_yields_the_lower_of_the_roll_and_loading(roll, mined, left):
    scene = Board(MINES).put(1, "scout", ORE, cargo=1, loading=5)
    scene.do(1, act.Mine("S1"), rolls=[roll])
    assert (scene.ship("S1").goods, scene.state.terrain[ORE]) == (Goods(ore=mined), left)


def test_ore_and_crystal_share_the_hold_and_the_excess_is_lost():
    scene = Board(MINES).put(1, "scout", CRYSTAL, cargo=1, loading=5, ore=8)
    scene.do(1, act.Mine("S1"), rolls=[12])
    assert scene.ship("S1").goods == Goods(8, 2)
    scene.refuses(1, act.Mine("S1"), "hold_full", "Scout 1 has no room")


def test_mining_needs_a_field_and_loading():
    scene = Board(MINES).put(1, "scout", HOME, cargo=1, loading=1).put(1, "hauler", ORE, cargo=1)
    scene.refuses(1, act.Mine("S1"), "no_field")
    scene.refuses(1, act.Mine("H1"), "not_fitted", "no Loading Speed")
    scene.put(1, "hauler", CRYSTAL, loading=1).refuses(1, act.Mine("H2"), "not_fitted", "no hold")


def test_a_transfer_goes_both_ways_and_both_count():
    scene = Board(MINES).put(1, "scout", HOME, cargo=1, loading=5, ore=10).stock(1, crystal=9)
    scene.refuses(1, act.Transfer("S1", -3, 3), "over_loading_speed", "moves 6 units")
    scene.refuses(1, act.Transfer("S1", -2, 3), "hold_full", "room for 0 more, not 1")
    scene.refuses(1, act.Transfer("S1", 0, -1), "not_enough_goods", "Scout 1 holds 0 Crystal")
    scene.refuses(1, act.Transfer("S1"), "nothing_to_transfer", "how much")
    scene.do(1, act.Transfer("S1", -3, 2))
    assert (scene.ship("S1").goods, scene.planet(1).goods) == (Goods(7, 2), Goods(3, 7))


def test_an_unpopulated_planet_can_be_looted():
    scene = Board(MINES).put(1, "hauler", FREE_PLANET, cargo=1, loading=2).stock(2, ore=3)
    scene.refuses(1, act.Transfer("H1", 4), "not_enough_goods", "Planet 2 holds 3 Ore, not 4")
    scene.do(1, act.Transfer("H1", 3))
    assert scene.ship("H1").goods == Goods(ore=3)


def test_adjacent_own_ships_transfer_at_the_lower_loading_speed():
    scene = Board(MINES).put(1, "hauler", at(1, 1), cargo=1, loading=4, ore=20)
    scene.put(1, "scout", at(1, 2), cargo=1, loading=3, ore=8).put(1, "scout", at(3, 0), loading=3)
    scene.put(2, "light_fighter", at(1, 0), cargo=1, loading=3)
    scene.refuses(1, act.Transfer("H1", -4, partner="S1"), "over_loading_speed", "is 3")
    scene.refuses(1, act.Transfer("H1", -3, partner="S1"), "hold_full", "Scout 1 has room for 2")
    scene.refuses(1, act.Transfer("H1", -1, partner="S2"), "no_partner", "not adjacent")
    scene.refuses(1, act.Transfer("H1", -1, partner="H1"), "no_partner")
    scene.refuses(1, act.Transfer("H1", -1, partner="LF1"), "unknown_ship")
    scene.refuses(1, act.Transfer("H1", -1), "no_partner", "not at a planet")
    scene.do(1, act.Transfer("H1", -2, partner="S1"))
    assert (scene.ship("H1").goods.ore, scene.ship("S1").goods.ore) == (18, 10)


@pytest.mark.parametrize(
    ("kind", "name", "ore", "max_hull"),
    [
        ("scout", "S1", 5, 10),
        ("light_fighter", "LF1", 5, 10),
        ("hauler", "H1", 10, 20),
        ("heavy_fighter", "HF1", 10, 20),
        ("colony_ship", "C1", 15, 30),
        ("assault_ship", "PA1", 15, 30),
    ],
)
def test_a_ship_is_built_bare(kind, name, ore, max_hull):
    scene = Board(MINES).knows(1, warp=5, weapon=5).stock(1, ore - 1, 1)
    scene.refuses(1, act.BuildShip(1, kind), "not_enough_goods", f"{ore} Ore and 1 Crystal")
    scene.stock(1, ore, 1).do(1, act.BuildShip(1, kind))
    ship = scene.ship(name)
    assert (ship.cell, ship.hull, ship.levels, ship.shields) == (HOME, 5, Levels(warp=1), 0)
    assert scene.planet(1).goods == Goods()
    assert ratings(kind, ship.levels).max_hull == max_hull


def test_building_needs_an_own_empty_shipyard():
    scene = Board(MINES).put(1, "scout", HOME).stock(1, 50, 50).stock(2, 50, 50, owner=1)
    scene.refuses(1, act.BuildShip(1, "scout"), "shipyard_occupied", "Scout 1 is on the Shipyard")
    scene.refuses(1, act.BuildShip(2, "scout"), "no_facility", "no Shipyard")
    scene.refuses(1, act.BuildShip(3, "scout"), "not_your_planet")
    scene.refuses(1, act.BuildShip(4, "scout"), "unknown_planet")


def test_ship_ids_are_never_reused():
    scene = Board(MINES).faction(1, built={"scout": 3}).stock(1, 5, 1)
    scene.do(1, act.BuildShip(1, "scout"))
    assert list(scene.state.ships) == ["ship:1:S4"]


def test_a_medium_ship_at_2_is_repaired_to_5_for_6_ore_then_to_20_for_30():
    scene = Board(MINES).put(1, "hauler", HOME, hull=2).stock(1, ore=36)
    for hull in (4, 6):
        scene.refuses(1, act.Repair("H1", hull), "bad_repair", "exactly 5")
    scene.do(1, act.Repair("H1", 5))
    assert (scene.ship("H1").hull, scene.planet(1).goods.ore) == (5, 30)
    scene.refuses(1, act.Repair("H1", 5), "bad_repair", "already")
    scene.refuses(1, act.Repair("H1", 21), "bad_repair", "can have 20")
    scene.do(1, act.Repair("H1", 20))
    assert (scene.ship("H1").hull, scene.planet(1).goods.ore) == (20, 0)


def test_a_refit_happens_only_in_an_own_dock():
    scene = Board(MINES).put(1, "scout", at(0, 1)).put(1, "scout", FREE_PLANET)
    scene.stock(1, 9, 9).stock(2, 9, 9, owner=1)
    for refit in (lambda s: act.Repair(s, 6), lambda s: act.Upgrade(s, "cargo", 1)):
        scene.refuses(1, refit("S1"), "not_your_planet")
        scene.refuses(1, refit("S2"), "no_facility")


def test_upgrading_loading_from_2_to_5_costs_5_crystal():
    scene = Board(MINES).put(1, "scout", HOME, loading=2).knows(1, loading=5).stock(1, crystal=6)
    scene.refuses(1, act.Upgrade("S1", "loading", 2), "bad_upgrade", "already has Loading Speed 2")
    scene.refuses(1, act.Upgrade("S1", "loading", 6), "bad_upgrade", "only to 5")
    scene.do(1, act.Upgrade("S1", "loading", 5))
    assert (scene.ship("S1").levels.loading, scene.planet(1).goods.crystal) == (5, 1)


@pytest.mark.parametrize(
    ("kind", "name", "technology"),
    [
        ("scout", "S1", "shield_capacity"),
        ("assault_ship", "PA1", "shield_regeneration"),
        ("heavy_fighter", "HF1", "bombardment"),
    ],
)
def test_some_technologies_belong_to_one_type(kind, name, technology):
    scene = Board(MINES).put(1, kind, HOME).stock(1, crystal=9)
    scene.refuses(1, act.Upgrade(name, technology, 1), "wrong_ship_type")


def test_researching_weapon_4_costs_4_crystal_and_upgrades_no_ship():
    scene = Board(MINES).knows(1, weapon=3).put(1, "scout", HOME, weapon=3).stock(1, crystal=3)
    scene.refuses(
        1, act.Research(1, "weapon"), "not_enough_goods", "Weapon Power 4 costs 4 Crystal"
    )
    scene.stock(1, crystal=4).do(1, act.Research(1, "weapon"))
    assert scene.state.factions[1].technologies.weapon == 4
    assert (scene.planet(1).goods, scene.ship("S1").levels.weapon) == (Goods(), 3)


def test_each_facility_costs_10_and_10_and_a_planet_has_one_of_each():
    scene = Board(MINES).stock(2, 20, 22, owner=1)
    scene.refuses(1, act.Research(2, "warp"), "no_facility", "no Research Facility")
    scene.do(1, act.BuildFacility(2, "research_facility"))
    scene.refuses(1, act.BuildFacility(2, "research_facility"), "facility_exists")
    scene.do(1, act.BuildFacility(2, "shipyard"))
    scene.do(1, act.Research(2, "warp"))
    assert scene.planet(2).goods == Goods()


def test_a_colony_ship_is_populated_at_home_and_emptied_by_colonizing():
    scene = Board(MINES).put(1, "colony_ship", at(1, 1), warp=3).stock(2, ore=7)
    scene.put(1, "colony_ship", HOME).put(1, "hauler", at(3, 3))
    scene.refuses(1, act.Populate("C1"), "not_your_planet")
    scene.refuses(1, act.Populate("H1"), "wrong_ship_type")
    scene.do(1, act.Move("C1", FREE_PLANET))
    scene.refuses(1, act.Colonize("C1"), "bad_colonists", "no colonists")
    scene.do(1, act.Populate("C2"))
    scene.refuses(1, act.Populate("C2"), "bad_colonists", "already full")
    scene.refuses(1, act.Colonize("C2"), "cannot_colonize")

    scene = Board(MINES).put(1, "colony_ship", FREE_PLANET, colonists=True).stock(2, ore=7)
    scene.do(1, act.Colonize("C1"))
    assert (scene.planet(2).owner, scene.planet(2).goods) == (1, Goods(ore=7))
    assert (scene.ship("C1").colonists, scene.state.actions_left) == (False, 49)

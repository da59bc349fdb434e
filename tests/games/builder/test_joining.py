import pytest
from msgspec.structs import astuple

from domain.campaign.ruleset.play import Pass
from domain.campaign.types import REFEREE
from domain.games.builder import events as ev
from domain.games.builder import tables
from domain.games.builder.actions import Found, Orders, Revise
from domain.games.builder.parts import Goods, Sheet, Stats
from domain.games.builder.powers import BanConcept, DefineTitan
from domain.games.builder.ships import stats_of
from projections.games.builder import GAME
from tests.games.builder.fleets import Fleets, first_sentences, ship
from tests.support.scene import of_type

# BP, HP, weapon, defence and wing slots, storage, metal, exotics, turns; stats from 6/6/6.
PRINTED = {
    "colony": (8, 20, 0, 0, 0, 25, 200, 20, 6, (6, 3, 3)),
    "freighter": (2, 10, 0, 0, 0, 200, 100, 5, 2, (6, 3, 3)),
    "mining": (6, 15, 0, 0, 0, 25, 150, 5, 4, (6, 3, 3)),
    "refinery": (5, 15, 0, 0, 0, 25, 150, 5, 4, (6, 3, 3)),
    "shipyard": (8, 20, 0, 0, 0, 0, 250, 25, 7, (6, 3, 3)),
    "science": (6, 15, 0, 0, 0, 0, 100, 20, 4, (6, 3, 3)),
    "corvette": (1, 5, 1, 0, 0, 0, 50, 5, 1, (5, 3, 12)),
    "frigate": (3, 15, 1, 1, 0, 0, 75, 5, 1, (6, 4, 8)),
    "destroyer": (4, 20, 2, 1, 0, 0, 125, 10, 2, (6, 5, 7)),
    "light_carrier": (5, 20, 0, 1, 2, 0, 125, 20, 2, (6, 5, 7)),
    "light_cruiser": (6, 30, 2, 2, 0, 0, 150, 15, 3, (6, 6, 7)),
    "heavy_cruiser": (8, 45, 3, 3, 0, 0, 200, 20, 4, (6, 6, 6)),
    "carrier": (10, 45, 0, 3, 4, 0, 200, 40, 5, (6, 6, 6)),
    "dreadnought": (12, 70, 5, 4, 0, 0, 0, 0, 0, (7, 7, 5)),
    "heavy_carrier": (14, 70, 1, 4, 6, 0, 0, 0, 0, (7, 7, 5)),
    "battleship": (18, 100, 7, 5, 2, 0, 0, 0, 0, (8, 8, 4)),
}
SHEET = Sheet("The Remnant", ("Human",), "They left in a hurry.")


def unfounded(**settings):
    return Fleets([], found=False, **{"starting_bp": 20} | settings)


@pytest.mark.parametrize("kind", PRINTED)
def test_a_hull_is_as_printed(kind):
    hull = tables.HULLS[kind]
    slots = hull.weapon_slots, hull.defence_slots, hull.wing_slots
    stats = astuple(stats_of(hull, Stats(6, 6, 6, 50)))[:3]
    cost = hull.metal, hull.exotics, hull.turns
    assert (hull.bp, hull.hp, *slots, hull.storage, *cost, stats) == PRINTED[kind]


def test_there_are_no_other_hulls_and_five_come_only_from_starting_bp():
    assert list(tables.HULLS) == list(PRINTED)
    unbuildable = [kind for kind, hull in tables.HULLS.items() if not hull.buildable]
    assert unbuildable == ["colony", "shipyard", "dreadnought", "heavy_carrier", "battleship"]


def test_halving_rounds_down_stats_stop_at_nought_and_a_corvette_at_fifteen():
    assert stats_of(tables.HULLS["corvette"], Stats(1, 7, 8, 1)) == Stats(0, 3, 15, 1)
    assert stats_of(tables.HULLS["frigate"], Stats(1, 1, 1, 1)) == Stats(1, 0, 3, 1)
    assert stats_of(tables.HULLS["colony"], Stats(1, 7, 1, 1)) == Stats(1, 3, 0, 1)


def test_a_nation_rolls_three_d10_and_a_d100_in_the_open_at_any_turn():
    scene = Fleets(["corvette"])
    scene.turn()
    scene.run(lambda dice: GAME.rules.admit(scene.state, 2, dice), [1, 10, 5, 100])
    assert scene.nation(2).stats == Stats(1, 10, 5, 100)
    assert [roll.die for roll in scene.told("spectator")[:2]] == [10, 100]
    scene.do(1, Pass())
    assert scene.view("spectator").awaiting == (2,)
    scene.refuses(2, Orders(), "found_first")


def test_founding_gives_a_free_colony_ship_trained_wings_and_full_tanks():
    scene = unfounded()
    events = scene.do(1, Found(SHEET, (ship("shipyard"), ship("carrier", "fighter", "bomber"))))
    nation = scene.nation()
    assert [each.label for each in nation.ships.values()] == [
        "Colony ship 1",
        "Mobile Shipyard 2",
        "Carrier 3",
    ]
    assert [(wing.craft, wing.skill) for wing in nation.ships[3].wings] == [(5, "trained")] * 2
    assert (nation.hold, nation.fleet_bp, scene.state.turn) == (Goods(10, 10), 26, 1)
    assert of_type(events, ev.SheetWritten)[0].warnings == ()
    scene.refuses(1, Found(SHEET), "already_founded")


def test_a_fleet_with_no_shipyard_is_accepted_with_a_warning():
    (written,) = of_type(unfounded().do(1, Found(SHEET)), ev.SheetWritten)
    assert "no Shipyard" in written.warnings[0]


def test_everything_wrong_with_a_fleet_is_refused_at_once():
    ships = (
        ship("destroyer", "heavy_railgun"),
        ship("heavy_cruiser", "kinetic_armor", "kinetic_armor"),
        ship("shipyard", "shield"),
        ship("corvette", "fighter"),
        ship("titan"),
    )
    assert first_sentences(unfounded().faults(1, Found(SHEET, ships), "bad_fleet")) == [
        ("ships", "That fleet takes 21 of 20 BP"),
        ("ships/0/weapons", "Destroyer 2 has 2 weapon slots and a heavy railgun needs 3"),
        ("ships/1/defences", "Heavy Cruiser 3 has kinetic armor more than once"),
        ("ships/2/defences", "Mobile Shipyard 4 has 0 defence slots and 1 defence"),
        ("ships/3/wings", "Corvette 5 has 0 wing slots and 1 wing"),
        ("ships/4/hull", "A Titan has no stats until a referee gives it some"),
    ]


def test_twenty_bp_with_a_heavy_weapon_and_doubled_defences_is_accepted():
    scene = unfounded()
    cruiser = ship("heavy_cruiser", "heavy_laser", "anti_missile", "anti_missile", "shield")
    scene.do(1, Found(SHEET, (cruiser, ship("dreadnought"))))
    assert scene.nation().fleet_bp == 28


def test_a_titan_can_be_bought_once_the_referee_gives_it_stats():
    scene = unfounded()
    scene.do(REFEREE, DefineTitan(20, 200, 9, 6, 4, offense=3, mobility=-3))
    scene.refuses(REFEREE, DefineTitan(20, 1, 1, 1, 1), "bad_ruling")
    scene.do(1, Found(SHEET, (ship("titan", "heavy_laser", "heavy_missile", "heavy_railgun"),)))
    assert scene.view(1).nations[0].fleet[1].stats == Stats(9, 6, 3, 10)


def test_a_banned_concept_is_struck_out_and_refused():
    scene = unfounded()
    scene.do(1, Found(Sheet("Mages", ("Human", "Magic elves"), "MAGIC brought them.")))
    scene.do(REFEREE, BanConcept("magic"))
    assert scene.nation().sheet == Sheet("Mages", ("Human",), "")
    scene.refuses(1, Revise(Sheet("Magic")), "banned_concept", "'magic'")
    scene.do(1, Revise(Sheet("Magicians")))

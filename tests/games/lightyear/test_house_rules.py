"""Costs and victories as settings, and the endings that they bring."""

import pytest

from domain.campaign.ruleset.play import GameEnded, Pass
from domain.campaign.types import REFEREE
from domain.games.lightyear import actions as act
from domain.games.lightyear.corrections import Correct, SetTechnology
from domain.games.lightyear.rules import RULES
from domain.games.lightyear.state import Goods
from domain.games.lightyear.superseded import VERSION_1
from projections.games.lightyear import GAME
from projections.games.lightyear.cautions import cautions
from tests.games.lightyear.boards import Board, at


@pytest.mark.parametrize(
    ("action", "settings", "paid"),
    [
        (act.BuildShip(1, "hauler"), {"medium_hull_ore": 7, "ship_crystal": 4}, Goods(35, 4)),
        (act.Research(1, "warp"), {"level_crystal": 3}, Goods(0, 6)),
        (act.BuildMonument(1), {"monument_ore": 99}, Goods(99, 0)),
    ],
)
def test_costs_are_settings(action, settings, paid):
    scene = Board(**settings).stock(1, ore=100, crystal=100)
    scene.do(1, action)
    assert scene.planet(1).goods == Goods(100 - paid.ore, 100 - paid.crystal)


def test_the_dominance_that_wins_is_a_setting():
    scene = Board(dominance_to_win=2).stock(1, crystal=2)
    scene.do(1, act.Research(1, "stellar_dominance"))
    assert scene.state.outcome == GameEnded("technological", (1,))


@pytest.mark.parametrize(
    ("rules", "points", "winners"), [(RULES, 90, (2,)), (RULES, 50, (1, 2)), (VERSION_1, 90, (1,))]
)
def test_when_two_have_reached_a_victory_the_leader_wins(rules, points, winners):
    scene = Board().faction(1, military_points=50).faction(2, military_points=points)
    scene.run(lambda dice: rules.decide(scene.state, 1, Pass(), dice))
    assert scene.state.outcome == GameEnded("military", winners)


@pytest.mark.parametrize(
    ("ore", "crystal", "facilities", "is_out"),
    [
        (4, 9, ("shipyard",), True),
        (99, 0, ("shipyard",), True),
        (5, 1, ("shipyard",), False),
        (14, 11, (), True),
        (15, 11, (), False),
        (500, 0, (), False),
        (0, 463, ("research_facility",), True),
        (0, 464, ("research_facility",), False),
    ],
)
def test_a_faction_with_no_ship_is_out_unless_it_can_pay_for_one_or_a_victory(
    ore, crystal, facilities, is_out
):
    scene = Board(stranded_are_out=True).put(1, "scout", at(2, 2))
    scene.stock(3, ore, crystal, facilities=facilities).do(1, Pass())
    assert scene.state.outcome == (GameEnded("elimination", (1,)) if is_out else None)


def test_a_referees_correction_strands_nobody_and_nor_does_a_stored_campaign():
    scene = Board(stranded_are_out=True).put(1, "scout", at(2, 2))
    scene.do(REFEREE, Correct(SetTechnology(1, "warp", 3), "From paper."))
    assert scene.state.survivors == (1, 2)
    assert not RULES.settings_in({"ruleset": "lightyear"}).stranded_are_out


def test_seats_that_are_level_on_different_victories_share_the_win():
    scene = Board().knows(1, stellar_dominance=30).faction(2, military_points=50)
    scene.do(1, Pass())
    assert scene.state.outcome.winners == (1, 2)


@pytest.mark.parametrize("armed_scouts", [True, False])
def test_a_table_can_disarm_scouts_and_no_other_ship(armed_scouts):
    scene = Board(armed_scouts=armed_scouts).put(2, "hauler", at(2, 2))
    scene.put(1, "scout", at(2, 1), weapon=1).put(1, "light_fighter", at(2, 3), weapon=1)
    by_scout = act.Attack("S1", 2, "H1")
    assert (by_scout in GAME.legal_actions(scene.view(1)).actions) == armed_scouts
    assert scene.do(1, act.Attack("LF1", 2, "H1"), rolls=[5])
    if armed_scouts:
        assert scene.do(1, by_scout, rolls=[5])
    else:
        scene.refuses(1, by_scout, "wrong_ship_type", "Scouts cannot attack")


@pytest.mark.parametrize("armed_scouts", [True, False])
def test_arming_a_scout_that_cannot_attack_gets_a_caution(armed_scouts):
    scene = Board(armed_scouts=armed_scouts)
    scene.put(1, "scout", scene.planet(1).cell)
    found = [each.code for each in cautions(scene.view(1), act.Upgrade("S1", "weapon", 1))]
    assert found == ([] if armed_scouts else ["no_gain"])

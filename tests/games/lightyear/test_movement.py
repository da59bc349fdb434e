import pytest

from domain.campaign.ruleset.play import Pass
from domain.games.lightyear.actions import Move
from domain.games.lightyear.events import ShipMoved
from domain.games.lightyear.state import Goods, Planet
from tests.games.lightyear.boards import Board, at
from tests.support.scene import of_type

CROSSROADS = """
    A . * . . . .
     . . . . . .
    . . o . O . .
     . . . . . .
    . . . ? . B .
"""

FRONTIER = """
    A * ? ? ? ? ?
     . ? ? ? ? ?
    . . . ? ? ? ?
     . . . ? ? ?
    ? ? ? ? ? ? B
"""


@pytest.mark.parametrize(
    ("kind", "name", "ranges"),
    [("scout", "S1", (2, 4, 6)), ("hauler", "H1", (1, 2, 3)), ("colony_ship", "C1", (1, 1, 2))],
)
@pytest.mark.parametrize("warp", [1, 2, 3])
def test_range_follows_warp_and_weight(kind, name, ranges, warp):
    scene, reach = Board().put(1, kind, at(2, 0), warp=warp), ranges[warp - 1]
    scene.refuses(1, Move(name, at(2, reach + 1)), "out_of_range", f"has range {reach}")
    scene.do(1, Move(name, at(2, reach)))
    assert scene.ship(name).cell == at(2, reach)


def test_a_ship_moves_once_a_turn():
    scene = Board().put(1, "scout", at(2, 0)).put(1, "scout", at(3, 0))
    scene.do(1, Move("S1", at(2, 1)))
    scene.refuses(1, Move("S1", at(2, 2)), "already_moved", "Scout 1 has already moved this turn")
    scene.do(1, Move("S2", at(3, 1)))
    scene.do(1, Pass())
    scene.do(2, Pass())
    scene.do(1, Move("S1", at(2, 2)))


@pytest.mark.parametrize(
    ("start", "to", "code", "saying"),
    [
        (at(1, 0), at(3, 0), "not_straight", "not in a straight line"),
        (at(1, 0), at(1, 0), "not_straight", "already at"),
        (at(1, 0), at(1, -1), "off_the_map", "off the map"),
        (at(0, 1), at(0, 2), "path_blocked", "star"),
        (at(0, 1), at(0, 3), "path_blocked", "star"),
        (at(2, 1), at(2, 3), "must_stop", "Ore field"),
        (at(2, 3), at(2, 5), "must_stop", "planet"),
        (at(4, 2), at(4, 4), "must_stop", "unexplored"),
        (at(4, 4), at(4, 5), "path_blocked", "Planet 3 at (3, 4) belongs to seat 2"),
        (at(1, 3), at(1, 4), "path_blocked", "Seat 2 has Hauler 1"),
        (at(1, 3), at(1, 5), "path_blocked", "Seat 2 has Hauler 1"),
        (at(3, 0), at(3, 2), "path_blocked", "Your Hauler 1"),
    ],
)
def test_an_illegal_move_is_refused(start, to, code, saying):
    scene = Board(CROSSROADS).put(1, "scout", start, warp=2)
    scene.put(2, "hauler", at(1, 4)).put(1, "hauler", at(3, 1))
    scene.refuses(1, Move("S1", to), code, saying)


@pytest.mark.parametrize(("start", "to"), [(at(2, 2), at(2, 4)), (at(2, 4), at(2, 2))])
def test_a_ship_may_leave_one_field_or_planet_and_end_on_another(start, to):
    scene = Board(CROSSROADS).put(1, "scout", start)
    scene.do(1, Move("S1", to))
    assert scene.ship("S1").cell == to


def test_a_seat_cannot_move_a_rivals_ship():
    scene = Board().put(2, "hauler", at(2, 2)).put(1, "scout", at(0, 0))
    scene.refuses(1, Move("H1", at(2, 3)), "unknown_ship", "no ship 'H1'. Choose Scout 1 (S1).")


def test_only_a_scout_explores():
    scene = Board(FRONTIER).put(1, "light_fighter", at(2, 2))
    scene.refuses(1, Move("LF1", at(2, 3)), "unexplored", "not a Scout")


def test_a_cell_with_one_explored_border_cannot_be_explored_and_the_edge_is_none():
    scene = Board(FRONTIER).put(1, "scout", at(3, 2)).put(1, "scout", at(3, 0))
    scene.refuses(1, Move("S1", at(3, 3)), "unexplored", "has 1 border")
    scene.refuses(1, Move("S2", at(4, 0)), "unexplored", "has 1 border")


@pytest.mark.parametrize("roll", range(1, 21))
def test_exploring_beside_a_star(roll):
    scene = Board(FRONTIER).put(1, "scout", at(1, 0))
    scene.do(1, Move("S1", at(1, 1)), rolls=[roll])
    assert scene.state.terrain[at(1, 1)] == ("planet" if roll <= 4 else "empty")
    assert scene.ship("S1").cell == at(1, 1)
    assert scene.state.planets[2:] == ((Planet(3, at(1, 1), None, (), Goods()),) * (roll <= 4))


@pytest.mark.parametrize("roll", range(1, 21))
def test_exploring_elsewhere(roll):
    chart = ["empty"] * 4 + ["star"] * 4 + ["ore_field"] * 4 + ["crystal_field"] * 4 + ["empty"] * 4
    scene = Board(FRONTIER).put(1, "scout", at(2, 1))
    scene.do(1, Move("S1", at(2, 3)), rolls=[roll])
    assert scene.state.terrain[at(2, 3)] == chart[roll - 1]
    assert scene.ship("S1").cell == (at(2, 2) if 5 <= roll <= 8 else at(2, 3))
    assert scene.state.actions_left == 49


def test_a_bounce_back_to_the_starting_cell_still_uses_the_move():
    scene = Board(FRONTIER).put(1, "scout", at(2, 2))
    events = scene.do(1, Move("S1", at(2, 3)), rolls=[5])
    assert of_type(events, ShipMoved) == [ShipMoved(1, "S1", at(2, 2), at(2, 2), bounced=True)]
    scene.refuses(1, Move("S1", at(2, 1)), "already_moved")

from itertools import combinations

import pytest
from msgspec.structs import replace

from domain.campaign.ruleset.play import GameEnded, Pass, Resign
from domain.games.lightyear import board
from domain.games.lightyear.actions import BuildMonument, ChooseHome, Mine, Move, Research
from domain.games.lightyear.settings import Settings
from domain.games.lightyear.state import Galaxy, Goods, Levels
from domain.games.lightyear.tables import ratings
from projections.games.lightyear import GAME
from tests.games.lightyear.boards import Board, at
from tests.support.scene import Scene

THREE_SEATS = """
    A . . . B
     . . . .
    . . O . .
     . . . .
    . . C . .
"""


def started(seats=2, first=1, **settings):
    scene = Scene(GAME, Galaxy(Settings(**settings)))
    scene.run(lambda dice: GAME.rules.start(scene.state, tuple(range(1, seats + 1)), dice), [first])
    return scene


def in_play(seats=2, first=1, **settings):
    scene = started(seats, first, **settings)
    for seat in range(1, seats + 1):
        scene.do(seat, Pass())
    return scene


def test_the_default_map_has_116_cells_in_rows_of_11_and_10():
    rows = [board.row(Settings(), r) for r in range(11)]
    assert [len(row) for row in rows] == [11, 10] * 5 + [11]
    assert board.cell_count(Settings()) == 116
    assert all(board.on_map(Settings(), cell) for row in rows for cell in row)
    assert not any(
        board.on_map(Settings(), c) for c in (at(1, 10), at(0, 11), at(2, -1), at(11, 3))
    )


def test_two_homes_face_each_other_across_the_map():
    assert board.home_stars(Settings(), 2) == [(at(0, 5),), (at(10, 5),)]


def test_on_an_even_row_the_owner_picks_one_of_two_centres():
    scene = started(columns=10)
    assert scene.state.factions[1].star_choices == (at(0, 4), at(0, 5))
    scene.do(1, ChooseHome("X", at(0, 5), at(0, 4), 20, 0))
    assert scene.state.terrain == {at(0, 5): "star", at(0, 4): "planet"}


def test_homes_never_touch_on_any_map_at_any_seat_count_that_it_has_room_for():
    for rows, columns in [(r, c) for r in (5, 6, 7, 8, 11, 41) for c in (5, 6, 7, 10, 11, 41)]:
        settings = Settings(rows=rows, columns=columns)
        for seats in range(2, board.room(settings) + 1):
            for ours, theirs in combinations(board.home_stars(settings, seats), 2):
                assert min(a.distance(b) for a in ours for b in theirs) >= 4
    assert board.room(Settings()) == 6
    assert board.room(Settings(rows=5, columns=5)) < 6


def test_only_home_stars_and_planets_start_explored():
    assert sorted(in_play().state.terrain.values()) == ["planet", "planet", "star", "star"]


def test_a_faction_starts_with_both_facilities_its_split_and_a_scout():
    scene = started()
    scene.do(1, ChooseHome("👩‍🚀", at(0, 5), at(1, 5), ore=3, crystal=17))
    (home,), (scout,) = scene.state.planets, scene.state.ships.values()
    assert (home.owner, home.facilities) == (1, ("shipyard", "research_facility"))
    assert home.goods == Goods(3, 17)
    assert (scout.id, scout.cell, scout.hull) == ("S1", home.cell, 5)
    assert scout.levels == Levels(warp=1, cargo=1, loading=1, weapon=1)
    effective = ratings(scout.kind, scout.levels)
    assert (effective.range, effective.hold, effective.loading, effective.damage) == (2, 10, 1, 1)
    known = scene.state.factions[1].technologies
    assert {known[name] for name in known.__struct_fields__} == {1}


@pytest.mark.parametrize(
    ("choice", "code", "saying"),
    [
        (ChooseHome("X", at(0, 4), at(1, 4), 10, 10), "bad_home", "star goes at (5, 0)"),
        (ChooseHome("X", at(0, 5), at(2, 5), 10, 10), "bad_home", "beside your star"),
        (ChooseHome("X", at(0, 5), at(-1, 5), 10, 10), "bad_home", "beside your star"),
        (ChooseHome("X", at(0, 5), at(1, 5), 10, 11), "bad_split", "make 21"),
        (ChooseHome("b", at(0, 5), at(1, 5), 10, 10), "bad_symbol", "Seat 2 has taken B"),
        (ChooseHome(" ", at(0, 5), at(1, 5), 10, 10), "bad_symbol", "visible"),
        (ChooseHome("\u2800", at(0, 5), at(1, 5), 10, 10), "bad_symbol", "visible"),
        (ChooseHome("B\u200d", at(0, 5), at(1, 5), 10, 10), "bad_symbol", "has taken B"),
        (Mine("S1"), "home_first", "Choose your home"),
    ],
)
def test_a_bad_set_up_is_refused(choice, code, saying):
    scene = started()
    scene.do(2, Pass())
    scene.refuses(1, choice, code, saying)


def test_the_default_symbol_gives_way_to_one_already_taken():
    scene = started()
    scene.do(1, ChooseHome("B", at(0, 5), at(1, 5), 10, 10))
    scene.refuses(1, Pass(), "not_your_turn", "waits for seat 2")
    scene.do(2, Pass())
    assert scene.state.factions[2].symbol == "H"


def test_the_first_player_is_rolled_and_play_goes_clockwise():
    scene, turns = in_play(seats=3, first=2, draw_rounds=9), []
    for _ in range(4):
        turns.append((scene.state.round, scene.state.to_move))
        scene.do(scene.state.to_move, Pass())
    assert turns == [(1, 2), (1, 3), (1, 1), (2, 2)]


def test_a_seat_cannot_act_out_of_turn():
    in_play().refuses(2, Move("S1", at(9, 5)), "not_your_turn", "It is seat 1's turn")


def test_researching_command_gives_the_extra_action_next_turn():
    scene = in_play()
    scene.do(1, Research(1, "command"))
    assert scene.state.to_move == 2
    scene.do(2, Pass())
    assert (scene.state.to_move, scene.state.actions_left) == (1, 2)


def test_unused_actions_are_lost():
    scene = Board().knows(1, command=3)
    scene.do(1, Pass())
    scene.do(2, Pass())
    assert scene.state.actions_left == 3


def test_three_full_rounds_of_passing_are_a_draw():
    scene = in_play()
    scene.do(1, Pass())
    scene.do(2, Research(2, "warp"))
    for _ in range(5):
        scene.do(scene.state.to_move, Pass())
    assert scene.state.outcome is None
    scene.do(2, Pass())
    assert (scene.state.outcome, scene.state.round) == (GameEnded("draw", ()), 4)


@pytest.mark.parametrize(
    ("prepare", "winners"),
    [
        (lambda b: b.faction(2, military_points=1).stock(2, 99, owner=1), (2,)),
        (lambda b: b.stock(2, owner=1).stock(3, ore=99), (1,)),
        (lambda b: b.stock(1, ore=5).put(2, "scout", at(2, 2), crystal=6, cargo=1), (2,)),
        (lambda b: b, (1, 2)),
    ],
    ids=["points", "then planets", "then goods", "else shared"],
)
def test_the_round_limit_has_a_tie_break(prepare, winners):
    scene = prepare(Board(round_limit=1, draw_rounds=1))
    scene.do(1, Pass())
    scene.do(2, Pass())
    assert scene.state.outcome == GameEnded("round_limit", winners)


def test_resigning_in_turn_passes_it_on_and_the_last_seat_wins():
    scene = Board(THREE_SEATS)
    scene.do(1, Resign())
    assert scene.state.to_move == 2
    scene.refuses(1, Pass(), "out_of_the_game")
    scene.do(3, Resign())
    assert scene.state.outcome == GameEnded("elimination", (2,))


def test_resigning_out_of_turn_leaves_the_turn_alone():
    scene = Board(THREE_SEATS)
    scene.do(2, Resign())
    assert (scene.state.to_move, scene.state.actions_left) == (1, 50)


def test_the_monument_takes_500_ore_from_one_planet():
    scene = Board().stock(1, ore=499).stock(2, ore=499, owner=1)
    scene.refuses(1, BuildMonument(1), "not_enough_goods", "costs 500 Ore")
    scene.stock(2, ore=500).do(1, BuildMonument(2))
    assert scene.state.outcome == GameEnded("industrial", (1,))
    assert scene.planet(2).goods == Goods()


def test_stellar_dominance_from_1_to_30_costs_464_crystal_and_wins():
    scene = Board().stock(1, crystal=464)
    for _ in range(29):
        assert scene.state.outcome is None
        scene.do(1, Research(1, "stellar_dominance"))
    assert scene.planet(1).goods == Goods()
    assert scene.state.outcome == GameEnded("technological", (1,))


def test_a_victory_that_is_switched_off_wins_nothing():
    scene = Board(industrial_victory=False, technological_victory=False, military_victory=False)
    scene.stock(1, 500, 30).knows(1, stellar_dominance=29).faction(1, military_points=60)
    scene.refuses(1, BuildMonument(1), "victory_off")
    scene.do(1, Research(1, "stellar_dominance"))
    assert scene.state.outcome is None


def test_the_turn_ends_with_its_last_action():
    scene = Board().stock(1, crystal=9)
    scene.state = replace(scene.state, actions_left=2)
    scene.do(1, Research(1, "warp"))
    assert scene.state.to_move == 1
    scene.do(1, Research(1, "warp"))
    assert scene.state.to_move == 2

import re
from pathlib import Path

import msgspec
import pytest

from domain.campaign.ruleset.play import Committed, GameEnded, Pass, Resign, TurnStarted
from domain.games.jump import actions as act
from domain.games.jump.settings import SHIP_LIST, Design, Settings, check_settings
from domain.games.jump.state import Galaxy
from projections.games.jump import GAME
from tests.games.jump.galaxies import Space, fleet, orders
from tests.support.scene import Scene, refused


def started(*rolls):
    scene = Scene(GAME, Galaxy(Settings()))
    scene.run(lambda dice: GAME.rules.start(scene.state, (1, 2), dice), rolls)
    return scene


def test_a_seat_starts_with_12_eu_a_12_eu_homeworld_and_three_unexplored_jump_points():
    scene = started(40, 40, 41)
    (books,) = scene.view(2).books
    (home,) = books.notebook
    assert (books.homeworld, books.treasury, books.treasury_eu) == (41, 600, 12)
    assert (home.eu, home.jump_points, home.yard, home.neutrals, books.routes) == (
        12,
        3,
        True,
        None,
        [],
    )


def test_the_house_ship_list():
    assert {d.kind: (d.points, d.category) for d in SHIP_LIST} == {
        "escort": (30, "destroyer"),
        "destroyer": (30, "destroyer"),
        "frigate": (35, "destroyer"),
        "light_cruiser": (110, "cruiser"),
        "cruiser": (180, "cruiser"),
        "heavy_cruiser": (200, "capital"),
        "battlecruiser": (250, "capital"),
        "dreadnought": (350, "capital"),
        "base": (150, "capital"),
    }


def test_starting_ships_are_in_play_at_once_and_the_rest_is_saved():
    scene = started(1, 2)
    scene.refuses(1, act.Orders(), "found_first")
    scene.refuses(1, act.Found("Elf"), "unknown_race", "Choose Imperial, Corsair")
    scene.refuses(1, act.Found("Swarm", (act.Purchase("yacht"),)), "unknown_design")
    scene.refuses(1, act.Found("Swarm", (act.Purchase("dreadnought", 2),)), "overspend", "14 EU")
    scene.do(1, act.Found("Swarm", (act.Purchase("cruiser", 2),)))
    scene.refuses(1, act.Found("Swarm"), "already_founded")
    scene.refuses(1, act.Orders(), "not_your_turn", "set-up is over")
    scene.do(2, Pass())
    assert [(len(e.ships), e.treasury) for e in scene.state.empires.values()] == [
        (2, 240),
        (3, 510),
    ]
    assert (scene.state.turn, scene.view("spectator").awaiting) == (1, (1, 2))


@pytest.mark.parametrize(
    ("settings", "saying"),
    [
        ({"ships": (*SHIP_LIST, Design("base", "cruiser", 10))}, "'base' twice"),
        ({"neutral_ships": ("raft",)}, "'raft'"),
        ({"neutrals_run_by": "referee"}, "must be `refereed`"),
    ],
)
def test_settings_that_clash_are_refused(settings, saying):
    with refused("bad_settings", saying):
        check_settings(Settings(**settings), refereed=False)


def test_a_late_joiner_gets_an_ungenerated_system_the_same_start_and_its_own_truce():
    scene = Space(turn=20, truce_turns=8).system(50)
    scene.do(1, Pass())
    scene.run(lambda dice: GAME.rules.admit(scene.state, 3, dice), [50, 2, 77])
    scene.do(2, Pass())
    assert (scene.state.turn, scene.view(1).awaiting) == (20, (3,))
    scene.do(3, act.Found("Nomad"))
    scene.do(3, Pass())
    assert (scene.state.turn, scene.empire(3).homeworld, scene.empire(3).treasury) == (21, 77, 1200)
    assert scene.state.under_truce(scene.card(77))
    assert not scene.state.under_truce(scene.card(1))


def test_there_is_no_room_once_every_system_is_generated():
    scene = Space()
    for system in range(3, 100):
        scene.system(system)
    assert GAME.rules.room_in(scene.state) == 3
    assert GAME.rules.room_in(scene.system(100).state) == 2


@pytest.fixture
def ready():
    scene = Space(turn=12).system(10, owner=1).system(11).link(1, 10)
    scene.put(1, 1, "escort", "escort", "base").put(1, 11, "escort").put(1, 1, "escort")
    scene.turn(orders(fleet(5, via=[1])))
    return scene.set(1, treasury=100).happen(TurnStarted(16, 16))


@pytest.mark.parametrize(
    ("bad", "code", "saying"),
    [
        (
            orders(fleet(1), fleet(2, via=[4])),
            "unknown_exit",
            "Fleet order 2: System 1 has no jump point 4",
        ),
        (orders(fleet(1, via=[act.ToSystem(11)])), "unknown_exit", "from System 1 to System 11"),
        (orders(fleet(1, via=[act.IntoTheUnknown(3)])), "unknown_exit", "has 2 jump points that"),
        (orders(fleet(1, via=[1, 5])), "unknown_exit", "System 10 has no jump point 5"),
        (orders(fleet(1, via=[2, 1])), "unknown_exit", "must be `unexplored`"),
        (orders(fleet(1, 3, via=[1])), "cannot_jump", "Fleet order 1: Base 3 cannot jump"),
        (orders(fleet(9)), "unknown_ship", "no ship numbered 9"),
        (orders(fleet(1), fleet(1)), "ordered_twice", "Fleet order 2"),
        (orders(fleet(1, 4)), "scattered_fleet", "Escort 4 is in System 11"),
        (orders(fleet(1, colonize=True)), "cannot_colonize", "is yours"),
        (
            orders(fleet(4, colonize=True), starports=(10,)),
            "overspend",
            "Starport 1: It needs 2 EU, and you would have 1 EU",
        ),
        (orders(fleet(4, colonize=True), starports=(11,)), "bad_starport", "turn after colonizing"),
        (orders(starports=(1,)), "bad_starport", "already"),
        (orders(starports=(2,)), "unknown_system", "System 2 is not in your notebook"),
        (orders(builds=(act.Build("escort", 10),)), "no_yard", "Build 1"),
        (
            orders(builds=(act.Build("base", 1), act.Build("dreadnought", 1, 3))),
            "overspend",
            "Build 2: It needs 21 EU, and you would have 14 EU",
        ),
        (orders(peace_with=(1,)), "unknown_seat", "Peace"),
        (orders(decommission=(9,)), "unknown_ship", "Decommission"),
    ],
)
def test_bad_orders_are_refused_whole_and_the_earlier_ones_stand(ready, bad, code, saying):
    good = orders(fleet(1, via=[1]))
    ready.do(1, good)
    ready.refuses(1, bad, code, saying)
    assert ready.empire().orders == good


def test_orders_can_be_changed_until_the_last_seat_commits(ready):
    ready.do(1, orders(fleet(1, via=[1])))
    assert ready.told(2) == [Committed(1)]
    ready.do(1, Pass())
    assert ready.told(2) == [Committed(1)]
    ready.do(1, orders(fleet(2, via=[1])))
    assert ready.view(2).awaiting == (2,)
    ready.do(2, Pass())
    assert (ready.places()[1], ready.places()[2]) == (1, 10)


def test_resigning_frees_the_colonies_and_can_resolve_the_turn():
    scene = Space(seats=3).system(10, owner=3, starport=True).put(3, 10, "escort")
    scene.do(1, Pass())
    scene.do(2, Pass())
    scene.do(3, Resign())
    assert (scene.state.turn, scene.card(10).owner, scene.card(10).starport) == (10, None, False)
    assert scene.places(3) == {}
    scene.refuses(3, Pass(), "out_of_the_game")


@pytest.mark.parametrize(
    ("prepare", "winners"),
    [
        (lambda s: s.system(10, eu=2, owner=2).put(1, 1, "dreadnought"), (2,)),
        (lambda s: s.put(1, 1, "frigate").put(2, 2, "escort"), (1,)),
        (lambda s: s, (1, 2)),
    ],
    ids=["colony value", "then fleet points", "else shared"],
)
def test_the_last_turn_has_a_tie_break(prepare, winners):
    scene = prepare(Space(turn=40))
    scene.turn()
    assert scene.state.outcome == GameEnded("round_limit", winners)


def test_the_examples_in_the_docs_can_be_played():
    page = (Path(__file__).parents[3] / "docs" / "games" / "jump.md").read_text()
    founding, first_orders = (
        msgspec.json.decode(block, type=act.Found | act.Orders)
        for block in re.findall(r"```json\n(.*?)```", page, re.DOTALL)
    )
    scene = started(1, 2)
    scene.do(1, founding)
    scene.do(2, Pass())
    scene.do(1, first_orders)
    assert scene.state.empires[1].orders == first_orders

from itertools import combinations

import pytest
from msgspec.structs import replace

from domain.campaign.ruleset.play import Committed, GameEnded, Pass, Resign
from domain.games.power import deployment, zones
from domain.games.power.actions import (
    Activate,
    Deploy,
    Energy,
    LoseEnergy,
    SetStandingOrder,
    Shift,
    Target,
)
from domain.games.power.energy import performance
from domain.games.power.events import VolleyFired
from domain.games.power.settings import Settings, check_settings
from domain.games.power.state import Ship, Skirmish
from domain.geometry.measured import Point
from projections.games.power import GAME
from projections.simulation.bot_games import bot_sandbox, play_out
from tests.support.party import Party, events, ok, problem
from tests.support.scene import Scene, of_type, refused

EAST = Point(1, 0)
EVEN = Energy(2, 2, 2)
FIRE = Activate(1, target=Target(2, 1))


def started(seats=2, **settings):
    scene = Scene(GAME, Skirmish(Settings(**settings)))
    scene.run(lambda dice: GAME.rules.start(scene.state, tuple(range(1, seats + 1)), dice), [1])
    return scene


def duel(apart=1000, ours=EVEN, theirs=EVEN, seats=2, **settings):
    """Seat 1's ship 1 faces seat 2's. Their other ships are still in their zones."""
    scene = started(seats, **settings)
    for seat in range(1, seats + 1):
        scene.do(seat, Pass())
    placed = {
        (1, 1): Ship(1, 1, 6, Point(1000, 2400), EAST, ours),
        (2, 1): Ship(2, 1, 6, Point(1000 + apart, 2400), EAST, theirs),
    }
    scene.state = replace(scene.state, ships=scene.state.ships | placed)
    return scene


def volley(scene, *faces, action=FIRE):
    (fired,) = of_type(scene.do(1, action, faces), VolleyFired)
    return fired


def test_what_0_to_5_points_give():
    able = [performance(Settings().figures(1, 1), Energy(n, n, n)) for n in range(6)]
    assert [each.speed for each in able] == [600, 800, 1000, 1200, 1400, 1600]
    assert (
        [each.shots for each in able] == [each.deflections for each in able] == [1, 2, 3, 4, 5, 6]
    )


def test_zones_lie_on_the_edge_apart_from_each_other_and_take_the_default_line():
    assert zones.room(Settings()) == 12
    for seats in range(2, 13):
        scene = started(seats)
        areas = [each.zone for each in scene.state.commanders.values()]
        assert all(one.clear_of(other, 100) for one, other in combinations(areas, 2))
        for seat, zone in enumerate(areas, start=1):
            assert sorted((zone.far.x - zone.near.x, zone.far.y - zone.near.y)) == [400, 1200]
            assert {zone.near.x, zone.near.y, zone.far.x, zone.far.y} & {0, 4800}
            scene.do(seat, Pass())
        assert len(scene.state.ships) == 3 * seats
    assert zones.room(Settings(table_size=14)) < 8


@pytest.mark.parametrize(
    ("change", "code", "saying"),
    [
        (
            {"energy": Energy(6, 0, 0)},
            "bad_allocation",
            "engine, and one component takes at most 5",
        ),
        ({"energy": Energy(2, 2, 1)}, "bad_allocation", "has 6 points, and you have assigned 5"),
        ({"energy": Energy(2, 2, 1, radar=1)}, "bad_allocation", "Ships have no radar"),
        ({"at": Point(2400, 401)}, "bad_place", "outside your zone"),
        ({"at": Point(2400, 299)}, "bad_place", "Ship 2 would be less than 1 inch from Ship 1"),
        ({"facing": Point(0, 0)}, "bad_facing", "direction"),
    ],
)
def test_a_bad_deployment_is_refused(change, code, saying):
    scene = started()
    first, *rest = deployment.default_deployment(
        Settings(), 1, scene.state.commanders[1].zone
    ).ships
    scene.refuses(1, Deploy((replace(first, **change), *rest)), code, saying)


def test_allocations_are_sealed_until_all_are_in():
    scene = started()
    scene.do(1, Pass())
    assert (scene.told(2), scene.view(2).trackers) == ([Committed(1)], [])
    first, *rest = scene.view(1).commanders[0].sealed
    scene.do(1, Deploy((replace(first, energy=Energy(0, 5, 1)), *rest)))
    scene.do(2, Pass())
    assert scene.view(2).ships[0].energy == Energy(0, 5, 1)


def test_a_larger_generator_has_a_cap_one_below_its_size():
    scene = started(generators=(9,))
    (line,) = deployment.default_deployment(
        scene.state.settings, 1, scene.state.commanders[1].zone
    ).ships
    scene.refuses(1, Deploy((replace(line, energy=Energy(9)),)), "bad_allocation", "at most 8")
    scene.do(1, Deploy((replace(line, energy=Energy(8, 1)),)))


def test_settings_that_clash_are_refused():
    with refused("bad_settings", "`short_range` is beyond"):
        check_settings(Settings(short_range=30), refereed=False)


def test_a_shift_comes_before_the_move_and_a_ship_is_activated_once():
    scene, far = duel(apart=3000), Point(1000, 3600)
    scene.refuses(1, Activate(1, to=far), "too_far", "is 12 inches, and Ship 1 moves at most 10")
    scene.do(1, Activate(1, Shift("shields", "engine"), far))
    assert scene.state.ships[1, 1].energy == Energy(3, 2, 1)
    scene.refuses(1, Activate(1), "already_activated")
    scene.refuses(2, Activate(1), "not_your_turn")
    scene.do(1, Activate(3))
    scene.do(1, Activate(2))
    assert scene.state.to_move == 2


@pytest.mark.parametrize(
    ("action", "code"),
    [
        (Activate(1, Shift("shields", "engine")), "bad_shift"),
        (Activate(1, Shift("engine", "weapons")), "bad_shift"),
        (Activate(1, Shift("engine", "radar")), "bad_shift"),
        (Activate(1, to=Point(1401, 2400)), "bad_place"),
        (Activate(2, to=Point(2400, -1)), "bad_place"),
        (Activate(4), "unknown_ship"),
        (Activate(1, target=Target(1, 2)), "no_target"),
    ],
)
def test_a_bad_activation_is_refused(action, code):
    duel(apart=500, ours=Energy(1, 5, 0)).refuses(1, action, code)


@pytest.mark.parametrize(("apart", "needed"), [(1200, 4), (1201, 5), (2400, 5)])
def test_the_roll_needed_at_each_range(apart, needed):
    assert volley(duel(apart), 1, 1, 1).needed == needed


def test_24_01_inches_is_out_of_range():
    duel(2401).refuses(1, FIRE, "out_of_range", "24.01 inches from Ship 1, and weapons reach 24")


def test_the_arc_is_90_degrees_either_side_inclusive():
    duel().refuses(1, replace(FIRE, facing=Point(-1, 1000)), "out_of_arc", "90 degrees")
    assert volley(duel(), 1, 1, 1, action=replace(FIRE, facing=Point(0, 1))).hits == 0
    duel(arc=90).refuses(1, replace(FIRE, facing=Point(999, 1000)), "out_of_arc", "45 degrees")
    assert volley(duel(arc=90), 1, 1, 1, action=replace(FIRE, facing=Point(1, 1))).hits == 0


def test_the_worked_example():
    scene = duel(theirs=Energy(3, 2, 1))
    fired = volley(scene, 4, 5, 2, 1, 6)
    assert (fired.hits, fired.deflected, scene.view(1).awaiting) == (2, 1, (2,))
    scene.refuses(1, Activate(2), "loss_first")
    scene.refuses(2, LoseEnergy(Energy(engine=2)), "bad_loss", "must lose 1 point, not 2")
    scene.do(2, LoseEnergy(Energy(shields=1)))
    assert (scene.state.ships[2, 1].energy, scene.view(1).awaiting) == (Energy(3, 2, 0), (1,))


def test_the_same_dice_at_13_inches_score_one_hit():
    assert volley(duel(1300), 4, 5, 2, 6).hits == 1


def test_4_hits_on_no_shields_with_a_deflection_cost_3_points_from_the_fullest():
    scene = duel(ours=Energy(1, 3, 2), theirs=Energy(3, 3, 0))
    volley(scene, 6, 6, 6, 6, 6)
    scene.refuses(2, LoseEnergy(Energy(2, 0, 1)), "bad_loss", "has 0 in shields")
    scene.do(2, Pass())
    assert (scene.state.ships[2, 1].energy, scene.state.to_move) == (Energy(1, 2, 0), 1)


@pytest.mark.parametrize(
    ("first", "left"), [((), Energy(1, 2, 1)), (("weapons",), Energy(2, 0, 2))]
)
def test_a_standing_order_can_choose_without_asking(first, left):
    scene = duel()
    scene.do(2, SetStandingOrder(first, always=True))
    assert scene.told(1) == []
    volley(scene, 6, 6, 1, 1, 1)
    assert (scene.state.ships[2, 1].energy, scene.state.loss) == (left, None)


@pytest.mark.parametrize(
    ("radar", "stealth", "needed"), [(1, 0, 3), (4, 0, 2), (0, 1, 5), (0, 4, 6), (2, 2, 4)]
)
def test_radar_and_stealth_shift_the_roll_needed(radar, stealth, needed):
    scene = duel(
        ours=Energy(1, radar=radar), theirs=Energy(1, stealth=stealth), radar=True, stealth=True
    )
    assert volley(scene, 1).needed == needed


def test_the_last_seat_with_a_ship_wins():
    scene = duel(theirs=Energy(1, 1, 0), generators=(6,))
    volley(scene, 6, 6, 6, 1)
    assert scene.state.outcome == GameEnded("destruction", (1,))


def test_a_seat_that_resigns_owes_no_loss():
    scene = duel(seats=3)
    volley(scene, 6, 1, 1, 1)
    scene.do(2, Resign())
    assert scene.view(1).awaiting == (1,)


def test_round_30_of_a_duel_goes_to_the_most_energy():
    scene = duel(ours=Energy(1, 1, 1))
    while not scene.state.outcome:
        scene.do(scene.state.to_move, Pass())
    assert (scene.state.round, scene.state.outcome) == (30, GameEnded("round_limit", (2,)))


def test_plans_say_where_a_ship_ends_and_its_chance_to_hit():
    scene = duel(apart=2000, generators=(6,))
    stay, close, _ = GAME.legal_actions(scene.view(1)).forms[0].plans
    assert (stay.ends_at, stay.shots, stay.hit_chance) == (Point(1000, 2400), 3, 0.3333)
    assert (close.needed, close.hit_chance) == (4, 0.5)
    assert volley(scene, 1, 1, 1, action=close.action).needed == 4
    assert scene.state.ships[1, 1].at == close.ends_at


@pytest.mark.parametrize("seats", [2, 5, 8])
def test_bots_fight_to_the_finish(seats):
    results = [play_out(bot_sandbox(GAME, seats, seed, {})) for seed in range(1, 6)]
    assert sum(result.ending == "destruction" for result in results) >= 4
    assert not any(result.refusals for result in results)


def test_the_worked_example_over_the_api_with_declared_dice(server):
    party = Party(server, "power", dice="declared", settings={"generators": [6], "table_size": 14})
    for seat, y in ((1, 200), (2, 1200)):
        energy = {"engine": 3, "weapons": 2, "shields": 1}
        ship = {"at": {"x": 700, "y": y}, "facing": {"x": 0, "y": 700 - y}, "energy": energy}
        ok(party.act(seat, {"type": "power.deploy", "ships": [ship]}))
    will = party.to_move
    shot = {"type": "power.activate", "ship": 1, "target": {"seat": 3 - will, "ship": 1}}
    problem(party.act(will, shot), 409, "faces_needed", "3d6 for shooting")
    problem(party.act(will, shot, faces=[4, 5, 2]), 409, "faces_needed", "2d6 for deflection")
    (fired,) = events(ok(party.act(will, shot, faces=[4, 5, 2, 1, 6])), "power.volley_fired")
    assert (fired["range"], fired["hits"], fired["deflected"]) == (1000, 2, 1)
    record = ok(party.act(3 - will, {"type": "power.lose_energy", "points": {"engine": 1}}))
    assert sum(events(record, "power.energy_lost")[0]["energy"].values()) == 5
    assert party.read(will, "ledger")["planets"] == []

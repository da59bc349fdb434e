"""When ships shift, and what a table can change."""

from math import cos, radians, sin

import pytest
from msgspec import convert
from msgspec.structs import replace

from domain.campaign.battles.types import Squadron
from domain.campaign.ruleset.play import Pass
from domain.games.power.actions import Activate, Energy, Shift, ShipShift
from domain.games.power.designs import Design
from domain.games.power.linked import settings_for
from domain.games.power.rules import RULES
from domain.games.power.settings import Settings, check_settings
from domain.geometry.measured import Point, in_arc
from tests.games.power.test_rules import FIRE, duel, started, volley
from tests.support.scene import refused

ARM = Shift("engine", "weapons")


def arming(*ships):
    return tuple(ShipShift("engine", "weapons", each) for each in ships)


def test_no_ship_shifts_once_the_turns_dice_have_been_seen():
    scene = duel()
    volley(scene, 1, 1, 1)
    scene.refuses(1, Activate(2, ARM), "too_late_to_shift", "Ship 2 can no longer shift")
    scene.refuses(1, Activate(2, shifts=arming(3)), "too_late_to_shift")
    assert scene.view(1).shifts(scene.state.ships[1, 2]) == []
    scene.do(1, Pass())
    scene.do(2, Activate(1, ARM))
    scene.do(2, Activate(2, ARM))


def test_later_ships_shift_with_the_first_volley_and_each_only_once():
    scene = duel()
    scene.refuses(1, Activate(1, shifts=arming(2, 2)), "bad_shift", "at most 1 point")
    scene.refuses(1, Activate(1, ARM, shifts=arming(1)), "bad_shift", "at most 1 point")
    scene.refuses(1, Activate(1, shifts=arming(4)), "unknown_ship")
    scene.do(1, Activate(3, shifts=arming(2)))
    scene.refuses(1, Activate(2, ARM), "bad_shift", "at most 1 point")
    scene.refuses(1, Activate(2, shifts=arming(3)), "bad_shift", "not after its activation")
    volley(scene, 1, 1, 1, 1, action=replace(FIRE, shifts=arming(1)))
    assert [each.energy.weapons for each in scene.state.fleet(1)] == [3, 3, 2]


def test_a_campaign_from_before_the_setting_shifts_as_each_ship_is_activated():
    assert RULES.settings_in({"ruleset": "power"}).shift_at == "activation"
    scene = duel(shift_at="activation")
    volley(scene, 1, 1, 1)
    scene.do(1, Activate(2, ARM))
    assert scene.state.ships[1, 2].energy == Energy(1, 3, 2)


def test_a_shift_can_be_larger():
    scene = duel(shift_size=2)
    scene.do(1, Activate(1, Shift("shields", "weapons"), shifts=arming(1)))
    assert scene.state.ships[1, 1].energy == Energy(1, 4, 1)


@pytest.mark.parametrize("ships", [13, 30])
def test_twelve_seats_deploy_many_ships(ships):
    settings = convert({"generators": [6] * ships}, Settings)
    check_settings(settings, refereed=False)
    scene = started(12, generators=settings.generators)
    for seat in range(1, 13):
        scene.do(seat, Pass())
    assert len(scene.state.ships) == 12 * ships


def test_a_270_degree_arc_includes_its_edges():
    assert volley(duel(arc=270), 1, 1, 1, action=replace(FIRE, facing=Point(-1, 1))).hits == 0
    duel(arc=270).refuses(1, replace(FIRE, facing=Point(-1000, 999)), "out_of_arc", "135 degrees")


def test_every_arc_ends_where_it_should():
    def way(degrees):
        return Point(round(1e5 * cos(radians(degrees))), round(1e5 * sin(radians(degrees))))

    for arc in range(1, 360):
        assert in_arc(Point(1, 0), way(arc / 2 - 0.01), arc)
        assert not in_arc(Point(1, 0), way(arc / 2 + 0.01), arc)
    assert in_arc(Point(1, 0), Point(-1, 0), 360)


def test_the_die_and_the_damage_are_settings():
    scene = duel(die=10, hit_at_short=8, deflect_on=9, damage=2)
    fired = volley(scene, 7, 8, 10, 8, 9)
    assert (fired.hits, fired.deflected, scene.state.loss.points) == (2, 1, 2)


def test_each_ship_goes_by_its_own_design():
    ships = (
        Design("Lance", seat=1, long_range=40, base_shots=3),
        Design("Tug", count=2, base_move=0),
    )
    scene = duel(apart=3000, ships=ships)
    assert [len(scene.state.fleet(seat)) for seat in (1, 2)] == [3, 2]
    assert volley(scene, 1, 1, 1, 1, 1).needed == 5
    scene.do(1, Pass())
    scene.refuses(2, Activate(1, to=Point(3500, 2400)), "too_far", "at most 4 inches")


@pytest.mark.parametrize(
    ("settings", "saying"),
    [
        ({"ships": [{"name": "A", "seat": 1}]}, "seat 2 no ship"),
        ({"ships": [{"name": "A", "count": 30}, {"name": "B"}]}, "31 ships"),
        ({"ships": [{"name": "A", "short_range": 30}]}, "For 'A', `short_range` is beyond"),
        ({"component_cap": 1}, "no room for all 6 points"),
        ({"hit_at_long": 7}, "more than the `die`"),
        ({"generators": [60], "shots_per_point": 4}, "over 200 dice"),
        ({"generators": [6] * 14, "zone_depth": 0}, "cannot hold 14 ships"),
    ],
)
def test_house_rules_that_clash_are_refused(settings, saying):
    with refused("bad_settings", saying):
        check_settings(convert(settings, Settings), refereed=False)


@pytest.mark.parametrize(
    ("ours", "theirs", "fleets"),
    [
        ((30,) * 11, (350,), ((2,) * 11, (23,))),
        ((10, 10), (20,), ((2, 2), (4,))),
        ((100_000,), (50_000, 10), ((40,), (20, 2))),
    ],
)
def test_a_linked_ship_is_as_strong_as_its_points(ours, theirs, fleets):
    sides = [Squadron(1, ("light",) * len(each), points=each) for each in (ours, theirs)]
    assert settings_for(sides, {}).fleets == fleets


def test_a_linked_battle_is_scaled_down_to_fit_the_house_rules():
    sides = [Squadron(seat, ("light",), points=(p,)) for seat, p in ((1, 10), (2, 200))]
    assert settings_for(sides, {}).fleets == ((2,), (40,))
    assert settings_for(sides, {"component_cap": 12}).fleets == ((2,), (33,))

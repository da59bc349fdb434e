import pytest

from domain.games.jump.actions import IntoTheUnknown, NameSystem, ToSystem
from domain.games.jump.state import Route
from tests.games.jump.galaxies import QUIET, Space, failures, fleet, orders


def explored(*card_rolls, **settings):
    scene = Space(**settings).put(1, 1, "dreadnought").set(1, retreat="always")
    scene.turn(orders(fleet(1, via=[2])), rolls=[87, *card_rolls])
    return scene


def test_a_new_system_is_rolled_and_one_of_its_jump_points_leads_back():
    scene = explored(5, 6, 1, 1, 6)
    card, page = scene.card(87), scene.page(87)
    assert (card.eu, card.discoverer, card.exits) == (11, 1, (1, None, None, None, None))
    assert scene.card(1).exits == (None, 87, None)
    assert (page.eu, page.jump_points, scene.places()) == (11, 5, {1: 87})
    assert scene.view(1).books[0].routes == [Route(1, 2, 87, True), Route(87, 1, 1, True)]


@pytest.mark.parametrize(("face", "jump_points"), list(enumerate([2, 3, 3, 4, 4, 5], start=1)))
def test_the_average_die(face, jump_points):
    assert len(explored(1, 1, 1, 1, face).card(87).exits) == jump_points


def test_a_presence_roll_of_6_is_no_aliens_and_7_is_hostile():
    assert explored(6, 6, 3, 3, 1).card(87).neutrals is None
    neutrals = explored(6, 6, 3, 4, 2, 3, 1, 1, 1, battles="auto").page(87).neutrals
    assert neutrals.race == "Swarm"


@pytest.mark.parametrize(
    ("eu_dice", "strength", "ships"),
    [
        ((1, 1), 1, ["escort"] * 2),
        ((6, 6), 2, ["cruiser", "light_cruiser", "escort", "escort"]),
        ((6, 6), 6, ["cruiser", "cruiser", "escort", "escort", "escort"]),
    ],
)
def test_neutrals_have_25_points_for_each_of_1d6_plus_eu(eu_dice, strength, ships):
    scene = explored(*eu_dice, 6, 6, strength, 3, 1, battles="reported")
    assert [hull.kind for hull in scene.card(87).neutrals.ships] == ships


@pytest.mark.parametrize(
    ("explorer", "face", "race"),
    [("Corsair", 2, "Imperial"), ("Imperial", 1, "Imperial"), ("Imperial", 2, "Corsair")],
)
def test_neutrals_of_the_explorers_own_race_become_imperial(explorer, face, race):
    scene = explored(1, 1, 6, 6, 1, face, 1, battles="reported", races=(explorer, "Swarm"))
    assert scene.card(87).neutrals.race == race


def test_a_destination_is_never_itself_linked_already_or_home_to_home():
    scene = Space().system(10).system(11).link(1, 10).link(11, 1, two_way=False).put(1, 1, "escort")
    scene.turn(orders(fleet(1, via=[2])), rolls=[1, 10, 11, 2, 12, *QUIET])
    assert scene.places() == {1: 12}


def test_another_system_may_lead_to_a_homeworld_and_uses_up_its_jump_point():
    scene = Space().system(10).put(1, 10, "escort").put(2, 2, "escort")
    scene.set(1, peace_with=(2,)).set(2, peace_with=(1,))
    scene.turn(orders(fleet(1, via=[3])), rolls=[2, 3])
    assert scene.card(2).exits == (None, None, 10)
    assert scene.empire(2).routes == {}
    scene.turn(orders(), orders(fleet(1, via=[3])))
    assert scene.places(2) == {1: 10}


def test_a_link_to_a_system_with_no_free_jump_point_is_one_way():
    scene = Space().system(87).system(14)
    for other in (36, 51, 60):
        scene.system(other).link(87, other)
    scene.put(1, 14, "escort").put(1, 36, "escort")
    scene.turn(orders(fleet(1, via=[1]), fleet(2, via=[1])), rolls=[87])
    assert scene.places() == {1: 87, 2: 87}
    assert (scene.card(87).exits, scene.card(87).one_way_from) == ((36, 51, 60), (14,))
    assert (scene.page(87).jump_points, scene.empire().routes[14, 1].two_way) == (3, False)
    scene.refuses(1, orders(fleet(1, via=[ToSystem(14)])), "unknown_exit", "87 to System 14")
    scene.turn(orders(fleet(1, 2, via=[ToSystem(36)])))
    assert scene.places() == {1: 36, 2: 36}


def test_two_jumps_a_turn_and_the_second_can_be_conditional():
    scene = Space().put(1, 1, "escort", "escort")
    first, second = fleet(1, via=[1, IntoTheUnknown(2)]), fleet(2, via=[1, IntoTheUnknown(3)])
    events = scene.turn(orders(first, second), rolls=[10, *QUIET, 11, *QUIET])
    assert (scene.places(), scene.card(10).exits) == ({1: 11, 2: 10}, (1, None, 11))
    assert failures(events) == [(1, "jump", "no_such_exit")]


@pytest.mark.parametrize(
    ("prepare", "ends_at"),
    [
        (lambda s: s.system(10, neutrals=["escort"]), 10),
        (lambda s: s.system(10).put(2, 10, "escort"), 10),
        (lambda s: s.system(10).put(2, 10, "escort").set(2, peace_with=(1,)), 10),
        (
            lambda s: (
                s.system(10).put(2, 10, "escort").set(2, peace_with=(1,)).set(1, peace_with=(2,))
            ),
            11,
        ),
        (lambda s: s.system(10, owner=2), 11),
    ],
    ids=["neutrals", "a rival", "one-sided peace", "peace", "an empty colony"],
)
def test_hostiles_at_the_first_jump_stop_the_fleet(prepare, ends_at):
    scene = (
        prepare(Space(battles="reported")).system(11).link(1, 10).link(10, 11).put(1, 1, "escort")
    )
    scene.turn(orders(fleet(1, via=[1, IntoTheUnknown()])))
    assert scene.places() == {1: ends_at}


def test_fleets_that_cross_on_one_link_pass_each_other():
    scene = Space().system(10).system(11).link(10, 11).put(1, 10, "escort").put(2, 11, "escort")
    scene.turn(orders(fleet(1, via=[1])), orders(fleet(1, via=[1])))
    assert (scene.places(1), scene.places(2)) == ({1: 11}, {1: 10})


def test_of_two_discoverers_a_roll_picks_who_names_the_system_once():
    scene = Space(battles="reported").put(1, 1, "escort").put(2, 2, "escort")
    scene.turn(orders(fleet(1, via=[1])), orders(fleet(1, via=[1])), rolls=[50, 50, 2, *QUIET])
    assert (scene.card(50).discoverer, scene.card(50).exits) == (2, (1, 2, None))
    scene.refuses(1, NameSystem(50, "Mine"), "cannot_name", "did not discover")
    scene.do(2, NameSystem(50, " Tollgate "))
    scene.refuses(2, NameSystem(50, "Again"), "cannot_name", "Tollgate (50) has its name")
    assert scene.page(50, seat=1).name == "Tollgate"


def test_neutrals_are_of_neither_discoverers_race():
    scene = (
        Space(battles="reported", races=("Corsair", "Swarm"))
        .put(1, 1, "escort")
        .put(2, 2, "escort")
    )
    both = orders(fleet(1, via=[1]))
    scene.turn(both, both, rolls=[50, 50, 1, 1, 1, 6, 6, 1, 3, 2])
    assert scene.card(50).neutrals.race == "Imperial"

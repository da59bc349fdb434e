import pytest

from domain.campaign.ruleset.play import GameEnded, Pass, TurnStarted
from domain.campaign.ruleset.postings import Posted
from domain.games.jump.actions import Build
from tests.games.jump.galaxies import Space, failures, fleet, orders
from tests.support.scene import of_type

SETTLE = orders(fleet(1, colonize=True))


def paid(events, seat=1):
    account = f"treasury:{seat}"
    return [
        (p.reason, p.amount) for p in of_type(events, Posted) if account in (p.source, p.target)
    ]


def test_a_colony_costs_1d4_eu_which_is_rolled_once_and_kept():
    scene = Space().system(10).put(1, 10, "escort").set(1, treasury=100)
    events = scene.turn(SETTLE, rolls=[3])
    assert (failures(events), paid(events)) == ([(1, "colonize", "cannot_pay")], [])
    scene.refuses(1, SETTLE, "overspend", "It needs 3 EU")
    assert paid(scene.set(1, treasury=150).turn(SETTLE)) == [("colony", 150)]
    assert scene.card(10).owner == 1


def test_a_fleet_can_beat_the_neutrals_and_settle_in_one_turn():
    scene = Space().system(10, neutrals=["escort"]).link(1, 10).put(1, 1, "dreadnought")
    scene.turn(orders(fleet(1, via=[1], colonize=True)), rolls=[1, 1, 2])
    assert (scene.card(10).owner, scene.card(10).neutrals, scene.empire().treasury) == (
        1,
        None,
        500,
    )


def test_of_two_seats_at_peace_that_settle_one_system_a_roll_picks_one():
    scene = Space().system(10).set(1, peace_with=(2,)).set(2, peace_with=(1,))
    scene.put(1, 10, "escort").put(2, 10, "escort")
    events = scene.turn(SETTLE, SETTLE, rolls=[2, 1])
    assert (scene.card(10).owner, failures(events)) == (2, [(1, "colonize", "already_settled")])


def test_a_starport_costs_2_eu_and_waits_a_turn():
    scene = Space(turn=11).system(10).put(1, 10, "escort")
    scene.refuses(1, orders(fleet(1, colonize=True), starports=(10,)), "bad_starport")
    scene.turn(SETTLE, rolls=[1])
    events = scene.turn(orders(starports=(10,), builds=(Build("escort", 10),)))
    assert paid(events) == [
        ("starport", 100),
        ("income", 600),
        ("income", 350),
        ("upkeep", 25),
        ("shipbuilding", 30),
    ]
    assert scene.card(10).starport


def test_an_undefended_colony_earns_nothing_while_occupied_and_then_reverts():
    scene = Space(turn=12).system(10, owner=2).system(11).link(10, 11).put(1, 10, "escort")
    assert scene.page(10, seat=2).occupied
    events = scene.turn()
    assert (paid(events, 1), paid(events, 2)) == (
        [("income", 600), ("upkeep", 25)],
        [("income", 600)],
    )
    scene.happen(TurnStarted(16, 16))
    assert paid(scene.turn(orders(fleet(1, via=[1]))), 2) == [("income", 600), ("income", 350)]


def test_2_eu_conquers_a_captured_colony_with_its_starport_and_ends_its_builds():
    scene = Space(turn=12).system(10, eu=9, owner=2, starport=True)
    scene.turn(Pass(), orders(builds=(Build("cruiser", 10), Build("escort", 2))))
    scene.put(1, 10, "escort")
    assert (scene.page(10).owner, scene.page(10).eu, scene.page(10).starport) == (2, None, None)
    assert paid(scene.turn(SETTLE)) == [("conquest", 100)]
    assert (scene.page(10).owner, scene.page(10).eu, scene.page(10).yard) == (1, 9, True)
    assert [keel.system for keel in scene.empire(2).keels] == [2]
    assert (scene.page(10, seat=2).owner, scene.page(10, seat=2).seen_turn) == (1, 13)


def test_nothing_is_built_at_an_occupied_colony():
    scene = Space(turn=12).system(10, owner=2).put(1, 10, "escort").put(1, 2, "escort")
    events = scene.turn(Pass(), orders(starports=(10,), builds=(Build("escort", 2),)))
    assert (failures(events), paid(events, 2)) == (
        [(2, "starport", "occupied"), (2, "build", "occupied")],
        [],
    )


def test_a_homeworld_is_safe_during_a_truce_and_a_seat_with_nothing_left_is_out():
    scene = Space(turn=8, truce_turns=8).put(1, 2, "escort")
    events = scene.turn(SETTLE)
    assert (failures(events), paid(events, 2)) == (
        [(1, "colonize", "under_truce")],
        [("income", 600)],
    )
    assert scene.page(2, seat=2).occupied
    scene.turn(SETTLE)
    assert scene.state.outcome == GameEnded("elimination", (1,))


def test_a_seat_with_a_ship_plays_on_without_a_colony():
    scene = Space().system(10).put(1, 2, "escort").put(2, 10, "escort")
    scene.turn(SETTLE)
    assert (scene.card(2).owner, scene.state.outcome, scene.page(2).yard) == (1, None, False)


def test_upkeep_for_a_capital_ship_two_cruisers_and_three_destroyers_is_5_and_a_half_eu():
    scene = Space(turn=3).put(
        1, 1, "base", "cruiser", "light_cruiser", "escort", "frigate", "destroyer"
    )
    assert paid(scene.turn()) == []
    assert paid(scene.turn()) == [("income", 600), ("upkeep", 275)]


def test_a_180_point_ship_laid_down_on_turn_4_costs_3_6_eu_and_arrives_on_turn_8():
    scene, build = Space(turn=3), orders(builds=(Build("cruiser", 1),))
    scene.refuses(1, build, "not_economic_turn", "turn 4")
    scene.turn()
    scene.turn(build)
    assert scene.view(1).books[0].treasury_eu == 24 - 3.6
    for _ in range(5, 8):
        scene.turn()
    assert scene.places() == {}
    assert paid(scene.turn()) == [("income", 600)]
    assert (scene.places(), scene.empire().keels) == ({1: 1}, ())


def broke():
    """12 EU of income, for 12.5 EU of upkeep."""
    return Space(turn=4).put(1, 1, *["base"] * 6, "escort").set(1, treasury=0)


@pytest.mark.parametrize(("first_to_go", "lost", "left"), [((), 7, 0), ((2, 3), 2, 75)])
def test_ships_that_cannot_be_paid_for_go_in_the_owners_order_or_newest_first(
    first_to_go, lost, left
):
    scene = broke()
    scene.turn(orders(decommission=first_to_go))
    assert (set(range(1, 8)) - set(scene.places()), scene.empire().treasury) == ({lost}, left)


def test_a_decommissioned_category_cannot_be_laid_down_that_turn():
    scene = broke()
    scene.refuses(1, orders(builds=(Build("frigate", 1),)), "class_decommissioned", "destroyer")
    scene.turn(orders(decommission=(1,), builds=(Build("frigate", 1),)))
    assert [keel.hull.kind for keel in scene.empire().keels] == ["frigate"]


def test_an_unforeseen_decommissioning_stops_the_build_as_it_resolves():
    scene = broke().system(10, owner=1).system(11).link(11, 10).put(2, 11, "escort")
    events = scene.turn(orders(builds=(Build("frigate", 1),)), orders(fleet(1, via=[1])))
    assert failures(events) == [(1, "build", "class_decommissioned")]

import pytest
from msgspec.structs import replace

from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.ruleset.play import Committed, Pass, TurnStarted
from domain.games.jump import actions as act
from domain.games.jump import events as ev
from domain.games.jump.state import Page, Presence
from projections.games.jump import GAME
from projections.simulation.bot_games import bot_sandbox, play_out
from tests.games.jump.galaxies import QUIET, Space, fleet, orders
from tests.support.scene import of_type


def test_a_discovery_is_told_to_the_discoverer_alone_and_its_destination_roll_to_nobody():
    scene = Space(seats=3).put(1, 1, "escort")
    scene.turn(orders(fleet(1, via=[1])), rolls=[10, *QUIET])
    purposes = [roll.purpose for roll in of_type(scene.told(1), DiceRolled)]
    assert purposes == ["economic value", "alien presence", "jump points"]
    assert scene.told(2) == scene.told("spectator") == [Committed(3), TurnStarted(10, 10)]


def test_a_visitor_to_a_rivals_colony_sees_only_ships_by_category():
    scene = Space(battles="reported").system(
        10, owner=2, starport=True, name="Jewel", notes=("Rings.",)
    )
    scene.system(11).link(10, 11).put(2, 10, "base", "dreadnought", "frigate").put(1, 10, "escort")
    assert scene.page(10) == Page(system=10, jump_points=3, owner=2, rivals=(Presence(2, 2, 0, 1),))
    assert scene.empire().routes == {}


def test_a_homeworlds_page_looks_like_any_other_colonys():
    scene = Space(turn=2).system(10, owner=2).put(1, 10, "escort").put(1, 2, "escort")
    assert replace(scene.page(2), system=10) == scene.page(10)


def test_a_page_is_dated_when_the_last_ship_leaves_and_then_goes_stale():
    scene = Space().system(10, eu=5).link(10, 1).put(1, 10, "escort")
    scene.turn(orders(fleet(1, via=[1])))
    scene.put(2, 10, "escort").turn(orders(), orders(fleet(1, colonize=True)), rolls=[1])
    assert (scene.page(10).seen_turn, scene.page(10).owner) == (9, None)
    (_, line) = GAME.ledger(scene.view(1)).planets
    assert (line.id, line.owner, line.values, line.as_of_turn) == (10, None, {"eu": 5}, 9)


def test_each_viewer_has_its_own_ledger():
    scene = Space().system(10)

    def lines(viewer):
        ledger = GAME.ledger(scene.view(viewer))
        return [line.id for line in ledger.planets], [line.owner for line in ledger.holdings]

    assert [lines(who) for who in (1, 2, "spectator")] == [([1], [1]), ([2], [2]), ([], [])]
    assert lines("referee") == ([1, 2, 10], [1, 2])


def test_a_card_can_be_disclosed_to_one_seat_without_the_ships_there():
    scene = Space(seats=3).system(10, eu=9, owner=2, starport=True, name="Jewel").put(2, 10, "base")
    scene.refuses(1, act.Disclose(10, 2), "unknown_system")
    scene.refuses(2, act.Disclose(10, 2), "unknown_seat")
    scene.do(2, act.Disclose(10, 1))
    assert scene.page(10) == Page(
        system=10,
        seen_turn=9,
        card_turn=9,
        jump_points=3,
        owner=2,
        name="Jewel",
        discoverer=2,
        eu=9,
        starport=True,
    )
    assert (scene.told(3), scene.page(10, seat=3)) == ([], None)


def test_a_disclosure_fills_in_what_a_visitor_cannot_see():
    scene = Space().system(10, eu=9, owner=2).set(1, peace_with=(2,)).set(2, peace_with=(1,))
    scene.put(1, 10, "escort").put(2, 10, "base").do(2, act.Disclose(10, 1))
    scene.turn()
    assert (scene.page(10).eu, scene.page(10).seen_turn, len(scene.page(10).rivals)) == (9, None, 1)


def test_old_hearsay_is_dated_and_overwrites_nothing_newer():
    scene = Space(seats=3, disclose="anyone").system(10, owner=2).set(1, peace_with=(2,))
    scene.set(2, peace_with=(1,)).put(1, 10, "escort").do(2, act.Disclose(10, 1))
    scene.turn(orders(), orders(starports=(10,)))
    assert (scene.page(10).starport, scene.page(10).card_turn, scene.page(10).seen_turn) == (
        False,
        9,
        None,
    )
    scene.do(2, act.Disclose(10, 3))
    scene.do(1, act.Disclose(10, 3))
    assert (scene.page(10, seat=3).starport, scene.page(10, seat=3).card_turn) == (True, 10)


def test_a_disclosure_cannot_erase_a_sighting():
    scene = Space().system(10, owner=2).link(10, 1).put(2, 10, "base").put(1, 10, "escort")
    scene.turn(orders(fleet(1, via=[1])))
    scene.do(2, act.Disclose(10, 1))
    page = scene.page(10)
    assert (page.rivals, page.seen_turn, page.eu) == ((Presence(2, 1, 0, 0),), 9, 7)


def test_the_referees_notes_reach_those_who_can_read_the_card():
    scene = Space().system(10).put(1, 10, "escort")
    scene.refuses(1, act.AddNote(10, "Mine."), "wrong_role")
    scene.refuses("referee", act.AddNote(11, "Moons."), "unknown_system")
    scene.do("referee", act.AddNote(10, "Two moons."))
    assert (scene.page(10).notes, scene.told(2)) == (("Two moons.",), [])


@pytest.mark.parametrize(
    ("correction", "holds"),
    [
        (act.SetValue(1, 9), lambda s: s.page(1).eu == 9),
        (act.SetColony(10, 1, starport=True), lambda s: s.page(10).yard),
        (act.SetNeutrals(1, "Swarm", (act.Purchase("base"),)), lambda s: s.page(1).neutrals),
        (act.AdjustTreasury(1, -100), lambda s: s.empire().treasury == 500),
        (act.GrantShip(1, "frigate", 10), lambda s: s.places() == {1: 1, 2: 10}),
        (act.MoveShip(1, 1, 10), lambda s: s.places() == {1: 10}),
        (act.MoveShip(1, 1, None), lambda s: s.places() == {}),
    ],
)
def test_a_correction_is_public_and_its_reason_goes_to_the_seat_that_it_touches(correction, holds):
    scene = Space().system(10).put(1, 1, "escort")
    scene.do("referee", act.Correct(correction, "I misread."))
    assert holds(scene)
    assert scene.told(1)[0] == ev.Corrected("I misread.", (1,))
    assert scene.told(2) == [ev.Corrected(None, ())]


@pytest.mark.parametrize(
    ("correction", "code"),
    [
        (act.AdjustTreasury(1, -601), "bad_correction"),
        (act.AdjustTreasury(3, 1), "unknown_seat"),
        (act.SetColony(1, None, starport=True), "bad_correction"),
        (act.MoveShip(1, 7, 1), "unknown_ship"),
    ],
)
def test_a_correction_cannot_break_the_position(correction, code):
    Space().refuses("referee", act.Correct(correction, "Oops."), code)


@pytest.mark.parametrize("to", [11, None])
def test_a_ship_that_the_referee_moves_drops_out_of_its_sealed_order(to):
    scene = Space().system(10).system(11).link(1, 10).put(1, 1, "escort", "escort")
    scene.do(1, orders(fleet(1, 2, via=[1])))
    scene.do("referee", act.Correct(act.MoveShip(1, 1, to), "Misplaced."))
    scene.do(2, orders())
    assert (scene.places().get(1), scene.places()[2]) == (to, 10)


def test_the_default_fleet_is_one_that_the_seat_can_pay_for():
    scene = Space()
    scene.run(lambda dice: GAME.rules.admit(scene.state, 3, dice), [77])
    scene.do("referee", act.Correct(act.AdjustTreasury(3, -590), "A handicap."))
    scene.do(3, Pass())
    assert (scene.places(3), scene.empire(3).race) == ({}, "Imperial")


@pytest.mark.parametrize("seats", [2, 4, 12])
def test_bot_games_have_colonies_starports_battles_between_seats_and_conquests(seats):
    table = bot_sandbox(GAME, seats, seed=2, settings={})
    assert play_out(table).refusals == 0
    events = [event for applied in table.records for event in applied.record.events]
    assert {"colonized", "starport_built", "conquered"} <= {
        e.how for e in of_type(events, ev.ColonyChanged)
    }
    assert any(all(force.seat for force in e.forces) for e in of_type(events, ev.BattleJoined))

import pytest

from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.ruleset.play import Pass
from domain.campaign.ruleset.postings import Posted
from domain.games.lightyear import actions as act
from domain.games.lightyear import events as ev
from domain.games.lightyear.state import Contact
from projections.games.lightyear.notices import ContactsChanged
from tests.games.lightyear.boards import Board, at
from tests.support.scene import of_type, refused

CORRIDOR = """
    A . . . . . . . . . . C
     . . . . . . . . . . .
    o . . . . . . . ? . . .
     . . . . . . . . . . .
    . . . . . . . . . . . B
"""
SPENT = ev.ActionSpent(1)


def tokens(scene, viewer):
    return {
        (t.seat, t.id): (t.cell, t.last_seen_round, bool(t.sheet)) for t in scene.view(viewer).ships
    }


@pytest.mark.parametrize(
    ("fog", "token", "ledger"),
    [("ledgers", True, False), ("sensors", False, False), ("none", True, True)],
)
@pytest.mark.parametrize("viewer", [2, "spectator"])
def test_what_each_fog_shows_of_a_distant_rival(fog, token, ledger, viewer):
    scene = Board(CORRIDOR, fog=fog).put(1, "scout", at(2, 2)).stock(1, 4, 5)
    seen = scene.view(viewer)
    assert tokens(scene, viewer) == ({(1, "S1"): (at(2, 2), None, ledger)} if token else {})
    assert (seen.factions[0].technologies is not None) == ledger
    assert (seen.actions_left is not None) == ledger
    assert (seen.planets, seen.map) == (scene.view(1).planets, scene.view(1).map)
    assert tokens(scene, 1) == tokens(scene, "referee") == {(1, "S1"): (at(2, 2), None, True)}


def test_rivals_see_what_research_cost_but_not_what_it_was():
    scene = Board().stock(1, crystal=2)
    scene.do(1, act.Research(1, "weapon"))
    assert scene.told(2) == [SPENT, Posted("planet:1", "hidden", "crystal", 2, "spent")]
    assert ev.Researched(1, "weapon", 2) in scene.told(1)


@pytest.mark.parametrize(
    ("fog", "action", "reason"),
    [
        ("ledgers", act.Repair("S1", 7), "spent"),
        ("ledgers", act.Upgrade("S1", "weapon", 1), "spent"),
        ("none", act.Upgrade("S1", "weapon", 1), "upgrade"),
        ("ledgers", act.BuildShip(1, "hauler"), "construction"),
        ("sensors", act.BuildShip(1, "hauler"), "spent"),
    ],
)
def test_the_shared_ledger_names_a_purchase_only_if_it_can_be_seen(fog, action, reason):
    scene = Board(CORRIDOR, fog=fog).stock(1, 20, 20)
    if not isinstance(action, act.BuildShip):
        scene.put(1, "scout", at(0, 0))
    scene.do(1, action)
    assert {posted.reason for posted in of_type(scene.told(2), Posted)} == {reason}


def test_mining_is_hidden_but_a_depleted_field_is_not():
    scene = Board(CORRIDOR).put(1, "scout", at(2, 0), cargo=1, loading=1)
    events = scene.do(1, act.Mine("S1"), rolls=[20])
    assert scene.told(2) == [SPENT, ev.FieldDepleted(at(2, 0))]
    assert scene.told(1) == events


def test_an_attack_is_rolled_in_the_open_and_only_the_target_learns_how_it_took_it():
    scene = Board(CORRIDOR).put(1, "scout", at(2, 2), weapon=4).put(2, "scout", at(2, 3))
    _, roll, attacked, damaged = scene.do(1, act.Attack("S1", 2, "S1"), rolls=[9])
    assert scene.told(1) == [SPENT, roll, attacked]
    assert scene.told(2) == [SPENT, roll, attacked, damaged]
    assert scene.told(3) == [SPENT, roll, ev.ShipAttacked(1, "S1", 2, "S1", None)]


def test_sensors_reach_two_cells_from_ships_and_planets():
    scene = Board(CORRIDOR, fog="sensors").put(1, "scout", at(4, 4))
    for cell in (at(0, 2), at(0, 3), at(4, 6), at(4, 7)):
        scene.put(2, "scout", cell)
    assert set(tokens(scene, 1)) == {(1, "S1"), (2, "S1"), (2, "S3")}


def test_a_ship_out_of_sight_stays_where_it_was_last_seen_with_the_round():
    scene = Board(CORRIDOR, fog="sensors").put(1, "scout", at(4, 4)).put(2, "scout", at(4, 6))
    scene.do(1, Pass())
    scene.do(2, act.Move("S1", at(4, 8)))
    assert ContactsChanged((Contact(2, "S1", "scout", at(4, 6), 1),)) in scene.told(1)
    assert not of_type(scene.told(1), ev.ShipMoved)
    scene.do(3, Pass())
    assert tokens(scene, 1)[2, "S1"] == (at(4, 6), 1, False)
    scene.do(1, act.Move("S1", at(4, 6)))
    assert tokens(scene, 1)[2, "S1"] == (at(4, 8), None, False)


def ambush():
    return (
        Board(CORRIDOR, fog="sensors").put(1, "scout", at(2, 2), warp=3).put(2, "scout", at(2, 6))
    )


@pytest.mark.parametrize("to", [at(2, 6), at(2, 7), at(2, 8)])
def test_an_ambush_halts_a_move_and_does_not_refuse_it(to):
    scene = ambush()
    assert act.Move("S1", to) in scene.game.legal_actions(scene.view(1)).actions
    scene.do(1, act.Move("S1", to))
    assert scene.ship("S1").cell == at(2, 5)
    assert at(2, 8) not in scene.state.terrain


def test_asking_for_declared_faces_does_not_give_an_ambush_away():
    with refused("faces_needed", "1d20 for exploration"):
        ambush().do(1, act.Move("S1", at(2, 8)), declared=())
    assert not of_type(ambush().do(1, act.Move("S1", at(2, 8)), declared=(7,)), DiceRolled)


def test_a_fight_out_of_sight_is_not_told_and_leaves_its_ghosts():
    scene = (
        Board(CORRIDOR, fog="sensors").put(3, "scout", at(4, 6)).put(2, "scout", at(4, 4), hull=1)
    )
    scene.put(1, "scout", at(4, 3), weapon=1).do(1, Pass())
    scene.do(2, Pass())
    scene.do(3, act.Move("S1", at(4, 8)))
    scene.do(1, act.Attack("S1", 2, "S1"), rolls=[3])
    assert [type(each).__name__ for each in scene.told(3)] == ["ActionSpent", "TurnStarted"]
    assert tokens(scene, 3)[2, "S1"] == (at(4, 4), 1, False)
    assert (2, "S1") not in tokens(scene, 1)
    assert scene.view(3).factions[0].military_points is None


def test_an_unseen_ship_at_a_planet_is_not_named_in_the_shared_ledger():
    scene = Board(CORRIDOR, fog="sensors").put(1, "scout", at(0, 0), cargo=1, loading=2, ore=2)
    scene.do(1, act.Transfer("S1", ore=-2))
    assert scene.told(2) == [SPENT, Posted("hidden", "planet:1", "ore", 2, "transfer")]


def test_a_ship_too_far_to_see_is_refused_in_the_same_words_as_one_that_does_not_exist():
    with refused("no_target") as far:
        ambush().put(1, "scout", at(0, 1), weapon=1).do(1, act.Attack("S2", 2, "S1"))
    scene = (
        Board(CORRIDOR, fog="sensors").put(1, "scout", at(2, 2)).put(1, "scout", at(0, 1), weapon=1)
    )
    scene.refuses(1, act.Attack("S2", 2, "S1"), "no_target", far.value.detail)

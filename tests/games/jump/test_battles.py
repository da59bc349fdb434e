import pytest

from domain.campaign.ruleset.play import Pass, Resign
from domain.games.jump.actions import ConfirmBattle, ReportBattle, SideResult
from domain.games.jump.state import Presence
from projections.games.jump.notices import BattleSeen, LossesSeen
from tests.games.jump.galaxies import Space, fleet, orders
from tests.support.scene import of_type

ATTACK = orders(fleet(1, 2, via=[1]))


def invasion(two_way=True, **settings):
    """Seat 1's cruiser and escort are one jump from seat 2's light cruiser and two escorts."""
    scene = Space(**settings).system(10).link(1, 10, two_way).put(1, 1, "cruiser", "escort")
    return scene.put(2, 10, "light_cruiser", "escort", "escort")


def test_sides_fire_at_once_the_cheapest_ships_go_and_the_remainder_carries():
    scene = invasion()
    # 210 x 2 / 10 = 42 takes an escort and leaves 12. Then 180 x 1 / 10 makes that 30.
    scene.turn(ATTACK, rolls=[2, 2, 1, 1, 6, 1, 1, 1])
    assert [each.lost for each in of_type(scene.told(1), LossesSeen)] == [
        Presence(2, 0, 0, 1),
        Presence(2, 0, 0, 1),
        Presence(2, 0, 1, 0),
    ]
    assert (scene.places(1), scene.places(2)) == ({1: 10}, {})


def test_both_sides_can_die():
    scene = Space().system(10).put(1, 10, "escort").put(2, 10, "escort")
    scene.turn(rolls=[5, 5, 5, 5])
    assert scene.places(1) == scene.places(2) == {}


def test_survivors_are_repaired_and_neutral_losses_last():
    scene = (
        Space().system(10, neutrals=["cruiser", "escort"]).link(1, 10).put(1, 1, "light_cruiser")
    )
    for _ in range(2):
        scene.turn(orders(fleet(1, via=[1]), retreat="outgunned"), rolls=[5, 3])
        assert scene.places() == {1: 1}
    assert [hull.kind for hull in scene.card(10).neutrals.ships] == ["cruiser"]


def test_an_attacker_cannot_retreat_up_a_one_way_link():
    scene = invasion(two_way=False).set(1, retreat="always")
    scene.turn(ATTACK, rolls=[6, 1, 6, 1])
    assert (scene.places(1), scene.places(2)) == ({1: 10, 2: 10}, {})


def test_a_defender_takes_an_explored_exit_and_its_base_fights_on():
    scene = (
        Space().system(10).system(11).link(11, 10).put(2, 11, "cruiser").set(2, retreat="always")
    )
    scene.turn(Pass(), orders(fleet(1, via=[1])))
    scene.put(2, 10, "base").put(1, 10, "dreadnought").turn(rolls=[1, 1, 6, 1])
    assert scene.places(2) == {1: 11}


def test_peace_holds_until_either_seat_takes_it_back():
    scene = Space().system(10).put(1, 10, "dreadnought").put(2, 10, "escort")
    scene.turn(orders(peace_with=(2,)), orders(peace_with=(1,)))
    scene.turn()
    assert scene.view(2).books[0].peace_from == [1]
    scene.turn(orders(peace_with=()), rolls=[1, 1])
    assert scene.places(2) == {}


def test_allies_fight_the_neutrals_together():
    scene = (
        Space().system(10, neutrals=["light_cruiser"]).put(1, 10, "cruiser").put(2, 10, "cruiser")
    )
    scene.turn(orders(peace_with=(2,)), orders(peace_with=(1,)), rolls=[1, 3, 4])
    assert (scene.card(10).neutrals, scene.places(1), scene.places(2)) == (None, {1: 10}, {1: 10})


def pending(**settings):
    scene = invasion(battles="reported", **settings)
    scene.turn(ATTACK)
    return scene


def report(*results, battle="system-10"):
    return ReportBattle(battle, results)


ROUT = report(SideResult(1, lost=(2,), retreated=True), SideResult(2, lost=(3,)))


def test_one_side_reports_and_the_other_confirms():
    scene = pending(seats=3)
    assert [scene.view(who).awaiting for who in (1, 2, 3, "spectator")] == [(1, 2), (1, 2), (), ()]
    assert scene.view(3).battles == []
    scene.refuses(3, ROUT, "no_battle")
    scene.refuses(1, orders(), "not_your_turn", "battles are over")
    scene.do(1, ROUT)
    scene.refuses(1, ConfirmBattle("system-10", 1), "no_report", "already")
    scene.do(2, ConfirmBattle("system-10", 1))
    assert (scene.places(1), scene.places(2), scene.state.turn) == ({1: 1}, {1: 10, 2: 10}, 10)


def test_a_confirmation_cannot_be_switched_to_a_later_report():
    scene = pending()
    scene.do(1, ROUT)
    scene.do(1, report(SideResult(2, lost=(1, 2, 3))))
    scene.refuses(2, ConfirmBattle("system-10", 1), "no_report", "not this battle's current")


@pytest.mark.parametrize(
    ("results", "saying"),
    [
        ((SideResult(2, lost=(1,)),), "leaves seat 1 facing seat 2"),
        ((SideResult(2, lost=(9,)),), "No ship numbered 9 fought for seat 2"),
        ((SideResult(None),), "does not involve the neutrals"),
        ((SideResult(2, retreated=True),), "Escort 2 and Escort 3 have no way out"),
        ((SideResult(1, retreated=True), SideResult(1)), "two results"),
    ],
)
def test_a_report_must_end_the_battle(results, saying):
    pending().refuses(1, report(*results), "bad_report", saying)


def test_the_referees_confirmation_settles_it():
    scene = pending()
    scene.do(1, ROUT)
    scene.do("referee", ConfirmBattle("system-10", 1))
    assert scene.state.turn == 10


def test_when_all_have_passed_with_no_report_the_dice_decide():
    scene = pending()
    scene.do(2, Pass())
    assert (len(scene.places(2)), scene.view(1).awaiting) == (3, (1,))
    scene.do(1, Pass(), rolls=[6, 1, 6, 1])
    assert scene.state.turn == 10


def test_a_side_that_resigns_leaves_the_field():
    scene = pending(seats=3)
    scene.do(1, ROUT)
    scene.do(2, Resign())
    assert (scene.places(1), scene.state.turn) == ({1: 10, 2: 10}, 10)


def against_neutrals(run_by, prepare=lambda scene: scene):
    scene = Space(seats=3, battles="reported", neutrals_run_by=run_by).system(
        10, neutrals=["escort"]
    )
    prepare(scene).put(1, 10, "cruiser").turn()
    (battle,) = scene.state.battles
    return scene, report(SideResult(None, lost=(1,)), battle=battle.id)


def test_a_bot_takes_the_explorers_word_for_the_neutrals():
    scene, victory = against_neutrals("bot")
    scene.do(1, victory)
    assert (scene.card(10).neutrals, scene.state.turn) == (None, 10)


def test_the_referee_can_answer_for_the_neutrals():
    scene, victory = against_neutrals("referee")
    scene.do(1, victory)
    assert (scene.view(1).awaiting, scene.view(1).battles[0].awaits_referee) == ((), True)
    scene.do("referee", ConfirmBattle(victory.battle, 1))
    assert scene.card(10).neutrals is None


def test_the_referee_can_overrule_a_report_with_its_own():
    scene, victory = against_neutrals("referee")
    scene.do(1, victory)
    scene.do("referee", report(SideResult(1, lost=(1,))))
    assert (scene.places(), len(scene.card(10).neutrals.ships), scene.state.turn) == ({}, 1, 10)


@pytest.mark.parametrize(
    ("prepare", "stand_in"),
    [
        (lambda scene: scene.set(2, met=(1,)), 2),
        (lambda scene: scene.set(2, peace_with=(1,)), 3),
        (lambda scene: scene.set(1, peace_with=(2,), met=(3,)), None),
    ],
)
def test_the_stand_in_depends_only_on_what_the_explorer_knows(prepare, stand_in):
    assert against_neutrals("seat", prepare)[0].state.battles[0].stand_in == stand_in


def test_a_beaten_side_remembers_what_it_sank():
    scene = Space().system(10, neutrals=["cruiser", "escort"]).put(1, 10, "light_cruiser")
    scene.turn(rolls=[6, 3])
    assert (scene.places(), [hull.kind for hull in scene.page(10).neutrals.ships]) == (
        {},
        ["cruiser"],
    )


def test_a_seat_that_joins_during_a_battle_earns_nothing_before_its_first_turn():
    scene = pending(turn=12)
    scene.run(lambda dice: scene.game.rules.admit(scene.state, 3, dice), [77])
    scene.do(1, ROUT)
    scene.do(2, ConfirmBattle("system-10", 1))
    assert (scene.state.turn, scene.empire(3).treasury) == (13, 600)


def test_a_seat_that_has_never_met_the_explorer_answers_for_the_neutrals_and_is_not_told_where():
    scene, victory = against_neutrals("seat", lambda scene: scene.set(1, met=(2,)))
    assert of_type(scene.told(3), BattleSeen)[0].system is None
    assert (scene.view(2).battles, scene.view(3).battles[0].system) == ([], None)
    scene.do(1, victory)
    scene.do(3, ConfirmBattle(victory.battle, 1))
    assert (scene.card(10).neutrals, scene.page(10, seat=3)) == (None, None)

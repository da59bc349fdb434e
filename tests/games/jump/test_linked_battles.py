"""Which battles are linked, and what their results do. tests/api has them over the API."""

import pytest

from domain.campaign.battles.types import BattleBegun, BattleOpened, BattleReturned, Fate, Squadron
from domain.campaign.ruleset.play import Pass, Resign
from domain.games.jump import events as ev
from domain.games.jump.actions import LeaveToDice, ReportBattle, SideResult
from domain.games.jump.linked import pending_battles
from domain.games.jump.rules import aftermath
from projections.games.jump import GAME
from tests.games.jump.galaxies import Space, fleet, orders
from tests.support.scene import of_type

TO_DICE = LeaveToDice("system-50")


def meeting(attackers=("dreadnought", "cruiser", "escort"), two_way=True, **settings):
    """Seat 1 arrives at system 50, where seat 2 has a frigate and a base."""
    space = Space(battles="vector", **settings).system(50).link(1, 50, two_way)
    space.put(1, 1, *attackers).put(2, 50, "frigate", "base")
    space.turn(orders(fleet(*range(1, len(attackers) + 1), via=[1])))
    return space


def opened(space):
    (call,) = pending_battles(space.state)
    return space.happen(BattleOpened(call.battle, 7, call.ruleset, call.sides, ""))


def result(space, *fates):
    returned = BattleReturned(space.state.battles[0].id, 7, 30, "", fates)
    return space.run(lambda dice: aftermath(space.state, returned, dice))


def test_ships_are_sent_with_their_points_and_the_turn_waits():
    space = meeting()
    (call,) = pending_battles(space.state)
    ours = "Dreadnought", "Cruiser", "Escort"
    assert call.sides == (
        Squadron(1, ("heavy", "medium", "light"), False, (350, 180, 30), ours),
        Squadron(2, ("light", "heavy"), False, (35, 150), ("Frigate", "Base")),
    )
    assert (call.ruleset, call.place, space.state.stage) == ("vector", "9\n50", "resolving")
    assert GAME.rules.status(opened(space).state).awaiting == ()


@pytest.mark.parametrize(
    ("run_by", "commander"), [("bot", "bot"), ("referee", "referee"), ("seat", 2)]
)
def test_the_neutrals_are_commanded_as_the_settings_say(run_by, commander):
    space = Space(battles="power", neutrals_run_by=run_by).system(50, neutrals=["cruiser"])
    space.link(1, 50).put(1, 1, "escort").turn(orders(fleet(1, via=[1])))
    assert pending_battles(space.state)[0].sides[0] == Squadron(
        commander, ("medium",), neutral=True, points=(180,), kinds=("Cruiser",)
    )


def test_twelve_ships_a_side_are_linked_and_thirteen_are_left_to_the_dice():
    assert pending_battles(meeting(["escort"] * 12).state)
    space = Space(battles="vector").system(50).link(1, 50).put(1, 1, *["escort"] * 13)
    space.put(2, 50, "escort").turn(orders(fleet(*range(1, 14), via=[1])), rolls=[6, 1])
    assert (space.places(2), space.state.turn) == ({}, 10)


def test_three_sides_are_left_to_the_dice():
    space = Space(battles="vector").system(50, neutrals=["dreadnought"])
    space.put(1, 50, "escort").put(2, 50, "escort").turn(rolls=[6, 1, 1, 6, 1])
    assert (space.places(1), space.places(2), space.state.turn) == ({}, {}, 10)


def test_the_sides_can_agree_on_the_dice_until_the_fleets_are_deployed():
    space = opened(meeting(["escort"]))
    assert TO_DICE in GAME.legal_actions(space.view(1)).actions
    space.do(1, Pass())
    assert TO_DICE not in GAME.legal_actions(space.view(1)).actions
    space.do(2, TO_DICE, rolls=[1, 6])
    assert (space.places(1), space.state.turn) == ({}, 10)

    space = opened(meeting())
    space.do(1, Pass())
    space.happen(BattleBegun("system-50", 7))
    space.refuses(2, Pass(), "battle_begun")
    assert TO_DICE not in GAME.legal_actions(space.view(2)).actions


def test_only_the_referee_can_report_a_linked_battle():
    space, report = opened(meeting()), ReportBattle("system-50", (SideResult(2, (1, 2)),))
    space.refuses(1, report, "bad_report", "linked")
    space.do("referee", report)
    assert (space.places(2), pending_battles(space.state)) == ({}, ())


def test_resigning_the_campaign_ends_the_battle():
    space = opened(meeting(seats=3))
    space.do(2, Resign())
    assert (pending_battles(space.state), space.state.turn) == ((), 10)


def test_losses_come_back_by_position_and_the_turn_goes_on():
    space = opened(meeting())
    events = result(space, Fate((2,), "held"), Fate((1, 2), "conceded"))
    assert [(e.seat, e.ships) for e in of_type(events, ev.ShipsDestroyed)] == [
        (1, (2,)),
        (2, (1, 2)),
    ]
    assert (space.places(1), space.state.turn) == ({1: 50, 3: 50}, 10)


@pytest.mark.parametrize(
    ("two_way", "standing", "places"),
    [
        (True, "conceded", {2: 1, 3: 1}),
        (True, "beaten", {2: 1, 3: 1}),
        (False, "conceded", {}),
        (False, "beaten", {2: 50, 3: 50}),
    ],
)
def test_the_loser_retreats_and_what_cannot_is_lost_only_if_it_conceded(two_way, standing, places):
    space = opened(meeting(two_way=two_way))
    result(space, Fate((1,), standing), Fate((), "held"))
    assert (space.places(1), space.places(2)) == (places, {1: 50, 2: 50})


def test_an_earlier_agreement_to_the_dice_stands_when_a_battle_is_fought_again():
    space = meeting(["escort"])
    space.do(2, Pass())
    opened(opened(space).happen(BattleBegun("system-50", 7))).do(1, TO_DICE, rolls=[1, 6])
    assert space.state.turn == 10


def test_the_dice_settle_a_battle_whose_stand_in_has_left():
    space = Space(seats=3, battles="power", neutrals_run_by="seat").system(50, neutrals=["cruiser"])
    space.link(1, 50).put(1, 1, "escort").turn(orders(fleet(1, via=[1])))
    opened(space).happen(BattleBegun(space.state.battles[0].id, 7)).do(2, Resign(), rolls=[6, 1])
    assert space.state.turn == 10

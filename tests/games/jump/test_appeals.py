"""A report that the other side contests, or never answers."""

import pytest
from msgspec.structs import replace

from domain.campaign.ruleset.play import Pass, Resign
from domain.campaign.types import REFEREE
from domain.games.jump import events as ev
from domain.games.jump.actions import ConfirmBattle, LeaveToDice, ReportBattle, SideResult
from domain.games.jump.rules import RULES
from domain.games.jump.state import Appeal
from projections.games.jump.notices import BattleSeen
from tests.games.jump.galaxies import Space
from tests.support.scene import of_type

RACES = ("Corsair",) * 5
WON = ReportBattle("system-9", (SideResult(2, (1,)),))
LOST = ReportBattle("system-9", (SideResult(1, (1,)),))
APPEAL = "appeal-2-1"
DICE = [6, 6]
"""With these, both escorts fall in the second volley."""


def reported(seats=2, refereed=False):
    space = Space(seats, races=RACES, battles="reported").system(9)
    space.state = replace(space.state, refereed=refereed)
    space.put(1, 9, "escort").put(2, 9, "escort").turn()
    space.do(1, WON)
    return space


def afloat(space):
    assert not space.state.battles
    return [seat for seat in (1, 2) if space.places(seat)]


@pytest.mark.parametrize("answer", [Pass(), LeaveToDice("system-9")])
def test_with_nobody_else_it_goes_to_the_dice_at_once(answer):
    space = reported()
    (left,) = of_type(space.do(2, answer, DICE * 2), ev.LeftToDice)
    assert (left.appeal, afloat(space)) == (Appeal("dice"), [])


def test_it_goes_to_the_referee_and_the_loser_can_stall_no_longer():
    space = reported(seats=3, refereed=True)
    space.do(2, Pass())
    assert RULES.awaits_referee(space.state)
    assert (space.view(1).battles[0].report.number, space.view(3).battles) == (1, [])
    for action in (Pass(), LOST, LeaveToDice("system-9")):
        space.refuses(2, action, "appealed")
    space.do(REFEREE, ConfirmBattle("system-9", 1))
    assert afloat(space) == [1]


def test_the_loser_can_still_agree():
    space = reported(refereed=True)
    space.do(2, Pass())
    space.do(2, ConfirmBattle("system-9", 1))
    assert afloat(space) == [1]


def test_a_jury_sees_the_ships_and_never_the_system():
    space = reported(seats=3)
    space.do(2, Pass())
    ((seen,), (battle,)) = of_type(space.told(3), BattleSeen), space.view(3).battles
    assert (seen.battle, seen.system, battle.id, battle.system) == (APPEAL, None, APPEAL, None)
    assert space.view(3).awaiting == (3,)
    space.do(3, ConfirmBattle(APPEAL, 1))
    assert afloat(space) == [1]
    assert "system-9" not in repr(space.told(3))
    assert "system=9" not in repr(space.told(3))


@pytest.mark.parametrize(
    ("votes", "survivors"),
    [
        ((1, 1, 2), [1]),
        ((2, None, None), [2]),
        ((1, 2, None), []),
        ((1, 0, 0), []),
        ((None, None, None), []),
    ],
)
def test_a_report_stands_if_it_gets_more_votes_than_anything_else(votes, survivors):
    space = reported(seats=5)
    space.do(2, LOST)
    space.do(1, LeaveToDice("system-9"))
    for seat, vote in enumerate(votes, start=3):
        action = {None: Pass(), 0: LeaveToDice(APPEAL)}.get(vote) or ConfirmBattle(APPEAL, vote)
        space.do(seat, action, DICE * 2 if seat == 5 and not survivors else ())
    assert afloat(space) == survivors


def test_a_referee_who_gives_no_ruling_leaves_it_to_the_jury():
    space = reported(seats=3, refereed=True)
    space.refuses(REFEREE, Pass(), "no_battle")
    space.do(2, Pass())
    space.do(REFEREE, Pass())
    assert (RULES.awaits_referee(space.state), space.view(3).awaiting) == (False, (3,))


def test_a_loser_cannot_void_a_report_by_making_one_and_taking_it_back():
    space = reported(seats=3, refereed=True)
    space.do(2, LOST)
    space.do(2, LeaveToDice("system-9"))
    space.do(REFEREE, ConfirmBattle("system-9", 1))
    assert afloat(space) == [1]


def test_a_vote_does_not_outlive_the_report_that_it_was_for():
    space = Space(5, races=RACES, battles="reported").system(9)
    space.put(1, 9, "escort").put(2, 9, "escort").put(3, 9, "escort").turn()
    space.do(1, ReportBattle("system-9", (SideResult(2, (1,)), SideResult(3, (1,)))))
    space.do(2, Pass())
    name = space.state.battles[0].id
    space.do(4, ConfirmBattle(name, 1))
    space.do(3, Resign())
    space.do(1, replace(WON, battle=name))
    space.do(2, Pass())
    assert space.state.battles[0].awaiting == (4, 5)

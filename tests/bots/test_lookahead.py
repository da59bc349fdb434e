from collections import Counter
from random import Random

import pytest

from domain.campaign.ruleset.play import Pass, Resign
from projections.bots.advice import Advice
from projections.bots.choosing import luck
from projections.bots.lookahead import Candidate, EvenDice, Lookahead
from projections.registry import GAMES
from projections.simulation.sandbox import Sandbox

GAME = GAMES["lightyear"]


def looking(most_actions):
    """Seat 1 may resign or pass, and then everyone passes until the game is drawn."""
    start, asked = Sandbox(GAME, seats=2, seed=1, settings={}).campaign.position.game, []

    def play_on(state, seat):
        asked.append(seat)
        return Pass()

    look = Lookahead(
        rules=GAME.rules,
        seat=1,
        imagine=lambda: start,
        value=lambda state: -(2 in state.outcome.winners),
        samples=2,
        most_actions=most_actions,
    )
    candidates = [Candidate(Advice(each, "Why not."), play_on) for each in (Resign(), Pass())]
    return look.best(candidates, Random(1)).action, len(asked)


def test_it_takes_the_action_whose_rollouts_end_best():
    assert looking(most_actions=1000) == (Pass(), 2 * 7)


@pytest.mark.parametrize(("most_actions", "chosen"), [(0, Resign()), (8, Resign()), (12, Pass())])
def test_it_stops_at_its_count_and_goes_by_whole_samples(most_actions, chosen):
    action, asked = looking(most_actions)
    assert action == chosen
    assert asked <= most_actions


@pytest.mark.parametrize("die", [6, 20])
def test_its_dice_come_out_even_and_each_kind_of_roll_has_its_own(die):
    alone, mixed = EvenDice(7, 0, 1), EvenDice(7, 0, 1)
    faces = []
    for _ in range(10 * die):
        mixed.roll(die, "attack", seat=2)
        faces += mixed.roll(die, "attack", seat=1)
    assert tuple(faces) == alone.roll(die, "attack", seat=1, number=10 * die)
    counts = Counter(faces)
    assert sorted(counts) == list(range(1, die + 1))
    assert max(counts.values()) - min(counts.values()) <= 3


def test_a_seated_bots_luck_is_secret_and_the_same_under_other_house_rules():
    def drawn(seed, settings, *, is_seated=True):
        table = Sandbox(GAME, seats=2, seed=seed, settings=settings)
        return luck(table.campaign, 1, table.dice if is_seated else None).random()

    assert drawn(1, {}) == drawn(1, {"rows": 9})
    assert len({drawn(1, {}), drawn(2, {}), drawn(1, {}, is_seated=False)}) == 3

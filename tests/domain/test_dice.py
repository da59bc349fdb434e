from collections import Counter
from hashlib import sha256

import pytest

from domain.campaign.dice.rolls import EVERYONE, Dice
from domain.campaign.dice.source import DiceSource, pooled, seeded_chain
from domain.campaign.ruleset.postings import Posted, imbalance

CUP = DiceSource(seeded_chain(1).value, pooled(["a"]), stir=0)


def test_each_secret_is_the_hash_of_the_next_and_the_commitment_that_of_the_first():
    last = seeded_chain(7)
    first, second = last.back_to(0), last.back_to(1)
    assert sha256(bytes.fromhex(second.value)).hexdigest() == first.value
    assert sha256(bytes.fromhex(first.value)).hexdigest() == last.commitment == second.commitment


@pytest.mark.parametrize("die", [6, 20, 100])
def test_faces_are_even(die):
    tally = Counter(CUP.draw(die, 1, "seat:1", "luck", 0, n)[0] for n in range(die * 300))
    assert set(tally) == set(range(1, die + 1))
    chi_squared = sum((seen - 300) ** 2 / 300 for seen in tally.values())
    assert chi_squared < (die - 1) + 4 * (2 * (die - 1)) ** 0.5


def test_a_draw_has_no_modulo_bias():
    # Plain modulo would put half of these faces in the die's first third.
    faces = CUP.draw(3 * 2**30, 3000, "seat:1", "luck", 0, 0)
    assert 900 < sum(face <= 2**30 for face in faces) < 1100


def test_a_roll_does_not_depend_on_other_rolls():
    alone, busy = Dice(CUP, {}, None), Dice(CUP, {}, None)
    busy.roll(20, "mining", seat=1, seen_by=(1,))
    busy.roll(20, "attack", seat=2, seen_by=EVERYONE)
    first = alone.roll(20, "attack", seat=1, number=9, seen_by=EVERYONE)
    assert busy.roll(20, "attack", seat=1, number=9, seen_by=EVERYONE) == first
    assert busy.roll(20, "attack", seat=1, number=9, seen_by=EVERYONE) != first


def test_a_roll_with_a_turn_is_counted_afresh_each_turn():
    dice = Dice(CUP, {}, None)
    faces = [dice.roll(20, "attack", seat=1, number=9, turn=t, seen_by=()) for t in (1, 1, 2)]
    assert [roll.count for roll in dice.collect()] == [0, 1, 0]
    assert len(set(faces)) == 3


def test_the_engine_rolls_hidden_dice_even_when_dice_are_declared():
    dice = Dice(CUP, {}, declared=(4,))
    dice.roll(20, "mining", seat=1, seen_by=(1,))
    assert dice.roll(20, "attack", seat=1, seen_by=EVERYONE) == (4,)
    assert [roll.declared for roll in dice.collect()] == [False, True]


def test_entropies_cannot_run_together():
    assert len({pooled(each) for each in (["ab", "c"], ["a", "bc"], ["c", "ab"], ["abc"])}) == 4


def test_stocks_that_disagree_with_their_postings_are_named():
    mined = [Posted("source:field", "ship", "ore", 3, "mining")]
    assert imbalance({}, mined, {("ship", "ore"): 3}) is None
    assert imbalance({}, mined, {}) == "ship holds 0 ore, but its postings come to 3"
    spent = [Posted("ship", "sink:yard", "ore", 3, "repair")]
    assert imbalance({}, spent, {("ship", "ore"): -3}) == "ship holds -3 ore"

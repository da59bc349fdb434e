import pytest

from projections.registry import GAMES
from projections.simulation.bot_games import Result
from projections.simulation.summary import Share, Summary, differences

GAME = GAMES["power"]
SHIFTED = "Components shifted to"


def result(winners, order=(1, 2), players=("hard", "easy"), rounds=5, ending="destruction"):
    return Result(
        1, ending, winners, rounds, 9, 0, {}, order[0], order, players, {SHIFTED: ["engine"]}
    )


@pytest.mark.parametrize(
    ("games", "of", "low", "high"),
    [(0, 20, 0, 0.1611), (81, 263, 0.2553, 0.3662), (1, 29, 0.0061, 0.1718)],
)
def test_an_interval_is_wilsons(games, of, low, high):
    """The figures are from table I of Newcombe (1998), in Statistics in Medicine 17."""
    assert Share("", games, of).interval == pytest.approx((low, high), abs=0.00005)


def test_wins_are_counted_by_seat_turn_order_and_player_and_a_tie_is_nobodys():
    results = [
        result((1,)),
        result((1,), order=(2, 1)),
        result((2,), order=(2, 1), players=("easy", "hard")),
        result((1, 2)),
    ]
    summary = Summary(GAME, GAME.rules.settings(), results)
    assert {each.name: each.games for shares in summary.wins.values() for each in shares} == {
        "Seat 1": 2,
        "Seat 2": 1,
        "No one winner": 1,
        "1st to move": 2,
        "2nd to move": 1,
        "easy": 0,
        "hard": 3,
    }
    assert summary.never_used["Endings"] == ["round_limit"]
    assert summary.never_used[SHIFTED] == ["shields", "weapons"]


def test_a_comparison_goes_seed_by_seed_and_a_few_games_prove_nothing():
    def changes(games):
        before = [result((1,), rounds=10 * n) for n in range(games)]
        after = [result((2,), rounds=10 * n + 1 + n % 2) for n in range(games)]
        return {each.name: each for each in differences(before, after)}

    many = changes(20)
    assert (many["Seat 1"].change, many["Mean rounds"].change) == (-1, 1.5)
    assert [name for name, each in many.items() if not each.is_clear] == [
        "No one winner",
        "Ends in destruction",
    ]
    assert not changes(2)["Seat 1"].is_clear
    assert changes(1)["Mean rounds"].margin is None

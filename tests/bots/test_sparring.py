"""`make sparring` measures the margins. These keep its players working, and the bots' habits."""

from collections import Counter

import pytest

from domain.games.jump.events import OrderFailed
from projections.registry import GAMES
from projections.simulation.bot_games import bot_sandbox, play_out
from tests.support.scene import of_type
from tests.support.sparring import bout, strategies
from tests.support.sparring.__main__ import MOST_FAILED, jump_orders


def events_of(table):
    return [event for applied in table.records for event in applied.record.events]


@pytest.mark.parametrize(("ruleset", "name"), [(g, name) for g in GAMES for name in strategies(g)])
def test_a_strategy_finishes_a_game_with_no_refusal(ruleset, name):
    assert bout(ruleset, "normal", name, seed=1)[1].refusals == 0


def test_a_jump_hint_is_never_short_of_money_and_seldom_fails():
    counts = Counter()
    for seed in (1, 2, 3):
        table, result = bout("jump", "normal", "normal", seed)
        counts += jump_orders(table, result.players)
        assert "cannot_pay" not in {e.cause for e in of_type(events_of(table), OrderFailed)}
    assert 0 < counts["failed", "normal"] < MOST_FAILED * counts["given", "normal"]


@pytest.mark.parametrize(
    ("ruleset", "settings", "games", "kind", "least"),
    [
        ("jump", {}, 3, "Ships", 9),
        ("vector", {}, 12, "Traits", 7),
        ("power", {"radar": True, "stealth": True}, 3, "Components at the start", 4),
        ("power", {}, 6, "Components shifted to", 3),
        ("builder", {}, 6, "Hulls", 9),
        ("lightyear", {}, 6, "Ships built", 6),
    ],
)
def test_bots_use_the_whole_game(ruleset, settings, games, kind, least):
    results = (play_out(bot_sandbox(GAMES[ruleset], 2, seed, settings)) for seed in range(games))
    assert len({name for each in results for name in each.used.get(kind, ())}) >= least

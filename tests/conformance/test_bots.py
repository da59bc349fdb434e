"""What every game's bot promises, at each level."""

from itertools import cycle, islice

import pytest

from domain.campaign.context import Request
from projections.bots.choosing import advice
from projections.simulation.bot_games import bot_sandbox, play_out
from projections.simulation.players import LEVELS
from tests.conformance.corpus import GAMES, bot_game, each_game, kit, positions, step


def test_each_level_gives_an_accepted_action_and_a_reason_in_any_position(sandboxes):
    """A stand-in, or a bot that is handed a seat, finds positions that no bot would make."""
    for sandbox in sandboxes:
        for campaign, level in zip(positions(sandbox, 9), cycle(LEVELS)):
            for seat in sandbox.game.rules.status(campaign.position.game).awaiting[:1]:
                chosen = advice(sandbox.game, campaign, seat, level)
                assert step(sandbox, campaign, Request(seat, chosen.action)).record.events
                assert chosen.why[0].isupper()
                assert chosen.why.endswith(".")
                assert chosen.why.isprintable()


@pytest.mark.slow
@each_game
def test_easy_and_hard_finish_a_game_with_a_clubs_own_content_and_no_refusal(ruleset):
    seats, settings = kit(ruleset).SETUPS[-1]
    sandbox = bot_sandbox(GAMES[ruleset], seats, 1, settings)
    assert play_out(sandbox, list(islice(cycle(["hard", "easy"]), seats))).refusals == 0


@each_game
def test_a_game_counts_only_choices_that_it_offers(ruleset):
    sandbox, result = bot_game(ruleset, len(kit(ruleset).SETUPS) - 1)
    offered = set(sandbox.game.balance.choices(sandbox.campaign.settings))
    used = {(kind, name) for kind, names in result.used.items() for name in names}
    assert used <= offered
    assert bool(used) == bool(offered)

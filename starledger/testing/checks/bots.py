"""What every game's bot promises, at each level."""

from itertools import cycle, islice

from domain.campaign.context import Request
from projections.bots.choosing import advice
from projections.simulation.bot_games import bot_sandbox, play_out
from projections.simulation.players import LEVELS
from projections.simulation.sandbox import Sandbox
from starledger.testing.checks.base import Checks
from starledger.testing.corpus import positions, step


class BotChecks(Checks):
    def test_each_level_gives_an_accepted_action_and_a_reason_in_any_position(
        self, sandboxes: list[Sandbox]
    ) -> None:
        """A stand-in, or a bot that is handed a seat, finds positions that no bot would make."""
        for sandbox in sandboxes:
            for campaign, level in zip(positions(sandbox, 9), cycle(LEVELS)):
                for seat in sandbox.game.rules.status(campaign.position.game).awaiting[:1]:
                    chosen = advice(sandbox.game, campaign, seat, level)
                    assert step(sandbox, campaign, Request(seat, chosen.action)).record.events
                    assert chosen.why[0].isupper(), "A bot's reason is a sentence."
                    assert chosen.why.endswith(tuple(".!?")), "A bot's reason is a sentence."
                    assert chosen.why.isprintable()

    def test_easy_and_hard_finish_a_game_with_no_refusal(self) -> None:
        seats, settings = self.kit.setups[-1]
        sandbox = bot_sandbox(self.kit.game, seats, 1, settings)
        assert play_out(sandbox, list(islice(cycle(["hard", "easy"]), seats))).refusals == 0

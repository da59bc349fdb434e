"""What every game promises about play."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from random import Random

import msgspec
import pytest

from api.plugins.requirements import require_fit
from domain.campaign.context import Request
from domain.campaign.dice.rolls import Dice
from domain.campaign.dice.source import DiceSource
from domain.campaign.errors import CampaignError, Refusal
from domain.campaign.ruleset.play import GameEnded, Pass, Resign
from domain.campaign.types import REFEREE, Mover
from projections import registry, views
from projections.bots.choosing import hint
from projections.log.applied import AppliedRecord
from projections.simulation.sandbox import Sandbox
from starledger.testing.checks.base import Checks
from starledger.testing.corpus import (
    actor_for,
    all_games,
    bot_game,
    by_passing,
    legal,
    positions,
    referee_of,
    step,
)
from starledger.testing.kit import Kit


def _any_dice() -> Dice:
    return Dice(DiceSource("00", "00", 0), {}, declared=None)


def _refusal_in(events: Callable[[], Iterable[object]]) -> Refusal | None:
    try:
        list(events())
    except Refusal as refusal:
        return refusal
    return None


def by_resigning(kit: Kit, passes: int) -> Sandbox:
    seats, settings = max(kit.setups, key=lambda setup: setup[0])
    sandbox, rules = Sandbox(kit.game, seats=seats, seed=1, settings=settings), kit.game.rules
    for _ in range(passes):
        if sandbox.awaiting:
            sandbox.act(sandbox.awaiting[0], Pass())
    for seat in range(seats, 0, -1):
        if sandbox.awaiting and seat not in rules.out(sandbox.campaign.position.game):
            position = sandbox.act(seat, Resign()).after.position
            assert seat not in sandbox.awaiting, "A seat that has resigned is still awaited."
            assert position.outcome or seat in rules.out(position.game), "`Rules.out` lacks it."
    return sandbox


def every_log(kit: Kit) -> Iterator[Sequence[AppliedRecord]]:
    yield from kit.recorded()
    yield from (each.records for each in (*all_games(kit), by_resigning(kit, 0)))


class PlayChecks(Checks):
    def test_a_server_would_load_it(self) -> None:
        game = self.kit.game
        require_fit(game, {k: each for k, each in registry.GAMES.items() if each is not game}, {})

    def test_bots_finish_a_game_with_no_refusal(self, setup_number: int) -> None:
        for number in range(self.kit.games):
            sandbox, result = bot_game(self.kit, setup_number, number)
            for applied in sandbox.records[sandbox.campaign.started_at :] * bool(result.refusals):
                # The refusal itself says more than a count of them would.
                seat = self.kit.game.rules.status(applied.before.position.game).awaiting[0]
                asked = hint(self.kit.game, applied.before, seat, sandbox.dice)
                step(sandbox, applied.before, Request(seat, asked))
            assert result.refusals == 0
            assert result.ending in self.kit.game.rules.endings

    def test_a_table_that_only_passes_comes_to_an_end(self) -> None:
        seats, settings = self.kit.setups[0]
        assert by_passing(self.kit.game, seats, **settings).campaign.phase == "finished"

    @pytest.mark.parametrize("passes", [0, 1, 7])
    def test_seats_may_resign_in_or_out_of_turn_until_the_game_ends(self, passes: int) -> None:
        assert by_resigning(self.kit, passes).campaign.phase == "finished"

    def test_every_ready_action_and_filled_form_is_accepted(self, sandboxes: list[Sandbox]) -> None:
        rng = Random(1)
        for sandbox in sandboxes:
            for campaign in positions(sandbox):
                awaiting = sandbox.game.rules.status(campaign.position.game).awaiting
                assert awaiting or legal(self.kit, campaign, REFEREE, rng), "Nobody can act."
                assert views.view(sandbox.game, campaign, REFEREE).awaiting == awaiting
                movers: list[Mover] = [*campaign.position.entered, *referee_of(campaign)]
                for mover in movers:
                    offered = legal(self.kit, campaign, mover, rng)
                    assert Pass() in offered or mover not in awaiting, "A pass is refused."
                    for action in offered:
                        applied = step(sandbox, campaign, Request(actor_for(mover), action))
                        assert applied.record.events, f"{action} yields no event."

    def test_an_awaited_seat_knows_it_and_can_run_out_of_time(
        self, sandboxes: list[Sandbox]
    ) -> None:
        game = self.kit.game
        for campaign in (each for sandbox in sandboxes for each in positions(sandbox, 8)):
            for seat in game.rules.status(state := campaign.position.game).awaiting:
                assert seat in game.awaiting(game.view(state, seat))
                if game.rules.time_out:
                    assert list(game.rules.time_out(state, seat, _any_dice()))

    def test_a_refusal_changes_nothing_and_comes_before_any_roll(
        self, sandboxes: list[Sandbox]
    ) -> None:
        rng, refusals, rules = Random(2), 0, self.kit.game.rules
        for sandbox in sandboxes:
            played = [
                r.record.action for r in sandbox.records if type(r.record.action) in rules.actions
            ]
            for campaign in positions(sandbox):
                before = msgspec.msgpack.encode(state := campaign.position.game)
                for action in rng.choices(played, k=20):
                    seat, dice = rng.choice(campaign.position.entered), _any_dice()
                    if refusal := _refusal_in(partial(rules.decide, state, seat, action, dice)):
                        refusals += 1
                        assert not dice.collect(), f"{action} is refused only after a roll."
                        assert isinstance(refusal.reason, CampaignError | rules.errors)
                        assert refusal.detail.endswith(tuple(".!?")), "A refusal is a sentence."
                assert msgspec.msgpack.encode(state) == before, "`decide` changed the state."
        self.require_cases(refusals, "refusal")

    def test_the_suite_meets_every_action_event_and_ending(self) -> None:
        records = [applied.record for log in every_log(self.kit) for applied in log]
        things = [each for record in records for each in (record.action, *record.events)]
        met = {*map(type, things), *(each.ending for each in things if type(each) is GameEnded)}
        rules = self.kit.game.rules
        missed = {*rules.actions, *rules.events, *rules.endings} - met - {*self.kit.rare, Pass}
        assert not missed, "Add a set-up that brings these about, or list them in the kit's `rare`."

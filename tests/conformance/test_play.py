"""What every game promises about play."""

from random import Random
from typing import get_args
from xml.etree import ElementTree

import msgspec
import pytest

from domain.campaign.context import DecisionContext, Request
from domain.campaign.decide import decide
from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.dice.source import seeded_chain
from domain.campaign.errors import CampaignError, Refusal
from domain.campaign.events import CampaignEvent
from domain.campaign.log.codec import union
from domain.campaign.ruleset.play import Pass, Resign
from domain.campaign.ruleset.postings import Posted, imbalance, net_change
from domain.campaign.types import REFEREE, SPECTATOR
from infra.history import snapshots
from projections import views
from projections.log.applied import AppliedRecord
from projections.simulation.sandbox import Sandbox
from projections.svg import drawing
from tests.conformance.corpus import (
    GAMES,
    SETUP_PARAMS,
    SETUPS,
    actor_for,
    bot_game,
    each_game,
    kit,
    options,
    positions,
    random_game,
    recording,
    recording_names,
    step,
    viewers,
)
from tests.support.endings import by_passing


@pytest.mark.parametrize("setup", SETUP_PARAMS)
def test_bots_finish_a_game_with_no_refusal(setup):
    ruleset, n = setup
    _, result = bot_game(ruleset, n)
    assert result.ending in GAMES[ruleset].rules.endings
    assert result.refusals == 0


@each_game
def test_a_table_that_only_passes_comes_to_an_end(ruleset):
    seats, settings = kit(ruleset).SETUPS[0]
    assert by_passing(GAMES[ruleset], seats, **settings).campaign.phase == "finished"


@each_game
@pytest.mark.parametrize("passes", [0, 1, 7])
def test_seats_may_resign_in_or_out_of_turn_until_the_game_ends(ruleset, passes):
    seats, settings = max(kit(ruleset).SETUPS, key=lambda sandbox: sandbox[0])
    sandbox = Sandbox(GAMES[ruleset], seats=seats, seed=1, settings=settings)
    for _ in range(passes):
        sandbox.act(sandbox.awaiting[0], Pass())
    for seat in range(seats, 0, -1):
        if sandbox.awaiting:
            sandbox.act(seat, Resign())
            assert seat not in sandbox.awaiting
    assert sandbox.campaign.phase == "finished"


def test_every_ready_action_and_filled_form_is_accepted(sandboxes):
    rng = Random(1)
    for sandbox in sandboxes:
        for campaign in positions(sandbox):
            awaiting = sandbox.game.rules.status(campaign.position.game).awaiting
            assert awaiting or options(sandbox, campaign, REFEREE, rng)
            assert views.view(sandbox.game, campaign, REFEREE).awaiting == awaiting
            for seat in (*campaign.position.entered, *[REFEREE] * campaign.terms.refereed):
                offered = options(sandbox, campaign, seat, rng)
                assert Pass() in offered or seat not in awaiting
                for action in offered:
                    assert step(sandbox, campaign, Request(actor_for(seat), action)).record.events


def refusal_of(context):
    try:
        list(decide(context))
    except Refusal as refusal:
        return refusal.reason, refusal.detail
    return None


def test_a_refusal_changes_nothing_and_does_not_depend_on_the_dice(sandboxes):
    rng, refusals = Random(2), 0
    secrets = seeded_chain(1), seeded_chain(2)
    for sandbox in sandboxes:
        rules = sandbox.game.rules
        ever_played = [each.record.action for each in sandbox.records if each.is_play][1:]
        for campaign in positions(sandbox):
            before = msgspec.msgpack.encode(campaign)
            for action in rng.choices(ever_played, k=20):
                request = Request(rng.choice(campaign.position.entered), action)
                first, second = (
                    refusal_of(
                        DecisionContext(
                            rules, campaign, request, sandbox.now, dice, sandbox.state_at
                        )
                    )
                    for dice in secrets
                )
                assert first == second
                if first:
                    refusals += 1
                    assert isinstance(first[0], CampaignError | rules.errors)
                    assert first[1].endswith(".")
            assert msgspec.msgpack.encode(campaign) == before
    assert refusals


def test_a_snapshot_and_its_tail_equal_a_full_replay(sandboxes):
    for sandbox in sandboxes:
        game, applied_records = sandbox.game, sandbox.records
        for start in range(0, len(applied_records), max(1, len(applied_records) // 8)):
            campaign, head = snapshots.restore(game, snapshots.take(applied_records[start])).head
            assert head == applied_records[start].stored.hash
            for original in applied_records[start + 1 : start + 60]:
                again = AppliedRecord(game, campaign, original.stored, sandbox.state_at)
                campaign = again.after
                assert msgspec.msgpack.encode(campaign) == msgspec.msgpack.encode(original.after)
                assert again.json_for(1) == original.json_for(1)


def test_postings_explain_every_stock_and_none_goes_negative(sandboxes):
    for sandbox in sandboxes:
        held = {}
        for applied in sandbox.records:
            stocks = sandbox.game.rules.stocks(applied.after.position.game)
            assert imbalance(held, applied.record.events, stocks) is None
            held = stocks
            for event in applied.record.events:
                if isinstance(event, Posted):
                    assert event.amount > 0
                    assert event.source != event.target


def test_each_balance_in_a_viewers_ledger_is_the_sum_of_the_postings_it_saw(sandboxes):
    for sandbox in sandboxes:
        for viewer in viewers(sandbox.campaign):
            seen = net_change(e for each in sandbox.records for e in each.seen_by(viewer).events)
            for line in views.ledger(sandbox.game, sandbox.campaign, viewer).rows:
                for resource, amount in line.stocks.items():
                    assert seen.get((line.account, resource), 0) == amount


def survives(value, kind):
    return msgspec.json.encode(
        msgspec.json.decode(msgspec.json.encode(value), type=kind)
    ) == msgspec.json.encode(value)


def test_views_forms_and_notices_survive_encoding(sandboxes):
    for sandbox in sandboxes:
        game = sandbox.game
        for campaign in positions(sandbox, 15):
            for viewer in viewers(campaign):
                assert survives(views.game_view(game, campaign, viewer), game.view_type)
                legal = views.legal_actions(game, campaign, viewer)
                assert survives(legal.actions, list[union(game.rules.actions)])
                assert survives(legal.forms, list[union(game.forms)])
        told = union([*get_args(CampaignEvent), DiceRolled, *game.rules.events, *game.notices])
        for applied in sandbox.records[sandbox.campaign.started_at :]:
            assert survives(applied.seen_by(1).events, list[told])
            assert msgspec.json.encode(applied.record) == applied.stored.body


def test_every_position_has_a_picture(sandboxes):
    for sandbox in sandboxes:
        for campaign in (*positions(sandbox, 10), sandbox.campaign):
            for viewer in (1, SPECTATOR, REFEREE):
                picture = sandbox.game.picture(views.game_view(sandbox.game, campaign, viewer))
                assert len(ElementTree.fromstring(drawing.document(picture, "A title", {}))) > 2


@pytest.mark.slow
@each_game
def test_the_suite_meets_every_action_and_event(ruleset):
    games = [recording(ruleset, name) for name in recording_names(ruleset)]
    for sandbox in SETUPS:
        if sandbox[0] == ruleset:
            games += [bot_game(*sandbox)[0].records, random_game(*sandbox).records]
    records = [applied.record for applied_records in games for applied in applied_records]
    met = {type(each) for record in records for each in (record.action, *record.events)}
    rules = GAMES[ruleset].rules
    assert {*rules.actions, *rules.events} - met <= {Resign}


@each_game
def test_stored_names_are_the_games_own(ruleset):
    game = GAMES[ruleset]
    for kind in (*game.rules.actions, *game.rules.events, *game.notices, *game.forms):
        shared = kind.__module__.startswith("domain.campaign.")
        assert shared or kind.__struct_config__.tag.startswith(f"{ruleset}.")

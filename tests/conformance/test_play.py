"""What every game promises about play."""

from random import Random
from typing import get_args
from xml.etree import ElementTree

import msgspec
import pytest

from domain.campaign.dice import DiceRolled
from domain.campaign.draws import seeded_chain
from domain.campaign.events import CampaignEvent
from domain.campaign.hearing import Hearing, Request
from domain.campaign.judge import judge
from domain.campaign.play import Pass, Resign
from domain.campaign.postings import Posted, imbalance, net_change
from domain.campaign.records import union
from domain.campaign.refusal import Refusal, Why
from domain.campaign.words import REFEREE, SPECTATOR
from infra import checkpoints
from projections import drawing, views
from projections.moments import Moment
from projections.sandbox import Sandbox
from projections.story import passage
from tests.conformance.corpus import (
    GAMES,
    TABLES,
    actor_for,
    bot_game,
    kit,
    options,
    recording,
    recording_names,
    wild_game,
)
from tests.support.endings import by_passing

each_game = pytest.mark.parametrize("ruleset", GAMES)


@pytest.fixture(params=TABLES, ids=lambda table: f"{table[0]}-{table[1]}")
def tables(request):
    return bot_game(*request.param)[0], wild_game(*request.param)


def positions(table, how_many=40):
    playing = [each.after for each in table.moments if each.after.phase == "playing"]
    return playing[:3] + playing[3 :: max(1, len(playing) // how_many)]


def viewers(campaign):
    return [*campaign.position.entered, SPECTATOR, REFEREE]


@pytest.mark.parametrize(("ruleset", "n"), TABLES)
def test_bots_finish_a_game_with_no_refusal(ruleset, n):
    _, result = bot_game(ruleset, n)
    assert result.ending in GAMES[ruleset].rules.endings
    assert result.refusals == 0


@each_game
def test_a_table_that_only_passes_comes_to_an_end(ruleset):
    seats, settings = kit(ruleset).TABLES[0]
    assert by_passing(GAMES[ruleset], seats, **settings).campaign.phase == "finished"


@each_game
@pytest.mark.parametrize("passes", [0, 1, 7])
def test_seats_may_resign_in_or_out_of_turn_until_the_game_ends(ruleset, passes):
    seats, settings = max(kit(ruleset).TABLES, key=lambda table: table[0])
    table = Sandbox(GAMES[ruleset], seats=seats, seed=1, settings=settings)
    for _ in range(passes):
        table.act(table.awaiting[0], Pass())
    for seat in range(seats, 0, -1):
        if table.awaiting:
            table.act(seat, Resign())
            assert seat not in table.awaiting
    assert table.campaign.phase == "finished"


def test_every_ready_action_and_filled_form_is_accepted(tables):
    rng = Random(1)
    for table in tables:
        for campaign in positions(table):
            awaiting = table.game.rules.status(campaign.position.game).awaiting
            assert awaiting or options(table, campaign, REFEREE, rng)
            assert views.view(table.game, campaign, REFEREE).awaiting == awaiting
            for seat in (*campaign.position.entered, *[REFEREE] * campaign.charter.refereed):
                offered = options(table, campaign, seat, rng)
                assert Pass() in offered or seat not in awaiting
                for action in offered:
                    assert table.judge(Request(actor_for(seat), action), campaign).events


def refusal_of(hearing):
    try:
        judge(hearing)
    except Refusal as refusal:
        return refusal.reason, refusal.detail
    return None


def test_a_refusal_changes_nothing_and_does_not_depend_on_the_dice(tables):
    rng, refusals = Random(2), 0
    secrets = seeded_chain(1), seeded_chain(2)
    for table in tables:
        rules = table.game.rules
        ever_played = [each.record.action for each in table.moments if each.is_play][1:]
        for campaign in positions(table):
            before = msgspec.msgpack.encode(campaign)
            for action in rng.choices(ever_played, k=20):
                request = Request(rng.choice(campaign.position.entered), action)
                first, second = (
                    refusal_of(Hearing(rules, campaign, request, table.now, dice, table.recall))
                    for dice in secrets
                )
                assert first == second
                if first:
                    refusals += 1
                    assert isinstance(first[0], Why | rules.reasons)
                    assert first[1].endswith(".")
            assert msgspec.msgpack.encode(campaign) == before
    assert refusals


def test_a_snapshot_and_its_tail_equal_a_full_replay(tables):
    for table in tables:
        game, moments = table.game, table.moments
        for start in range(0, len(moments), max(1, len(moments) // 8)):
            campaign, head = checkpoints.restore(game, checkpoints.taken(moments[start]))
            assert head == moments[start].sealed.hash
            for original in moments[start + 1 : start + 60]:
                again = Moment(game, campaign, original.sealed, table.recall)
                campaign = again.after
                assert msgspec.msgpack.encode(campaign) == msgspec.msgpack.encode(original.after)
                assert again.json_for(1) == original.json_for(1)


def test_postings_explain_every_stock_and_none_goes_negative(tables):
    for table in tables:
        held = {}
        for moment in table.moments:
            stocks = table.game.rules.stocks(moment.after.position.game)
            assert imbalance(held, moment.record.events, stocks) is None
            held = stocks
            for event in moment.record.events:
                if isinstance(event, Posted):
                    assert event.amount > 0
                    assert event.source != event.target


def test_each_balance_in_a_viewers_ledger_is_the_sum_of_the_postings_it_saw(tables):
    for table in tables:
        for viewer in viewers(table.campaign):
            seen = net_change(e for each in table.moments for e in each.seen_by(viewer).events)
            for line in views.ledger(table.game, table.campaign, viewer).lines:
                for resource, amount in line.stocks.items():
                    assert seen.get((line.account, resource), 0) == amount


def survives(value, kind):
    return msgspec.json.encode(
        msgspec.json.decode(msgspec.json.encode(value), type=kind)
    ) == msgspec.json.encode(value)


def test_views_forms_and_notices_survive_encoding(tables):
    for table in tables:
        game = table.game
        for campaign in positions(table, 15):
            for viewer in viewers(campaign):
                assert survives(views.game_view(game, campaign, viewer), game.view_type)
                legal = views.legal_actions(game, campaign, viewer)
                assert survives(legal.actions, list[union(game.rules.actions)])
                assert survives(legal.forms, list[union(game.forms)])
        told = union([*get_args(CampaignEvent), DiceRolled, *game.rules.events, *game.notices])
        for moment in table.moments[table.campaign.started_at :]:
            assert survives(moment.seen_by(1).events, list[told])
            assert msgspec.json.encode(moment.record) == moment.sealed.body


def test_every_position_has_a_picture_and_every_record_its_sentences(tables):
    for table in tables:
        for campaign in (*positions(table, 10), table.campaign):
            for viewer in (1, SPECTATOR, REFEREE):
                picture = table.game.picture(views.game_view(table.game, campaign, viewer))
                assert len(ElementTree.fromstring(drawing.document(picture, "A title", {}))) > 2
        for viewer in (1, REFEREE):
            for each in (s for moment in table.moments for s in passage(moment, viewer).sentences):
                assert each.kind in ("turn", "roll") or each.text[-1] in ".”"
                assert "None" not in each.text


@each_game
def test_the_suite_meets_every_action_and_event(ruleset):
    games = [recording(ruleset, name) for name in recording_names(ruleset)]
    for table in TABLES:
        if table[0] == ruleset:
            games += [bot_game(*table)[0].moments, wild_game(*table).moments]
    records = [moment.record for moments in games for moment in moments]
    met = {type(each) for record in records for each in (record.action, *record.events)}
    rules = GAMES[ruleset].rules
    assert {*rules.actions, *rules.events} - met <= {Resign}


@each_game
def test_stored_names_are_the_games_own(ruleset):
    game = GAMES[ruleset]
    for kind in (*game.rules.actions, *game.rules.events, *game.notices, *game.forms):
        shared = kind.__module__.startswith("domain.campaign.")
        assert shared or kind.__struct_config__.tag.startswith(f"{ruleset}.")

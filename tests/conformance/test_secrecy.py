"""Two positions that differ only in a secret look the same to those who may not know it."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from domain.campaign.hearing import Request
from domain.campaign.records import GENESIS, SALT_BYTES, seal
from domain.campaign.refusal import Refusal
from domain.campaign.words import REFEREE
from projections import trends, views
from projections.moments import Moment
from tests.conformance.corpus import GAMES, TABLES, bot_game, kit, options, wild_game

STEPS_FOLLOWED = 12


def attempt(table, campaign, seat, action):
    """The moment that follows, or the refusal."""
    try:
        record = table.judge(Request(seat, action), campaign)
    except Refusal as refusal:
        return refusal.reason, refusal.detail
    sealed = seal(msgspec.json.encode(record), bytes(SALT_BYTES), GENESIS)
    return Moment(table.game, campaign, sealed, table.recall)


def all_known(table, campaign, viewer):
    game, seen = table.game, views.view(table.game, campaign, viewer)
    return (
        msgspec.json.encode(seen),
        views.legal_actions(game, campaign, viewer),
        views.ledger(game, campaign, viewer),
        trends.point(game, campaign, viewer),
        views.hint(game, campaign, viewer) if viewer in seen.awaiting else None,
    )


def told(moment, viewer):
    seen = moment.seen_by(viewer)
    return seen.events, seen.actor, seen.action, moment.is_whole_to(viewer)


def try_both(table, twin, worlds, seat, action):
    """Return both worlds after the action, unless it is refused or reveals the secret."""
    results = [attempt(table, world, seat, action) for world in worlds]
    if not all(isinstance(result, Moment) for result in results):
        if seat in twin.outsiders:
            assert results[0] == results[1]
        return None
    if any(twin.reveals(event) for result in results for event in result.record.events):
        return None
    for viewer in twin.outsiders:
        assert told(results[0], viewer) == told(results[1], viewer)
    return [result.after for result in results]


def examine(table, rng):
    varied, played = 0, [each for each in table.moments if each.after.phase == "playing"]
    ever_played = [each.record.action for each in played[1:]]
    for moment in played[:: max(1, len(played) // 25)]:
        campaign = moment.after
        twin = kit(table.game.rules.id).vary_secret(campaign.position.game, rng)
        if twin is None:
            continue
        varied += 1
        worlds = [campaign, replace(campaign, position=replace(campaign.position, game=twin.state))]
        assert all_known(table, worlds[0], REFEREE) != all_known(table, worlds[1], REFEREE)
        for seat in (viewer for viewer in twin.outsiders if isinstance(viewer, int)):
            offered = options(table, campaign, seat, rng)
            probes = rng.sample(offered, min(10, len(offered))) + rng.choices(ever_played, k=10)
            for action in probes:
                try_both(table, twin, worlds, seat, action)
        for later in table.moments[moment.seq : moment.seq + STEPS_FOLLOWED]:
            for viewer in twin.outsiders:
                assert all_known(table, worlds[0], viewer) == all_known(table, worlds[1], viewer)
            worlds = try_both(table, twin, worlds, later.record.actor, later.record.action)
            if worlds is None:
                break
    return varied


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_secret_changes_nothing_that_an_outsider_gets(ruleset):
    rng = Random(3)
    tables = [
        t for key in TABLES if key[0] == ruleset for t in (bot_game(*key)[0], wild_game(*key))
    ]
    assert sum(examine(table, rng) for table in tables) >= 20

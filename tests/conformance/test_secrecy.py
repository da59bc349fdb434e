"""Two positions that differ only in a secret look the same to those who may not know it."""

import dataclasses
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from domain.campaign.context import Request
from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.dice.source import faces_from, roll_input, seeded_chain
from domain.campaign.errors import Refusal
from domain.campaign.take_backs import can_take_back
from domain.campaign.types import REFEREE
from infra.dice import vrf
from infra.dice.proofs import proofs_of
from projections import views
from projections.bots.choosing import advice, hint
from projections.explanations.options import check
from projections.explanations.options import options as options_of
from projections.explanations.standings import standings
from projections.ledger.entries import entries_of
from projections.log.applied import AppliedRecord
from projections.narrative.story import passage
from projections.simulation.sandbox import Sandbox
from projections.stats import trends
from tests.conformance.corpus import (
    GAMES,
    SETUPS,
    bot_game,
    kit,
    options,
    random_game,
    step,
    viewers,
)

STEPS_FOLLOWED = 12


def attempt(sandbox, campaign, seat, action):
    """The moment that follows, or the refusal."""
    try:
        return step(sandbox, campaign, Request(seat, action))
    except Refusal as refusal:
        return refusal.reason, refusal.detail


def in_view(sandbox, campaign, viewer):
    return (
        msgspec.json.encode(views.view(sandbox.game, campaign, viewer)),
        campaign.settings,
        campaign.acted_at.get(viewer),
        campaign.unread.get(viewer),
    )


def all_known(sandbox, campaign, viewer):
    """A game makes these from the view alone, so one position shows that none looks past it."""
    seen = views.game_view(sandbox.game, campaign, viewer)
    game = dataclasses.replace(sandbox.game, view=lambda state, viewer: seen)
    return (
        in_view(sandbox, campaign, viewer),
        views.legal_actions(game, campaign, viewer),
        views.ledger(game, campaign, viewer),
        trends.point(game, campaign, viewer),
        standings(game, campaign, viewer),
        advice(game, campaign, viewer) if viewer in game.awaiting(seen) else None,
    )


def told(applied, viewer):
    seen = applied.seen_by(viewer)
    said = passage(applied, viewer).sentences
    entries = list(entries_of(applied.game, seen))
    return seen.events, seen.actor, seen.action, applied.is_whole_to(viewer), said, entries


def try_both(sandbox, twin, worlds, seat, action):
    """Return both worlds after the action, unless it is refused or reveals the secret."""
    results = [attempt(sandbox, world, seat, action) for world in worlds]
    if not all(isinstance(result, AppliedRecord) for result in results):
        if seat in twin.outsiders:
            assert results[0] == results[1]
        return None
    if any(twin.reveals(event) for result in results for event in result.record.events):
        return None
    for viewer in twin.outsiders:
        assert told(results[0], viewer) == told(results[1], viewer)
        assert can_take_back(results[0].after, viewer) == can_take_back(results[1].after, viewer)
    return [result.after for result in results]


def examine(sandbox, rng):
    varied, played = 0, [each for each in sandbox.records if each.after.phase == "playing"]
    ever_played = [each.record.action for each in played[1:]]
    for applied in played[:: max(1, len(played) // 25)]:
        campaign = applied.after
        twin = kit(sandbox.game.rules.id).vary_secret(campaign.position.game, rng)
        if twin is None:
            continue
        varied += 1
        worlds = [campaign, replace(campaign, position=replace(campaign.position, game=twin.state))]
        assert all_known(sandbox, worlds[0], REFEREE) != all_known(sandbox, worlds[1], REFEREE)
        for seat in (viewer for viewer in twin.outsiders if isinstance(viewer, int)):
            offered = options(sandbox, campaign, seat, rng)
            probes = rng.sample(offered, min(10, len(offered))) + rng.choices(ever_played, k=10)
            for action in probes:
                try_both(sandbox, twin, worlds, seat, action)
                first, second = (check(sandbox.game, world, seat, action) for world in worlds)
                assert first == second
            first, second = (list(options_of(sandbox.game, world, seat)) for world in worlds)
            assert first == second
        for step_number, later in enumerate(sandbox.records[applied.seq :][:STEPS_FOLLOWED]):
            known = in_view if step_number else all_known
            for viewer in twin.outsiders:
                assert known(sandbox, worlds[0], viewer) == known(sandbox, worlds[1], viewer)
            worlds = try_both(sandbox, twin, worlds, later.record.actor, later.record.action)
            if worlds is None:
                break
    return varied


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", GAMES)
def test_a_secret_changes_nothing_that_an_outsider_gets(ruleset):
    rng = Random(3)
    sandboxes = [
        t for key in SETUPS if key[0] == ruleset for t in (bot_game(*key)[0], random_game(*key))
    ]
    assert sum(examine(sandbox, rng) for sandbox in sandboxes) >= 20


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_viewers_proofs_follow_from_the_rolls_it_saw_and_cover_no_other(ruleset):
    """A proof is fixed by the key and its input, so one that fits a seen roll says nothing more."""
    (seats, settings), game, proved = kit(ruleset).SETUPS[0], GAMES[ruleset], 0
    sandbox = Sandbox(game, seats=seats, seed=1, settings=settings, vrf=vrf)
    while sandbox.awaiting and len(sandbox.records) < 80:
        sandbox.act(sandbox.awaiting[0], hint(game, sandbox.campaign, sandbox.awaiting[0]))
    key, entropy = bytes.fromhex(sandbox.campaign.terms.dice_key), sandbox.campaign.entropy
    for applied in sandbox.records:
        for viewer in viewers(sandbox.campaign):
            rolls = [each for each in applied.seen_by(viewer).events if type(each) is DiceRolled]
            for roll, proof in zip(rolls, proofs_of(applied, viewer, seeded_chain(1)), strict=True):
                text = roll_input(entropy, 0, roll.subject, roll.purpose, roll.turn, roll.count)
                output = vrf.verify(key, text, bytes.fromhex(proof))
                assert faces_from(output, text, roll.die, len(roll.faces)) == roll.faces
                proved += 1
    assert proved

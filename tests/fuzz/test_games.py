"""Whatever gets past the schema is refused by the rules, or can be played on from."""

import json

import msgspec
import pytest

from api import parsing
from api.contract.documents import Contract
from domain.campaign.context import Request
from domain.campaign.errors import Refusal
from domain.campaign.log.codec import union
from domain.campaign.types import REFEREE
from infra.history import snapshots
from projections import views
from projections.bots.choosing import hint
from projections.explanations.options import legal_actions
from projections.narrative.story import passage
from projections.registry import GAMES
from projections.simulation.sandbox import Sandbox
from projections.svg import drawing
from starledger.testing.corpus import step
from tests.conformance.corpus import SETUPS, random_game
from tests.fuzz.mutants import at_the_edges, mutated, tries

each_game = pytest.mark.parametrize("ruleset", GAMES)


def read(value, kind):
    return parsing.convert(parsing.read_json(json.dumps(value).encode()), kind)


def play_on(sandbox, applied, actions):
    game = sandbox.game
    for _ in range(actions):
        passage(applied, REFEREE)
        awaiting = game.rules.status(applied.after.position.game).awaiting
        if applied.after.phase != "playing" or not awaiting:
            break
        hinted = Request(awaiting[0], hint(game, applied.after, awaiting[0]))
        applied = step(sandbox, applied.after, hinted)
    assert snapshots.restore(game, snapshots.take(applied))
    msgspec.json.encode(legal_actions(game, applied.after, 1))
    drawing.document(game.picture(views.game_view(game, applied.after, 1)), "", {})


@each_game
def test_actions(ruleset):
    tables = [random_game(*key) for key in SETUPS if key[0] == ruleset]
    kinds, taken = GAMES[ruleset].rules.actions, 0
    by_kind = {}
    for sandbox in tables:
        for applied in sandbox.records:
            if type(applied.record.action) in kinds:
                by_kind.setdefault(type(applied.record.action), []).append((sandbox, applied))
    for rng in tries(300):
        alike = rng.choice(list(by_kind.values()))
        sandbox, applied = rng.choice(alike)
        real, donor = (
            json.loads(each.stored.body)["action"] for each in (applied, rng.choice(alike)[1])
        )
        action = mutated(real, rng, [donor])
        try:
            request = Request(applied.record.actor, read(action, union(kinds)))
            after = step(sandbox, sandbox.state_at(applied.seq - 1), request)
        except Refusal:
            continue
        taken += 1
        play_on(sandbox, after, 4)
    assert taken


@each_game
def test_settings(ruleset):
    game, taken = GAMES[ruleset], 0
    schema = Contract(GAMES).settings_schema(game)
    for rng in tries(12):
        settings = at_the_edges(schema, rng, schema.get("$defs"))
        settings = mutated(settings, rng) if rng.random() < 0.2 else settings
        seats = rng.choice([game.rules.min_seats, 2, 3, game.rules.max_seats])
        try:
            settings = msgspec.to_builtins(read(settings, game.rules.settings))
            sandbox = Sandbox(
                game, seats=seats, seed=1, settings=settings, refereed=rng.random() < 0.5
            )
        except Refusal:
            continue
        taken += 1
        play_on(sandbox, sandbox.records[-1], 40)
    assert taken

"""Whatever gets past the schema is refused by the rules, or can be played on from."""

import json

import msgspec
import pytest

from api import parsing
from api.contract.documents import Contract
from domain.campaign.hearing import Request
from domain.campaign.records import GENESIS, SALT_BYTES, seal, union
from domain.campaign.refusal import Refusal
from domain.campaign.words import REFEREE
from infra import checkpoints
from projections import drawing, views
from projections.moments import Moment
from projections.registry import GAMES
from projections.sandbox import Sandbox
from projections.story import passage
from tests.conformance.corpus import TABLES, wild_game
from tests.fuzz.mutants import at_the_edges, mutated, tries

each_game = pytest.mark.parametrize("ruleset", GAMES)


def read(value, kind):
    return parsing.convert(parsing.read_json(json.dumps(value).encode()), kind)


def step(table, campaign, request):
    body = msgspec.json.encode(table.judge(request, campaign))
    return Moment(table.game, campaign, seal(body, bytes(SALT_BYTES), GENESIS), table.recall)


def play_on(table, moment, actions):
    game = table.game
    for _ in range(actions):
        passage(moment, REFEREE)
        awaiting = game.rules.status(moment.after.position.game).awaiting
        if moment.after.phase != "playing" or not awaiting:
            break
        hinted = Request(awaiting[0], views.hint(game, moment.after, awaiting[0]))
        moment = step(table, moment.after, hinted)
    assert checkpoints.restore(game, checkpoints.taken(moment))
    msgspec.json.encode(views.legal_actions(game, moment.after, 1))
    drawing.document(game.picture(views.game_view(game, moment.after, 1)), "", {})


@each_game
def test_actions(ruleset):
    tables = [wild_game(*key) for key in TABLES if key[0] == ruleset]
    kinds, taken = GAMES[ruleset].rules.actions, 0
    by_kind = {}
    for table in tables:
        for moment in table.moments:
            if type(moment.record.action) in kinds:
                by_kind.setdefault(type(moment.record.action), []).append((table, moment))
    for rng in tries(300):
        alike = rng.choice(list(by_kind.values()))
        table, moment = rng.choice(alike)
        real, donor = (
            json.loads(each.sealed.body)["action"] for each in (moment, rng.choice(alike)[1])
        )
        action = mutated(real, rng, [donor])
        try:
            request = Request(moment.record.actor, read(action, union(kinds)))
            after = step(table, table.recall(moment.seq - 1), request)
        except Refusal:
            continue
        taken += 1
        play_on(table, after, 4)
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
            table = Sandbox(
                game, seats=seats, seed=1, settings=settings, refereed=rng.random() < 0.5
            )
        except Refusal:
            continue
        taken += 1
        play_on(table, table.moments[-1], 40)
    assert taken

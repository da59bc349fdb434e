"""What every game promises about its options and checks."""

import json
from random import Random

import jsonschema_rs
import msgspec

from domain.campaign.context import Request
from domain.campaign.errors import Refusal
from domain.campaign.log.codec import union
from domain.campaign.ruleset.play import Pass, Resign
from domain.campaign.types import REFEREE
from examples.options.play import fill
from projections.bots.choosing import hint
from projections.explanations.options import check, options
from tests.conformance.corpus import (
    actor_for,
    kit,
    positions,
    step,
)
from tests.conformance.corpus import options as legal_options
from tests.conformance.prose import assert_plain, assert_sentence, chapters, keys_in_picture


def as_json(value):
    return json.loads(msgspec.json.encode(value))


def as_action(game, value):
    return msgspec.convert(value, union(game.rules.actions))


def situations(sandboxes, how_many):
    """Up to two movers who are awaited, one who is not, and the referee."""
    for sandbox in sandboxes:
        for campaign in positions(sandbox, how_many):
            awaited = sandbox.game.rules.status(campaign.position.game).awaiting
            others = [seat for seat in campaign.position.entered if seat not in awaited]
            for mover in (*awaited[:2], *others[:1], *[REFEREE] * campaign.terms.refereed):
                yield sandbox, campaign, mover


def assert_check_agrees(sandbox, campaign, mover, action):
    """With the real action's refusal, or else with its postings. Returns the check."""
    checked = check(sandbox.game, campaign, mover, action)
    assert checked.ok == (not checked.problems)
    for fault in (*checked.problems, *checked.warnings):
        place = {"action": as_json(action)}
        for part in fault.pointer.split("/")[1:]:
            place = place[int(part) if isinstance(place, list) else part]
    try:
        applied = step(sandbox, campaign, Request(actor_for(mover), action))
    except Refusal as refusal:
        refused = [(each.reason.code, each.detail) for each in refusal.faults]
        assert [(each.code, each.detail) for each in checked.problems][: len(refused)] == refused
    else:
        assert checked.ok
        paid = kit(sandbox.game.rules.id).paid(sandbox, applied)
        assert paid is None or checked.cost == {k: n for k, n in paid.items() if n}, action
    return checked


def schemas_in(schema):
    yield schema
    inner = [
        *schema.get("properties", {}).values(),
        *schema.get("oneOf", ()),
        *schema.get("anyOf", ()),
    ]
    for each in [*inner, *filter(None, [schema.get("items")])]:
        yield from schemas_in(each)


def test_an_option_is_accepted_at_its_cost_or_else_refused_with_its_why_not(sandboxes):
    for sandbox, campaign, mover in situations(sandboxes, 6):
        found = list(options(sandbox.game, campaign, mover))
        assert len({each.id for each in found}) == len(found)
        keys = keys_in_picture(sandbox.game, campaign, mover)
        for option in found:
            checked = assert_check_agrees(sandbox, campaign, mover, option.action or option.example)
            assert (option.available, option.cost) == (checked.ok, checked.cost)
            assert option.why_not == next((each.detail for each in checked.problems), None)
            assert option.chapter in chapters(sandbox.game)
            assert option.thing in {None, *keys}
            for words in (option.label, option.subject):
                assert_plain(words)
            faults = (each.detail for each in (*checked.problems, *checked.warnings))
            for words in (option.effect, checked.summary, *faults):
                assert_sentence(words)
            if option.schema:
                schema = as_json(option.schema)
                jsonschema_rs.validate(schema, as_json(option.example))
                for part in schemas_in(schema):
                    assert_plain(part["title"].replace("None", "Nothing"))
                    assert part.get("x-thing") in {None, *keys}
                    assert [] not in (part.get("oneOf"), part.get("anyOf"))


def test_whatever_is_legal_or_hinted_is_among_the_options(sandboxes):
    rng = Random(4)
    for sandbox, campaign, mover in situations(sandboxes, 6):
        game = sandbox.game
        found = [each for each in options(game, campaign, mover) if each.available]
        ready = [each.action for each in found]
        forms = [jsonschema_rs.validator_for(as_json(each.schema)) for each in found if each.schema]
        wanted = legal_options(sandbox, campaign, mover, rng)
        if mover in game.rules.status(campaign.position.game).awaiting and mover != REFEREE:
            wanted.append(hint(game, campaign, mover))
        for action in wanted:
            assert action in ready or any(each.is_valid(as_json(action)) for each in forms), action


def test_a_form_filled_in_blindly_is_an_action_and_its_check_is_right(sandboxes):
    rng, accepted = Random(5), 0
    for sandbox, campaign, mover in situations(sandboxes, 4):
        forms = [each for each in options(sandbox.game, campaign, mover) if each.schema]
        for option in rng.sample(forms, min(6, len(forms))) * 2:
            schema = as_json(option.schema)
            jsonschema_rs.validate(schema, filled := fill(schema, rng))
            checked = assert_check_agrees(sandbox, campaign, mover, as_action(sandbox.game, filled))
            assert_sentence(checked.summary)
            accepted += checked.ok
    assert accepted


def spoiled(value, rng):
    """With some of its parts changed to others of the same kind."""
    match value:
        case dict():
            return {k: v if k == "type" else spoiled(v, rng) for k, v in value.items()}
        case list():
            return [spoiled(each, rng) for each in value * rng.choice((0, 1, 1, 1, 2))]
        case _ if rng.random() < 0.75:
            return value
        case bool():
            return not value
        case int() | float():
            return rng.choice((0, 1, -1, value + 1, value - 1, 59, 999, 10_000))
        case str():
            return rng.choice(("nonsense", "S9", None, value.upper()))
    return rng.choice((1, "nonsense"))


def test_a_check_of_nonsense_is_an_answer_that_agrees_with_the_refusal(sandboxes):
    rng, refused, by_type = Random(6), 0, {}
    for applied in (each for sandbox in sandboxes for each in sandbox.records):
        if type(action := applied.record.action) in applied.game.rules.actions:
            by_type.setdefault(type(action), []).append(action)
    for sandbox, campaign, mover in situations(sandboxes, 6):
        own = [each.action or each.example for each in options(sandbox.game, campaign, mover)]
        for action in (*map(rng.choice, by_type.values()), *rng.sample(own, min(8, len(own)))):
            for value in (as_json(action), spoiled(as_json(action), rng)):
                try:
                    nonsense = as_action(sandbox.game, value)
                except msgspec.ValidationError:
                    continue
                refused += not assert_check_agrees(sandbox, campaign, mover, nonsense).ok
    assert refused


def test_a_seat_that_is_waiting_can_look_too(sandboxes):
    assert any(
        len(list(options(sandbox.game, campaign, mover))) > len((Pass, Resign))
        for sandbox, campaign, mover in situations(sandboxes, 6)
        if mover not in (REFEREE, *sandbox.game.rules.status(campaign.position.game).awaiting)
    )

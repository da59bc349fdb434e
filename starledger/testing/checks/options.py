"""What every game promises about its options and checks."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from random import Random
from typing import Any, NamedTuple

import jsonschema_rs
import msgspec
from msgspec import Struct

from domain.campaign.context import Request
from domain.campaign.errors import Refusal
from domain.campaign.ruleset.play import Committed
from domain.campaign.ruleset.postings import Posted
from domain.campaign.state import AnyCampaign
from domain.campaign.types import REFEREE, Mover
from projections.bots.choosing import hint
from projections.explanations.forms import Schema
from projections.explanations.options import Check, Option, check, options
from projections.log.applied import AppliedRecord
from projections.simulation.sandbox import Sandbox
from starledger.testing.checks.base import Checks
from starledger.testing.checks.prose import assert_plain, assert_sentence, chapters, keys_in_picture
from starledger.testing.corpus import (
    actor_for,
    as_action,
    as_json,
    legal,
    positions,
    referee_of,
    step,
)
from starledger.testing.filling import filled


class Situation(NamedTuple):
    sandbox: Sandbox
    campaign: AnyCampaign
    mover: Mover
    options: list[Option]
    is_awaited: bool


@cache
def _situations_in(sandbox: Sandbox) -> list[Situation]:
    """Up to two movers who are awaited, one who is not, and the referee."""
    found = []
    for campaign in positions(sandbox, 6):
        awaited = sandbox.game.rules.status(campaign.position.game).awaiting
        others = [seat for seat in campaign.position.entered if seat not in awaited]
        movers: list[Mover] = [*awaited[:2], *others[:1], *referee_of(campaign)]
        for mover in movers:
            offered = list(options(sandbox.game, campaign, mover))
            found.append(Situation(sandbox, campaign, mover, offered, mover in awaited))
    return found


def situations(sandboxes: list[Sandbox]) -> list[Situation]:
    return [each for sandbox in sandboxes for each in _situations_in(sandbox)]


def _schemas_in(schema: Schema) -> Iterator[Schema]:
    yield schema
    inner: list[Any] = [schema.get("items"), *schema.get("properties", {}).values()]
    for each in filter(None, inner + schema.get("oneOf", []) + schema.get("anyOf", [])):
        yield from _schemas_in(each)


def _spoiled(value: Any, rng: Random) -> Any:
    """With some of its parts changed to others of the same kind."""
    match value:
        case dict():
            return {k: v if k == "type" else _spoiled(v, rng) for k, v in value.items()}
        case list():
            return [_spoiled(each, rng) for each in value * rng.choice((0, 1, 1, 1, 2))]
        case _ if rng.random() < 0.75:
            return value
        case bool():
            return not value
        case int() | float():
            return rng.choice((0, 1, -1, value + 1, value - 1, 59, 999, 10_000))
        case str():
            return rng.choice(("nonsense", "S9", None, value.upper()))
    return rng.choice((1, "nonsense"))


class OptionChecks(Checks):
    def _assert_check_agrees(self, at: Situation, action: Struct) -> Check:
        """With the real action's refusal, or else with its postings."""
        checked = check(at.sandbox.game, at.campaign, at.mover, action)
        assert checked.ok == (not checked.problems)
        for fault in (*checked.problems, *checked.warnings):
            place: Any = {"action": as_json(action)}
            for part in fault.pointer.split("/")[1:]:
                assert isinstance(place, list) or part in place, f"{action} has no {fault.pointer}."
                place = place[int(part)] if isinstance(place, list) else place[part]
        try:
            applied = step(at.sandbox, at.campaign, Request(actor_for(at.mover), action))
        except Refusal as refusal:
            refused = [(each.reason.code, each.detail) for each in refusal.faults]
            foreseen = [(each.code, each.detail) for each in checked.problems]
            assert foreseen[: len(refused)] == refused, "Refuse before any roll or `Committed`."
        else:
            assert checked.ok
            self._assert_charged(at.sandbox, applied, checked.cost)
        return checked

    def _assert_charged(
        self, sandbox: Sandbox, applied: AppliedRecord, cost: dict[str, int]
    ) -> None:
        action, events = applied.record.action, applied.record.events
        if self.kit.paid:
            paid = self.kit.paid(sandbox, applied)
            assert paid is None or cost == {k: n for k, n in paid.items() if n}, action
        elif Committed not in map(type, events):
            for resource, amount in cost.items():
                postings = [e for e in events if isinstance(e, Posted) and e.resource == resource]
                by_account = Counter[str]()
                for each in postings:
                    by_account[each.source] += each.amount
                charged = {*by_account.values(), *(each.amount for each in postings)}
                assert amount in charged, f"{action} is said to cost {cost}, and posts {postings}."

    def test_an_option_is_accepted_at_its_cost_or_else_refused_with_its_why_not(
        self, sandboxes: list[Sandbox]
    ) -> None:
        for at in situations(sandboxes):
            assert len({each.id for each in at.options}) == len(at.options), (
                "Two offers share an id."
            )
            keys = keys_in_picture(at.sandbox.game, at.campaign, at.mover)
            for option in at.options:
                checked = self._assert_check_agrees(at, option.action or option.example)
                assert (option.available, option.cost) == (checked.ok, checked.cost)
                assert option.why_not == next((each.detail for each in checked.problems), None)
                assert option.chapter in chapters(at.sandbox.game), (
                    f"rules.md has no chapter {option.chapter!r}."
                )
                assert option.thing in {None, *keys}, "The picture lacks that thing."
                for words in (option.label, option.subject):
                    assert_plain(words)
                faults = (each.detail for each in (*checked.problems, *checked.warnings))
                for words in (option.effect, checked.summary, *faults):
                    assert_sentence(words)
                if option.schema:
                    schema = as_json(option.schema)
                    jsonschema_rs.validate(schema, as_json(option.example))
                    for part in _schemas_in(schema):
                        assert_plain(part["title"].replace("None", "Nothing"))
                        assert part.get("x-thing") in {None, *keys}, "The picture lacks that thing."
                        assert [] not in (part.get("oneOf"), part.get("anyOf")), (
                            "A choice is empty."
                        )

    def test_whatever_is_legal_or_hinted_is_among_the_options(
        self, sandboxes: list[Sandbox]
    ) -> None:
        rng = Random(4)
        for at in situations(sandboxes):
            found = [each for each in at.options if each.available]
            ready = [each.action for each in found]
            forms = [jsonschema_rs.validator_for(as_json(o.schema)) for o in found if o.schema]
            wanted = legal(self.kit, at.campaign, at.mover, rng)
            if at.is_awaited and at.mover != REFEREE:
                wanted.append(hint(self.kit.game, at.campaign, at.mover))
            for action in wanted:
                assert action in ready or any(each.is_valid(as_json(action)) for each in forms), (
                    f"{action} is legal, but is no offer, and fits no form with a legal example."
                )

    def test_a_form_filled_in_blindly_is_an_action_and_its_check_is_right(
        self, sandboxes: list[Sandbox]
    ) -> None:
        rng, accepted = Random(5), 0
        for at in situations(sandboxes):
            forms = [each for each in at.options if each.schema]
            for option in rng.sample(forms, min(4, len(forms))) * 2:
                schema = as_json(option.schema)
                jsonschema_rs.validate(schema, value := filled(schema, rng))
                checked = self._assert_check_agrees(at, as_action(self.kit.game, value))
                assert_sentence(checked.summary)
                accepted += checked.ok
        self.require_cases(accepted, "form that was accepted")

    def test_a_check_of_nonsense_is_an_answer_that_agrees_with_the_refusal(
        self, sandboxes: list[Sandbox]
    ) -> None:
        rng, refused, by_type = Random(6), 0, dict[type, list[Struct]]()
        for applied in (each for sandbox in sandboxes for each in sandbox.records):
            if type(action := applied.record.action) in applied.game.rules.actions:
                by_type.setdefault(type(action), []).append(action)
        for at in situations(sandboxes):
            own = [each.action or each.example for each in at.options]
            for action in (*map(rng.choice, by_type.values()), *rng.sample(own, min(8, len(own)))):
                value = as_json(action)
                spoiled = _spoiled(value, rng)
                for each in [value] if spoiled == value else [value, spoiled]:
                    try:
                        nonsense = as_action(self.kit.game, each)
                    except msgspec.ValidationError:
                        continue
                    refused += not self._assert_check_agrees(at, nonsense).ok
        self.require_cases(refused, "refusal")

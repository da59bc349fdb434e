"""Generated requests against real campaigns. `make fuzz` runs the same for longer."""

import os
import re
from collections import defaultdict
from functools import partial
from itertools import chain, cycle

import pytest
import schemathesis
from schemathesis.engine import Status, events, from_schema

from api.http.routes import OPERATIONS, OPERATIONS_BY_TAG
from projections.registry import GAMES
from tests.contract.checking import nodes
from tests.support.party import Party, bearer, new_key, ok
from tests.support.plans import go_away
from tests.support.servers import ThreadServer

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "8"))
LONG = "FUZZ_EXAMPLES" in os.environ
SEED = int(os.environ.get("FUZZ_SEED", "1"))
BY_NAME = {op.name: op for op in OPERATIONS}
ALIKE = {op.name for tag in ("about", "access", "operator") for op in OPERATIONS_BY_TAG[tag]} | {
    name for name in BY_NAME if re.search("webhook|notes|message|ruleset|house_rules|pasted", name)
}
"""These do the same whatever a campaign's game, so only the first game's run has them."""


def _proposed(party):
    party.slots["proposal"] = ok(party.post(1, "proposals", {"type": "open_dice"}))["id"]


def _granted(party):
    party.slots["grant"] = party.grant(1, "read")["id"]


def _hooked(party):
    party.slots["webhook"] = ok(party.post(1, "webhooks", {"url": "https://a.example/"}))["id"]


def _said(party):
    party.slots["message"] = ok(party.post(1, "messages", {"text": "Hello."}))["seq"]


def _away(party):
    ok(party.post("organiser", "pause"))
    ok(go_away(party, 1, days=1))


def _misclicked(party):
    while not party.view(1)["can_take_back"]:
        party.play(1)


def _ended(party):
    for seat in (2, 1):
        if not party.view()["outcome"]:
            ok(party.act(seat, "resign"))


# These end a campaign, a token or the chance to call them again. Each success uses one up.
DISPOSABLE = {
    "take_a_seat": None,
    "read_invitation": None,
    "invite_a_late_joiner": None,
    "start_campaign": None,
    "pause_campaign": None,
    "resume_campaign": lambda party: ok(party.post("organiser", "pause")),
    "open_proposal": lambda party: party.play(12),
    "get_proposal": _proposed,
    "vote": _proposed,
    "rule": _proposed,
    "withdraw_proposal": _proposed,
    "close_campaign": _ended,
    "replace_player": None,
    "rotate_token": None,
    "rotate_spectator_token": None,
    "delete_campaign": None,
    "create_grant": None,
    "revoke_grant": _granted,
    "add_webhook": None,
    "delete_webhook": _hooked,
    "attach_key": None,
    "list_proofs": None,
    "remove_seat": None,
    "change_terms": None,
    "set_plan": None,
    "go_away": None,
    "come_back": _away,
    "write_notes": None,
    "decree": lambda party: party.play(12),
    "resolve_turn": None,
    "set_deadline": None,
    "withdraw_message": _said,
    "take_back": _misclicked,
}
IN_THE_LOBBY = "take_a_seat", "read_invitation", "start_campaign", "remove_seat", "change_terms"


def _bounded(value, is_free):
    """House rules can hold any JSON, for which no schema gives the server's limit on numbers."""
    if isinstance(value, dict):
        return {k: _bounded(v, is_free or k == "battle_rules") for k, v in value.items()}
    if isinstance(value, list):
        return [_bounded(each, is_free) for each in value]
    return 1e29 if is_free and isinstance(value, float) and abs(value) > 1e29 else value


class Campaigns:
    """Swaps the stand-in's id and token for those of a campaign that suits the operation."""

    def __init__(self, server, ruleset):
        self.server, self.ruleset = server, ruleset
        self.stand_in = self._fresh(None)
        self.header = self.stand_in.headers(1)["Authorization"]
        # So that the operator's routes take the same header, and refuse any other.
        server.context.operator_key = self.stand_in.tokens[1]
        server.http.headers["Authorization"] = self.header
        self._parties = {}
        self._now_and_then = cycle([True, False, False, False])
        self.succeeded = defaultdict(list)

    def _fresh(self, name):
        started = name not in IN_THE_LOBBY
        seats = 1 if name == "take_a_seat" else 2
        terms = {"refereed": True, "turn_seconds": 86400, "grace_seconds": 0, "take_back": True}
        terms |= {"dice": "proved"} if name == "list_proofs" else {}
        ruleset = "builder" if name == "invite_a_late_joiner" else self.ruleset
        party = Party(self.server, ruleset, seats=seats, start=started, **terms)
        party.slots = {}
        if prepare := DISPOSABLE.get(name):
            prepare(party)
        return party if name else party.play(4)

    def before_call(self, ctx, case, kwargs):
        op = BY_NAME[case.operation.definition.raw["operationId"]]
        path = case.path_parameters or {}
        if isinstance(case.body, dict):
            is_free = op.name in ("check_house_rules", "read_pasted_list")
            if (body := _bounded(case.body, is_free)) != case.body:
                case.body = body
        if op.for_player_key:
            ok(self.stand_in.send("DELETE", 2, "key"))
            kwargs["auth"] = partial(self._sign, bearer(self.stand_in.attach(2)))
        if path.get("id") != self.stand_in.id:
            return
        kind = op.name if op.name in DISPOSABLE else None
        party = self._parties.get(kind) or self._parties.setdefault(kind, self._fresh(kind))
        path["id"] = party.id
        path |= {name: real for name, real in party.slots.items() if path.get(name) in (1, "1")}
        if op.for_operator:
            return
        if "seat" not in op.roles:
            who = "organiser"
        elif op.name in ("act", "get_hint"):
            who = party.secretly_awaited()[0]
        else:
            who = 2 if op.name == "vote" else 1
        kwargs["auth"] = partial(self._sign, party.headers(who))
        if case.meta.generation.mode.is_positive and "Starledger-Role" in (case.headers or {}):
            case.headers["Starledger-Role"] = str(who)
        if op.name == "act" and self._is_foreign(case) and next(self._now_and_then):
            case.body = {"action": party.read(who, "hint")["action"]}
        if isinstance(case.body, dict) and case.body.get("invite") == self.stand_in.invite:
            case.body["invite"] = party.invite

    def _is_foreign(self, case):
        """Most generated actions are other games'. Some give way to hints, so that play goes on."""
        return case.meta.generation.mode.is_positive and not case.body["action"]["type"].startswith(
            self.ruleset
        )

    def _sign(self, headers, request):
        if request.headers.get("Authorization") == self.header:
            request.headers.update(headers)
        return request

    def after_call(self, ctx, case, response):
        name = case.operation.definition.raw["operationId"]
        if response.status_code < 300 and case.method == BY_NAME[name].method:
            self.succeeded[name].append(case.body)
            if name in DISPOSABLE:
                self._parties.pop(name, None)
            if (
                name == "act"
                and None in self._parties
                and not self._parties[None].secretly_awaited()
            ):
                del self._parties[None]


def _config(campaigns):
    party = campaigns.stand_in
    return schemathesis.Config.from_dict(
        {
            "seed": SEED,
            "cache": {"enabled": False},
            "suppress-health-check": ["all"],
            "headers": {"Authorization": campaigns.header},
            "parameters": {
                "path.id": party.id,
                "path.proposal": 1,
                "path.seat": 1,
                "path.message": 1,
                "path.grant": "1",
                "path.webhook": "1",
                "body.key": new_key(campaigns.server),
                "body.invite": party.invite,
            },
            "checks": {
                "enabled": True,
                "positive_data_acceptance": {
                    "expected-statuses": ["2xx", 304, 401, 403, 404, 409, 429, "5xx"]
                },
                # Its own list of rejections lacks 413.
                "negative_data_rejection": {
                    "expected-statuses": [400, 401, 403, 404, 405, 409, 413]
                },
            },
            "generation": {"max-examples": EXAMPLES, "database": "none", "no-shrink": True},
            # This phase walks the whole contract, which is the same whatever the game.
            "phases": {"coverage": {"enabled": LONG or campaigns.ruleset == next(iter(GAMES))}},
            # For these it makes 7,000 requests, which are left to the long run.
            "operations": [
                {
                    "include-operation-id": [
                        "act",
                        "create_campaign",
                        "open_proposal",
                        "set_plan",
                        "check_plan",
                        "decree",
                    ],
                    "phases": {"coverage": {"enabled": LONG}},
                }
            ],
        }
    )


def _faults(event):
    match event:
        case events.ScenarioFinished():
            for check in chain(*event.recorder.checks.values()):
                if found := check.failure_info:
                    yield f"{found.failure}\n{found.code_sample}"[:1000]
        case events.NonFatalError():
            yield f"{event.label}: {event.value!r}"
        case events.FatalError():
            raise event.exception


@pytest.fixture
def campaigns(tmp_path, ruleset):
    with ThreadServer(tmp_path / "fuzzed.db") as server:
        campaigns = Campaigns(server, ruleset)
        for name in ("before_call", "after_call"):
            schemathesis.hook(name)(partial(getattr(campaigns, name)))
        yield campaigns
        schemathesis.hooks.unregister_all()


@pytest.mark.timeout(0 if LONG else 600)
@pytest.mark.parametrize("ruleset", GAMES)
def test_every_check_passes_and_actions_are_accepted(campaigns, ruleset):
    url = f"{campaigns.server.url}/openapi.json"
    schema = schemathesis.openapi.from_url(url, config=_config(campaigns))
    # The contract keeps these out of OpenAPI Generator's sight.
    for link in [each for each in nodes(schema.raw_schema["paths"]) if "x-requestBody" in each]:
        link["requestBody"] = link.pop("x-requestBody")
    left_out = set() if LONG or ruleset == next(iter(GAMES)) else ALIKE
    if left_out:
        schema = schema.exclude(operation_id=sorted(left_out))
    faults, phases = [], {}
    for event in from_schema(schema).execute():
        faults += _faults(event)
        if isinstance(event, events.PhaseFinished):
            phases[event.phase.name.name] = event.status
    assert not faults, "\n\n".join(faults)
    assert {phases[name] for name in ("EXAMPLES", "FUZZING", "STATEFUL_TESTING")} == {
        Status.SUCCESS
    }
    # schemathesis may leave out the route that it read the contract from.
    assert set(BY_NAME) - set(campaigns.succeeded) <= {"get_contract", *left_out}
    accepted = {body["action"]["type"] for body in campaigns.succeeded["act"]}
    assert any(kind.startswith(f"{ruleset}.") for kind in accepted)

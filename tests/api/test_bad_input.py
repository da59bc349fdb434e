"""Each mistake gets its own problem, and appends nothing."""

import json

import pytest

from infra.coordination.rate_limiter import RateLimiter
from tests.support.party import Party, ok, problem
from tests.support.servers import ThreadServer


@pytest.fixture(scope="module")
def table(sqlite_server):
    party = Party(sqlite_server).play(2)
    head = party.head
    yield party
    assert party.head == head


def action(text):
    return b'{"action": {"type": "lightyear.%s}}' % text.encode()


@pytest.mark.parametrize(
    ("body", "status", "code", "saying"),
    [
        (b"", 400, "malformed_json", "empty"),
        (b'{"action": ', 400, "malformed_json", "not valid JSON"),
        (b"{'action': 1}", 400, "malformed_json", "byte 1"),
        (b'{"action": "\xff"}', 400, "malformed_json", "UTF-8"),
        (b'{"action": "\\ud800x"}', 400, "malformed_json", "not valid JSON"),
        (b'{"action": NaN}', 400, "malformed_json", "not valid JSON"),
        (b"[]", 400, "invalid_request", "JSON object"),
        (b"{}", 400, "invalid_request", "needs `action`"),
        (b'{"action": "pass"}', 400, "invalid_request", "`action` must be an object, not text"),
        (b'{"action": {}}', 400, "invalid_request", "`action` needs `type`"),
        (b'{"action": {"type": "pass"}, "seq": 1}', 400, "unknown_field", "no field `seq`"),
        (b'{"action": {"type": "move"}}', 400, "unknown_type", "Try lightyear.move"),
        (action('warp"'), 400, "unknown_type", "`action.type` is 'lightyear.warp'"),
        (action('mine", "ship": "S1", "deep": true'), 400, "unknown_field", "no field `deep`"),
        (action('mine", "ship": "H7"'), 409, "unknown_ship", "no ship 'H7'. Choose Scout 1 (S1)."),
        (action('repair", "ship": "S1", "hull": "7"'), 400, "invalid_request", "a whole number"),
        (action('repair", "ship": "S1", "hull": 7.5'), 400, "invalid_request", "not a fraction"),
        (action('repair", "ship": "S1", "hull": -1'), 400, "out_of_bounds", "at least 0"),
        (action(f'repair", "ship": "S1", "hull": {2**64}'), 400, "out_of_bounds", "at most"),
        (action(f'repair", "ship": "S1", "hull": {"9" * 9000}'), 400, "out_of_bounds", "too large"),
        (action('repair", "ship": "S1", "hull": 1e999999999'), 400, "out_of_bounds", "too large"),
        (action('repair", "ship": "S1", "hull": 1e' + "9" * 40), 400, "out_of_bounds", "too large"),
        (
            action('research", "planet": 1, "technology": "x"'),
            400,
            "invalid_request",
            "be 'x'. Try bombardment, cargo,",
        ),
        (b'{"action": {"type": "pass"}, "expected_seq": 4}', 409, "stale_view", "record 4"),
        (b'{"action": {"type": "pass"}, "expected_seq": 99}', 409, "no_such_record", "is 6"),
        (b'{"action": %s}' % (b"[" * 32 + b"]" * 32), 400, "too_deep", "nesting limit of 32"),
        (b"[" * 200_000, 400, "too_deep", "nesting limit of 32"),
        (b'{"action": "%s"}' % (b"x" * 262_144), 413, "too_large", "256 KiB"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_bad_action(table, body, status, code, saying):
    assert problem(table.post(table.to_move, "actions", raw=body), status, code, saying)["rule"]


def test_a_body_with_no_length_is_cut_off_at_the_limit(table):
    chunks = (b" " * 65_536 for _ in range(5))
    problem(table.post(table.to_move, "actions", raw=chunks), 413, "too_large")


def test_a_move_out_of_turn(table):
    seat = table.to_move
    problem(table.act(3 - seat, "pass"), 409, "not_your_turn", f"It is Player {seat}'s turn")


def test_a_wrong_token_is_refused_before_the_body_is_read(table, server):
    other = Party(server, start=False)
    url = f"{table.path}/actions"
    problem(server.http.post(url, content=b"{"), 401, "no_token", "Authorization: Bearer")
    for token in ("nonsense", other.tokens[1], table.invite.replace("-", "")):
        response = server.http.post(url, content=b"{", headers={"Authorization": f"Bearer {token}"})
        problem(response, 401, "bad_token")
        assert response.headers["www-authenticate"] == "Bearer"


@pytest.mark.parametrize(
    ("route", "query", "status", "code"),
    [
        ("view", {"at": 0}, 400, "out_of_bounds"),
        ("view", {"at": 7}, 409, "no_such_record"),
        ("view", {"at": 2**63}, 400, "out_of_bounds"),
        ("view", {"at": "9" * 5000}, 400, "out_of_bounds"),
        ("view", {"at": "last"}, 400, "invalid_request"),
        ("view", {"at": [1, 2]}, 400, "invalid_request"),
        ("view", {"seq": 1}, 400, "unknown_field"),
        ("view", {"unsealed": "true"}, 409, "still_sealed"),
        ("log", {"after": -1}, 400, "out_of_bounds"),
        ("log", {"after": 7}, 409, "no_such_record"),
        ("log", {"limit": 0}, 400, "out_of_bounds"),
        ("log", {"limit": 1001}, 400, "out_of_bounds"),
        ("ledger/entries", {"account": "a\0b"}, 400, "invalid_request"),
        ("nowhere", {}, 404, "no_such_route"),
        ("actions", {}, 405, "wrong_method"),
    ],
)
def test_a_bad_query_is_refused_and_never_clamped(table, route, query, status, code):
    problem(table.get(1, route, **query), status, code)


@pytest.mark.parametrize("campaign", ["0000000000000000", "%00", "x" * 500, "%C3%A9"])
def test_an_unknown_campaign(table, server, campaign):
    response = server.http.get(f"/v1/campaigns/{campaign}/view", headers=table.headers(1))
    problem(response, 404, "unknown_campaign")


@pytest.mark.parametrize(
    ("change", "code", "saying"),
    [
        ({"name": "x" * 81}, "too_long", "`name` is over its limit of 80 characters"),
        ({"name": "  "}, "invalid_request", "not blank"),
        ({"name": "two\nlines"}, "invalid_request", "one line"),
        ({"name": "line\n"}, "invalid_request", "one line"),
        ({"ruleset": "chess"}, "unknown_type", "'chess'"),
        ({"settings": {"fog": "thick"}}, "invalid_request", "Try ledgers, none or sensors."),
        ({"settings": {"rows": 42}}, "out_of_bounds", "`settings.rows` must be at most 41"),
        ({"settings": {"foggy": True}}, "unknown_field", "`settings` has no field `foggy`"),
    ],
)
def test_a_bad_campaign(server, change, code, saying):
    body = {"name": "N", "ruleset": "lightyear"} | change
    problem(server.http.post("/v1/campaigns", json=body), 400, code, saying)


def test_a_campaign_must_name_its_ruleset(server):
    problem(
        server.http.post("/v1/campaigns", json={"name": "N"}), 400, "invalid_request", "ruleset"
    )


def test_a_bom_and_a_whole_number_with_a_point_are_accepted(party):
    seat = party.to_move
    (home,) = (p["id"] for p in party.read(seat, "ledger")["planets"] if p["owner"] == seat)
    research = {"type": "lightyear.research", "planet": float(home), "technology": "warp"}
    ok(party.post(seat, "actions", raw=json.dumps({"action": research}).encode("utf-8-sig")))


def test_a_token_that_goes_too_fast_is_slowed_and_the_others_are_not(tmp_path):
    now = [0.0]
    with ThreadServer(tmp_path / "db", rate_limiter=RateLimiter(50, lambda: now[0])) as server:
        party = Party(server)
        assert {party.get(1, "ledger").status_code for _ in range(200)} == {200}
        response = party.get(1, "ledger")
        problem(response, 429, "too_fast", "50 requests a second (burst 200)")
        assert response.headers["retry-after"] == "1"
        ok(party.get(2, "ledger"))
        now[0] += 0.1
        assert [party.get(1, "ledger").status_code for _ in range(6)] == [200] * 5 + [429]


def test_the_operators_key_guards_creation_alone(tmp_path):
    body = {"name": "N", "ruleset": "lightyear"}
    with ThreadServer(tmp_path / "db", operator_key="open sesame") as server:
        for headers in ({}, {"Authorization": "Bearer sesame"}):
            refused = server.http.post("/v1/campaigns", json=body, headers=headers)
            problem(refused, 401, "operator_key_needed")
        headers = {"Authorization": "Bearer open sesame"}
        made = ok(server.http.post("/v1/campaigns", json=body, headers=headers))
        joiner = {"invite": made["invite"], "name": "Ada"}
        ok(server.http.post(f"/v1/campaigns/{made['id']}/seats", json=joiner))

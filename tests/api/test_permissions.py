"""Every route, with every kind of token."""

import pytest
from websockets.exceptions import ConnectionClosed

from api.http.routes import OPERATIONS
from tests.support.party import Party, bearer, new_key, ok
from tests.support.servers import ThreadServer

SEAT, GRANTS = {"seat", "seat's key"}, {"read grant", "act grant"}
REFEREE = {"referee", "referee's key"}
ORGANISER = {"organiser", "organiser's key"} | REFEREE
SPECTATOR = {"spectator", "spectator's key"}
AT_THE_TABLE = SEAT | GRANTS | ORGANISER | SPECTATOR
KEYS = {kind for kind in AT_THE_TABLE if kind.endswith("key")} | {"unattached key", "detached key"}
STRANGERS = {"none", "nonsense", "invite", "another campaign's", "revoked grant", "revoked key"}
EVERYONE = AT_THE_TABLE | KEYS | STRANGERS | {"operator"}

WHO_MAY = {
    """check_health check_readiness get_metrics get_contract get_stream_contract list_rulesets
    get_ruleset check_house_rules read_pasted_list read_invitation
    take_a_seat create_key""": EVERYONE,
    "create_campaign list_campaigns delete_campaign": {"operator"},
    "get_me revoke_key": KEYS,
    """get_view get_legal_actions get_log get_rules get_options get_standings list_turns get_ledger
    get_ledger_csv get_ledger_entries get_map get_map_png
    list_proofs get_story get_report get_trends get_proposal
    preview_rewind get_role get_receipt export_campaign get_dice_statistics""": AT_THE_TABLE,
    "get_hint catch_up check_plan": SEAT | GRANTS,
    "check_action": SEAT | GRANTS | REFEREE,
    "act": SEAT | {"act grant"} | REFEREE,
    "take_back": SEAT | {"act grant"},
    """open_proposal vote withdraw_proposal set_webhook get_webhook remove_webhook create_grant
    list_grants revoke_grant set_plan get_plan delete_plan go_away come_back""": SEAT,
    """close_campaign send_message withdraw_message replace_player rotate_token remove_seat
    get_notes write_notes""": SEAT | ORGANISER,
    """invite_a_late_joiner start_campaign pause_campaign resume_campaign extend_deadlines
    rotate_spectator_token change_terms set_deadline""": ORGANISER,
    "rule decree resolve_turn publish_standings": REFEREE,
    "add_webhook list_webhooks delete_webhook attach_key detach_key": AT_THE_TABLE - GRANTS,
}
ALLOWED = {name: kinds for names, kinds in WHO_MAY.items() for name in names.split()}


@pytest.fixture(scope="module")
def callers(tmp_path_factory):
    """Each kind's campaign and token."""
    with ThreadServer(tmp_path_factory.mktemp("permissions") / "db") as server:
        party, refereed = Party(server, "jump"), Party(server, "jump", refereed=True)
        found = {
            "none": None,
            "nonsense": "sl_nonsense",
            "operator": "the operator's",
            "invite": party.invite,
            "another campaign's": refereed.tokens[1],
            "unattached key": new_key(server),
        }
        found["detached key"] = party.attach(1)
        ok(party.send("DELETE", "key", "key"))
        found["revoked key"] = party.attach(1)
        ok(server.http.delete("/v1/me", headers=party.headers("key")))
        revoked = party.grant(1, "act")
        ok(party.send("DELETE", 1, f"grants/{revoked['id']}"))
        found["revoked grant"] = revoked["token"]
        for scope in ("read", "act"):
            found[f"{scope} grant"] = party.grant(1, scope)["token"]
        for kind, who in (("seat", 1), ("organiser", "organiser"), ("spectator", "spectator")):
            found |= {kind: party.tokens[who], f"{kind}'s key": party.attach(who)}
        server.context.operator_key = found["operator"]
        yield {kind: (party, token) for kind, token in found.items()} | {
            "referee": (refereed, refereed.tokens["organiser"]),
            "referee's key": (refereed, refereed.attach("organiser")),
        }


def refusal_of(name, kind):
    """The status, the code, and the scope that is needed."""
    allowed = ALLOWED[name]
    if allowed == {"operator"}:
        return 401, "operator_key_needed", None
    if kind not in AT_THE_TABLE or allowed == KEYS:
        return 401, "no_token" if kind == "none" else "bad_token", None
    if kind in GRANTS and "seat" in allowed:
        return 403, "wrong_scope", "act" if "act grant" in allowed else "full"
    return 403, "wrong_role", None


def test_the_table_has_every_route_and_every_kind(callers):
    assert ALLOWED.keys() == {op.name for op in OPERATIONS}
    assert callers.keys() == EVERYONE


@pytest.mark.parametrize("op", OPERATIONS, ids=lambda op: op.name)
def test_a_route_admits_exactly_those_whom_it_is_for(callers, op):
    found, expected = {}, {}
    for kind, (party, token) in callers.items():
        slots = dict.fromkeys(("seat", "proposal", "grant", "webhook", "message"), 1)
        path = op.path.format(id=party.id, ruleset="jump", **slots)
        # Whoever is admitted is stopped by this parameter, so that nothing changes.
        problem = party.server.http.request(
            op.method, path, params={"unknown": 1}, headers=token and bearer(token)
        ).json()
        found[kind] = problem["status"], problem["code"], problem.get("scope")
        is_admitted = kind in ALLOWED[op.name]
        expected[kind] = (400, "unknown_field", None) if is_admitted else refusal_of(op.name, kind)
    assert found == expected


@pytest.mark.parametrize("kind", sorted(EVERYONE))
def test_the_stream_admits_the_same_readers_and_movers(callers, kind):
    party, token = callers[kind]
    with party.socket() as socket:
        socket.send({"type": "hello", "token": token})
        if kind not in ALLOWED["get_view"]:
            with pytest.raises(ConnectionClosed, match="4401"):
                socket.receive()
            return
        socket.send({"type": "act", "key": "k", "action": {"type": "pass"}, "expected_seq": 999})
        problem = socket.until("refused")["problem"]
    expected = (409, "no_such_record", None) if kind in ALLOWED["act"] else refusal_of("act", kind)
    assert (problem["status"], problem["code"], problem.get("scope")) == expected

"""A referee running the table, withdrawn messages and private notes."""

import pytest

from projections.registry import GAMES
from tests.support.audit import operator_export, require_strictly_sound, uphold
from tests.support.battles import at_war
from tests.support.party import Party, events, ok, problem

REFEREE = "organiser"


@pytest.fixture
def party(server):
    return Party(server, "jump", seats=3, refereed=True).play(3)


def told(party, who):
    return party.get(who, "story", limit=1000).text


def test_decrees_rewind_amend_and_close_with_a_reason_and_no_vote(party, tmp_path):
    start = party.head
    dispute = ok(
        party.play(3).post(2, "proposals", {"type": "rewind", "to": start + 1, "reason": "Hm."})
    )
    for motion in (
        {"type": "rewind", "to": start},
        {"type": "amend", "settings": {"round_limit": 9}, "turn_seconds": 60},
        {"type": "close"},
    ):
        problem(party.post(REFEREE, "decrees", motion | {"reason": " "}), 409, "reason_needed")
        problem(party.post(1, "decrees", motion | {"reason": "Me."}), 403, "wrong_role")
        record = ok(party.post(REFEREE, "decrees", motion | {"reason": f"To {motion['type']}."}))
        assert (record["actor"], record["events"][0]["type"]) == (REFEREE, "decreed")
        assert f"“To {motion['type']}.”" in told(party, "spectator")
    view = party.view()
    assert (view["status"], view["turn"]["round"], view["turn_seconds"]) == ("closed", 1, 60)
    assert party.read(1, f"proposals/{dispute['id']}")["status"] == "lapsed"
    require_strictly_sound(party, tmp_path)


@pytest.mark.parametrize("route", ["decrees", "resolution", "standings"])
def test_an_organiser_who_is_no_referee_has_none_of_these_powers(server, route):
    party = Party(server, "jump")
    problem(party.post("organiser", route, {}), 403, "wrong_role")
    problem(party.act("organiser", "pass", for_seat=1), 403, "wrong_role")


@pytest.mark.parametrize("ruleset", GAMES)
def test_resolving_passes_for_all_who_are_late_in_one_record(server, ruleset, tmp_path):
    party = Party(server, ruleset, refereed=True)
    for _ in range(4):
        before = party.view(REFEREE)
        record = ok(party.post(REFEREE, "resolution", {"reason": "It is Sunday."}))
        assert (record["seq"], record["events"][0]["type"]) == (before["seq"] + 1, "turn_resolved")
        assert party.view(REFEREE)["game"] != before["game"]
    assert party.view()["turn"]["round"] >= 1
    require_strictly_sound(party, tmp_path)


def test_resolving_keeps_the_orders_that_are_in(party):
    ok(party.act(1, party.read(1, "hint")["action"]))
    record = ok(party.post(REFEREE, "resolution"))
    assert [each["seat"] for each in events(record, "jump.orders_sealed")] == [2, 3]
    assert party.view()["turn"]["round"] == 2


def test_the_referee_enters_a_seats_orders_and_the_record_says_so(party, tmp_path):
    orders = party.read(2, "hint")["action"]
    assert ok(party.post(REFEREE, "actions/check", {"action": orders, "for_seat": 2}))["ok"]
    problem(party.act(1, orders, for_seat=2), 403, "wrong_role", "Only the referee")
    problem(party.act(REFEREE, orders, for_seat=9), 409, "no_such_seat")
    for seat, action in ((2, orders), (3, "pass")):
        record = ok(party.act(REFEREE, action, key="same", for_seat=seat))
        assert (record["actor"], record["via"]) == (seat, "referee")
    assert party.view()["awaiting"] == [1]
    assert party.log(2)[-2]["via"] == "referee"
    assert "The referee enters Player 2's orders." in told(party, 2)
    require_strictly_sound(party, tmp_path)


def test_in_a_seats_role_the_referee_sees_and_acts_and_no_more(party):
    def ask(method, route, body=None):
        headers = party.headers(REFEREE) | {"Starledger-Role": "2"}
        return party.server.http.request(
            method, f"{party.path}/{route}", headers=headers, json=body
        )

    assert ok(ask("GET", "options")) == party.read(2, "options")
    assert ok(ask("GET", "role"))["scope"] == "act"
    for method, route in (
        ("GET", "notes"),
        ("GET", "plan"),
        ("POST", "messages"),
        ("POST", "token"),
    ):
        problem(ask(method, route), 403, "wrong_scope")
    problem(ask("POST", "take-back"), 403, "wrong_role")
    with party.socket(REFEREE, role=2) as socket:
        assert socket.until("welcome")["view"] == party.view(2)
        socket.send({"type": "act", "key": "k", "action": {"type": "pass"}})
        assert socket.until("record")["record"]["via"] == "referee"


def test_published_standings_give_everyone_only_the_chosen_figures(party, tmp_path):
    seats = party.read(REFEREE, "standings")["seats"]
    chosen, hidden = (each["name"] for each in seats[0]["measures"][:2])
    problem(
        party.post(REFEREE, "standings", {"measures": ["Luck"]}), 409, "unknown_measure", chosen
    )
    body = {"measures": [chosen], "text": "After turn 1."}
    record = ok(party.post(REFEREE, "standings", body, key="k"))
    assert ok(party.play(3).post(REFEREE, "standings", body, key="k")) == record
    report = party.get("spectator", "report").text
    assert f"Player 3: {chosen} {seats[2]['measures'][0]['value']}" in report
    assert hidden not in told(party, "spectator")
    require_strictly_sound(party, tmp_path)


def test_those_who_wait_for_the_referee_are_told_and_nobody_else_is(server):
    party = at_war(server, "reported", "referee")
    (battle,) = party.play(3).view(1)["game"]["battles"]
    results = [{"seat": None, "lost": [each["id"] for each in battle["sides"][0]["ships"]]}]
    ok(party.act(1, {"type": "jump.report_battle", "battle": battle["id"], "results": results}))
    assert [party.view(who)["awaits_referee"] for who in (REFEREE, 1, 3)] == [True, True, False]


@pytest.mark.parametrize("by", [1, REFEREE])
def test_a_withdrawn_message_leaves_the_story_and_reports_but_not_the_log(party, by, tmp_path):
    said = ok(party.post(1, "messages", {"text": "My phone number is 555.", "to": [2]}))["seq"]
    assert party.read(2, "story", after=said - 1)["passages"][0]["writer"] == 1
    route = f"messages/{said}/withdrawal"
    theirs = problem(party.post(3, route), 409, "no_such_message")["detail"]
    secret = problem(party.post(3, f"messages/{said - 1}/withdrawal"), 409, "no_such_message")[
        "detail"
    ]
    assert theirs.replace(str(said), str(said - 1)) == secret
    ok(party.post(by, route))
    problem(party.post(by, route), 409, "no_such_message", "already")
    assert "withdraws" in told(party, 2)
    assert "withdraw" not in told(party, 3)
    assert party.log(3)[-1].keys() == {"seq", "at", "digest", "hash", "events"}
    uphold(party, {"type": "close"})
    for route, query in (("story", {"unsealed": True}), ("report", {"at": said}), ("catch-up", {})):
        assert "phone" not in party.get(2, route, **query).text
    assert "phone" in party.get(2, "log").text
    require_strictly_sound(party, tmp_path)


@pytest.mark.both_stores
def test_notes_are_the_roles_own_and_closing_never_opens_them(party):
    text = "Attack Zoë on turn 9.\n\x00🚀"
    for who in (1, REFEREE):
        assert ok(party.send("PUT", who, "notes", {"text": f"{who}: {text}"}))["revision"] == 1
    party.tokens[1] = ok(party.post(1, "token"))["token"]
    problem(party.send("PUT", 1, "notes", {"text": "Stale.", "revision": 0}), 409, "notes_changed")
    assert party.read(1, "notes") == {"text": f"1: {text}", "revision": 1}
    party.grant(1, "act")
    problem(party.get("act", "notes"), 403, "wrong_scope")
    ok(party.send("PUT", 2, "notes", {"text": text}))
    party.tokens[2] = ok(party.post(2, "seats/2/replacement"))["token"]
    uphold(party, {"type": "close"})
    assert [party.read(who, "notes")["text"] for who in (2, REFEREE)] == ["", f"{REFEREE}: {text}"]
    assert b"Attack" not in party.get(3, "export").content + operator_export(party)

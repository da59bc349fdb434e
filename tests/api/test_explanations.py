"""The routes that explain. What each game says is tested with that game."""

import pytest

from projections.registry import GAMES
from tests.support.audit import rewind, uphold
from tests.support.battles import at_war, join_battle
from tests.support.party import Party, events, ok, problem

BUILD = {"type": "lightyear.build_ship", "planet": 1, "kind": "hauler"}


def check(party, who, action):
    response = party.post(who, "actions/check", {"action": action})
    assert response.status_code == 200, response.text
    return response.json()


def option(party, who, name):
    return next(each for each in party.read(who, "options")["options"] if each["id"] == name)


def texts(page):
    return [each["text"] for told in page["passages"] for each in told["sentences"]]


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_campaigns_rules_are_the_games_with_its_own_numbers(server, ruleset):
    general = ok(server.http.get(f"/v1/rulesets/{ruleset}"))
    assert Party(server, ruleset, start=False).read("spectator", "rules") == general
    party = Party(server, ruleset, settings={"round_limit": 4321})
    *chapters, house_rules = party.read(1, "rules")["chapters"]
    assert "| round limit | 4321 |" in house_rules["markdown"]
    assert any("4321" in each["markdown"].replace(",", "") for each in chapters)


def test_an_amendment_changes_the_rules_and_the_story_says_how(party):
    before = party.head
    uphold(party, {"type": "amend", "settings": {"round_limit": 1}, "turn_seconds": 259200})
    assert "round limit | 1 |" in party.read(1, "rules")["chapters"][-1]["markdown"]
    assert "round limit | none |" in party.read(1, "rules", at=before)["chapters"][-1]["markdown"]
    said = texts(party.read(1, "story", after=before))
    assert said[0] == "Player 1 proposes to set round limit to 1 and the time for a turn to 3 days."
    assert said[-1] == (
        "The house rules are amended. Round limit goes from none to 1. "
        "The time for a turn goes from no limit to 3 days."
    )
    assert party.read(2, "standings")["warning"] == "This is the last round."


def test_an_unknown_game_has_no_rules(server):
    problem(server.http.get("/v1/rulesets/chess"), 404, "unknown_ruleset", "lightyear")


def test_only_those_who_can_act_in_a_game_under_way_have_options(server):
    party = Party(server, seats=3, start=False)
    assert party.read(1, "options")["options"] == []
    assert party.read(1, "standings") == {"seats": []}
    assert check(party, 1, BUILD)["problems"][0]["code"] == "not_started"
    ok(party.post("organiser", "start"))
    ok(party.play(3).act(3, "resign"))
    for who in (3, "organiser", "spectator"):
        assert party.read(who, "options")["options"] == []
    assert [each["out"] for each in party.read(1, "standings")["seats"]] == [False, False, True]
    problem(party.post("spectator", "actions/check", {"action": BUILD}), 403, "wrong_role")
    ok(party.post("organiser", "pause"))
    assert option(party, 1, "pass")["why_not"] == "The organiser has paused the campaign."


def test_a_waiting_seat_hears_whose_turn_it_is_and_what_else_is_in_the_way(party):
    mover = party.to_move
    waiting, action = 3 - mover, BUILD | {"planet": 3 - mover}
    first, second, *_ = check(party, waiting, action)["problems"]
    assert first["detail"] == f"It is Player {mover}'s turn, not yours."
    assert second["code"] == "shipyard_occupied"
    assert problem(party.act(waiting, action), 409, "not_your_turn")["detail"] == first["detail"]
    (listed,) = (o for o in party.read(waiting, "options")["options"] if o.get("action") == action)
    assert (listed["why_not"], listed["why_not_later"]) == (first["detail"], second["detail"])
    assert listed["cost"] == {"ore": 10, "crystal": 1}


@pytest.mark.parametrize("dice", ["committed", "declared"])
@pytest.mark.parametrize("ruleset", GAMES)
def test_a_check_appends_nothing_and_asks_for_no_dice(server, ruleset, dice):
    party = Party(server, ruleset, dice=dice)
    for seat in (1, 2):
        ok(party.act(party.to_move, "pass"))
        head = party.head
        for each in party.read(seat, "options")["options"]:
            checked = check(party, seat, each.get("action") or each["example"])
            assert (checked["ok"], checked["seq"]) == (each["available"], head)
        assert party.head == head


def test_another_games_action_and_a_bad_name_are_answers(server):
    party = Party(server, "builder")
    assert [each["code"] for each in check(party, 1, BUILD)["problems"]] == ["wrong_game"]
    found = party.read(1, "hint")["action"]
    found["sheet"]["name"] = "A\u202eb"
    assert [each["code"] for each in check(party, 1, found)["problems"]] == ["bad_name"]


@pytest.mark.parametrize("route", ["actions", "actions/check"])
def test_a_body_with_several_faults_has_a_pointer_to_each(party, route):
    action = {"type": "lightyear.move", "to": {"q": "4"}, "a/b": 1}
    refused = problem(party.post(1, route, {"action": action}), 400, "invalid_request")
    assert [(each["pointer"], each["code"]) for each in refused["errors"]] == [
        ("/action/to/q", "invalid_request"),
        ("/action/to/r", "invalid_request"),
        ("/action/a~1b", "unknown_field"),
        ("/action/ship", "invalid_request"),
    ]
    assert refused["detail"] == "`action.to.q` must be a whole number, not text."


def test_so_has_any_other_body_up_to_a_limit(party):
    refused = party.post(1, "messages", {"text": "", "to": [1, *[0] * 30]}).json()
    assert [each["pointer"] for each in refused["errors"]] == [
        "/text",
        *(f"/to/{n}" for n in range(1, 20)),
    ]


def test_a_rules_refusal_points_at_its_field(party):
    action = {"type": "lightyear.mine", "ship": "H9"}
    refused = problem(party.act(party.to_move, action), 409, "unknown_ship")
    assert [each["pointer"] for each in refused["errors"]] == ["/action/ship"]


def test_resigning_a_linked_battle_is_called_a_retreat(server):
    battle = join_battle(at_war(server, "power"))
    assert option(battle, 1, "resign")["label"] == "Retreat from the battle"


def test_a_catch_up_has_what_matters_since_the_seats_last_action(server):
    party = Party(server, "jump", seats=3).play(3)
    sealed = ok(party.act(1, "pass"))["seq"]
    assert party.read(1, "catch-up") == {"since": sealed, "passages": [], "unread": 0, "next": None}
    ok(party.post(2, "messages", {"text": "For all."}))
    ok(party.post(2, "messages", {"text": "For three.", "to": [3]}))
    ok(party.post(1, "messages", {"text": "My own."}))
    ok(party.act(2, "pass"))
    ok(party.act(3, "pass"))
    caught = party.read(1, "catch-up")
    assert (caught["since"], caught["unread"]) == (sealed, 1)
    assert texts(caught)[:2] == [
        "Message from Player 2: “For all.”",
        "Message from Player 1: “My own.”",
    ]
    assert "Turn 2" in texts(caught)
    assert not [each for each in texts(caught) if "is ready" in each or "three" in each]
    first = party.read(1, "catch-up", limit=1)
    rest = party.read(1, "catch-up", after=first["next"])
    assert first["passages"] + rest["passages"] == caught["passages"]

    rewind(party, sealed)
    assert "Turn 2" not in texts(party.read(1, "catch-up"))
    assert texts(party.read(1, "catch-up"))[-1].startswith("The game goes back to turn 1")
    ok(party.act(1, "pass"))
    assert party.read(1, "catch-up")["unread"] == 0
    problem(party.get("spectator", "catch-up"), 403, "wrong_role")


@pytest.mark.parametrize(("limit", "scanned"), [(1000, 10_000), (3, 10_000), (1000, 4)])
def test_the_turns_are_those_on_the_present_line(party, monkeypatch, limit, scanned):
    monkeypatch.setattr("api.limits.SCANNED_RECORDS", scanned)
    rewind(party.play(20), 12)
    undone = range(13, party.head + 1)
    logged = [
        {
            "turn": e["turn"],
            "round": e["round"],
            "seat": e.get("seat"),
            "seq": r["seq"],
            "at": r["at"],
        }
        for r in party.play(6).log("spectator")
        for e in events(r, "turn_started")
        if r["seq"] not in undone
    ]
    turns, after = [], 0
    while after is not None:
        page = party.read("spectator", "turns", after=after, limit=limit)
        assert len(page["turns"]) <= limit
        turns, after = turns + page["turns"], page["next"]
    assert turns == logged
    assert len(turns) == 8


def test_a_preview_sums_up_any_length_of_play_with_amendments_and_restored_records(party):
    start = party.head
    uphold(party.play(60), {"type": "amend", "settings": {"round_limit": 500}})
    end, last_round = party.head, party.view()["turn"]["round"]
    back = party.read(1, "rewind-preview", to=start, limit=1)["summary"]
    assert back[0].startswith(
        f"The game goes from round {last_round} to round 1, waiting for Player"
    )
    assert back[1:3] == [
        "This undoes 62 steps of the log. Messages and votes stay.",
        "Round limit goes from 500 to none.",
    ]
    assert back[3].startswith("Player 1: ")
    rewind(party, start)
    again = party.read(1, "rewind-preview", to=end)
    assert "This brings back 62 steps of the log that had been undone." in again["summary"]
    assert "Round limit goes from none to 500." in again["summary"]
    log = party.log(1)
    assert again["restored_records"] == [*log[start : start + 60], log[end - 1]]

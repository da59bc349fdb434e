"""Plans: queued actions and standing orders, which the server sends for a seat."""

import pytest

from tests.support.audit import operator_export, require_strictly_sound
from tests.support.battles import at_war, join_battle
from tests.support.party import Party, ok, problem
from tests.support.plans import go_away, place, planned, set_plan, settled
from tests.support.servers import ThreadServer, eventually

PASS, STOP = {"type": "pass"}, {"type": "stop"}
EXPLORE = {"type": "lightyear.explore", "ship": "S1"}


@pytest.mark.both_stores
def test_queued_actions_wait_for_the_seats_turns_across_restarts(own_server, tmp_path):
    party = Party(own_server, "jump").play(2)
    ok(party.act(1, "pass"))
    orders = party.read(2, "hint")["action"] | {"fleets": [], "retreat": "always"}
    assert set_plan(party, 1, orders, PASS)["status"] == "running"
    assert planned(party, 1) == []
    for _ in range(3):
        own_server.restart()
        ok(party.act(2, "pass"))
        settled(party, 1)
    assert [each["type"] for each in planned(party, 1)] == ["jump.orders", "pass"]
    assert (party.read(1, "plan")["status"], party.view()["awaiting"]) == ("done", [1, 2])
    require_strictly_sound(party, tmp_path)


def test_each_step_is_sent_once_by_several_workers(postgres, tmp_path):
    database = postgres.database()
    with ThreadServer(database) as one, ThreadServer(database) as two, ThreadServer(database):
        party = Party(one, "jump", seats=3).play(3)
        elsewhere = Party.resumed(two, party.id, party.tokens)
        ok(go_away(elsewhere, 3, days=1))
        steps = [{"type": "jump.orders", "retreat": each} for each in ("always", "never") * 6]
        set_plan(party, 1, *steps)
        set_plan(elsewhere, 2, *steps)
        eventually(lambda: party.view()["turn"]["round"] == 13)
        settled(party, 1)
        for seat in (1, 2):
            assert [each["retreat"] for each in planned(party, seat)] == ["always", "never"] * 6
        assert sum(each.get("via") == "stand_in" for each in party.log(3)) == 13
        require_strictly_sound(party, tmp_path)


def test_a_plan_is_private(server):
    party = Party(server, "jump", refereed=True).play(2)
    ok(party.act(1, "pass"))
    routes = ("view", "log", "story", "export")
    before = {who: [party.get(who, each).text for each in routes] for who in (2, "organiser")}
    set_plan(party, 1, {"type": "jump.name_system", "system": 7, "name": "Ambush"})
    settled(party, 1)
    assert before == {who: [party.get(who, each).text for each in routes] for who in before}
    assert party.read(2, "plan")["status"] == "none"
    assert b"Ambush" not in operator_export(party)
    party.tokens[1] = ok(party.post("organiser", "seats/1/replacement"))["token"]
    assert party.read(1, "plan")["status"] == "none"


@pytest.mark.parametrize(
    ("body", "status", "code", "saying"),
    [
        ({"steps": [PASS, {"type": "lightyear.goto"}]}, 400, "unknown_type", "lightyear.goto"),
        (
            {"steps": [PASS, {"type": "lightyear.go_to", "ship": "S1"}]},
            400,
            "invalid_request",
            "steps[1]",
        ),
        ({"steps": [EXPLORE | {"fast": True}]}, 400, "unknown_field", "fast"),
        ({"steps": ["explore"]}, 400, "invalid_request", "steps[0]"),
        ({"steps": [{"type": "jump.go_to", "ships": [1], "to": 3}]}, 409, "wrong_game", "Step 1"),
        ({"steps": [PASS, {"type": "resign"}]}, 409, "bad_plan", "Step 2 resigns"),
        ({"steps": [PASS], "until_round": 1}, 409, "bad_plan", "until_round"),
        ({"steps": [PASS] * 51}, 400, "too_long", "steps"),
    ],
)
def test_a_plan_that_cannot_be_read_is_refused_by_name_and_the_old_one_stays(
    party, body, status, code, saying
):
    seat = 3 - party.to_move
    set_plan(party, seat, EXPLORE)
    problem(party.send("PUT", seat, "plan", body), status, code, saying)
    assert party.read(seat, "plan")["steps"] == [EXPLORE]
    assert (
        ok(party.send("DELETE", seat, "plan"))["status"]
        == party.read(seat, "plan")["status"]
        == "none"
    )


def test_a_refusal_stops_it_and_it_never_goes_on_to_pass(party):
    seat, mine = party.to_move, {"type": "lightyear.mine", "ship": "S1"}
    set_plan(party, seat, mine, PASS, EXPLORE)
    plan = settled(party, seat)
    assert (plan["status"], len(plan["steps"])) == ("stopped", 3)
    assert "not in an asteroid field" in plan["reason"]
    assert (planned(party, seat), party.to_move) == ([], seat)


def dispute(party, seat):
    ok(party.post(seat, "proposals", {"type": "rewind", "to": party.head - 1, "reason": "Hm."}))


def decree(party, seat):
    ok(
        party.post(
            "organiser", "decrees", {"type": "rewind", "to": party.head - 1, "reason": "Hm."}
        )
    )


def approach(party, seat):
    place(party, 3 - seat, "LF1", near=seat)


def damage(party, seat):
    place(party, seat, "S1", hull=2)


def sink(party, seat):
    correction = {"type": "remove_ship", "seat": seat, "ship": "S1"}
    ok(
        party.act(
            "organiser", {"type": "lightyear.correct", "correction": correction, "reason": "x"}
        )
    )


@pytest.mark.parametrize(
    ("event", "reason"),
    [
        (dispute, "A turn was disputed."),
        (decree, "The game was rewound."),
        (approach, "Light Fighter 1 is at"),
        (damage, "Scout 1 has been damaged."),
        (sink, "You have lost Scout 1."),
    ],
)
def test_it_stops_out_of_turn_and_says_why(server, event, reason):
    party = Party(server, refereed=True).play(2)
    seat = 3 - party.to_move
    set_plan(party, seat, EXPLORE)
    event(party, seat)
    plan = settled(party, seat)
    assert (plan["status"], plan["steps"]) == ("stopped", [EXPLORE])
    assert reason in plan["reason"]


def test_a_ship_that_the_seat_cannot_see_changes_nothing_in_its_plan(server):
    plans = []
    for is_there in (True, False):
        party = Party(server, refereed=True, settings={"fog": "sensors", "sensor_range": 1}).play(2)
        seat = 3 - party.to_move
        place(party, seat, "S1", cell=(4, 5), clear=[(5, 5), (6, 5), (7, 5)])
        place(party, 3 - seat, "H1", cell=(7, 5) if is_there else (0, 0))
        set_plan(party, seat, {"type": "lightyear.go_to", "ship": "S1", "to": {"q": 7, "r": 5}})
        plans.append(settled(party, seat))
    assert plans[0] == plans[1]
    assert plans[0]["lines"][0]["path"][-1] == "cell:7,5"


def test_only_the_seats_own_take_back_stops_it(server):
    party = Party(server, "jump", seats=3, take_back=True).play(3)
    ok(party.act(1, "pass"))
    set_plan(party, 1, PASS)
    ok(party.post(1, "take-back"))
    assert settled(party, 1)["reason"] == "You took an action back."
    set_plan(party, 1, PASS, PASS)
    settled(party, 1)
    ok(party.act(2, "pass"))
    ok(party.post(2, "take-back"))
    assert settled(party, 1)["status"] == "running"


def test_a_stop_and_a_round_each_hand_the_turn_back(server):
    party = Party(server, "jump", seats=1, bots=1)
    set_plan(party, 1, PASS, PASS, STOP, *[PASS] * 9)
    plan = settled(party, 1)
    assert (plan["reason"], party.view()["turn"]["round"]) == ("It has come to your stop.", 2)
    set_plan(party, 1, *plan["steps"], until_round=4)
    assert (settled(party, 1)["reason"], party.view()["turn"]["round"]) == (
        "Turn 4 has come, as you asked.",
        4,
    )


def test_a_plan_goes_before_a_stand_in(server):
    party = Party(server, "jump").play(2)
    ok(party.act(1, "pass"))
    set_plan(party, 1, {"type": "jump.orders", "retreat": "always"})
    ok(party.send("PUT", 1, "away", {"until": "2030-01-09T00:00:00Z", "stand_in": "pass"}))
    for _ in range(2):
        ok(party.act(2, "pass"))
        settled(party, 1)
    assert [each["via"] for each in party.log(1) if "via" in each] == ["plan", "stand_in"]


def test_a_linked_battle_takes_none_and_stops_the_parents(server):
    party = at_war(server, "power")
    set_plan(party, 1, PASS, PASS)
    settled(party, 1)
    battle = join_battle(party)
    assert "You are in a battle." in settled(party, 1)["reason"]
    problem(battle.send("PUT", 1, "plan", {"steps": [PASS]}), 409, "for_the_parent")

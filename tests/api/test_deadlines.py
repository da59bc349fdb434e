import json
from datetime import datetime, timedelta

import pytest

from projections.registry import GAMES
from tests.support.audit import cli, uphold
from tests.support.battles import at_war, join_battle
from tests.support.party import Party, events, ok, problem
from tests.support.servers import eventually

pytestmark = pytest.mark.both_stores

HOUR = 3600


def left(party, seat):
    """Minutes on a seat's clock."""
    ends = {each["seat"]: each["ends"] for each in party.view(seat)["deadlines"]}.get(seat)
    return ends and (datetime.fromisoformat(ends) - party.server.clock()) / timedelta(minutes=1)


def timeouts(party, who=1):
    return [event["seat"] for record in party.log(who) for event in events(record, "timed_out")]


def wait(party, **time):
    party.server.clock.advance(**time)
    party.server.wait_for_jobs()


@pytest.mark.parametrize("ruleset", GAMES)
def test_the_clock_passes_in_set_up_and_in_play_and_the_log_verifies(own_server, tmp_path, ruleset):
    party = Party(own_server, ruleset, turn_seconds=1, dice="declared")
    ok(party.act(1, "pass"))
    wait(party, seconds=0.9)
    assert timeouts(party) == []
    wait(party, seconds=0.1)
    assert (timeouts(party), party.view()["turn"]["round"]) == ([2], 1)
    assert party.log(1)[-1]["actor"] == "clock"
    wait(party, seconds=1)
    assert len(timeouts(party)) > 1
    (tmp_path / "export").write_bytes(
        cli("export", party.id, "--database", own_server.path).stdout_bytes
    )
    assert cli("verify", tmp_path / "export", "--strict").exit_code == 0


def test_a_restart_across_a_deadline_costs_nobody_a_turn(own_server):
    party = Party(own_server, "jump", turn_seconds=HOUR)
    wait(party, minutes=20)
    for _ in range(2):
        own_server.stop()
        own_server.clock.advance(days=3)
        own_server.start()
        eventually(lambda: left(party, 1) == left(party, 2) == 40)
    wait(party, minutes=39)
    assert timeouts(party) == []
    wait(party, minutes=1)
    assert timeouts(party) == [1, 2]


def test_a_pause_and_a_dispute_stop_the_clock_and_the_organiser_can_extend_it(own_server):
    party = Party(own_server, "jump", turn_seconds=HOUR).play(3)
    wait(party, minutes=10)
    ok(party.post("organiser", "pause"))
    wait(party, days=1)
    assert left(party, 2) is None
    ok(party.post("organiser", "resume"))
    dispute = ok(party.post(1, "proposals", {"type": "rewind", "to": 5, "reason": "Oops."}))
    wait(party, hours=5)
    ok(party.post(2, f"proposals/{dispute['id']}/votes", {"agree": False}))
    assert (left(party, 1), left(party, 2), timeouts(party)) == (None, 50, [])
    problem(party.post(2, "extend", {"seconds": 600}), 403, "wrong_role")
    ok(party.post("organiser", "extend", {"seconds": 600}))
    assert left(party, 2) == 60
    wait(party, minutes=30)
    uphold(party, {"type": "rewind", "to": 6, "reason": "Oops."}, by=2)
    assert left(party, 1) == left(party, 2) == 60


def test_there_is_nothing_to_extend_without_deadlines(party):
    problem(party.post("organiser", "extend", {"seconds": 1}), 409, "no_deadline")


def test_a_seat_that_is_out_of_time_is_not_waited_for_again_in_that_turn(own_server):
    party = Party(own_server, "vector", seats=1, bots=1, turn_seconds=HOUR)
    ok(party.act(1, "pass"))
    own_server.wait_for_jobs()
    wait(party, hours=1)
    assert (party.view()["turn"]["round"], left(party, 1)) == (2, 60)


@pytest.mark.parametrize("bots", [0, 1])
def test_a_table_whose_people_have_all_gone_quiet_comes_to_rest(own_server, bots):
    party = Party(
        own_server, seats=2 - bots, bots=bots, turn_seconds=1, settings={"draw_rounds": 100}
    )
    own_server.wait_for_jobs()
    for _ in range(8):
        wait(party, seconds=1)
    head = party.head
    wait(party, days=365)
    view = party.view()
    assert (view["seq"], view["resting"], view["status"]) == (head, True, "playing")
    assert own_server.store.due_campaigns(float("inf")) == []
    assert len(timeouts(party)) == 3 * (2 - bots)
    ok(party.post(1, "messages", {"text": "I am back."}))
    assert party.view()["deadlines"]


def test_running_out_of_time_in_a_secret_battle_is_a_secret(own_server):
    party = Party(own_server, "builder", refereed=True, turn_seconds=HOUR).play(3)
    ok(
        party.act(
            "organiser", {"type": "builder.send_pirates", "seat": 1, "bp": 1, "surprised": False}
        )
    )
    ok(party.act(2, "pass"))
    assert (party.view(2)["deadlines"], left(party, 1)) == ([], 60)
    wait(party, hours=1)
    assert (timeouts(party, 1)[0], timeouts(party, 2)) == (1, [])
    assert "campaign.expire" not in json.dumps(party.log(2))


def test_a_linked_battle_has_the_clock_and_its_parent_waits(own_server):
    party = at_war(own_server, "power", turn_seconds=HOUR)
    battle = join_battle(party)
    own_server.wait_for_jobs()
    assert (left(party, 1), left(battle, 1)) == (None, 60)
    ok(party.post("organiser", "pause"))
    eventually(lambda: own_server.store.head(battle.id) == 5)
    wait(party, days=1)
    ok(party.post("organiser", "resume"))
    assert left(battle, 1) == 60
    wait(party, hours=1)
    assert (timeouts(battle), timeouts(party)) == ([1, 2], [])


def test_the_time_for_a_turn_can_be_amended(own_server):
    party = Party(own_server, "jump")
    uphold(party, {"type": "amend", "turn_seconds": HOUR})
    assert left(party, 1) == 60
    uphold(party, {"type": "amend", "turn_seconds": None})
    assert left(party, 1) is None


def test_neither_handing_ones_own_seat_on_nor_an_amendment_moves_a_running_deadline(own_server):
    party = Party(own_server, "jump", turn_seconds=HOUR)
    wait(party, minutes=50)
    party.tokens[1] = ok(party.post(1, "seats/1/replacement"))["token"]
    uphold(party, {"type": "amend", "turn_seconds": 1})
    assert left(party, 1) == left(party, 2) == 10


def test_a_battle_has_the_amended_clock_and_is_extended_with_its_parent(own_server):
    party = at_war(own_server, "power")
    uphold(party, {"type": "amend", "turn_seconds": HOUR})
    battle = join_battle(party)
    for _ in range(2):
        ok(party.post("organiser", "extend", {"seconds": 600}, key="k"))
    assert left(battle, 1) == 70


def test_a_table_of_bots_with_no_round_limit_comes_to_rest(own_server, monkeypatch):
    monkeypatch.setattr("domain.campaign.deadlines.clocks.UNATTENDED_RECORDS", 20)
    party = Party(own_server, "builder", seats=0, bots=2, settings={"round_limit": None})
    own_server.wait_for_jobs()
    assert (party.head, party.view()["resting"]) == (24, True)


def test_a_referee_who_is_waited_for_has_a_deadline(own_server, tmp_path):
    party = Party(own_server, "builder", refereed=True, turn_seconds=HOUR).play(2)
    assert party.view()["referee_deadline"] is None
    attempt = {"type": "attempt", "words": "Parley."}
    ok(party.act(1, {"type": "builder.orders", "tasks": [attempt]}))
    ok(party.act(2, "pass"))
    ends = datetime.fromisoformat(party.view(1)["referee_deadline"])
    assert (ends - own_server.clock(), party.view()["deadlines"]) == (timedelta(hours=1), [])
    wait(party, hours=1)
    assert (party.view()["turn"]["round"], party.view()["referee_deadline"]) == (2, None)
    export = cli("export", party.id, "--database", own_server.path).stdout_bytes
    (tmp_path / "export").write_bytes(export)
    assert cli("verify", tmp_path / "export", "--strict").exit_code == 0


@pytest.mark.parametrize("clock", ["turn_seconds", "battle_seconds"])
def test_an_absent_referee_does_not_hold_up_a_battle_with_neutrals(own_server, clock):
    party = at_war(own_server, "reported", "referee", **{clock: HOUR})
    for seat in (1, 2, 3):
        ok(party.act(seat, "pass"))
    (battle,) = party.view(1)["game"]["battles"]
    lost = [ship["id"] for ship in battle["sides"][0]["ships"]]
    results = [{"seat": None, "lost": lost}]
    ok(party.act(1, {"type": "jump.report_battle", "battle": battle["id"], "results": results}))
    assert (party.view(1)["awaiting"], bool(party.view(1)["referee_deadline"])) == ([], True)
    wait(party, hours=1)
    assert party.view("organiser")["awaiting"] == [2, 3]

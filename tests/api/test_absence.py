"""Being away, missing deadlines, and votes that the absent and the resigned do not block."""

import pytest

from domain.campaign import versions
from tests.support.audit import require_strictly_sound, uphold
from tests.support.battles import at_war, back_home, fight, join_battle
from tests.support.party import Party, events, ok, problem
from tests.support.plans import go_away
from tests.support.servers import eventually


def wait(party, **time):
    party.server.clock.advance(**time)
    party.server.wait_for_jobs()


def status(party, proposal):
    return party.read("spectator", f"proposals/{proposal['id']}")["status"]


@pytest.mark.both_stores
@pytest.mark.parametrize("stand_in", ["bot", "pass"])
def test_a_stand_in_plays_across_a_restart_until_the_player_is_due_back(
    own_server, stand_in, tmp_path
):
    party = Party(own_server, "jump", turn_seconds=30 * 86400).play(2)
    ok(go_away(party, 2, stand_in))
    assert party.view()["away"] == [
        {"seat": 2, "until": "2030-01-15T00:00:00Z", "stand_in": stand_in}
    ]
    for _ in range(3):
        eventually(lambda: party.view()["awaiting"] == [1])
        ok(party.act(1, "pass"))
        own_server.restart()
    own_server.wait_for_jobs()
    sent = [each for each in party.log(2) if each.get("via") == "stand_in"]
    assert [each["action"]["type"] for each in sent] == [
        "pass" if stand_in == "pass" else "jump.orders"
    ] * 4
    assert party.read(2, "catch-up")["since"] < sent[0]["seq"]
    wait(party, days=14)
    ok(party.act(1, "pass"))
    own_server.wait_for_jobs()
    view = party.view()
    assert (view["away"], [each["seat"] for each in view["deadlines"]]) == ([], [1, 2])
    require_strictly_sound(party, tmp_path)


def test_with_nobody_else_there_the_game_waits_and_no_clock_runs(own_server):
    party = Party(own_server, "jump", seats=1, bots=1, turn_seconds=3600)
    ok(go_away(party, 1, "bot"))
    wait(party, days=3)
    view = party.view()
    assert (view["turn"]["round"], view["awaiting"], view["deadlines"]) == (0, [1], [])
    ok(party.send("DELETE", 1, "away"))
    assert party.view()["deadlines"] == [{"seat": 1, "ends": "2030-01-04T01:00:00Z"}]
    problem(party.send("DELETE", 1, "away"), 409, "not_away")


@pytest.mark.parametrize(
    ("until", "status", "code", "saying"),
    [
        ("2029-12-31T00:00:00Z", 409, "bad_date", "`until` is in the past"),
        ("9999-12-31T23:59:59-12:00", 409, "bad_date", "at most 90 days"),
        ("2030-01-05T00:00:00", 400, "invalid_request", "until"),
        ("next week", 400, "invalid_request", "until"),
    ],
)
def test_a_bad_date_is_refused_by_name(party, until, status, code, saying):
    problem(party.send("PUT", 1, "away", {"until": until, "stand_in": "bot"}), status, code, saying)


def test_a_stand_in_fights_the_seats_linked_battle(server, tmp_path):
    party = at_war(server, "power")
    battle = join_battle(party)
    ok(go_away(party, 2, "bot"))
    problem(battle.send("DELETE", 2, "away"), 409, "for_the_parent")
    del battle.tokens[2]
    fight(battle)
    back_home(party)
    assert {each.get("via") for each in battle.log("spectator") if each["actor"] == 2} == {
        "stand_in"
    }
    require_strictly_sound(party, tmp_path)


def test_a_seat_that_keeps_missing_deadlines_is_away_until_it_acts(own_server, tmp_path):
    party = Party(own_server, "jump", turn_seconds=86400).play(2)
    for missed in range(2):
        assert party.view()["away"] == []
        ok(party.act(1, "pass"))
        wait(party, days=1)
        assert party.view()["turn"]["round"] == missed + 2
    assert party.view()["away"] == [{"seat": 2, "until": None, "stand_in": "pass"}]
    ok(party.act(1, "pass"))
    wait(party, minutes=1)
    assert party.view()["turn"]["round"] == 4
    ok(party.post(2, "messages", {"text": "Only to you.", "to": [1]}))
    assert party.view()["away"]
    for seat in (2, 1):
        ok(party.act(seat, "pass"))
    view = party.view()
    assert (view["away"], len({each["ends"] for each in view["deadlines"]})) == ([], 1)
    kinds = {event["type"] for record in party.log(1) for event in record["events"]}
    assert not kinds & {"seat_away", "seat_returned"}
    require_strictly_sound(party, tmp_path)


@pytest.mark.parametrize("ruleset", ["jump", "builder"])
def test_a_successor_can_keep_or_change_the_sealed_orders_before_they_resolve(
    server, ruleset, tmp_path
):
    party = Party(server, ruleset).play(2)
    ok(party.act(1, party.read(1, "hint")["action"]))
    orders = party.view(1)["game"]["books"][0]["orders"]
    party.tokens[1] = ok(party.post(1, "seats/1/replacement", {"name": "Heir"}))["token"]
    ok(party.act(2, "pass"))
    view = party.view(1)
    assert (view["turn"]["round"], view["awaiting"]) == (1, [1])
    assert view["game"]["books"][0]["orders"] == orders
    assert "Keep the sealed orders" in party.get(1, "options").text
    (sealed,) = events(ok(party.act(1, "pass")), f"{ruleset}.orders_sealed")
    assert (sealed["orders"], party.view()["turn"]["round"]) == (orders, 2)
    require_strictly_sound(party, tmp_path)


@pytest.mark.parametrize("ruleset", ["vector", "power"])
def test_a_successor_seals_a_fleet_of_their_own(server, ruleset):
    party = Party(server, ruleset).play(1)
    party.tokens[1] = ok(party.post(1, "seats/1/replacement", {"name": "Heir"}))["token"]
    ok(party.act(2, "pass"))
    assert (party.view()["turn"]["round"], party.view()["awaiting"]) == (0, [1])
    assert party.play(1).view()["turn"]["round"] == 1


@pytest.fixture
def two_resigned(own_server):
    party = Party(own_server, "jump", seats=4).play(4)
    party.before = party.head
    for seat in (3, 4):
        ok(party.act(seat, "resign"))
    return party


def test_seats_that_are_out_block_nothing_and_propose_nothing_else(two_resigned, tmp_path):
    party, amend = two_resigned, {"type": "amend", "turn_seconds": 3600}
    later = party.head
    problem(party.post(3, "proposals", amend), 409, "not_a_voter", "only a rewind")
    for motion in (amend, {"type": "rewind", "to": later, "reason": "No clock after all."}):
        proposal = ok(party.post(1, "proposals", motion))
        assert party.view()["proposals"][0]["voters"] == [1, 2]
        problem(
            party.post(3, f"proposals/{proposal['id']}/votes", {"agree": False}), 409, "not_a_voter"
        )
        assert (
            ok(party.post(2, f"proposals/{proposal['id']}/votes", {"agree": True}))["status"]
            == "upheld"
        )
    require_strictly_sound(party, tmp_path)


@pytest.mark.parametrize("objects", [False, True])
def test_on_a_rewind_that_brings_a_seat_back_its_silence_is_consent(
    two_resigned, objects, tmp_path
):
    party = two_resigned
    proposal = ok(
        party.post(3, "proposals", {"type": "rewind", "to": party.before, "reason": "Oops."})
    )
    votes = f"proposals/{proposal['id']}/votes"
    for seat in (1, 2):
        assert not party.view()["proposals"][0]["has_votes"]
        assert ok(party.post(seat, votes, {"agree": True}))["status"] == "open"
    assert party.view()["proposals"][0]["has_votes"]
    if objects:
        ok(party.post(4, votes, {"agree": False}))
    wait(party, days=3)
    assert status(party, proposal) == ("rejected" if objects else "upheld")
    require_strictly_sound(party, tmp_path)


def test_a_winner_cannot_close_before_the_loser_could_dispute(party):
    ok(party.act(2, "resign"))
    assert ok(party.post(1, "proposals", {"type": "close"}))["status"] == "open"


def test_two_absentees_do_not_block_each_others_replacement(own_server, tmp_path):
    party = Party(own_server, "jump", seats=3)
    proposal = ok(party.post(1, "proposals", {"type": "replace", "seat": 2}))
    wait(party, days=3)
    assert (status(party, proposal), party.view()["vacated"]) == ("upheld", [2])
    require_strictly_sound(party, tmp_path)


def test_a_seat_that_is_away_cannot_be_replaced(own_server):
    party, motion = Party(own_server, "jump", seats=3), {"type": "replace", "seat": 2}
    proposal = ok(party.post(1, "proposals", motion))
    ok(go_away(party, 2))
    wait(party, days=3)
    assert status(party, proposal) == "lapsed"
    problem(party.post(1, "proposals", motion), 409, "seat_away", "Player 2 is away")


@pytest.mark.parametrize(("seats", "verdict"), [(3, "upheld"), (2, "lapsed")])
def test_an_away_seats_silence_blocks_nothing_that_two_others_want(own_server, seats, verdict):
    party = Party(own_server, "jump", seats=seats)
    ok(go_away(party, 2))
    proposal = ok(party.post(1, "proposals", {"type": "amend", "take_back": True}))
    if seats == 3:
        ok(party.post(3, f"proposals/{proposal['id']}/votes", {"agree": True}))
    wait(party, days=3)
    assert status(party, proposal) == verdict


def test_votes_under_the_first_version_of_the_rules_still_pass_the_strict_audit(
    own_server, monkeypatch, tmp_path
):
    with monkeypatch.context() as patch:
        patch.setattr(versions, "CURRENT", versions.SUPERSEDED[0])
        party = Party(own_server, "jump", seats=4, turn_seconds=5 * 86400).play(4)
        ok(party.act(4, "resign"))
        uphold(party, {"type": "amend", "turn_seconds": 4 * 86400}, by=4)
        proposal = ok(party.post(1, "proposals", {"type": "replace", "seat": 2}))
        wait(party, days=3)
        assert status(party, proposal) == "lapsed"
        for _ in range(3):
            ok(party.act(1, "pass"))
            party.tokens[1] = ok(party.post(1, "seats/1/replacement"))["token"]
            assert party.view()["awaiting"] == [2, 3]
            wait(party, days=4)
        assert party.view()["away"] == []
    assert events(ok(party.act(1, "pass")), "rules_upgraded")
    require_strictly_sound(party, tmp_path)

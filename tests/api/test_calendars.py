"""Deadlines on a calendar, on a date, and for battles."""

from datetime import UTC, datetime

import pytest

from domain.campaign.deadlines.schedule import Schedule
from infra.calendar import first_date
from tests.support.audit import (
    cli,
    forged,
    operator_export,
    parsed,
    require_strictly_sound,
    rewind,
    uphold,
)
from tests.support.battles import at_war, join_battle
from tests.support.party import Party, ok, problem

SUNDAYS = {"days": ["sun"], "time": "19:00", "zone": "Europe/London"}


def ends(party, who="spectator"):
    return {each["seat"]: each["ends"] for each in party.view(who)["deadlines"]}


def at(party, moment):
    party.server.clock.now = datetime.fromisoformat(moment).replace(tzinfo=UTC)
    party.server.wait_for_jobs()


@pytest.mark.parametrize(
    ("zone", "time", "earliest", "due"),
    [
        ("Europe/London", "19:00", "2030-03-24T19:00", "2030-03-24T19:00"),
        ("Europe/London", "19:00", "2030-03-24T19:01", "2030-03-31T18:00"),
        ("Europe/London", "19:00", "2030-10-21T00:00", "2030-10-27T19:00"),
        ("Europe/London", "01:30", "2030-03-30T00:00", "2030-03-31T01:30"),
        ("Europe/London", "01:30", "2030-10-26T00:00", "2030-10-27T00:30"),
        ("Europe/London", "01:30", "2030-10-27T01:00", "2030-11-03T01:30"),
        ("Pacific/Auckland", "08:00", "2030-04-01T00:00", "2030-04-06T20:00"),
        ("America/Los_Angeles", "23:30", "2030-03-11T01:00", "2030-03-11T06:30"),
    ],
)
def test_a_date_is_right_across_daylight_saving(zone, time, earliest, due):
    earliest, due = (datetime.fromisoformat(each).replace(tzinfo=UTC) for each in (earliest, due))
    assert first_date(Schedule(("sun",), time, zone), earliest) == due


@pytest.mark.both_stores
def test_turns_fall_due_on_the_calendar_and_never_with_less_than_the_least_time(
    own_server, tmp_path
):
    own_server.clock.now = datetime(2030, 3, 20, tzinfo=UTC)
    party = Party(own_server, "jump", schedule=SUNDAYS | {"least_seconds": 86400}).play(2)
    assert set(ends(party).values()) == {"2030-03-24T19:00:00Z"}
    ok(party.act(1, "pass"))
    own_server.restart()
    at(party, "2030-03-24T19:00")
    assert (party.view()["turn"]["round"], ends(party)[1]) == (2, "2030-03-31T18:00:00Z")
    at(party, "2030-03-31T09:00")
    assert ends(party.play(2))[1] == "2030-04-07T18:00:00Z"
    require_strictly_sound(party, tmp_path)


@pytest.mark.parametrize(
    ("paused", "resumed", "due"),
    [
        ("02T00:00", "03T00:00", "06T19:00"),
        ("06T17:00", "06T17:10", "06T19:10"),
        ("05T00:00", "06T18:00", "07T06:00"),
        ("05T00:00", "08T00:00", "13T19:00"),
    ],
)
def test_a_pause_moves_a_date_only_as_far_as_it_must(own_server, paused, resumed, due):
    party = Party(own_server, "jump", schedule=SUNDAYS)
    for moment, route in ((paused, "pause"), (resumed, "resume")):
        at(party, f"2030-01-{moment}")
        ok(party.post("organiser", route))
    assert ends(party)[1] == f"2030-01-{due}:00Z"


def test_an_amendment_swaps_the_clock_for_a_calendar_and_a_rewind_undoes_that(server, tmp_path):
    party = Party(server, "jump", turn_seconds=3600).play(2)
    before = party.head
    uphold(party, {"type": "amend", "schedule": SUNDAYS})
    assert (party.view()["turn_seconds"], ends(party.play(2))[1]) == (None, "2030-01-06T19:00:00Z")
    assert "from 1 hour to Sundays at 19:00" in party.get(1, "story").text
    after = party.head
    rewind(party, before)
    assert (party.view()["schedule"], ends(party)[1]) == (None, "2030-01-01T01:00:00Z")
    rewind(party, after)
    assert ends(party)[1] == "2030-01-06T19:00:00Z"
    require_strictly_sound(party, tmp_path)


def test_the_audit_asks_no_time_zone_but_refuses_a_date_that_gives_no_time(
    server, tmp_path, monkeypatch
):
    lines = parsed(operator_export(Party(server, "jump", schedule=SUNDAYS)))
    monkeypatch.setattr("infra.calendar.ZoneInfo", None)
    for date, exit_code in (("2030-01-06T18:00:00Z", 0), ("2030-01-01T00:01:00Z", 1)):
        line = lines[-2]
        line["stored"] = line["stored"].rpartition('"next_date":')[0] + f'"next_date":"{date}"}}'
        (tmp_path / "export").write_bytes(forged(lines, server.runtime.signer))
        assert cli("verify", tmp_path / "export", "--strict").exit_code == exit_code


@pytest.mark.parametrize(
    ("terms", "status", "code", "saying"),
    [
        *(
            ({"schedule": SUNDAYS | {"zone": zone}}, 409, "unknown_zone", repr(zone))
            for zone in ("Europe/Lundon", "../etc/passwd", "localtime")
        ),
        ({"schedule": SUNDAYS | {"time": "7pm"}}, 400, "invalid_request", "time"),
        ({"schedule": SUNDAYS | {"days": ["sunday"]}}, 400, "invalid_request", "days"),
        ({"schedule": SUNDAYS, "turn_seconds": 60}, 409, "bad_settings", "only one"),
    ],
)
def test_a_bad_schedule_is_refused_by_name_wherever_it_is_given(
    server, party, terms, status, code, saying
):
    lobby = Party(server, start=False)
    for answer in (
        server.http.post("/v1/campaigns", json={"name": "x", "ruleset": "jump"} | terms),
        lobby.send("PUT", "organiser", "terms", terms),
        party.post(1, "proposals", {"type": "amend"} | terms),
    ):
        problem(answer, status, code, saying)


def test_a_battle_at_a_real_table_has_its_own_clock_which_others_cannot_see(server):
    party = at_war(server, "reported", turn_seconds=86400, battle_seconds=14 * 86400)
    for seat in (3, 2, 1):
        ok(party.act(seat, "pass"))
    assert ends(party, 1) == dict.fromkeys((1, 2), "2030-01-15T00:00:00Z")
    assert ends(party, 3) == {}


def test_a_linked_battle_gives_each_move_the_least_time_and_follows_a_set_date(server):
    party = at_war(server, "power", schedule=SUNDAYS)
    battle = join_battle(party)
    assert ends(battle) == dict.fromkeys((1, 2), "2030-01-01T12:00:00Z")
    ok(party.post("organiser", "deadline", {"ends": "2030-01-09T00:00:00Z", "seat": 2}))
    assert ends(battle) == {1: "2030-01-01T12:00:00Z", 2: "2030-01-09T00:00:00Z"}


@pytest.mark.parametrize("terms", [{}, {"turn_seconds": 86400}])
def test_the_organiser_sets_a_date_for_one_seat_or_all_for_this_turn_only(
    own_server, terms, tmp_path
):
    party = Party(own_server, "jump", seats=3, **terms).play(4)

    def set_to(date, seat=None):
        return party.post("organiser", "deadline", {"ends": date, "seat": seat})

    ok(set_to("2030-01-05T12:00:00+02:00"))
    ok(set_to("2030-01-08T00:00:00Z", 3))
    assert ends(party) == {2: "2030-01-05T10:00:00Z", 3: "2030-01-08T00:00:00Z"}
    problem(set_to("2030-01-08T00:00:00Z", 1), 409, "no_deadline", "not waiting for Player 1")
    problem(set_to("2029-01-08T00:00:00Z"), 409, "bad_date", "`ends` is in the past")
    problem(set_to("2030-01-01T00:01:00Z", 2), 409, "bad_date", "Only a referee")
    at(party, "2030-01-05T10:00")
    assert party.view()["awaiting"] == [3]
    at(party, "2030-01-08T00:00")
    assert ends(party) == (dict.fromkeys((1, 2, 3), "2030-01-09T00:00:00Z") if terms else {})
    require_strictly_sound(party, tmp_path)

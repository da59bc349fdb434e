"""Background work goes on after a failure, and deadlines after a jump of the clock."""

from datetime import datetime, timedelta

import pytest

from infra.clock import PROBATION_SECONDS, SteadyClock
from tests.support.audit import cli
from tests.support.party import Party, events, ok
from tests.support.servers import eventually

YEAR = 365 * 86400


def timeouts(party):
    return [event["seat"] for record in party.log(1) for event in events(record, "timed_out")]


def wait(party, **time):
    party.server.clock.advance(**time)
    party.server.wait_for_jobs()


@pytest.mark.parametrize(
    ("task", "owner", "method"),
    [
        ("scheduler", "store", "due_campaigns"),
        ("webhooks", "outbox", "waiting"),
        ("sync", "store", "operator_changes"),
    ],
)
def test_a_poller_that_fails_is_logged_shown_and_restarted(
    own_server, monkeypatch, caplog, task, owner, method
):
    monkeypatch.setattr("infra.supervision.RESTART_SECONDS", 0.01)
    target, calls = getattr(own_server.runtime, owner), []
    original = getattr(target, method)

    def fails_once(*arguments):
        calls.append(arguments)
        if len(calls) == 1:
            raise ZeroDivisionError
        return original(*arguments)

    monkeypatch.setattr(target, method, fails_once)
    eventually(lambda: len(calls) > 2)
    assert ok(own_server.http.get("/readyz")) == {
        "status": "degraded",
        "redis": "unused",
        "failing": [task],
    }
    assert f"task {task} failed" in caplog.text
    counted = f'starledger_background_failures_total{{task="{task}"}} '
    assert float(own_server.http.get("/metrics").text.split(counted)[1].split()[0]) >= 1
    party = Party(own_server, "jump", turn_seconds=1)
    wait(party, seconds=1)
    assert timeouts(party) == [1, 2]
    monkeypatch.setattr("infra.supervision.REMEMBERED_SECONDS", 0)
    assert ok(own_server.http.get("/readyz"))["status"] == "ok"


def test_a_job_that_fails_is_shown_and_spares_other_campaigns(own_server, monkeypatch):
    with monkeypatch.context() as patch:
        own_server.break_bots(patch)
        Party(own_server, seats=1, bots=1)
        eventually(lambda: own_server.http.get("/readyz").json().get("failing") == ["scheduler"])
    other = Party(own_server, seats=1, bots=1)
    eventually(lambda: other.head > 4)


class Machine:
    def __init__(self):
        self.elapsed, self.error = 0, 0
        self.clock = SteadyClock(lambda: 2e9 + self.elapsed + self.error, lambda: self.elapsed)

    def after(self, seconds, error):
        self.elapsed, self.error = self.elapsed + seconds, error
        return self.clock().timestamp() - 2e9


@pytest.mark.parametrize("jump", [YEAR, -YEAR, 30, -30])
def test_the_clock_ignores_a_brief_jump_and_follows_one_that_lasts(jump):
    machine = Machine()
    assert [machine.after(1, error) for error in (0, jump, jump, 0, 0.5)] == [1, 2, 3, 4, 5.5]
    assert machine.after(1, jump) == 6.5
    assert machine.after(PROBATION_SECONDS, jump) == 6 + PROBATION_SECONDS + jump


def jump_clock(server, **delta):
    server.stop()
    server.clock.advance(**delta)
    server.start()


@pytest.mark.both_stores
def test_deadlines_go_on_in_a_log_that_a_wrong_clock_has_dated_next_year(own_server, tmp_path):
    party = Party(own_server, "jump", turn_seconds=40)
    wait(party, seconds=10)
    jump_clock(own_server, days=365)
    eventually(lambda: events(party.log(1)[-1], "time_given_back"))
    own_server.wait_for_jobs()
    jump_clock(own_server, days=-365)
    eventually(lambda: own_server.store.select("SELECT 1 FROM clock_waits"))
    wait(party, seconds=29)
    ok(party.post(1, "messages", {"text": "Talking buys no time."}))
    own_server.wait_for_jobs()
    assert timeouts(party) == []
    wait(party, seconds=1)
    assert timeouts(party) == [1, 2]
    wait(party, seconds=39)
    assert timeouts(party) == [1, 2]
    wait(party, seconds=1)
    assert timeouts(party) == [1, 2, 1, 2]
    export = cli("export", party.id, "--database", own_server.path).stdout_bytes
    (tmp_path / "export").write_bytes(export)
    assert cli("verify", tmp_path / "export", "--strict").exit_code == 0


def test_in_such_a_log_each_turn_has_its_whole_time(own_server):
    jump_clock(own_server, days=365)
    party = Party(own_server, turn_seconds=60).play(2)
    jump_clock(own_server, days=-365)
    eventually(lambda: own_server.store.select("SELECT 1 FROM clock_waits"))
    wait(party, seconds=50)
    moved = ok(party.act(party.to_move, "pass"))["seq"]
    eventually(
        lambda: own_server.store.select("SELECT 1 FROM clock_waits WHERE moved_at = ?", moved)
    )
    wait(party, seconds=59)
    assert timeouts(party) == []
    wait(party, seconds=1)
    assert len(timeouts(party)) == 1


def test_a_later_campaign_still_gets_its_downtime_back(own_server):
    Party(own_server, "jump", turn_seconds=YEAR)
    jump_clock(own_server, days=300)
    own_server.wait_for_jobs()
    jump_clock(own_server, days=-300)
    later = Party(own_server, "jump", turn_seconds=3600)
    jump_clock(own_server, hours=5)
    eventually(lambda: events(later.log(1)[-1], "time_given_back"))
    ends = datetime.fromisoformat(later.view()["deadlines"][0]["ends"])
    assert ends - own_server.clock() == timedelta(hours=1)

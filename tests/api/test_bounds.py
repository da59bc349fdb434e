"""Pages, queues and memory are bounded, and callers take turns."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace

import pytest
from websockets.exceptions import ConnectionClosed

from api import limits
from api.http.routes import OPERATIONS
from infra.coordination.rate_limiter import RateLimiter
from infra.history.reader import History
from projections.registry import GAMES
from tests.support.audit import uphold
from tests.support.party import Party, events, ok, problem
from tests.support.servers import LOSE_CACHES, ThreadServer, eventually


@pytest.mark.parametrize(
    ("route", "field", "query"),
    [
        ("log", "records", {}),
        ("story", "passages", {}),
        ("ledger/entries", "entries", {}),
        ("rewind-preview", "records", {"to": 6}),
    ],
)
def test_a_page_ends_at_its_bytes_and_the_next_goes_on(
    long_party, monkeypatch, route, field, query
):
    whole = long_party.read(1, route, limit=1000, **query)[field]
    monkeypatch.setattr("api.limits.PAGE_BYTES", 5000)
    found, after, sizes = [], 0, []
    while after is not None:
        response = long_party.get(1, route, limit=1000, after=after, **query)
        page = ok(response)
        found += page[field]
        sizes.append(len(response.content))
        after = page.get("next", found[-1]["seq"] if page[field] else None)
    assert found == whole
    assert (len(sizes) > 2, max(sizes) < 10_000) == (True, True)


def test_a_report_keeps_the_latest_words_that_fit(party, monkeypatch):
    monkeypatch.setattr("api.http.routes.reports.REPORT_CHARACTERS", 2500)
    for letter in "abcde":
        ok(party.post(1, "messages", {"text": letter * 1000}))
    report = party.get(1, "report").text
    assert [letter for letter in "abcde" if letter * 1000 in report] == ["d", "e"]


def test_no_route_projects_a_game_on_the_event_loop(tmp_path):
    game, on_the_loop = GAMES["lightyear"], []

    def watched(name):
        def call(*arguments):
            if threading.current_thread() is server._thread:
                on_the_loop.append(name)
            return getattr(game, name)(*arguments)

        return call

    names = (
        "view",
        "legal_actions",
        "ledger",
        "picture",
        "bot",
        "tell",
        "offers",
        "describe",
        "standings",
    )
    games = GAMES | {"lightyear": replace(game, **{name: watched(name) for name in names})}
    with ThreadServer(tmp_path / "db", games) as server:
        party = Party(server, seats=1, bots=1, dice="proved")
        ok(party.act(1, "pass"))
        server.wait_for_jobs()
        for op in OPERATIONS:
            route = op.path.partition("{id}/")[2]
            if op.method == "GET" and route and "{" not in route:
                assert party.get(1, route, to=4 if "rewind" in route else None).is_success
        ok(party.post(1, "actions/check", {"action": {"type": "pass"}}))
        with party.socket(1, after=0, views=True) as socket:
            socket.until("view")
    assert on_the_loop == []


class Stall:
    """Holds up a method of `History` for some campaigns, until it is left."""

    def __init__(self, monkeypatch, method, *parties):
        self.began, self._release, original = [], threading.Event(), getattr(History, method)

        def stalled(history, *arguments):
            if history.id in {party.id for party in parties}:
                self.began.append(history.id)
                self._release.wait(60)
            yield from original(history, *arguments)

        monkeypatch.setattr(History, method, stalled)
        self.pool = ThreadPoolExecutor(40)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._release.set()
        self.pool.shutdown()


def test_players_never_wait_for_spectators(own_server, monkeypatch):
    parties = [Party(own_server).play(12) for _ in range(3)]
    with Stall(monkeypatch, "records", *parties) as stall:
        crowd = [stall.pool.submit(each.get, "spectator", "log") for each in parties * 5]
        eventually(lambda: stall.began)
        for party in parties:
            assert party.get(1, "map.svg").is_success
        assert not any(each.done() for each in crowd)


def test_a_caller_has_one_thread_and_what_is_over_its_queue_is_refused(own_server, monkeypatch):
    monkeypatch.setattr("infra.runtime.readers.READS_A_CALLER", 5)
    monkeypatch.setattr("infra.runtime.readers.WAIT_SECONDS", 60)
    party = Party(own_server).play(12)
    with Stall(monkeypatch, "records", party) as stall:
        asked = [stall.pool.submit(party.get, 1, "log") for _ in range(8)]
        for refused in eventually(
            lambda: len(done := [a for a in asked if a.done()]) == 3 and done
        ):
            problem(refused.result(), 429, "too_much_at_once")
            assert refused.result().headers["retry-after"]
        assert party.get(2, "map.svg").is_success
        ok(party.post(1, "messages", {"text": "Writes go on."}))
    assert sorted(each.result().status_code for each in asked) == [200] * 5 + [429] * 3


def test_a_read_that_has_waited_too_long_is_refused(own_server, monkeypatch):
    party = Party(own_server).play(12)
    monkeypatch.setattr("infra.runtime.readers.WAIT_SECONDS", 0.05)
    with Stall(monkeypatch, "records", party) as stall:
        stall.pool.submit(party.get, 1, "log")
        eventually(lambda: stall.began)
        problem(party.get(1, "view"), 503, "server_busy")


@pytest.mark.parametrize("restart", [False, True])
def test_rebuilds_hold_up_no_other_campaigns_load_read_or_write(own_server, monkeypatch, restart):
    lost = [Party(own_server).play(10) for _ in range(7)]
    own_server.run_sql(LOSE_CACHES)
    other = Party(own_server).play(10)
    if restart:
        own_server.restart()
    with Stall(monkeypatch, "rebuild_steps", *lost) as stall:
        waiting = [stall.pool.submit(each.view, 1, 4) for each in lost]
        eventually(lambda: len(own_server.runtime.threads._rebuilds) == 7)
        assert other.view(1, at=4)["seq"] == 4
        ok(other.post("organiser", "pause"))
        assert not any(each.done() for each in waiting)
    assert [each.result()["seq"] for each in waiting] == [4] * 7


def test_a_deadline_fires_however_many_tables_of_bots_are_playing(own_server):
    timed = Party(own_server, "jump", turn_seconds=2)
    endless = {"seats": 0, "bots": 2, "settings": {"round_limit": None}, "start": False}
    tables = [Party(own_server, "jump", **endless) for _ in range(66)]
    for each in tables:
        ok(each.post("organiser", "start"))
    own_server.clock.advance(seconds=2)
    eventually(lambda: any(events(record, "timed_out") for record in timed.log(1)), 30)
    eventually(lambda: all(each.head > 4 for each in tables))


def test_a_new_token_does_not_get_a_new_allowance(own_server):
    party = Party(own_server)
    own_server.context.rate_limiter = RateLimiter(1, timer=lambda: 0)
    for _ in range(4):
        party.tokens[1] = ok(party.post(1, "token"))["token"]
    problem(party.get(1, "view"), 429, "too_fast")
    assert party.get(2, "view").is_success


def test_spectators_are_counted_by_address_and_apart_from_players(own_server):
    party = Party(own_server)
    own_server.context.rate_limiter = RateLimiter(1, timer=lambda: 0)

    def watch(address):
        headers = party.headers("spectator") | {"X-Forwarded-For": address}
        return own_server.http.get(f"{party.path}/view", headers=headers).status_code

    assert [watch(f"2001:db8::{n}") for n in range(17)] == [200] * 16 + [429]
    assert (watch("2001:db8:1::1"), watch("192.0.2.1"), party.get(1, "view").status_code) == (
        200,
    ) * 3


def test_fifty_spectators_at_one_address_watch_until_their_link_is_revoked(own_server, monkeypatch):
    own_server.context.rate_limiter = RateLimiter(limits.REQUESTS_A_SECOND, timer=lambda: 0)
    monkeypatch.setattr("api.limits.SPECTATORS_A_CAMPAIGN", 50)
    party = Party(own_server)
    with ExitStack() as stack:
        sockets = [stack.enter_context(party.socket("spectator", views=True)) for _ in range(50)]
        for each in sockets:
            each.until("welcome")
        with party.socket("spectator") as extra, pytest.raises(ConnectionClosed, match="4429"):
            extra.receive()
        seq = ok(party.act(1, "pass"))["seq"]
        for each in sockets:
            assert [each.receive()["record"]["seq"], each.receive()["view"]["seq"]] == [seq, seq]
            for route in ("view", "map.svg", "story", "legal-actions", "receipt"):
                assert party.get("spectator", route).is_success
        problem(party.post(1, "spectator-token"), 403, "wrong_role")
        new = ok(party.post("organiser", "spectator-token", key="k"))
        for each in sockets:
            with pytest.raises(ConnectionClosed, match="4401"):
                each.receive()
    problem(party.get("spectator", "view"), 401, "bad_token")
    assert ok(party.post("organiser", "spectator-token", key="k")) == new
    party.tokens["spectator"] = new["token"]
    assert party.read("spectator", "story")["passages"][-1]["sentences"] == [
        {"kind": "table", "text": "The spectators have a new link."}
    ]


def test_a_closed_campaigns_link_can_be_revoked_too(party):
    uphold(party, {"type": "close"})
    head = party.head
    with party.socket("spectator") as socket:
        socket.until("welcome")
        token = ok(party.post("organiser", "spectator-token"))["token"]
        with pytest.raises(ConnectionClosed, match="4401"):
            socket.receive()
    problem(party.get("spectator", "export"), 401, "bad_token")
    party.tokens["spectator"] = token
    assert party.head == head


def test_spectators_share_an_answer_but_never_an_outdated_one(party, monkeypatch):
    reads, records = [], History.records
    party.play(10)
    monkeypatch.setattr(History, "records", lambda *all: reads.append(1) or records(*all))
    assert party.read("spectator", "log") == party.read("spectator", "log")
    assert len(reads) == 1
    assert party.play(1).head == party.read("spectator", "log")["head"]

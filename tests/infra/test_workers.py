"""Several servers on one PostgreSQL database."""

import asyncio
import json
import logging
import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from subprocess import PIPE

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from api.server.logs import JsonLines
from infra.coordination.rate_limiter import RateLimiter
from infra.coordination.redis import RedisCoordinator
from infra.metrics import FOLDER_VARIABLE, exposition, forget_worker
from infra.store.errors import StoreDown
from infra.store.opening import open_store
from tests.faults.injections import workers_of
from tests.support.audit import cli
from tests.support.battles import at_war, back_home, fight, join_battle
from tests.support.databases import PASSWORD, Postgres
from tests.support.party import Party, events, ok, problem
from tests.support.servers import ProcessServer, ThreadServer, eventually, run


@pytest.fixture
def pair(postgres, redis):
    url = postgres.database()
    with (
        ThreadServer(url, redis=redis.url) as one,
        ThreadServer(url, redis=redis.url, clock=one.clock) as two,
    ):
        yield one, two


def via(server, party):
    return Party.resumed(server, party.id, party.tokens)


def test_no_worker_serves_a_stale_view_or_honours_a_replaced_token(pair):
    here = Party(pair[0], "jump")
    there = via(pair[1], here)
    for turn in range(10):
        one, other = (here, there) if turn % 2 else (there, here)
        record = ok(one.act(one.to_move, "pass", key=str(turn)))
        assert other.head == record["seq"]
    with there.socket(1) as socket:
        socket.until("welcome")
        ok(here.post(1, "token"))
        problem(there.get(1, "view"), 401, "bad_token")
        with pytest.raises(ConnectionClosed, match="4401"):
            socket.until("record")


@pytest.mark.parametrize("kind", ["key", "act"])
@pytest.mark.parametrize("route", ["token", "seats/1/replacement", None])
def test_a_key_or_a_grant_begins_and_ends_at_once_on_every_worker(pair, kind, route):
    here = Party(pair[0], "jump")
    there = via(pair[1], here)
    there.view(1)
    own_route = (
        f"grants/{here.grant(1, 'act')['id']}" if kind == "act" else here.attach(1) and "key"
    )
    with there.socket(kind) as socket:
        socket.until("welcome")
        ok(here.post(1, route) if route else here.send("DELETE", 1, own_route))
        ok(here.act(2, "pass"))
        with pytest.raises(ConnectionClosed, match="4401"):
            socket.receive()
    problem(there.act(kind, "pass"), 401, "bad_token")


def test_a_revoked_grant_is_refused_by_another_worker_and_its_idle_socket_closes(pair):
    here = Party(pair[0], "jump")
    there = via(pair[1], here)
    route = f"grants/{here.grant(1, 'read')['id']}"
    there.view("read")
    ok(here.send("DELETE", 1, route))
    problem(there.get("read", "view"), 401, "bad_token")
    route = f"grants/{here.grant(1, 'read')['id']}"
    with there.socket("read") as socket:
        socket.until("welcome")
        ok(here.send("DELETE", 1, route))
        with pytest.raises(ConnectionClosed, match="4401"):
            socket.receive()


def test_a_revoked_grant_gets_no_more_of_a_linked_battle_from_another_worker(pair):
    here = at_war(pair[0], "power")
    battle = join_battle(here)
    there = Party.resumed(pair[1], battle.id, here.tokens)
    for _ in range(3):
        route = f"grants/{here.grant(1, 'read')['id']}"
        with there.socket("read") as socket:
            socket.until("welcome")
            ok(here.send("DELETE", 1, route))
            fight(battle, 1)
            with pytest.raises(ConnectionClosed, match="4401"):
                socket.receive()


def test_no_grant_outlives_a_token_that_is_replaced_at_the_same_moment(pair):
    here = Party(pair[0], "jump")
    with ThreadPoolExecutor(4) as pool:
        for _ in range(15):
            old = Party.resumed(pair[1], here.id, dict(here.tokens))
            asked = [
                pool.submit(old.post, 1, "grants", {"scope": "act", "label": "x"}) for _ in range(3)
            ]
            here.tokens[1] = ok(here.post(1, "token"))["token"]
            assert {each.result().status_code for each in asked} <= {201, 401}
            assert here.read(1, "grants") == {"grants": []}


def test_a_request_sent_to_both_at_once_applies_once(pair):
    party = Party(pair[0], "jump", seats=4).play(4)
    head = party.head
    sends = [
        (via(server, party), seat, f"{n}")
        for n in range(10)
        for seat in (1, 2, 3, 4)
        for server in pair
    ]
    with ThreadPoolExecutor(8) as pool:
        seqs = [
            ok(each)["seq"] for each in pool.map(lambda s: s[0].act(s[1], "pass", key=s[2]), sends)
        ]
    assert seqs[::2] == seqs[1::2]
    assert sorted(seqs[::2]) == list(range(head + 1, head + 41))


def test_redis_wakes_another_workers_sockets_and_without_it_they_still_hear(
    postgres, redis, monkeypatch
):
    url = postgres.database()
    with ThreadServer(url) as plain, ExitStack() as stack:
        party = Party(plain, "jump")
        deaf = stack.enter_context(party.socket(2))
        deaf.until("welcome")
        monkeypatch.setattr(
            "infra.coordination.sync.SessionSync._poll", lambda _: asyncio.sleep(0, [])
        )
        one, two = (stack.enter_context(ThreadServer(url, redis=redis.url)) for _ in range(2))
        eventually(
            lambda: (
                sum(n for _, n in redis.client.pubsub_numsub(*redis.client.pubsub_channels())) == 2
            )
        )
        socket = stack.enter_context(via(two, party).socket(2))
        socket.until("welcome")
        seq = ok(via(one, party).act(1, "pass"))["seq"]
        assert (
            socket.until("record")["record"]["seq"] == deaf.until("record")["record"]["seq"] == seq
        )
        redis.stop()
        ok(via(one, party).act(2, "pass"))
        assert deaf.until("record")["record"]["seq"] == seq + 1
        assert one.http.get("/readyz").json() == {"status": "ok", "redis": "down"}


@pytest.mark.parametrize("with_redis", [True, False])
def test_deadlines_bots_and_linked_battles_take_effect_once(pair, redis, with_redis):
    if not with_redis:
        redis.stop()
    timed = Party(pair[0], "jump", turn_seconds=60)
    pair[0].clock.advance(seconds=60)
    bots = Party(pair[1], "builder", seats=0, bots=4, settings={"round_limit": 10})
    war = at_war(pair[0], "power", "bot")
    fight(via(pair[1], join_battle(war)))
    back_home(war)
    eventually(lambda: bots.view()["status"] == "finished")
    pair[0].wait_for_jobs()

    def count(party, kind):
        return [event for record in party.log("organiser") for event in events(record, kind)]

    assert [each["seat"] for each in count(timed, "timed_out")] == [1, 2]
    assert len(count(war, "battle_opened")) == len(count(war, "battle_returned")) == 1
    assert len(count(bots, "committed")) == len(count(bots, "builder.orders_announced")) + 4


def test_the_rate_limit_is_shared(postgres, redis):
    url = postgres.database()
    with ThreadServer(url, redis=redis.url) as one, ThreadServer(url, redis=redis.url) as two:
        party = Party(one)
        one.context.rate_limiter, two.context.rate_limiter = RateLimiter(1), RateLimiter(1)
        eventually(lambda: party.get(1, "view").status_code == 429)
        assert 429 in {via(two, party).get(1, "view").status_code for _ in range(3)}


def test_a_campaign_never_waits_on_anothers_lock(pair, monkeypatch):
    monkeypatch.setattr("infra.runtime.session.ATTEMPTS", 10_000)
    free, *stuck = (Party(pair[0], "jump") for _ in range(9))
    with psycopg.connect(pair[0].path) as blocker, ThreadPoolExecutor(8) as pool:
        blocker.execute("UPDATE uptime SET last_seen = last_seen")
        for each in stuck:
            blocker.execute("INSERT INTO records VALUES (%s, 5, 'record', '')", [each.id])
        waiting = [pool.submit(each.act, 1, "pass") for each in stuck]
        eventually(lambda: pair[1].store.select("SELECT 1 FROM pg_locks WHERE NOT granted"))
        ok(free.act(1, "pass"))
        assert not any(each.done() for each in waiting)
        blocker.rollback()
        assert [ok(each.result())["seq"] for each in waiting] == [5] * 8


def test_a_lock_that_lasts_gives_503(pair):
    party = Party(pair[0], "jump")
    with psycopg.connect(pair[0].path) as blocker:
        blocker.execute("INSERT INTO records VALUES (%s, 5, 'record', '')", [party.id])
        problem(party.act(1, "pass", key="k"), 503, "store_down")
        blocker.rollback()
    assert ok(party.act(1, "pass", key="k"))["seq"] == 5


@pytest.mark.parametrize(
    ("who", "route", "code"), [("organiser", "pause", "suspended"), (1, "token", "bad_token")]
)
def test_a_battle_heeds_what_another_worker_did_in_its_parent_after_admitting_a_request(
    pair, who, route, code
):
    war = at_war(pair[0], "power")
    battle = via(pair[1], join_battle(war))
    (seat,) = (each for each in (1, 2) if battle.tokens[each] == war.tokens[1])
    pair[0].wait_for_jobs()

    def slow_body():
        yield b'{"action": '
        time.sleep(0.3)
        ok(war.post(who, route))
        yield b'{"type": "pass"}}'

    assert battle.post(seat, "actions", raw=slow_body()).json().get("code") == code
    happened = [e["type"] for record in battle.log("spectator") for e in record["events"]]
    assert "resumed" not in happened


def test_a_frozen_postgres_counts_as_down(postgres, monkeypatch):
    monkeypatch.setattr("infra.store.postgres_connection.ANSWER_SECONDS", 0.5)
    with closing(open_store(postgres.database())) as store:
        with pytest.raises(StoreDown, match="did not answer"):
            store.select("SELECT pg_sleep(3)")
        assert store.campaigns() == []


def test_a_database_is_taken_if_its_encoding_holds_any_text(postgres):
    with psycopg.connect(postgres.url("postgres"), autocommit=True) as connection:
        for name in ("sql_ascii", "latin1"):
            connection.execute(
                f"CREATE DATABASE {name} ENCODING {name} LOCALE 'C' TEMPLATE template0"
            )
    with ThreadServer(postgres.url("sql_ascii")) as server:
        party = Party(server, name="Звезда").play(3)
        server.restart()
        assert party.view()["name"] == "Звезда"
    assert "needs UTF8" in cli("serve", "--port", 0, "--database", postgres.url("latin1")).output


def test_a_restore_under_a_running_server_is_refused(server, postgres, tmp_path):
    backup = tmp_path / "backup.db"
    assert cli("backup", backup, "--database", server.path).exit_code == 0
    for target in (tmp_path / "empty.db", postgres.database()):
        with ProcessServer(target):
            assert "Stop it first" in cli("restore", backup, "--database", target).output


def test_workers_end_with_their_supervisor(postgres):
    with ProcessServer(postgres.database(), "--workers", "2") as server:
        assert server.http.get("/readyz").is_success
        server.stop(signal.SIGKILL)

    def port_is_free():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", int(server.url.rpartition(":")[2]))) != 0

    assert eventually(port_is_free)


def test_while_postgres_is_down_clients_get_503_and_then_play_goes_on():
    with Postgres() as postgres, ThreadServer(postgres.database()) as server:
        party = Party(server, "jump")
        postgres.crash()
        for response in (
            party.act(1, "pass", key="k"),
            party.get(1, "view"),
            server.http.get("/readyz"),
        ):
            problem(response, 503, "store_down")
            assert response.headers["retry-after"]
        assert server.http.get("/healthz").is_success
        postgres.start()
        eventually(lambda: party.act(1, "pass", key="k").is_success)
        assert party.head == 5


def test_migrations_are_safe_when_several_start_at_once(postgres):
    url = postgres.database()

    def signing_key(_):
        with closing(open_store(url)) as store:
            return store.signing_key()

    with ThreadPoolExecutor(6) as pool:
        assert len(set(pool.map(signing_key, range(6)))) == 1


def test_a_campaign_moves_from_sqlite_to_postgres(server, postgres, tmp_path):
    party, url = Party(server, dice="committed").play(120), postgres.database()
    (tmp_path / "export").write_bytes(
        cli("export", party.id, "--database", server.path).stdout_bytes
    )
    issued = json.loads(cli("import", tmp_path / "export", "--database", url).stdout)
    tokens = {each["seat"]: each["token"] for each in issued["seats"]} | {
        "spectator": issued["spectator_token"]
    }
    with ThreadServer(url) as new:
        moved = Party.resumed(new, party.id, tokens)
        assert moved.read(1, "ledger/entries") == party.read(1, "ledger/entries")
        assert moved.play(3).head == party.head + 4


def test_what_cannot_work_is_refused_at_start_with_the_reason(postgres, tmp_path):
    url, file = postgres.database(), tmp_path / "a.db"
    for flags, reason in (
        ([file, "--workers", 2], "needs --database postgresql://"),
        ([file, "--redis", "redis://127.0.0.1:1"], "needs --database postgresql://"),
        ([url, "--redis", "http://x"], "redis://"),
        ([url, "--redis", "redis://127.0.0.1:1?ssl=true"], "redis-py's options"),
        ([url.replace(PASSWORD, "my/own-horse")], "Percent-encode"),
        (["host=127.0.0.1 password=own-horse"], "as a postgresql:// URL"),
        ([f"{url}?sslmode=require"], "SSL"),
        ([f"{url}?sslmod=require"], "not one that PostgreSQL reads"),
        ([url.replace(PASSWORD, "wrong-horse")], "password authentication failed"),
    ):
        result = cli("serve", "--port", 0, "--database", *flags)
        assert (result.exit_code > 0, reason in result.output, "-horse" in result.output) == (
            True,
            True,
            False,
        )
    with ProcessServer(file):
        assert "Another server" in run("serve", "--port", 0, "--database", file).stderr


def test_workers_share_metrics_log_no_secret_and_shut_down_gracefully(postgres, redis, tmp_path):
    flags = "--workers", "2", "--redis", redis.url, "--log-level", "info"
    with (
        (tmp_path / "log").open("w") as log,
        ProcessServer(postgres.database(), *flags, stderr=log) as server,
    ):
        party = Party(server, "jump", dice="committed").play(4)
        problem(party.act(1, "jump.found"), 400, "invalid_request")
        with party.socket(1) as socket:
            socket.until("welcome")
            metrics = server.http.get("/metrics").text
            server.process.send_signal(signal.SIGTERM)
            with pytest.raises(ConnectionClosed, match="1012"):
                socket.receive()
        assert server.process.wait() == 0
    for line in (
        "starledger_records_total 7.0",
        "starledger_sockets 1.0",
        'starledger_problems_total{status="400"} 1.0',
    ):
        assert line in metrics
    text = (tmp_path / "log").read_text()
    lines = [json.loads(line) for line in text.splitlines()]
    assert [each["status"] for each in lines if each.get("operation") == "act"] == [201] * 4 + [400]
    assert not [each for each in (*party.tokens.values(), party.invite, PASSWORD) if each in text]


def test_a_secret_that_a_library_quotes_is_hidden_in_the_log():
    secrets = ("sl_" + "a" * 32, "whsec_AbC+/=", "user:pass", "ab" * 32)
    message = "{} {} postgresql://{}@host {}".format(*secrets)
    line = JsonLines().format(logging.makeLogRecord({"msg": message}))
    assert json.loads(line)["message"] == "[hidden] [hidden] postgresql://[hidden]@host [hidden]"


def test_a_lease_keeps_others_out_until_it_is_released_or_runs_out(redis):
    async def attempts():
        one, two = (RedisCoordinator(redis.url, "key") for _ in range(2))
        async with one.lease("a") as first, two.lease("a") as second, two.lease("b") as other:
            redis.client.flushall()
        async with two.lease("a") as later:
            return first, second, other, later, await one.is_up()

    assert asyncio.run(attempts()) == (True, False, True, True, True)


def test_a_dead_workers_sockets_stop_counting(tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    script = "from infra.metrics import *; SOCKETS.inc(); print(); input()"
    command, pipes = [sys.executable, "-uc", script], {"stdin": PIPE, "stdout": PIPE}
    with subprocess.Popen(command, **pipes) as worker:
        worker.stdout.readline()
        assert b"starledger_sockets 1.0" in exposition()
        worker.kill()
    forget_worker(worker.pid)
    assert b"starledger_sockets 1.0" not in exposition()


def test_a_lease_is_renewed_while_its_work_goes_on(redis):
    async def renewals():
        async with RedisCoordinator(redis.url, "key").lease("a"):
            (key,) = redis.client.keys()
            redis.client.expire(key, 1000)
            await asyncio.to_thread(eventually, lambda: redis.client.ttl(key) <= 2)
            return redis.client.exists(key)

    assert asyncio.run(renewals())


def test_many_calls_at_once_are_not_taken_for_an_outage(redis, monkeypatch):
    monkeypatch.setattr("infra.coordination.redis.TIMEOUT_SECONDS", 30)

    async def answers():
        coordinator = RedisCoordinator(redis.url, "key")
        return await asyncio.gather(*(coordinator.allows(f"{n}", 1, 1) for n in range(500)))

    assert set(asyncio.run(answers())) == {True}


def test_workers_that_are_killed_as_they_start_are_replaced_and_logged(postgres, tmp_path):
    log = tmp_path / "log"
    with (
        log.open("w") as stderr,
        ProcessServer(postgres.database(), "--workers", "2", stderr=stderr) as server,
    ):
        killed = eventually(lambda: len(found := workers_of(server)) == 2 and found)
        time.sleep(0.6)  # The supervisor is now waiting for the first one to answer.
        for pid in killed:
            os.kill(pid, signal.SIGKILL)
        # Well short of the 30 seconds that the supervisor allows a worker to answer in.
        eventually(lambda: all(f"Worker {pid} ended" in log.read_text() for pid in killed), 25)
        assert server.http.get("/readyz").is_success

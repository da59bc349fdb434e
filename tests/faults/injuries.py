"""The faults. Each ends once every client has been served again."""

import asyncio
import os
import resource
import signal
import sqlite3
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from infra.store.opening import open_store
from tests.support.party import ok

NO_LIMIT = resource.RLIM_INFINITY


def workers_of(server):
    pid, workers = server.process.pid, []
    for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
        with suppress(FileNotFoundError, ProcessLookupError):
            workers += [int(child)] * (b"spawn_main" in Path(f"/proc/{child}/cmdline").read_bytes())
    return workers


async def kill(trial):
    server = trial.server
    if trial.postgres:
        await trial.load.until(lambda: len(workers_of(server)) == 2)
        os.kill(trial.rng.choice(workers_of(server)), signal.SIGKILL)
    else:
        server.stop(signal.SIGKILL)
        await asyncio.to_thread(server.start)
    await trial.load.recovery()


async def damaged_snapshots(trial):
    with closing(open_store(str(trial.database))) as store, store.writing() as transaction:
        transaction.run("UPDATE checkpoints SET state = substr(state, 1, 99) WHERE seq > 0")
    await kill(trial)


async def unread_socket(trial):
    """It asks for the whole log, and takes none of it."""
    player = trial.rng.choice(trial.load.players)
    async with player.stream(max_queue=1) as socket:
        await socket.send(player.hello(0))
        await asyncio.sleep(trial.seconds(12))
        await trial.load.recovery()


async def full_disk(trial):
    """With a limit of nothing on the size of its files, every write of the server's fails."""
    pid = trial.server.process.pid
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, NO_LIMIT))
    await trial.refusals(3)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (NO_LIMIT, NO_LIMIT))
    await trial.note_recovery()


async def locked_file(trial):
    with closing(sqlite3.connect(trial.database, timeout=60, check_same_thread=False)) as blocker:
        await asyncio.to_thread(blocker.execute, "BEGIN IMMEDIATE")
        await trial.refusals(7)
    await trial.note_recovery()


async def postgres_crash(trial):
    await asyncio.to_thread(trial.postgres.crash)
    await trial.refusals(10)
    await asyncio.to_thread(trial.postgres.start)
    await trial.note_recovery()


def _socket_on(worker, trial):
    """The other worker is frozen meanwhile, so that it cannot be the one to accept."""
    (other,) = set(workers_of(trial.server)) - {worker}
    os.kill(other, signal.SIGSTOP)
    try:
        socket = trial.quiet.socket("spectator")
        socket.until("welcome")
        return socket
    finally:
        os.kill(other, signal.SIGCONT)


def _lags_without_redis(trial):
    """In a quiet campaign, since in a busy one each request brings its worker up to date."""
    with ExitStack() as stack:
        sockets = [stack.enter_context(_socket_on(w, trial)) for w in workers_of(trial.server)]
        trial.redis.stop()
        ends = time.monotonic() + trial.seconds(10)
        while time.monotonic() < ends:
            sent = time.monotonic()
            seq = ok(trial.quiet.act(1, "pass"))["seq"]
            for socket in sockets:
                socket.records_to(seq)
            trial.lags.append(time.monotonic() - sent)


async def redis_down(trial):
    """It keeps nothing, so it comes back flushed, and is then flushed while up."""
    load = trial.load
    await load.until(lambda: len(workers_of(trial.server)) == 2)
    await asyncio.to_thread(_lags_without_redis, trial)
    await load.recovery()
    await asyncio.to_thread(trial.redis.start)
    await asyncio.sleep(trial.seconds(2))
    trial.redis.client.flushall()
    await load.recovery()


ON_SQLITE = (full_disk, locked_file, unread_socket, damaged_snapshots)
ON_POSTGRES = (postgres_crash, redis_down, unread_socket, damaged_snapshots)

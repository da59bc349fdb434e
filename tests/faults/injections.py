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


async def kill(fault_run):
    server = fault_run.server
    if fault_run.postgres:
        await fault_run.load.until(lambda: len(workers_of(server)) == 2)
        os.kill(fault_run.rng.choice(workers_of(server)), signal.SIGKILL)
    else:
        server.stop(signal.SIGKILL)
        await asyncio.to_thread(server.start)
    await fault_run.load.recovery()


async def damaged_snapshots(fault_run):
    with closing(open_store(str(fault_run.database))) as store, store.writing() as transaction:
        transaction.run("UPDATE checkpoints SET state = substr(state, 1, 99) WHERE seq > 0")
    await kill(fault_run)


async def unread_socket(fault_run):
    """It asks for the whole log, and takes none of it."""
    player = fault_run.rng.choice(fault_run.load.players)
    async with player.stream(max_queue=1) as socket:
        await socket.send(player.hello(0))
        await asyncio.sleep(fault_run.seconds(12))
        await fault_run.load.recovery()


async def full_disk(fault_run):
    """With a limit of nothing on the size of its files, every write of the server's fails."""
    pid = fault_run.server.process.pid
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, NO_LIMIT))
    await fault_run.refusals(3)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (NO_LIMIT, NO_LIMIT))
    await fault_run.note_recovery()


async def locked_file(fault_run):
    with closing(
        sqlite3.connect(fault_run.database, timeout=60, check_same_thread=False)
    ) as blocker:
        await asyncio.to_thread(blocker.execute, "BEGIN IMMEDIATE")
        await fault_run.refusals(7)
    await fault_run.note_recovery()


async def postgres_crash(fault_run):
    await asyncio.to_thread(fault_run.postgres.crash)
    await fault_run.refusals(10)
    await asyncio.to_thread(fault_run.postgres.start)
    await fault_run.note_recovery()


def _socket_on(worker, fault_run):
    """The other worker is frozen meanwhile, so that it cannot be the one to accept."""
    (other,) = set(workers_of(fault_run.server)) - {worker}
    os.kill(other, signal.SIGSTOP)
    try:
        time.sleep(0.7)  # Until then it is passed its campaigns' connections.
        socket = fault_run.quiet.socket("spectator")
        socket.until("welcome")
        return socket
    finally:
        os.kill(other, signal.SIGCONT)


def _lags_without_redis(fault_run):
    """In a quiet campaign, since in a busy one each request brings its worker up to date."""
    with ExitStack() as stack:
        sockets = [
            stack.enter_context(_socket_on(w, fault_run)) for w in workers_of(fault_run.server)
        ]
        fault_run.redis.stop()
        ends = time.monotonic() + fault_run.seconds(10)
        while time.monotonic() < ends:
            sent = time.monotonic()
            seq = ok(fault_run.quiet.act(1, "pass"))["seq"]
            for socket in sockets:
                socket.records_to(seq)
            fault_run.lags.append(time.monotonic() - sent)


async def redis_down(fault_run):
    """It keeps nothing, so it comes back flushed, and is then flushed while up."""
    load = fault_run.load
    await load.until(lambda: len(workers_of(fault_run.server)) == 2)
    await asyncio.to_thread(_lags_without_redis, fault_run)
    await load.recovery()
    await asyncio.to_thread(fault_run.redis.start)
    await asyncio.sleep(fault_run.seconds(2))
    fault_run.redis.client.flushall()
    await load.recovery()


ON_SQLITE = (full_disk, locked_file, unread_socket, damaged_snapshots)
ON_POSTGRES = (postgres_crash, redis_down, unread_socket, damaged_snapshots)

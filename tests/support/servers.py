"""Real servers on loopback: in a thread with a clock that the test controls, or in a process."""

import asyncio
import os
import re
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import httpcore
import httpx
import uvicorn

from api import limits
from api.app import create_app
from api.cli.serve import listen
from api.context import ApiContext
from api.contract.documents import Contract
from api.server.workers import configured
from infra.coordination.rate_limiter import RateLimiter
from infra.runtime.runtime import Runtime
from infra.store.opening import open_store
from infra.webhooks.safe_client import SafeHttpClient
from projections.registry import GAMES

LOSE_CACHES = "DELETE FROM checkpoints; DELETE FROM folios; DELETE FROM folio_accounts"
STARLEDGER = str(Path(sys.executable).with_name("starledger"))


def eventually(check, seconds=60):
    """Wait for something that another thread does. The limit only keeps a failure from hanging."""
    give_up = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.01)
    return result


def client(url):
    # It speaks plain HTTP, so loading the certificate authorities would be wasted.
    return httpx.Client(base_url=url, timeout=60, trust_env=False, verify=False)


async def no_dns(host):
    raise OSError("tests look up no names")


class FakeNetwork:
    """A network that notes what is dialled, and dials nothing."""

    def __init__(self):
        self.dialled, self.seconds_allowed = [], 0

    async def connect_tcp(self, address, port, seconds):
        self.seconds_allowed += seconds
        self.dialled.append((address, port))
        raise httpcore.ConnectError


class TestClock:
    __test__ = False

    def __init__(self):
        self.now = datetime(2030, 1, 1, tzinfo=UTC)

    def __call__(self):
        return self.now

    def advance(self, **delta):
        self.now += timedelta(**delta)


class _PromptServer(uvicorn.Server):
    """uvicorn looks for a reason to stop only ten times a second."""

    async def main_loop(self):
        self.loop, self.stopping = asyncio.get_running_loop(), asyncio.Event()
        self.serving.set()
        await self.stopping.wait()


class ThreadServer:
    def __init__(
        self,
        path,
        games=GAMES,
        rate_limiter=None,
        operator_key=None,
        http_client=None,
        redis=None,
        clock=None,
        channel="direct",
        max_connections=limits.CONNECTIONS,
        **runtime_options,
    ):
        self.runtime_options, self.max_connections = runtime_options, max_connections
        self._protocols = {"ws": "websockets-sansio"} if channel == "asgi" else {}
        self.redis = redis
        self.path = path
        self.http_client = http_client or SafeHttpClient(resolver=no_dns, network=FakeNetwork())
        self.games = games
        self.clock = clock or TestClock()
        self._options = {
            "rate_limiter": rate_limiter or RateLimiter(0),
            "operator_key": operator_key,
            "max_connections": max_connections,
        }
        self.start()

    def start(self, port=0):
        self.store = open_store(str(self.path))
        self.runtime = Runtime(
            self.store, self.games, self.clock, self.http_client, self.redis, **self.runtime_options
        )
        self.listener = listen("127.0.0.1", port)
        self.port = self.listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.context = ApiContext(self.runtime, Contract(self.games), **self._options)
        self._web = _PromptServer(
            configured(create_app(self.context), None, self.max_connections, **self._protocols)
        )
        self._web.serving = threading.Event()
        self._thread = threading.Thread(target=self._web.run, args=([self.listener],), daemon=True)
        self._thread.start()
        assert self._web.serving.wait(60)
        self.http = client(self.url)

    def stop(self):
        self.http.close()
        self._web.loop.call_soon_threadsafe(self._web.stopping.set)
        self._thread.join()
        self.listener.close()
        self.store.close()

    def run_sql(self, script):
        with closing(sqlite3.connect(self.path)) as direct:
            direct.executescript(script)

    def wait_for_jobs(self):
        """A job leaves the store's list a moment before its record reaches the session."""
        working = self.runtime._scheduler.worker._working
        eventually(lambda: not (self.store.due_campaigns(self.clock().timestamp()) or working))

    def break_bots(self, patch):
        """Only this server's: another in the process would pause its campaigns' jobs."""
        patch.setattr(self.runtime._scheduler._bots, "play_one_move", lambda *_: 1 / 0)

    def restart(self):
        self.stop()
        self.start()
        # Or a test that now moves the clock on would seem to have had an outage.
        eventually(lambda: not self.runtime._scheduler.uptime._interrupted)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


class ProcessServer:
    """`starledger serve`, as an operator runs it."""

    def __init__(self, path, *flags, env=None, stderr=None, program=STARLEDGER, cwd=None):
        where = ["--port", "0", "--database", str(path)] if path else []
        self._command, self._stderr = [program, "serve", *where, *flags], stderr
        self._env, self._cwd = os.environ | (env or {}), cwd
        self.start()

    def start(self):
        self.process = subprocess.Popen(
            self._command,
            stdout=subprocess.PIPE,
            stderr=self._stderr,
            text=True,
            env=self._env,
            cwd=self._cwd,
        )
        self.greeting = self.process.stdout.readline()
        self.url = re.search(r"http://[\d.:]+\d", self.greeting)[0]
        self.http = client(self.url)

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        self.process.wait()
        self.process.stdout.close()
        self.http.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


def run(*arguments, **options):
    command = [STARLEDGER, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=240, **options)

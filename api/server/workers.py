"""Running the application under uvicorn, in this process or in several."""

import gc
import logging
import os
import signal
import socket
import sys
import time
from functools import partial
from multiprocessing import parent_process
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any, Final

import msgspec
import uvicorn
from litestar import Litestar
from msgspec import Struct
from uvicorn.server import HANDLED_SIGNALS

from api import limits, names
from api.app import create_app
from api.context import ApiContext
from api.contract.documents import Contract
from api.plugins.installed import GAMES
from api.server.connections import Connections
from api.server.http_protocol import BoundedHttpProtocol
from api.server.logs import log_config
from api.server.routing import Router
from api.server.supervisor import WorkerSupervisor
from api.server.websocket_protocol import DirectWriteProtocol
from infra.clock import system_clock
from infra.coordination.rate_limiter import RateLimiter
from infra.metrics import FOLDER_VARIABLE
from infra.runtime.caps import Caps
from infra.runtime.runtime import Runtime
from infra.store.base import Store
from infra.store.errors import StoreDown, UnusableDatabase
from infra.store.opening import open_store
from infra.webhooks.safe_client import SafeHttpClient

log = logging.getLogger(__name__)

GRACE_SECONDS: Final = 10
_OPTIONS_VARIABLE: Final = "STARLEDGER_WORKER_OPTIONS"


class Options(Struct, frozen=True):
    database: str
    redis: str | None
    workers: int
    routing: bool
    rate_limit: int
    operator_key: str | None
    allow_private_webhooks: bool
    log_level: str
    public_url: str | None
    max_connections: int
    caps: Caps


def configured(
    app: Litestar | str,
    log_config: dict[str, Any] | None = None,
    max_connections: int = limits.CONNECTIONS,
    router: Router | None = None,
    **more: Any,
) -> uvicorn.Config:
    limiter = Connections(max_connections)
    protocols: dict[str, Any] = {
        "http": partial(BoundedHttpProtocol, limiter=limiter, router=router),
        "ws": partial(DirectWriteProtocol, limiter=limiter),
    }
    return uvicorn.Config(
        app,
        lifespan="on",
        access_log=False,
        server_header=False,
        # Above our own limit, so that a frame a little too large is refused by name.
        ws_max_size=4 * limits.BODY_BYTES,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=GRACE_SECONDS,
        log_config=log_config,
        **protocols | more,
    )


def _app(options: Options, store: Store) -> Litestar:
    runtime = Runtime(
        store,
        GAMES,
        system_clock,
        SafeHttpClient(options.allow_private_webhooks),
        options.redis,
        options.caps,
        options.public_url,
    )
    app = create_app(
        ApiContext(
            runtime,
            Contract(GAMES),
            RateLimiter(options.rate_limit),
            options.operator_key or None,
            options.max_connections,
        )
    )
    # Loaded now, or the first join would do it on the event loop.
    names.prototypes()
    # Play makes few cycles, and each full collection would hold up every campaign.
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)
    # A commit takes the interpreter's lock a dozen times, and by default waits 5 ms for each.
    sys.setswitchinterval(0.0001)
    return app


def run_alone(options: Options, store: Store, listener: socket.socket) -> None:
    config = configured(
        _app(options, store), log_config(options.log_level), options.max_connections
    )
    # uvicorn raises the signal again once it has stopped. As an exception, it lets the store close.
    for each in HANDLED_SIGNALS:
        signal.signal(each, signal.default_int_handler)
    uvicorn.Server(config).run(sockets=[listener])


def run_several(options: Options, listener: socket.socket) -> None:
    """A worker that dies is replaced."""
    can_route = options.routing and sys.platform != "win32"
    with TemporaryDirectory(prefix="starledger-workers-") as folder:
        os.environ[_OPTIONS_VARIABLE] = msgspec.json.encode(options).decode()
        os.environ[FOLDER_VARIABLE] = folder
        config = configured(
            "api.server.workers:worker",
            factory=True,
            workers=options.workers,
            timeout_worker_healthcheck=30,
            log_config=log_config(options.log_level),
            max_connections=options.max_connections,
            router=Router(folder, options.workers) if can_route else None,
        )
        WorkerSupervisor(config, sockets=[listener]).run()


def worker() -> Litestar:
    options = msgspec.json.decode(os.environ[_OPTIONS_VARIABLE], type=Options)
    Thread(target=_end_with_supervisor, daemon=True).start()
    # uvicorn's handlers would only take note, and there is nothing to shut down yet.
    handlers = {
        each: signal.signal(each, signal.SIG_DFL) for each in (signal.SIGINT, signal.SIGTERM)
    }
    app = None
    # If it gave up, the supervisor would take the other workers down with it.
    while app is None:
        try:
            app = _app(options, open_store(options.database))
        except (UnusableDatabase, StoreDown) as error:
            log.warning("A worker waits for the database: %s", error)
            time.sleep(1)
    for each, handler in handlers.items():
        signal.signal(each, handler)
    return app


def _end_with_supervisor() -> None:
    if supervisor := parent_process():
        supervisor.join()
        signal.raise_signal(signal.SIGTERM)

"""uvicorn's supervisor of workers, made to notice a death at once, and to log it.

Its workers also take the connections that the others pass to them.

It relies on uvicorn's internals, so pyproject.toml caps uvicorn's version.
"""

import asyncio
import logging
from socket import socket
from typing import Any

import uvicorn
from uvicorn.supervisors import Multiprocess, multiprocess

from infra import metrics
from infra.polling import cancel_all

log = logging.getLogger(__name__)


class _Worker(uvicorn.Server):
    async def main_loop(self) -> None:
        protocol: Any = self.config.http_protocol_class
        shared = {"server_state": self.server_state, "app_state": self.lifespan.state}

        def new_protocol(data: bytes) -> Any:
            return protocol(config=self.config, read_already=data, **shared)

        router, limiter = protocol.keywords["router"], protocol.keywords["limiter"]
        routing = (
            [asyncio.create_task(router.run(new_protocol, limiter.has_room))] if router else []
        )
        await super().main_loop()
        await cancel_all(routing)


class _Process(multiprocess.Process):
    def target(self, sockets: list[socket] | None = None) -> None:
        self._server = _Worker(self.config)
        super().target(sockets)


class WorkerSupervisor(Multiprocess):
    def run(self) -> None:
        # It names this class in several places, and has no hook for another.
        multiprocess.Process = _Process  # type: ignore[misc]
        super().run()

    def keep_subprocess_alive(self) -> None:
        before = list(self.processes)
        for worker in before:
            # While this process holds the worker's end open, a ping to a dead one never ends.
            worker.child_conn.close()
        super().keep_subprocess_alive()
        for worker in before:
            if worker not in self.processes and worker.pid:
                log.error("Worker %d ended with %s, and is replaced", worker.pid, worker.exitcode)
                metrics.forget_worker(worker.pid)

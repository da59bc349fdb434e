"""uvicorn's supervisor of workers, made to notice a death at once and to log it.

It relies on uvicorn's internals, so pyproject.toml caps uvicorn's version.
"""

import logging

from uvicorn.supervisors import Multiprocess

from infra import metrics

log = logging.getLogger(__name__)


class WorkerSupervisor(Multiprocess):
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

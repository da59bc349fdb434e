"""What Prometheus can ask. With several workers, they keep their figures in one folder."""

import os
from typing import Final

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
    multiprocess,
)

FOLDER_VARIABLE: Final = "PROMETHEUS_MULTIPROC_DIR"

_registry: Final = CollectorRegistry()
REQUESTS: Final = Histogram(
    "starledger_request_seconds",
    "Requests that were answered, by operation.",
    ["operation"],
    buckets=(0.002, 0.01, 0.05, 0.25, 1, 5),
    registry=_registry,
)
PROBLEMS: Final = Counter(
    "starledger_problems", "Refused requests and frames, by status.", ["status"], registry=_registry
)
RECORDS: Final = Counter("starledger_records", "Records appended.", registry=_registry)
WEBHOOKS: Final = Counter(
    "starledger_webhooks", "Notices handled, by outcome.", ["outcome"], registry=_registry
)
SOCKETS: Final = Gauge(
    "starledger_sockets", "Open sockets.", multiprocess_mode="livesum", registry=_registry
)
BACKGROUND_FAILURES: Final = Counter(
    "starledger_background_failures",
    "Failures of background work, by task.",
    ["task"],
    registry=_registry,
)
CONNECTIONS_DROPPED: Final = Counter(
    "starledger_connections_dropped",
    "Connections that the server ended or turned away, by cause.",
    ["cause"],
    registry=_registry,
)


def forget_worker(pid: int) -> None:
    """It has died, so its gauges stop counting."""
    multiprocess.mark_process_dead(pid, os.environ[FOLDER_VARIABLE])  # type: ignore[no-untyped-call]


def exposition() -> bytes:
    folder = os.environ.get(FOLDER_VARIABLE)
    if folder is None:
        return generate_latest(_registry)
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry, folder)  # type: ignore[no-untyped-call]
    return generate_latest(registry)

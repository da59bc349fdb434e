"""What Prometheus can ask. With several workers, they keep their figures in one folder."""

import os
from pathlib import Path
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


def register_worker() -> None:
    """So that its gauges stop counting if it dies."""
    Path(os.environ[FOLDER_VARIABLE], f"{os.getpid()}.pid").touch()


def exposition() -> bytes:
    folder = os.environ.get(FOLDER_VARIABLE)
    if folder is None:
        return generate_latest(_registry)
    for file in Path(folder).glob("*.pid"):
        try:
            os.kill(int(file.stem), 0)
        except ProcessLookupError:
            multiprocess.mark_process_dead(int(file.stem), folder)  # type: ignore[no-untyped-call]
            file.unlink(missing_ok=True)
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry, folder)  # type: ignore[no-untyped-call]
    return generate_latest(registry)

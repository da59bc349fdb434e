"""What the measurements share."""

import os
import sys
import time
from pathlib import Path
from statistics import median

from tests.support.servers import ProcessServer


def say(line):
    print(line, file=sys.stderr, flush=True)


def serve(database, *flags):
    """The real server. Only its rate limit is off, since one token here does the work of many."""
    return ProcessServer(database, "--rate-limit", "0", *flags)


def timed(work, *arguments, **more):
    """In milliseconds."""
    began = time.perf_counter()
    work(*arguments, **more)
    return (time.perf_counter() - began) * 1000


def _memory_mb(pid, field):
    return int(Path(f"/proc/{pid}/status").read_text().split(f"{field}:")[1].split()[0]) / 1024


def peak_mb(pid):
    return _memory_mb(pid, "VmHWM")


def present_mb(pid):
    return _memory_mb(pid, "VmRSS")


def cpu_seconds(pid):
    """Of a process and all that it has started, alive or not."""
    try:
        ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    except OSError:
        return 0
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK") + sum(map(cpu_seconds, children))


def p99(values):
    return sorted(values)[len(values) * 99 // 100]


def medians(runs):
    return {name: median(run[name] for run in runs) for name in runs[0]}


def flush_ms(folder):
    with (folder / "flushed").open("wb", buffering=0) as file:

        def flush():
            file.write(bytes(4096))
            os.fdatasync(file.fileno())

        return median(timed(flush) for _ in range(200))

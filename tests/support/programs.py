import fcntl
import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest


def program(name):
    """The path of a program that a test needs. Only CI must have them all."""
    if path := shutil.which(name) or shutil.which(name, path="/usr/sbin"):
        return path
    if os.environ.get("CI"):
        pytest.fail(f"{name} is not installed, and CI skips nothing")
    pytest.skip(f"{name} is not installed")


@cache
def node_tools():
    """The folder that has the packages of tests/package.json."""
    program("npm")
    root = Path(__file__).parents[2]
    with (root / "tests" / "package.json").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        subprocess.run(["make", "--silent", ".venv/.node"], cwd=root, check=True)
    return root / ".venv" / "node"

"""`make check-wheels`: ask pip's resolver whether each system can install without a compiler."""

import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
PYTHONS = ("3.11", "3.14")
OLDEST = {"Windows on ARM": "3.12"}
"""PyYAML, which Litestar needs, has no wheel there for 3.11."""
_GLIBC = ("manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, 29)))
# Each system's `sys_platform`, `platform_machine`, and the tags of wheels that it takes.
SYSTEMS = {
    "Linux on x86-64": ("linux", "x86_64", [f"{each}_x86_64" for each in _GLIBC]),
    "Linux on ARM": ("linux", "aarch64", [f"{each}_aarch64" for each in _GLIBC]),
    "macOS on Intel": ("darwin", "x86_64", ["macosx_14_0_x86_64"]),
    "macOS on Apple silicon": ("darwin", "arm64", ["macosx_14_0_arm64"]),
    "Windows on x86-64": ("win32", "AMD64", ["win_amd64"]),
    "Windows on ARM": ("win32", "ARM64", ["win_arm64"]),
}
_WANTED_ON_WINDOWS = ("tzdata",)
"""By psycopg and Faker. pip judges those packages' markers by the machine that it runs on."""


def requirements(platform, machine):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for line in project["dependencies"]:
        marker = Requirement(line).marker
        if not marker or marker.evaluate({"sys_platform": platform, "platform_machine": machine}):
            yield line.partition(";")[0]
    if platform == "win32":
        yield from _WANTED_ON_WINDOWS


def resolves(system, python):
    platform, machine, tags = SYSTEMS[system]
    python = max(python, OLDEST.get(system, python))
    pip = subprocess.run(
        [
            *(sys.executable, "-m", "pip", "install", "--dry-run", "--ignore-installed", "--quiet"),
            *("--only-binary", ":all:", "--target", "unused", "--python-version", python),
            *(f"--platform={tag}" for tag in tags),
            *("--constraint", ROOT / "constraints.txt", *requirements(platform, machine)),
        ],
        capture_output=True,
        text=True,
    )
    errors = [line for line in pip.stderr.splitlines() if line.startswith("ERROR")]
    print(f"{system}, Python {python}:", *(errors if pip.returncode else ["wheels for all"]))
    return not pip.returncode


with ThreadPoolExecutor(2) as pool:
    results = list(pool.map(lambda each: resolves(*each), product(SYSTEMS, PYTHONS)))
sys.exit(not all(results))

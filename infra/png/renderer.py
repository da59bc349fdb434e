"""Rendering each PNG in a process of its own.

resvg holds the interpreter's lock until it has finished, so a thread would stop the server. A
process can also be ended when its time is up, and gives all its memory back.
"""

import subprocess
import sys
from pathlib import Path
from typing import Final

from domain.campaign.errors import Refusal
from infra.errors import HostError

RENDER_SECONDS: Final = 15
_PROGRAM: Final = Path(__file__).with_name("program.py")


def render(svg: bytes) -> bytes:
    """It blocks, so call it on a thread."""
    try:
        done = subprocess.run(
            [sys.executable, "-P", _PROGRAM], input=svg, capture_output=True, timeout=RENDER_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise Refusal(
            HostError.SERVER_BUSY,
            f"The picture took over {RENDER_SECONDS} seconds. Ask for a smaller `width`, or for "
            "`map.svg`.",
        ) from None
    if done.returncode:
        said = done.stderr.decode(errors="replace")
        raise RuntimeError(f"The renderer ended with {done.returncode}: {said}")
    return done.stdout

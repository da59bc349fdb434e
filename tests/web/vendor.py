"""`python -m tests.web.vendor` copies the page's libraries from their packages."""

import json
import shutil
from pathlib import Path

ROOT = Path(__file__).parents[2]
PACKAGES = ROOT / ".venv/node/node_modules"
VENDOR = ROOT / "api/web/vendor"
FILES = {
    "fast-json-patch": ["LICENSE.txt", "module/core.mjs", "module/helpers.mjs"],
    "marked": ["LICENSE", "lib/marked.esm.js"],
    "preact": ["LICENSE", "dist/preact.mjs"],
    "uqr": ["LICENSE", "dist/index.mjs"],
}


def copies():
    """Each file of `vendor/`, and the one in a package that it is a copy of."""
    pinned = json.loads((ROOT / "tests/package.json").read_text())["dependencies"]
    return {
        VENDOR / f"{name}-{version}" / Path(file).name: PACKAGES / name / file
        for name, version in pinned.items()
        for file in FILES[name]
    }


if __name__ == "__main__":
    shutil.rmtree(VENDOR, ignore_errors=True)
    for copy, original in copies().items():
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(original, copy)

"""`python -m tests.web.vendor` copies the page's libraries from their packages."""

import json
import shutil
from pathlib import Path

ROOT = Path(__file__).parents[2]
PACKAGES = ROOT / ".venv/node/node_modules"
VENDOR = ROOT / "api/web/vendor"
_CURVES = "curve edwards fft frost hash-to-curve modular montgomery oprf"
# For each package: the folder that its modules are in, its licence, and the modules.
FILES = {
    "@noble/curves": (
        ".",
        "LICENSE",
        ["ed25519.js", "utils.js", *(f"abstract/{name}.js" for name in _CURVES.split())],
    ),
    "@noble/hashes": (".", "LICENSE", ["_md.js", "_u64.js", "hmac.js", "sha2.js", "utils.js"]),
    "fast-json-patch": ("module", "LICENSE.txt", ["core.mjs", "helpers.mjs"]),
    "marked": ("lib", "LICENSE", ["marked.esm.js"]),
    "preact": ("dist", "LICENSE", ["preact.mjs"]),
    "uqr": ("dist", "LICENSE", ["index.mjs"]),
}


def copies():
    """Each file of `vendor/`, and the one in a package that it is a copy of."""
    pinned = json.loads((ROOT / "tests/package.json").read_text())["dependencies"]
    found = {}
    for name, version in pinned.items():
        inside, licence, modules = FILES[name]
        target = VENDOR / f"{name.lstrip('@').replace('/', '-')}-{version}"
        found[target / licence] = PACKAGES / name / licence
        found |= {target / each: PACKAGES / name / inside / each for each in modules}
    return found


def node_import_map():
    """Node.js has no import maps, but it lets the modules under a package import it by its name."""
    (hashes,) = VENDOR.glob("noble-hashes-*")
    return {
        "private": True,
        "description": "Lets Node.js find @noble/hashes here, as index.html lets a browser.",
        "name": "@noble/hashes",
        "type": "module",
        "exports": {"./*": f"./{hashes.name}/*"},
    }


if __name__ == "__main__":
    shutil.rmtree(VENDOR, ignore_errors=True)
    for copy, original in copies().items():
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(original, copy)
    (VENDOR / "package.json").write_text(json.dumps(node_import_map(), indent=2) + "\n")

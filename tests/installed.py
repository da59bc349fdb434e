"""`make check-install`: install outside the checkout, from a wheel and from a git URL, and play.

Both come from the last commit, so that a file which was never added is missed here too.
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.contract.checking import ROOT, committed
from tests.support.party import Party
from tests.support.servers import ProcessServer

WEB = ROOT / "api" / "web"


def pip(*arguments, python=sys.executable):
    quietly = ["--quiet", "--disable-pip-version-check", "--python", python]
    subprocess.run([sys.executable, "-m", "pip", *quietly, *arguments], check=True)


def check(source, folder):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    pip(
        "install",
        "--no-compile",
        "-c",
        ROOT / "constraints.txt",
        source,
        python=folder / "bin/python",
    )
    program = folder / "bin" / "starledger"
    with ProcessServer("games.db", "--rate-limit", "0", program=program, cwd=folder) as server:
        party = Party(server, "vector").play(2000)
        assert party.view()["status"] == "finished"
        # Without its font, a PNG would still be drawn, but with no text.
        plain, labelled = (party.get(1, "map.png", coordinates=each) for each in (False, True))
        assert plain.raise_for_status().content != labelled.raise_for_status().content
        assert list(folder.glob("lib/*/site-packages/infra/png/dejavu-*/LICENSE"))
        assert len(list(folder.glob("lib/*/site-packages/api/web/vendor/*/LICENSE*"))) == 6
        for name in ("openapi", "asyncapi"):
            assert server.http.get(f"/{name}.json").json() == committed(name)
        files = {
            f"/web/{each.relative_to(WEB)}": each
            for each in WEB.rglob("*")
            if each.suffix in (".js", ".mjs", ".css", ".svg")
        }
        for path, file in (
            files | {"/": WEB / "index.html", "/docs": WEB / "docs/index.html"}
        ).items():
            assert server.http.get(path).content == file.read_bytes(), path
    print(
        f"Installed from the {folder.name}, it played a game, drew its map, and served the page "
        "and the contract."
    )


with TemporaryDirectory() as temporary:
    outside, url = Path(temporary), f"git+{ROOT.as_uri()}"
    pip("wheel", "--no-deps", "--wheel-dir", outside, url)
    check(next(outside.glob("*.whl")), outside / "wheel")
    check(url, outside / "repository")

"""It is all installed from the last commit, so a file that was never added is missed here too."""

import subprocess
import sys

from tests.contract.checking import ROOT, committed
from tests.support.party import Party

URL, WEB = f"git+{ROOT.as_uri()}", ROOT / "api" / "web"


def pip(*arguments, python=sys.executable):
    quietly = ["--quiet", "--disable-pip-version-check", "--python", python]
    subprocess.run([sys.executable, "-m", "pip", *quietly, *arguments], check=True)


def assert_whole(server, environment):
    """It plays a game, draws its map, and serves the page and the contract."""
    party = Party(server, "vector").play(2000)
    assert party.view()["status"] == "finished"
    # Without its font, a PNG would still be drawn, but with no text.
    plain, labelled = (party.get(1, "map.png", coordinates=each) for each in (False, True))
    assert plain.raise_for_status().content != labelled.raise_for_status().content
    assert list(environment.glob("lib/*/site-packages/infra/png/dejavu-*/LICENSE"))
    assert len(list(environment.glob("lib/*/site-packages/api/web/vendor/*/LICENSE*"))) == 6
    for name in ("openapi", "asyncapi"):
        served = server.http.get(f"/{name}.json").json()["components"]["schemas"]
        assert committed(name)["components"]["schemas"].keys() <= served.keys()
    files = {
        f"/web/{each.relative_to(WEB)}": each
        for each in WEB.rglob("*")
        if each.suffix in (".js", ".mjs", ".css", ".svg")
    }
    for path, file in (files | {"/": WEB / "index.html", "/docs": WEB / "docs/index.html"}).items():
        assert server.http.get(path).content == file.read_bytes(), path

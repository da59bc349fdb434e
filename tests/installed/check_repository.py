import subprocess
import sys

from tests.contract.checking import ROOT, committed
from tests.installed.installing import URL, assert_whole, pip
from tests.support.servers import ProcessServer


def test_it_installs_from_a_git_url_with_no_extras(tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path], check=True)
    pip(
        "install",
        "--no-compile",
        "-c",
        ROOT / "constraints.txt",
        URL,
        python=tmp_path / "bin/python",
    )
    program = tmp_path / "bin/starledger"
    with ProcessServer("games.db", "--rate-limit", "0", program=program, cwd=tmp_path) as server:
        assert_whole(server, tmp_path)
        for name in ("openapi", "asyncapi"):
            assert server.http.get(f"/{name}.json").json() == committed(name)

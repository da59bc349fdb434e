import json
import os
import re
import signal
import subprocess
from pathlib import Path

from tests.support.programs import program

ROOT = Path(__file__).parents[1]


def test_the_first_screen_takes_a_newcomer_to_a_first_move(tmp_path):
    serve, play, *_ = re.findall(r"```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    env = os.environ | {
        "STARLEDGER_PORT": "0",
        "STARLEDGER_DATABASE": str(tmp_path / "starledger.db"),
        "ARGS": "",
        "MAKEFLAGS": "",
        "no_proxy": "127.0.0.1",
    }
    options = {"cwd": ROOT, "env": env, "text": True, "stdout": subprocess.PIPE}
    program("curl")
    with subprocess.Popen(
        serve, shell=True, stderr=subprocess.STDOUT, start_new_session=True, **options
    ) as server:
        try:
            url = next(
                found[0] for line in server.stdout if (found := re.search(r"http://\S+\d", line))
            )
            script = play.replace("http://127.0.0.1:8000", url)
            output = subprocess.run(["bash", "-ec", script], check=True, **options).stdout
        finally:
            os.killpg(server.pid, signal.SIGTERM)

    answers = [json.loads(line) for line in output.splitlines() if line.startswith("{")]
    assert not [answer for answer in answers if "code" in answer]
    happened = {event["type"] for event in answers[3]["events"]}
    assert {"dice_rolled", "lightyear.explored", "lightyear.ship_moved"} <= happened
    assert ",1,Me,10,10,shipyard research_facility" in output


def test_links_between_the_docs_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"

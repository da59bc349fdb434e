"""docs/add-a-game.md, followed in an empty folder with Starledger's wheel."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.contract.checking import ROOT
from tests.installed.installing import URL, assert_whole, pip
from tests.sdk import tutorial
from tests.support.audit import uphold
from tests.support.party import Party
from tests.support.servers import ProcessServer
from tests.web.browsers import Person, chromium

pytestmark = [pytest.mark.xdist_group("tutorial"), pytest.mark.timeout(600)]

SERVE = "starledger serve\n"
CLIENT = """if True:
    import sys
    from starledger_client import AuthenticatedClient, models
    from starledger_client.api.play import act, get_view
    client = AuthenticatedClient(sys.argv[1], sys.argv[3])
    move = models.Act(models.ContrabandClaim(type_="contraband.claim", count=2, grade=5))
    record = act.sync(sys.argv[2], client=client, body=move)
    view = get_view.sync(sys.argv[2], client=client).game
    print(type(record.events[0]).__name__, type(view).__name__, view.claim.grade)
"""


@pytest.fixture(scope="module")
def followed(tmp_path_factory):
    """The folder, and what the commands printed."""
    wheels, folder = tmp_path_factory.mktemp("wheels"), tmp_path_factory.mktemp("author")
    pip("wheel", "--no-deps", "--wheel-dir", wheels, URL)
    steps = [
        f"cat > {path} <<'END_OF_FILE'\n{text}END_OF_FILE\n" if path else text
        for path, language, text in tutorial.blocks()
        if path or language == "sh"
    ]
    assert steps.pop() == SERVE
    env = os.environ | {
        "STARLEDGER": str(next(wheels.glob("*.whl"))),
        "PIP_CONSTRAINT": str(ROOT / "constraints.txt"),
        "PIP_COMPILE": "0",
        "PATH": f"{Path(sys.executable).resolve().parent}{os.pathsep}{os.environ['PATH']}",
    }
    done = subprocess.run(
        ["bash", "-ec", "".join(steps)], cwd=folder, env=env, text=True, capture_output=True
    )
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return folder, done.stdout


@pytest.fixture(scope="module")
def server(followed, tmp_path_factory):
    """Away from the game's source, so that only its wheel can be in use."""
    program, elsewhere = followed[0] / ".venv/bin/starledger", tmp_path_factory.mktemp("operator")
    with ProcessServer("games.db", "--rate-limit", "0", program=program, cwd=elsewhere) as running:
        yield running


def test_the_commands_deal_simulate_pass_the_suite_and_verify(followed):
    assert "Loaded(seat=2, crates=(3, 4))" in followed[1]
    assert re.search(r"=+ \d\d passed in ", followed[1])
    assert re.search(r"^Sound: .* of 'Contraband, seed 1'", followed[1], re.MULTILINE)
    assert list(followed[0].glob(".venv/lib/*/site-packages/contraband/rules.md"))


def test_the_wheel_is_whole(server, followed):
    assert_whole(server, followed[0] / ".venv")


def test_it_is_played_to_its_end_by_clicking(server):
    with chromium() as browser:
        ada = Person(browser, server).play_a_bot("Contraband", settings={"rounds": 2})
        ada.tap("grade:4")
        ada.act("Do it")
        ada.await_move()
        while "Game over" not in ada.settle().status.inner_text():
            inspect = ada.button(re.compile("^Inspect"), ada.desk)
            if inspect.is_enabled():
                ada.act(re.compile("^Inspect"), ada.desk)
            else:
                ada.click(re.compile("^Claim more"), ada.desk)
                ada.dialog.get_by_label("Count").fill("3")
                ada.act("Send", ada.dialog)
            expect(ada.status).to_contain_text(re.compile("Your move|Game over"))
        expect(ada.desk).to_contain_text("The most credits in port")
        expect(ada.tab("Ledger").panel).to_contain_text("Purse")
        assert not ada.errors


def test_a_generated_client_knows_its_actions(server, tmp_path):
    (tmp_path / "openapi.json").write_bytes(server.http.get("/openapi.json").content)
    config = (ROOT / "examples/python/config.yaml").read_text()
    (tmp_path / "config.yaml").write_text(f"{config}post_hooks: []\n")
    options = {"cwd": tmp_path, "text": True, "env": os.environ | {"no_proxy": "127.0.0.1"}}
    generate = "generate --path openapi.json --config config.yaml --meta none --fail-on-warning"
    generator = Path(sys.executable).with_name("openapi-python-client")
    subprocess.run(
        [generator, *generate.split(), "--output-path", "starledger_client"], check=True, **options
    )
    party = Party(server, "contraband")
    command = [sys.executable, "-c", CLIENT, server.url, party.id, party.tokens[1]]
    assert subprocess.check_output(command, **options) == "ContrabandClaimed ContrabandView 5\n"


def test_a_campaign_with_proved_dice_verifies(server, followed, tmp_path):
    party = Party(server, "contraband", dice="proved").play(8)
    (tmp_path / "own").write_bytes(party.get(1, "export").content)
    uphold(party, {"type": "close"})
    (tmp_path / "closed").write_bytes(party.get(1, "export").content)
    verify = [
        followed[0] / ".venv/bin/starledger",
        "verify",
        "--strict",
        "--earlier",
        "own",
        "closed",
    ]
    said = subprocess.check_output(verify, cwd=tmp_path, text=True)
    assert said.startswith("Sound: the closed export")
    assert "rolls, against the dice key" in said

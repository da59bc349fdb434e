"""The tutorial's own commands generate both clients, which then meet harder cases."""

import json
import os
import re
import shutil
import subprocess
from email import message_from_bytes
from itertools import cycle, islice

import pytest

from projections.registry import GAMES
from tests.contract.checking import ROOT, committed
from tests.support.audit import rewind, uphold
from tests.support.party import Party, events, ok
from tests.support.programs import program
from tests.support.servers import eventually
from tests.support.webhooks import Mock

pytestmark = pytest.mark.xdist_group("clients")
PNG = b"\x89PNG"
OPTIONS = {"text": True, "env": os.environ | {"no_proxy": "127.0.0.1"}}


@pytest.fixture(scope="module")
def tutorial(sqlite_server, tmp_path_factory):
    program("npm")
    clone = tmp_path_factory.mktemp("clone")
    left_over = shutil.ignore_patterns(".venv", "node_modules")
    shutil.copytree(ROOT / "examples", clone / "examples", ignore=left_over)
    shutil.copy(ROOT / "constraints.txt", clone)
    blocks = re.findall(
        r"```sh\n(.*?)```", (ROOT / "docs/write-a-client.md").read_text(), re.DOTALL
    )
    script = "".join(blocks).replace("http://127.0.0.1:8000", sqlite_server.url)
    output = subprocess.check_output(
        ["bash", "-eo", "pipefail", "-c", script], cwd=clone, **OPTIONS
    )
    return clone / "examples", output


def python(tutorial, *arguments, **more):
    folder = tutorial[0] / "python"
    return subprocess.check_output(
        [folder / ".venv/bin/python", *arguments], cwd=folder, **OPTIONS, **more
    )


def test_the_tutorial_plays_a_game_and_follows_it(tutorial):
    _, played, followed = re.findall(r"^Ended by (\w+)", tutorial[1], re.MULTILINE)
    assert played == followed
    assert "\nHome is at " in tutorial[1]
    assert "cannot take the seat: This needs the scope `full`" in tutorial[1]
    (picture,) = re.findall(r"\*\*Club night\*\*: .* Rival\. The map is (\S+png)", tutorial[1])
    assert (tutorial[0] / "python" / picture).read_bytes().startswith(PNG)
    assert "\n1 campaign_created\n" in tutorial[1]


@pytest.mark.parametrize("ruleset", GAMES)
def test_the_python_client_plays_each_game_to_its_end(tutorial, sqlite_server, ruleset):
    _, campaign, token = python(tutorial, "play.py", sqlite_server.url, ruleset, "7").split()[:3]
    view = Party.resumed(sqlite_server, campaign, {"spectator": token}).view()
    assert (view["ruleset"], view["status"]) == (ruleset, "finished")


def posts(mock):
    """The message and the picture of each."""
    for headers, body in list(mock.calls):
        form = message_from_bytes(f"Content-Type: {headers['content-type']}\n\n".encode() + body)
        message, picture = (part.get_payload(decode=True) for part in form.get_payload())
        yield json.loads(message), picture


def test_the_club_bot_follows_twenty_campaigns_with_one_key(tutorial, own_server, tmp_path):
    folder, names = tutorial[0] / "python", [f"Table {number}" for number in range(20)]
    bot = [folder / ".venv/bin/python", folder / "club_bot.py", own_server.url]
    parties = [
        Party(own_server, game, name=name) for game, name in zip(cycle(GAMES), names, strict=False)
    ]
    first, *rest = parties
    link = f"{own_server.url}/#/enter/{first.id}/spectator/{first.tokens['spectator']}"
    subprocess.run([*bot, "follow", link], cwd=tmp_path, check=True, **OPTIONS)
    for party in rest:
        party.attach("spectator", json.loads((tmp_path / "club_bot.json").read_text())["key"])
    refused = subprocess.run(
        [*bot, "follow", first.id, first.tokens[1]], cwd=tmp_path, capture_output=True, **OPTIONS
    )
    assert (refused.returncode, refused.stderr[:10]) == (1, "wrong_role")

    def whose_turn(party):
        view = party.view()
        return view["name"], ", ".join(f"Player {seat}" for seat in view["awaiting"])

    def posted(skip=0):
        texts = [message["content"] for message, _ in islice(posts(mock), skip, None)]
        return [
            re.fullmatch(r"\*\*(.+)\*\*: .*waiting for (.+)\.", text).groups() for text in texts
        ]

    with Mock() as mock:
        subprocess.run([*bot, "post", mock.url], cwd=tmp_path, check=True, **OPTIONS)
        assert sorted(posted()) == sorted(map(whose_turn, parties))
        pictures = [picture for _, picture in posts(mock)]
        assert all(picture.startswith(PNG) for picture in pictures)
        assert len(set(pictures)) >= len(GAMES)

        with subprocess.Popen([*bot, "post", mock.url, "0.05"], cwd=tmp_path, **OPTIONS) as running:
            try:
                mock.answer = (500, {})
                parties[1].play(1)
                eventually(lambda: len(mock.calls) > 21)
                mock.answer = (204, {})
                eventually(
                    lambda: (
                        "Player 1"
                        not in json.loads((tmp_path / "club_bot.json").read_text())["posted"][
                            parties[1].id
                        ]
                    )
                )
                sent = len(mock.calls)
                own_server.stop()
                own_server.start(own_server.port)
                parties[6].play(1)
                eventually(lambda: len(mock.calls) > sent)
            finally:
                running.kill()
        assert set(posted(20)[: sent - 20]) == {whose_turn(parties[1])}
        assert posted(sent) == [whose_turn(parties[6])]


def test_the_generated_models_read_and_write_every_example_unchanged(tutorial):
    types = committed("openapi")["components"]["schemas"]
    examples = {name: each["examples"][0] for name, each in types.items() if "examples" in each}
    script = """if True:
        import json, sys
        from starledger_client import models
        given = json.load(sys.stdin)
        json.dump({n: getattr(models, n).from_dict(given[n]).to_dict() for n in given}, sys.stdout)
    """
    written = python(tutorial, "-c", script, input=json.dumps(examples))
    assert json.loads(written.replace("+00:00", "Z")) == examples


def test_a_generated_amendment_changes_only_what_it_names(tutorial, sqlite_server):
    script = """if True:
        import json
        from starledger_client.models import AmendMotion, PowerAmendment
        print(json.dumps(AmendMotion("amend", PowerAmendment(round_limit=50)).to_dict()))
    """
    party = Party(sqlite_server, "power", settings={"base_move": 9})
    uphold(party, json.loads(python(tutorial, "-c", script)))
    settings = party.view()["game"]["settings"]
    assert (settings["base_move"], settings["round_limit"]) == (9, 50)


def test_the_typescript_client_stops_at_a_close_or_a_bad_token(tutorial, party):
    uphold(party, {"type": "close"})
    for token, status, saying in ((party.tokens[1], 0, "Closed"), ("wrong", 1, "bad_token")):
        command = [program("node"), "follow.js", party.server.url, party.id, token]
        result = subprocess.run(
            command, cwd=tutorial[0] / "typescript", capture_output=True, **OPTIONS
        )
        assert result.returncode == status
        assert (result.stdout or result.stderr).splitlines()[-1].startswith(saying)


def test_the_typescript_client_resumes_after_a_drop_and_heeds_rewinds(tutorial, own_server):
    party = Party(own_server).play(10)
    command = [program("node"), "follow.js", own_server.url, party.id, party.tokens[1]]
    with subprocess.Popen(
        command, cwd=tutorial[0] / "typescript", stdout=subprocess.PIPE, **OPTIONS
    ) as follower:
        try:
            lines = [follower.stdout.readline() for _ in range(party.head)]
            own_server.stop()
            own_server.start(own_server.port)
            first_line = party.play(20).head
            rewind(party, 8)
            rewind(party.play(12), first_line - 3)
            ok(party.act(2, "resign"))
            *rest, verdict = follower.communicate(timeout=60)[0].splitlines()
        finally:
            follower.kill()

    log, spans = party.log(1), party.view()["line"]
    assert [int(line.split()[0]) for line in lines + rest] == [record["seq"] for record in log]
    rolled = {r["seq"]: sum(len(e["faces"]) for e in events(r, "dice_rolled")) for r in log}
    standing = sum(
        n for seq, n in rolled.items() if any(s["first"] <= seq <= s["last"] for s in spans)
    )
    assert 0 < standing < sum(rolled.values())
    assert f" {standing} dice" in verdict

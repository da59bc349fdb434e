"""OpenAPI Generator's Python client, against a real server and its replies."""

import json
import sys
from pathlib import Path

import pytest

from tests.contract.generators.comparing import assert_unchanged
from tests.contract.generators.generating import generate, run
from tests.contract.generators.played import HOUSE_RULES, assert_played

pytestmark = pytest.mark.xdist_group("generated python")


@pytest.fixture(scope="module")
def python(sqlite_server, tmp_path_factory):
    folder = generate("python", sqlite_server, tmp_path_factory.mktemp("python"))
    run([sys.executable, "-m", "compileall", "-q", "starledger_client"], folder)

    def script(name, given, *arguments):
        command = [sys.executable, Path(__file__).with_name(name), *arguments]
        return json.loads(run(command, folder, json.dumps(given), PYTHONPATH=str(folder)))

    return script


def test_the_traffic_has_every_operation(traffic):
    answered = {each["operation"] for each in traffic.exchanges if each["status"] < 300}
    assert answered == traffic.operations.keys()
    assert traffic.failed == []


def test_it_writes_every_request_and_reads_every_reply_with_nothing_lost(python, traffic):
    assert_unchanged(traffic, *python("python_replay.py", [traffic.exchanges, traffic.values]))


def test_it_creates_joins_acts_and_amends_in_every_game(python, sqlite_server):
    assert_played(sqlite_server, python("python_play.py", HOUSE_RULES, sqlite_server.url))

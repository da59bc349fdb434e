"""`make check-generators`: OpenAPI Generator's Java client, on the same traffic as Python's."""

import json
import os
from importlib.resources import files
from pathlib import Path

import pytest

from tests.contract.generators.comparing import assert_unchanged
from tests.contract.generators.generating import generate, run
from tests.contract.generators.played import HOUSE_RULES, assert_played

# The generator's own jar has every library that its code needs, bar this annotation.
LIBRARIES = files("openapi_generator_cli") / "openapi-generator.jar"
ANNOTATION = """package javax.annotation;
public @interface Generated { String value(); String date() default ""; String comments(); }
"""


@pytest.fixture(scope="module")
def java(sqlite_server, tmp_path_factory):
    folder = generate("java", sqlite_server, tmp_path_factory.mktemp("java"))
    (folder / "src/main/Generated.java").write_text(ANNOTATION)
    sources = [*(folder / "src/main").rglob("*.java"), *Path(__file__).parent.glob("*.java")]
    run(["javac", "-parameters", "-proc:none", "-cp", LIBRARIES, "-d", "classes", *sources], folder)

    def program(name, given, *arguments):
        options = [f"-Djava.io.tmpdir={folder}", "-Dsun.net.httpserver.nodelay=true"]
        command = ["java", *options, "-cp", f"classes{os.pathsep}{LIBRARIES}", name, *arguments]
        return json.loads(run(command, folder, json.dumps(given)))

    return program


def test_it_writes_every_request_and_reads_every_reply_with_nothing_lost(java, traffic):
    assert_unchanged(traffic, *java("Replay", [traffic.exchanges, traffic.values]))


def test_it_creates_joins_acts_and_amends_in_every_game(java, sqlite_server):
    assert_played(sqlite_server, java("Play", HOUSE_RULES, sqlite_server.url))

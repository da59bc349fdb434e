"""`make check-generators`: Redocly's recommended rules."""

import json
import os
import subprocess

from tests.contract.checking import ROOT

REDOCLY = ROOT / ".venv/node/node_modules/.bin/redocly"
OFFLINE = {"REDOCLY_TELEMETRY": "off", "REDOCLY_SUPPRESS_UPDATE_NOTICE": "true"}


def faults(document, folder):
    (folder / "openapi.json").write_text(json.dumps(document))
    command = [REDOCLY, "lint", "openapi.json", "--format=json", "--max-problems=10000"]
    done = subprocess.run(command, cwd=folder, env=os.environ | OFFLINE, stdout=subprocess.PIPE)
    return [
        (each["ruleId"], each["location"][0]["pointer"], each["message"])
        for each in json.loads(done.stdout)["problems"]
        if each["severity"] == "error" or "example" in each["ruleId"]
    ]


def test_there_is_no_error_and_no_warning_about_an_example(server, tmp_path):
    assert faults(server.http.get("/openapi.json").json(), tmp_path) == []


def test_both_would_be_found(server, tmp_path):
    document = server.http.get("/openapi.json").json()
    del document["servers"]
    document["components"]["schemas"]["JsonSchema"].pop("additionalProperties")
    found = {rule for rule, *_ in faults(document, tmp_path)}
    assert found == {"no-empty-servers", "no-invalid-media-type-examples"}

"""Runs OpenAPI Generator with the commands that docs/generators.md gives."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from tests.contract.checking import ROOT
from tests.support.programs import program

ENVIRONMENT = os.environ | {"no_proxy": "127.0.0.1"}
_ONLY_CODE = "apiTests=false,modelTests=false,apiDocs=false,modelDocs=false"


def generate(language, server, folder):
    program("java")
    (folder / "openapi.json").write_bytes(server.http.get("/openapi.json").content)
    page = (ROOT / "docs/generators.md").read_text().replace("\\\n", "")
    (line,) = re.findall(rf"^openapi-generator-cli generate .*-g {language} .*", page, re.MULTILINE)
    assert "--skip-validate-spec" not in line
    name, *arguments = shlex.split(line)
    command = [Path(sys.executable).with_name(name), *arguments, "--global-property", _ONLY_CODE]
    # The run is too short for Java's optimising compiler to pay.
    run(command, folder, JAVA_OPTS="-XX:TieredStopAtLevel=1")
    return folder / arguments[arguments.index("-o") + 1]


def run(command, folder, given=None, **variables):
    options = {"cwd": folder, "env": ENVIRONMENT | variables, "input": given}
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-4000:]
    return done.stdout

"""The SDK is a promise, so it changes only on purpose."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.contract.checking import ROOT
from tests.sdk import reference

PROMISED = Path(__file__).with_name("promised.txt")


def test_it_is_just_what_has_been_promised():
    """Add a line for a new name, or for a new field with a default. Never change or remove one."""
    assert list(reference.surface()) == PROMISED.read_text("utf-8").splitlines()


@pytest.mark.parametrize("module", reference.MODULES)
def test_every_name_is_documented(module):
    assert [each.name for each in reference.parts_of(module) if not each.doc] == []


def test_the_reference_is_current():
    """If this fails, run `make docs`."""
    assert reference.PAGE.read_text("utf-8") == reference.page()


@pytest.mark.parametrize("module", [each for each in reference.MODULES if ".sdk" in each])
def test_it_holds_nothing_that_the_built_in_games_do_without(module):
    source = "".join(each.read_text("utf-8") for each in ROOT.glob("[dp]*/games/**/*.py"))
    for name, origin in reference.origins(module).items():
        imported = rf"from {origin} import (\([^)]*|[^\n]*)\b{name}\b"
        assert re.search(rf"{imported}|\b(draw|drawing|forms)\.{name}\b", source), name


def test_the_example_uses_nothing_else():
    for path in (ROOT / "examples/plugin").rglob("*.py"):
        assert not re.search(
            r"(from|import) (api|infra|projections|domain)\b", path.read_text("utf-8")
        )


def test_importing_it_loads_no_server_and_no_game():
    code = "import sys, starledger.sdk.drawing, starledger.sdk.forms; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert [each for each in loaded if re.match(r"api|infra|litestar|\w+\.games", each)] == []

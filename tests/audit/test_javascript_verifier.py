"""The page's verifier, as examples/verify.mjs runs it, agrees with `starledger verify`."""

import json
import subprocess

import pytest

from projections.registry import GAMES
from tests.audit.forgeries import AGAINST_THE_DICE, EDITS, slip_in_a_key
from tests.support.audit import NODE_VERIFIER, cli, exported_campaign, forged, parsed, written
from tests.support.programs import program


@pytest.fixture
def node(tmp_path):
    def run(*contents):
        paths = [tmp_path / name for name in ("export", "receipt")[: len(contents)]]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content)
        return subprocess.run(
            [program("node"), NODE_VERIFIER, *paths], capture_output=True, text=True
        )

    return run


@pytest.mark.parametrize(
    ("ruleset", "terms"),
    [
        *((ruleset, {}) for ruleset in GAMES),
        ("lightyear", {"rewind_dice": "fresh", "settings": {"fog": "sensors"}}),
        ("lightyear", {"dice": "seeded", "seed": -7}),
    ],
)
def test_it_proves_the_same_rolls_as_starledger(node, verify, server, ruleset, terms):
    files = exported_campaign(server, ruleset, moves=30, **terms)[1]
    for export in (files.fogged, files.operator, files.closed):
        result, ours = node(export, files.receipt), verify(export)
        assert (result.returncode, ours.exit_code) == (0, 0), result.stderr + ours.stderr
        counts = json.loads(result.stdout)
        assert counts["records"] == parsed(export)[0]["head"]
        assert (f"- {counts['proved']} roll" in ours.stdout) == bool(counts["proved"])
    assert counts["proved"]
    assert not counts["sealed"]


def test_it_follows_a_campaign_to_a_new_host(node, files, tmp_path):
    (tmp_path / "old").write_bytes(files.operator)
    campaign = json.loads(cli("import", tmp_path / "old", "--database", tmp_path / "db").stdout)[
        "id"
    ]
    moved = cli("export", campaign, "--database", tmp_path / "db").stdout_bytes
    assert node(moved, files.receipt).returncode == 0


@pytest.mark.parametrize("edit", EDITS)
def test_it_catches_an_edit(node, files, edit):
    lines = parsed(files.closed)
    seq = edit(lines)
    assert node(written(lines)).stderr.startswith(f"record {seq}:")


@pytest.mark.parametrize("edit", [*AGAINST_THE_DICE, slip_in_a_key])
def test_it_catches_a_host_that_signs_its_forgery(node, files, edit):
    lines = parsed(files.fogged if edit is slip_in_a_key else files.closed)
    seq = edit(lines)
    assert node(forged(lines, files.signer)).stderr.startswith(f"record {seq}:")

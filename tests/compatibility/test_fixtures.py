"""What a release stored opens whole in this one."""

import gzip
import json
from pathlib import Path

import pytest

from tests.compatibility.make import answers
from tests.support.audit import cli, rewind
from tests.support.party import Party, ok
from tests.support.servers import Running

SETS = sorted(path.parent for path in Path(__file__).parent.glob("*/starledger.db.gz"))


@pytest.fixture(params=SETS, ids=lambda folder: folder.name)
def stored(request, tmp_path):
    for packed in request.param.glob("*.gz"):
        (tmp_path / packed.stem).write_bytes(gzip.decompress(packed.read_bytes()))
    return tmp_path


def still_holds(then, now, path=""):
    """A later release may add fields, and must keep the rest."""
    if isinstance(then, dict):
        for name, value in then.items():
            still_holds(value, now[name], f"{path}.{name}")
    elif isinstance(then, list):
        for index, (old, new) in enumerate(zip(then, now, strict=True)):
            still_holds(old, new, f"{path}[{index}]")
    else:
        assert then == now, path


def test_there_are_fixtures():
    assert SETS


@pytest.mark.parametrize("rebuilt", [False, True])
def test_a_database_gives_the_same_answers_and_plays_on(stored, rebuilt):
    if rebuilt:
        assert cli("rebuild", "--database", stored / "starledger.db").exit_code == 0
    with Running(stored / "starledger.db") as server:
        for campaign in json.loads((stored / "campaigns.json").read_text()):
            party = Party.resumed(server, campaign["id"], dict(campaign["tokens"]))
            still_holds(campaign["answers"], answers(party))
            assert ok(party.post("organiser", "start", key="start"))["seq"] == 4
            rewind(party, 12)
            head = party.head
            assert party.play(1).head == head + 1


def test_exports_verify_against_their_receipts_and_import(stored):
    for export in stored.glob("*-operator.jsonl"):
        game = export.name.partition("-")[0]
        beside = (
            "--receipt",
            stored / f"{game}-receipt.json",
            "--earlier",
            stored / f"{game}-seat.jsonl",
        )
        verified = cli("verify", export, *beside)
        assert verified.exit_code == 0, verified.output
    for export in (*stored.glob("*-operator.jsonl"), stored / "closed.jsonl"):
        imported = cli("import", export, "--database", stored / "new.db")
        assert imported.exit_code == 0, imported.output

import json
import os
import subprocess

import pytest

from infra.archive import importing
from infra.store.errors import StoreDown
from tests.audit.forgeries import change_a_face
from tests.support.audit import cli, exported_campaign, parsed, rewind, written
from tests.support.party import events, ok, problem
from tests.support.servers import STARLEDGER


@pytest.fixture
def import_campaign(own_server, tmp_path):
    def run(export):
        (tmp_path / "in.jsonl").write_bytes(export)
        return cli("import", tmp_path / "in.jsonl", "--database", own_server.path)

    return run


def move(party, server, imported):
    assert imported.exit_code == 0, imported.output
    printed = json.loads(imported.stdout)
    party.server = server
    party.adopt(printed)
    party.tokens |= {each["seat"]: each["token"] for each in printed["seats"]}


def test_the_operator_is_warned_on_standard_error(server, party):
    result = cli("export", party.id.upper(), "--database", server.path)
    assert "Keep this export private" in result.stderr
    assert parsed(result.stdout_bytes)[0]["dice_secret"]["index"] == 999
    assert "no campaign 'nope'" in cli("export", "nope", "--database", server.path).stderr


def test_an_operators_export_plays_on_under_the_new_hosts_key(
    server, own_server, import_campaign, verify
):
    party, files = exported_campaign(server, close=False)
    old_headers, log, game = party.headers(1), party.log(1), party.view(1)["game"]
    entries = party.read(1, "ledger/entries")
    at_home = [r["events"] for r in party.play(15).log(1)[len(log) :]]

    move(party, own_server, import_campaign(files.operator))
    problem(own_server.http.get(f"{party.path}/view", headers=old_headers), 401, "bad_token")
    *kept, handover = party.log(1)
    assert (kept, party.view(1)["game"]) == (log, game)
    assert party.read(1, "ledger/entries") == entries
    assert events(handover, "key_changed")[0]["signing_key"] == own_server.runtime.signer.public_key
    assert ok(party.post("organiser", "start", key="start"))["seq"] == 4
    assert [r["events"] for r in party.play(15).log(1)[len(log) + 1 :]] == at_home

    rewind(party, 20)
    result = verify(party.get(1, "export").content, receipt=files.receipt)
    assert f"moved to this key at record {handover['seq']}" in result.stdout
    assert "Anyone could have added that record" in result.stdout
    complete = cli("export", party.id, "--database", own_server.path).stdout_bytes
    assert verify(complete, "--strict", earlier=files.early).exit_code == 1
    assert verify(complete, "--strict", earlier=party.get(1, "export").content).exit_code == 0
    receipt = party.get(1, "receipt").content
    assert "Anyone could" not in verify(party.get(1, "export").content, receipt=receipt).stdout


def test_a_closed_export_is_read_only_and_keeps_its_signature(server, own_server, import_campaign):
    party, files = exported_campaign(server)
    receipt, view = party.read(1, "receipt"), party.view(2, at=30)
    assert cli("export", party.id, "--database", server.path).stdout_bytes == files.closed
    move(party, own_server, import_campaign(files.closed))
    assert (party.read(1, "receipt"), party.view(2, at=30)) == (receipt, view)
    assert party.get("spectator", "export").content == files.closed
    problem(party.act(1, "pass"), 409, "closed")


def test_an_import_never_overwrites(own_server, import_campaign, files):
    campaign = json.loads(import_campaign(files.operator).stdout)["id"]
    before = own_server.store.head(campaign), own_server.store.tokens(campaign).all
    again = import_campaign(files.closed)
    assert (again.exit_code, "is never overwritten" in again.stderr) == (1, True)
    assert (own_server.store.head(campaign), own_server.store.tokens(campaign).all) == before


def test_a_fogged_cut_edited_or_huge_file_imports_nothing(
    own_server, import_campaign, files, monkeypatch
):
    edited = parsed(files.operator)
    change_a_face(edited)
    for export, saying in [
        (files.fogged, "only what one viewer may know"),
        (files.operator[:-600], "cut off"),
        (written(edited), "is not sound at record"),
    ]:
        result = import_campaign(export)
        assert (result.exit_code, result.stdout, saying in result.stderr) == (1, "", True)
    monkeypatch.setattr("api.cli.transfer.IMPORT_BYTES", 1000)
    assert "import limit" in import_campaign(files.operator).stderr
    assert own_server.store.campaigns() == []


def test_a_failure_midway_imports_nothing(own_server, import_campaign, files, monkeypatch):

    copied = importing._copied

    def interrupted(*arguments):
        yield next(copied(*arguments))[:50]
        raise StoreDown("disk full")

    monkeypatch.setattr(importing, "_copied", interrupted)
    assert "disk full" in import_campaign(files.operator).stderr
    assert own_server.store.campaigns() == []
    assert own_server.store.head(parsed(files.operator)[0]["campaign"]) == 0


def test_an_import_whose_tokens_cannot_be_printed_is_not_made(own_server, files, tmp_path):
    (tmp_path / "in.jsonl").write_bytes(files.operator)
    closed_end, output = os.pipe()
    os.close(closed_end)
    command = [STARLEDGER, "import", tmp_path / "in.jsonl", "--database", own_server.path]
    result = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, text=True)
    os.close(output)
    assert (result.returncode, result.stderr) == (
        1,
        "Error: Cannot write the output: Broken pipe.\n",
    )
    assert own_server.store.campaigns() == []

"""A program that was written against a release works with this one."""

import gzip
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from projections.registry import GAMES
from tests.compatibility.conftest import RELEASES, unpacked
from tests.contract.checking import ROOT, committed
from tests.support.audit import exported_campaign, parsed, uphold
from tests.support.battles import at_war, back_home, fight, join_battle
from tests.support.party import Party, ok
from tests.support.programs import program

READ_THE_LOG = """if True:
    import sys
    from starledger_client import AuthenticatedClient
    from starledger_client.api.play import get_log
    client = AuthenticatedClient(sys.argv[1], sys.argv[3])
    page = get_log.sync(sys.argv[2], client=client, limit=1000)
    print(len(page.records), page.head)
"""


def released_contract(folder):
    packed = ROOT / f"tests/contract/released/{folder.name.removeprefix('release-')}.json.gz"
    return gzip.decompress(packed.read_bytes())


@pytest.fixture(scope="module", params=RELEASES, ids=lambda folder: folder.name)
def old_client(request, tmp_path_factory):
    """Runs Python beside the release's example player, and a client generated from its contract."""
    folder = unpacked(request.param, tmp_path_factory.mktemp("client"))
    (folder / "openapi.json").write_bytes(released_contract(request.param))
    config = (ROOT / "examples/python/config.yaml").read_text()
    (folder / "config.yaml").write_text(f"{config}post_hooks: []\n")
    options = {"cwd": folder, "text": True, "env": os.environ | {"no_proxy": "127.0.0.1"}}
    generate = "generate --path openapi.json --config config.yaml --meta none".split()  # noqa: SIM905
    generator = Path(sys.executable).with_name("openapi-python-client")
    subprocess.check_output([generator, *generate, "--output-path", "starledger_client"], **options)
    return lambda *arguments: subprocess.check_output([sys.executable, *arguments], **options)


@pytest.mark.xdist_group("released client")
@pytest.mark.parametrize("ruleset", GAMES)
def test_a_client_from_its_contract_finishes_a_game_and_reads_the_log(old_client, server, ruleset):
    url, campaign, token = old_client("play.py", server.url, ruleset, "7").split()[:3]
    view = Party.resumed(server, campaign, {"spectator": token}).view()
    assert (view["ruleset"], view["status"]) == (ruleset, "finished")
    read = old_client("-c", READ_THE_LOG, url, campaign, token).split()
    assert read == [str(min(view["seq"], 1000)), str(view["seq"])]


@pytest.mark.parametrize("folder", RELEASES, ids=lambda folder: folder.name)
def test_every_schema_keeps_its_name_and_its_tag(folder):
    def tags(document):
        return {
            name: {key: each["const"] for key, each in fields.items() if "const" in each}
            for name, schema in document["components"]["schemas"].items()
            for fields in [schema.get("properties", {})]
        }

    stream = gzip.decompress((folder / "asyncapi.json.gz").read_bytes())
    for name, old in (("openapi", released_contract(folder)), ("asyncapi", stream)):
        assert tags(json.loads(old)).items() <= tags(committed(name)).items()


def accepts(release, export, receipt):
    (release / "export").write_bytes(export)
    (release / "receipt").write_bytes(receipt)
    if (release / "verifier.tar").exists():
        shutil.unpack_archive(release / "verifier.tar", release, filter="data")
    command = [program("node"), next(release.rglob("verify.mjs")), "export", "receipt"]
    result = subprocess.run(command, cwd=release, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert json.loads(result.stdout)["records"] >= parsed(export)[0]["head"]


@pytest.mark.parametrize("ruleset", GAMES)
def test_its_javascript_verifier_accepts_new_exports(release, server, ruleset):
    files = exported_campaign(server, ruleset, moves=12)[1]
    for export in (files.fogged, files.operator, files.closed):
        accepts(release, export, files.receipt)


def test_it_accepts_one_with_a_linked_battle_a_message_and_a_new_token(release, server):
    party = at_war(server, "power", dice="committed", turn_seconds=3600)
    fight(join_battle(party))
    back_home(party)
    ok(party.post(1, "messages", {"text": "Well fought.", "to": [2]}))
    party.tokens[1] = ok(party.post(1, "token"))["token"]
    receipt = party.get(1, "receipt").content
    accepts(release, party.get(1, "export").content, receipt)
    uphold(party, {"type": "close"})
    accepts(release, party.get(1, "export").content, receipt)

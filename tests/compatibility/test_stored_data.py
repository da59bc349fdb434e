"""What a release stored opens whole in this one."""

import gzip
import json
import re

import pytest

from domain.campaign.dice.source import seeded_chain
from domain.campaign.log.chain import GENESIS, SALT_BYTES, hash_record
from infra.auth.credentials import hashed
from infra.store.rows import Append, CampaignSecrets
from projections.registry import GAMES
from tests.compatibility.conftest import RELEASES, SETS
from tests.compatibility.make import answers
from tests.contract.checking import ROOT
from tests.support.audit import cli, rewind, uphold
from tests.support.battles import back_home, battle_of, fight
from tests.support.party import Party, events, ok, problem
from tests.support.servers import ThreadServer, eventually

# 0.1.0 guessed a ledger entry's rolls, and gave a seat a symbol that the picture did not use.
CORRECTED = re.compile(r"(entries\[\d+]\.rolls|(view|earlier)\.seats\[\d+]\.symbol)$")


def still_holds(then, now, path=""):
    """A later release may add fields and amendable settings, and must keep the rest."""
    if isinstance(then, dict):
        for name, value in then.items():
            if not CORRECTED.search(f"{path}.{name}"):
                still_holds(value, now[name], f"{path}.{name}")
    elif path.endswith(".amendable"):
        assert set(then) <= set(now), path
    elif isinstance(then, list):
        for index, (old, new) in enumerate(zip(then, now, strict=True)):
            still_holds(old, new, f"{path}[{index}]")
    else:
        assert then == now, path


def resumed(server, saved):
    party = Party.resumed(server, saved["id"], dict(saved["tokens"]))
    party.invite = saved.get("invite")
    return party


def passes_strictly(export):
    result = cli("verify", export, "--strict")
    assert (result.exit_code, result.stdout[:17]) == (0, "Sound: the closed"), result.output


def closes_and_passes_strictly(party, folder):
    uphold(party, {"type": "close"})
    (folder / "export").write_bytes(party.get(1, "export").content)
    passes_strictly(folder / "export")


def test_there_are_fixtures():
    assert SETS
    assert RELEASES


@pytest.mark.parametrize("rebuilt", [False, True])
def test_a_database_gives_the_same_answers_plays_on_closes_and_verifies(stored, rebuilt):
    if rebuilt:
        assert cli("rebuild", "--database", stored / "starledger.db").exit_code == 0
    with ThreadServer(stored / "starledger.db") as server:
        for campaign in json.loads((stored / "campaigns.json").read_text()):
            party = resumed(server, campaign)
            still_holds(campaign["answers"], answers(party))
            assert ok(party.post("organiser", "start", key="start"))["seq"] == 4
            rewind(party, 12)
            head = party.head
            assert party.play(1).head == head + 1
            closes_and_passes_strictly(party, stored)


def test_a_stored_campaign_keeps_its_readings_through_an_amendment(release):
    with ThreadServer(release / "starledger.db") as server:
        for campaign in json.loads((release / "campaigns.json").read_text()):
            party = resumed(server, campaign)
            rewind(party, 12)
            stored = campaign["answers"]["1"]["earlier"]["game"]["settings"]
            uphold(party, {"type": "amend", "settings": {"round_limit": 77}, "reason": "Longer."})
            settings = party.view(1)["game"]["settings"]
            earlier = GAMES[settings["ruleset"]].rules.earlier_settings
            assert earlier
            still_holds(earlier | stored | {"round_limit": 77}, settings)
            assert "77" in json.dumps(party.read(1, "story", after=party.head - 1))
            closes_and_passes_strictly(party, release)


def test_a_stored_ledger_entry_has_only_the_rolls_that_decided_it(release, request):
    with ThreadServer(release / "starledger.db") as server:
        found = {}
        for campaign in json.loads((release / "campaigns.json").read_text()):
            party = resumed(server, campaign)
            ruleset = party.view()["ruleset"]
            for entry in party.read(1, "ledger/entries")["entries"]:
                assert entry["text"].endswith(".")
                purposes = found.setdefault((ruleset, entry["reason"]), set())
                purposes.update(roll["purpose"] for roll in entry["rolls"])
    assert found["lightyear", "mining"] == {"mining"}
    # In that set, the seat never drew an income in the record that rolled for it.
    assert found["jump", "income"] == (
        {"economic value"} if "0.3.0" not in request.node.name else set()
    )
    assert found["jump", "colony"] == found.get(("builder", "income"), set()) == set()
    assert found["builder", "harvest"] == {"harvest metal", "harvest water", "harvest fuel"}


@pytest.mark.both_stores
def test_what_was_under_way_goes_on_closes_and_verifies(release, released_database):
    with ThreadServer(released_database) as server:
        saved = json.loads((release / "unfinished.json").read_text())
        parties = {name: resumed(server, each) for name, each in saved.items()}

        timed = parties["timed"]
        head, (proposal,) = timed.head, timed.view()["proposals"]
        assert timed.read(2, "webhook")["url"] == "https://hooks.example.org/starledger"
        voted = timed.post(2, f"proposals/{proposal['id']}/votes", {"agree": True})
        assert ok(voted)["status"] == "upheld"
        server.clock.advance(hours=3)
        eventually(lambda: any(events(record, "timed_out") for record in timed.log(1)[head:]))

        assert parties["late"].join("Last of all") == 4
        fight(battle_of(parties["battle"]))
        back_home(parties["battle"])
        assert parties["lobby"].join("Second") == 2
        ok(parties["lobby"].post("organiser", "start"))

        server.wait_for_jobs()
        for party in parties.values():
            head = party.head
            assert party.play(1).head > head
            closes_and_passes_strictly(party, release)


def test_closed_exports_pass_the_strict_audit(stored):
    exports = list(stored.glob("*closed.jsonl"))
    assert exports
    for export in exports:
        passes_strictly(export)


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


def test_a_log_of_the_first_releases_test_game_is_kept_though_the_game_is_gone(tmp_path):
    saved = ROOT / "tests/games/salvage/recorded/richest.jsonl.gz"
    bodies = gzip.decompress(saved.read_bytes()).splitlines()
    first = {"secrets": CampaignSecrets(seeded_chain(1), "invite"), "tokens": {hashed("token"): 1}}
    appends, head = [], GENESIS
    for seq, body in enumerate(bodies, start=1):
        stored = hash_record(body, bytes(SALT_BYTES), head)
        appends.append(Append("sandbox", seq, stored, **(first if seq == 1 else {})))
        head = stored.hash
    with ThreadServer(tmp_path / "games.db") as server:
        server.store.append(appends)
        answer = Party.resumed(server, "sandbox", {1: "token"}).get(1, "view")
        problem(answer, 503, "game_not_installed", "'salvage', which is not installed")
        assert [each.body for each in server.store.records("sandbox", 0, len(bodies))] == bodies

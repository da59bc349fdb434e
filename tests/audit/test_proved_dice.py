"""Proved dice in exports, as both verifiers judge them."""

import json
import subprocess

import msgspec
import pytest

from projections.registry import GAMES
from tests.audit.forgeries import AGAINST_THE_PROOFS, change_a_face, skip_a_roll
from tests.support.audit import (
    NODE_VERIFIER,
    cheat_once,
    checked_by_both,
    cli,
    exported_campaign,
    first_event,
    forged,
    operator_export,
    parsed,
    rewind,
    rolls_in,
    uphold,
    written,
)
from tests.support.battles import at_war, back_home, battle_of, fight, join_battle
from tests.support.party import Party, ok
from tests.support.programs import program
from tests.support.servers import ThreadServer, run

pytestmark = pytest.mark.usefixtures("fixed_dice_secret")


@pytest.fixture(scope="module")
def proved(sqlite_server):
    return exported_campaign(sqlite_server, dice="proved")[1]


@pytest.fixture
def all_proved(tmp_path):
    """Requires both verifiers to prove every roll in an export, and returns how many there are."""

    def check(export, receipt=None):
        ours, node = checked_by_both(tmp_path, export, receipt)
        assert (ours.exit_code, node.returncode) == (0, 0), ours.output + node.stderr
        rolls = rolls_in(line for line in parsed(export) if "events" in line)
        assert json.loads(node.stdout)["proved"] == rolls
        assert not rolls or f"- {rolls} roll" in ours.stdout
        assert "sealed until the dice" not in ours.stdout
        return rolls

    return check


@pytest.fixture
def caught(tmp_path):
    def check(export, seq, cause, receipt=None):
        ours, node = checked_by_both(tmp_path, export, receipt)
        assert (ours.exit_code, node.returncode) == (1, 1)
        for said in (ours.stderr, node.stderr):
            assert any(f"record {seq}{end}" in said for end in " :."), said
            assert cause in said

    return check


@pytest.mark.parametrize(
    ("ruleset", "terms"),
    [
        *((ruleset, {}) for ruleset in GAMES),
        ("lightyear", {"rewind_dice": "fresh", "settings": {"fog": "sensors"}}),
    ],
)
def test_every_roll_seen_is_proved_at_once_and_the_rest_at_closing(
    server, all_proved, verify, ruleset, terms
):
    files = exported_campaign(server, ruleset, moves=30, dice="proved", **terms)[1]
    assert parsed(files.fogged)[0]["dice_secret"] is None
    seen = all_proved(files.fogged, files.receipt)
    assert seen <= all_proved(files.closed, files.receipt) > 0
    assert verify(files.closed, "--strict", earlier=files.fogged).exit_code == 0


def test_only_proved_dice_need_the_new_version_of_the_export(proved, files):
    assert [parsed(each.closed)[0]["version"] for each in (files, proved)] == [1, 2]
    assert b"dice_key" not in files.closed


@pytest.mark.parametrize("edit", AGAINST_THE_PROOFS)
def test_a_host_that_signs_a_bad_proof_or_key_is_caught_at_its_record(proved, caught, edit):
    lines = parsed(proved.early)
    seq = edit(lines)
    caught(forged(lines, proved.signer), seq, AGAINST_THE_PROOFS[edit])


@pytest.mark.parametrize(("edit", "cause"), [(change_a_face, "gives"), (skip_a_roll, "count")])
def test_closing_holds_every_roll_to_the_private_key(proved, caught, edit, cause):
    lines = parsed(proved.closed)
    seq = edit(lines)
    caught(forged(lines, proved.signer), seq, cause)


def test_a_log_that_is_shorter_than_the_receipt_is_caught(proved, caught):
    lines = parsed(proved.early)
    lines[0]["balances"] = {}
    caught(forged(lines[:31] + lines[-1:], proved.signer), 44, "ends at record 30", proved.receipt)


def test_a_host_that_changes_one_roll_is_caught_with_no_vote(own_server, caught, all_proved):
    party = Party(own_server, dice="proved").play(12)
    assert all_proved(party.get(1, "export").content)
    seq = cheat_once(party)
    caught(party.play(5).get(1, "export").content, seq, "its proof gives")


def test_a_battles_rolls_are_proved_through_a_move_and_closing(
    server, all_proved, caught, tmp_path
):
    party = at_war(server, "power", dice="proved", rewind_dice="fresh")
    before = party.head
    fight(join_battle(party), 4)
    rewind(party, before)
    battle = fight(join_battle(party), 8)
    assert len(battle.read(1, "dice/proofs")["proofs"]) == rolls_in(battle.log(1)) > 0
    export = party.get(1, "export").content
    seen = all_proved(export, battle.get(1, "receipt").content)

    lines = parsed(export)
    line, opened = first_event(lines, "battle_opened")
    opened["entropy"] = "0" * 64
    caught(forged(lines, server.runtime.signer), line["seq"], "entropy is not the one that is due")

    (tmp_path / "moving").write_bytes(operator_export(party))
    issued = json.loads(cli("import", tmp_path / "moving", "--database", tmp_path / "db").stdout)
    party.adopt(issued)
    party.tokens |= {each["seat"]: each["token"] for each in issued["seats"]}
    with ThreadServer(tmp_path / "db") as party.server:
        fight(battle_of(party))
        back_home(party)
        moved = all_proved(party.get(1, "export").content)
        uphold(party, {"type": "close"})
        assert seen < moved < all_proved(party.get(1, "export").content)


def test_both_verifiers_read_standard_input(proved, verify):
    from_file, text = verify(proved.fogged).stdout, proved.fogged.decode()
    assert run("verify", input=text).stdout == run("verify", "-", input=text).stdout == from_file
    cut = run("verify", input=text[:5000])
    assert (cut.returncode, "The input is not sound" in cut.stderr) == (1, True)
    node = subprocess.check_output([program("node"), NODE_VERIFIER, "-"], input=proved.fogged)
    assert json.loads(node)["records"] == parsed(proved.fogged)[0]["head"]


def evidence(export, receipt, finding="It is wrong."):
    line = {"type": "evidence", "receipts": [json.loads(receipt)], "finding": finding}
    return written([line]) + export


def test_an_evidence_file_holds_the_export_to_its_receipts(proved, caught, verify):
    lines = parsed(proved.closed)
    lines[2]["events"][0]["name"] = lines[2]["action"]["name"] = "Eve"
    case = evidence(forged(lines, proved.signer), proved.receipt)
    caught(case, 44, "receipt")
    assert "signed this export just as it stands, and the receipts too" in verify(case).stderr


def test_evidence_that_a_player_made_up_shows_nothing_against_the_host(proved, verify):
    sound = verify(evidence(proved.early, proved.receipt, "Cheat!\x1b[2J"))
    assert (sound.exit_code, "do not bear out: Cheat!?[2J" in sound.stdout) == (0, True)
    lines = parsed(proved.early)
    change_a_face(lines)
    assert (
        "shows nothing against the host" in verify(evidence(written(lines), proved.receipt)).stderr
    )
    doctored = msgspec.json.encode(json.loads(proved.receipt) | {"hash": "0" * 64})
    assert "proves nothing" in verify(evidence(proved.early, doctored)).stderr


def test_a_fingerprint_is_checked_against_the_readers_own_log(server, verify):
    party = Party(server, dice="proved").play(4)
    theirs = verify(party.get(2, "export").content).stdout.splitlines()[-1]
    ok(party.post(1, "messages", {"text": "Later."}))
    mine, seq = party.get(1, "export").content, party.head - 1
    assert f"fingerprint for record {seq}" in verify(mine, "--fingerprint", theirs.upper()).stdout
    for text, saying in (
        (theirs[:-32] + "0" * 32, "does not match the fingerprint"),
        (theirs.replace(f"/{seq}/", "/99/"), "no record 99"),
        (theirs[:-1], "32 digits"),
    ):
        result = verify(mine, "--fingerprint", text)
        assert (bool(result.exit_code), saying in result.stderr) == (True, True)

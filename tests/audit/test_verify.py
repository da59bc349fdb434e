import codecs
import gzip
import json
from dataclasses import replace
from random import Random

import pytest

from domain.campaign import versions
from infra.auth.signing import Signer
from projections.registry import GAMES
from tests.audit.forgeries import AGAINST_THE_DICE, EDITS, slip_in_a_key
from tests.support.audit import exported_campaign, first_event, forged, parsed, written
from tests.support.party import Party, events

SCOPES = ["fogged", "operator", "closed"]


def fails(result, *sayings):
    assert result.exit_code == 1, result.output
    for saying in sayings:
        assert saying in result.stderr


@pytest.mark.parametrize("scope", ["operator", "closed"])
def test_a_complete_export_is_checked_in_full(verify, files, scope):
    result = verify(getattr(files, scope), "--strict", receipt=files.receipt, earlier=files.fogged)
    assert result.exit_code == 0, result.output
    for saying in ("judged again", "extends the receipt for record 44", "showed the truth"):
        assert saying in result.stdout
    assert "Nothing is sealed." in result.stdout


def test_a_fogged_export_says_what_is_still_sealed(verify, files):
    early, later = verify(files.early), verify(files.fogged, receipt=files.receipt)
    assert (early.exit_code, later.exit_code) == (0, 0)
    assert early.stdout.startswith("Sound, partial: seat 1's export of 'The Long War'")
    assert "against the dice commitment" not in early.stdout
    assert "against the dice commitment" in later.stdout
    assert "sealed until the dice are opened" in later.stdout
    fails(verify(files.fogged, "--strict"), "partial")


def test_a_fogged_export_is_the_viewers_log_and_nothing_hidden(server):
    party, files = exported_campaign(server, close=False)
    header, *records, _ = parsed(files.fogged)
    extras = ("salt", "stored", "sum")
    assert [{k: v for k, v in r.items() if k not in extras} for r in records] == party.log(1)
    assert header["dice_secret"]["index"] == 0
    assert b'researched\\",\\"seat\\":1' in files.fogged
    assert b'researched\\",\\"seat\\":2' not in files.fogged
    assert b'researched\\",\\"seat\\":2' in files.operator
    assert parsed(files.early)[0]["dice_secret"] is None
    assert [r["seq"] for r in parsed(files.operator)[1:-1] if "key" in r] == [4]


@pytest.mark.parametrize(
    "terms",
    [{"rewind_dice": "fresh", "settings": {"fog": "sensors"}}, {"dice": "seeded", "seed": -3}],
)
def test_other_dice_policies_verify(verify, server, terms):
    files = exported_campaign(server, **terms)[1]
    assert verify(files.fogged).exit_code == 0
    assert verify(files.closed, "--strict", earlier=files.fogged).exit_code == 0


def test_declared_dice_verify(verify, server):
    party = Party(server, dice="declared", settings={"fog": "none"}).play(2)
    for _ in range(20):
        seat = party.to_move
        action = party.read(seat, "hint")["action"]
        if party.act(seat, action).status_code == 409:
            assert events(party.act(seat, action, faces=[9]).json(), "dice_rolled")
    assert (
        "declared rolls, for possible faces only" in verify(party.get(1, "export").content).stdout
    )


@pytest.mark.parametrize("scope", SCOPES)
@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_is_caught_at_its_record(verify, files, scope, edit):
    lines = parsed(getattr(files, scope))
    seq = edit(lines)
    fails(verify(written(lines)), f"record {seq} (line {seq + 1})")


@pytest.mark.parametrize("scope", SCOPES)
def test_a_cut_tail_is_caught(verify, files, scope):
    export = getattr(files, scope)
    lines = export.splitlines(keepends=True)
    fails(verify(b"".join(lines[:31])), "line 31", "cut off after record 30")
    fails(verify(b"".join(lines[:31]) + lines[31][:90]), "line 32", "cut off here")
    fails(verify(b"".join(lines[:31] + lines[-1:])), "stops at record 30")
    fails(verify(export + lines[5]), "more after the signature")


def test_the_forgers_tools_leave_an_unedited_export_sound(verify, files):
    assert verify(forged(parsed(files.closed), files.signer), receipt=files.receipt).exit_code == 0


@pytest.mark.parametrize("edit", [*EDITS, *AGAINST_THE_DICE])
def test_a_host_that_rebuilds_and_signs_the_chain_is_still_caught_by_the_rules(verify, files, edit):
    lines = parsed(files.closed)
    edit(lines)
    fails(verify(forged(lines, files.signer)), "is not sound at record")


def test_a_chain_rebuilt_after_an_edit_is_caught_by_a_receipt(verify, files):
    lines = parsed(files.closed)
    lines[2]["events"][0]["name"] = lines[2]["action"]["name"] = "Eve"
    rebuilt = forged(lines, files.signer)
    assert verify(rebuilt).exit_code == 0
    fails(verify(rebuilt, receipt=files.receipt), "record 44", "history was rewritten")
    fails(verify(rebuilt, earlier=files.early), "record 2", "another record here")


def test_a_log_cut_short_and_signed_again_is_caught_by_a_receipt(verify, files):
    lines = parsed(files.operator)
    shorter = forged(lines[:31] + lines[-1:], files.signer)
    assert verify(shorter).exit_code == 0
    fails(verify(shorter, receipt=files.receipt), "ends at record 30", "record 44")


def test_a_signature_by_another_key_is_caught(verify, files):
    fails(verify(forged(parsed(files.closed), Signer(bytes(32)))), "not by the key")


def test_a_new_key_cannot_hide_in_a_fogged_record(verify, files):
    lines = parsed(files.fogged)
    seq = slip_in_a_key(lines)
    fails(verify(forged(lines, files.signer)), f"record {seq} ", "stored text is missing")


def test_a_lie_told_under_fog_is_caught_by_the_books_or_at_the_close(verify, files):
    lines = parsed(files.early)
    _, posted = first_event(lines, "posted", reason="spent")
    posted["amount"] += 1
    fails(verify(forged(lines, files.signer)), "but its postings come to")

    lines[0]["balances"][posted["from"]][posted["resource"]] -= 1
    lie = forged(lines, files.signer)
    assert verify(lie).exit_code == 0
    fails(verify(files.closed, earlier=lie), "what was shown is not what the complete record gives")


def test_older_rules_excuse_neither_the_books_nor_the_votes(verify, files, monkeypatch):
    old = GAMES["lightyear"]
    newer = replace(old.rules, version=old.rules.version + 1)
    monkeypatch.setitem(GAMES, "lightyear", replace(old, rules=newer))
    assert verify(files.closed).stdout.startswith("Sound, partial")

    lines = parsed(files.closed)
    line, posted = first_event(lines, "posted", reason="research")
    posted["amount"] = 900
    fails(verify(forged(lines, files.signer)), f"record {line['seq']} ", "holds -")

    lines = parsed(files.closed)
    lines[-2]["actor"] = lines[-2]["events"][0]["seat"] = 1
    fails(verify(forged(lines, files.signer)), "You have already voted")


def test_older_table_rules_make_a_check_partial_and_never_unsound(verify, files, monkeypatch):
    monkeypatch.setattr(versions, "CURRENT", replace(versions.CURRENT, version=3))
    monkeypatch.setattr("domain.campaign.governance.proposals.FAILURES_A_TURN", 0)
    result = verify(files.closed)
    assert (result.exit_code, "(table rules 2)" in result.stdout) == (0, True)


@pytest.mark.parametrize(
    ("edit", "saying"),
    [
        (lambda lines: lines[4]["key"].update(holder=-1), "idempotency key is malformed"),
        (lambda lines: lines[1]["events"][0].update(voting_seconds=10**15), "at most a year"),
        (lambda lines: lines[0].update(ruleset="x\nNothing is sealed."), "header is malformed"),
    ],
)
def test_a_signed_file_cannot_smuggle_in_what_the_api_would_refuse(verify, files, edit, saying):
    lines = parsed(files.operator)
    edit(lines)
    fails(verify(forged(lines, files.signer)), saying)


def test_dice_that_no_seat_stirred_are_pointed_out(verify, server, files):
    unstirred = Party(server, dice="committed").get(1, "export").content
    assert "No seat gave entropy" in verify(unstirred).stdout
    assert "No seat gave entropy" not in verify(files.early).stdout


def test_a_receipt_must_be_genuine_and_of_this_campaign(verify, files, party):
    doctored = json.dumps(json.loads(files.receipt) | {"seq": 43}).encode()
    fails(verify(files.closed, receipt=doctored), "does not match its own signature")
    fails(verify(files.closed, receipt=files.early), "is not a receipt")
    fails(verify(files.closed, receipt=party.get(1, "receipt").content), "a receipt is of")
    fails(verify(files.fogged, earlier=files.early), "needs a complete export")


@pytest.mark.parametrize(
    "save",
    [
        lambda raw: raw.replace(b"\n", b"\r\n"),
        lambda raw: codecs.BOM_UTF8 + raw,
        lambda raw: b"\n" + raw.replace(b"\n", b" \n\r\n\n"),
        lambda raw: raw.rstrip(),
        lambda raw: raw.replace(b"\n", b"\r\n").decode().encode("utf-16"),
    ],
    ids=["crlf", "bom", "blank lines", "no last newline", "utf-16"],
)
def test_a_file_saved_another_way_verifies_as_the_clean_one(verify, files, save):
    clean = verify(files.closed, receipt=files.receipt)
    saved = verify(save(files.closed), receipt=save(files.receipt))
    assert (saved.exit_code, saved.stdout) == (0, clean.stdout)


@pytest.mark.parametrize(
    ("spoil", "saying"),
    [
        (lambda raw: b"", "line 1: the file is empty"),
        (lambda raw: b"name,ore\n", "line 1: this is not a Starledger export"),
        (gzip.compress, "compressed"),
        (lambda raw: b'{"code": "bad_token", "detail": "No."}', "a server's refusal"),
        (lambda raw: raw.replace(b'"version":1', b'"version":2', 1), "format version 2"),
        (lambda raw: raw.replace("ë".encode(), b"\xeb"), "line 4: the line is not UTF-8"),
        (
            lambda raw: raw.replace(b'{"seq":7,', b'{"seq":7', 1),
            "line 8: the line is not valid JSON",
        ),
        (
            lambda raw: raw.replace(b'"ruleset":"lightyear"', b'"ruleset":"go"', 1),
            "'go', which is not installed",
        ),
    ],
)
def test_a_bad_file_gets_its_line_and_cause(verify, files, spoil, saying):
    fails(verify(spoil(files.closed)), saying)


def test_a_record_in_a_newer_format_is_named(verify, files):
    lines = parsed(files.closed)
    lines[9]["stored"] = lines[9]["stored"].replace('"format":1', '"format":2')
    fails(verify(forged(lines, files.signer)), "record 9 (line 10)", "record format 2")


def test_no_signed_nonsense_crashes_the_verifier(verify, files):
    rng = Random(1)
    oddities = [None, -1, 0, 2**70, "", "x", [], [[]], {}, True, 1.5]
    for _ in range(120):
        lines = parsed(rng.choice([files.early, files.operator]))
        lines = lines[:20] + lines[-1:]
        line = rng.choice(lines[:-1])
        node = rng.choice(
            [*line.get("events", ()), line.get("action") or {"type": 0}]
            if "seq" in line
            else [line]
        )
        node[rng.choice([name for name in node if name != "campaign"])] = rng.choice(oddities)
        result = verify(forged(lines, files.signer))
        assert result.exit_code == 0 or "is not sound at" in result.stderr

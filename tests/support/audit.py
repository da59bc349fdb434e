"""Exports to test with, and the ways in which a forger would alter them."""

import json
from hashlib import sha256
from typing import NamedTuple

from click.testing import CliRunner

from api.cli import main
from infra.archive.envelope import signed_text
from infra.auth.signing import Signer
from tests.support.party import Party, ok


def cli(*arguments):
    return CliRunner().invoke(main, [str(each) for each in arguments], catch_exceptions=False)


def uphold(party, motion, by=1):
    """Open a proposal and have every other human seat agree."""
    opened = ok(party.post(by, "proposals", motion))
    for seat in (who for who in party.tokens if isinstance(who, int) and who != by):
        opened = ok(party.post(seat, f"proposals/{opened['id']}/votes", {"agree": True}))
    assert opened["status"] == "upheld"


def rewind(party, to):
    uphold(party, {"type": "rewind", "to": to, "reason": "A misclick."})


class ExportFiles(NamedTuple):
    """The files of a campaign with rewinds, a restore and an opening of the dice."""

    early: bytes
    receipt: bytes
    fogged: bytes
    operator: bytes
    closed: bytes
    signer: Signer


def exported_campaign(server, ruleset="lightyear", moves=40, close=True, **terms):
    party = Party(server, ruleset, seats=0, start=False, **{"dice": "committed"} | terms)
    for name in ("Ada", "Zoë 🚀"):
        party.join(name, entropy=f"{name}'s\u2028dice")
    ok(party.post("organiser", "start", key="start"))
    party.play(moves)
    early, receipt, first_line = party.get(1, "export"), party.get(1, "receipt"), party.head
    rewind(party, max(5, first_line - moves // 2))
    party.play(moves // 2)
    uphold(party, {"type": "open_dice"})
    rewind(party, first_line)
    party.play(moves)
    fogged, operator = party.get(1, "export"), cli("export", party.id, "--database", server.path)
    if close:
        uphold(party, {"type": "close"})
    files = early.content, receipt.content, fogged.content, operator.stdout_bytes
    return party, ExportFiles(*files, party.get(2, "export").content, server.runtime.signer)


def parsed(export):
    return [json.loads(line) for line in export.splitlines()]


def compact(value):
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def written(lines):
    return "".join(compact(line) + "\n" for line in lines).encode()


def first_event(lines, kind, **having):
    for line in lines:
        for event in line.get("events", ()):
            if event["type"] == kind and having.items() <= event.items():
                return line, event
    raise AssertionError(f"the export has no {kind}")


def forged(lines, signer):
    """What a dishonest host could do after an edit: rebuild the chain, and sign it again."""
    header, *records, _ = lines
    previous, seq, heads = bytes(32), 0, []
    for line in records:
        if line.get("type") == "battle":
            heads.append((seq, previous))
            previous, seq = bytes(32), 0
            continue
        line["seq"] = seq = seq + 1
        if "stored" in line:
            shown = {name: line[name] for name in ("seq", "at", "actor", "action", "events")}
            line["stored"] = compact(json.loads(line["stored"]) | shown)
            salted = bytes.fromhex(line["salt"]) + line["stored"].encode()
            line["digest"] = sha256(salted).hexdigest()
        previous = sha256(previous + bytes.fromhex(line["digest"])).digest()
        line["hash"] = previous.hex()
    header["head"], previous = [*heads, (seq, previous)][0]
    body = written({k: v for k, v in line.items() if k != "sum"} for line in (header, *records))
    digest = sha256(body).hexdigest()
    receipt = signer.receipt(header["campaign"], header["head"], previous.hex())
    signature = {
        "type": "signature",
        "digest": digest,
        "signature": signer.sign(signed_text(digest)),
        "receipt": {name: getattr(receipt, name) for name in receipt.__struct_fields__},
    }
    return body + written([signature])

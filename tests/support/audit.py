"""Exports to test with, and the ways in which a forger would alter them."""

import json
import subprocess
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import pytest
from click.testing import CliRunner

from api.cli import main
from domain.campaign.dice.source import DiceSource
from infra.archive.envelope import signed_text
from infra.auth.signing import Signer
from tests.support.party import Party, events, ok
from tests.support.programs import program

NODE_VERIFIER = Path(__file__).parents[2] / "examples" / "verify.mjs"


def cli(*arguments):
    return CliRunner().invoke(main, [str(each) for each in arguments], catch_exceptions=False)


def checked_by_both(folder, export, receipt=None):
    """What `starledger verify` and the JavaScript verifier make of these bytes."""
    (folder / "export").write_bytes(export)
    beside = []
    if receipt:
        (folder / "receipt").write_bytes(receipt)
        beside = [folder / "receipt"]
    command = [program("node"), NODE_VERIFIER, folder / "export", *beside]
    node = subprocess.run(command, capture_output=True, text=True)
    return cli("verify", folder / "export", *(["--receipt", *beside] if beside else [])), node


def operator_export(party):
    return cli("export", party.id, "--database", party.server.path).stdout_bytes


def require_strictly_sound(party, folder):
    """Every record is judged again, and nothing is left unchecked."""
    (folder / "whole").write_bytes(operator_export(party))
    result = cli("verify", folder / "whole", "--strict")
    assert result.exit_code == 0, result.output


def rolls_in(records):
    return sum(len(events(record, "dice_rolled")) for record in records)


@contextmanager
def loaded_dice():
    """A server in this process then changes its rolls, and hashes and signs them as usual."""
    honest = DiceSource.draw

    def draw(self, die, *which):
        return tuple(face % die + 1 for face in honest(self, die, *which))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(DiceSource, "draw", draw)
        yield


def cheat_once(party, seat=1):
    """Play `lightyear` on until the host has changed one roll of that seat's. Return its record."""
    while True:
        if party.to_move != seat:
            party.play(1)
            continue
        action = party.read(seat, "hint")["action"]
        with loaded_dice():
            record = ok(party.act(seat, action))
        if rolls_in([record]):
            return record["seq"]


def uphold(party, motion, by=1):
    """Open a proposal and have every other human seat agree."""
    opened = ok(party.post(by, "proposals", motion))
    for seat in (who for who in party.tokens if isinstance(who, int) and who != by):
        opened = ok(party.post(seat, f"proposals/{opened['id']}/votes", {"agree": True}))
        if opened["status"] == "upheld":
            break
    assert opened["status"] == "upheld"


def rewind(party, to):
    uphold(party, {"type": "rewind", "to": to, "reason": "A misclick."})


class ExportFiles(NamedTuple):
    """The files of a campaign with rewinds, a restore and any opening of its dice."""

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
    if terms.get("dice") != "proved":
        uphold(party, {"type": "open_dice"})
    rewind(party, first_line)
    party.play(moves)
    fogged, operator = party.get(1, "export"), operator_export(party)
    if close:
        uphold(party, {"type": "close"})
    files = early.content, receipt.content, fogged.content, operator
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

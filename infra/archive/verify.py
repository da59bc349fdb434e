"""Checking an export with no server."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import IO, Any, TypeAlias

import msgspec

from domain.campaign.records import Sealed
from infra.archive.envelope import Reader, SignatureLine, read_as, read_header, signed_text
from infra.archive.scratch import Replay
from infra.signing import Receipt, signed_by
from infra.store.rows import Key
from infra.store.sqlite import Store
from projections.audit.lines import Header, RecordLine, Unsound, demand
from projections.audit.witness import Witness
from projections.game import AnyGame

Inspector: TypeAlias = Callable[[Header, RecordLine], None]


class Failed(Exception):
    """The first thing wrong with a file, and where."""

    def __init__(self, line: int, seq: object, cause: object) -> None:
        place = f"record {seq} (line {line})" if isinstance(seq, int) else f"line {max(line, 1)}"
        # The cause may quote the file, which must not get to write on the terminal.
        printable = "".join(char if char.isprintable() else "?" for char in str(cause))
        super().__init__(f"{place}: {printable}.")


@dataclass
class Verified:
    header: Header
    witness: Witness
    signature: SignatureLine
    replay: Replay | None
    """For a complete export."""


def verify(
    file: IO[bytes],
    games: Mapping[str, AnyGame],
    scratch: Store,
    receipts: Sequence[Receipt] = (),
    inspect: Inspector | None = None,
) -> Verified:
    reader, seq = Reader(file), None
    lines = reader.lines()
    try:
        header = read_header(next(lines, None))
        witness, replay = Witness(header), None
        _require_applicable(receipts, header)
        if header.complete:
            demand(header.ruleset in games, f"this release has no game {header.ruleset!r}")
            replay = Replay(scratch, games[header.ruleset], header.campaign)
        while (value := next(lines, None)) and value.get("type") != "signature":
            seq = witness.seq + 1
            line = read_as(value, RecordLine, "record")
            _check_record(line, witness, replay, receipts)
            if inspect:
                inspect(header, line)
            seq = None
        if not value:
            raise Unsound(
                f"the file is cut off after record {witness.seq} of {header.head}, "
                "and has no signature"
            )
        if replay:
            replay.flush()
        if reader.first_edited and value.get("digest") != reader.digest:
            raise Failed(*reader.first_edited, "it has been edited since it was signed")
        witness.finish()
        signature = _check_signature(value, reader, witness)
        demand(next(lines, None) is None, "there is more after the signature")
    except Unsound as cause:
        raise Failed(reader.line_number, seq, cause) from cause
    return Verified(header, witness, signature, replay)


def _require_applicable(receipts: Sequence[Receipt], header: Header) -> None:
    for receipt in receipts:
        demand(
            receipt.campaign == header.campaign,
            f"the export is of campaign {header.campaign}, and a receipt is of {receipt.campaign}",
        )
        demand(
            receipt.seq <= header.head,
            f"the export ends at record {header.head}, and a receipt is for record {receipt.seq}",
        )


def _check_record(
    line: RecordLine, witness: Witness, replay: Replay | None, receipts: Sequence[Receipt]
) -> None:
    secret = witness.secret if witness.seq else None
    witness.follow(line)
    if replay and line.salt and line.stored:
        secret = secret or witness.secret
        if secret is None:
            raise Unsound("the header lacks the dice secret for it")
        hashes = (bytes.fromhex(each) for each in (line.salt, line.digest, line.hash))
        key = None if line.key is None else read_as(line.key, Key, "idempotency key")
        replay.take(Sealed(line.stored.encode(), *hashes), key, secret)
    for receipt in receipts:
        if receipt.seq == line.seq:
            demand(
                (receipt.hash, receipt.signing_key) == (line.hash, witness.key_at(line.seq)),
                "its hash is not the one on the receipt, so history was rewritten at or before it",
            )


def _check_signature(value: dict[str, Any], reader: Reader, witness: Witness) -> SignatureLine:
    line, key = read_as(value, SignatureLine, "signature"), witness.key_at(witness.seq)
    demand(line.digest == reader.digest, "the file has been edited since it was signed")
    demand(
        signed_by(key, signed_text(line.digest), line.signature),
        "the signature is not by the key that the log names",
    )
    head = (witness.header.campaign, witness.seq, witness.hash.hex(), key)
    demand(
        line.receipt.is_genuine and msgspec.structs.astuple(line.receipt)[:4] == head,
        "the receipt beside the signature is not for this log",
    )
    return line

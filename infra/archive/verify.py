"""Checking an export with no server."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import IO, Any, TypeAlias

import msgspec

from domain.campaign.battles import parent_id
from domain.campaign.records import Sealed
from infra.archive.battles import check_terms
from infra.archive.envelope import Reader, SignatureLine, read_as, read_header, signed_text
from infra.archive.scratch import Replay
from infra.signing import Receipt, signed_by
from infra.store.base import Store
from infra.store.rows import Key
from projections.audit.lines import BattleLine, Header, RecordLine, Unsound, demand
from projections.audit.witness import Witness
from projections.game import AnyGame

Inspector: TypeAlias = Callable[[Header, RecordLine], None]


class Failed(Exception):
    """The first thing wrong with a file, and where."""

    def __init__(self, line: int, within: str | None, cause: object) -> None:
        place = f"{within} (line {line})" if within else f"line {max(line, 1)}"
        # The cause may quote the file, which must not get to write on the terminal.
        printable = "".join(char if char.isprintable() else "?" for char in str(cause))
        super().__init__(f"{place}: {printable}.")


@dataclass
class Section:
    """One log in an export: the campaign's own, or a linked battle's."""

    witness: Witness
    replay: Replay | None
    """For a complete export."""

    @property
    def header(self) -> Header:
        return self.witness.header


@dataclass
class Verified(Section):
    signature: SignatureLine
    battles: list[Section]

    @property
    def sections(self) -> list[Section]:
        return [self, *self.battles]


def verify(
    file: IO[bytes],
    games: Mapping[str, AnyGame],
    scratch: Store,
    receipts: Sequence[Receipt] = (),
    inspect: Inspector | None = None,
) -> Verified:
    reader = Reader(file)
    lines = reader.lines()
    place: str | None = None

    def follow(witness: Witness, of: str = "") -> tuple[Section, dict[str, Any]]:
        """Check one log, and return the line after it."""
        nonlocal place
        header, replay = witness.header, None
        mine = [each for each in receipts if each.campaign == header.campaign]
        _require_reach(mine, header)
        if header.complete:
            demand(header.ruleset in games, f"this release has no game {header.ruleset!r}")
            replay = Replay(scratch, games[header.ruleset], header.campaign)
        while (value := next(lines, None)) and value.get("type") not in ("signature", "battle"):
            place = f"record {witness.seq + 1}{of}"
            line = read_as(value, RecordLine, "record")
            _check_record(line, witness, replay, mine)
            if inspect:
                inspect(header, line)
            place = None
        if not value:
            raise Unsound(
                f"the file is cut off after record {witness.seq} of {header.head}, "
                "and has no signature"
            )
        if replay:
            replay.flush()
        return Section(witness, replay), value

    try:
        header = read_header(next(lines, None))
        for receipt in receipts:
            demand(
                parent_id(receipt.campaign) == header.campaign,
                f"the export is of campaign {header.campaign}, "
                f"and a receipt is of {receipt.campaign}",
            )
        main, value = follow(Witness(header))
        witness, battles = main.witness, []
        while value["type"] == "battle":
            line = read_as(value, BattleLine, "battle line")
            battle, value = follow(witness.battle(line), f" of battle {line.number}")
            place = f"battle {line.number}"
            witness.finish_battle(battle.witness)
            if main.replay and battle.replay:
                opened, returned = witness.opened[line.number][0], witness.returned.get(line.number)
                check_terms(main.replay, battle.replay, opened, returned)
            battles.append(battle)
            place = None
        if reader.first_edited and value.get("digest") != reader.digest:
            number, seq = reader.first_edited
            edited = f"record {seq}" if isinstance(seq, int) else None
            raise Failed(number, edited, "it has been edited since it was signed")
        witness.finish()
        witness.require_every_battle()
        _require_vouched(receipts, witness, battles)
        signature = _check_signature(value, reader, witness)
        demand(next(lines, None) is None, "there is more after the signature")
    except Unsound as cause:
        raise Failed(reader.line_number, place, cause) from cause
    return Verified(witness, main.replay, signature, battles)


def _require_reach(receipts: Sequence[Receipt], header: Header) -> None:
    for receipt in receipts:
        demand(
            receipt.seq <= header.head,
            f"the export ends at record {header.head}, and a receipt is for record {receipt.seq}",
        )


def _require_vouched(receipts: Sequence[Receipt], parent: Witness, battles: list[Section]) -> None:
    """A battle has no keys of its own: its receipts are signed by whoever hosted the parent."""
    held = {parent.header.campaign, *(each.header.campaign for each in battles)}
    for receipt in receipts:
        demand(receipt.campaign in held, f"it lacks {receipt.campaign}, which a receipt is of")
        demand(
            any(receipt.signing_key == key for _, key in parent.signing_keys),
            "a receipt is signed by a key that the log does not name",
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
            by_the_host = witness.link or receipt.signing_key == witness.key_at(line.seq)
            demand(
                receipt.hash == line.hash and by_the_host,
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

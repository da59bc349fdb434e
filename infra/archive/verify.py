"""Checking an export with no server."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import IO, Any, TypeAlias

import msgspec

from domain.campaign.battles.types import parent_id
from domain.campaign.log.chain import StoredRecord
from infra.archive.battles import check_battle
from infra.archive.envelope import (
    Evidence,
    ExportSignature,
    Reader,
    read_as,
    read_header,
    signed_text,
)
from infra.archive.replay import Replay
from infra.auth.signing import Receipt, signed_by
from infra.dice import vrf
from infra.store.base import Store
from infra.store.rows import IdempotencyKey
from projections.audit.format import (
    BattleHeader,
    ExportedRecord,
    Header,
    UnsoundExport,
    require_sound,
)
from projections.audit.log_checker import LogChecker
from projections.game import AnyGame

Inspector: TypeAlias = Callable[[Header, ExportedRecord], None]


def printable(text: str) -> str:
    """What quotes a file must not get to write on the terminal."""
    return "".join(char if char.isprintable() else "?" for char in text)


class Failed(Exception):
    """The first thing wrong with a file, and where."""

    def __init__(self, line: int, within: str | None, cause: object) -> None:
        place = f"{within} (line {line})" if within else f"line {max(line, 1)}"
        super().__init__(f"{place}: {printable(str(cause))}.")
        self.signers = ""
        """For an evidence file: whose signatures it bears, in a sentence."""


class GameMissing(Exception):
    """A complete export cannot be judged without its game's rules. It may well be sound."""


@dataclass
class Section:
    """One log in an export: the campaign's own, or a linked battle's."""

    checker: LogChecker
    replay: Replay | None
    """For a complete export."""

    @property
    def header(self) -> Header:
        return self.checker.header


@dataclass
class Verified(Section):
    signature: ExportSignature
    battles: list[Section]
    receipts: Sequence[Receipt]
    """Those that were given, and those of an evidence file."""
    evidence: Evidence | None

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
    evidence: Evidence | None = None

    def follow(checker: LogChecker, of: str = "") -> tuple[Section, dict[str, Any]]:
        """Check one log, and return the line after it."""
        nonlocal place
        header, replay = checker.header, None
        mine = [each for each in receipts if each.campaign == header.campaign]
        _require_reach(mine, header)
        if header.complete:
            if header.ruleset not in games:
                raise GameMissing(header.ruleset)
            replay = Replay(scratch, games[header.ruleset], header.campaign)
        while (value := next(lines, None)) and value.get("type") not in ("signature", "battle"):
            place = f"record {checker.seq + 1}{of}"
            line = read_as(value, ExportedRecord, "record")
            _check_record(line, checker, replay, mine)
            if inspect:
                inspect(header, line)
            place = None
        if not value:
            raise UnsoundExport(
                f"the file is cut off after record {checker.seq} of {header.head}, "
                "and has no signature"
            )
        if replay:
            replay.flush()
        return Section(checker, replay), value

    try:
        first = next(lines, None)
        if first and first.get("type") == "evidence":
            evidence, first = _read_evidence(first), next(lines, None)
            receipts = [*receipts, *evidence.receipts]
        header = read_header(first)
        for receipt in receipts:
            require_sound(
                parent_id(receipt.campaign) == header.campaign,
                f"the export is of campaign {header.campaign}, "
                f"and a receipt is of {receipt.campaign}",
            )
        main, value = follow(LogChecker(header, vrf))
        checker, battles = main.checker, []
        while value["type"] == "battle":
            line = read_as(value, BattleHeader, "battle line")
            battle, value = follow(checker.battle(line), f" of battle {line.number}")
            place = f"battle {line.number}"
            checker.finish_battle(battle.checker)
            if main.replay and battle.replay:
                opened, returned = checker.opened[line.number][0], checker.returned.get(line.number)
                check_battle(main.replay, battle.replay, opened, returned)
            battles.append(battle)
            place = None
        if reader.first_edited and value.get("digest") != reader.digest:
            number, seq = reader.first_edited
            edited = f"record {seq}" if isinstance(seq, int) else None
            raise Failed(number, edited, "it has been edited since it was signed")
        checker.finish()
        checker.require_every_battle()
        _require_vouched(receipts, checker, battles)
        signature = _check_signature(value, reader, checker)
        require_sound(next(lines, None) is None, "there is more after the signature")
    except UnsoundExport as cause:
        failure = Failed(reader.line_number, place, cause)
        if evidence:
            failure.signers = _signers(reader, receipts)
        raise failure from cause
    return Verified(checker, main.replay, signature, battles, receipts, evidence)


def _read_evidence(value: dict[str, Any]) -> Evidence:
    evidence = read_as(value, Evidence, "evidence line")
    require_sound(
        all(each.is_genuine for each in evidence.receipts),
        "a receipt does not match its own signature, so it proves nothing",
    )
    return evidence


def _signers(reader: Reader, receipts: Sequence[Receipt]) -> str:
    """Anyone can spoil a file, so a fault counts against a host only if the host signed it."""
    with suppress(UnsoundExport):
        for _ in reader.lines():
            pass
        line = read_as(reader.last, ExportSignature, "signature")
        key = line.receipt.signing_key
        if signed_by(key, signed_text(reader.digest), line.signature):
            keys = {each.signing_key for each in receipts}
            too = (
                ", and the receipts too"
                if keys == {key}
                else ", but not every receipt"
                if keys
                else ""
            )
            return (
                f"Key {printable(key)} signed this export just as it stands{too}. "
                "If that is the key on your own receipts, the export is the host's own."
            )
    return "No key signed this export as it stands, so it shows nothing against the host."


def _require_reach(receipts: Sequence[Receipt], header: Header) -> None:
    for receipt in receipts:
        require_sound(
            receipt.seq <= header.head,
            f"the export ends at record {header.head}, and a receipt is for record {receipt.seq}. "
            "If the export is older than the receipt, fetch a new one",
        )


def _require_vouched(
    receipts: Sequence[Receipt], parent: LogChecker, battles: list[Section]
) -> None:
    """A battle has no keys of its own: its receipts are signed by whoever hosted the parent."""
    held = {parent.header.campaign, *(each.header.campaign for each in battles)}
    for receipt in receipts:
        require_sound(
            receipt.campaign in held, f"it lacks {receipt.campaign}, which a receipt is of"
        )
        require_sound(
            any(receipt.signing_key == key for _, key in parent.signing_keys),
            "a receipt is signed by a key that the log does not name",
        )


def _check_record(
    line: ExportedRecord, checker: LogChecker, replay: Replay | None, receipts: Sequence[Receipt]
) -> None:
    secret = checker.dice.secret if checker.seq else None
    checker.follow(line)
    if replay and line.salt and line.stored:
        secret = secret or checker.dice.secret
        if secret is None:
            raise UnsoundExport("the header lacks the dice secret for it")
        hashes = (bytes.fromhex(each) for each in (line.salt, line.digest, line.hash))
        key = None if line.key is None else read_as(line.key, IdempotencyKey, "idempotency key")
        replay.take(StoredRecord(line.stored.encode(), *hashes), key, secret)
    for receipt in receipts:
        if receipt.seq == line.seq:
            by_the_host = checker.link or receipt.signing_key == checker.key_at(line.seq)
            require_sound(
                receipt.hash == line.hash and by_the_host,
                "its hash is not the one on the receipt, so history was rewritten at or before it",
            )


def _check_signature(value: dict[str, Any], reader: Reader, checker: LogChecker) -> ExportSignature:
    line, key = read_as(value, ExportSignature, "signature"), checker.key_at(checker.seq)
    require_sound(line.digest == reader.digest, "the file has been edited since it was signed")
    require_sound(
        signed_by(key, signed_text(line.digest), line.signature),
        "the signature is not by the key that the log names",
    )
    head = (checker.header.campaign, checker.seq, checker.hash.hex(), key)
    require_sound(
        line.receipt.is_genuine and msgspec.structs.astuple(line.receipt)[:4] == head,
        "the receipt beside the signature is not for this log",
    )
    return line

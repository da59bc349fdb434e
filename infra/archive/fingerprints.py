"""A receipt cut down to one short line, for players to compare."""

import re
from collections.abc import Iterable
from typing import Final, NamedTuple

from projections.audit.format import ExportedRecord, Header, require_sound

# A host that picks its salts could find two logs with the same first 20 digits, but not 32.
_DIGITS: Final = 32
_PATTERN: Final = re.compile(rf"([0-9a-z]+(?:-[0-9]+)?)/([0-9]{{1,15}})/([0-9a-f]{{{_DIGITS}}})")


class Fingerprint(NamedTuple):
    campaign: str
    seq: int
    digits: str

    @classmethod
    def of(cls, campaign: str, seq: int, hash: str) -> "Fingerprint":
        return cls(campaign, seq, hash[:_DIGITS])

    @classmethod
    def found_in(cls, text: str) -> "Fingerprint | None":
        found = _PATTERN.search("".join(text.splitlines()).lower())
        return cls(found[1], int(found[2]), found[3]) if found else None

    def __str__(self) -> str:
        return f"{self.campaign}/{self.seq}/{self.digits}"


class FingerprintMatcher:
    """Given to `verify`, it holds each record to the fingerprints that name it."""

    def __init__(self, fingerprints: Iterable[Fingerprint]) -> None:
        self.unmet = set(fingerprints)

    def __call__(self, header: Header, line: ExportedRecord) -> None:
        if not self.unmet:
            return
        own = Fingerprint.of(header.campaign, line.seq, line.hash)
        self.unmet.discard(own)
        require_sound(
            all((each.campaign, each.seq) != (own.campaign, own.seq) for each in self.unmet),
            "it does not match the fingerprint, which is miscopied or of another history",
        )

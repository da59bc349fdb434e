"""An export as a file: its lines, their checksums and the signature over them all."""

import codecs
import io
import re
from collections.abc import Iterator
from hashlib import sha256
from typing import IO, Any, Final, TypeVar
from zlib import crc32

import msgspec
from msgspec import Struct

from infra.auth.signing import Receipt
from projections.audit.format import (
    FORMAT_NAME,
    PROVED_VERSION,
    VERSION,
    Header,
    UnsoundExport,
    require_sound,
)

T = TypeVar("T")

LINE_CHARACTERS: Final = 32 * 1024 * 1024
_SUM_BYTES: Final = len(',"sum":"01234567"}')


class ExportSignature(Struct, frozen=True, tag="signature"):
    digest: str
    signature: str
    receipt: Receipt


class Evidence(Struct, frozen=True, tag="evidence"):
    """A line before an export's header, so that one file holds all of a player's case."""

    receipts: list[Receipt]
    finding: str = ""
    """What the player's page found, in its own words. Nobody vouches for it."""


def signed_text(digest: str) -> str:
    return f"starledger export\n{digest}"


def with_sum(json: bytes) -> bytes:
    """The signature says that a file was edited. This says where, even in a fogged record."""
    return b'%s,"sum":"%08x"}' % (json[:-1], crc32(json))


def as_text(file: IO[bytes]) -> io.TextIOWrapper:
    """Take a file as Windows saves it: with CRLF, a BOM, or in PowerShell's UTF-16."""
    buffered = file if isinstance(file, io.BufferedReader) else io.BufferedReader(file)  # type: ignore[type-var]
    wide = buffered.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    if wide:
        return io.TextIOWrapper(buffered, encoding="utf-16", errors="replace")
    return io.TextIOWrapper(buffered, encoding="utf-8-sig", errors="surrogateescape")


class Reader:
    def __init__(self, file: IO[bytes]) -> None:
        self._text = as_text(file)
        self._digest = sha256()
        self._unsigned = b""
        self.line_number = 0
        self.last: dict[str, Any] = {}
        self.first_edited: tuple[int, int | None] | None = None
        """The first line that does not match its checksum, and its record."""

    @property
    def digest(self) -> str:
        """Of every line before the current one."""
        return self._digest.hexdigest()

    def lines(self) -> Iterator[dict[str, Any]]:
        while text := self._text.readline(LINE_CHARACTERS):
            self.line_number += 1
            require_sound(len(text) < LINE_CHARACTERS, "the line is over the limit of 32 MiB")
            if line := text.strip(" \t\r\n").encode(errors="surrogateescape"):
                self.last = self._parse(line, whole=text.endswith("\n"))
                yield self.last

    def _parse(self, line: bytes, *, whole: bool) -> dict[str, Any]:
        first = not self._unsigned
        self._digest.update(self._unsigned)
        self._unsigned = line + b"\n"
        try:
            value = msgspec.json.decode(line, type=dict[str, Any])
        except (msgspec.MsgspecError, RecursionError, UnicodeDecodeError) as error:
            if first and not line.startswith((b'{"type":"header"', b'{"type":"evidence"')):
                raise UnsoundExport(_not_an_export(line)) from None
            if not _is_utf8(line):
                raise UnsoundExport("the line is not UTF-8: was the file saved again?") from None
            raise UnsoundExport(
                f"the line is not valid JSON ({error})" if whole else "the file is cut off here"
            ) from None
        if first and value.get("type") == "evidence":
            self._unsigned = b""
        if "sum" in value and not self.first_edited and with_sum(line[:-_SUM_BYTES] + b"}") != line:
            self.first_edited = self.line_number, value.get("seq")
        return value


def _is_utf8(line: bytes) -> bool:
    """As far as it goes: a file can be cut off within a character."""
    try:
        codecs.getincrementaldecoder("utf-8")().decode(line)
    except UnicodeDecodeError:
        return False
    return True


def _not_an_export(line: bytes) -> str:
    if re.match(rb"\x1f\x8b|PK", line):
        return "this is a compressed file: unpack it first"
    return "this is not a Starledger export, which has one JSON object on each line"


def read_as(value: dict[str, Any], kind: type[T], name: str) -> T:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise UnsoundExport(f"the {name} is malformed: {error}") from None


def read_header(value: dict[str, Any] | None) -> Header:
    if value is None:
        raise UnsoundExport("the file is empty")
    if "code" in value and "detail" in value:
        raise UnsoundExport(f"this is a server's refusal, not an export: {value['detail']!r}")
    require_sound(
        value.get("format") == FORMAT_NAME, "this is not the header of a Starledger export"
    )
    version = value.get("version")
    require_sound(
        version in (VERSION, PROVED_VERSION),
        f"the export has format version {version!r}, "
        f"and this release reads only up to {PROVED_VERSION}",
    )
    return read_as(value, Header, "header")

"""A record, its stored bytes, and the hash chain that binds it to those before."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from functools import reduce
from hashlib import sha256
from operator import or_
from typing import Any, Final, Generic, TypeAlias, get_args

import msgspec
from msgspec import Struct

from domain.campaign.commands import Command
from domain.campaign.dice import DiceRolled
from domain.campaign.events import CampaignEvent
from domain.campaign.rules import ActionT, AnyRules, EventT, Upcast
from domain.campaign.words import Actor

FORMAT: Final = 1
UPCASTS: Final[Mapping[int, Upcast]] = {}
"""By stored format. A game's own shapes are upcast by `Rules.upcasts`."""

TABLE_RULES: Final = 1
"""Goes up whenever seats, votes or anything else in `judge` could be judged differently."""

SALT_BYTES: Final = 16
GENESIS: Final = bytes(32)


class Record(Struct, Generic[ActionT, EventT], frozen=True, omit_defaults=True):
    format: int
    rules: int
    table: int
    seq: int
    at: datetime
    actor: Actor
    action: ActionT
    events: tuple[EventT, ...]
    faces: tuple[int, ...] | None = None


AnyRecord: TypeAlias = Record[Any, Any]


class Sealed(Struct, frozen=True):
    """A record as it is stored. The salt keeps a hidden roll from being guessed by its digest."""

    body: bytes
    salt: bytes
    digest: bytes
    hash: bytes


def link(previous: bytes, digest: bytes) -> bytes:
    return sha256(previous + digest).digest()


def seal(body: bytes, salt: bytes, previous: bytes) -> Sealed:
    digest = sha256(salt + body).digest()
    return Sealed(body, salt, digest, link(previous, digest))


def follows(sealed: Sealed, previous: bytes) -> bool:
    digest = sha256(sealed.salt + sealed.body).digest()
    return digest == sealed.digest and sha256(previous + digest).digest() == sealed.hash


class TooNew(Exception):
    """A record was written by a later release than this one."""


def union(types: Iterable[type]) -> Any:
    return reduce(or_, types)


class Codec:
    """Reads one game's records, of this version or any earlier one."""

    def __init__(self, rules: AnyRules) -> None:
        actions = union([*get_args(Command), *rules.actions])
        events = union([*get_args(CampaignEvent), DiceRolled, *rules.events])
        self._rules = rules
        self._type: Any = Record[actions, events]  # type: ignore[valid-type]
        self._decoder = msgspec.json.Decoder(self._type)
        self._current = b'{"format":%d,"rules":%d,"table":%d,' % (
            FORMAT,
            rules.version,
            TABLE_RULES,
        )

    def decode(self, body: bytes) -> AnyRecord:
        record: AnyRecord
        if body.startswith(self._current):
            record = self._decoder.decode(body)
        else:
            record = msgspec.convert(self._upcast(body), self._type)
        return record

    def _upcast(self, body: bytes) -> dict[str, Any]:
        written = msgspec.json.decode(body, type=_Versions)
        raw = msgspec.json.decode(body, type=dict[str, Any])
        for what, old, new, upcasts in (
            ("record format", written.format, FORMAT, UPCASTS),
            ("table rules", written.table, TABLE_RULES, {}),
            (f"{self._rules.id} rules", written.rules, self._rules.version, self._rules.upcasts),
        ):
            if old > new:
                raise TooNew(f"it uses {what} {old}, and this release knows only up to {new}")
            for version in sorted(upcasts):
                if version >= old:
                    raw = upcasts[version](raw)
        return raw


class _Versions(Struct):
    format: int
    rules: int
    table: int


class _Charter(Struct):
    ruleset: str


class _FirstRecord(Struct):
    events: tuple[_Charter]


def ruleset_of(first_body: bytes) -> str:
    """The game that record 1 names, which is needed before the record can be decoded."""
    return msgspec.json.decode(first_body, type=_FirstRecord).events[0].ruleset

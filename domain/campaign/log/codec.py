"""Decoding stored records, which earlier releases may have written."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from functools import reduce
from operator import or_
from typing import Any, Final, get_args

import msgspec
from msgspec import Struct

from domain.campaign import versions
from domain.campaign.commands import Command
from domain.campaign.dice.rolls import DiceRolled
from domain.campaign.events import CampaignEvent
from domain.campaign.log.records import FORMAT, AnyRecord, Record
from domain.campaign.ruleset.rules import AnyRules, Upcast

UPCASTS: Final[Mapping[int, Upcast]] = {}
"""By stored format. A game's own shapes are upcast by `Rules.upcasts`."""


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
        # No version of the shared rules has changed a record's shape.
        self._current = tuple(
            b'{"format":%d,"rules":%d,"table":%d,' % (FORMAT, rules.version, table)
            for table in range(1, versions.CURRENT.version + 1)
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
            ("table rules", written.table, versions.CURRENT.version, {}),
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


class _Terms(Struct):
    ruleset: str


class _FirstRecord(Struct):
    events: tuple[_Terms]


def ruleset_of(first_body: bytes) -> str:
    """The game that record 1 names, which is needed before the record can be decoded."""
    return msgspec.json.decode(first_body, type=_FirstRecord).events[0].ruleset


class _Dated(Struct):
    at: datetime


def time_of(body: bytes) -> datetime:
    return msgspec.json.decode(body, type=_Dated).at

"""The lines of an export."""

from typing import Annotated, Any, Final, Literal, TypeAlias

from msgspec import Meta, Struct

from domain.campaign.dice.source import Secret
from domain.campaign.events import DiceMode
from domain.campaign.types import Seq, Viewer

FORMAT_NAME: Final = "starledger-export"
VERSION: Final = 1
PROVED_VERSION: Final = 2
"""For proved dice alone, whose rolls a verifier of version 1 would take for false."""

Hash = Annotated[str, Meta(min_length=64, max_length=64, pattern="^[0-9a-f]{64}$")]
Salt = Annotated[str, Meta(min_length=32, max_length=32, pattern="^[0-9a-f]{32}$")]

Scope: TypeAlias = Literal["viewer", "closed", "operator"]
Counted: TypeAlias = Literal["whole", "proved", "sealed", "declared", "after_unseen", "postings"]


def version_for(dice: DiceMode) -> int:
    return PROVED_VERSION if dice == "proved" else VERSION


class UnsoundExport(Exception):
    """An export fails a check. The message is the cause, with no full stop."""


def require_sound(condition: object, cause: str) -> None:
    if not condition:
        raise UnsoundExport(cause)


class Header(Struct, frozen=True, kw_only=True, tag="header"):
    format: str = FORMAT_NAME
    version: int = VERSION
    campaign: Annotated[str, Meta(pattern=r"^[0-9a-z]{1,64}\Z")]
    ruleset: Annotated[str, Meta(pattern=r"^[0-9a-z_]{1,64}\Z")]
    head: Seq
    scope: Scope
    viewer: Viewer | None
    dice_secret: Secret | None
    balances: dict[str, dict[str, int]]
    """The viewer's ledger, by account and resource."""

    @property
    def complete(self) -> bool:
        return self.scope != "viewer"


class BattleHeader(Struct, frozen=True, tag="battle"):
    """Begins the records of the linked battle that the parent's record `number` opened."""

    number: Seq
    head: Seq
    viewer: Viewer | None


class ExportedRecord(Struct, frozen=True, omit_defaults=True):
    seq: int
    at: str
    digest: Hash
    hash: Hash
    events: list[dict[str, Any]]
    actor: Any = None
    action: Any = None
    via: Any = None
    salt: Salt | None = None
    stored: str | None = None
    key: Any = None
    proofs: list[Any] | None = None


class ShownRecord(Struct, frozen=True):
    """The parts of a record's stored JSON that its line repeats."""

    seq: int
    at: str
    events: list[dict[str, Any]]
    actor: Any = None
    action: Any = None
    via: Any = None

    @classmethod
    def on(cls, line: ExportedRecord) -> "ShownRecord":
        return cls(line.seq, line.at, line.events, line.actor, line.action, line.via)

"""A record, its stored bytes, and the hash chain that binds it to those before."""

from datetime import datetime
from typing import Any, Final, Generic, TypeAlias

from msgspec import Struct, field

from domain.campaign.ruleset.rules import ActionT, EventT
from domain.campaign.types import Actor, Via

FORMAT: Final = 1


class Record(Struct, Generic[ActionT, EventT], frozen=True, omit_defaults=True):
    format: int
    rules: int
    campaign_rules: int = field(name="table")
    seq: int
    at: datetime
    actor: Actor
    action: ActionT
    events: tuple[EventT, ...]
    faces: tuple[int, ...] | None = None
    via: Via | None = None
    next_date: datetime | None = None
    """Under a schedule: when a clock that starts now would end."""


AnyRecord: TypeAlias = Record[Any, Any]

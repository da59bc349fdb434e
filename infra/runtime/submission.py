"""A request on its way to a campaign's log, and what comes of it."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from domain.campaign.context import Request
from domain.campaign.state import AnyCampaign
from infra.auth.credentials import Credential
from infra.store.rows import IdempotencyKey, PlanRow
from projections.log.applied import AppliedRecord

Guard: TypeAlias = Callable[[AnyCampaign], None]
"""A check of the API's own, which raises a `Refusal`."""


class Submission(Struct, frozen=True):
    """A request with its conditions. They are checked under the campaign's lock."""

    request: Request
    key: IdempotencyKey | None = None
    credential: Credential | None = None
    """The caller's, which must not have ended."""
    invite_hash: str | None = None
    """For a join: the invite, which must still be open."""
    issued_hash: str | None = None
    """The token or invite that the record hands out."""
    only_after: int | None = None
    """The record that must still be the campaign's last."""
    not_before: datetime | None = None
    """For a job: the earliest time that its record may bear."""
    guard: Guard | None = None
    parent_head: int | None = None
    """In a linked battle: the record that must still be the parent's last."""
    plan: PlanRow | None = None


class Accepted(NamedTuple):
    applied: AppliedRecord
    repeated: bool = False
    """Whether an earlier request with the same idempotency key made the record."""
    undone: bool = False

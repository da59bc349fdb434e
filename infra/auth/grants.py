"""Grants: lesser tokens that a seat hands out. Everything here blocks."""

import hmac
import secrets
from datetime import UTC, datetime
from typing import Annotated, Final

from msgspec import Meta, Struct

from domain.campaign.errors import require
from domain.campaign.types import Input, Name
from infra.auth.changes import Owner
from infra.auth.credentials import GrantScope, hashed, new_id, new_token
from infra.errors import HostError

GRANTS_A_SEAT: Final = 20

_Scope = Annotated[
    GrantScope,
    Meta(description="`read` sees all that the seat sees. `act` also takes its game actions."),
]


class GrantRequest(Input, frozen=True):
    """A token for a bot or a helper. It cannot vote, write, hand on the seat or make a token."""

    scope: _Scope
    label: Name
    """What it is for, to tell it from the seat's others. Only the seat sees it."""


class Grant(Struct, frozen=True):
    """One of a seat's grants."""

    id: str
    """Names it when it is to be revoked."""
    scope: _Scope
    label: str
    """What the seat said that it is for."""
    created_at: datetime
    """By the server's clock."""


class IssuedGrant(Grant, frozen=True):
    """A new grant, with its token."""

    token: str
    """A bearer token for this campaign and its linked battles. It cannot be shown again."""


def issue(
    owner: Owner, asked: GrantRequest, seed: bytes | None, now: datetime
) -> tuple[IssuedGrant, bool]:
    """Also says if this is a repeat, which has the same `seed`."""
    grant = new_id(seed and hmac.digest(seed, b"id", "sha256"))

    def token(salt: str) -> str:
        # The salt goes with the grant, so that no repeat can bring a revoked token back.
        return new_token(seed and hmac.digest(seed, salt.encode(), "sha256"))

    with owner.changing() as transaction:
        query = (
            "SELECT id, scope, label, created, salt FROM grants WHERE campaign = ? AND holder = ?"
        )
        rows = transaction.run(query, *owner.role)
        for _, scope, label, created, salt in (row for row in rows if row[0] == grant):
            require(
                GrantRequest(scope, label) == asked,
                HostError.KEY_REUSED,
                "That idempotency key made a different grant. Use a new key.",
            )
            return IssuedGrant(grant, scope, label, _time(created), token(salt)), True
        require(
            len(rows) < GRANTS_A_SEAT,
            HostError.TOO_MANY_GRANTS,
            f"This seat is at its limit of {GRANTS_A_SEAT} grants. Revoke one first.",
        )
        salt = secrets.token_hex(16)
        issued = IssuedGrant(grant, asked.scope, asked.label, _time(now.timestamp()), token(salt))
        transaction.run(
            "INSERT INTO grants VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            *owner.role,
            *(grant, hashed(issued.token), salt, asked.scope, asked.label, now.timestamp()),
        )
    return issued, False


def listed(owner: Owner) -> list[Grant]:
    rows = owner.store.select(
        "SELECT id, scope, label, created FROM grants WHERE campaign = ? AND holder = ? "
        "ORDER BY created, id",
        *owner.role,
    )
    return [Grant(grant, scope, label, _time(created)) for grant, scope, label, created in rows]


def revoke(owner: Owner, grant: str) -> None:
    with owner.changing() as transaction:
        query = "DELETE FROM grants WHERE campaign = ? AND holder = ? AND id = ? RETURNING 1"
        require(
            transaction.run(query, *owner.role, grant),
            HostError.UNKNOWN_GRANT,
            "This seat has no grant with that id. It may have been revoked already.",
        )


def _time(timestamp: float) -> datetime:
    return datetime.fromtimestamp(timestamp, UTC)

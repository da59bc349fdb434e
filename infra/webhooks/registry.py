"""The webhooks that each role has set. Everything here blocks."""

import base64
import secrets
from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Final, Literal, NamedTuple, TypeAlias

from msgspec import Meta, Struct

from domain.campaign.errors import require
from infra.auth.changes import Owner
from infra.errors import HostError
from infra.store.side_tables import forget_webhooks
from infra.store.transaction import Transaction
from projections.narrative.notifications import Kind

Format: TypeAlias = Literal["standard", "discord"]
DiscordUser = Annotated[str, Meta(pattern=r"^(?![\s\S]*[^0-9])", min_length=1, max_length=20)]

WEBHOOKS_AN_OWNER: Final = 5
WEBHOOKS_OF_SPECTATORS: Final = 20

_OWN: Final = "holder = ? AND key_hash = ?"


class Settings(NamedTuple):
    url: str
    format: Format
    kinds: Sequence[Kind]
    mention: str | None
    origin: str | None
    """The address that its owner reached the server by, for links if there is no public one."""

    @property
    def columns(self) -> tuple[object, ...]:
        return self.url, self.format, f" {' '.join(self.kinds)} ", self.mention, self.origin


class Webhook(Struct, frozen=True):
    """One of a role's webhooks."""

    id: str
    """Names it when it is to be removed."""
    url: str
    """Where notices go. Only its scheme and host are shown to the spectators' shared token."""
    format: Format
    """`standard` is this contract's own body, and `discord` is a message for a Discord webhook."""
    types: list[Kind]
    """The notices that it gets."""
    mention: str | None
    """The id of the Discord user whom each notice mentions, if any."""
    trouble: str | None
    """Why the last delivery failed, if it did."""
    disabled: bool
    """Its address has said that it is gone, so nothing more is sent there."""


def _whose(owner: Owner) -> tuple[str, str]:
    """Spectators share a token, so what one of them sets with a key is that key's alone."""
    secret, holder, kind = owner.credential
    return str(holder), secret if (holder, kind) == ("spectator", "key") else ""


def add(owner: Owner, webhook: str, settings: Settings, now: datetime) -> tuple[str, bool]:
    """Returns its secret, and whether it was there already."""
    with owner.changing() as transaction:
        query = (
            "SELECT secret, url, format, kinds, mention FROM webhooks WHERE campaign = ? AND id = ?"
        )
        for secret, *stored in transaction.run(query, owner.campaign, webhook):
            require(
                tuple(stored) == settings.columns[:-1],
                HostError.KEY_REUSED,
                "That idempotency key made a different webhook. Use a new key.",
            )
            return secret, True
        return _insert(transaction, owner, webhook, settings, now), False


def replace(owner: Owner, webhook: str, settings: Settings, now: datetime) -> str:
    """What is waiting for the old one goes to the new. Returns its secret."""
    with owner.changing() as transaction:
        query = "DELETE FROM webhooks WHERE campaign = ? AND id = ?"
        transaction.run(query, owner.campaign, webhook)
        return _insert(transaction, owner, webhook, settings, now)


def _insert(
    transaction: Transaction, owner: Owner, webhook: str, settings: Settings, now: datetime
) -> str:
    query = "SELECT key_hash FROM webhooks WHERE campaign = ? AND holder = ?"
    others = [row[0] for row in transaction.run(query, *owner.role)]
    require(
        others.count(_whose(owner)[1]) < WEBHOOKS_AN_OWNER,
        HostError.TOO_MANY_WEBHOOKS,
        f"You are at the limit of {WEBHOOKS_AN_OWNER} webhooks. Remove one first.",
    )
    require(
        len(others) < WEBHOOKS_OF_SPECTATORS,
        HostError.TOO_MANY_WEBHOOKS,
        f"This campaign's spectators have {WEBHOOKS_OF_SPECTATORS} webhooks, which is the limit. "
        "The organiser can end them all by replacing the spectators' link.",
    )
    secret = "whsec_" + base64.b64encode(secrets.token_bytes(24)).decode()
    transaction.run(
        "INSERT INTO webhooks VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, NULL, 0)",
        *(owner.campaign, webhook, *_whose(owner), *settings.columns, secret, now.timestamp()),
    )
    return secret


def listed(owner: Owner) -> list[Webhook]:
    rows = owner.store.select(
        "SELECT id, url, format, kinds, mention, trouble, disabled FROM webhooks "
        f"WHERE campaign = ? AND {_OWN} ORDER BY created, id",
        owner.campaign,
        *_whose(owner),
    )
    return [
        Webhook(webhook, url, body_format, kinds.split(), mention, trouble, bool(disabled))
        for webhook, url, body_format, kinds, mention, trouble, disabled in rows
    ]


def remove(owner: Owner, webhook: str) -> bool:
    with owner.changing() as transaction:
        which = f"id = ? AND {_OWN}"
        return bool(forget_webhooks(transaction, owner.campaign, which, webhook, *_whose(owner)))
